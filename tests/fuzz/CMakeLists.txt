option(TWIXT_FUZZ "Link the fuzz targets with libFuzzer; the fuzz preset sets this" OFF)

add_custom_target(fuzzers)

# twixt_add_fuzzer(name [LIBRARIES ...] [SEEDS ...]) builds <name>_fuzz.cpp into fuzz-<name>. SEEDS are
# folders of sample inputs, from the project's root. Without TWIXT_FUZZ the file is only compiled.
function(twixt_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;SEEDS")
  if(TWIXT_FUZZ)
    add_executable(fuzz-${name} ${name}_fuzz.cpp)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    list(TRANSFORM arg_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
    list(TRANSFORM arg_SEEDS APPEND "\n")
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds "" ${arg_SEEDS})
  else()
    add_library(fuzz-${name} OBJECT ${name}_fuzz.cpp)
    target_compile_options(fuzz-${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  endif()
  target_link_libraries(fuzz-${name} PRIVATE twixt::twixt ${arg_LIBRARIES})
  twixt_warnings(fuzz-${name})
  add_dependencies(fuzzers fuzz-${name})
endfunction()

twixt_add_fuzzer(ease SEEDS tests/fuzz/seeds/ease)

if(TARGET twixt::io)
  twixt_add_fuzzer(clip LIBRARIES twixt::io SEEDS tests/io/samples/clips)
  twixt_add_fuzzer(gltf LIBRARIES twixt::io SEEDS tests/io/samples/gltf)
  twixt_add_fuzzer(model LIBRARIES twixt::io SEEDS tests/io/samples/gltf)
  twixt_add_fuzzer(state LIBRARIES twixt_saved_scene SEEDS tests/io/samples/saves)
  twixt_add_fuzzer(machine LIBRARIES twixt::io SEEDS tests/io/samples/machines tests/io/samples/saves)
  target_compile_definitions(fuzz-machine PRIVATE TWIXT_SAMPLES="${PROJECT_SOURCE_DIR}/tests/io/samples")
endif()

if(TARGET twixt_caplets_model)
  twixt_add_fuzzer(figure LIBRARIES twixt_caplets_model SEEDS tests/caplets/samples)
endif()

if(TARGET twixt_asteroids_model)
  twixt_add_fuzzer(replay LIBRARIES twixt_asteroids_model SEEDS tests/asteroids/samples)
  twixt_add_fuzzer(high_scores LIBRARIES twixt_asteroids_model SEEDS tests/asteroids/samples)
endif()
