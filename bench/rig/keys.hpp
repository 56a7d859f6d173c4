#pragma once

#include <twixt/rig.hpp>

#include <cstddef>
#include <vector>

namespace twixt::bench {

inline constexpr int joint_count = 64;
inline constexpr int keys_per_second = 30;
inline constexpr int key_count = 61;
inline constexpr Time loop_length = frames(key_count - 1, keys_per_second);
/// So long that the fade is under way for the whole of a race.
inline constexpr Time fade_length = seconds(8);

enum class Spacing {
  even,    ///< Every joint has a key in every frame.
  uneven,  ///< Each joint keeps a third of its keys, as after an exporter has thinned them.
};

/// Limbs of six joints, which branch from the first few.
constexpr int parent_of(int joint) { return joint == 0 ? -1 : joint % 6 == 1 ? joint / 12 : joint - 1; }

/// How far into its loop a character is when a race begins.
constexpr Time head_start(std::size_t character) {
  return frames(static_cast<int>(character * 37 % 2000), 1000);
}

rig::Skeleton make_skeleton(Kernel kernel = Kernel::automatic);

/// A loop in which every joint moves, turns and swells.
std::vector<rig::JointKeys> make_keys(unsigned seed, Spacing spacing);
rig::Animation make_animation(const rig::Skeleton& skeleton, unsigned seed, Spacing spacing);

/// Mixers that are each beginning to fade from the animation of seed 1 to that of seed 2.
std::vector<rig::Mixer> make_crowd(const rig::Skeleton& skeleton, std::size_t size, Spacing spacing);

}  // namespace twixt::bench
