#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "caplets/model/pose.hpp"

namespace twixt::caplets {

struct Ray {
  glm::vec3 origin{};
  glm::vec3 direction{};  ///< Of unit length.

  [[nodiscard]] glm::vec3 at(float distance) const { return origin + direction * distance; }
};

/// A camera that circles a point and never rolls. Angles are in radians.
struct Camera {
  glm::vec3 target{0, 1.25f, 0};
  float yaw = 0.6f;     ///< At 0 it looks along -z, at the figure's front.
  float pitch = 0.24f;  ///< How far it looks down.
  float distance = 7;

  bool operator==(const Camera&) const = default;

  static constexpr float max_pitch = 1.55f;

  void orbit(float yaw_by, float pitch_by);
  void zoom(float factor);

  /// Keeps the angles, and moves so that `figure` stays in a picture of `size` all through these animations.
  /// Null stands for the shape at rest. The picture is `margin` times as wide as it need be.
  void frame(const Figure& figure, const std::vector<const Animation*>& animations, glm::vec2 size,
             float margin = 1.22f);
};

/// A camera and a picture size: converts between pixels and the world. Pixel (0, 0) spans 0 to 1 at the top
/// left.
struct Projection {
  Projection(const Camera& camera, glm::vec2 size);

  [[nodiscard]] Ray ray(glm::vec2 pixel) const {
    return {eye, glm::normalize(forward * focal_length + right * (pixel.x - center.x) +
                                up * (center.y - pixel.y))};
  }
  /// Right, up and depth, as seen from the eye.
  [[nodiscard]] glm::vec3 to_view(glm::vec3 point) const;
  /// Nothing for a point behind the eye.
  [[nodiscard]] std::optional<glm::vec2> to_pixel(glm::vec3 point) const;
  /// The length that one pixel covers at the depth of `point`.
  [[nodiscard]] float pixel_size_at(glm::vec3 point) const { return to_view(point).z / focal_length; }

  glm::vec3 forward;
  glm::vec3 right;
  glm::vec3 up;
  glm::vec3 eye;
  glm::vec2 center;
  float focal_length;  ///< In pixels.
};

/// 0 is x, 1 is y and 2 is z.
inline glm::vec3 unit_along(int axis) { return {axis == 0, axis == 1, axis == 2}; }

/// The point that `pixel` shows on the plane through `anchor` that things are put and dragged in. Of the
/// planes across the three axes it is the one that most nearly faces the eye, so that sideways stays
/// sideways.
std::optional<glm::vec3> point_on_drag_plane(const Projection& projection, glm::vec3 anchor, glm::vec2 pixel);

/// The point that comes nearest to `pixel` on the line through `anchor` along an axis.
std::optional<glm::vec3> point_on_axis(const Projection& projection, glm::vec3 anchor, int axis,
                                       glm::vec2 pixel);

}  // namespace twixt::caplets
