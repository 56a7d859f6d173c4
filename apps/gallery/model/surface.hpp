#pragma once

#include <span>
#include <twixt/io/model.hpp>
#include <vector>

#include "gallery/model/mesh_file.hpp"

namespace twixt::gallery {

/// A file that the viewer shows.
struct ModelFile {
  std::string name;
  io::Model model;
  std::vector<Primitive> primitives;
};

/// The vertices of a primitive in model space. It has normals if the primitive has.
struct Surface {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
};

/// A model in one pose: what a vertex shader would make of it.
class PosedModel {
 public:
  void set(const ModelFile& file, const rig::Pose& pose);

  std::span<const rig::Mat4> matrices() const { return matrices_; }
  /// One for each primitive.
  std::span<const Surface> surfaces() const { return surfaces_; }

 private:
  std::vector<rig::Mat4> matrices_;
  std::vector<std::vector<rig::Mat4>> palettes_;
  std::vector<Surface> surfaces_;
};

}  // namespace twixt::gallery
