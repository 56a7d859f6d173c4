#include <algorithm>
#include <utility>

#include "io/clip/clip_data.hpp"
#include "io/clip/packing.hpp"
#include "io/text/quoting.hpp"

// Clip::shift and Clip::trim.
namespace twixt {
namespace {

using namespace io;

/// How many pieces stand in for a curve that cannot be split exactly.
constexpr int pieces = 32;

Result<void> check_cycles(const ClipData& clip) {
  const std::string reason = "it has a length or a wrap of its own, so its phase cannot be moved";
  for (const TrackData* track : clip.tracks.in_order()) {
    if (track->options.length || track->options.wrap.value_or(clip.wrap) != clip.wrap)
      return track_error(track->name, reason);
  }
  for (const Cue& cue : clip.cues) {
    if (cue.length || cue.wrap.value_or(clip.wrap) != clip.wrap)
      return Error{"cue " + cite(cue.name) + ": " + reason};
  }
  return {};
}

/// Makes the part of a track that lies between two times, as if the track did not wrap.
class Cutter {
 public:
  Cutter(const Clip& unwrapped, const TrackData& whole) : clip_(unwrapped), whole_(whole), part_(whole) {
    part_.keys.clear();
    for (std::vector<float>* numbers : {&part_.values, &part_.in, &part_.out}) numbers->clear();
    // A smooth track takes its tangents from its keys, so losing some would bend it.
    if (smooth()) part_.options.interpolation = Interpolation::hermite;
  }

  TrackData cut(Time from, Time to) {
    const std::vector<KeyData>& keys = whole_.keys;
    const auto first =
        static_cast<std::size_t>(std::ranges::lower_bound(keys, from, {}, &KeyData::time) - keys.begin());
    const auto last =
        static_cast<std::size_t>(std::ranges::upper_bound(keys, to, {}, &KeyData::time) - keys.begin());
    if (first > 0 && (first == keys.size() || keys[first].time > from)) {
      add_sample(from, first - 1);
      if (first < keys.size() && needs_pieces(first - 1))
        add_pieces(from, std::min(keys[first].time, to), first - 1);
    }
    for (std::size_t i = first; i < last; ++i) {
      const bool has_next = i + 1 < keys.size();
      const bool in_pieces = has_next && needs_pieces(i) && (i + 1 == last || (smooth() && eased(i)));
      add_key(i, in_pieces);
      if (in_pieces) add_pieces(keys[i].time, std::min(keys[i + 1].time, to), i);
    }
    if (last < keys.size() && (part_.keys.empty() || part_.keys.back().time < to))
      add_sample(to, last > 0 ? last - 1 : 0);
    return std::move(part_);
  }

 private:
  bool smooth() const { return whole_.options.interpolation == Interpolation::smooth; }
  bool eased(std::size_t key) const {
    return (smooth() || whole_.options.interpolation == Interpolation::linear) &&
           whole_.eases[whole_.keys[key].ease].ease != Ease{};
  }
  /// A spline of rotations is normalised, and one of colours is clamped, so neither is a plain cubic.
  bool needs_pieces(std::size_t key) const {
    return eased(key) ||
           (part_.hermite() && (whole_.type == TrackType::quat || whole_.type == TrackType::color));
  }

  static void append(std::vector<float>& numbers, std::span<const float> more) {
    numbers.insert(numbers.end(), more.begin(), more.end());
  }

  void add_key(std::size_t index, bool drop_ease) {
    const KeyData& key = whole_.keys[index];
    part_.keys.push_back(key);
    if (drop_ease || smooth()) part_.keys.back().ease = 0;
    append(part_.values, whole_.part(whole_.values, index));
    if (smooth()) add_tangents(key.time);
    if (!whole_.hermite()) return;
    append(part_.in, whole_.part(whole_.in, index));
    append(part_.out, whole_.part(whole_.out, index));
  }

  /// A new key, which is spelt like key `like`.
  void add_sample(Time time, std::size_t like) {
    part_.keys.push_back({.time = time, .unit = whole_.keys[like].unit, .hex = whole_.keys[like].hex});
    append(part_.values, *clip_.sample(whole_.name, time));
    if (part_.hermite()) add_tangents(time);
  }

