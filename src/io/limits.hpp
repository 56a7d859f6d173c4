#pragma once

#include <cstddef>
#include <string>

// What one file may hold. docs/clips.md states these.
namespace twixt::io {

inline constexpr std::size_t max_depth = 64;
inline constexpr std::size_t max_keys = 5'000'000;
inline constexpr std::size_t max_values = 100'000'000;
inline constexpr std::size_t max_components = 10'000;
/// Well inside the range where a double holds every tick.
inline constexpr int max_seconds = 1'000'000;
inline constexpr std::size_t max_faults = 10'000;
// These hold for load_model only.
inline constexpr std::size_t max_skin_joints = 1'000'000;
inline constexpr std::size_t max_animated_joints = 10'000'000;
// And these for a saved Animator; docs/saving.md states them.
inline constexpr std::size_t max_saved_animations = 1'000'000;
inline constexpr std::size_t max_saved_sources = 4'095;

inline std::string past_limit(std::size_t limit, const std::string& what) {
  return "the file is past the limit of " + std::to_string(limit) + " " + what;
}
inline std::string too_many_keys() {
  return past_limit(max_keys, "keys, where each of a key's floats or weights counts as one");
}

}  // namespace twixt::io
