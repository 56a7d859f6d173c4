#include <twixt/rig/skin.hpp>

#include <functional>

#include "lanes/instruction_sets.hpp"
#include "rig/data.hpp"

namespace twixt::rig {

static_assert(sizeof(Mat4) == 16 * sizeof(float));

Result<void> skin_matrices(const Skin& skin, std::span<const Mat4> matrices, std::span<Mat4> palette) {
  const char* const call = "skin_matrices";
  const std::size_t count = skin.joints.size();
  const auto joints = [&] { return ", but the skin has " + std::to_string(count) + " joints"; };
  if (palette.size() < count) {
    return detail::refusal(call, "the palette has room for " + std::to_string(palette.size()) + joints());
  }
  if (!skin.inverse_binds.empty() && skin.inverse_binds.size() < count) {
    return detail::refusal(
        call, "there are " + std::to_string(skin.inverse_binds.size()) + " inverse bind matrices" + joints());
  }
  for (const int joint : skin.joints) {
    if (joint < 0 || static_cast<std::size_t>(joint) >= matrices.size()) {
      return detail::wrong_index(call, "matrix for joint", joint, matrices.size());
    }
  }
  const std::less<const Mat4*> before;
  if (count > 0 && before(palette.data(), matrices.data() + matrices.size()) &&
      before(matrices.data(), palette.data() + count)) {
    return detail::refusal(call, "the palette overlaps the matrices");
  }

  if (skin.inverse_binds.empty()) {
    for (std::size_t i = 0; i < count; ++i) palette[i] = matrices[static_cast<std::size_t>(skin.joints[i])];
    return {};
  }
  twixt::detail::choose_kernels<detail::RigKernels>(Kernel::automatic)
      ->skin(reinterpret_cast<const float*>(matrices.data()), skin.joints.data(),
             reinterpret_cast<const float*>(skin.inverse_binds.data()),
             reinterpret_cast<float*>(palette.data()), count);
  return {};
}

}  // namespace twixt::rig
