#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <twixt/types.hpp>

namespace twixt::caplets {

inline constexpr glm::quat no_turn{1, 0, 0, 0};

inline glm::vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }
inline glm::quat to_glm(Quat q) { return glm::normalize(glm::quat{q.w, q.x, q.y, q.z}); }
inline Vec3 from_glm(glm::vec3 v) { return {v.x, v.y, v.z}; }
inline Quat from_glm(glm::quat q) {
  q = glm::normalize(q);
  return {q.x, q.y, q.z, q.w};
}

/// Where a joint is, and how it is turned.
struct Frame {
  glm::vec3 origin{};
  glm::quat rotation = no_turn;

  /// `inner`, which is given in this frame, in the space that this frame is given in.
  Frame operator*(const Frame& inner) const {
    return {origin + rotation * inner.origin, rotation * inner.rotation};
  }
  [[nodiscard]] Frame inverse() const {
    const glm::quat back = glm::conjugate(rotation);
    return {back * -origin, back};
  }
};

/// The shortest turn from one direction to another; none if either has no length.
glm::quat turn_between(glm::vec3 from, glm::vec3 to);

/// In degrees: about z, then about x, then about y.
Quat from_angles(glm::vec3 degrees);
/// Of all the angles that give `rotation`, the nearest to `near_to`.
glm::vec3 to_angles(Quat rotation, glm::vec3 near_to = {});

}  // namespace twixt::caplets
