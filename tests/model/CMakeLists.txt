add_executable(test-model
  animation.cpp main.cpp model.cpp model_commands.cpp model_offsets.cpp model_order.cpp model_tasks.cpp
  orders.cpp real_player.cpp script.cpp
  steps.cpp values.cpp)
# It needs no more optimisation than this to be quick.
target_compile_options(test-model PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)

add_executable(test-stress stress/checks.cpp stress/main.cpp stress/starts.cpp stress/stress.cpp)
target_compile_options(test-stress PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

foreach(name model stress)
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test-${name} PRIVATE twixt::io)
  twixt_warnings(test-${name})
  twixt_exact_floats(test-${name})
  twixt_build_together(test-${name})
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
