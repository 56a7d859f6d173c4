find_package(Threads REQUIRED)

twixt_add_test(rig
  SOURCES blend_space_test.cpp controller_test.cpp cues_test.cpp ik_test.cpp layers_test.cpp mixer_test.cpp pose_test.cpp
          root_motion_test.cpp sampling_test.cpp skeleton_test.cpp transitions_test.cpp ../support/allocations.cpp
  LIBRARIES Threads::Threads)
twixt_build_together(test-rig)
