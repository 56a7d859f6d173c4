#include "gallery/model/surface.hpp"

#include <algorithm>

#include "gallery/model/space.hpp"

namespace twixt::gallery {
namespace {

void add_scaled(std::vector<Vec3>& values, const std::vector<Vec3>& changes, float weight) {
  for (std::size_t i = 0; i < std::min(values.size(), changes.size()); ++i) values[i] += changes[i] * weight;
}

void morph(const io::Model& model, const Primitive& primitive, const rig::Pose& pose, Surface& surface) {
  const auto found = std::ranges::lower_bound(model.morphs, primitive.node, {}, &io::Morph::joint);
  if (found == model.morphs.end() || found->joint != primitive.node) return;
  int channel = found->first_channel;
  for (const MorphTarget& target : primitive.targets) {
    const float weight = pose.channel(channel++);
    if (weight == 0) continue;
    add_scaled(surface.positions, target.positions, weight);
    add_scaled(surface.normals, target.normals, weight);
  }
}

rig::Mat4 skinning_matrix(const Primitive& primitive, std::size_t vertex,
                          const std::vector<rig::Mat4>& palette) {
  rig::Mat4 sum{};
  for (std::size_t i = 0; i < primitive.joints[vertex].size(); ++i) {
    const float weight = primitive.weights[vertex][i];
    if (weight == 0) continue;
    const rig::Mat4& matrix = palette[primitive.joints[vertex][i]];
    for (std::size_t entry = 0; entry < sum.m.size(); ++entry) sum.m[entry] += matrix.m[entry] * weight;
  }
  return sum;
}

// By the cofactors, which keep a normal square to its surface under any scale.
Vec3 transform_normal(const rig::Mat4& matrix, Vec3 normal) {
  const Vec3 x = column(matrix, 0), y = column(matrix, 1), z = column(matrix, 2);
  return unit(cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z);
}

}  // namespace

void PosedModel::set(const ModelFile& file, const rig::Pose& pose) {
  const io::Model& model = file.model;
  matrices_.resize(model.skeleton.size());
  rig::to_model(pose, matrices_);
  palettes_.resize(model.skins.size());
  for (std::size_t i = 0; i < model.skins.size(); ++i) {
    palettes_[i].resize(model.skins[i].joints.size());
    rig::skin_matrices(model.skins[i], matrices_, palettes_[i]);
  }

  surfaces_.resize(file.primitives.size());
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    const Primitive& primitive = file.primitives[i];
    Surface& surface = surfaces_[i];
    surface.positions = primitive.positions;
    surface.normals = primitive.normals;
    morph(model, primitive, pose, surface);
    for (std::size_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
      const rig::Mat4 matrix =
          primitive.skin < 0
              ? matrices_[static_cast<std::size_t>(primitive.node)]
              : skinning_matrix(primitive, vertex, palettes_[static_cast<std::size_t>(primitive.skin)]);
      surface.positions[vertex] = matrix.transform_point(surface.positions[vertex]);
      if (!surface.normals.empty())
        surface.normals[vertex] = transform_normal(matrix, surface.normals[vertex]);
    }
  }
}

}  // namespace twixt::gallery