  void add_pieces(Time begin, Time end, std::size_t like) {
    for (int i = 1; i < pieces; ++i) {
      const Time time = begin + (end - begin) * i / pieces;
      if (time > part_.keys.back().time && time < end) add_sample(time, like);
    }
  }

  void add_tangents(Time time) {
    add_velocity(time - Time::from_ticks(1), part_.in);
    add_velocity(time, part_.out);
  }

  void add_velocity(Time time, std::vector<float>& numbers) const {
    if (whole_.type == TrackType::floats) {
      for (const Track<float>& each : *clip_.floats(whole_.name)) pack(each.velocity_at(time), numbers);
      return;
    }
    with_value_type(whole_.type,
                    [&]<class T>() { pack(clip_.track<T>(whole_.name)->velocity_at(time), numbers); });
  }

  const Clip& clip_;
  const TrackData& whole_;
  TrackData part_;
};

Result<void> check_numbers(const TrackData& track) {
  for (std::size_t i = 0; i < track.keys.size(); ++i) {
    if (const auto fault = value_fault(track.type, track.part(track.values, i)))
      return track_error(track.name, *fault);
  }
  if (value_fault(TrackType::floats, track.in) || value_fault(TrackType::floats, track.out))
    return track_error(track.name, "a tangent is not finite");
  return {};
}

}  // namespace

Result<void> Clip::shift(Time by) {
  if (Result<void> shared = check_cycles(*data_); !shared) return shared;
  Clip shifted = *this;
  ClipData& data = shifted.edit();
  for (const TrackData* old : data_->tracks.in_order()) {
    TrackData track = *old;
    for (KeyData& key : track.keys) {
      key.time += by;
      if (const auto fault = key_time_fault(key.time, data.wrap)) return track_error(track.name, *fault);
    }
    data.tracks.put(std::move(track));
  }
  for (Cue& cue : data.cues) {
    cue.time += by;
    if (const auto fault = time_fault(cue.time, "time"))
      return Error{"cue " + cite(cue.name) + ": " + *fault};
  }
  data.settle_cues();
  if (data.length) {
    if (Result<void> set = shifted.set_length(data.length->time + by); !set) return set;
  }
  *this = shifted;
  return {};
}

Result<void> Clip::trim(Time from, Time to) {
  for (const Time time : {from, to}) {
    if (const auto fault = key_time_fault(time, Wrap::clamp)) return Error{*fault};
  }
  if (to <= from) return Error{"the end of a trim must be after its start"};
  if (Result<void> shared = check_cycles(*data_); !shared) return shared;

  // All the keys count, also those past the length.
  Clip unwrapped;
  for (const TrackData* track : data_->tracks.in_order()) {
    TrackData copy = *track;
    copy.options.wrap.reset();
    unwrapped.edit().tracks.put(std::move(copy));
  }

  Clip trimmed = *this;
  ClipData& data = trimmed.edit();
  for (const TrackData* track : data_->tracks.in_order()) {
    if (track->keys.front().time >= from && track->keys.back().time <= to) continue;
    if (const auto sample = unwrapped.sample(track->name, from); !sample) return sample.error();
    TrackData part = Cutter(unwrapped, *track).cut(from, to);
    if (Result<void> sound = check_numbers(part); !sound) return sound;
    data.tracks.put(std::move(part));
  }
  data.cues.clear();
  data.cue_notes.clear();
  for (std::size_t i = 0; i < data_->cues.size(); ++i) {
    if (data_->cues[i].time < from || data_->cues[i].time > to) continue;
    data.cues.push_back(data_->cues[i]);
    data.cue_notes.push_back(data_->cue_notes[i]);
  }
  if (data.length) data.length->time = to;
  if (Result<void> moved = trimmed.shift(-from); !moved) return moved;
  if (Result<void> set = trimmed.set_length(to - from); !set) return set;
  *this = trimmed;
  return {};
}

}  // namespace twixt
