#pragma once

#include <cmath>
#include <twixt/rig/transform.hpp>

namespace twixt::gallery {

inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
/// Zero for zero.
inline Vec3 unit(Vec3 a) { return length(a) > 0 ? a / length(a) : Vec3{}; }

inline Vec3 column(const rig::Mat4& matrix, std::size_t index) {
  return {matrix.m[4 * index], matrix.m[4 * index + 1], matrix.m[4 * index + 2]};
}
inline Vec3 origin_of(const rig::Mat4& matrix) { return column(matrix, 3); }

/// About a unit axis.
inline Quat rotation_about(Vec3 axis, Angle angle) {
  const Vec3 v = axis * std::sin(angle.radians() / 2);
  return {v.x, v.y, v.z, std::cos(angle.radians() / 2)};
}

}  // namespace twixt::gallery
