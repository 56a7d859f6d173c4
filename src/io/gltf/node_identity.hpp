#pragma once

#include <cstdint>

namespace twixt::io::gltf {

/// What a node is known by, beside its name, in another export of its model.
struct NodeIdentity {
  /// Whether another node has its name.
  bool has_namesake = false;
  /// A hash of its name and its ancestors' names. It is 0 if another node has the same.
  std::uint64_t lineage = 0;
};

}  // namespace twixt::io::gltf
