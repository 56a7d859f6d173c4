find_package(SDL2 REQUIRED)

add_subdirectory(model)

twixt_add_app_library(twixt_asteroids_play
  play/arcade.cpp play/arcade_mouse.cpp play/cues.cpp play/effects.cpp play/files.cpp play/keys.cpp
  play/menus.cpp play/session.cpp)
target_link_libraries(twixt_asteroids_play PUBLIC twixt_asteroids_model PRIVATE twixt::io)

twixt_add_app_library(twixt_asteroids_view
  view/bursts.cpp view/frame.cpp view/hud.cpp view/lettering.cpp view/painter.cpp view/screens.cpp
  view/shapes.cpp)
target_link_libraries(twixt_asteroids_view PUBLIC twixt_asteroids_play twixt_graphics)

twixt_add_app_library(twixt_asteroids_window window/input.cpp window/run.cpp window/sounds.cpp)
target_link_libraries(twixt_asteroids_window PUBLIC twixt_asteroids_view twixt_audio twixt_inspector)

add_executable(twixt-asteroids main.cpp)
target_link_libraries(twixt-asteroids PRIVATE twixt_asteroids_window twixt_command_line)
twixt_warnings(twixt-asteroids)
install(TARGETS twixt-asteroids)
