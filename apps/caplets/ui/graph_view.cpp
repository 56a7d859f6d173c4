#include "caplets/ui/graph_view.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

constexpr float pixels_per_sample = 3;
/// The least that the axis spans, for each property.
constexpr std::array least_ranges{0.02f, 4.f, 0.01f, 0.1f};
constexpr std::array<std::array<const char*, 3>, shape_properties.size()> component_labels{
    {{"x", "y", "z"}, {"x", "y", "z"}, {"", "", ""}, {"r", "g", "b"}}};

float line_height() { return std::round(em(1.4f)); }
float margin() { return em(0.9f); }
ImU32 ink_of(RowId id, std::size_t component) {
  return id.property == Property::radius ? ink::bright_accent : ink::axes[component];
}

}  // namespace

void GraphView::choose_row() {
  const bool same_joint = std::exchange(active_, editor_.active()) == editor_.active();
  const KeySet& keys = editor_.selected_keys();
  if (std::ranges::any_of(keys, [&](const KeyRef& key) { return key.row == id_; })) return;
  if (!keys.empty() && keys.begin()->row.property != Property::sound) {
    id_ = keys.begin()->row;
    return;
  }
  const bool exists = id_ && (id_->caplet == root_index || id_->caplet < editor_.figure().caplets().size());
  if (same_joint && exists) return;
  if (!active_) return id_.reset();
  id_ = RowId{*active_, Property::rotation};
  for (const Property property :
       {Property::rotation, Property::position, Property::radius, Property::color}) {
    const Row* row = editor_.animation().find({id_->caplet, property});
    if (row == nullptr || !row->animated()) continue;
    id_->property = property;
    return;
  }
}

void GraphView::sample_curves() {
  samples_.clear();
  const Animation& animation = editor_.animation();
  const float end = std::min(lanes_.scale.x_of(animation.length), lanes_.right());
  Components last{};
  for (int i = 0; id_ && lanes_.scale.left + float(i - 1) * pixels_per_sample < end; ++i) {
    const Time time = lanes_.scale.time_at(lanes_.scale.left + float(i) * pixels_per_sample);
    last = components_of(
        value_at(editor_.figure(), *id_, Moment{&animation, std::min(time, animation.length)}.closing()),
        last);
    samples_.push_back(last);
  }
}

void GraphView::fit_values() {
  if (samples_.empty()) return;
  low_ = high_ = samples_[0][0];
  for (const Components& sample : samples_) {
    for (std::size_t i = 0; i < component_count(id_->property); ++i) {
      low_ = std::min(low_, sample[i]);
      high_ = std::max(high_, sample[i]);
    }
  }
  const float lack = std::max(least_ranges[std::size_t(id_->property)] - (high_ - low_), 0.f);
  low_ -= lack / 2;
  high_ += lack / 2;
}

float GraphView::lay_out(const Lanes& lanes, bool dragging) {
  lanes_ = lanes;
  choose_row();
  sample_curves();
  if (!dragging) fit_values();
  return 0;
}

float GraphView::value_per_pixel() const {
  return (high_ - low_) / std::max(lanes_.visible_bottom - lanes_.visible_top - 2 * margin(), 1.f);
}

float GraphView::y_of(float value) const {
  return lanes_.visible_bottom - margin() - (value - low_) / value_per_pixel();
}

Components GraphView::shown_at(Time time) const {
  if (samples_.empty()) return {};
  const float index = std::round((lanes_.scale.x_of(time) - lanes_.scale.left) / pixels_per_sample);
  return samples_[std::size_t(std::clamp(index, 0.f, float(samples_.size() - 1)))];
}

std::vector<GraphView::Dot> GraphView::dots() const {
  std::vector<Dot> all;
  const Row* row = id_ ? editor_.animation().find(*id_) : nullptr;
  if (row == nullptr) return all;
  for (const RowKey& key : row->keys()) {
    const float x = lanes_.scale.x_of(key.time);
    if (x < lanes_.left || x > lanes_.right()) continue;
    const Components numbers = components_of(key.value, shown_at(key.time));
    for (std::size_t i = component_count(id_->property); i-- > 0;)
      all.push_back({{*id_, key.time}, i, {x, y_of(numbers[i])}});
  }
  return all;
}

