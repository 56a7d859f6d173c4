#pragma once

#include <twixt/cue.hpp>
#include <twixt/io/report.hpp>
#include <twixt/result.hpp>
#include <twixt/time.hpp>
#include <twixt/track.hpp>

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twixt {

/// What a track's keys hold.
enum class TrackType : unsigned char {
  scalar,  ///< A `float`.
  vec2,    ///< A Vec2.
  vec3,    ///< A Vec3.
  vec4,    ///< A Vec4.
  color,   ///< A Color.
  angle,   ///< An Angle, in degrees in a file.
  quat,    ///< A Quat.
  floats,  ///< Any fixed count of floats, such as morph weights.
};

/// The C++ types of the tracks that hold one value.
template <class T>
concept ClipValue =
    std::same_as<T, float> || std::same_as<T, Vec2> || std::same_as<T, Vec3> || std::same_as<T, Vec4> ||
    std::same_as<T, Color> || std::same_as<T, Angle> || std::same_as<T, Quat>;

/// @name The words that a clip file uses
/// @{
std::string_view to_string(TrackType type);
std::string_view to_string(Interpolation interpolation);
std::string_view to_string(Wrap wrap);
/// @}

/// How a track of a clip plays its keys.
struct ClipTrackOptions {
  Interpolation interpolation = Interpolation::linear;  ///< Between keys.
  std::optional<Wrap> wrap{};                           ///< The clip's unless it is set.
  std::optional<Time> length{};                         ///< The clip's unless it is set.
  ColorSpace color_space = ColorSpace::oklab;           ///< As in TrackSettings.
  std::string label{};                                  ///< A name for people, such as a glTF node's.
  /// In a loop, hold the last key to the end of the cycle, as glTF does, and do not glide back to the first.
  bool hold_ends = false;
};

/// A track of a clip, described whatever its type.
struct ClipTrack {
  std::string name{};                  ///< Unique in its clip.
  TrackType type = TrackType::scalar;  ///< Of its values.
  std::size_t components = 1;          ///< The count of numbers in a value.
  ClipTrackOptions options{};          ///< As it was given.
  std::vector<Time> key_times{};       ///< In order; at least one.
};

/// One crossing of a cue.
struct CueHit {
  Time time{};            ///< From the start of playing, so it grows with each loop.
  std::size_t index = 0;  ///< Into Clip::cues().

  /// True if both are the same.
  friend bool operator==(const CueHit&, const CueHit&) = default;
};

namespace io {
/// @cond
struct ClipData;
struct ClipAccess;
/// @endcond
}  // namespace io

/// Named tracks and cues, as a clip file holds them.
///
/// A copy is cheap and independent, so copies serve as an undo history, and may be used on different
/// threads. An edit that is refused changes nothing. All text is UTF-8.
class Clip {
 public:
  /// No tracks and no cues.
  Clip();
  /// @cond
  // A move copies, so that no clip is ever left without data.
  Clip(const Clip&) = default;
  Clip& operator=(const Clip&) = default;
  /// @endcond

  /// Reads the bytes of a clip file. The error is the first in the file; `report` gets them all.
  static Result<Clip> parse(std::string_view bytes, io::Report* report = nullptr);
  /// The same for a file.
  static Result<Clip> load(const std::filesystem::path& path, io::Report* report = nullptr);

  /// The text of a clip file, with the comments and the unknown keys of the file that was read.
  std::string to_json() const;
  /// Atomic, as io::save_file is. It refuses a clip that is too large to be loaded again.
  [[nodiscard]] Result<void> save(const std::filesystem::path& path) const;

  /// Empty unless it is set.
  const std::string& name() const;
  /// See name().
  Result<void> set_name(std::string name);
  /// Of each track and cue that has none of its own.
  Wrap wrap() const;
  /// Refused if a key before time 0 would then wrap.
  Result<void> set_wrap(Wrap wrap);
  /// Of one cycle. Unless it is set, the time at which the last track or cue ends.
  Time length() const;
  /// `std::nullopt` or zero brings back the default.
  [[nodiscard]] Result<void> set_length(std::optional<Time> length);

  /// Moves every key and cue in time, and the end of the clip if its length is set. Refused if a cue, or a
  /// key of a track that wraps, would be before 0, or if a track or a cue has a cycle of its own.
  [[nodiscard]] Result<void> shift(Time by);
  /// Keeps what happens from `from` to `to`, which become 0 and the clip's length. A track that is cut gets
  /// a key at the cut, and a smooth one becomes Hermite. Its curve stays the same, except that 32 pieces
  /// stand in for a segment that cannot be split: one with an ease, or a spline of rotations or colours.
  /// Refused if a track or a cue has a cycle of its own.
  [[nodiscard]] Result<void> trim(Time from, Time to);

  /// In the order of the file.
  std::vector<ClipTrack> tracks() const;
  /// A track, with the wrap and the length that apply to it. `T` must match its type.
  template <ClipValue T>
  Result<Track<T>> track(std::string_view name) const {
    return typed_track<T>(name, false);
  }
  /// A track of TrackType::floats, as one track for each of its components.
  Result<std::vector<Track<float>>> floats(std::string_view name) const;
  /// The components of any track's value, for tools. It allocates; a Track does not.
  Result<std::vector<float>> sample(std::string_view name, Time time) const;

  /// Adds a track, or replaces one in its place. A `std::vector<float>` for `T` gives TrackType::floats.
  /// Comments and unknown keys stay with the track, and with each key that keeps its time or its value.
  /// A custom ease is refused, since no file can hold it.
  template <class T>
    requires ClipValue<T> || std::same_as<T, std::vector<float>>
  [[nodiscard]] Result<void> set_track(std::string_view name, const std::vector<Key<T>>& keys,
                                       const ClipTrackOptions& options = {}) {
    return put_track(name, keys, options);
  }
  /// The same with tangents, whatever `options.interpolation` says.
  template <class T>
    requires ClipValue<T> || std::same_as<T, std::vector<float>>
  [[nodiscard]] Result<void> set_hermite_track(std::string_view name, const std::vector<HermiteKey<T>>& keys,
                                               const ClipTrackOptions& options = {}) {
    return put_hermite_track(name, keys, options);
  }
  /// Refused if another track has the new name.
  [[nodiscard]] Result<void> rename_track(std::string_view name, std::string_view new_name);
  /// False if there is no such track.
  bool remove_track(std::string_view name);

  /// In order of time. They last until this clip is edited or ends.
  std::span<const Cue> cues() const;
  /// Replaces them all. Comments and unknown keys stay with each cue that keeps its time and name, or
  /// its name and data.
  [[nodiscard]] Result<void> set_cues(std::vector<Cue> cues);
  /// The cues crossed in going from `from` to `to`, either way and over any number of loops: the first
  /// `limit` of them, in that order. A cue belongs to the step that reaches it, and one at 0 to the step
  /// that leaves 0, so consecutive steps give each crossing once.
  std::vector<CueHit> cues_between(Time from, Time to, std::size_t limit = 10'000) const;

  /// The value of a top-level key that is not part of the format, as strict JSON. `key` may be in any
  /// letter case.
  std::optional<std::string> extra(std::string_view key) const;
  /// Sets such a key to a JSON value, or with `std::nullopt` removes it.
  [[nodiscard]] Result<void> set_extra(std::string_view key, std::optional<std::string_view> json);

  /// Leaves what is saved as strict JSON.
  void remove_comments();

 private:
  friend struct io::ClipAccess;
  friend class ClipPlayer;

  // With `one_cycle`, a track that wraps comes as one that does not, if that can have the same values.
  Result<std::vector<Track<float>>> float_tracks(std::string_view name, bool one_cycle) const;

  // The library has these for each type. They carry no constraint, since compilers disagree on how one
  // goes into a symbol's name, and a program may be built with another than the library was.
  template <class T>
  Result<Track<T>> typed_track(std::string_view name, bool one_cycle) const;
  template <class T>
  Result<void> put_track(std::string_view name, const std::vector<Key<T>>& keys,
                         const ClipTrackOptions& options);
  template <class T>
  Result<void> put_hermite_track(std::string_view name, const std::vector<HermiteKey<T>>& keys,
                                 const ClipTrackOptions& options);

  /// The data, first copied if another clip shares it.
  io::ClipData& edit();

  std::shared_ptr<io::ClipData> data_;
};

namespace io {

/// An error with the line and column of a value in a JSON file, for a program that checks extra keys
/// of its own. `path` leads from the top by names, in any letter case, and by indices:
/// `{"figure", "links", "2"}`. Where it leads nowhere, the position is of the last value reached.
/// Each call parses `bytes`.
Error error_at(std::string_view bytes, const std::vector<std::string>& path, std::string message);

}  // namespace io
}  // namespace twixt
