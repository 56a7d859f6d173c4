add_executable(test-determinism characters.cpp gameplay.cpp gestures.cpp main.cpp scene.cpp)
target_link_libraries(test-determinism PRIVATE twixt::twixt)
twixt_warnings(test-determinism)
add_test(NAME determinism COMMAND test-determinism)
