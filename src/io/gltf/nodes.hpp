#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "io/gltf/document.hpp"
#include "io/gltf/node_identity.hpp"

namespace twixt::io::gltf {

/// Those of its first primitive, as all have the same number.
std::size_t count_morph_targets(Json mesh);

/// What animations need to know of a model's nodes. No fault in the hierarchy or in a mesh is an error here.
struct NodeOutline {
  struct Node {
    std::optional<Json> name{};
    std::size_t morph_targets = 0;
    NodeIdentity identity{};
  };

  explicit NodeOutline(Document& document);

  std::vector<Node> nodes;
  /// A hash of every node's name and ancestors, in order, and never 0.
  std::uint64_t layout = 0;
};

}  // namespace twixt::io::gltf
