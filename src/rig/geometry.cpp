#include "rig/geometry.hpp"

namespace twixt::rig {

namespace detail {

namespace {

// From the columns of a rotation matrix, by way of the largest component, which is the best conditioned.
Rotation rotation_from_axes(Vector x, Vector y, Vector z) {
  if (x.x + y.y + z.z > 0) return unit(Rotation{{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z});
  if (x.x >= y.y && x.x >= z.z) return unit(Rotation{{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z - z.y});
  if (y.y >= z.z) return unit(Rotation{{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z});
  return unit(Rotation{{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x});
}

}  // namespace

Vector unit(Vector a) {
  const double size = length(a);
  return size > 0 ? a * (1 / size) : Vector{};
}

Vector perpendicular(Vector a) {
  return unit(cross(a, std::fabs(a.x) < 0.5 ? Vector{1, 0, 0} : Vector{0, 1, 0}));
}

Rotation unit(const Rotation& r) {
  const double size = std::sqrt(dot(r, r));
  return size > 0 ? Rotation{r.v * (1 / size), r.w / size} : Rotation{};
}

std::optional<Affine> inverse(const Affine& a) {
  const double volume = determinant(a);
  if (!std::isnormal(volume)) return std::nullopt;
  const Vector p = cross(a.y, a.z) * (1 / volume);
  const Vector q = cross(a.z, a.x) * (1 / volume);
  const Vector r = cross(a.x, a.y) * (1 / volume);
  Affine result{{p.x, q.x, r.x}, {p.y, q.y, r.y}, {p.z, q.z, r.z}, {}};
  result.origin = result.direction(a.origin) * -1;
  return result;
}

Transform decompose(const Affine& a) {
  const double sign = determinant(a) < 0 ? -1 : 1;
  Vector axes[] = {unit(a.x) * sign, unit(a.y), unit(a.z)};
  // An axis that is scaled to nothing takes any direction that suits the others.
  for (int i = 0; i < 3; ++i) {
    if (length(axes[i]) > 0) continue;
    const Vector next = axes[(i + 1) % 3];
    const Vector last = axes[(i + 2) % 3];
    axes[i] = unit(cross(next, last));
    if (length(axes[i]) == 0)
      axes[i] = length(next + last) > 0 ? perpendicular(unit(next + last)) : Vector{1, 0, 0};
  }
  return {narrow(a.origin), narrow(rotation_from_axes(axes[0], axes[1], axes[2])),
          narrow(Vector{length(a.x) * sign, length(a.y), length(a.z)})};
}

Affine widen(const Transform& transform) {
  const Rotation r = unit(widen(transform.rotation));
  const Vector s = widen(transform.scale);
  return {r * Vector{s.x, 0, 0}, r * Vector{0, s.y, 0}, r * Vector{0, 0, s.z}, widen(transform.translation)};
}

Affine widen(const Mat4& matrix) {
  const auto& m = matrix.m;
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

Quat normalized(Quat q) {
  constexpr double rounding = 1e-6;
  const Rotation r = widen(q);
  return std::fabs(dot(r, r) - 1) < rounding ? q : narrow(unit(r));
}

}  // namespace detail

Transform Transform::moved_by(const Transform& step) const {
  const Vec3 s = scale;
  detail::Rotation turn = detail::widen(step.rotation);
  // A mirror turns the other way about the two axes that it leaves alone.
  turn.v = {(s.y < 0) != (s.z < 0) ? -turn.v.x : turn.v.x, (s.z < 0) != (s.x < 0) ? -turn.v.y : turn.v.y,
            (s.x < 0) != (s.y < 0) ? -turn.v.z : turn.v.z};
  return {detail::narrow(detail::widen(*this).point(detail::widen(step.translation))),
          detail::narrow(detail::unit(detail::widen(rotation) * turn)),
          {s.x * step.scale.x, s.y * step.scale.y, s.z * step.scale.z}};
}

Mat4 Transform::matrix() const {
  const detail::Affine a = detail::widen(*this);
  const Vec3 x = detail::narrow(a.x), y = detail::narrow(a.y), z = detail::narrow(a.z);
  const Vec3 t = translation;
  return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}};
}

Vec3 Mat4::transform_point(Vec3 point) const {
  return detail::narrow(detail::widen(*this).point(detail::widen(point)));
}

}  // namespace twixt::rig
