#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "caplets/export/mesh.hpp"

// glTF has no eases, and no rows that repeat by themselves, so curves are turned into straight pieces.
namespace twixt::caplets {

enum class Path { translation, rotation, scale };

struct Channel {
  std::size_t node = 0;
  Path path = Path::translation;
  std::vector<float> times{};       ///< Rising, from 0 to the animation's length.
  std::vector<glm::vec4> values{};  ///< A rotation is x, y, z and w. The others have three numbers.
};

/// A channel for each part of a node that the animation sets, and at least one. Interpolated linearly, each
/// is within about 0.0002 of the editor's curve, in units or radians.
Result<std::vector<Channel>> bake(const Figure& figure, const Animation& animation,
                                  const std::vector<Node>& nodes);

}  // namespace twixt::caplets
