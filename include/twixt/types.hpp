#pragma once

namespace twixt {

namespace detail {
struct Access;
}

/// A point or an offset in a plane. Its operators are compiled with your flags, like your own arithmetic.
struct Vec2 {
  /// @name Components and operators
  /// @{
  float x = 0, y = 0;

  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator*(float k, Vec2 a) { return a * k; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
  friend constexpr Vec2 operator-(Vec2 a) { return a * -1.f; }
  friend constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
  friend constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
  friend constexpr Vec2& operator*=(Vec2& a, float k) { return a = a * k; }
  /// @}
};

/// A point or an offset in space.
struct Vec3 {
  /// @name Components and operators
  /// @{
  float x = 0, y = 0, z = 0;

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
  friend constexpr Vec3 operator*(float k, Vec3 a) { return a * k; }
  friend constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
  friend constexpr Vec3 operator-(Vec3 a) { return a * -1.f; }
  friend constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
  friend constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
  friend constexpr Vec3& operator*=(Vec3& a, float k) { return a = a * k; }
  /// @}
};

/// Four numbers that mix one by one. A rotation is a Quat.
struct Vec4 {
  /// @name Components and operators
  /// @{
  float x = 0, y = 0, z = 0, w = 0;

  friend constexpr bool operator==(const Vec4&, const Vec4&) = default;
  friend constexpr Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
  friend constexpr Vec4 operator-(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
  friend constexpr Vec4 operator*(Vec4 a, float k) { return {a.x * k, a.y * k, a.z * k, a.w * k}; }
  friend constexpr Vec4 operator*(float k, Vec4 a) { return a * k; }
  friend constexpr Vec4 operator/(Vec4 a, float k) { return {a.x / k, a.y / k, a.z / k, a.w / k}; }
  friend constexpr Vec4 operator-(Vec4 a) { return a * -1.f; }
  friend constexpr Vec4& operator+=(Vec4& a, Vec4 b) { return a = a + b; }
  friend constexpr Vec4& operator-=(Vec4& a, Vec4 b) { return a = a - b; }
  friend constexpr Vec4& operator*=(Vec4& a, float k) { return a = a * k; }
  /// @}
};

/// A rotation, by default none. It mixes by slerp, the short way, at unit length.
struct Quat {
  /// @name Components and operators
  /// @{
  float x = 0, y = 0, z = 0, w = 1;

  friend constexpr bool operator==(const Quat&, const Quat&) = default;
  /// @}
};

/// An sRGB colour from 0 to 1 (more for HDR), not premultiplied.
///
/// It mixes with premultiplied alpha, in Oklab unless told otherwise. A mix is never below 0, nor
/// above 1 unless an end is.
struct Color {
  /// @name Components and operators
  /// @{
  float r = 0, g = 0, b = 0, a = 1;

  friend constexpr bool operator==(const Color&, const Color&) = default;
  /// @}
};

/// The space in which two colours mix.
enum class ColorSpace : unsigned char {
  oklab,       ///< Even to the eye.
  srgb,        ///< The stored numbers, as most engines and browsers mix them.
  linear_rgb,  ///< As light adds up.
};

/// A direction, which mixes the short way round. A `by` turns it by all of its amount, whole turns too.
///
/// A mix stays in [0, 360) if both ends do, or else in [-180, 180] if both ends do.
class Angle {
 public:
  /// Zero.
  constexpr Angle() = default;

  /// In degrees, as given.
  constexpr float degrees() const { return static_cast<float>(degrees_); }
  /// In radians.
  float radians() const;

  /// Compares the numbers, so 0 and 360 degrees differ.
  friend constexpr bool operator==(const Angle&, const Angle&) = default;

 private:
  friend constexpr Angle degrees(double amount);
  friend struct detail::Access;

  // A double, so that a float in either unit comes back with the same bits.
  double degrees_ = 0;
};

/// An Angle from degrees.
constexpr Angle degrees(double amount) {
  Angle angle;
  angle.degrees_ = amount;
  return angle;
}

/// An Angle from radians.
Angle radians(double amount);

}  // namespace twixt
