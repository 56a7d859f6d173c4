find_package(CLI11 REQUIRED)
find_package(SDL2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET GLOBAL cairo)
pkg_check_modules(CGIF REQUIRED IMPORTED_TARGET GLOBAL cgif)

# What the programs share, in pieces so that each links only what it uses.
# Headers are included as "common/canvas.hpp", and their names are in twixt::app.
function(twixt_add_app_library name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/apps)
  target_link_libraries(${name} PUBLIC twixt::twixt)
  twixt_warnings(${name})
endfunction()

twixt_add_app_library(twixt_command_line command_line.cpp)
target_link_libraries(twixt_command_line PRIVATE CLI11::CLI11)
target_compile_definitions(twixt_command_line PRIVATE TWIXT_PROGRAM_VERSION="${PROJECT_VERSION}")
# Parsing runs once, and optimising CLI11 would triple the time that this file takes to compile.
target_compile_options(twixt_command_line PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

twixt_add_app_library(twixt_graphics canvas.cpp gif.cpp palette.cpp png.cpp)
target_link_libraries(twixt_graphics PRIVATE PkgConfig::CAIRO PkgConfig::CGIF)

twixt_add_app_library(twixt_window desktop_scale.cpp window.cpp)
target_link_libraries(twixt_window PUBLIC SDL2::SDL2)
if(UNIX AND NOT APPLE)
  pkg_check_modules(XLIB IMPORTED_TARGET GLOBAL x11)
endif()
if(XLIB_FOUND)
  target_link_libraries(twixt_window PRIVATE PkgConfig::XLIB)
  target_compile_definitions(twixt_window PRIVATE TWIXT_HAS_XLIB)
endif()

# Dear ImGui in a window that has no GPU.
find_package(glm REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)
twixt_add_app_library(twixt_imgui_host imgui/font.cpp imgui/painter.cpp imgui/versions.cpp)
target_link_libraries(twixt_imgui_host PUBLIC twixt_window twixt_imgui PRIVATE glm::glm)
# It runs for every pixel, and unoptimised it would make a debug build unusable.
set_source_files_properties(imgui/painter.cpp
  PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-O3;-fno-math-errno;-fno-trapping-math>")

twixt_add_app_library(twixt_inspector imgui/inspector_overlay.cpp)
target_link_libraries(twixt_inspector PUBLIC twixt_window PRIVATE twixt_imgui_host)
