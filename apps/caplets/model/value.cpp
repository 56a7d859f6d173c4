#include "caplets/model/value.hpp"

#include <algorithm>
#include <cmath>

#include "caplets/model/space.hpp"

namespace twixt::caplets {
namespace {

float within(float value, float least, float most) { return value > least ? std::min(value, most) : least; }

glm::vec3 as_vector(const Components& c) { return {c[0], c[1], c[2]}; }
Components as_components(glm::vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

Value Shape::get(Property property) const {
  switch (property) {
    case Property::position: return position;
    case Property::rotation: return rotation;
    case Property::radius: return radius;
    case Property::color: return color;
    case Property::sound: break;
  }
  return std::string{};
}

void Shape::set(const Value& value) {
  switch (property_of(value)) {
    case Property::position: position = std::get<Vec3>(value); break;
    case Property::rotation: rotation = std::get<Quat>(value); break;
    case Property::radius: radius = std::get<float>(value); break;
    case Property::color: color = std::get<Color>(value); break;
    case Property::sound: break;
  }
}

Value bounded(Value value) {
  if (auto* v = std::get_if<Vec3>(&value)) {
    for (float* x : {&v->x, &v->y, &v->z}) *x = within(*x, -max_coordinate, max_coordinate);
  } else if (auto* q = std::get_if<Quat>(&value)) {
    if (!std::isfinite(q->x + q->y + q->z + q->w)) *q = {};
  } else if (auto* radius = std::get_if<float>(&value)) {
    *radius = within(*radius, 0, max_coordinate);
  } else if (auto* c = std::get_if<Color>(&value)) {
    for (float* x : {&c->r, &c->g, &c->b, &c->a}) *x = within(*x, 0, 1);
  }
  return value;
}

Value shifted(const Value& value, const Value& from, const Value& to) {
  if (value == from) return to;
  if (const auto* q = std::get_if<Quat>(&value))
    return from_glm(to_glm(std::get<Quat>(to)) * glm::conjugate(to_glm(std::get<Quat>(from))) * to_glm(*q));
  // In proportion, so that a blink stays a blink.
  if (const auto* radius = std::get_if<float>(&value);
      radius != nullptr && std::get<float>(from) > min_radius)
    return bounded(*radius * (std::get<float>(to) / std::get<float>(from)));
  const auto numbers = [](const Value& of) { return as_vector(components_of(of)); };
  return with_components(value, as_components(numbers(value) + numbers(to) - numbers(from)));
}

bool nearly_equal(const Value& a, const Value& b) {
  constexpr float rounding = 2e-6f;
  if (const auto* q = std::get_if<Quat>(&a)) {
    const glm::quat between = glm::conjugate(to_glm(*q)) * to_glm(std::get<Quat>(b));
    return glm::length(glm::vec3{between.x, between.y, between.z}) < rounding;
  }
  if (const auto* v = std::get_if<Vec3>(&a))
    return glm::distance(to_glm(*v), to_glm(std::get<Vec3>(b))) < rounding * (1 + glm::length(to_glm(*v)));
  return a == b;
}

std::size_t component_count(Property property) {
  return property == Property::sound ? 0 : property == Property::radius ? 1 : 3;
}

Components components_of(const Value& value, const Components& near_to) {
  if (const auto* v = std::get_if<Vec3>(&value)) return {v->x, v->y, v->z};
  if (const auto* q = std::get_if<Quat>(&value)) return as_components(to_angles(*q, as_vector(near_to)));
  if (const auto* radius = std::get_if<float>(&value)) return {*radius, 0, 0};
  if (const auto* c = std::get_if<Color>(&value)) return {c->r, c->g, c->b};
  return {};
}

Value with_components(Value value, const Components& components) {
  const auto [x, y, z] = components;
  switch (property_of(value)) {
    case Property::position: return bounded(Vec3{x, y, z});
    case Property::rotation: return bounded(from_angles({x, y, z}));
    case Property::radius: return bounded(x);
    case Property::color: return bounded(Color{x, y, z, std::get<Color>(value).a});
    case Property::sound: break;
  }
  return value;
}

}  // namespace twixt::caplets
