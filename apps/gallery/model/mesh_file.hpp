#pragma once

#include <twixt/result.hpp>
#include <twixt/types.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace twixt::gallery {

/// What one morph target adds to each vertex at weight 1. A list that it leaves alone is empty.
struct MorphTarget {
  std::vector<Vec3> positions{};
  std::vector<Vec3> normals{};
};

/// Triangles with one material, at one node. Each list of vertex data is empty, or is as long as `positions`.
struct Primitive {
  /// A joint of the io::Model of the same file. It places the triangles unless they have a skin.
  int node = 0;
  /// Into Model::skins, or -1. There are `joints` and `weights` just if there is a skin.
  int skin = -1;

  std::vector<Vec3> positions{};
  std::vector<Vec3> normals{};
  /// In sRGB, with the material's factor in them.
  std::vector<Vec3> colors{};
  /// Three vertices for each triangle, anticlockwise from the front.
  std::vector<std::uint32_t> indices{};
  /// Into the skin's joints, and so into its palette.
  std::vector<std::array<std::uint32_t, 4>> joints{};
  /// They add up to 1. Of a vertex with more than four joints, these are the four heaviest.
  std::vector<std::array<float, 4>> weights{};
  /// Their weights are the channels of the node's io::Morph, which is at least as long.
  std::vector<MorphTarget> targets{};

  /// The material's factor, in sRGB like every Color. Textures are not read.
  Color base_color{1, 1, 1, 1};
  bool double_sided = false;
};

/// The triangles of a glTF model's scene, with every index checked. Points and lines are left out.
Result<std::vector<Primitive>> load_meshes(const std::filesystem::path& path);
/// The same for the bytes of a file that holds its own buffers.
Result<std::vector<Primitive>> parse_meshes(std::string_view bytes);

}  // namespace twixt::gallery