KeyHit GraphView::hit(glm::vec2 mouse) const {
  if (!id_) return {};
  KeyHit hit{.rows = {*id_}};
  float nearest = em(0.6f);
  for (const Dot& dot : dots()) {
    if (glm::distance(dot.place, mouse) > nearest) continue;
    nearest = glm::distance(dot.place, mouse);
    hit.keys = {dot.key};
    hit.component = dot.component;
  }
  return hit;
}

KeySet GraphView::keys_between(glm::vec2 low, glm::vec2 high) const {
  KeySet keys;
  for (const Dot& dot : dots()) {
    if (glm::clamp(dot.place, low, high) == dot.place) keys.insert(dot.key);
  }
  return keys;
}

void GraphView::click_label(glm::vec2 mouse) {
  const float line = (mouse.y - lanes_.visible_top) / line_height() - 1;
  if (!id_ || line < 0 || line >= shape_properties.size()) return;
  const RowId id{id_->caplet, Property(int(line))};
  if (!can_exist(id)) return;
  editor_.select_keys({});
  id_ = id;
}

std::vector<float> GraphView::grid_values() const {
  const float least_step = value_per_pixel() * em(1.8f);
  const float decade = std::pow(10.f, std::floor(std::log10(least_step)));
  const float step = decade * (least_step <= 2 * decade ? 2.f : least_step <= 5 * decade ? 5.f : 10.f);
  std::vector<float> values;
  const float first = std::ceil((low_ - value_per_pixel() * margin() / 2) / step);
  for (int i = 0; i < 100 && y_of((first + float(i)) * step) > lanes_.visible_top + em(0.4f); ++i)
    values.push_back((first + float(i)) * step + 0.f);
  return values;
}

void GraphView::draw_labels(ImDrawList& list) const {
  if (!id_) return;
  const float text_left = lanes_.labels_left + std::round(em(0.3f));
  const auto text_top = [&](std::size_t line) {
    return lanes_.visible_top + line_height() * float(line) + std::floor((line_height() - em()) / 2);
  };
  list.AddText({text_left, text_top(0)}, ink::text, editor_.figure().at(id_->caplet).name.c_str());
  for (const Property property : shape_properties) {
    const RowId id{id_->caplet, property};
    const std::size_t line = std::size_t(property) + 1;
    if (!can_exist(id)) continue;
    const float top = lanes_.visible_top + line_height() * float(line);
    if (id == id_)
      list.AddRectFilled({lanes_.labels_left, top}, {lanes_.labels_left + em(5.4f), top + line_height()},
                         ink::accent);
    list.AddText({text_left + std::round(em(0.5f)), text_top(line)},
                 id == id_ || editor_.animation().find(id) != nullptr ? ink::text : ink::faint,
                 property_labels[std::size_t(property)]);
  }
  for (std::size_t i = 0; i < component_count(id_->property); ++i) {
    list.AddText({text_left + std::round(em(0.5f + 1.2f * float(i))), text_top(shape_properties.size() + 1)},
                 ink_of(*id_, i), component_labels[std::size_t(id_->property)][i]);
  }
  for (const float value : grid_values()) {
    std::array<char, 24> text{};
    std::snprintf(text.data(), text.size(), id_->property == Property::rotation ? "%.5g°" : "%.5g",
                  double(value));
    list.AddText({std::floor(lanes_.left - ImGui::CalcTextSize(text.data()).x - em(0.3f)),
                  std::floor(y_of(value) - em(0.5f))},
                 ink::faint, text.data());
  }
}

void GraphView::draw_keys(ImDrawList& list) const {
  if (!id_) {
    list.AddText({lanes_.left + em(), lanes_.visible_top + em()}, ink::faint,
                 "Select a caplet to see its curves");
    return;
  }
  for (const float value : grid_values()) {
    const float y = std::floor(y_of(value));
    list.AddRectFilled({lanes_.left, y}, {lanes_.right(), y + 1}, value == 0 ? ink::hovered : ink::panel);
  }
  for (std::size_t component = component_count(id_->property); component-- > 0;) {
    for (std::size_t i = 0; i < samples_.size(); ++i)
      list.PathLineTo({lanes_.scale.left + float(i) * pixels_per_sample, y_of(samples_[i][component])});
    list.PathStroke(ink_of(*id_, component), 0, em(0.12f));
  }
  for (const Dot& dot : dots()) {
    const bool selected = editor_.selected_keys().contains(dot.key);
    fill_diamond(list, dot.place, em(0.42f), selected ? ink::selected : ink::text);
    fill_diamond(list, dot.place, em(0.26f), ink_of(*id_, dot.component));
  }
}

}  // namespace twixt::caplets
