#include "caplets/ui/dope_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "caplets/model/tones.hpp"
#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

// In ems.
constexpr float key_radius = 0.36f;
constexpr float key_button_width = 1.6f;

constexpr float pixels_per_sample = 4;

float line_height() { return std::round(em(1.25f)); }

}  // namespace

void DopeSheet::make_lines() {
  const Animation& animation = editor_.animation();
  const std::set<std::size_t> selected{source_.selection.begin(), source_.selection.end()};
  lines_.assign(1, {});
  std::vector<TreeEntry> joints = editor_.figure().tree();
  joints.insert(joints.begin(), {root_index});
  for (const TreeEntry& joint : joints) {
    Line whole{joint.caplet};
    std::vector<Line> parts;
    for (const Property property : all_properties) {
      const RowId id{joint.caplet, property};
      if (joint.caplet == editor_.active() && can_exist(id)) parts.push_back({joint.caplet, property});
      if (animation.find(id) == nullptr) continue;
      for (Line* line : {lines_.data(), &whole, parts.empty() ? nullptr : &parts.back()}) {
        if (line == nullptr) continue;
        line->rows.push_back(id);
        for (const RowKey& key : animation.find(id)->keys())
          line->marks[key.time] |= source_.keys.contains({id, key.time});
      }
    }
    if (whole.rows.empty() && !selected.contains(joint.caplet)) continue;
    lines_.push_back(std::move(whole));
    lines_.insert(lines_.end(), parts.begin(), parts.end());
  }
}

void DopeSheet::refresh() {
  if (source_.revision == editor_.document().revision() && source_.animation == editor_.animation_index() &&
      source_.selection == editor_.selection() && source_.keys == editor_.selected_keys()) {
    return;
  }
  source_ = {editor_.document().revision(), editor_.animation_index(), editor_.selection(),
             editor_.selected_keys()};
  make_lines();
}

float DopeSheet::lay_out(const Lanes& lanes, bool dragging) {
  lanes_ = lanes;
  refresh();
  const auto active = std::ranges::find(lines_, editor_.active(), &Line::caplet);
  if (!dragging && active != lines_.end() && scrolled_to_ != editor_.active()) {
    const float top = top_of(*active) - lanes.top;
    const float bottom = top + line_height() * (1 + all_properties.size());
    const float wanted =
        std::min(std::max(ImGui::GetScrollY(), bottom - (lanes.visible_bottom - lanes.visible_top)), top);
    ImGui::SetScrollY(std::ceil(wanted / line_height()) * line_height());
    scrolled_to_ = editor_.active();
  }
  // With the spare part of a line, so that scrolling to the end leaves a whole line at the top.
  return line_height() * float(lines_.size()) +
         std::fmod(lanes.visible_bottom - lanes.visible_top, line_height());
}

const DopeSheet::Line* DopeSheet::line_at(float y) const {
  const float index = (y - lanes_.top) / line_height();
  return index >= 0 && index < float(lines_.size()) ? &lines_[std::size_t(index)] : nullptr;
}

float DopeSheet::top_of(const Line& line) const {
  return lanes_.top + line_height() * float(&line - lines_.data());
}

std::span<const DopeSheet::Line> DopeSheet::visible_lines() const {
  const auto index_at = [&](float y) {
    return std::min(std::size_t(std::max((y - lanes_.top) / line_height(), 0.f)), lines_.size());
  };
  const std::size_t first = index_at(lanes_.visible_top);
  return std::span{lines_}.subspan(first, index_at(lanes_.visible_bottom + line_height()) - first);
}

KeySet DopeSheet::keys_of(const Line& line, Time from, Time to) const {
  KeySet keys;
  for (const RowId id : line.rows) {
    for (const RowKey& key : editor_.animation().find(id)->keys()) {
      if (key.time >= from && key.time <= to) keys.insert({id, key.time});
    }
  }
  return keys;
}

KeyHit DopeSheet::hit(glm::vec2 mouse) const {
  const Line* line = line_at(mouse.y);
  if (line == nullptr) return {};
  KeyHit hit;
  if (line->property) {
    hit.rows = {{*line->caplet, *line->property}};
  } else {
    std::ranges::copy_if(line->rows, std::back_inserter(hit.rows),
                         [](RowId id) { return id.property != Property::sound; });
    if (hit.rows.empty() && line->caplet) hit.rows = {{*line->caplet, Property::rotation}};
  }
  float nearest = em(key_radius * 1.3f);
  std::optional<Time> found;
  for (const auto& [time, selected] : line->marks) {
    if (const float distance = std::abs(lanes_.scale.x_of(time) - mouse.x); distance <= nearest) {
      nearest = distance;
      found = time;
    }
  }
  if (found) hit.keys = keys_of(*line, *found, *found);
  if (!found && line->property && !line->rows.empty()) {
    const Row& row = *editor_.animation().find(line->rows[0]);
    hit.row_end =
        !editor_.animation().leads(row) && std::abs(lanes_.scale.x_of(row.length()) - mouse.x) < nearest;
  }
  return hit;
}

