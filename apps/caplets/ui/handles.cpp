#include "caplets/ui/handles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

// In ems.
constexpr float arrow_length = 2.6f;
constexpr float arrow_gap = 0.35f;
constexpr float reach = 0.5f;
constexpr float smallest_ring = 0.8f;
constexpr float ring_radius = 3.6f;
constexpr float view_ring_radius = 4.5f;

/// An axis that points more nearly at the eye than this cannot be dragged along.
constexpr float least_visible_axis = 0.25f;
/// Towards the upper right, which the usual view leaves free of arrows.
constexpr glm::vec2 knob_direction{0.7071f, -0.7071f};

/// A ring that is seen more nearly from its edge than this cannot be followed round.
constexpr float least_visible_ring = 0.35f;
constexpr int ring_segments = 64;

/// The fourth points at the eye.
glm::vec3 axis_of(const Projection& projection, int ring) {
  return ring < 3 ? unit_along(ring) : -projection.forward;
}

glm::vec2 on_screen(const Projection& projection, glm::vec3 direction) {
  return {glm::dot(direction, projection.right), -glm::dot(direction, projection.up)};
}

float distance_to_line(glm::vec2 pixel, glm::vec2 from, glm::vec2 to) {
  const float square = glm::dot(to - from, to - from);
  const float place = square > 0 ? std::clamp(glm::dot(pixel - from, to - from) / square, 0.f, 1.f) : 0;
  return glm::distance(pixel, from + (to - from) * place);
}

}  // namespace

Handles::Handles(const Projection& projection, const Sphere& sphere, Tool tool)
    : center_{projection.to_pixel(sphere.center)} {
  if (center_ && tool == Tool::move) add_arrows(projection, sphere);
  if (center_ && tool == Tool::turn) add_rings(projection);
}

void Handles::add_rings(const Projection& projection) {
  for (int ring = 0; ring < int(rings_.size()); ++ring) {
    const glm::vec3 axis = axis_of(projection, ring);
    const glm::vec3 across = glm::cross(axis, projection.forward);
    const bool whole = glm::length(across) < least_visible_axis;
    const glm::vec3 side = glm::normalize(whole ? glm::cross(axis, projection.up) : across);
    const glm::vec3 front = glm::cross(axis, side);
    for (int i = 0; i <= (whole ? ring_segments : ring_segments / 2); ++i) {
      const float angle = glm::two_pi<float>() * float(i) / ring_segments;
      rings_[std::size_t(ring)].push_back(
          *center_ + on_screen(projection, side * std::cos(angle) + front * std::sin(angle)) *
                         em(ring < 3 ? ring_radius : view_ring_radius));
    }
  }
}

void Handles::add_arrows(const Projection& projection, const Sphere& sphere) {
  const float pixel_size = projection.pixel_size_at(sphere.center);
  radius_ = std::max(sphere.radius / pixel_size, em(smallest_ring));
  if (sphere.radius > 0) knob_ = *center_ + knob_direction * radius_;
  for (int axis = 0; axis < 3; ++axis) {
    const auto ahead = projection.to_pixel(sphere.center + unit_along(axis) * (pixel_size * em()));
    const float visible = ahead ? glm::distance(*ahead, *center_) / em() : 0;
    if (visible < least_visible_axis) continue;
    const glm::vec2 direction = glm::normalize(*ahead - *center_);
    const glm::vec2 base = *center_ + direction * (radius_ + em(arrow_gap));
    arrows_[std::size_t(axis)] = {base, base + direction * em(arrow_length * std::sqrt(visible))};
  }
}

