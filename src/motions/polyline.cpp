#include <twixt/detail/polyline.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace twixt::detail {

Polyline::Polyline(const KeyTimes& times, const Keys& its_keys)
    : keys(its_keys),
      length(times.settings().length.ticks()),
      wrap(length > 0 ? times.settings().wrap : Wrap::clamp) {
  if (keys.count > UINT32_MAX) return;
  const std::size_t last = keys.count - 1;
  const auto add = [&](std::int64_t time, std::size_t key, bool moves) {
    const bool steps = times.settings().interpolation == Interpolation::step;
    Point point{time, 0, 1, {}, static_cast<std::uint32_t>(key), moves && !steps ? Way::straight : Way::held};
    std::memcpy(point.value, static_cast<const char*>(keys.first_value) + key * keys.stride,
                keys.floats * sizeof(float));
    points.push_back(point);
  };

  points.reserve(keys.count + 2);
  const bool glides = times.segment(last).duration > 0;
  if (times.at(0) > 0) add(glides ? times.at(last) - length : 0, glides ? last : 0, glides);
  for (std::size_t key = 0; key <= last; ++key) add(times.at(key), key, key < last || glides);
  add(glides ? length + times.at(0) : endless_ticks, 0, false);

  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    Point& point = points[i];
    const Point& next = points[i + 1];
    const std::int64_t end = std::min(next.time, wrap == Wrap::loop ? length : length + 1);
    point.lasts = end > point.time ? static_cast<std::uint64_t>(end - point.time) : 0;
    if (point.way == Way::held) continue;
    point.duration = static_cast<double>(next.time - point.time);
    // The straight way needs a difference that a float can hold.
    bool is_straight = ease_of(point) == ease::linear;
    for (unsigned k = 0; k < keys.floats; ++k)
      is_straight = is_straight && std::isfinite(next.value[k] - point.value[k]);
    if (!is_straight) point.way = Way::eased;
  }
}

const Polyline::Point* Polyline::find(std::int64_t time) const {
  return std::partition_point(points.data() + 1, &points.back(),
                              [&](const Point& point) { return point.time <= time; }) -
         1;
}

const Ease& Polyline::ease_of(const Point& point) const {
  return *reinterpret_cast<const Ease*>(reinterpret_cast<const char*>(keys.first_ease) +
                                        point.key * keys.stride);
}

}  // namespace twixt::detail
