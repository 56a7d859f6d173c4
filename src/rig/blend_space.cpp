#include <twixt/rig/blend_space.hpp>

#include <utility>

#include "rig/animation/animation_data.hpp"
#include "rig/blend_space_data.hpp"

namespace twixt::rig {

namespace detail {

namespace {

// Empty if there is none.
std::string point_fault(std::span<const BlendPoint> points, std::size_t index) {
  const auto& [animation, position] = points[index];
  if (!usable(position.x) || !usable(position.y)) return std::string("its position") + not_usable;
  if (animation.skeleton() != points[0].animation.skeleton()) return "its animation is of another skeleton";
  if (RigAccess::data(animation).wrong_reference) return wrong_reference_fault;
  if (animation.is_additive() != points[0].animation.is_additive())
    return "all animations must be additive, or none";
  for (std::size_t other = 0; other < index; ++other) {
    if (points[other].position == position)
      return "it has the same position as point " + std::to_string(other);
  }
  return "";
}

Vector in_plane(Vec2 position) { return {position.x, position.y, 0}; }

}  // namespace

// Gradient band interpolation (Johansen, 2009).
void weigh_points(const BlendSpaceData& space, Vec2 position, double* weights) {
  const std::size_t count = space.points.size();
  double total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Vector point = in_plane(space.points[i].position);
    const Vector offset = in_plane(position) - point;
    double weight = 1;
    for (std::size_t j = 0; j < count && weight > 0; ++j) {
      const Vector edge = in_plane(space.points[j].position) - point;
      if (j != i) weight = std::min(weight, 1 - dot(offset, edge) / dot(edge, edge));
    }
    weights[i] = std::max(weight, 0.0);
    total += weights[i];
  }
  // The nearest point has at least a half, unless the position is so far out that rounding hides which it is.
  if (total == 0) total = weights[0] = 1;
  for (std::size_t i = 0; i < count; ++i) weights[i] /= total;
}

}  // namespace detail

BlendSpace::BlendSpace(detail::BlendSpaceData&& data) : data_(std::move(data)) {}

Result<BlendSpace> BlendSpace::make(std::span<const BlendPoint> points) {
  if (points.empty()) return Error{"the blend space has no points"};
  if (points.size() > max_points)
    return Error{"the blend space has more than " + std::to_string(max_points) + " points"};
  bool ends = true;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::string fault = detail::point_fault(points, i);
    if (!fault.empty()) return Error{"point " + std::to_string(i) + ": " + fault};
    ends = ends && points[i].animation.wrap() == Wrap::clamp;
  }
  return BlendSpace{{{points.begin(), points.end()}, ends}};
}

std::span<const BlendPoint> BlendSpace::points() const { return data_->points; }

}  // namespace twixt::rig
