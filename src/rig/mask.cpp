#include <twixt/rig/mask.hpp>

#include <utility>

#include "rig/data.hpp"

namespace twixt::rig {

namespace detail {

namespace {

// A copy of a mask after `edit`, or with the first thing that went wrong.
template <class Edit>
MaskData edit_mask(const Mask& mask, float weight, Edit edit) {
  const MaskData* old = RigAccess::weights(mask);
  if (!old) return {*Skeleton::make({}), {}, "Mask: it needs a skeleton; start from Mask(skeleton, weight)"};
  MaskData data = *old;
  if (!data.fault.empty()) return data;
  if (!(weight >= 0 && weight <= 1)) {
    data.fault = "Mask: the weight is not from 0 to 1";
  } else {
    data.fault = edit(RigAccess::data(data.skeleton), data.weights).error().message;
  }
  return data;
}

Result<void> weigh_subtree(const SkeletonData& skeleton, int top, float weight, std::vector<float>& weights) {
  std::vector<bool> inside(skeleton.joints.size());
  const auto is_inside = [&](int joint) { return joint != -1 && inside[static_cast<std::size_t>(joint)]; };
  for (std::size_t slot = 0; slot < skeleton.links.size(); ++slot) {
    const Link link = skeleton.links[slot];
    if (link.joint != top && !is_inside(link.parent)) continue;
    inside[static_cast<std::size_t>(link.joint)] = true;
    weights[slot] = weight;
  }
  for (std::size_t i = 0; i < skeleton.channels.size(); ++i) {
    if (is_inside(skeleton.channels[i].joint)) weights[skeleton.channel_slot(static_cast<int>(i))] = weight;
  }
  return {};
}

MaskData even_mask(const Skeleton& skeleton, float weight) {
  if (!(weight >= 0 && weight <= 1)) return {skeleton, {}, "Mask: the weight is not from 0 to 1"};
  return {skeleton, std::vector<float>(RigAccess::data(skeleton).rest.size() * block_lanes, weight)};
}

}  // namespace

}  // namespace detail

Mask::Mask(detail::MaskData&& data) : data_(std::in_place, std::move(data)) {}

Mask::Mask(const Skeleton& skeleton, float weight) : Mask(detail::even_mask(skeleton, weight)) {}

Mask Mask::subtree(const Skeleton& skeleton, std::optional<int> joint, float weight) {
  return Mask(skeleton, 0).with_subtree(joint, weight);
}

Mask Mask::with_subtree(std::optional<int> joint, float weight) const {
  return Mask(detail::edit_mask(*this, weight, [&](const auto& skeleton, auto& weights) -> Result<void> {
    if (!skeleton.has_joint(joint.value_or(-1)))
      return detail::wrong_index("Mask", "joint", joint, skeleton.joints.size());
    return detail::weigh_subtree(skeleton, *joint, weight, weights);
  }));
}

Mask Mask::with_joint(std::optional<int> joint, float weight) const {
  return Mask(detail::edit_mask(*this, weight, [&](const auto& skeleton, auto& weights) -> Result<void> {
    if (!skeleton.has_joint(joint.value_or(-1)))
      return detail::wrong_index("Mask", "joint", joint, skeleton.joints.size());
    weights[skeleton.joint_slot(*joint)] = weight;
    return {};
  }));
}

Mask Mask::with_channel(std::optional<int> channel, float weight) const {
  return Mask(detail::edit_mask(*this, weight, [&](const auto& skeleton, auto& weights) -> Result<void> {
    if (!skeleton.has_channel(channel.value_or(-1))) {
      return detail::wrong_index("Mask", "channel", channel, skeleton.channels.size());
    }
    weights[skeleton.channel_slot(*channel)] = weight;
    return {};
  }));
}

Result<void> Mask::validate() const {
  if (data_ && !(*data_)->fault.empty()) return Error{(*data_)->fault};
  return {};
}

}  // namespace twixt::rig
