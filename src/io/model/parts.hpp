#pragma once

#include <twixt/io/model.hpp>

#include <span>
#include <vector>

#include "io/gltf/reader.hpp"

// The parts of a Model, from glTF. What these give is of no use if they have recorded an error.
namespace twixt::io {

std::vector<rig::Joint> read_joints(gltf::Document& document);

struct MorphChannels {
  std::vector<rig::FloatChannel> channels;
  std::vector<Morph> morphs;
};

/// A file of animations may have no meshes, so the weights that `clips` animate get channels too.
MorphChannels read_morphs(gltf::Document& document, std::span<const rig::Joint> joints,
                          std::span<const Clip> clips);

std::vector<rig::Skin> read_skins(gltf::Reader& reader);

}  // namespace twixt::io
