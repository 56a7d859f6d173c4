add_executable(twixt-cli main.cpp commands.cpp input.cpp skeleton_info.cpp text.cpp
                         plot/chart.cpp plot/drawing.cpp plot/layout.cpp plot/plot.cpp plot/terminal.cpp)
set_target_properties(twixt-cli PROPERTIES OUTPUT_NAME twixt)
target_link_libraries(twixt-cli PRIVATE twixt::io twixt_command_line twixt_graphics)
twixt_warnings(twixt-cli)
install(TARGETS twixt-cli)
