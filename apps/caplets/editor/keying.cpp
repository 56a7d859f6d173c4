#include "caplets/editor/keying.hpp"

#include <algorithm>
#include <cmath>

#include <twixt/io/time_text.hpp>

namespace twixt::caplets {
namespace {

constexpr std::size_t most_repeated_keys = 10'000;

}  // namespace

Time snapped(Time time, Time step) {
  return step * ((std::max(time, Time{}).ticks() + step.ticks() / 2) / step.ticks());
}

std::string seconds_text(Time time) {
  return io::format_seconds(snapped(time, std::chrono::milliseconds{1})) + " s";
}

Result<std::string> put_key(Animation& animation, RowId id, RowKey key, const Value& rest, bool eased) {
  if (key.time > last_key_time) return Error{"an animation may last at most twenty minutes"};
  const Time old_length = animation.length;
  const bool sound = id.property == Property::sound;
  std::string note;
  if (const Row* row = animation.find(id); row != nullptr && !animation.leads(*row)) {
    const bool in_repeat =
        row->period() > Time{} && key.time >= row->length() && row->find(key.time) == nullptr;
    if (in_repeat || key.time > animation.length) {
      auto keys = row->keys_until(std::max(animation.length, row->least_length()), most_repeated_keys);
      if (!keys || keys->empty())
        return Error{"this row repeats too often to be changed in one of its repeats"};
      note = "The row had its own length of " + seconds_text(row->length()) +
             ". It is now written out to the animation's, so that only this time changes";
      const Playback old = row->playback();
      animation.rows.at(id) = {std::move(*keys),
                               {animation.length, animation.wrap, old.interpolation, old.color_space}};
    }
  }
  if (const Row* row = animation.find(id)) {
    if (!eased) key.ease = row->key_in_effect(key.time).ease;
    animation.set_keys(id, row->keys_with(std::move(key)));
  } else if (sound || key.time == Time{}) {
    animation.set_keys(id, {std::move(key)});
  } else {
    animation.set_keys(id, {{Time{}, rest}, std::move(key)});
  }
  if (animation.length != old_length)
    note = "That is past the end, so the animation now lasts " + seconds_text(animation.length);
  return note;
}

}  // namespace twixt::caplets
