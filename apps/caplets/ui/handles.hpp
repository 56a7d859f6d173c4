#pragma once

#include <imgui.h>

#include <array>
#include <optional>
#include <vector>

#include "caplets/render/camera.hpp"

namespace twixt::caplets {

enum class Tool { move, turn };

/// The first three are the axes, in order, and so are the three after them.
enum class Grip { x, y, z, about_x, about_y, about_z, about_view, radius, center };

inline bool turns(Grip grip) { return grip >= Grip::about_x && grip <= Grip::about_view; }

/// The arrows and the knob, or the rings, round the selection, in the pixels of the view.
class Handles {
 public:
  /// The root is a sphere of no radius, and has no knob.
  Handles(const Projection& projection, const Sphere& sphere, Tool tool);

  [[nodiscard]] std::optional<Grip> at(glm::vec2 pixel) const;
  void draw(ImDrawList& list, glm::vec2 origin, std::optional<Grip> hot) const;

 private:
  struct Arrow {
    glm::vec2 base;
    glm::vec2 tip;
  };

  void add_arrows(const Projection& projection, const Sphere& sphere);
  void add_rings(const Projection& projection);

  std::optional<glm::vec2> center_;
  float radius_ = 0;
  std::optional<glm::vec2> knob_;
  std::array<std::optional<Arrow>, 3> arrows_;
  std::array<std::vector<glm::vec2>, 4> rings_;  ///< The part of each that faces the eye.
};

/// The turn that dragging a ring round `center` gives, in whole `step`s of degrees.
glm::quat turn_of_drag(const Projection& projection, glm::vec3 center, Grip ring, glm::vec2 from,
                       glm::vec2 to, float step);

}  // namespace twixt::caplets
