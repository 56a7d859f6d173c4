find_path(TWEENY_INCLUDE_DIR tweeny/tweeny.h REQUIRED)

function(twixt_add_bench name optimisation)
  add_executable(${name} ${ARGN}
    composition.cpp curves.cpp endings.cpp features.cpp game.cpp gameplay.cpp
    legs.cpp main.cpp mixes.cpp overheads.cpp race.cpp
    scaling.cpp tweens.cpp)
  target_include_directories(${name} SYSTEM PRIVATE ${TWEENY_INCLUDE_DIR})
  target_link_libraries(${name} PRIVATE twixt::twixt)
  target_compile_options(${name} PRIVATE ${optimisation})
  twixt_warnings(${name})
  if(TWIXT_BUILD_IO)
    target_sources(${name} PRIVATE saving.cpp)
    target_link_libraries(${name} PRIVATE twixt::io)
    set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS TWIXT_BENCH_SAVING)
  endif()
endfunction()

twixt_add_bench(twixt-bench -O2)
add_test(NAME bench-outputs COMMAND twixt-bench --quick)

# What user_costs.py measures.
twixt_add_bench(twixt-bench-debug -O0 EXCLUDE_FROM_ALL)
set_target_properties(twixt-bench-debug PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_subdirectory(rig)
