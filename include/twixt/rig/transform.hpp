#pragma once

#include <twixt/types.hpp>

#include <array>

namespace twixt::rig {

/// Scales, then rotates, then moves.
struct Transform {
  Vec3 translation{};   ///< In the space of the parent.
  Quat rotation{};      ///< At unit length.
  Vec3 scale{1, 1, 1};  ///< A negative one mirrors.

  /// True if all three are the same.
  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// A matrix with the layout of glTF, GLM and GLSL.
struct Mat4 {
  std::array<float, 16> m;  ///< By columns, so the translation is at 12, 13 and 14.

  /// The matrix that changes nothing.
  static constexpr Mat4 identity() { return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}; }

  /// True if all sixteen numbers are the same.
  friend constexpr bool operator==(const Mat4&, const Mat4&) = default;
};

/// `inner` as seen from outside `outer`: `place = combine(place, mixer.root_motion())` moves a character.
/// A Transform has no shear, so the scales just multiply.
Transform combine(const Transform& outer, const Transform& inner);

/// The matrix that does the same.
Mat4 to_matrix(const Transform& transform);

/// Where an affine matrix takes a point.
Vec3 transform_point(const Mat4& matrix, Vec3 point);

}  // namespace twixt::rig
