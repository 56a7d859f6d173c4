// Moves an animation to another skeleton, by names.

#include <map>
#include <string_view>
#include <utility>

#include "rig/animation/animation_data.hpp"

namespace twixt::rig {

namespace detail {

namespace {

constexpr std::uint32_t no_slot = UINT32_MAX;

// A joint or a channel.
struct NamedSlot {
  std::string_view name;
  std::string_view owner;  // the name of its parent, or of its joint
  bool is_channel;
  std::size_t index;
  std::uint32_t slot;
};

std::vector<NamedSlot> named_slots(const SkeletonData& skeleton) {
  const auto name_of = [&](int joint) { return joint < 0 ? std::string_view{} : skeleton.joint(joint).name; };
  std::vector<NamedSlot> items;
  items.reserve(skeleton.joints.size() + skeleton.channels.size());
  for (std::size_t i = 0; i < skeleton.joints.size(); ++i) {
    items.push_back(
        {skeleton.joints[i].name, name_of(skeleton.joints[i].parent), false, i, skeleton.slots[i]});
  }
  for (std::size_t i = 0; i < skeleton.channels.size(); ++i) {
    const FloatChannel& channel = skeleton.channels[i];
    items.push_back(
        {channel.name, name_of(channel.joint), true, i, skeleton.channel_slot(static_cast<int>(i))});
  }
  return items;
}

// For each slot of `from`, that of `to`, or no_slot.
std::vector<std::uint32_t> match_slots(const SkeletonData& from, const SkeletonData& to) {
  const std::vector<NamedSlot> sources = named_slots(from);
  const std::vector<NamedSlot> targets = named_slots(to);
  std::vector<std::uint32_t> matches(from.rest.size() * block_lanes, no_slot);
  std::vector<bool> taken(to.rest.size() * block_lanes);
  for (const bool by_owner : {true, false}) {
    const auto key = [&](const NamedSlot& item) {
      return std::tuple(item.is_channel, item.name, by_owner ? item.owner : std::string_view{});
    };
    // Filled from the back, so that popping gives them in order.
    std::map<decltype(key(NamedSlot{})), std::vector<std::uint32_t>> free;
    for (std::size_t i = targets.size(); i-- > 0;) {
      if (!taken[targets[i].slot] && !targets[i].name.empty())
        free[key(targets[i])].push_back(targets[i].slot);
    }
    for (const NamedSlot& source : sources) {
      const auto found = free.find(key(source));
      if (matches[source.slot] != no_slot || found == free.end() || found->second.empty()) continue;
      matches[source.slot] = found->second.back();
      taken[found->second.back()] = true;
      found->second.pop_back();
    }
  }
  return matches;
}

template <class SomeCurve>
void move_curves(std::vector<SomeCurve>& curves, const std::vector<std::uint32_t>& matches,
                 std::vector<bool>& lost) {
  for (SomeCurve& curve : curves) {
    if (matches[curve.slot] == no_slot) lost[curve.slot] = true;
    curve.slot = matches[curve.slot];
  }
  std::erase_if(curves, [](const SomeCurve& curve) { return curve.slot == no_slot; });
}

}  // namespace

}  // namespace detail

Animation Animation::rebind(const Skeleton& skeleton, std::vector<std::string>* unbound) const {
  using detail::RigAccess;
  if (unbound) unbound->clear();
  if (skeleton == this->skeleton()) return *this;
  const detail::SkeletonData& from = RigAccess::data(this->skeleton());
  const std::vector<std::uint32_t> matches = detail::match_slots(from, RigAccess::data(skeleton));

  std::vector<bool> lost(matches.size());
  std::vector<detail::Curve> curves = detail::unpack(data_->frames());
  std::vector<detail::EasedCurve> eased = data_->frames().eased;
  detail::move_curves(curves, matches, lost);
  detail::move_curves(eased, matches, lost);
  for (const detail::NamedSlot& item : detail::named_slots(from)) {
    if (!unbound || !lost[item.slot]) continue;
    unbound->push_back(!item.name.empty()
                           ? std::string(item.name)
                           : (item.is_channel ? "channel " : "joint ") + std::to_string(item.index));
  }

  detail::AnimationData data = RigAccess::data(*this);
  data.skeleton = skeleton;
  data.shared_frames = twixt::detail::Shared(detail::pack(std::move(curves), std::move(eased)));
  if (const detail::Block* old = data_->reference_blocks()) {
    Pose reference{skeleton};
    for (std::size_t slot = 0; slot < matches.size(); ++slot) {
      if (matches[slot] == detail::no_slot) continue;
      detail::write_slot(RigAccess::blocks(reference).data(), matches[slot], detail::read_slot(old, slot));
    }
    data.reference.emplace(std::move(reference));
  }
  return Animation{std::move(data)};
}

}  // namespace twixt::rig
