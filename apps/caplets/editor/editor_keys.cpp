#include <algorithm>

#include "caplets/editor/editor.hpp"
#include "caplets/model/loop.hpp"

namespace twixt::caplets {
namespace {

constexpr Time millisecond = std::chrono::milliseconds{1};
constexpr std::size_t most_written_keys = 10'000;

std::set<RowId> rows_of(const KeySet& keys) {
  std::set<RowId> rows;
  for (const KeyRef& key : keys) rows.insert(key.row);
  return rows;
}

Row replayed(const Row& row, Time length, Wrap wrap) {
  return {row.keys(), {length, wrap, row.playback().interpolation, row.playback().color_space}};
}

}  // namespace

void Editor::select_keys(KeySet keys) {
  end_gesture();
  keys_ = std::move(keys);
}

void Editor::add_keys(const std::vector<RowId>& rows, Time at) {
  if (resting_) show_animation(animation_);
  Figure edited = figure();
  KeySet keyed;
  bool added = false;
  for (const RowId id : rows) {
    if (!can_exist(id)) continue;
    keyed.insert({id, at});
    if (const Row* old = animation().find(id); old != nullptr && old->find(at) != nullptr) continue;
    const Value value = id.property == Property::sound
                            ? Value{last_sound_}
                            : value_at(figure(), id, Moment{&animation(), at}.closing());
    const auto note = put_key(edited.edit_animation(animation_), id, {at, value}, value);
    if (!succeeded(note)) return;
    if (!note->empty()) hint = *note;
    added = true;
  }
  if (added) commit_step("Add keys", std::move(edited));
  select_keys(keyed);
  first_new_ = root_index;
  if (!transport.playing()) scrub(at);
}

void Editor::key_pose() {
  hold_playhead();
  std::vector<RowId> rows;
  for (const std::size_t index : selection_)
    rows.insert(rows.end(), {{index, Property::position}, {index, Property::rotation}});
  for (const auto& [id, row] : animation().rows) {
    if (selection_.empty() && id.property != Property::sound) rows.push_back(id);
  }
  if (rows.empty()) hint = "Select what is to be keyed";
  add_keys(rows, time());
}

void Editor::move_keys(const KeyMove& move) {
  if (keys_.empty()) return;
  const Gesture& start = gesture();
  const auto [first, last] = std::ranges::minmax(start.keys, {}, &KeyRef::time);
  // The keys stop together at either end of the timeline.
  const Time by = std::clamp(move.by, -first.time, std::max(last_key_time - last.time, Time{}));
  const auto moved = [&](Time time) {
    if (move.scale != 1) time = snapped(move.pivot + (time - move.pivot) * move.scale, millisecond);
    return std::clamp(time + by, Time{}, std::max(last_key_time, time));
  };
  const bool still = by == Time{} && move.scale == 1 && move.value_by == Components{};
  if (still && !document_.in_gesture()) return;

  Figure edited = start.figure;
  KeySet now;
  for (const RowId id : rows_of(start.keys)) {
    std::map<Time, RowKey> taken;
    Row::Keys keys;
    for (RowKey key : start.figure.animation(animation_).find(id)->keys()) {
      const bool selected = start.keys.contains({id, key.time});
      if (!selected || move.copy) keys.push_back(key);
      if (!selected) continue;
      key.time = std::min(moved(key.time), last_key_time);
      if (move.value_by != Components{}) {
        Components numbers = components_of(key.value, move.near_to);
        for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] += move.value_by[i];
        key.value = with_components(key.value, numbers);
      }
      now.insert({id, key.time});
      taken.insert_or_assign(key.time, key);
    }
    std::erase_if(keys, [&](const RowKey& key) { return taken.contains(key.time); });
    for (const auto& [time, key] : taken) keys.push_back(key);
    edited.edit_animation(animation_).set_keys(id, std::move(keys));
  }
  keys_ = std::move(now);
  commit(move.copy ? "Copy keys" : move.scale != 1 ? "Scale keys" : "Move keys", std::move(edited));
}

void Editor::change_rows(const std::string& label,
                         const std::function<void(Animation&, RowId, Row)>& change) {
  if (keys_.empty()) return;
  Figure edited = figure();
  for (const RowId id : rows_of(keys_)) change(edited.edit_animation(animation_), id, *animation().find(id));
  commit(label, std::move(edited));
}

void Editor::delete_keys() {
  end_gesture();
  change_rows("Delete keys", [&](Animation& animation, RowId id, const Row& row) {
    Row::Keys keys = row.keys();
    std::erase_if(keys, [&](const RowKey& key) { return keys_.contains({id, key.time}); });
    animation.set_keys(id, std::move(keys));
  });
  select_keys({});
}

