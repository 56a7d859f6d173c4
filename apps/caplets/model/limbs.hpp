#pragma once

#include <vector>

#include "caplets/model/pose.hpp"

// Posing by dragging. A *bone* is a caplet that is linked to its parent.
namespace twixt::caplets {

struct Change {
  std::size_t caplet = 0;
  Value value{};
};

/// Takes a caplet straight to `target` in the world, whatever that does to its bone.
Change slide(const Figure& figure, const Pose& pose, std::size_t caplet, glm::vec3 target);

/// Turns a caplet about its centre, by a turn in the world.
Change turn(const Figure& figure, const Pose& pose, std::size_t caplet, glm::quat by);

/// Takes a caplet as near to `target` as it comes with every bone at its length. The end of two bones bends
/// both, any other bone swings about its parent, and what is no bone slides. Something large that is stuck
/// on, such as a hand or hair, pulls its host.
std::vector<Change> pull(const Figure& figure, const Pose& pose, std::size_t caplet, glm::vec3 target);

}  // namespace twixt::caplets
