#pragma once

// An animation is split into a motion of the whole character along the ground, which is none at the first
// frame, and a pose that stays in place. The one after the other gives the animation as it was made.

#include <twixt/rig/mixer.hpp>

#include "rig/animation/animation_data.hpp"

namespace twixt::rig::detail {

// A turn about y, and then a move along the ground.
struct GroundMotion {
  double x = 0, z = 0;
  double half_cosine = 1, half_sine = 0;
};

// First `b`, and then `a`.
GroundMotion operator*(const GroundMotion& a, const GroundMotion& b);
Transform to_transform(const GroundMotion& motion);

// How the root joint lies in the model.
struct RootFrame {
  int joint;
  bool turns;
  std::uint32_t slot;
  Vector rest;    // its translation
  Affine parent;  // from its parent's space to the model's
  Vector up;      // the model's y, in its parent's space
  Vector axis;    // `up` at unit length, reversed under a mirror
};

// None if the joint's ancestors flatten space.
std::optional<RootFrame> make_root_frame(const SkeletonData& skeleton, int joint,
                                         const RootSettings& settings);

// The root's keys in one animation.
class RootPath {
 public:
  RootPath(const RootFrame& root, const AnimationData& animation);

  static bool has_keys(const RootFrame& root, const AnimationData& animation);
  bool has_keys() const { return translation_.has_keys() || rotation_.has_keys(); }
  // From one time of playing to another, over any number of wraps.
  GroundMotion between(Ticks from, Ticks to) const;
  // Samples the root without its motion.
  void put_in_place(Ticks local, const Sink& sink) const;

 private:
  GroundMotion at(Ticks local) const;
  GroundMotion turn_of(const Rotation& rotation) const;

  const RootFrame& root_;
  const AnimationData& animation_;
  PartReader translation_;
  PartReader rotation_;
  Vector first_translation_;
  Rotation first_rotation_;
};

// The motion in the next `step` ticks, inside which nothing starts or ends.
GroundMotion root_motion_ahead(const MixerState& state, Ticks step);

}  // namespace twixt::rig::detail
