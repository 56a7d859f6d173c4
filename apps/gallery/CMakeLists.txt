# Everything but the window, so that tests can drive it.
twixt_add_app_library(twixt_gallery_scenes
  code_panel.cpp demo.cpp gallery.cpp record.cpp text_field.cpp
  scenes/chess.cpp scenes/cloud.cpp scenes/colors.cpp scenes/ease.cpp scenes/ease_plot.cpp scenes/eases.cpp
  scenes/hover.cpp scenes/menu.cpp scenes/overview.cpp scenes/particles.cpp scenes/paths.cpp
  scenes/springs.cpp scenes/timeline.cpp
  scenes/clip.cpp scenes/clip_file.cpp scenes/tracks.cpp
  scenes/crowd.cpp scenes/hero.cpp scenes/man.cpp
  scenes/match3.cpp scenes/widgets.cpp
  model/machine_viewer.cpp model/model_view.cpp model/raster.cpp model/surface.cpp model/viewer.cpp model/widgets.cpp)
target_link_libraries(twixt_gallery_scenes PUBLIC twixt_graphics twixt_mesh_file twixt::io)
# Two scenes draw the code of an example.
target_include_directories(twixt_gallery_scenes PRIVATE ${PROJECT_SOURCE_DIR}/examples)

foreach(file man.glb man.machine.json)
  string(MAKE_C_IDENTIFIER ${file} name)
  set(input ${PROJECT_SOURCE_DIR}/apps/caplets/figures/${file})
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS ${input} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${name}.cpp -DNAMESPACE=twixt::gallery -DNAME=${name} -P ${script})
  target_sources(twixt_gallery_scenes PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endforeach()

add_executable(twixt-gallery main.cpp show.cpp)
target_link_libraries(twixt-gallery PRIVATE twixt_gallery_scenes twixt_command_line twixt_inspector)
twixt_warnings(twixt-gallery)
install(TARGETS twixt-gallery)

# It alone uses a private header of twixt::io, and says why.
twixt_add_app_library(twixt_mesh_file model/mesh_file.cpp)
target_link_libraries(twixt_mesh_file PUBLIC twixt::io)
target_include_directories(twixt_mesh_file PRIVATE ${PROJECT_SOURCE_DIR}/src)
