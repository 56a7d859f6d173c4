find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SDL2 REQUIRED)
find_package(Threads REQUIRED)

twixt_add_app_library(twixt_caplets_model
  model/animation.cpp model/figure.cpp model/figure_reader.cpp model/figure_writer.cpp model/limbs.cpp
  model/loop.cpp model/man.cpp model/mirror.cpp model/outline.cpp model/pose.cpp model/reshaping.cpp
  model/row.cpp model/space.cpp model/track_names.cpp model/transport.cpp model/value.cpp)
target_link_libraries(twixt_caplets_model PUBLIC twixt::io glm::glm PRIVATE nlohmann_json::nlohmann_json)

# All that needs no window.
twixt_add_app_library(twixt_caplets_editor
  editor/document.cpp editor/editor.cpp editor/editor_animations.cpp editor/editor_caplets.cpp
  editor/editor_keys.cpp editor/editor_posing.cpp editor/keying.cpp editor/recovery.cpp editor/workspace.cpp
  export/baking.cpp export/export.cpp export/gltf.cpp export/mesh.cpp export/sounds.cpp export/sprite_sheet.cpp
  render/camera.cpp render/renderer.cpp render/shading.cpp render/shadows.cpp render/solid.cpp)
target_link_libraries(twixt_caplets_editor PUBLIC twixt_caplets_model twixt_audio twixt_graphics
                                           PRIVATE nlohmann_json::nlohmann_json SDL2::SDL2 Threads::Threads)

twixt_add_app_library(twixt_caplets_ui
  ui/animation_panel.cpp ui/commands.cpp ui/dialogs.cpp ui/dope_sheet.cpp ui/ease_picker.cpp ui/editor_window.cpp
  ui/fields.cpp ui/file_browser.cpp ui/graph_view.cpp ui/guides.cpp ui/handles.cpp
  ui/inspector.cpp ui/interface.cpp ui/interface_menus.cpp ui/lists.cpp ui/theme.cpp
  ui/timeline_panel.cpp ui/view_panel.cpp)
target_link_libraries(twixt_caplets_ui PUBLIC twixt_caplets_editor twixt_window twixt_imgui_host)

# These run for every pixel, and unoptimised they would make a debug build unusable.
set_source_files_properties(render/renderer.cpp render/shading.cpp render/shadows.cpp
  PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-O3;-fno-math-errno;-fno-trapping-math>")

add_executable(twixt-caplets main.cpp)
target_link_libraries(twixt-caplets PRIVATE twixt_caplets_ui twixt_command_line)
twixt_warnings(twixt-caplets)
install(TARGETS twixt-caplets)

# The program finds its figures by their place relative to itself, in the build tree too.
set(figures_dir ${CMAKE_INSTALL_DATADIR}/twixt/figures)
file(RELATIVE_PATH figures_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/twixt/figures)
target_compile_definitions(twixt_caplets_ui PRIVATE TWIXT_FIGURES_FROM_BIN="${figures_from_bin}")
foreach(figure caterpillar.json octopus.json man.glb man.machine.json)
  configure_file(figures/${figure} ${PROJECT_BINARY_DIR}/share/twixt/figures/${figure} COPYONLY)
  install(FILES figures/${figure} DESTINATION ${figures_dir})
endforeach()
