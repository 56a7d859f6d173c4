twixt_add_test(io SOURCES edit_test.cpp example_test.cpp file_test.cpp gltf_test.cpp player_test.cpp
               read_test.cpp
               LIBRARIES twixt::io)
target_compile_definitions(test-io PRIVATE TWIXT_RELOAD_EXAMPLE="$<TARGET_FILE:example-reload>")
add_dependencies(test-io example-reload)
target_include_directories(test-io PRIVATE ${PROJECT_SOURCE_DIR}/src)
