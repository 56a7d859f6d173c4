find_package(PkgConfig REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

twixt_add_test(app-common SOURCES command_line_test.cpp graphics_test.cpp
               LIBRARIES twixt_command_line twixt_graphics PkgConfig::STB)
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)
twixt_add_test(inspector SOURCES inspector_test.cpp LIBRARIES twixt_imgui)
