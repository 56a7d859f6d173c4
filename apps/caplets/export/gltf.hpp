#pragma once

#include <functional>
#include <string>
#include <vector>

#include "caplets/model/figure.hpp"

namespace twixt::caplets {

/// The bytes of a .glb with one skinned, coloured mesh and these animations of the figure. `progress` hears
/// how much is done, from 0 to 1, and gives false to cancel.
Result<std::string> encode_glb(const Figure& figure, const std::vector<const Animation*>& animations,
                               const std::function<bool(double)>& progress);

/// A sentence for each thing in those animations that glTF cannot hold.
std::vector<std::string> lost_in_gltf(const Figure& figure, const std::vector<const Animation*>& animations);

}  // namespace twixt::caplets
