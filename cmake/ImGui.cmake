# Finds Dear ImGui 1.86 or later as twixt_imgui. It has no build of its own, so each packager has made one:
# vcpkg and conda-forge give a CMake package, and Linux distributions a pkg-config module.
if(NOT TARGET twixt_imgui)
  add_library(twixt_imgui INTERFACE IMPORTED)
  find_package(imgui CONFIG QUIET)
  if(TARGET imgui::imgui)
    target_link_libraries(twixt_imgui INTERFACE imgui::imgui)
  else()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui>=1.86)
    target_link_libraries(twixt_imgui INTERFACE PkgConfig::IMGUI)
  endif()
endif()
