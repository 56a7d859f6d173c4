#pragma once

#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "caplets/model/row.hpp"

namespace twixt::caplets {

/// Stands for the root wherever the index of a caplet is asked for.
inline constexpr std::size_t root_index = std::numeric_limits<std::size_t>::max();
/// The animation of a version 1 file.
inline constexpr std::string_view main_name = "main";

struct RowId {
  std::size_t caplet = 0;
  Property property = Property::position;
  auto operator<=>(const RowId&) const = default;
};

/// The root has a position and a rotation, and nothing else.
inline bool can_exist(RowId id) { return id.caplet != root_index || id.property <= Property::rotation; }

struct SoundEvent {
  Time time{};
  std::string sound{};
  friend auto operator<=>(const SoundEvent&, const SoundEvent&) = default;
};

/// Rows of keys. What has no row stays at rest.
struct Animation {
  std::string name{main_name};
  Time length = default_length;  ///< Above zero.
  Wrap wrap = Wrap::loop;        ///< Or Wrap::clamp.
  /// Whether the view and the pictures leave out the root's travel over the ground.
  bool in_place = false;
  std::map<RowId, Row> rows{};
  std::string name_in_file{};  ///< What it was called in the file that it was read from.

  /// Null if there is none.
  [[nodiscard]] const Row* find(RowId id) const;
  /// Whether a row has the animation's length and wrap, which it then keeps as they change.
  [[nodiscard]] bool leads(const Row& row) const {
    return row.length() == length && row.playback().wrap == wrap;
  }
  /// Of the row, or of a new one.
  [[nodiscard]] Playback playback_for(RowId id) const;
  /// The shortest length that holds the keys of the rows that it leads.
  [[nodiscard]] Time least_length() const;

  /// Gives a row these keys, or with none removes it. A key past the end lengthens the row, and the whole
  /// animation if that leads it.
  void set_keys(RowId id, Row::Keys keys);
  /// Moves the end, and no key. It is no earlier than least_length().
  void set_end(Time end, Wrap new_wrap);
  /// Stretches all the rows.
  void retime(Time new_length);

  /// The sound keys from `from` up to but not including `to`, in order. See Moment for `fit`.
  [[nodiscard]] std::vector<SoundEvent> sounds_between(Time from, Time to, bool fit = false) const;
};

}  // namespace twixt::caplets
