#include "caplets/render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

namespace twixt::caplets {
namespace {

constexpr float focal_length_per_height = 1.8f;  // A field of view of 31 degrees.
constexpr float min_distance = 0.01f;
constexpr float max_distance = 100 * max_coordinate;

constexpr float framing_reach_to_ground = 12;  // In radii. A figure that floats higher is framed alone.
constexpr int framing_samples = 97;  // A prime, so that it does not fall into step with short cycles.

/// Adds the spheres of a whole animation, each with a point on the ground beneath it to leave room for
/// shadows.
void sweep(const Figure& figure, const Animation* animation, std::vector<Sphere>& all) {
  for (int i = 0; i <= (animation != nullptr ? framing_samples : 0); ++i) {
    const Time time = i > 0 ? animation->length * (double(i) / framing_samples) : Time{};
    for (const Sphere& sphere : shown_pose(figure, {animation, time}).spheres) {
      all.push_back(sphere);
      const bool near_ground = sphere.center.y < framing_reach_to_ground * sphere.radius;
      if (near_ground && sphere.center.y > 0)
        all.push_back({.center = {sphere.center.x, 0, sphere.center.z}});
    }
  }
}

}  // namespace

void Camera::orbit(float yaw_by, float pitch_by) {
  yaw += yaw_by;
  pitch = std::clamp(pitch + pitch_by, 0.f, max_pitch);
}

void Camera::zoom(float factor) { distance = std::clamp(distance * factor, min_distance, max_distance); }

void Camera::frame(const Figure& figure, const std::vector<const Animation*>& animations, glm::vec2 size,
                   float margin) {
  std::vector<Sphere> spheres;
  for (const Animation* animation : animations) sweep(figure, animation, spheres);
  if (spheres.empty()) {
    *this = {.yaw = yaw, .pitch = pitch};
    return;
  }
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high = -low;
  for (const Sphere& sphere : spheres) {
    low = glm::min(low, sphere.center - sphere.radius);
    high = glm::max(high, sphere.center + sphere.radius);
  }
  target = (low + high) / 2.f;
  distance = 0;
  // Each side of the picture is a plane through the eye. Slid up against the figure, opposite ones meet
  // where the eye must be.
  const Projection from_middle{*this, size};
  const glm::vec2 spread = from_middle.center / (margin * from_middle.focal_length);
  glm::vec2 least{std::numeric_limits<float>::max()};
  glm::vec2 most = -least;
  for (const Sphere& sphere : spheres) {
    const glm::vec3 view = from_middle.to_view(sphere.center);
    const glm::vec2 reach = sphere.radius * glm::sqrt(1.f + spread * spread) - view.z * spread;
    least = glm::min(least, glm::vec2{view} - reach);
    most = glm::max(most, glm::vec2{view} + reach);
  }
  const glm::vec2 middle = (least + most) / 2.f;
  const glm::vec2 depth = (most - least) / (2.f * spread);
  target += from_middle.right * middle.x + from_middle.up * middle.y;
  distance = std::max(depth.x, depth.y);
  zoom(1);
}

Projection::Projection(const Camera& camera, glm::vec2 size)
    : forward{-std::sin(camera.yaw) * std::cos(camera.pitch), -std::sin(camera.pitch),
              -std::cos(camera.yaw) * std::cos(camera.pitch)},
      right{std::cos(camera.yaw), 0, -std::sin(camera.yaw)},
      up{glm::cross(right, forward)},
      eye{camera.target - forward * camera.distance},
      center{size / 2.f},
      focal_length{size.y * focal_length_per_height} {}

glm::vec3 Projection::to_view(glm::vec3 point) const {
  const glm::vec3 offset = point - eye;
  return {glm::dot(offset, right), glm::dot(offset, up), glm::dot(offset, forward)};
}

std::optional<glm::vec2> Projection::to_pixel(glm::vec3 point) const {
  const glm::vec3 view = to_view(point);
  if (view.z < min_distance / 2) return std::nullopt;
  return center + glm::vec2{view.x, -view.y} * (focal_length / view.z);
}

std::optional<glm::vec3> point_on_drag_plane(const Projection& projection, glm::vec3 anchor,
                                             glm::vec2 pixel) {
  const glm::vec3 facing = glm::abs(projection.forward);
  const int axis = facing.y > std::max(facing.x, facing.z) ? 1 : facing.x > facing.z ? 0 : 2;
  const Ray ray = projection.ray(pixel);
  const float distance = (anchor[axis] - ray.origin[axis]) / ray.direction[axis];
  if (!(distance > 0 && std::isfinite(distance))) return std::nullopt;
  glm::vec3 point = ray.at(distance);
  point[axis] = anchor[axis];
  return point;
}

std::optional<glm::vec3> point_on_axis(const Projection& projection, glm::vec3 anchor, int axis,
                                       glm::vec2 pixel) {
  constexpr float nearly_parallel = 0.005f;
  const Ray ray = projection.ray(pixel);
  const glm::vec3 offset = ray.origin - anchor;
  const float alignment = ray.direction[axis];
  const float skew = 1 - alignment * alignment;
  if (skew < nearly_parallel) return std::nullopt;
  return anchor + unit_along(axis) * ((offset[axis] - alignment * glm::dot(offset, ray.direction)) / skew);
}

}  // namespace twixt::caplets
