#pragma once

#include <imgui.h>

#include "caplets/editor/editor.hpp"
#include "caplets/render/camera.hpp"

namespace twixt::caplets {

/// The lines that the view draws over the figure.
struct Guides {
  ImDrawList& list;
  const Projection& projection;
  glm::vec2 origin;  ///< Of the view, on the screen.

  void line(glm::vec3 from, glm::vec3 to, ImU32 color, float ems = 0.1f) const;
  void outline(const Sphere& sphere, ImU32 color) const;
  /// A dot for each joint, and a line to its parent.
  void skeleton(const Figure& figure, const Pose& pose) const;
  void path(const std::vector<glm::vec3>& points) const;
  /// Down to the ground, which tells depth from height.
  void plumb_line(const Sphere& sphere) const;
};

/// The caplet whose dot in the skeleton is at `pixel`.
std::optional<std::size_t> joint_at(const Projection& projection, const Pose& pose, glm::vec2 pixel);

/// The way that the active joint takes through the world during the open animation.
class Trail {
 public:
  const std::vector<glm::vec3>& points(const Editor& editor);

 private:
  std::tuple<std::uint64_t, const Animation*, std::size_t> made_for_;
  std::vector<glm::vec3> points_;
};

}  // namespace twixt::caplets
