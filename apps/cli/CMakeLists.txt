add_executable(twixt-cli main.cpp commands.cpp console.cpp input.cpp skeleton_info.cpp text.cpp
                         plot/chart.cpp plot/drawing.cpp plot/graph.cpp plot/layout.cpp plot/plot.cpp plot/terminal.cpp)
set_target_properties(twixt-cli PROPERTIES OUTPUT_NAME twixt)
target_link_libraries(twixt-cli PRIVATE twixt::io twixt_command_line twixt_graphics)
twixt_warnings(twixt-cli)
# On Windows 10 and later, this makes the arguments UTF-8.
if(MSVC)
  target_sources(twixt-cli PRIVATE utf8.manifest)
elseif(WIN32)
  enable_language(RC)
  target_sources(twixt-cli PRIVATE utf8.rc)
endif()
install(TARGETS twixt-cli)
