#pragma once

#include <twixt/result.hpp>
#include <twixt/rig/transform.hpp>

#include <span>
#include <string>
#include <vector>

namespace twixt::rig {

/// The joints that move a mesh. A vertex's joint indices are indices into `joints`.
struct Skin {
  std::vector<int> joints{};  ///< Of the skeleton.
  /// For each of `joints`, from the mesh's space to that joint's. If it is empty, all are the identity.
  std::vector<Mat4> inverse_binds{};
  std::string name{};  ///< For people.
};

/// Writes the palette for a vertex shader: for each joint of the skin, its matrix from to_model times its
/// inverse bind matrix. Fails, and writes nothing, if a span is too short or the two overlap.
Result<void> skin_matrices(const Skin& skin, std::span<const Mat4> matrices, std::span<Mat4> palette);

}  // namespace twixt::rig
