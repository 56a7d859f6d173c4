find_package(Threads REQUIRED)

twixt_add_test(motions
  SOURCES animated_test.cpp fling_test.cpp path_test.cpp shake_test.cpp spring_test.cpp text_test.cpp
          track_test.cpp tween_test.cpp ../support/allocations.cpp
  LIBRARIES Threads::Threads)
