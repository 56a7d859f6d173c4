#pragma once

#include <twixt/rig/blend_space.hpp>

#include <vector>

namespace twixt::rig::detail {

struct BlendSpaceData {
  std::vector<BlendPoint> points;
  bool ends;  // none of its animations wraps
};

// Writes a weight for each point. They add up to 1.
void weigh_points(const BlendSpaceData& space, Vec2 position, double* weights);

}  // namespace twixt::rig::detail
