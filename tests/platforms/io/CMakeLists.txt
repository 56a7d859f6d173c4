# twixt::io, its tests and the twixt command, for a toolchain that Debian's libraries were not built for.
# .ci/io-platforms.sh drives it.
cmake_minimum_required(VERSION 3.21)
project(twixt_io_check LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

set(TWIXT_BUILD_IO ON)
set(TWIXT_WERROR ON)
add_subdirectory(${root} twixt)

set(googletest /usr/src/googletest CACHE PATH "GoogleTest's sources")
add_library(gmock_main STATIC ${googletest}/googletest/src/gtest-all.cc ${googletest}/googlemock/src/gmock-all.cc
                              ${googletest}/googlemock/src/gmock_main.cc)
target_include_directories(gmock_main SYSTEM PUBLIC ${googletest}/googletest/include ${googletest}/googlemock/include
                                             PRIVATE ${googletest}/googletest ${googletest}/googlemock)

# All but the one that runs an example.
file(GLOB sources ${root}/tests/io/*_test.cpp)
list(FILTER sources EXCLUDE REGEX "example_test")
add_executable(test-io ${sources})
target_include_directories(test-io PRIVATE ${root}/tests)
target_compile_definitions(test-io PRIVATE TWIXT_TEST_DIR="${root}/tests")
target_link_libraries(test-io PRIVATE twixt::io gmock_main)

# It reads a saved game that another machine wrote.
add_executable(test-resume ${root}/tests/saves/resume.cpp ${root}/tests/saves/scene.cpp)
target_include_directories(test-resume PRIVATE ${root}/tests)
target_link_libraries(test-resume PRIVATE twixt::io)

if(CAIRO_PREFIX)
  # Only the parts of apps/common that the command uses, so that SDL2 and cgif are not needed.
  find_package(CLI11 REQUIRED)
  get_directory_property(twixt_VERSION DIRECTORY ${root} DEFINITION PROJECT_VERSION)
  add_library(twixt_command_line STATIC ${root}/apps/common/command_line.cpp)
  target_include_directories(twixt_command_line PUBLIC ${root}/apps)
  target_link_libraries(twixt_command_line PUBLIC twixt::twixt PRIVATE CLI11::CLI11)
  target_compile_definitions(twixt_command_line PRIVATE TWIXT_PROGRAM_VERSION="${twixt_VERSION}")

  add_library(twixt_graphics STATIC ${root}/apps/common/canvas.cpp ${root}/apps/common/png.cpp)
  target_include_directories(twixt_graphics PUBLIC ${root}/apps PRIVATE ${CAIRO_PREFIX}/include/cairo)
  target_link_libraries(twixt_graphics PUBLIC twixt::twixt PRIVATE ${CAIRO_PREFIX}/lib/cairo.lib)
  add_subdirectory(${root}/apps/cli cli)
endif()
