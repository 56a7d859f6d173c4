twixt_add_test(playback SOURCES
  api_tour_test.cpp callbacks_test.cpp commands_test.cpp kernels_test.cpp known_faults_test.cpp
  memory_test.cpp properties_test.cpp refusals_test.cpp edges_test.cpp reload_test.cpp rows_test.cpp snapshot_test.cpp steering_test.cpp
  targets_test.cpp task_test.cpp time_rules_test.cpp timeline_calls_test.cpp timeline_test.cpp
  accessors_test.cpp inspection_test.cpp offsets_test.cpp order_test.cpp pace_test.cpp
  combinations_test.cpp poison_test.cpp
  ../support/allocations.cpp)
target_include_directories(test-playback PRIVATE ${PROJECT_SOURCE_DIR}/src)
twixt_build_together(test-playback)
# The tour has a user's using-directives, and the counter replaces operator new.
set_source_files_properties(api_tour_test.cpp ../support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