std::optional<Grip> Handles::at(glm::vec2 pixel) const {
  if (!center_) return std::nullopt;
  if (knob_ && glm::distance(pixel, *knob_) < em(reach)) return Grip::radius;
  for (std::size_t axis = 0; axis < arrows_.size(); ++axis) {
    if (arrows_[axis] && distance_to_line(pixel, arrows_[axis]->base, arrows_[axis]->tip) < em(reach))
      return Grip(axis);
  }
  std::optional<Grip> ring;
  float nearest = em(reach);
  for (std::size_t i = 0; i < rings_.size(); ++i) {
    for (std::size_t k = 1; k < rings_[i].size(); ++k) {
      const float distance = distance_to_line(pixel, rings_[i][k - 1], rings_[i][k]);
      if (distance < nearest) ring = Grip(std::size_t(Grip::about_x) + i);
      nearest = std::min(nearest, distance);
    }
  }
  if (ring) return ring;
  // This reaches a caplet that is hidden inside others.
  if (glm::distance(pixel, *center_) < em(reach)) return Grip::center;
  return std::nullopt;
}

void Handles::draw(ImDrawList& list, glm::vec2 origin, std::optional<Grip> hot) const {
  if (!center_) return;
  const ImU32 shade = faded(ink::well, 0.55f);
  const auto dot = [&](glm::vec2 at, float radius, Grip handle) {
    const float size = em(hot == handle ? radius * 1.35f : radius);
    list.AddCircleFilled(im(origin + at), size + em(0.09f), shade);
    list.AddCircleFilled(im(origin + at), size, hot == handle ? IM_COL32_WHITE : ink::selected);
  };
  if (knob_) {
    list.AddCircle(im(origin + *center_), radius_ + 1, shade, ring_segments, em(0.22f));
    list.AddCircle(im(origin + *center_), radius_ + 1, ink::selected, ring_segments, em(0.11f));
    dot(*knob_, 0.32f, Grip::radius);
  }
  for (std::size_t i = 0; i < rings_.size(); ++i) {
    for (const glm::vec2 point : rings_[i]) list.PathLineTo(im(origin + point));
    list.PathStroke(i < 3 ? ink::axes[i] : ink::selected, 0,
                    em(hot == Grip(std::size_t(Grip::about_x) + i) ? 0.3f : 0.16f));
  }
  dot(*center_, knob_ ? 0.15f : 0.35f, Grip::center);
  for (std::size_t axis = 0; axis < arrows_.size(); ++axis) {
    if (!arrows_[axis]) continue;
    const glm::vec2 tip = origin + arrows_[axis]->tip;
    const float size = em(hot == Grip(axis) ? 1.05f : 0.8f);
    const glm::vec2 back = glm::normalize(arrows_[axis]->base - arrows_[axis]->tip) * size;
    const glm::vec2 side = glm::vec2{-back.y, back.x} * 0.42f;
    list.AddLine(im(origin + arrows_[axis]->base - 0.5f), im(tip + back - 0.5f), ink::axes[axis],
                 size / 4.5f);
    list.AddTriangleFilled(im(tip), im(tip + back - side), im(tip + back + side), ink::axes[axis]);
  }
}

glm::quat turn_of_drag(const Projection& projection, glm::vec3 center, Grip ring, glm::vec2 from,
                       glm::vec2 to, float step) {
  const auto middle = projection.to_pixel(center);
  if (!middle) return no_turn;
  const glm::vec3 axis = axis_of(projection, int(ring) - int(Grip::about_x));
  const float facing = -glm::dot(axis, projection.forward);
  float angle = 0;
  if (std::abs(facing) > least_visible_ring) {
    const glm::vec2 a = from - *middle;
    const glm::vec2 b = to - *middle;
    angle = std::atan2(a.y * b.x - a.x * b.y, glm::dot(a, b)) * (facing > 0 ? 1.f : -1.f);
  } else {
    // Seen from its edge, a ring is rolled like a wheel.
    angle = glm::dot(to - from, glm::normalize(on_screen(projection, glm::cross(projection.forward, axis)))) /
            em(ring_radius);
  }
  return glm::angleAxis(glm::radians(std::round(glm::degrees(angle) / step) * step), axis);
}

}  // namespace twixt::caplets
