#pragma once

#include <twixt/detail/access.hpp>
#include <twixt/detail/key_times.hpp>
#include <twixt/detail/polyline.hpp>
#include <twixt/detail/rate.hpp>
#include <twixt/detail/shared.hpp>
#include <twixt/detail/spline.hpp>
#include <twixt/key.hpp>
#include <twixt/result.hpp>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace twixt {

/// Remembers where a Track was last sampled, so that sampling in order needs no search. It never
/// changes a result: any cursor may be used with any track.
class TrackCursor {
  template <class T>
  friend class Track;

  std::size_t passed_ = 0;
};

/// The motion through a list of keys.
///
/// Keys are sorted by time, stably. At two keys with one time the value jumps, and the later one
/// holds. A track is immutable; its copies share its keys, and may be used on different threads.
template <class T>
class Track {
  static constexpr bool usable = detail::require_mix<T>();
  using Algebra = detail::Algebra<T>;

 public:
  /// Holds `T{}`.
  Track() : Track(*make({Key<T>{}})) {}

  /// Fails for no keys, a time or a value that is not finite, a bad ease or length, or a smooth track
  /// of a type that is not Differentiable.
  static Result<Track> make(std::span<const Key<T>> keys, const TrackSettings& settings = {}) {
    if (settings.interpolation == Interpolation::hermite) {
      return Error{"Hermite interpolation needs tangents: use make_hermite"};
    }
    if (settings.interpolation == Interpolation::smooth && !Differentiable<T>) {
      return Error{"smooth interpolation needs differences, and this type only mixes"};
    }
    return build(keys, settings);
  }
  /// The same from a braced list.
  static Result<Track> make(std::initializer_list<Key<T>> keys, const TrackSettings& settings = {}) {
    return make(std::span<const Key<T>>{keys.begin(), keys.size()}, settings);
  }

  /// A track of cubics with the given tangents, whatever `settings.interpolation` says. Rotations
  /// follow glTF's CUBICSPLINE: each component of the keys as given, and then normalised.
  static Result<Track> make_hermite(std::span<const HermiteKey<T>> keys, TrackSettings settings = {}) {
    if constexpr (detail::require_differences<T>()) {
      settings.interpolation = Interpolation::hermite;
      return build(keys, settings);
    } else {
      return Error{};
    }
  }
  /// The same from a braced list.
  static Result<Track> make_hermite(std::initializer_list<HermiteKey<T>> keys,
                                    const TrackSettings& settings = {}) {
    return make_hermite(std::span<const HermiteKey<T>>{keys.begin(), keys.size()}, settings);
  }

  /// The value at a time, in O(log keys). A track that wraps does so before 0 too.
  T at(Time time) const {
    TrackCursor cursor;
    return at(time, cursor);
  }

  /// The same, in O(1) if the time is at most a key away from the cursor's last one.
  T at(Time time, TrackCursor& cursor) const {
    const detail::Place place = data_->times.locate(time, cursor.passed_);
    const Key<T>& key = data_->keys[place.from];
    if (place.elapsed == 0 || interpolation() == Interpolation::step) return key.value;
    if constexpr (Differentiable<T>) {
      if (interpolation() != Interpolation::linear) return on_spline(place);
    }
    if constexpr (usable) {
      return mix(key.value, data_->keys[place.to].value, detail::eased_part(place, key.ease),
                 settings().color_space);
    } else {
      return key.value;
    }
  }

  /// The change a second at a time: zero while it holds, and for steps.
  Velocity<T> velocity_at(Time time) const {
    if constexpr (detail::require_differences<T>()) {
      std::size_t passed = 0;
      const detail::Place place = data_->times.locate(time, passed);
      return Algebra::to_velocity(rate(place, time), data_->keys[place.from].value);
    } else {
      return at(time);
    }
  }

  /// Its length, or Time::endless() if it wraps and has a length.
  Time total() const { return data_->times.total(); }
  /// The length of one cycle. One leg of a ping-pong is one cycle.
  Time period() const { return length(); }

  /// In order of time. They last as long as any copy of the track.
  std::span<const Key<T>> keys() const { return data_->keys; }
  /// The same keys with their tangents; none unless the interpolation is Interpolation::hermite.
  std::span<const HermiteKey<T>> hermite_keys() const { return data_->hermite_keys; }

  /// @name What it was made with
  /// The length is filled in if it was left at zero.
  /// @{
  const TrackSettings& settings() const { return data_->times.settings(); }
  Interpolation interpolation() const { return settings().interpolation; }
  Wrap wrap() const { return settings().wrap; }
  Time length() const { return settings().length; }
  /// @}

 private:
  friend struct detail::Access;

