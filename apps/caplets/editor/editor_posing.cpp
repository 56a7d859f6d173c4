#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "caplets/editor/editor.hpp"
#include "caplets/model/mirror.hpp"
#include "caplets/model/reshaping.hpp"

namespace twixt::caplets {
namespace {

constexpr std::array<const char*, shape_properties.size()> value_labels{"Move", "Turn", "Resize",
                                                                        "Change colour"};

}  // namespace

void Editor::apply(const std::string& label, Figure figure, const std::vector<Change>& changes, bool pin) {
  const Figure before = figure;
  // A drag that is back where it began must still take back what it did on the way.
  bool changed = gesture_.has_value() && document_.in_gesture();
  KeySet keyed;
  for (const auto& [caplet, value] : changes) {
    const RowId id{caplet, property_of(value)};
    const Value shown = value_at(before, id, moment_in(before));
    const Row* old = pin && auto_key ? before.animation(animation_).find(id) : nullptr;
    if (nearly_equal(shown, value) && (old == nullptr || old->find(old->local_time(time())) != nullptr))
      continue;
    changed = true;
    const Value rest = figure.at(caplet).rest.get(id.property);
    if (resting_ || is_new(caplet)) {
      reshape(figure, caplet, shifted(rest, shown, value));
      continue;
    }
    Animation& animation = figure.edit_animation(animation_);
    const Row* row = animation.find(id);
    if (auto_key) {
      const Result<std::string> note = put_key(animation, id, {time(), value}, rest);
      if (!succeeded(note)) return;
      if (!note->empty()) hint = *note;
      // A lone key is no animation, and Delete should still mean the caplet.
      if (animation.find(id)->animated()) keyed.insert({id, time()});
    } else if (row == nullptr) {
      animation.set_keys(id, {{Time{}, value}});
    } else {
      animation.rows.at(id) =
          row->changed([&, &to = value](RowKey& key) { key.value = shifted(key.value, shown, to); });
    }
  }
  if (!changed) return;
  keys_ = std::move(keyed);
  commit(resting_ ? label + " at rest" : label, std::move(figure));
}

Value Editor::value(Property property) const { return value_at(figure(), {*active(), property}, moment()); }

void Editor::set_value(const Value& value) {
  if (!active()) return;
  hold_playhead();
  const Property property = property_of(value);
  std::vector<Change> changes;
  for (const std::size_t index : property <= Property::rotation ? std::vector{*active()} : selection_) {
    if (can_exist({index, property})) changes.push_back({index, bounded(value)});
  }
  apply(value_labels.at(std::size_t(property)), figure(), changes);
}

void Editor::move_by(glm::vec3 offset) {
  hold_playhead();
  const Figure& start = gesture().figure;
  const Pose pose = pose_at(start, moment_in(start));
  const std::vector<std::size_t> tops = selected_tops();
  std::vector<Change> changes;
  for (const std::size_t index : tops) {
    const glm::vec3 target = pose.frame(index).origin + offset;
    if (resting_ || !keep_lengths || index == root_index || is_new(index)) {
      changes.push_back(slide(start, pose, index, target));
    } else {
      std::ranges::move(pull(start, pose, index, target), std::back_inserter(changes));
    }
  }
  apply("Move", start, changes);
}

void Editor::turn_by(glm::quat by) {
  hold_playhead();
  const Figure& start = gesture().figure;
  const Pose pose = pose_at(start, moment_in(start));
  std::vector<Change> changes;
  changes.reserve(selection_.size());
  for (const std::size_t index : selection_) changes.push_back(turn(start, pose, index, by));
  apply("Turn", start, changes);
}

std::vector<std::size_t> Editor::posed_joints() const {
  if (selection_.size() > 1) return selection_;
  std::vector<std::size_t> all(figure().caplets().size());
  std::iota(all.begin(), all.end(), 0);
  all.push_back(root_index);
  return all;
}

void Editor::apply_stance(const std::string& label, const Stance& stance,
                          const std::vector<std::size_t>& joints) {
  if (resting_) {
    hint = "A pose belongs to an animation. Choose one first";
    return;
  }
  first_new_ = root_index;
  std::vector<Change> changes;
  for (const std::size_t index : joints) {
    Shape shape = stance.at(index);
    if (index == root_index) shape.position += travel_at(moment());
    for (const Property property : shape_properties) {
      if (can_exist({index, property})) changes.push_back({index, bounded(shape.get(property))});
    }
  }
  end_gesture();
  const std::uint64_t revision = document_.revision();
  apply(label, figure(), changes, true);
  if (hint.empty())
    hint = revision == document_.revision() ? "The figure is in that pose already"
                                            : label + " at " + seconds_text(time());
  end_gesture();
}

void Editor::copy_pose() {
  const Stance stance = shown_stance(figure(), moment());
  copied_pose_.clear();
  for (const std::size_t index : posed_joints())
    copied_pose_.emplace_back(figure().at(index).name, stance.at(index));
  hint = selection_.size() > 1 ? "Copied the pose of the selection" : "Copied the pose of the whole figure";
}

void Editor::paste_pose() {
  hold_playhead();
  const std::unordered_map<std::string, Shape> shapes{copied_pose_.begin(), copied_pose_.end()};
  Stance stance = shown_stance(figure(), moment());
  const std::vector<std::size_t> joints = posed_joints();
  for (const std::size_t index : joints) {
    if (const auto found = shapes.find(figure().at(index).name); found != shapes.end())
      stance.at(index) = found->second;
  }
  apply_stance("Paste pose", stance, joints);
}

void Editor::mirror_pose() {
  hold_playhead();
  std::vector<std::size_t> joints = posed_joints();
  if (selection_.size() > 1) {
    const std::vector<std::size_t> others = counterparts(figure());
    for (const std::size_t index : selection_) {
      if (index != root_index && !is_selected(others[index])) joints.push_back(others[index]);
    }
  }
  apply_stance("Mirror pose", mirrored(figure(), shown_stance(figure(), moment())), joints);
}

void Editor::reset_pose() {
  hold_playhead();
  apply_stance("Reset pose", stance_at(figure(), {}), posed_joints());
}

}  // namespace twixt::caplets
