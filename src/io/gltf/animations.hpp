#pragma once

#include <twixt/io/clip.hpp>

#include <vector>

#include "io/gltf/reader.hpp"

namespace twixt::io::gltf {

/// A clip for each animation, which is of no use if an error has been recorded.
std::vector<Clip> read_animations(Reader& reader);

}  // namespace twixt::io::gltf
