# Each example is a program that exits with 0 only if what it shows holds, so each is a test too.

# twixt_add_example(name [library...]) builds <name>.cpp, or <name>/main.cpp, as example-<name>.
function(twixt_add_example name)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    add_executable(example-${name} ${name}/main.cpp)
  else()
    add_executable(example-${name} ${name}.cpp)
  endif()
  target_link_libraries(example-${name} PRIVATE twixt::twixt ${ARGN})
  twixt_warnings(example-${name})
endfunction()

function(twixt_test_example name)
  twixt_add_example(${name} ${ARGN})
  add_test(NAME example-${name} COMMAND example-${name})
  set_tests_properties(example-${name} PROPERTIES TIMEOUT 300)
endfunction()

foreach(name hover chess missile menu cutscene_timeline cutscene_task enemies sphere rollback impact widgets)
  twixt_test_example(${name})
endforeach()

find_package(glm REQUIRED)
twixt_test_example(glm glm::glm)

# The programs need Dear ImGui anyway.
if(TWIXT_BUILD_APPS)
  include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)
  twixt_test_example(imgui twixt_imgui)
endif()

# This one runs until it is stopped.
if(TWIXT_BUILD_IO)
  twixt_add_example(reload twixt::io)
endif()

if(TWIXT_BUILD_IO)
  twixt_add_example(character twixt::io)
  add_test(NAME example-character COMMAND example-character ${PROJECT_SOURCE_DIR}/apps/caplets/figures/man.glb)
endif()

if(TWIXT_BUILD_IO)
  twixt_test_example(match3 twixt::io)

  # One process saves in the middle of a cascade, and another goes on from the file.
  add_test(NAME example-match3-save COMMAND example-match3 save match3.save)
  add_test(NAME example-match3-load COMMAND example-match3 load match3.save)
  set_tests_properties(example-match3-save PROPERTIES FIXTURES_SETUP match3-file)
  set_tests_properties(example-match3-load PROPERTIES FIXTURES_REQUIRED match3-file)
endif()
