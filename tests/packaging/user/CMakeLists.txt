# A user's project, which tests/packaging/run copies out of the checkout and builds in every way.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)

if(WAY STREQUAL "find_package")
  # As a project that was written for the first release asks.
  find_package(twixt 1.0 REQUIRED COMPONENTS ${COMPONENTS})
elseif(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(twixt GIT_REPOSITORY file://${CHECKOUT} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(twixt)
else()
  add_subdirectory(${CHECKOUT} twixt)
endif()

if(NOT WAY STREQUAL "find_package" AND (TARGET twixt::io OR TARGET twixt-gallery OR TARGET twixt-bench))
  message(FATAL_ERROR "Twixt brought more than twixt::twixt, unasked")
endif()

enable_testing()
function(add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE twixt::twixt)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

add_program(animates animates.cpp)

if("io" IN_LIST COMPONENTS)
  add_program(plays-clip plays_clip.cpp)
  target_link_libraries(plays-clip PRIVATE twixt::io)
endif()

# The project's own checks that need nothing but the core, such as determinism and threads.
foreach(check IN LISTS CHECKS)
  if(check STREQUAL "asteroids")
    add_subdirectory(${CHECKOUT}/tests/asteroids/pinned asteroids)
  elseif(check STREQUAL "lanes")
    add_subdirectory(${CHECKOUT}/tests/lanes lanes)
  else()
    file(GLOB sources ${CHECKOUT}/tests/${check}/*.cpp)
    add_program(${check} ${sources})
  endif()
endforeach()

if(TARGET threads)
  find_package(Threads REQUIRED)
  target_link_libraries(threads PRIVATE Threads::Threads)
endif()

if(IN_SHARED_LIBRARY)
  add_library(plugin SHARED animates.cpp)
  target_link_libraries(plugin PRIVATE twixt::twixt)
endif()
