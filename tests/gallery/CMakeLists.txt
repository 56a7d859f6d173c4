twixt_add_test(gallery SOURCES characters_test.cpp program_test.cpp scenes_test.cpp LIBRARIES twixt_gallery_scenes PkgConfig::STB)
target_compile_definitions(test-gallery PRIVATE GALLERY_PROGRAM="$<TARGET_FILE:twixt-gallery>")
add_dependencies(test-gallery twixt-gallery)

add_test(NAME gallery-window COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:twixt-gallery>)
twixt_window_test(gallery-window)

twixt_add_test(mesh-file SOURCES mesh_file_test.cpp LIBRARIES twixt_mesh_file)
