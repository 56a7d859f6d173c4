#pragma once

#include <twixt/types.hpp>

#include <array>

namespace twixt::rig {

/// A matrix with the layout of glTF, GLM and GLSL.
struct Mat4 {
  std::array<float, 16> m;  ///< By columns, so the translation is at 12, 13 and 14.

  /// The matrix that changes nothing.
  static constexpr Mat4 identity() { return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}; }

  /// Where it takes a point, if it is affine.
  Vec3 transform_point(Vec3 point) const;

  /// True if all sixteen numbers are the same.
  friend constexpr bool operator==(const Mat4&, const Mat4&) = default;
};

/// Scales, then rotates, then moves.
struct Transform {
  Vec3 translation{};   ///< In the space of the parent.
  Quat rotation{};      ///< At unit length.
  Vec3 scale{1, 1, 1};  ///< A negative one mirrors.

  /// After a step in its own space: `place = place.moved_by(mixer.root_motion())` moves a character.
  /// A Transform has no shear, so the scales just multiply.
  [[nodiscard]] Transform moved_by(const Transform& step) const;
  /// The matrix that does the same.
  Mat4 matrix() const;

  /// True if all three are the same.
  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace twixt::rig
