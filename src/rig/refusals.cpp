#include <cstdio>

#include "rig/data.hpp"

namespace twixt::rig::detail {

Error refusal(const char* call, const std::string& cause) { return Error{call + (": " + cause)}; }

Error wrong_pose(const char* call, const Pose& pose) {
  return refusal(
      call, fits(pose, skeleton_of(pose)) ? "the pose is of another skeleton" : "the pose was moved from");
}

Error wrong_index(const char* call, const char* kind, std::optional<int> index, std::size_t count) {
  if (!index) return refusal(call, std::string("the ") + kind + " was not found");
  const std::string range = count == 0 ? "there are none" : "they go from 0 to " + std::to_string(count - 1);
  return refusal(call, std::string("there is no ") + kind + " " + std::to_string(*index) + "; " + range);
}

Result<void> check_mask(const char* call, const Mask& mask, const SkeletonData& skeleton) {
  const MaskData* data = RigAccess::weights(mask);
  if (!data) return {};
  if (!data->fault.empty()) return refusal(call, data->fault);
  if (!RigAccess::data(data->skeleton).matches(skeleton))
    return refusal(call, "the mask is of another skeleton");
  return {};
}

void print_refusal(const Error& error) { std::fprintf(stderr, "twixt: %s\n", error.message.c_str()); }

}  // namespace twixt::rig::detail
