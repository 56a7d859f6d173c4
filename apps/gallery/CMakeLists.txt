# Everything but the window, so that tests can drive it.
twixt_add_app_library(twixt_gallery_scenes
  code_panel.cpp demo.cpp gallery.cpp record.cpp text_field.cpp
  scenes/chess.cpp scenes/cloud.cpp scenes/colors.cpp scenes/ease.cpp scenes/ease_plot.cpp scenes/eases.cpp
  scenes/hover.cpp scenes/menu.cpp scenes/overview.cpp scenes/particles.cpp scenes/paths.cpp
  scenes/springs.cpp scenes/timeline.cpp
  scenes/clip.cpp scenes/clip_file.cpp scenes/tracks.cpp
  scenes/crowd.cpp scenes/hero.cpp scenes/runner.cpp
  model/machine_viewer.cpp model/model_view.cpp model/raster.cpp model/surface.cpp model/viewer.cpp model/widgets.cpp)
target_link_libraries(twixt_gallery_scenes PUBLIC twixt_graphics twixt_mesh_file twixt::io)

add_executable(twixt-gallery main.cpp show.cpp)
target_link_libraries(twixt-gallery PRIVATE twixt_gallery_scenes twixt_command_line twixt_window)
twixt_warnings(twixt-gallery)
install(TARGETS twixt-gallery)

# It alone uses a private header of twixt::io, and says why.
twixt_add_app_library(twixt_mesh_file model/mesh_file.cpp)
target_link_libraries(twixt_mesh_file PUBLIC twixt::io)
target_include_directories(twixt_mesh_file PRIVATE ${PROJECT_SOURCE_DIR}/src)
