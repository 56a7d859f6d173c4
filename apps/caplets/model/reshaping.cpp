#include "caplets/model/reshaping.hpp"

namespace twixt::caplets {
namespace {

Value part_of(const Frame& frame, Property property) {
  return bounded(property == Property::position ? Value{from_glm(frame.origin)} : from_glm(frame.rotation));
}

}  // namespace

void reshape(Figure& figure, std::size_t index, const Value& value) {
  const RowId id{index, property_of(value)};
  const Value old = figure.at(index).rest.get(id.property);
  figure.set_rest(index, value);
  for (std::size_t i = 0; i < figure.animation_count(); ++i) {
    if (figure.animation(i).find(id) == nullptr) continue;
    Row& row = figure.edit_animation(i).rows.at(id);
    row = row.changed([&](RowKey& key) {
      if (id.property != Property::color || key.value == old) key.value = shifted(key.value, old, value);
    });
  }
}

Result<void> reparent(Figure& figure, std::size_t index, std::size_t parent) {
  const std::size_t old_parent = figure.at(index).parent;
  if (auto set = figure.set_parent(index, parent); !set || parent == old_parent) return set;
  // Neither parent hangs from the caplet, so neither is moved by what follows.
  const auto converted = [&](const Value& value, const Moment& moment) {
    Shape shape;
    shape.set(value);
    const Value moved = part_of(
        frame_at(figure, parent, moment).inverse() * frame_at(figure, old_parent, moment) * frame_of(shape),
        property_of(value));
    return nearly_equal(moved, value) ? value : moved;
  };
  for (const Property property : {Property::position, Property::rotation}) {
    figure.set_rest(index, converted(figure.at(index).rest.get(property), {}));
    for (std::size_t i = 0; i < figure.animation_count(); ++i) {
      if (figure.animation(i).find({index, property}) == nullptr) continue;
      Animation& animation = figure.edit_animation(i);
      Row& row = animation.rows.at({index, property});
      row = row.changed(
          [&](RowKey& key) { key.value = converted(key.value, Moment{&animation, key.time}.closing()); });
    }
  }
  return {};
}

void remove_caplet(Figure& figure, std::size_t index) {
  for (std::size_t child = 0; child < figure.caplets().size(); ++child) {
    if (figure.at(child).parent == index) reparent(figure, child, figure.at(index).parent);
  }
  figure.remove(index);
}

}  // namespace twixt::caplets
