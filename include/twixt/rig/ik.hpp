#pragma once

#include <twixt/rig/pose.hpp>

#include <optional>

namespace twixt::rig {

/// The point in model space that a knee or an elbow bends toward, or none.
struct PoleTarget {
  /// None: the limb bends to the side that it does in the pose.
  PoleTarget() = default;
  /// At a point.
  PoleTarget(Vec3 place) : point(place) {}
  /// At a point, by its coordinates.
  PoleTarget(float x, float y, float z) : point(Vec3{x, y, z}) {}

  std::optional<Vec3> point;  ///< Empty for none.
};

/// A limb, and where it should end. Each joint lies beneath the one before, not always directly.
struct ReachSettings {
  int root = -1;      ///< A hip or a shoulder.
  int middle = -1;    ///< A knee or an elbow.
  int tip = -1;       ///< An ankle or a wrist.
  Vec3 target{};      ///< In model space.
  PoleTarget pole{};  ///< Which way the middle joint points.
  float weight = 1;   ///< Clamped to [0, 1]. It blends the rotations.
};

/// Turns the root and the middle joint so that the tip meets the target. If that is out of reach, the limb
/// points at it. Fails, and changes nothing, for joints that are no limb or a number that is not finite.
Result<void> reach(Pose& pose, const ReachSettings& limb);

/// A joint, and what it should look at.
struct AimSettings {
  int joint = -1;              ///< A head, an eye or a turret.
  Vec3 target{};               ///< In model space.
  Vec3 forward{0, 0, 1};       ///< The direction that looks, in the joint's own space.
  Angle limit = degrees(180);  ///< The most that it turns from the pose.
  float weight = 1;            ///< Clamped to [0, 1]. It scales the angle.
};

/// Turns a joint toward a point, the shortest way. Fails, and changes nothing, for a wrong joint, no forward
/// direction, a negative limit or a number that is not finite.
Result<void> aim(Pose& pose, const AimSettings& look);

}  // namespace twixt::rig
