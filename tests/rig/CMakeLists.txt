twixt_add_test(rig
  SOURCES pose_test.cpp sampling_test.cpp skeleton_test.cpp
          ../support/allocations.cpp)
twixt_build_together(test-rig)
