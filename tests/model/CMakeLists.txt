add_executable(test-model
  animation.cpp main.cpp model.cpp model_commands.cpp model_offsets.cpp model_order.cpp model_tasks.cpp
  orders.cpp real_player.cpp script.cpp
  steps.cpp values.cpp)
target_include_directories(test-model PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test-model PRIVATE twixt::io)
twixt_warnings(test-model)
twixt_exact_floats(test-model)
twixt_build_together(test-model)
# It needs no more optimisation than this to be quick.
target_compile_options(test-model PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)
add_test(NAME model COMMAND test-model)
set_tests_properties(model PROPERTIES TIMEOUT 600)