  struct Data {
    detail::KeyTimes times;
    std::vector<Key<T>> keys{};
    std::vector<HermiteKey<T>> hermite_keys{};
    std::vector<detail::Cubic<T>> cubics{};
    detail::Polyline polyline{};
  };

  explicit Track(Data&& data) : data_(std::move(data)) {}

  static Result<void> examine(const Key<T>& key) { return key.ease.validate(); }
  static Result<void> examine(const HermiteKey<T>& key) {
    if (Algebra::finite(Algebra::from_velocity(key.in)) && Algebra::finite(Algebra::from_velocity(key.out)))
      return {};
    return Error{"a tangent is not finite"};
  }

  static void append(Data& data, const Key<T>& key) { data.keys.push_back(key); }
  static void append(Data& data, const HermiteKey<T>& key) {
    data.keys.push_back({key.time, key.value});
    data.hermite_keys.push_back(key);
  }

  template <class SomeKey>
  static Result<Track> build(std::span<const SomeKey> keys, const TrackSettings& settings) {
    std::vector<Time> times;
    times.reserve(keys.size());
    for (const SomeKey& key : keys) {
      if constexpr (usable) {
        if (!detail::Kind<T>::finite(key.value))
          return detail::key_error(times.size(), "the value is not finite");
      }
      if (const Result<void> sound = examine(key); !sound) {
        return detail::key_error(times.size(), sound.error().message.c_str());
      }
      times.push_back(key.time);
    }

    std::vector<std::size_t> order;
    Result<detail::KeyTimes> sorted = detail::KeyTimes::make(times, settings, order);
    if (!sorted) return sorted.error();
    Data data{std::move(*sorted)};
    data.keys.reserve(keys.size());
    for (const std::size_t index : order) append(data, keys[index]);

    if constexpr (Differentiable<T>) {
      add_cubics(data);
      for (std::size_t i = 0; i < data.cubics.size(); ++i) {
        if (!Algebra::finite(data.cubics[i].chord))
          return detail::key_error(order[i], "the next key is too far away");
      }
    }
    if constexpr (usable) add_polyline(data);
    return Track{std::move(data)};
  }

  static void add_polyline(Data& data) {
    const detail::Layout layout = detail::Kind<T>::layout();
    if (layout < detail::Layout::float1 || layout > detail::Layout::float4 || !data.cubics.empty()) return;
    const Key<T>& first = data.keys.front();
    data.polyline = {
        data.times,
        {&first.value, &first.ease, sizeof first, data.keys.size(), static_cast<unsigned>(layout)}};
  }

  static void add_cubics(Data& data) {
    const Interpolation interpolation = data.times.settings().interpolation;
    if (interpolation != Interpolation::smooth && interpolation != Interpolation::hermite) return;
    data.cubics = detail::flat_cubics(data.keys, data.times);
    if constexpr (detail::HasCoordinates<T>) {
      if (interpolation == Interpolation::smooth)
        detail::add_smooth_tangents(data.cubics, data.keys, data.times);
    }
    for (std::size_t i = 0; i < data.hermite_keys.size(); ++i) {
      data.cubics[i].join(data.hermite_keys[i], data.hermite_keys[data.times.segment(i).to]);
    }
  }

  T on_spline(const detail::Place& place) const {
    const Key<T>& key = data_->keys[place.from];
    const detail::Cubic<T>& cubic = data_->cubics[place.from];
    const detail::Delta<T> offset = interpolation() == Interpolation::smooth
                                        ? cubic.smooth(detail::smooth_value(place, key.ease), true)
                                        : cubic.hermite(detail::hermite_value(place));
    return detail::Kind<T>::conform(Algebra::offset(key.value, offset), key.value,
                                    data_->keys[place.to].value);
  }

  detail::Delta<T> rate(const detail::Place& place, Time time) const {
    const Key<T>& key = data_->keys[place.from];
    const T& next = data_->keys[place.to].value;
    if (place.duration == 0 || interpolation() == Interpolation::step) return Algebra::difference(next, next);
    if (interpolation() == Interpolation::linear) {
      return detail::mix_rate(key.value, next, detail::eased_slope(place, key.ease),
                              [&] { return at(time); });
    }
    const detail::Cubic<T>& cubic = data_->cubics[place.from];
    if (interpolation() == Interpolation::smooth) {
      return detail::offset_rate(key.value, cubic.smooth(detail::smooth_velocity(place, key.ease), false),
                                 [&] { return cubic.smooth(detail::smooth_value(place, key.ease), true); });
    }
    return detail::offset_rate(key.value, cubic.hermite(detail::hermite_velocity(place)),
                               [&] { return cubic.hermite(detail::hermite_value(place)); });
  }

  detail::Shared<Data> data_;
};

}  // namespace twixt
