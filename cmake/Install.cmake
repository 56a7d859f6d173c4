# The libraries, their headers, and the files that find_package and pkg-config read. Each program has
# a rule of its own. No installed file holds the prefix, so an installation can be moved.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/twixt)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Each library has an export of its own, so that the core can be loaded without io's dependencies.
function(twixt_install_library target name description requires)
  install(TARGETS ${target} EXPORT ${name}-targets COMPONENT library)
  install(EXPORT ${name}-targets NAMESPACE twixt:: DESTINATION ${package_dir} COMPONENT library)

  cmake_path(ABSOLUTE_PATH pkgconfig_dir BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE here)
  file(RELATIVE_PATH to_include ${here} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/twixt.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${pkgconfig_dir} COMPONENT library)
endfunction()

twixt_install_library(twixt twixt "${PROJECT_DESCRIPTION}" "")

set(io_needs_meshopt FALSE)
if(TWIXT_BUILD_IO)
  set(io_requires "twixt = ${PROJECT_VERSION}")
  if(TWIXT_HAS_MESHOPT AND NOT BUILD_SHARED_LIBS)
    set(io_needs_meshopt TRUE)
    # It has no pkg-config file of its own.
    set(other_libraries " -lmeshoptimizer")
  endif()
  twixt_install_library(twixt_io twixt-io "Clip files and glTF import for Twixt" "${io_requires}")
else()
  set(without_io REGEX "/twixt/io(\\.hpp)?$" EXCLUDE)
endif()

install(DIRECTORY include/twixt TYPE INCLUDE COMPONENT library ${without_io})
install(FILES LICENSE LICENSE-UNICODE TYPE DOC COMPONENT library)

configure_file(cmake/twixt-config.cmake.in twixt-config.cmake @ONLY)
write_basic_package_version_file(twixt-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/twixt-config.cmake ${PROJECT_BINARY_DIR}/twixt-config-version.cmake
        DESTINATION ${package_dir} COMPONENT library)
