#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "io/clip/clip_data.hpp"
#include "io/clip/matching.hpp"
#include "io/clip/packing.hpp"
#include "io/limits.hpp"
#include "io/text/quoting.hpp"

namespace twixt {
namespace {

using namespace io;

/// Gives the keys of an edited track the notes and the spelling that they had.
void carry_over(const TrackData& old, TrackData& track) {
  track.notes = old.notes;
  track.after_keys = old.after_keys;
  track.names_interpolation = old.names_interpolation;
  track.names_hold_ends = old.names_hold_ends;
  track.node = old.node;
  track.length_unit = old.length_unit;
  track.key_notes = old.key_notes;

  Matching matching(old.keys.size(), track.keys.size());
  const auto pair_by = [&](auto identity) {
    matching.pair_by([&](std::size_t i) { return identity(old, i); },
                     [&](std::size_t i) { return identity(track, i); });
  };
  pair_by([](const TrackData& of, std::size_t i) { return of.keys[i].time; });
  pair_by([](const TrackData& of, std::size_t i) {
    const std::span<const float> value = of.part(of.values, i);
    return std::vector(value.begin(), value.end());
  });

  const auto old_eases = static_cast<std::uint32_t>(track.eases.size());
  track.eases.insert(track.eases.end(), old.eases.begin(), old.eases.end());
  for (std::size_t i = 0; i < track.keys.size(); ++i) {
    KeyData& key = track.keys[i];
    // A new key is spelt like the first.
    const KeyData& was = old.keys[matching.origin(i).value_or(0)];
    key.unit = was.unit;
    key.hex = track.type == TrackType::color ? was.hex : HexSpelling{};
    if (!matching.origin(i)) continue;
    key.notes = was.notes;
    if (was.ease != 0 && old.eases[was.ease].ease == track.eases[key.ease].ease)
      key.ease = old_eases + was.ease;
  }
  // Tangents that had no effect were kept as unknown keys, and would now be written twice.
  for (Notes& notes : track.key_notes) {
    std::erase_if(notes.extras, [&](const Extra& extra) {
      return track.hermite() && (extra.name == "in" || extra.name == "out");
    });
  }
}

/// Keeps one entry for each spelling that is in use, so that repeated edits do not grow the table.
void compact_eases(TrackData& track) {
  std::vector<WrittenEase> eases(1);
  std::map<std::string_view, std::uint32_t> index{{"", 0}};
  for (KeyData& key : track.keys) {
    const WrittenEase& ease = track.eases[key.ease];
    const auto [entry, added] = index.try_emplace(ease.text, static_cast<std::uint32_t>(eases.size()));
    if (added) eases.push_back(ease);
    key.ease = entry->second;
  }
  track.eases = std::move(eases);
}

/// Takes keys one at a time, in a form that does not depend on their type.
class TrackBuilder {
 public:
  TrackBuilder(std::string_view name, TrackType type, const ClipTrackOptions& options, Wrap clip_wrap)
      : wrap_(options.wrap.value_or(clip_wrap)) {
    track_.name = name;
    track_.type = type;
    track_.options = options;
    track_.options.length = unless_zero(options.length);
  }

  template <class T>
  void add(const Key<T>& key) {
    pack(key.value, track_.values);
    add_key(key.time, key.ease);
  }

  template <class T>
  void add(const HermiteKey<T>& key) {
    pack(key.value, track_.values);
    pack(key.in, track_.in);
    pack(key.out, track_.out);
    add_key(key.time, {});
  }

  Result<TrackData> finish() {
    fail(text_fault(track_.name));
    fail(text_fault(track_.options.label));
    fail(time_fault(track_.options.length.value_or(Time{}), "length"));
    if (track_.keys.empty()) fail("a track needs at least one key");
    if (fault_) return track_error(track_.name, *fault_);
    track_.sort_keys();
    return std::move(track_);
  }

 private:
  void fail(std::optional<std::string> fault) {
    if (!fault_) fault_ = std::move(fault);
  }