KeySet DopeSheet::keys_between(glm::vec2 low, glm::vec2 high) const {
  KeySet keys;
  for (const Line& line : lines_) {
    const float middle = top_of(line) + line_height() / 2;
    if (middle + em(key_radius) < low.y || middle - em(key_radius) > high.y) continue;
    keys.merge(keys_of(line, lanes_.scale.time_at(low.x), lanes_.scale.time_at(high.x)));
  }
  return keys;
}

void DopeSheet::click_label(glm::vec2 mouse) {
  const Line* line = line_at(mouse.y);
  if (line == nullptr) return;
  const bool adding = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
  if (line->property && mouse.x > lanes_.left - em(key_button_width)) {
    editor_.add_keys({{*line->caplet, *line->property}},
                     editor_.transport.playing() ? snapped(editor_.time()) : editor_.time());
  } else if (line->property || !line->caplet) {
    KeySet keys = keys_of(*line, {}, max_length);
    if (adding) keys.merge(KeySet{editor_.selected_keys()});
    editor_.select_keys(keys);
  } else if (adding) {
    editor_.toggle_selected(*line->caplet);
  } else {
    editor_.select({*line->caplet});
  }
}

void DopeSheet::draw_labels(ImDrawList& list) const {
  for (const Line& line : visible_lines()) {
    const float top = top_of(line);
    const bool selected = !line.property && line.caplet && editor_.is_selected(*line.caplet);
    if (selected)
      list.AddRectFilled({lanes_.labels_left, top}, {lanes_.left, top + line_height()},
                         faded(ink::accent, 0.6f));
    const char* text = line.property ? property_labels[std::size_t(*line.property)]
                       : line.caplet ? editor_.figure().at(*line.caplet).name.c_str()
                                     : "All keys";
    list.AddText({lanes_.labels_left + std::round(em(line.property ? 1.2f : 0.3f)),
                  top + std::floor((line_height() - em()) / 2)},
                 line.rows.empty() && !selected ? ink::faint : ink::text, text);
    if (!line.property) continue;
    const bool keyed = line.marks.contains(editor_.time());
    draw_diamond(list, {lanes_.left - em(key_button_width / 2), top + line_height() / 2}, em(0.3f),
                 keyed ? ink::selected : 0, keyed ? ink::selected : ink::faint);
  }
}

void DopeSheet::draw_row(ImDrawList& list, const Row& row, float top) const {
  const TimeScale& scale = lanes_.scale;
  const Animation& animation = editor_.animation();
  const float middle = std::floor(top + line_height() / 2);
  const float end = std::round(scale.x_of(row.length()));
  if (row.property() == Property::color) {
    const float left = std::max(scale.x_of({}), lanes_.left);
    for (int i = 0; left + float(i) * pixels_per_sample < std::min(end, lanes_.right()); ++i) {
      const float x = left + float(i) * pixels_per_sample;
      list.AddRectFilled({x, middle - em(0.2f)}, {x + pixels_per_sample, middle + em(0.2f)},
                         to_ink(std::get<Color>(row.at(scale.time_at(x)))));
    }
  }
  for (std::size_t i = 0; row.property() == Property::sound && i < row.keys().size(); ++i) {
    const float x = std::floor(scale.x_of(row.keys()[i].time) + em(0.6f));
    const float next =
        (i + 1 < row.keys().size() ? scale.x_of(row.keys()[i + 1].time) : end) - em(key_radius);
    if (next - x < em()) continue;
    const ImVec4 room{x, top, next, top + line_height()};
    list.AddText(nullptr, 0, {x, std::floor(top + (line_height() - em()) / 2)}, ink::faint,
                 sound_label(std::get<std::string>(row.keys()[i].value)).c_str(), nullptr, 0, &room);
  }
  if (animation.leads(row)) return;
  list.AddRectFilled({scale.x_of({}), top + 1}, {end, top + line_height() - 1}, faded(ink::faint, 0.15f));
  const auto repeats = row.keys_until(animation.length, std::size_t(scale.width));
  for (const RowKey& key : repeats.value_or(Row::Keys{})) {
    if (key.time >= row.length()) fill_diamond(list, {scale.x_of(key.time), middle}, em(0.2f), ink::hovered);
  }
  list.AddRectFilled({end - em(0.14f), top + 1}, {end + em(0.14f), top + line_height() - 1}, ink::faint);
}

void DopeSheet::draw_keys(ImDrawList& list) const {
  for (const Line& line : visible_lines()) {
    const float top = top_of(line);
    if (!line.property) list.AddRectFilled({lanes_.left, top}, {lanes_.right(), top + 1}, ink::panel);
    if (line.property && !line.rows.empty()) draw_row(list, *editor_.animation().find(line.rows[0]), top);
    float last = lanes_.left - em();
    for (const auto& [time, selected] : line.marks) {
      const float x = lanes_.scale.x_of(time);
      // Those that would hide each other are left out.
      if (x < last + 2 || x > lanes_.right() + em()) continue;
      last = x;
      const ImU32 plain = line.caplet ? ink::text : ink::bright_accent;
      fill_diamond(list, {x, top + line_height() / 2}, em(key_radius), selected ? ink::selected : plain);
    }
  }
}

}  // namespace twixt::caplets
