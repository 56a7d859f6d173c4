target_sources(twixt PRIVATE
  animation.cpp
  curves.cpp
  frames.cpp
  geometry.cpp
  keys.cpp
  mask.cpp
  packing.cpp
  pose.cpp
  rebind.cpp
  refusals.cpp
  skeleton.cpp
  skin.cpp
)
twixt_add_kernels(twixt kernels)
