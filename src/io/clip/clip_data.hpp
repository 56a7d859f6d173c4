#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <twixt/io/clip.hpp>
#include "io/clip/cache.hpp"
#include "io/gltf/node_identity.hpp"
#include "io/text/spelling.hpp"

// A clip as its file has it. Tracks are built from this, so a clip samples the same after a save.
namespace twixt::io {

inline constexpr int format_version = 1;
/// The spaces before a top-level key.
inline constexpr std::size_t top_indent = 2;

/// The format's words, in the order of the enums that they stand for.
inline constexpr std::array<std::string_view, 8> type_words{"float", "vec2",  "vec3", "vec4",
                                                            "color", "angle", "quat", "floats"};
inline constexpr std::array<std::string_view, 3> wrap_words{"clamp", "loop", "ping_pong"};
inline constexpr std::array<std::string_view, 4> interpolation_words{"linear", "step", "smooth", "hermite"};
inline constexpr std::array<std::string_view, 3> color_space_words{"oklab", "srgb", "linear_rgb"};
inline constexpr std::array<std::string_view, 6> clip_words{"twixt", "name",   "length",
                                                            "wrap",  "tracks", "cues"};

/// Indexes clip_words.
enum class ClipField { twixt, name, length, wrap, tracks, cues, extra };

/// 0 for `floats`, whose keys decide.
constexpr std::size_t component_count(TrackType type) {
  constexpr std::array<std::size_t, type_words.size()> counts{1, 2, 3, 4, 4, 1, 4, 0};
  return counts[static_cast<std::size_t>(type)];
}

/// A key that the format does not know, with its value as strict JSON.
struct Extra {
  std::string name{};
  std::string json{};
};

/// What a file says about an item that only a save needs.
struct Notes {
  std::vector<std::string> comments_above{};
  std::string comment_beside{};
  std::vector<Extra> extras{};

  bool empty() const { return comments_above.empty() && comment_beside.empty() && extras.empty(); }
};

struct WrittenEase {
  Ease ease{};
  /// Empty for a key that names none.
  std::string text{};
  /// Then `text` is the JSON of the four numbers of a Bézier curve.
  bool is_list = false;
};

struct KeyData {
  Time time{};
  /// Into the track's tables, whose first entries are the defaults.
  std::uint32_t ease = 0;
  std::uint32_t notes = 0;
  TimeUnit unit{};
  HexSpelling hex{};
};

struct TrackData {
  std::string name;
  TrackType type = TrackType::scalar;
  std::size_t components = 0;

  bool names_interpolation = false;
  bool names_hold_ends = false;
  ClipTrackOptions options;
  TimeUnit length_unit{};

  std::vector<KeyData> keys;
  /// `components` numbers for each key; tangents only if `hermite()`.
  std::vector<float> values, in, out;
  std::vector<WrittenEase> eases{1};
  std::vector<Notes> key_notes{1};

  Notes notes;
  Notes after_keys;
  /// Of the glTF node that it came from. It is not saved.
  gltf::NodeIdentity node;
  /// Its Tracks, and those that play one cycle of it.
  Cache<TrackSettings> cache, one_cycle_cache;

  /// One key's part of `values`, `in` or `out`.
  std::span<const float> part(const std::vector<float>& numbers, std::size_t key) const {
    return std::span(numbers).subspan(key * components, components);
  }
  bool hermite() const { return options.interpolation == Interpolation::hermite; }
  Time end() const { return options.length.value_or(keys.back().time); }
  /// What counts towards max_keys: each component of `floats` becomes a Track.
  std::size_t weight() const { return keys.size() * (type == TrackType::floats ? components : 1); }
  void sort_keys();
};

/// A clip's tracks in the order of its file. Finding, adding or removing one takes O(log tracks).
class TrackList {
 public:
  std::vector<const TrackData*> in_order() const;
  /// Null if there is none.
  const TrackData* find(std::string_view name) const;
  /// When the last of them ends, or 0.
  Time end() const { return ends_.empty() ? Time{} : std::max(*ends_.rbegin(), Time{}); }

  /// Adds a track, or replaces the one with its name.
  void put(TrackData&& track);
  /// These need a track with `name`, and none with `new_name`.
  void rename(std::string_view name, std::string_view new_name);
  void remove(std::string_view name);

 private:
  std::map<std::uint64_t, std::shared_ptr<const TrackData>> by_place_;
  std::map<std::string, std::uint64_t, std::less<>> places_;
  std::multiset<Time> ends_;
};

struct CueNotes {
  Notes notes{};
  TimeUnit unit{};
  TimeUnit length_unit{};
  bool data_is_json = false;
};

/// A top-level key. They are saved in the order in which they were read.
struct ClipMember {
  ClipField field = ClipField::extra;
  Extra extra{};
  Notes notes{};
};

struct ClipData {
  std::string name;
  Wrap wrap = Wrap::clamp;
  std::optional<WrittenTime> length;

  TrackList tracks;
  std::vector<Cue> cues;
  std::vector<CueNotes> cue_notes;
  /// When the last cue ends.
  Time cues_end{};
  /// For cues_between, by the clip's wrap and length.
  Cache<std::pair<Wrap, Time>> cue_index;
  /// Of the model that it came from, as in gltf::NodeOutline, or else 0. It is not saved.
  std::uint64_t node_layout = 0;

  std::vector<ClipMember> members{{ClipField::twixt}, {ClipField::tracks}};
  Notes before_file, after_tracks, after_cues, after_members, after_file;
  bool crlf = false;

  /// The error suggests a name.
  Result<const TrackData*> find_track(std::string_view track_name) const;
  /// Of one cycle.
  Time cycle_length() const { return length ? length->time : std::max(tracks.end(), cues_end); }
  /// Call after changing the cues.
  void settle_cues();
  /// Makes sure that a save writes this key.
  void mention(ClipField field);
};

/// Why a time cannot be stored in a clip, or nothing. `what` is "time" or "length".
std::optional<std::string> time_fault(Time time, std::string_view what);
/// The same for the time of a key, which may be before 0 unless its track wraps.
std::optional<std::string> key_time_fault(Time time, Wrap wrap);
/// The same for a name or other text.
std::optional<std::string> text_fault(std::string_view text);
/// The same for a value.
std::optional<std::string> value_fault(TrackType type, std::span<const float> value);

/// A length of zero stands for the default, as it does in TrackSettings.
inline std::optional<Time> unless_zero(std::optional<Time> length) {
  return length == Time{} ? std::nullopt : length;
}

Error track_error(std::string_view name, const std::string& message);

/// The time from one crossing of a cue to the next: zero if there is one only, and nothing if none.
std::optional<Time> cue_period(const Clip& clip, const Cue& cue);

std::string write_clip(const ClipData& clip);

/// How the rest of twixt::io gets inside a Clip.
struct ClipAccess {
  static Clip make(ClipData&& data);
  static const ClipData& data(const Clip& clip) { return *clip.data_; }
};

}  // namespace twixt::io
