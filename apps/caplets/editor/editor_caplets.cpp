#include <algorithm>
#include <map>

#include "caplets/editor/editor.hpp"
#include "caplets/model/mirror.hpp"
#include "caplets/model/reshaping.hpp"

namespace twixt::caplets {
namespace {

constexpr float grown_radius_ratio = 0.75f;
constexpr float stuck_radius_ratio = 0.375f;
constexpr Color white{1, 1, 1};
constexpr Color black{0.08f, 0.08f, 0.12f};
constexpr float neighbour_gap = 2.5f;  // In radii, between centres.

/// The first place to the right of `from` that no caplet is at.
glm::vec3 free_place(const Pose& pose, glm::vec3 from, float radius) {
  const auto taken = [&](const Sphere& sphere) { return glm::distance(sphere.center, from) < radius; };
  for (std::size_t tries = 0; tries < pose.spheres.size() && std::ranges::any_of(pose.spheres, taken);
       ++tries)
    from.x += neighbour_gap * radius;
  return from;
}

std::string counted(const Figure& figure, const std::vector<std::size_t>& caplets) {
  return caplets.size() == 1 ? figure.at(caplets[0]).name : std::to_string(caplets.size()) + " caplets";
}

std::vector<std::size_t> without_root(std::vector<std::size_t> indices) {
  std::erase(indices, root_index);
  return indices;
}

}  // namespace

Shape Editor::shape_of_active() const {
  if (!caplet_active()) return {.radius = first_radius};
  return {.radius = std::get<float>(value(Property::radius)),
          .color = std::get<Color>(value(Property::color))};
}

void Editor::insert_caplet(const std::string& label, Shape shape, std::size_t parent,
                           std::optional<glm::vec3> place, bool linked) {
  const Pose shown = pose();
  if (!place) {
    const Sphere beside = caplet_active() ? shown.spheres[*active()]
                                          : Sphere{shown.root.origin + glm::vec3{0, 1, 0}, shape.radius};
    place = free_place(shown, beside.center, beside.radius);
  }
  shape.set(bounded(from_glm((shown.frame(parent).inverse() * Frame{*place}).origin)));
  Figure edited = figure();
  Caplet caplet{figure().unused_name("caplet"), shape, parent};
  const auto index = linked ? edited.grow(std::move(caplet)) : edited.add(std::move(caplet));
  if (!succeeded(index)) return;
  commit_step(label, std::move(edited));
  select({*index});
  first_new_ = std::min(first_new_, *index);
  if (!resting_)
    hint = "Until the playhead moves, changes to the new caplet go to its shape at rest, and set no keys";
}

void Editor::add_caplet(std::optional<glm::vec3> place) {
  hold_playhead();
  insert_caplet("Add caplet", shape_of_active(), root_index, place, false);
}

void Editor::grow_caplet(std::optional<glm::vec3> place) {
  if (!caplet_active()) return add_caplet(place);
  hold_playhead();
  Shape shape = shape_of_active();
  shape.radius *= grown_radius_ratio;
  insert_caplet("Grow caplet", shape, *active(), place, true);
}

void Editor::stick_caplet(std::size_t host, glm::vec3 place) {
  hold_playhead();
  select({host});
  const Shape like = shape_of_active();
  // In the colour of its host it would hardly be seen.
  insert_caplet("Stick caplet on",
                {.radius = like.radius * stuck_radius_ratio, .color = like.color == white ? black : white},
                host, place, false);
}

void Editor::duplicate_caplets() {
  hold_playhead();
  Figure edited = figure();
  std::map<std::size_t, std::size_t> copies;
  std::vector<std::size_t> made;
  const Pose rest = pose_at(figure(), {});
  std::optional<glm::vec3> offset;
  for (const auto& [index, depth] : figure().tree()) {
    if (!is_selected(index)) continue;
    const Caplet& caplet = figure().at(index);
    const bool is_top = !copies.contains(caplet.parent);
    const auto copy = edited.add(
        {edited.unused_name(caplet.name), caplet.rest, is_top ? caplet.parent : copies[caplet.parent]});
    if (!succeeded(copy)) return;
    made.push_back(copies[index] = *copy);
    for (std::size_t i = 0; i < figure().animation_count(); ++i) {
      for (const Property property : all_properties) {
        if (const Row* row = figure().animation(i).find({index, property}))
          edited.edit_animation(i).rows.emplace(RowId{*copy, property}, *row);
      }
    }
    const Sphere& sphere = rest.spheres[index];
    if (!offset) offset = free_place(rest, sphere.center, sphere.radius) - sphere.center;
    if (is_top) reshape(edited, *copy, slide(figure(), rest, index, sphere.center + *offset).value);
  }
  for (const Link& link : figure().links()) {
    if (copies.contains(link.a) && copies.contains(link.b) &&
        !succeeded(edited.link(copies[link.a], copies[link.b])))
      return;
  }
  if (made.empty()) return;
  commit_step("Duplicate", std::move(edited));
  first_new_ = std::min(first_new_, made.front());
  select(made);
}

void Editor::delete_caplets() {
  std::vector<std::size_t> doomed = without_root(selection_);
  if (doomed.empty()) return;
  hint = "Deleted " + counted(figure(), doomed);
  std::ranges::sort(doomed, std::greater{});
  Figure edited = figure();
  for (const std::size_t index : doomed) remove_caplet(edited, index);
  select({});
  first_new_ = root_index;
  commit_step("Delete", std::move(edited));
}

void Editor::mirror_limbs() {
  if (selection_.empty()) return;
  Figure edited = figure();
  const auto made = caplets::mirror_limbs(edited, selected_tops());
  if (!succeeded(made)) return;
  hint = "Mirrored to " + counted(edited, *made);
  commit_step("Mirror limb", std::move(edited));
  select({made->front()});
}

void Editor::rename(const std::string& name) {
  if (!caplet_active() || name == figure().at(*active()).name) return;
  Figure edited = figure();
  if (succeeded(edited.rename(*active(), name))) commit_step("Rename", std::move(edited));
}

void Editor::set_parent(std::size_t parent) {
  hold_playhead();
  std::vector<std::size_t> moved = without_root(selection_);
  if (moved.size() > 1) moved = without_root(selected_tops());
  std::erase_if(moved, [&](std::size_t index) { return figure().at(index).parent == parent; });
  if (moved.empty()) return;
  const Pose before = pose_at(figure(), moment());
  Figure edited = figure();
  for (const std::size_t index : moved) {
    if (!succeeded(reparent(edited, index, parent))) return;
    if (resting_) continue;
    // The new parent may be posed just now, and the caplet is not to jump.
    const Frame local = before.frame(parent).inverse() * before.frame(index);
    for (const Value& held : {bounded(from_glm(local.origin)), Value{from_glm(local.rotation)}}) {
      const RowId id{index, property_of(held)};
      if (nearly_equal(held, value_at(edited, id, moment_in(edited)))) continue;
      Animation& animation = edited.edit_animation(animation_);
      if (const Row* row = animation.find(id); row == nullptr || !row->animated()) {
        animation.set_keys(id, {{Time{}, held}});
      } else if (!succeeded(put_key(animation, id, {time(), held}, held))) {
        return;
      }
    }
  }
  hint = counted(figure(), moved) + (moved.size() == 1 ? " now hangs from " : " now hang from ") +
         figure().at(parent).name;
  select_keys({});
  commit_step("Change parent", std::move(edited));
}

void Editor::toggle_link(std::size_t other) {
  if (!caplet_active()) return;
  Figure edited = figure();
  const bool was_linked = edited.linked(*active(), other);
  if (was_linked) edited.unlink(*active(), other);
  if (!was_linked && !succeeded(edited.link(*active(), other))) return;
  hint = (was_linked ? "Unlinked " : "Linked ") + edited.at(*active()).name + " and " + edited.at(other).name;
  commit_step(was_linked ? "Unlink" : "Link", std::move(edited));
}

}  // namespace twixt::caplets
