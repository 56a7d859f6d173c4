#include "rig/animation/curves.hpp"

#include <twixt/detail/arithmetic.hpp>

#include <algorithm>

#include "rig/geometry.hpp"

namespace twixt::rig::detail {

namespace {

// Exporters that bake every joint leave a few units of rounding in what should be constant.
bool never_changes(const Curve& curve) {
  constexpr float rounding = 0x1p-21f;
  const Components first = curve.points.front().value;
  float largest = 0;
  for (const float x : first) largest = std::max(largest, std::fabs(x));
  return std::all_of(curve.points.begin(), curve.points.end(), [&](const Curve::Point& point) {
    for (std::size_t c = 0; c < first.size(); ++c) {
      if (std::fabs(point.value[c] - first[c]) > largest * rounding) return false;
    }
    return point.in == Components{} && point.out == Components{};
  });
}

double agreement(const Components& a, const Components& b) {
  return dot(widen(as_quat(a)), widen(as_quat(b)));
}

// How many steps of at most 62 degrees a turn takes; see SlerpWeight in kernels/sampling.hpp.
int steps_of_turn(const Components& from, const Components& to) {
  constexpr double cosine_of_31_degrees = 0.857;
  constexpr double cosine_of_62_degrees = 0.469;
  const double cosine = std::fabs(agreement(from, to));
  return cosine > cosine_of_31_degrees ? 1 : cosine > cosine_of_62_degrees ? 2 : 3;
}

Curve::Point point_between(const Curve& curve, const Curve::Point& a, const Curve::Point& b, Ticks time) {
  Curve::Point point{time, a.value, {}, {}};
  if (curve.mode == Mode::step) return point;
  const auto span = static_cast<double>(b.time - a.time);
  const double t = static_cast<double>(time - a.time) / span;
  if (curve.mode == Mode::linear && curve.part == Part::rotation) {
    point.value =
        components(twixt::detail::interpolate(as_quat(a.value), as_quat(b.value), static_cast<float>(t)));
    return point;
  }
  const double seconds = span / Time::ticks_per_second;
  for (std::size_t c = 0; c < point.value.size(); ++c) {
    const double chord = static_cast<double>(b.value[c]) - a.value[c];
    if (curve.mode == Mode::linear) {
      point.value[c] = static_cast<float>(a.value[c] + chord * t);
      continue;
    }
    const double leave = a.out[c] * seconds;
    const double arrive = b.in[c] * seconds;
    const double square = 3 * chord - 2 * leave - arrive;
    const double cube = leave + arrive - 2 * chord;
    point.value[c] = static_cast<float>(a.value[c] + t * (leave + t * (square + t * cube)));
    point.in[c] = point.out[c] = static_cast<float>((leave + t * (2 * square + t * 3 * cube)) / seconds);
  }
  return point;
}

}  // namespace

void simplify(Curve& curve) {
  // These tangents lead nowhere, and would bend the holds beyond the ends.
  curve.points.front().in = curve.points.back().out = {};
  if (never_changes(curve)) {
    curve.points.resize(1);
    curve.mode = Mode::step;
  }
  if (curve.part != Part::rotation || curve.mode == Mode::cubic) return;
  for (Curve::Point& point : curve.points) point.value = components(normalized(as_quat(point.value)));
}

std::vector<Stamp> stamps_of(const Curve& curve) {
  std::vector<Stamp> stamps{2 * curve.points.front().time};
  const auto add = [&](Stamp stamp) {
    if (stamp > stamps.back()) stamps.push_back(stamp);
  };
  for (std::size_t i = 1; i < curve.points.size(); ++i) {
    const Curve::Point& from = curve.points[i - 1];
    const Curve::Point& to = curve.points[i];
    if (curve.part == Part::rotation && curve.mode == Mode::linear) {
      const int steps = steps_of_turn(from.value, to.value);
      for (int step = 1; step < steps; ++step) add(2 * (from.time + (to.time - from.time) * step / steps));
    }
    add(2 * to.time + (to.time == from.time ? 1 : 0));
  }
  return stamps;
}

std::vector<Curve::Point> resample(const Curve& curve, const std::vector<Stamp>& stamps) {
  const std::vector<Curve::Point>& keys = curve.points;
  std::vector<Curve::Point> points;
  points.reserve(stamps.size());
  std::size_t next = 0;  // the first key that is not before the stamp
  for (const Stamp stamp : stamps) {
    const Ticks time = time_of(stamp);
    const bool after_jump = (stamp & 1) != 0;
    while (next < keys.size() && keys[next].time < time) ++next;
    while (after_jump && next + 1 < keys.size() && keys[next + 1].time == time) ++next;

    if (next < keys.size() && keys[next].time == time) {
      points.push_back(keys[next]);
    } else if (next == 0 || next == keys.size()) {
      points.push_back({time, (next == 0 ? keys.front() : keys.back()).value, {}, {}});
    } else {
      points.push_back(point_between(curve, keys[next - 1], keys[next], time));
    }
  }

  // The kernels do not look for the short way from frame to frame, so neighbours need matching signs.
  if (curve.part == Part::rotation && curve.mode == Mode::linear) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (agreement(points[i - 1].value, points[i].value) >= 0) continue;
      for (float& x : points[i].value) x = -x;
    }
  }
  return points;
}

}  // namespace twixt::rig::detail
