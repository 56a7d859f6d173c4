find_package(nlohmann_json 3.10 REQUIRED)
# Only models that are compressed with meshopt need it.
find_package(meshoptimizer CONFIG QUIET)
set(TWIXT_HAS_MESHOPT ${meshoptimizer_FOUND} CACHE INTERNAL "twixt::io links libmeshoptimizer")

add_library(twixt_io
  faults.cpp file_kind.cpp load.cpp parsed_file.cpp
  clip/clip.cpp clip/clip_data.cpp clip/clip_reader.cpp clip/clip_tracks.cpp clip/clip_writer.cpp clip/cues.cpp
  clip/retiming.cpp clip/track_edits.cpp clip/track_reader.cpp clip/value_reader.cpp
  files/file.cpp files/posix.cpp files/watch.cpp files/windows.cpp
  gltf/accessors.cpp gltf/animations.cpp gltf/buffers.cpp gltf/document.cpp gltf/glb.cpp gltf/keys.cpp
  gltf/meshopt.cpp gltf/nodes.cpp gltf/uri.cpp
  json/json.cpp json/json_mask.cpp json/json_scan.cpp
  machine/load.cpp machine/machine_reader.cpp machine/places.cpp
  model/binder.cpp model/model.cpp model/parts.cpp
  player/player.cpp player/track_follower.cpp
  state/animated_format.cpp state/animator_format.cpp state/catalog.cpp state/form.cpp state/motion_format.cpp
  state/rig_summary.cpp state/summary.cpp
  state/rig_format.cpp state/rig_reader.cpp state/rig_writer.cpp state/state_reader.cpp state/state_writer.cpp
  text/locator.cpp text/quoting.cpp text/spelling.cpp text/unicode.cpp text/words.cpp)
add_library(twixt::io ALIAS twixt_io)
set_target_properties(twixt_io PROPERTIES EXPORT_NAME io)
target_link_libraries(twixt_io PUBLIC twixt::twixt PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(TWIXT_HAS_MESHOPT)
  target_link_libraries(twixt_io PRIVATE meshoptimizer::meshoptimizer)
  set_source_files_properties(gltf/meshopt.cpp PROPERTIES COMPILE_DEFINITIONS TWIXT_HAS_MESHOPT)
endif()
target_include_directories(twixt_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
twixt_library(twixt_io)
twixt_warnings(twixt_io)
twixt_exact_floats(twixt_io)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/schema/ DESTINATION ${CMAKE_INSTALL_DATADIR}/twixt COMPONENT library)
