#pragma once

#include <algorithm>
#include <optional>

#include "common/canvas.hpp"
#include "gallery/model/space.hpp"

namespace twixt::gallery {

/// A camera that circles a sphere, and shows it in a rectangle of the scene.
class Orbit {
 public:
  Orbit(app::Rect view, Vec3 center, float radius) : view_{view}, center_{center}, radius_{radius} {
    turn({});
  }

  /// With hardly any perspective, and the model's origin at `origin` in the scene. Angles are in radians.
  static Orbit from_afar(Vec2 origin, float pixels_a_unit, float yaw, float pitch) {
    Orbit orbit{
        {origin.x - pixels_a_unit, origin.y - pixels_a_unit, 2 * pixels_a_unit, 2 * pixels_a_unit}, {}, 1};
    orbit.distance_ = 60;
    orbit.yaw_ = yaw;
    orbit.pitch_ = pitch;
    orbit.turn({});
    return orbit;
  }

  /// By a drag of the pointer.
  void turn(Vec2 drag) {
    constexpr float radians_per_unit = 0.01f;
    constexpr float steepest = 1.5f;
    yaw_ -= drag.x * radians_per_unit;
    pitch_ = std::clamp(pitch_ + drag.y * radians_per_unit, -steepest, steepest);
    back_ = {std::sin(yaw_) * std::cos(pitch_), std::sin(pitch_), std::cos(yaw_) * std::cos(pitch_)};
    right_ = {std::cos(yaw_), 0, -std::sin(yaw_)};
    up_ = cross(back_, right_);
  }
  /// By notches of a wheel.
  void zoom(float notches) { zoom_ = std::clamp(zoom_ * std::pow(1.15f, notches), 0.1f, 20.f); }

  app::Rect view() const { return view_; }

  /// In the camera's axes: x to the right, y up and z toward the viewer.
  Vec3 direction(Vec3 v) const { return {dot(v, right_), dot(v, up_), dot(v, back_)}; }
  /// In those axes, from the camera, and in radii.
  Vec3 point(Vec3 p) const { return direction(p - center_) / radius_ - Vec3{0, 0, distance_}; }
  /// Where a result of point() lies in the scene. None if it is behind the camera, or is not finite.
  std::optional<Vec2> project(Vec3 seen) const {
    constexpr float nearest = 0.05f;
    const Vec2 offset = Vec2{seen.x, -seen.y} * (zoom_ * distance_ * view_.height / 2 / -seen.z);
    if (!(seen.z < -nearest) || !std::isfinite(offset.x + offset.y)) return std::nullopt;
    return view_.center() + offset;
  }

 private:
  app::Rect view_;
  Vec3 center_;
  float radius_;
  float yaw_ = 0.55f, pitch_ = 0.2f, zoom_ = 1, distance_ = 5;
  Vec3 right_, up_, back_;
};

}  // namespace twixt::gallery
