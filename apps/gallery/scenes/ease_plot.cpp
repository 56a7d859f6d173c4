#include "gallery/scenes/ease_plot.hpp"

#include <algorithm>

#include "gallery/scene.hpp"

namespace twixt::gallery {

Tween<float> ease_sweep() { return {0, 1, {.duration = 1500ms, .cycles = endless, .cycle_delay = 500ms}}; }

EasePlot::EasePlot(const Ease& ease, Rect area, float headroom)
    : ease_{ease}, area_{area}, lowest_{-headroom}, highest_{1 + headroom} {
  // One sample to each unit of width keeps the risers of steps() upright.
  const int segments = static_cast<int>(area.width);
  for (int i = 0; i <= segments; ++i) {
    const float progress = fraction(i, segments);
    const float value = ease_(progress);
    lowest_ = std::min(lowest_, value);
    highest_ = std::max(highest_, value);
    points_.push_back({progress, value});
  }
  for (Vec2& point : points_) point = place(point.x, point.y);
}

float EasePlot::height_of(float value) const {
  return static_cast<float>((double{value} - lowest_) / (double{highest_} - lowest_));
}

Vec2 EasePlot::place(float progress, float value) const {
  return {area_.x + area_.width * progress, area_.y + area_.height * (1 - height_of(value))};
}

void EasePlot::draw(Canvas& canvas, float progress, Color color, float line_width) const {
  const float hairline = line_width * 0.45f;
  canvas.line(place(0, 0), place(1, 0), theme::rule, hairline);
  canvas.line(place(0, 1), place(1, 1), theme::rule, hairline);
  canvas.polyline(points_, color, line_width);

  const float value = ease_(progress);
  canvas.fill_circle(place(progress, value), line_width * 2.1f, theme::ink);
  const Vec2 tip = place(1, value) + Vec2{line_width * 2.5f, 0};
  const float side = line_width * 2;
  canvas.fill_polygon(std::array{tip, tip + Vec2{1.5f * side, -side}, tip + Vec2{1.5f * side, side}}, color);
}

}  // namespace twixt::gallery
