#include "caplets/editor/editor.hpp"

#include <algorithm>

namespace twixt::caplets {

Editor::Editor(Document document) { replace_document(std::move(document)); }

void Editor::replace_document(Document document) {
  select({});
  document_ = std::move(document);
  animation_ = 0;
  first_new_ = root_index;
  scrub({});
  resting_ = animation().rows.empty();
}

void Editor::keeping_selection(const std::function<void()>& change) {
  const Figure before = figure();
  gesture_.reset();
  fade_.reset();
  change();
  // Where a name is gone but the count is the same, the one in its place has been renamed.
  const bool as_many = before.caplets().size() == figure().caplets().size();
  if (!as_many) {
    std::vector<std::size_t> kept;
    for (const std::size_t index : selection_) {
      const auto found = index == root_index ? index : figure().find(before.at(index).name);
      if (found) kept.push_back(*found);
    }
    selection_ = kept;
    keys_.clear();
    first_new_ = root_index;
  }
  const std::size_t same_place = std::min(animation_, figure().animation_count() - 1);
  animation_ = figure().find_animation(before.animation(animation_).name).value_or(same_place);
  std::erase_if(keys_, [&](const KeyRef& key) {
    const Row* row = animation().find(key.row);
    return row == nullptr || row->find(key.time) == nullptr;
  });
}

void Editor::undo() {
  if (const std::string* label = document_.undo_label()) hint = "Undid: " + *label;
  keeping_selection([&] { document_.undo(); });
}

void Editor::redo() {
  if (const std::string* label = document_.redo_label()) hint = "Redid: " + *label;
  keeping_selection([&] { document_.redo(); });
}

Result<void> Editor::reload(std::vector<Error>& warnings) {
  Result<void> result;
  keeping_selection([&] { result = document_.reload(warnings); });
  return result;
}

const Editor::Gesture& Editor::gesture() {
  if (!gesture_) gesture_ = Gesture{figure(), keys_};
  return *gesture_;
}

void Editor::end_gesture() {
  document_.end_gesture();
  gesture_.reset();
}

void Editor::cancel_gesture() {
  if (gesture_) keys_ = gesture_->keys;
  keeping_selection([&] { document_.cancel_gesture(); });
}

void Editor::commit(const std::string& label, Figure figure) {
  fade_.reset();
  document_.edit(label, std::move(figure));
}

void Editor::commit_step(const std::string& label, Figure figure) {
  end_gesture();
  commit(label, std::move(figure));
  end_gesture();
}

void Editor::show_rest() {
  hold_playhead();
  select_keys({});
  resting_ = true;
}

void Editor::show_animation(std::size_t index) {
  if (index != animation_) {
    select_keys({});
    transport.seek({});
  }
  animation_ = index;
  resting_ = false;
  first_new_ = root_index;
  fade_.reset();
}

Moment Editor::moment_in(const Figure& figure) const {
  return resting_ ? Moment{} : Moment{&figure.animation(animation_), time()}.closing();
}

Pose Editor::pose() const {
  return pose_of(figure(), fade_ ? fading_stance() : shown_stance(figure(), moment()));
}

void Editor::toggle_playing() {
  if (transport.playing()) return hold_playhead();
  show_animation(animation_);
  transport.play(animation().length);
}

void Editor::hold_playhead() {
  // Onto the grid, where keys go; backwards might cross a sound key, which would then sound again.
  if (transport.playing())
    scrub(std::min(snapped(time() + time_step * 0.5 - Time::from_ticks(1)), animation().length));
}

void Editor::scrub(Time time) {
  if (time != this->time() || resting_) first_new_ = root_index;
  resting_ = false;
  fade_.reset();
  transport.pause();
  transport.seek(time);
}

void Editor::go_to_key(int direction) {
  std::set<Time> times;
  for (const auto& [id, row] : animation().rows) {
    if (!selection_.empty() && !is_selected(id.caplet)) continue;
    for (const RowKey& key : row.keys()) times.insert(key.time);
  }
  if (const auto next = times.upper_bound(time()); direction > 0 && next != times.end()) scrub(*next);
  if (const auto here = times.lower_bound(time()); direction < 0 && here != times.begin())
    scrub(*std::prev(here));
}

std::optional<std::size_t> Editor::active() const {
  return selection_.empty() ? std::nullopt : std::optional{selection_.back()};
}

bool Editor::is_selected(std::size_t index) const {
  return std::ranges::find(selection_, index) != selection_.end();
}

void Editor::select(std::vector<std::size_t> indices) {
  // Of an index that is given twice, the later one counts.
  std::set<std::size_t> seen;
  std::ranges::reverse(indices);
  std::erase_if(indices, [&](std::size_t index) { return !seen.insert(index).second; });
  selection_.assign(indices.rbegin(), indices.rend());
  select_keys({});
}

void Editor::toggle_selected(std::size_t index) {
  std::vector<std::size_t> indices = selection_;
  if (std::erase(indices, index) == 0) indices.push_back(index);
  select(indices);
}

std::vector<std::size_t> Editor::selected_tops() const {
  const std::set<std::size_t> all{selection_.begin(), selection_.end()};
  if (all.contains(root_index)) return {root_index};
  std::vector<std::size_t> tops;
  std::optional<int> top_depth;
  for (const auto& [index, depth] : figure().tree()) {
    if (top_depth && depth > *top_depth) continue;
    top_depth = all.contains(index) ? std::optional{depth} : std::nullopt;
    if (top_depth) tops.push_back(index);
  }
  return tops;
}

}  // namespace twixt::caplets