void Editor::copy_keys() {
  if (keys_.empty()) return;
  const Time first = std::ranges::min(keys_, {}, &KeyRef::time).time;
  copied_keys_.clear();
  for (const auto& [row, time] : keys_) {
    copied_keys_.push_back({figure().at(row.caplet).name, *animation().find(row)->find(time)});
    copied_keys_.back().key.time -= first;
  }
  active_at_copy_ = active() ? figure().at(*active()).name : "";
  hint = "Copied. Paste puts the keys at the playhead";
}

void Editor::paste_keys() {
  if (copied_keys_.empty()) return;
  hold_playhead();
  show_animation(animation_);
  const bool to_active = copied_keys_.front().caplet == copied_keys_.back().caplet && active() &&
                         figure().at(*active()).name != active_at_copy_;
  Figure edited = figure();
  KeySet pasted;
  for (auto [name, key] : copied_keys_) {
    const auto caplet = to_active ? active() : name == root_name ? root_index : figure().find(name);
    const RowId id{caplet.value_or(root_index), property_of(key.value)};
    if (!caplet || !can_exist(id)) continue;
    key.time += time();
    const auto note = put_key(edited.edit_animation(animation_), id, key,
                              figure().at(id.caplet).rest.get(id.property), true);
    if (!succeeded(note)) return;
    if (!note->empty()) hint = *note;
    pasted.insert({id, key.time});
  }
  if (pasted.empty()) {
    hint = "Nothing here can take the copied keys";
    return;
  }
  commit_step("Paste keys", std::move(edited));
  select_keys(pasted);
}

void Editor::set_ease(const Ease& ease, bool whole_rows) {
  change_rows("Change ease", [&](Animation& animation, RowId id, const Row& row) {
    if (id.property == Property::sound) return;
    animation.rows.at(id) = row.changed([&](RowKey& key) {
      if (whole_rows || keys_.contains({id, key.time})) key.ease = ease;
    });
  });
}

void Editor::set_sound(const std::string& sound) {
  last_sound_ = sound;
  change_rows("Change sound", [&](Animation& animation, RowId id, const Row& row) {
    if (id.property != Property::sound) return;
    animation.rows.at(id) = row.changed([&](RowKey& key) {
      if (keys_.contains({id, key.time})) key.value = sound;
    });
  });
}

void Editor::set_interpolation(Interpolation interpolation) {
  change_rows("Change path", [&](Animation& animation, RowId id, const Row& row) {
    Playback playback = row.playback();
    playback.interpolation = interpolation;
    animation.rows.at(id) = {row.keys(), playback};
  });
}

void Editor::set_row_length(Time length) {
  if (keys_.empty()) return;
  length = std::clamp(length, time_step, max_length);
  const Gesture& start = gesture();
  Figure edited = start.figure;
  keys_.clear();
  for (const RowId id : rows_of(start.keys)) {
    Row& row = edited.edit_animation(animation_).rows.at(id);
    const Row old = std::exchange(row, row.stretched(length));
    for (std::size_t i = 0; i < old.keys().size(); ++i) {
      if (start.keys.contains({id, old.keys()[i].time})) keys_.insert({id, row.keys()[i].time});
    }
  }
  commit("Change row length", std::move(edited));
  hint = misfit(animation()) > 0
             ? "A row does not fit evenly into the animation's " + seconds_text(animation().length) +
                   ". Animation > Fit the length to the rows mends that"
             : "The row's keys are stretched to " + seconds_text(length);
}

void Editor::set_row_wrap(Wrap wrap) {
  change_rows("Change how a row repeats", [&](Animation& animation, RowId id, const Row& row) {
    animation.rows.at(id) = replayed(row, row.length(), wrap);
  });
}

void Editor::drop_own_length() {
  change_rows("Give a row the animation's length", [&](Animation& animation, RowId id, Row row) {
    if (row.length() > animation.length) row = row.stretched(animation.length);
    if (const auto keys = row.keys_until(animation.length, most_written_keys); keys && !keys->empty()) {
      animation.rows.at(id) = replayed({*keys, row.playback()}, animation.length, animation.wrap);
    } else {
      hint = "This row repeats too often to be written out";
    }
  });
  keeping_selection([] {});
}

void Editor::set_row_end(RowId id, Time end) {
  const Row* row = animation().find(id);
  if (row == nullptr) return;
  end = std::min(std::max({end, row->least_length(), time_step}), max_length);
  if (end == row->length()) return;
  Figure edited = figure();
  edited.edit_animation(animation_).rows.at(id) = replayed(*row, end, row->playback().wrap);
  commit("Move the end of a row", std::move(edited));
}

}  // namespace twixt::caplets
