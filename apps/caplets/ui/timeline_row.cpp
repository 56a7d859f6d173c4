#include "caplets/ui/timeline_row.hpp"

#include <cmath>
#include <limits>
#include <vector>

#include "caplets/model/paths.hpp"
#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

constexpr float key_radius = 0.42f;  // In ems.
constexpr float pixels_per_sample = 3;

/// The pixels at which a row's values are sampled.
std::vector<float> sample_columns(const RowView& view, Time length) {
  const float left = std::max(view.scale.x_of({}), view.scale.left);
  const float right =
      std::min(view.scale.x_of(std::max(view.loop, length)), view.scale.left + view.scale.width);
  std::vector<float> columns;
  for (int i = 0; left + float(i) * pixels_per_sample < right; ++i)
    columns.push_back(left + float(i) * pixels_per_sample);
  return columns;
}

/// Each component is centred on the row, and all share one scale.
template <std::size_t Count, class Sample>
void draw_curves(const RowView& view, Time length, const ImU32* colors, const Sample& sample) {
  const std::vector<float> columns = sample_columns(view, length);
  if (columns.empty()) return;
  std::array<std::vector<float>, Count> values;
  for (const float x : columns) {
    const std::array<float, Count> value = sample(view.scale.time_at(x));
    for (std::size_t i = 0; i < Count; ++i) values[i].push_back(value[i]);
  }
  float range = min_radius;
  for (const auto& component : values)
    range = std::max(range, std::ranges::max(component) - std::ranges::min(component));
  for (std::size_t i = 0; i < Count; ++i) {
    const auto [low, high] = std::ranges::minmax(values[i]);
    if (high == low || !std::isfinite(range)) continue;
    std::vector<ImVec2> points;
    points.reserve(columns.size());
    for (std::size_t k = 0; k < columns.size(); ++k) {
      points.emplace_back(columns[k],
                          view.top + view.height * (0.5f - 0.8f * (values[i][k] - (low + high) / 2) / range));
    }
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), int(points.size()), faded(colors[i], 0.9f), 0,
                                            1.f);
  }
}

void draw_values(const KeyList<Vec3>& list, const RowView& view) {
  draw_curves<3>(view, list.length(), ink::axes, [&](Time time) {
    const Vec3 v = list.at(time);
    return std::array{v.x, v.y, v.z};
  });
}

void draw_values(const KeyList<float>& list, const RowView& view) {
  draw_curves<1>(view, list.length(), &ink::selected, [&](Time time) { return std::array{list.at(time)}; });
}

void draw_values(const KeyList<Color>& list, const RowView& view) {
  for (const float x : sample_columns(view, list.length())) {
    ImGui::GetWindowDrawList()->AddRectFilled({x, view.top + view.height * 0.36f},
                                              {x + pixels_per_sample, view.top + view.height * 0.64f},
                                              to_ink(list.at(view.scale.time_at(x))));
  }
}

void draw_values(const KeyList<std::string>& list, const RowView& view) {
  const auto& keys = list.keys();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const float x = std::floor(view.scale.x_of(keys[i].time) + em(0.8f));
    const float next =
        view.scale.x_of(i + 1 < keys.size() ? keys[i + 1].time : list.length()) - em(key_radius);
    if (next - x < em()) continue;
    const ImVec4 room{x, view.top, next, view.top + view.height};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {x, std::floor(view.top + (view.height - em()) / 2)},
                                        ink::faint, sound_label(keys[i].value).c_str(), nullptr, 0, &room);
  }
}

/// Calls `draw` for the keys in sight, leaving out those that would hide each other.
template <class T, class Draw>
void for_visible_keys(const KeyList<T>& list, const TimeScale& scale, Time offset, const Draw& draw) {
  float last = std::numeric_limits<float>::lowest();
  for (const Key<T>& key : list.keys()) {
    const float x = scale.x_of(key.time + offset);
    if (x < scale.left - em() || x > scale.left + scale.width + em() || x < last + 2) continue;
    draw(key, last = x);
  }
}

template <class T>
void draw_list(const KeyList<T>& list, const RowView& view) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const TimeScale& scale = view.scale;
  const float middle = view.top + view.height / 2;
  const float end = std::round(scale.x_of(list.length()));
  draw.AddRectFilled({scale.x_of({}), view.top + 1}, {end, view.top + view.height - 1},
                     faded(ink::faint, list.animated() ? 0.2f : 0.07f));
  draw_values(list, view);

  const Time period = list.period();
  if (period > Time{} && scale.x_of(period) - scale.x_of({}) > em()) {
    const Time last = std::min(view.loop, scale.time_at(scale.left + scale.width));
    for (Time start = period * std::max<std::int64_t>(scale.time_at(scale.left).ticks() / period.ticks(), 1);
         start < last; start = start + period) {
      for_visible_keys(list, scale, start, [&](const Key<T>&, float x) {
        draw_diamond(draw, {x, middle}, em(0.24f), ink::well, faded(ink::faint, 0.7f));
      });
    }
  }
  draw.AddRectFilled({end - em(0.14f), view.top + 2}, {end + em(0.14f), view.top + view.height - 2},
                     view.hot.end ? ink::text : ink::faint, em(0.14f));

  const auto draw_key = [&](const Key<T>& key, float x) {
    const bool selected = view.selected_key == key.time;
    ImU32 fill = selected ? ink::selected : ink::text;
    if constexpr (std::is_same_v<T, Color>) fill = to_ink(key.value);
    const ImU32 rim = selected ? ink::selected : std::is_same_v<T, Color> ? ink::text : ink::well;
    draw_diamond(draw, {x, middle},
                 em(selected || view.hot.key == key.time ? key_radius * 1.25f : key_radius), fill, rim);
  };
  for_visible_keys(list, scale, {}, draw_key);
}

}  // namespace

std::string sound_label(const std::string& sound) { return to_utf8(to_path(sound).filename()); }

RowHit hit_in_row(const Caplet& caplet, Property property, const TimeScale& scale, float x) {
  return with_list(caplet, property, [&](const auto& list) {
    RowHit hit;
    float nearest = em(key_radius * 1.3f);
    for (const auto& key : list.keys()) {
      if (const float distance = std::abs(scale.x_of(key.time) - x); distance <= nearest) {
        nearest = distance;
        hit.key = key.time;
      }
    }
    hit.end = !hit.key && std::abs(scale.x_of(list.length()) - x) < nearest;
    return hit;
  });
}

void draw_row(const Caplet& caplet, Property property, const RowView& view) {
  with_list(caplet, property, [&](const auto& list) { draw_list(list, view); });
}

}  // namespace twixt::caplets
