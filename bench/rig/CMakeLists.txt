find_package(glm REQUIRED)
find_package(Threads REQUIRED)

add_executable(twixt-bench-rig contenders.cpp keys.cpp main.cpp memory.cpp threads.cpp ../race.cpp)
target_include_directories(twixt-bench-rig PRIVATE ..)
target_link_libraries(twixt-bench-rig PRIVATE twixt::twixt glm::glm Threads::Threads)
target_compile_options(twixt-bench-rig PRIVATE -O2)
twixt_warnings(twixt-bench-rig)
add_test(NAME bench-rig-outputs COMMAND twixt-bench-rig --quick)
