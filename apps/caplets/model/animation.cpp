#include "caplets/model/animation.hpp"

#include <algorithm>

#include "caplets/model/loop.hpp"

namespace twixt::caplets {

const Row* Animation::find(RowId id) const {
  const auto found = rows.find(id);
  return found != rows.end() ? &found->second : nullptr;
}

Playback Animation::playback_for(RowId id) const {
  if (const Row* row = find(id)) return row->playback();
  // Limbs swing, but what travels keeps its speed.
  const bool swings = id.property == Property::rotation && id.caplet != root_index;
  return {length, wrap, swings ? Interpolation::smooth : Interpolation::linear};
}

Time Animation::least_length() const {
  Time least = Time::from_ticks(1);
  for (const auto& [id, row] : rows) {
    if (leads(row)) least = std::max(least, row.least_length());
  }
  return std::min(least, length);
}

void Animation::set_keys(RowId id, Row::Keys keys) {
  if (keys.empty()) {
    rows.erase(id);
    return;
  }
  Playback playback = playback_for(id);
  const Time last = std::ranges::max(keys, {}, &RowKey::time).time;
  const bool sound = id.property == Property::sound;
  if (last > playback.length || (sound && last == playback.length)) {
    const bool led = playback.length == length && playback.wrap == wrap;
    // A loop needs time to glide back, and a sound to be heard in.
    playback.length =
        sound || playback.wrap == Wrap::loop ? std::min(next_whole_second(last), max_length) : last;
    if (led) set_end(playback.length, wrap);
  }
  rows.insert_or_assign(id, Row{std::move(keys), playback});
}

void Animation::set_end(Time end, Wrap new_wrap) {
  end = std::clamp(end, least_length(), max_length);
  for (auto& [id, row] : rows) {
    if (leads(row))
      row = {row.keys(), {end, new_wrap, row.playback().interpolation, row.playback().color_space}};
  }
  length = end;
  wrap = new_wrap;
}

void Animation::retime(Time new_length) {
  const double factor = double(new_length.ticks()) / double(length.ticks());
  for (auto& [id, row] : rows) {
    row = row.stretched(row.length() == length
                            ? new_length
                            : std::clamp(row.length() * factor, Time::from_ticks(1), max_length));
  }
  length = new_length;
}

std::vector<SoundEvent> Animation::sounds_between(Time from, Time to, bool fit) const {
  std::vector<SoundEvent> events;
  for (const auto& [id, row] : rows) {
    if (id.property != Property::sound) continue;
    const Time period = row.period();
    const double rate = fit ? fitting_rate(period, length) : 1;
    const auto fitted = [&](Time time) { return rate == 1 ? time : time * (1 / rate); };
    const bool repeats = period > Time{};
    // Starting a cycle early catches a key at the very end of the row.
    const std::int64_t first =
        repeats ? std::max<std::int64_t>(from.ticks() / fitted(period).ticks() - 1, 0) : 0;
    for (Time start = period * first; fitted(start) < to; start = start + period) {
      for (const RowKey& key : row.keys()) {
        const Time time = fitted(start + key.time);
        if (time >= from && time < to) events.push_back({time, std::get<std::string>(key.value)});
      }
      if (!repeats) break;
    }
  }
  std::ranges::sort(events);
  return events;
}

}  // namespace twixt::caplets
