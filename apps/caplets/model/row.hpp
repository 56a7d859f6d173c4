#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <twixt/key.hpp>
#include "caplets/model/value.hpp"

namespace twixt {
template <class T>
class Track;
}

namespace twixt::caplets {

/// Rows and animations are kept within this, so that they can always be exported.
inline constexpr Time max_length = std::chrono::minutes{20};
inline constexpr Time default_length = std::chrono::seconds{2};
/// Faster than this, a repeating sound is a buzz, and a loop holds millions of them.
inline constexpr Time shortest_sound_loop = std::chrono::milliseconds{10};

/// The first whole second after `time`.
Time next_whole_second(Time time);

/// How a row plays.
struct Playback {
  Time length = default_length;
  Wrap wrap = Wrap::loop;
  Interpolation interpolation = Interpolation::linear;
  ColorSpace color_space = ColorSpace::oklab;
  bool operator==(const Playback&) const = default;
};

using RowKey = Key<Value>;

/// The keys of one property, in order of time. It is immutable and cheap to copy: an edit gives a new row.
class Row {
 public:
  using Keys = std::vector<RowKey>;

  /// There must be a key, and the values must be finite and of one property. The length grows to hold them.
  /// Sounds loop or play once, and lie before the end.
  Row(Keys keys, Playback playback);

  /// Plays exactly as `track` does, with its tangents if it has any.
  template <class T>
  static Row of_track(const Track<T>& track);
  /// `T` must be the type of its values, which are not sounds.
  template <class T>
  [[nodiscard]] const Track<T>& track() const;

  [[nodiscard]] const Keys& keys() const;
  [[nodiscard]] const Playback& playback() const;
  [[nodiscard]] Time length() const { return playback().length; }
  [[nodiscard]] Property property() const { return property_of(keys().front().value); }
  /// It is bounded().
  [[nodiscard]] Value at(Time time) const;

  /// Whether anything happens as time passes.
  [[nodiscard]] bool animated() const;
  /// The time after which it repeats, or zero if it does not.
  [[nodiscard]] Time period() const;
  /// The time within the row that shows at `time`.
  [[nodiscard]] Time local_time(Time time) const;
  /// The last key that is at `time`, or null.
  [[nodiscard]] const RowKey* find(Time time) const;
  /// The key that was last passed at `time`. Before the first key, that is the last one of a loop.
  [[nodiscard]] const RowKey& key_in_effect(Time time) const;
  /// The shortest length that holds its keys.
  [[nodiscard]] Time least_length() const;

  /// Its keys, with `key` in place of any at that time.
  [[nodiscard]] Keys keys_with(RowKey key) const;
  /// Applies `change` to every key.
  [[nodiscard]] Row changed(const std::function<void(RowKey&)>& change) const;
  /// Plays the same at another speed.
  [[nodiscard]] Row stretched(Time length) const;
  /// The keys that it passes before `end`, with its repeats; nothing if they are more than `most`.
  [[nodiscard]] std::optional<Keys> keys_until(Time end, std::size_t most) const;

 private:
  struct Data;
  explicit Row(std::shared_ptr<const Data> data) : data_{std::move(data)} {}

  std::shared_ptr<const Data> data_;
};

}  // namespace twixt::caplets
