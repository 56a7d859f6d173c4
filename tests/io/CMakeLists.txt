twixt_add_test(io SOURCES edit_test.cpp example_test.cpp file_test.cpp gltf_extension_test.cpp gltf_test.cpp
               machine_test.cpp model_test.cpp player_test.cpp read_test.cpp reload_test.cpp retiming_test.cpp
               own_names.cpp rig_state_test.cpp
               LIBRARIES twixt::io)
target_compile_definitions(test-io PRIVATE TWIXT_RELOAD_EXAMPLE="$<TARGET_FILE:example-reload>")
add_dependencies(test-io example-reload)
if(TWIXT_HAS_MESHOPT)
  find_package(meshoptimizer CONFIG REQUIRED)
  target_link_libraries(test-io PRIVATE meshoptimizer::meshoptimizer)
  set_source_files_properties(gltf_extension_test.cpp PROPERTIES COMPILE_DEFINITIONS TWIXT_HAS_MESHOPT)
endif()