  void add_key(Time time, const Ease& ease) {
    if (fault_) return;
    if (track_.keys.empty()) track_.components = track_.values.size();
    track_.keys.push_back({time});
    fail(numbers_fault());
    fail(key_time_fault(time, wrap_));
    if (ease != Ease{}) set_ease(ease);
    if (fault_) fault_ = "keys[" + std::to_string(track_.keys.size() - 1) + "]: " + *fault_;
  }

  std::optional<std::string> numbers_fault() const {
    const std::size_t last = track_.keys.size() - 1;
    const std::size_t size = track_.keys.size() * track_.components;
    if (track_.components == 0 || track_.components > max_components)
      return "floats need from 1 to " + std::to_string(max_components) + " numbers";
    if (track_.values.size() != size) return "the value has another count of numbers than the first";
    if (track_.hermite()) {
      if (track_.in.size() != size || track_.out.size() != size)
        return "it needs tangents with as many numbers as its value, from set_hermite_track";
      if (value_fault(TrackType::floats, track_.part(track_.in, last)) ||
          value_fault(TrackType::floats, track_.part(track_.out, last))) {
        return "a tangent is not finite";
      }
    }
    return value_fault(track_.type, track_.part(track_.values, last));
  }

  void set_ease(const Ease& ease) {
    if (const Result<void> sound = ease.validate(); !sound) return fail(sound.error().message);
    if (ease != track_.eases.back().ease) {
      std::string text = to_string(ease);
      if (!ease::parse(text)) return fail("a custom ease cannot be saved");
      track_.eases.push_back({ease, std::move(text)});
    }
    track_.keys.back().ease = static_cast<std::uint32_t>(track_.eases.size() - 1);
  }

  TrackData track_;
  Wrap wrap_;
  std::optional<std::string> fault_;
};

Result<void> store(Result<TrackData> track, ClipData& clip) {
  if (!track) return track.error();
  if (const TrackData* old = clip.tracks.find(track->name)) carry_over(*old, *track);
  compact_eases(*track);
  clip.tracks.put(std::move(*track));
  return {};
}

}  // namespace

template <class T>
Result<void> Clip::put_track(std::string_view name, const std::vector<Key<T>>& keys,
                             const ClipTrackOptions& options) {
  TrackBuilder builder(name, track_type<T>, options, wrap());
  for (const Key<T>& key : keys) builder.add(key);
  return store(builder.finish(), edit());
}

template <class T>
Result<void> Clip::put_hermite_track(std::string_view name, const std::vector<HermiteKey<T>>& keys,
                                     const ClipTrackOptions& options) {
  ClipTrackOptions hermite = options;
  hermite.interpolation = Interpolation::hermite;
  TrackBuilder builder(name, track_type<T>, hermite, wrap());
  for (const HermiteKey<T>& key : keys) builder.add(key);
  return store(builder.finish(), edit());
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define TWIXT_INSTANTIATE(T)                                                                         \
  template Result<void> Clip::put_track(std::string_view, const std::vector<Key<T>>&,                \
                                        const ClipTrackOptions&);                                    \
  template Result<void> Clip::put_hermite_track(std::string_view, const std::vector<HermiteKey<T>>&, \
                                                const ClipTrackOptions&);
// NOLINTEND(bugprone-macro-parentheses)
TWIXT_INSTANTIATE(float)
TWIXT_INSTANTIATE(Vec2)
TWIXT_INSTANTIATE(Vec3)
TWIXT_INSTANTIATE(Vec4)
TWIXT_INSTANTIATE(Color)
TWIXT_INSTANTIATE(Angle)
TWIXT_INSTANTIATE(Quat)
TWIXT_INSTANTIATE(std::vector<float>)
#undef TWIXT_INSTANTIATE

Result<void> Clip::rename_track(std::string_view name, std::string_view new_name) {
  const Result<const TrackData*> old = data_->find_track(name);
  if (!old) return old.error();
  if (name == new_name) return {};
  if (const auto fault = text_fault(new_name)) return Error{*fault};
  if (data_->tracks.find(new_name) != nullptr) return Error{"the clip already has a track " + cite(new_name)};
  edit().tracks.rename(name, new_name);
  return {};
}

bool Clip::remove_track(std::string_view name) {
  if (data_->tracks.find(name) == nullptr) return false;
  edit().tracks.remove(name);
  return true;
}

}  // namespace twixt
