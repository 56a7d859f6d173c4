#include <twixt/rig/skeleton.hpp>

#include <utility>

#include "lanes/instruction_sets.hpp"
#include "rig/data.hpp"

namespace twixt::rig {

namespace detail {

namespace {

Error item_error(const char* kind, std::size_t index, const std::string& name, const std::string& fault) {
  const std::string label = name.empty() ? "" : " (\"" + name + "\")";
  return Error{std::string(kind) + " " + std::to_string(index) + label + ": " + fault};
}

// Empty if there is none.
std::string joint_fault(const Joint& joint, const SkeletonData& skeleton) {
  if (joint.parent != -1 && !skeleton.has_joint(joint.parent)) {
    return "its parent, " + std::to_string(joint.parent) + ", is not a joint";
  }
  if (!joint.matrix) return usable(joint.rest) ? "" : std::string("its rest transform") + not_usable;
  const auto& m = joint.matrix->m;
  if (!std::all_of(m.begin(), m.end(), [](float x) { return usable(x); })) {
    return std::string("its matrix") + not_usable;
  }
  constexpr float rounding = 1e-4f;
  if (std::fabs(m[3]) + std::fabs(m[7]) + std::fabs(m[11]) + std::fabs(m[15] - 1) > rounding) {
    return "the last row of its matrix is not 0, 0, 0, 1";
  }
  return "";
}

Result<void> check_items(const SkeletonData& skeleton) {
  for (std::size_t i = 0; i < skeleton.joints.size(); ++i) {
    const std::string fault = joint_fault(skeleton.joints[i], skeleton);
    if (!fault.empty()) return item_error("joint", i, skeleton.joints[i].name, fault);
  }
  for (std::size_t i = 0; i < skeleton.channels.size(); ++i) {
    const FloatChannel& channel = skeleton.channels[i];
    if (!usable(channel.rest))
      return item_error("channel", i, channel.name, std::string("its rest value") + not_usable);
    if (channel.joint != -1 && !skeleton.has_joint(channel.joint)) {
      return item_error("channel", i, channel.name, "there is no joint " + std::to_string(channel.joint));
    }
  }
  return {};
}

// Breadth first: neighbouring slots are then seldom parent and child, and to_model works on several at once.
Result<void> assign_slots(SkeletonData& skeleton) {
  // Lists of children, with the roots as those of -1.
  const std::size_t count = skeleton.joints.size();
  const auto at = [](std::vector<int>& list, int joint) -> int& { return *(list.begin() + 1 + joint); };
  std::vector<int> first_child(count + 1, -1);
  std::vector<int> next_sibling(count + 1, -1);
  for (int joint = static_cast<int>(count); joint-- > 0;) {
    at(next_sibling, joint) = std::exchange(at(first_child, skeleton.joint(joint).parent), joint);
  }

  constexpr std::uint32_t unplaced = UINT32_MAX;
  skeleton.slots.assign(count, unplaced);
  skeleton.links.reserve(count);
  const auto place_children = [&](int parent) {
    for (int joint = at(first_child, parent); joint != -1; joint = at(next_sibling, joint)) {
      skeleton.slots[static_cast<std::size_t>(joint)] = static_cast<std::uint32_t>(skeleton.links.size());
      skeleton.links.push_back({joint, parent});
    }
  };
  place_children(-1);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t slot = 0; slot < skeleton.links.size(); ++slot) place_children(skeleton.links[slot].joint);
  if (skeleton.links.size() == count) return {};

