find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# twixt_add_test(name SOURCES ... [LIBRARIES ...]) builds the GoogleTest program test-<name>.
# Property tests get a fixed seed.
function(twixt_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${arg_SOURCES})
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test-${name} PRIVATE TWIXT_TEST_DIR="${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(test-${name} PRIVATE twixt::twixt GTest::gmock_main rapidcheck ${arg_LIBRARIES})
  twixt_warnings(test-${name})
  # The code under test is optimised; optimising the assertions too would double the build time.
  target_compile_options(test-${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  add_test(NAME ${name} COMMAND test-${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 600)
endfunction()

# A test that drives a real window. It has no use for the desktop's D-Bus, and when SDL fails to find
# one, libdbus leaks a buffer that LeakSanitizer reports.
function(twixt_window_test name)
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT DBUS_SESSION_BUS_ADDRESS=disabled:)
endfunction()

# In a debug build the core's speed does not matter.
if(CMAKE_BUILD_TYPE STREQUAL Debug)
  twixt_build_together(twixt)
endif()

add_subdirectory(lanes)
add_subdirectory(values)
add_subdirectory(motions)
add_subdirectory(playback)
add_subdirectory(rig)
add_subdirectory(determinism)
add_subdirectory(threads)

if(TWIXT_BUILD_IO)
  add_subdirectory(io)
  add_subdirectory(model)
  add_subdirectory(saves)
endif()

if(TWIXT_BUILD_APPS)
  add_subdirectory(common)
  add_subdirectory(cli)
  add_subdirectory(common/audio)
  add_subdirectory(caplets)
  add_subdirectory(gallery)
  add_subdirectory(asteroids)
endif()

add_subdirectory(docs)
add_subdirectory(fuzz)
