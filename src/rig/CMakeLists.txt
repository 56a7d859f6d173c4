target_sources(twixt PRIVATE
  animation.cpp
  blend_space.cpp
  curves.cpp
  frames.cpp
  geometry.cpp
  ik.cpp
  keys.cpp
  mask.cpp
  mixer/cues.cpp
  mixer/evaluation.cpp
  mixer/mixer.cpp
  mixer/playback.cpp
  mixer/root_motion.cpp
  mixer/transitions.cpp
  mixer/update.cpp
  packing.cpp
  pose.cpp
  rebind.cpp
  refusals.cpp
  skeleton.cpp
  skin.cpp
)
twixt_add_kernels(twixt kernels)
