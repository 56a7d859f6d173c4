#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "io/gltf/accessors.hpp"

namespace twixt::io::gltf {

/// An open model: what its animations, nodes, skins and meshes are all read through.
struct Reader {
  Reader(Json root, std::optional<std::string_view> binary, Location location, Faults& faults)
      : document(root, faults),
        buffers(document, binary, std::move(location)),
        accessors(document, buffers) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  Document document;
  Buffers buffers;
  Accessors accessors;
};

}  // namespace twixt::io::gltf
