#include <twixt/detail/arithmetic.hpp>
#include <twixt/detail/rate.hpp>

#include <array>
#include <cmath>

#include "values/exact_math.hpp"
#include "values/pairs.hpp"

namespace twixt::detail {

namespace {

using Wide = std::array<double, 4>;

double dot(const Wide& a, const Wide& b) { return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]); }

Wide times(const Wide& a, double k) { return {a[0] * k, a[1] * k, a[2] * k, a[3] * k}; }

// A quaternion of no length counts as no rotation.
Wide unit(const Wide& a) {
  const double length = std::sqrt(dot(a, a));
  return length > 0 ? times(a, 1 / length) : Wide{0, 0, 0, 1};
}

Wide widen(const Quat& a) { return {a.x, a.y, a.z, a.w}; }

Quat to_quat(const Wide& a) {
  return {static_cast<float>(a[0]), static_cast<float>(a[1]), static_cast<float>(a[2]),
          static_cast<float>(a[3])};
}

// b or -b, which are one rotation: whichever is nearer to a.
Wide nearer(const Wide& a, const Wide& b) { return dot(a, b) < 0 ? times(b, -1) : b; }

// The rotation a, and then b.
Wide then(const Wide& a, const Wide& b) {
  const auto [x, y, z, w] = a;
  const auto [i, j, k, r] = b;
  return {r * x + i * w + j * z - k * y, r * y + j * w + k * x - i * z, r * z + k * w + i * y - j * x,
          r * w - i * x - j * y - k * z};
}

struct Arc {
  Wide start;
  Wide across;
  double radians;
};

Arc arc_between(const Quat& from, const Quat& to) {
  // Below this, what is left of the end after taking out the start is rounding error.
  constexpr double no_turn = 1e-12;
  const Wide start = unit(widen(from));
  const Wide end = nearer(start, unit(widen(to)));
  const double along = dot(start, end);
  Wide across{};
  weigh(across.data(), end.data(), 1, start.data(), -along, 4);
  const double length = std::sqrt(dot(across, across));
  if (!(length > no_turn)) return {start, {}, 0};
  return {start, times(across, 1 / length), arc_tangent(length, along)};
}

}  // namespace

QuatPair<float> make_pair(const Quat& from, const Quat& to) {
  const Arc arc = arc_between(from, to);
  // Between equal ends it must hold their very bits, unless they are far from unit length.
  const bool holds = from == to && std::fabs(dot(widen(from), widen(from)) - 1) < 1e-6;
  const Quat start = holds ? from : to_quat(arc.start);
  const Quat across = to_quat(arc.across);
  return {{from.x, from.y, from.z, from.w},
          {to.x, to.y, to.z, to.w},
          {start.x, start.y, start.z, start.w},
          {across.x, across.y, across.z, across.w},
          static_cast<float>(arc.radians / (2 * pi))};
}

Quat interpolate(const Quat& a, const Quat& b, float t) {
  float out[4];
  blend(make_pair(a, b), t, out);
  return {out[0], out[1], out[2], out[3]};
}

bool is_finite(const Quat& a) { return is_finite(a.x) && is_finite(a.y) && is_finite(a.z) && is_finite(a.w); }

Quat sum(const Quat& a, const Quat& b) { return to_quat(then(unit(widen(a)), unit(widen(b)))); }

// The turn is raised to its power by squaring, so any count takes at most 63 steps.
Quat accumulate(const Quat& a, const Quat& from, const Quat& to, std::int64_t count) {
  if (from == to) return a;
  Wide turn = then(unit({-from.x, -from.y, -from.z, from.w}), unit(widen(to)));
  Wide turned = unit(widen(a));
  for (; count > 0; count /= 2, turn = unit(then(turn, turn))) {
    if (count % 2 == 1) turned = then(turned, turn);
  }
  return to_quat(unit(turned));
}

void subtract(const Quat& a, const Quat& b, double* out) {
  const Wide from = unit(widen(a));
  const Wide to = nearer(from, unit(widen(b)));
  weigh(out, to.data(), 1, from.data(), -1, 4);
}

Quat displace(const Quat& a, const double* by) {
  Wide moved = unit(widen(a));
  weigh(moved.data(), moved.data(), 1, by, 1, 4);
  // Halfway from q to -q nothing is left to normalise, and both are the same rotation.
  return to_quat(unit(dot(moved, moved) > 0 ? moved : widen(a)));
}

void slerp_rate(const Quat& from, const Quat& to, const Quat& value, double slope, double* out) {
  const Arc arc = arc_between(from, to);
  const Wide here = unit(widen(value));
  const double rate = arc.radians * slope;
  weigh(out, arc.across.data(), rate * dot(here, arc.start), arc.start.data(), -rate * dot(here, arc.across),
        4);
}

void project_rate(const Quat& base, const double* offset, double* rate) {
  Wide moved = unit(widen(base));
  weigh(moved.data(), moved.data(), 1, offset, 1, 4);
  const double length = std::sqrt(dot(moved, moved));
  if (!(length > 0)) return;
  const Wide here = unit(moved);
  const double outward = dot(here, {rate[0], rate[1], rate[2], rate[3]});
  weigh(rate, rate, 1 / length, here.data(), -outward / length, 4);
}

void transfer_rate(const Quat& from, const Quat& to, double* rate) {
  if (dot(unit(widen(to)), unit(widen(from))) < 0) weigh(rate, rate, -1, rate, 0, 4);
}

double degrees_between(const Quat& a, const Quat& b) { return arc_between(a, b).radians * (360 / pi); }

}  // namespace twixt::detail
