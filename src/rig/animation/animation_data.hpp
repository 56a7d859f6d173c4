#pragma once

#include <twixt/rig/animation.hpp>

#include <numeric>
#include <optional>
#include <utility>

#include "rig/animation/frames.hpp"
#include "rig/data.hpp"

namespace twixt::rig::detail {

// About 100 years, which leaves room to double a time, or to subtract two.
inline constexpr Ticks longest_time = Ticks{1} << 61;

inline bool is_span(Time time) { return time.ticks() >= 0 && time.ticks() < longest_time; }

inline constexpr double fastest_rate = 1e9;

// Past this, a scaled angle would lose its precision.
inline constexpr float most_additive_weight = 1000;

inline constexpr const char* wrong_reference_fault =
    "the animation was made additive with a pose of another skeleton";

struct AnimationData {
  Skeleton skeleton;
  twixt::detail::Shared<Frames> shared_frames;
  Ticks length;
  Wrap wrap;
  std::optional<twixt::detail::Shared<Pose>> reference;  // what an additive one is the difference from
  std::vector<Cue> cues;
  std::string name;
  bool wrong_reference = false;   // the one that was given did not fit
  bool wrap_is_a_states = false;  // so Mixer::weight finds it by the animation that the machine was given

  const Frames& frames() const { return *shared_frames.operator->(); }
  const Block* reference_blocks() const {
    return reference ? RigAccess::blocks(*reference->operator->()).data() : nullptr;
  }
};

// The quotient rounded down, and what is left. `divisor` is above zero.
struct Division {
  Ticks whole;
  Ticks rest;
};
inline Division divide(Ticks time, Ticks divisor) {
  if (time >= 0 && time < divisor) return {0, time};
  const Ticks rest = time % divisor;
  return rest < 0 ? Division{time / divisor - 1, rest + divisor} : Division{time / divisor, rest};
}

// The time among the keys, for a time of playing.
inline Ticks local_time(const AnimationData& animation, Ticks time) {
  if (animation.wrap == Wrap::clamp) return std::min(time, animation.length);
  if (animation.length == 0) return 0;
  const Division cycles = divide(time, animation.length);
  const bool returning = animation.wrap == Wrap::ping_pong && cycles.whole % 2 != 0;
  return returning ? animation.length - cycles.rest : cycles.rest;
}

// The sink's reference is filled in.
inline void sample_chunk(const AnimationData& animation, const RigKernels& kernels, Ticks local, Chunk chunk,
                         Sink sink) {
  if (animation.reference) sink.reference = animation.reference_blocks() + chunk.first;
  sample_chunk(animation.frames(), kernels, local, chunk.index, sink);
}

// Items with one time keep their order. Clang warns of std::stable_sort in libstdc++ 12.
template <class Item>
void sort_by_time(std::vector<Item>& items) {
  const auto earlier = [](const Item& a, const Item& b) { return a.time < b.time; };
  if (std::is_sorted(items.begin(), items.end(), earlier)) return;
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return items[a].time != items[b].time ? items[a].time < items[b].time : a < b;
  });
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const std::size_t index : order) sorted.push_back(std::move(items[index]));
  items = std::move(sorted);
}

// True if the two always give the same pose.
bool same_motion(const AnimationData& a, const AnimationData& b);

// Checks the user's keys and packs them. `length` is filled in if it is zero.
Result<Frames> read_keys(const SkeletonData& skeleton, std::span<const JointKeys> joints,
                         std::span<const ChannelKeys> channels, Wrap wrap, Ticks& length);

}  // namespace twixt::rig::detail
