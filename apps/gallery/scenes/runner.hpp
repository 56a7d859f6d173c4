#pragma once

#include <twixt/rig.hpp>

namespace twixt::gallery {

/// A simple figure, 1.75 m tall and facing +z, with animations that are made in code.
struct Runner {
  /// The joints of a side follow each other in this order, first those of the left and then of the right.
  enum SideJoint { hip, knee, ankle, toe, shoulder, elbow, wrist, joints_a_side };
  enum TrunkJoint { pelvis, chest, head, trunk_joints };
  enum Side { left, right };

  static constexpr int joint(Side side, SideJoint which) {
    return int{trunk_joints} + int{side} * int{joints_a_side} + int{which};
  }

  /// Above the ground, while the foot stands.
  static constexpr float ankle_height = 0.07f;
  /// In metres a second.
  static constexpr float walking_speed = 1.3f, running_speed = 3.9f;

  rig::Skeleton skeleton;
  /// Loops. The pelvis travels in the last two, and the cue "step" names each ankle as it lands.
  rig::Animation idle, walk, run;
  /// For the right arm.
  rig::Animation wave;
  /// A leap forward; a loop that turns to the left on the spot; and a punch, for the chest and the arms.
  rig::Animation jump, turn, attack;
};

Runner make_runner();

}  // namespace twixt::gallery
