find_package(nlohmann_json REQUIRED)

twixt_add_test(caplets SOURCES editor_test.cpp file_test.cpp gltf_test.cpp model_test.cpp render_test.cpp
                               workspace_test.cpp
               LIBRARIES twixt_caplets_editor nlohmann_json::nlohmann_json PkgConfig::STB)
twixt_build_together(test-caplets)
target_compile_definitions(test-caplets PRIVATE FIGURES_DIR="${PROJECT_SOURCE_DIR}/apps/caplets/figures")

foreach(part command window)
  add_test(NAME caplets-${part}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.sh $<TARGET_FILE:twixt-caplets> $<TARGET_FILE:twixt-cli>)
  set_tests_properties(caplets-${part} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
twixt_window_test(caplets-window)

add_executable(caplets-bench bench.cpp)
target_link_libraries(caplets-bench PRIVATE twixt_caplets_ui)
twixt_warnings(caplets-bench)

# For engines/run.
add_executable(caplets-joints EXCLUDE_FROM_ALL engines/joints.cpp)
target_link_libraries(caplets-joints PRIVATE twixt_caplets_model)
twixt_warnings(caplets-joints)
