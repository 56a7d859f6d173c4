#include "caplets/model/row.hpp"

#include <algorithm>

#include <twixt/track.hpp>

namespace twixt::caplets {

struct Row::Data {
  Keys keys;
  Playback playback;
  std::variant<std::monostate, Track<Vec3>, Track<Quat>, Track<float>, Track<Color>> track{};
};

namespace {

template <class T>
Track<T> make_track(const Row::Keys& keys, const Playback& playback) {
  std::vector<Key<T>> typed;
  typed.reserve(keys.size());
  for (const RowKey& key : keys) typed.push_back({key.time, std::get<T>(key.value), key.ease});
  return *Track<T>::make(typed,
                         {playback.interpolation, playback.wrap, playback.length, playback.color_space});
}

Row::Keys::const_iterator first_after(const Row::Keys& keys, Time time) {
  return std::ranges::upper_bound(keys, time, {}, &RowKey::time);
}

/// The ease of a segment that is played backwards. Any but the named curves stays as it is.
Ease reversed(const Ease& ease) {
  const std::string name = to_string(ease);
  if (name.starts_with("in_out_")) return ease;
  const Result<Ease> other = ease::parse(name.starts_with("in_")    ? "out" + name.substr(2)
                                         : name.starts_with("out_") ? "in" + name.substr(3)
                                                                    : name);
  return other ? *other : ease;
}

}  // namespace

Time next_whole_second(Time time) { return std::chrono::seconds{time.ticks() / Time::ticks_per_second + 1}; }

Row::Row(Keys keys, Playback playback) {
  if (!std::ranges::is_sorted(keys, {}, &RowKey::time)) std::ranges::stable_sort(keys, {}, &RowKey::time);
  const Time last = keys.back().time;
  playback.length = std::max(playback.length, last);
  // Tangents can be played but not edited; the spline is the nearest thing.
  if (playback.interpolation == Interpolation::hermite) playback.interpolation = Interpolation::smooth;
  Data data{std::move(keys), playback};
  switch (property_of(data.keys.front().value)) {
    case Property::position: data.track = make_track<Vec3>(data.keys, playback); break;
    case Property::rotation: data.track = make_track<Quat>(data.keys, playback); break;
    case Property::radius: data.track = make_track<float>(data.keys, playback); break;
    case Property::color: data.track = make_track<Color>(data.keys, playback); break;
    case Property::sound:
      data.playback = {last < playback.length ? playback.length : next_whole_second(last), Wrap::clamp};
      if (playback.wrap != Wrap::clamp) data.playback = {std::max(data.playback.length, shortest_sound_loop)};
  }
  data_ = std::make_shared<const Data>(std::move(data));
}

template <class T>
Row Row::of_track(const Track<T>& track) {
  Data data{{}, {track.length(), track.wrap(), track.interpolation(), track.settings().color_space}, track};
  for (const Key<T>& key : track.keys()) data.keys.push_back({key.time, key.value, key.ease});
  return Row{std::make_shared<const Data>(std::move(data))};
}

template <class T>
const Track<T>& Row::track() const {
  return std::get<Track<T>>(data_->track);
}

template Row Row::of_track(const Track<Vec3>&);
template Row Row::of_track(const Track<Quat>&);
template Row Row::of_track(const Track<float>&);
template Row Row::of_track(const Track<Color>&);
template const Track<Vec3>& Row::track() const;
template const Track<Quat>& Row::track() const;
template const Track<float>& Row::track() const;
template const Track<Color>& Row::track() const;

const Row::Keys& Row::keys() const { return data_->keys; }
const Playback& Row::playback() const { return data_->playback; }

Value Row::at(Time time) const {
  switch (property()) {
    case Property::position: return bounded(track<Vec3>().at(time));
    case Property::rotation: return bounded(track<Quat>().at(time));
    case Property::radius: return bounded(track<float>().at(time));
    case Property::color: return bounded(track<Color>().at(time));
    case Property::sound: break;
  }
  return key_in_effect(local_time(time)).value;
}

bool Row::animated() const {
  return length() > Time{} && (keys().size() > 1 || property() == Property::sound);
}

Time Row::period() const {
  if (!animated() || playback().wrap == Wrap::clamp) return {};
  return playback().wrap == Wrap::loop ? length() : length() * 2;
}

Time Row::local_time(Time time) const {
  if (period() == Time{} || (time == length() && find(time) != nullptr)) return time;
  const Time phase = Time::from_ticks(time.ticks() % period().ticks());
  return phase <= length() ? phase : period() - phase;
}

const RowKey* Row::find(Time time) const {
  const auto after = first_after(keys(), time);
  return after != keys().begin() && after[-1].time == time ? &after[-1] : nullptr;
}

const RowKey& Row::key_in_effect(Time time) const {
  const auto after = first_after(keys(), time);
  if (after != keys().begin()) return after[-1];
  return playback().wrap == Wrap::loop ? keys().back() : keys().front();
}

Time Row::least_length() const {
  return keys().back().time + (property() == Property::sound ? shortest_sound_loop : Time{});
}

Row::Keys Row::keys_with(RowKey key) const {
  Keys edited = keys();
  const auto after = edited.begin() + (first_after(keys(), key.time) - keys().begin());
  if (find(key.time) != nullptr) {
    after[-1] = std::move(key);
  } else {
    edited.insert(after, std::move(key));
  }
  return edited;
}

Row Row::changed(const std::function<void(RowKey&)>& change) const {
  Keys edited = keys();
  for (RowKey& key : edited) change(key);
  return {std::move(edited), playback()};
}

Row Row::stretched(Time new_length) const {
  const double factor = length() > Time{} ? double(new_length.ticks()) / double(length().ticks()) : 1;
  const Time latest = property() == Property::sound ? new_length - Time::from_ticks(1) : new_length;
  Keys edited = keys();
  for (RowKey& key : edited) key.time = std::min(key.time * factor, latest);
  Playback changed_playback = playback();
  changed_playback.length = new_length;
  return {std::move(edited), changed_playback};
}

std::optional<Row::Keys> Row::keys_until(Time end, std::size_t most) const {
  Keys cycle = keys();
  std::erase_if(cycle, [&](const RowKey& key) { return key.time > length(); });
  if (playback().wrap == Wrap::ping_pong && !cycle.empty()) {
    for (std::size_t i = cycle.size(); i-- > 0;) {
      const RowKey back{period() - cycle[i].time, cycle[i].value, reversed(cycle[i > 0 ? i - 1 : 0].ease)};
      if (back.time == cycle.back().time) {
        cycle.back().ease = back.ease;
      } else if (back.time < period()) {
        cycle.push_back(back);
      }
    }
  }
  const std::int64_t cycles = period() > Time{} ? (end.ticks() - 1) / period().ticks() + 1 : 1;
  if (std::size_t(cycles) > most / std::max<std::size_t>(cycle.size(), 1)) return std::nullopt;
  Keys all;
  for (std::int64_t i = 0; i < cycles; ++i) {
    for (const RowKey& key : cycle) {
      const Time time = period() * i + key.time;
      if (time < end || (time == end && key.time > Time{})) all.push_back({time, key.value, key.ease});
    }
  }
  return all;
}

}  // namespace twixt::caplets
