#pragma once

// What the writer and the reader of a saved Mixer or Controller share.

#include <array>
#include <map>
#include <string_view>
#include <tuple>

#include "rig/machine/machine_data.hpp"

namespace twixt::io {

inline constexpr int rig_state_version = 1;
inline constexpr std::string_view mixer_version_key = "twixt_mixer";
inline constexpr std::string_view controller_version_key = "twixt_controller";

/// Finds the animation that a file means among those of the game.
class AnimationFinder {
 public:
  explicit AnimationFinder(std::span<const rig::Animation> animations);

  /// Null if none will do. It lasts as long as the finder.
  const rig::Animation* find(const std::string& name, Wrap wrap, bool additive);
  /// The message for that case.
  std::string missing(const std::string& name, std::size_t faults_so_far) const;

 private:
  std::span<const rig::Animation> animations_;
  std::multimap<std::string_view, const rig::Animation*> by_name_;
  std::map<std::tuple<std::string, Wrap, bool>, rig::Animation> found_;
};

/// Numbers that a file keeps under one key, for each joint or each channel of a frozen blend or of an offset.
struct RowField {
  std::string_view key;
  unsigned first_row;
  unsigned count;
};

template <class Block>
struct RowFormat;

template <>
struct RowFormat<rig::detail::Sum> {
  static constexpr unsigned weight_row = rig::detail::block_rows;
  static constexpr std::array<RowField, 4> joint{{{"translation", rig::detail::translation_row, 3},
                                                  {"rotation", rig::detail::rotation_row, 4},
                                                  {"scale", rig::detail::scale_row, 3},
                                                  {"weights", weight_row, 3}}};
  static constexpr std::array<RowField, 2> channel{
      {{"value", rig::detail::translation_row, 1}, {"weight", weight_row, 1}}};

  static auto& at(auto& sum, unsigned row, std::size_t lane) {
    return row < weight_row ? sum.values.rows[row][lane] : sum.coverage[row - weight_row][lane];
  }
};

template <>
struct RowFormat<rig::detail::Offset> {
  static constexpr unsigned velocity_row = rig::detail::offset_rows;
  static constexpr std::array<RowField, 6> joint{{{"translation", 0, 3},
                                                  {"rotation", 3, 3},
                                                  {"scale", 6, 3},
                                                  {"translation_velocity", velocity_row, 3},
                                                  {"rotation_velocity", velocity_row + 3, 3},
                                                  {"scale_velocity", velocity_row + 6, 3}}};
  static constexpr std::array<RowField, 2> channel{{{"value", 0, 1}, {"velocity", velocity_row, 1}}};

  static auto& at(auto& offset, unsigned row, std::size_t lane) {
    return row < velocity_row ? offset.start[row][lane] : offset.velocity[row - velocity_row][lane];
  }
};

/// A number of the joint or the channel in a slot.
template <class Blocks>
auto& number_at(Blocks& blocks, std::size_t slot, unsigned row) {
  return RowFormat<typename Blocks::value_type>::at(blocks[slot / rig::detail::block_lanes], row,
                                                    slot % rig::detail::block_lanes);
}

}  // namespace twixt::io