  // What no root leads to hangs from a cycle, and this many steps up are sure to end on it.
  int joint = 0;
  while (skeleton.joint_slot(joint) != unplaced) ++joint;
  for (std::size_t i = 0; i < count; ++i) joint = skeleton.joint(joint).parent;
  return item_error("joint", static_cast<std::size_t>(joint), skeleton.joint(joint).name,
                    "its parents form a cycle");
}

void lay_out_rest(SkeletonData& skeleton) {
  const std::size_t slots = skeleton.channel_slot(static_cast<int>(skeleton.channels.size()));
  skeleton.rest.resize((slots + block_lanes - 1) / block_lanes);
  Block* const rest = skeleton.rest.data();
  for (std::size_t slot = 0; slot < skeleton.rest.size() * block_lanes; ++slot) write_slot(rest, slot, {});
  for (std::uint32_t slot = 0; slot < skeleton.links.size(); ++slot) {
    Joint& joint = skeleton.joints[static_cast<std::size_t>(skeleton.links[slot].joint)];
    if (joint.matrix) {
      joint.rest = decompose(widen(*joint.matrix));
      const auto& m = joint.matrix->m;
      skeleton.exact.push_back(
          {slot, {m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]}});
    }
    joint.rest.rotation = normalized(joint.rest.rotation);
    write_slot(rest, slot, joint.rest);
  }
  skeleton.exact.push_back({UINT32_MAX, {}});
  int index = 0;
  for (const FloatChannel& channel : skeleton.channels) {
    write_slot(rest, skeleton.channel_slot(index++), {.translation = {channel.rest, 0, 0}});
  }
}

// FNV-1a.
std::uint64_t fingerprint_of(const SkeletonData& skeleton) {
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto add = [&](const void* bytes, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i)
      hash = (hash ^ static_cast<const unsigned char*>(bytes)[i]) * 0x100000001b3;
  };
  for (const Joint& joint : skeleton.joints) add(joint.name.c_str(), joint.name.size() + 1);
  for (const FloatChannel& channel : skeleton.channels) {
    add(channel.name.c_str(), channel.name.size() + 1);
    add(&channel.joint, sizeof channel.joint);
  }
  add(skeleton.links.data(), skeleton.links.size() * sizeof(Link));
  add(skeleton.rest.data(), skeleton.rest.size() * sizeof(Block));
  add(skeleton.exact.data(), skeleton.exact.size() * sizeof(ExactMatrix));
  return hash;
}

template <class Item>
std::optional<int> index_of_name(const std::vector<Item>& items, std::string_view name) {
  const auto found =
      std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.name == name; });
  if (found == items.end()) return std::nullopt;
  return static_cast<int>(found - items.begin());
}

}  // namespace

}  // namespace detail

Skeleton::Skeleton(detail::SkeletonData&& data) : data_(std::move(data)) {}

Result<Skeleton> Skeleton::make(std::span<const Joint> joints, const SkeletonSettings& settings) {
  if (joints.size() > max_joints || settings.channels.size() > max_joints) {
    return Error{"the skeleton has more than " + std::to_string(max_joints) +
                 (joints.size() > max_joints ? " joints" : " channels")};
  }
  detail::SkeletonData data;
  data.kernels = twixt::detail::choose_kernels<detail::RigKernels>(settings.kernel);
  if (!data.kernels) return Error{"the kernel is not supported on this machine"};
  data.joints.assign(joints.begin(), joints.end());
  data.channels = settings.channels;
  if (const Result<void> checked = detail::check_items(data); !checked) return checked.error();
  if (const Result<void> ordered = detail::assign_slots(data); !ordered) return ordered.error();
  detail::lay_out_rest(data);
  data.fingerprint = detail::fingerprint_of(data);
  return Skeleton{std::move(data)};
}

std::size_t Skeleton::size() const { return data_->joints.size(); }
std::span<const Joint> Skeleton::joints() const { return data_->joints; }
std::span<const FloatChannel> Skeleton::channels() const { return data_->channels; }

std::optional<int> Skeleton::find(std::string_view name) const {
  return detail::index_of_name(data_->joints, name);
}

std::optional<int> Skeleton::find_channel(std::string_view name) const {
  return detail::index_of_name(data_->channels, name);
}

bool Skeleton::operator==(const Skeleton& other) const {
  return data_->matches(detail::RigAccess::data(other));
}

}  // namespace twixt::rig
