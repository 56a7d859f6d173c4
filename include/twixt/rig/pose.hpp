#pragma once

#include <twixt/rig/mask.hpp>
#include <twixt/rig/skeleton.hpp>

#include <span>
#include <vector>

namespace twixt::rig {

/// A transform for each joint of a skeleton, relative to its parent, and a value for each channel.
///
/// It is a value. Only making one allocates; assigning one of the same skeleton does not.
class Pose {
 public:
  /// At rest.
  explicit Pose(const Skeleton& skeleton);

  /// The one that it was made for.
  const Skeleton& skeleton() const { return skeleton_; }

  /// For a wrong joint it writes a line to stderr, and gives the identity.
  Transform get(int joint) const;
  /// Brings the rotation to unit length. Fails for a wrong joint, or a number that is not finite.
  Result<void> set(int joint, const Transform& transform);

  /// For a wrong channel it writes a line to stderr, and gives 0.
  float channel(int index) const;
  /// Fails for a wrong channel, or a value that is not finite.
  Result<void> set_channel(int index, float value);

  /// Goes back to rest.
  void reset();

 private:
  friend struct detail::RigAccess;

  Skeleton skeleton_;
  std::vector<detail::Block> blocks_;
};

/// Writes to `out`, which may be `a` or `b`, the pose that is `weight` of the way from `a` to `b`.
///
/// The weight is clamped to [0, 1], and multiplied by the mask's. Rotations are a weighted sum with matched
/// signs, at unit length. Fails, and writes nothing, if the skeletons differ or the weight is not finite.
Result<void> blend(const Pose& a, const Pose& b, float weight, Pose& out, const Mask& mask = {});

/// Writes each joint's transform in model space at the joint's index. Fails, and writes nothing, if
/// `matrices` is shorter than the skeleton.
Result<void> to_model(const Pose& pose, std::span<Mat4> matrices);

}  // namespace twixt::rig
