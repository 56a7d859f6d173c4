#include "caplets/model/space.hpp"

#include <cmath>

namespace twixt::caplets {

glm::quat turn_between(glm::vec3 from, glm::vec3 to) {
  const float lengths = glm::length(from) * glm::length(to);
  if (!(lengths > 0)) return no_turn;
  const float cosine = glm::dot(from, to) / lengths;
  constexpr float opposite = -0.999999f;
  if (cosine > opposite) return glm::normalize(glm::quat{1 + cosine, glm::cross(from, to) / lengths});
  const glm::vec3 other = std::abs(from.x) < std::abs(from.z) ? glm::vec3{1, 0, 0} : glm::vec3{0, 0, 1};
  const glm::vec3 axis = glm::cross(from, other);
  return {0, glm::normalize(axis)};
}

Quat from_angles(glm::vec3 degrees) {
  const glm::vec3 angles = glm::radians(glm::mod(degrees + 180.f, 360.f) - 180.f);
  return from_glm(glm::angleAxis(angles.y, glm::vec3{0, 1, 0}) *
                  glm::angleAxis(angles.x, glm::vec3{1, 0, 0}) *
                  glm::angleAxis(angles.z, glm::vec3{0, 0, 1}));
}

glm::vec3 to_angles(Quat rotation, glm::vec3 near_to) {
  const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat{to_glm(rotation)}));
  const double level = std::hypot(m[2].x, m[2].z);
  // Pointing straight up or down, a turn about y is one about z.
  constexpr double upright = 1e-5;
  const glm::vec3 first =
      glm::degrees(level > upright ? glm::dvec3{std::atan2(-m[2].y, level), std::atan2(m[2].x, m[2].z),
                                                std::atan2(m[0].y, m[1].y)}
                                   : glm::dvec3{std::atan2(-m[2].y, level), std::atan2(-m[0].z, m[0].x), 0});
  const auto wound = [&](glm::vec3 angles) {
    return angles + 360.f * glm::round((near_to - angles) / 360.f);
  };
  const glm::vec3 one = wound(first);
  const glm::vec3 other = wound({180 - first.x, first.y + 180, first.z + 180});
  return (glm::distance(one, near_to) <= glm::distance(other, near_to) ? one : other) + 0.f;
}

}  // namespace twixt::caplets
