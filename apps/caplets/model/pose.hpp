#pragma once

#include <vector>

#include "caplets/model/figure.hpp"
#include "caplets/model/space.hpp"

// A figure at one instant.
namespace twixt::caplets {

struct Moment {
  const Animation* animation = nullptr;  ///< Null for the shape at rest.
  Time time{};                           ///< Each row wraps it by its own length.
  /// Whether each repeating row is sped up or slowed to play a whole number of times in a loop.
  bool fit = false;

  /// The same, but the end of a loop is the last of its cycle, and not the first of the next.
  [[nodiscard]] Moment closing() const;
};

/// The shape of each joint, relative to its parent.
struct Stance {
  Shape root{};
  std::vector<Shape> caplets{};

  [[nodiscard]] Shape& at(std::size_t index) { return index == root_index ? root : caplets[index]; }
  [[nodiscard]] const Shape& at(std::size_t index) const {
    return index == root_index ? root : caplets[index];
  }
};

struct Sphere {
  glm::vec3 center{};
  float radius = 0;
  Color color{};
  glm::quat rotation = no_turn;
};

/// The same in world space: y is up, the ground is at y = 0, and a figure faces +z.
struct Pose {
  Frame root{};
  std::vector<Sphere> spheres{};
  std::vector<Link> links{};

  [[nodiscard]] Frame frame(std::size_t index) const {
    return index == root_index ? root : Frame{spheres[index].center, spheres[index].rotation};
  }
};

inline Frame frame_of(const Shape& shape) { return {to_glm(shape.position), to_glm(shape.rotation)}; }

Value value_at(const Figure& figure, RowId id, const Moment& moment);
/// One joint in world space, which is quicker than a whole pose.
Frame frame_at(const Figure& figure, std::size_t index, const Moment& moment);
Stance stance_at(const Figure& figure, const Moment& moment);
Pose pose_of(const Figure& figure, const Stance& stance);
inline Pose pose_at(const Figure& figure, const Moment& moment) {
  return pose_of(figure, stance_at(figure, moment));
}

/// How far the root of an animation that is shown in place has come over the ground; zero for any other.
Vec3 travel_at(const Moment& moment);
/// As the view and the pictures show it: without that travel.
Stance shown_stance(const Figure& figure, const Moment& moment);
inline Pose shown_pose(const Figure& figure, const Moment& moment) {
  return pose_of(figure, shown_stance(figure, moment));
}

/// Blends as a rig::Mixer does in a fade.
Stance blended(Stance from, const Stance& to, float weight);

}  // namespace twixt::caplets
