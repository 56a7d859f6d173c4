#pragma once

// Geometry in double precision, for work on a few joints. It uses only what IEEE 754 defines exactly.

#include <twixt/rig/transform.hpp>

#include <cmath>
#include <optional>

namespace twixt::rig::detail {

struct Vector {
  double x = 0, y = 0, z = 0;

  Vector operator+(Vector b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vector operator-(Vector b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vector operator*(double k) const { return {x * k, y * k, z * k}; }
};

inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vector a) { return std::sqrt(dot(a, a)); }
// Zero for zero.
Vector unit(Vector a);
// Some unit vector at a right angle to a unit vector.
Vector perpendicular(Vector a);

// A quaternion.
struct Rotation {
  Vector v;
  double w = 1;

  // First `b`, and then this.
  Rotation operator*(const Rotation& b) const {
    return {(b.v * w + v * b.w) + cross(v, b.v), w * b.w - dot(v, b.v)};
  }
  Vector operator*(Vector p) const { return p + cross(v, cross(v, p) + p * w) * 2; }
};

inline Rotation inverse(const Rotation& r) { return {r.v * -1, r.w}; }
inline double dot(const Rotation& a, const Rotation& b) { return dot(a.v, b.v) + a.w * b.w; }
// No rotation for zero.
Rotation unit(const Rotation& r);

// The columns of an affine matrix.
struct Affine {
  Vector x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin;

  Vector direction(Vector d) const { return x * d.x + y * d.y + z * d.z; }
  Vector point(Vector p) const { return direction(p) + origin; }
  Affine operator*(const Affine& b) const {
    return {direction(b.x), direction(b.y), direction(b.z), point(b.origin)};
  }
};

inline double determinant(const Affine& a) { return dot(a.x, cross(a.y, a.z)); }
// None if it flattens space.
std::optional<Affine> inverse(const Affine& a);
// The nearest transform. A mirror goes into the scale's x.
Transform decompose(const Affine& a);

inline Vector widen(Vec3 a) { return {a.x, a.y, a.z}; }
inline Rotation widen(Quat q) { return {{q.x, q.y, q.z}, q.w}; }
Affine widen(const Transform& transform);
Affine widen(const Mat4& matrix);

inline Vec3 narrow(Vector a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}
inline Quat narrow(const Rotation& r) {
  const Vec3 v = narrow(r.v);
  return {v.x, v.y, v.z, static_cast<float>(r.w)};
}

// At unit length, and with the same bits if it was there already.
Quat normalized(Quat q);

// Finite, and small enough that a float holds its square.
inline bool usable(float x) { return std::fabs(x) <= 1e18f; }
inline bool usable(Vec3 a) { return usable(a.x) && usable(a.y) && usable(a.z); }
inline bool usable(Quat q) { return usable(Vec3{q.x, q.y, q.z}) && usable(q.w); }
inline bool usable(const Transform& t) {
  return usable(t.translation) && usable(t.rotation) && usable(t.scale);
}

// How a message ends for what is not usable.
inline constexpr const char* not_usable = " is not finite, or is over 1e18";

}  // namespace twixt::rig::detail
