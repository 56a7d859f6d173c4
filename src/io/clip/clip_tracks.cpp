#include <algorithm>
#include <utility>

#include "io/clip/clip_data.hpp"
#include "io/clip/packing.hpp"

// Reading a clip's tracks.
namespace twixt {
namespace {

using namespace io;

/// One Track, but for `floats`.
template <class T>
using Built = std::shared_ptr<const std::vector<Track<T>>>;

/// What to build from a track's keys.
enum class Form {
  whole,
  /// A track that does not wrap, and has the same values from 0 to its length. A smooth loop has none.
  one_cycle,
};

template <class SomeKey>
SomeKey moved(SomeKey key, Time time) {
  key.time = time;
  return key;
}

/// Leaves a loop no time in which to glide from its last key to its first.
template <class SomeKey>
void hold_last_key(std::vector<SomeKey>& keys, Time length) {
  if (keys.back().time >= length) return;
  if constexpr (requires { keys.back().out; }) {
    keys.back().out = {};
    keys.push_back({length, keys.back().value});
  } else {
    keys.push_back(moved(keys.back(), length));
  }
}

/// Adds the keys of the cycles before and after, where a loop would reach them. None is past `length`.
template <class SomeKey>
void unroll_loop(std::vector<SomeKey>& keys, Time length) {
  const SomeKey first = keys.front();
  const SomeKey last = keys.back();
  // At its length a loop has begun again, with the last of the keys at time 0 if there are any.
  const auto later = std::ranges::upper_bound(keys, Time{}, {}, &SomeKey::time);
  const std::vector<SomeKey> next(keys.begin(), std::max(later, keys.begin() + 1));
  for (const SomeKey& key : next) keys.push_back(moved(key, last.time < length ? key.time + length : length));
  if (last.time < length && first.time > Time{}) keys.insert(keys.begin(), moved(last, last.time - length));
}

template <class SomeKey>
void shape_ends(std::vector<SomeKey>& keys, const TrackData& track, TrackSettings& settings, Form form) {
  const bool loops = settings.wrap == Wrap::loop && settings.length > Time{};
  if (loops && track.options.hold_ends) hold_last_key(keys, settings.length);
  if (form == Form::whole) return;
  if (loops && (settings.interpolation == Interpolation::smooth || keys.back().time > settings.length))
    return;
  if (loops) unroll_loop(keys, settings.length);
  settings.wrap = Wrap::clamp;
}

/// `first` is the component at which a T starts.
template <class T>
Result<Track<T>> build_one(const TrackData& track, std::size_t first, TrackSettings settings, Form form) {
  if (track.hermite()) {
    std::vector<HermiteKey<T>> keys = unpack_hermite_keys<T>(track, first);
    shape_ends(keys, track, settings, form);
    return Track<T>::make_hermite(keys, settings);
  }
  std::vector<Key<T>> keys = unpack_keys<T>(track, first);
  shape_ends(keys, track, settings, form);
  return Track<T>::make(keys, settings);
}

/// Tracks are built when first asked for, since any edit may change the length that they inherit.
template <class T>
Result<Built<T>> build(const Clip& clip, const TrackData& track, Form form = Form::whole) {
  const ClipTrackOptions& options = track.options;
  const TrackSettings settings{options.interpolation, options.wrap.value_or(clip.wrap()),
                               options.length.value_or(clip.length()), options.color_space};
  const auto& cache =
      form == Form::whole || settings.wrap == Wrap::clamp ? track.cache : track.one_cycle_cache;
  return cache.get<std::vector<Track<T>>>(settings, [&]() -> Result<std::vector<Track<T>>> {
    std::vector<Track<T>> built;
    for (std::size_t first = 0; first < track.components; first += component_count(track_type<T>)) {
      Result<Track<T>> one = build_one<T>(track, first, settings, form);
      if (!one) return track_error(track.name, one.error().message);
      built.push_back(std::move(*one));
    }
    return built;
  });
}

template <class T>
Result<Built<T>> build_named(const Clip& clip, std::string_view name, TrackType type, bool one_cycle) {
  const Result<const TrackData*> track = ClipAccess::data(clip).find_track(name);
  if (!track) return track.error();
  if ((*track)->type != type) {
    return track_error(name, "its type is " + std::string(to_string((*track)->type)) + ", not " +
                                 std::string(to_string(type)));
  }
  return build<T>(clip, **track, one_cycle ? Form::one_cycle : Form::whole);
}

template <class T>
Result<std::vector<float>> sample_as(const Clip& clip, const TrackData& track, Time time) {
  const Result<Built<T>> built = build<T>(clip, track);
  if (!built) return built.error();
  std::vector<float> numbers;
  numbers.reserve(track.components);
  for (const Track<T>& each : **built) pack(each.at(time), numbers);
  return numbers;
}

}  // namespace

std::vector<ClipTrack> Clip::tracks() const {
  std::vector<ClipTrack> tracks;
  for (const TrackData* track : data_->tracks.in_order()) {
    tracks.push_back({track->name, track->type, track->components, track->options});
    tracks.back().key_times.reserve(track->keys.size());
    for (const KeyData& key : track->keys) tracks.back().key_times.push_back(key.time);
  }
  return tracks;
}

template <class T>
Result<Track<T>> Clip::typed_track(std::string_view name, bool one_cycle) const {
  const Result<Built<T>> built = build_named<T>(*this, name, track_type<T>, one_cycle);
  if (!built) return built.error();
  return (*built)->front();
}

template Result<Track<float>> Clip::typed_track(std::string_view, bool) const;
template Result<Track<Vec2>> Clip::typed_track(std::string_view, bool) const;
template Result<Track<Vec3>> Clip::typed_track(std::string_view, bool) const;
template Result<Track<Vec4>> Clip::typed_track(std::string_view, bool) const;
template Result<Track<Color>> Clip::typed_track(std::string_view, bool) const;
template Result<Track<Angle>> Clip::typed_track(std::string_view, bool) const;
template Result<Track<Quat>> Clip::typed_track(std::string_view, bool) const;

Result<std::vector<Track<float>>> Clip::floats(std::string_view name) const {
  return float_tracks(name, false);
}

Result<std::vector<Track<float>>> Clip::float_tracks(std::string_view name, bool one_cycle) const {
  const Result<Built<float>> built = build_named<float>(*this, name, TrackType::floats, one_cycle);
  if (!built) return built.error();
  return **built;
}

Result<std::vector<float>> Clip::sample(std::string_view name, Time time) const {
  const Result<const TrackData*> found = data_->find_track(name);
  if (!found) return found.error();
  const TrackData& track = **found;
  return with_value_type(track.type, [&]<class T>() { return sample_as<T>(*this, track, time); });
}

}  // namespace twixt
