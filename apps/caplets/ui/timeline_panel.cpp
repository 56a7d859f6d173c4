#include "caplets/ui/timeline_panel.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

// In ems.
constexpr float ruler_height = 1.3f;
constexpr float range_height = 0.7f;
constexpr float label_width = 9;
constexpr float lane_margin = 0.8f;
constexpr float grip_reach = 0.45f;

constexpr double room_past_end = 1.1;
constexpr double shortest_span = 0.25;
constexpr double zoom_per_notch = 0.85;
constexpr Time fine_step = std::chrono::milliseconds{1};

float rounded_em(float count) { return std::round(em(count)); }
bool adding() { return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl; }

std::vector<double> grid_seconds(const TimeScale& scale) {
  constexpr std::array steps{0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0};
  const double step = *std::find_if(steps.begin(), steps.end() - 1,
                                    [&](double s) { return s / scale.span * scale.width > em(3.5f); });
  std::vector<double> all;
  for (int i = int(scale.first / step); i * step < scale.first + scale.span; ++i) all.push_back(i * step);
  return all;
}

}  // namespace

void TimelinePanel::advise(const char* text) {
  if (ImGui::IsItemHovered()) advice_ = text;
}

void TimelinePanel::select_all_keys() {
  KeySet keys;
  for (const auto& [id, row] : editor_.animation().rows) {
    for (const RowKey& key : row.keys()) keys.insert({id, key.time});
  }
  editor_.select_keys(keys);
}

std::optional<std::pair<Time, Time>> TimelinePanel::selected_range() const {
  if (editor_.selected_keys().empty()) return std::nullopt;
  const auto [first, last] = std::ranges::minmax(editor_.selected_keys(), {}, &KeyRef::time);
  return first.time < last.time ? std::optional{std::pair{first.time, last.time}} : std::nullopt;
}

Time TimelinePanel::snapped_mouse_time() const {
  return snapped(lanes_.scale.time_at(ImGui::IsMousePosValid() ? ImGui::GetMousePos().x : 0),
                 ImGui::GetIO().KeyShift ? fine_step : time_step);
}

void TimelinePanel::show() {
  advice_ = nullptr;
  show_transport();
  lanes_.labels_left = ImGui::GetCursorScreenPos().x;
  lanes_.left = lanes_.labels_left + rounded_em(label_width);
  lanes_.scale.left = lanes_.left + rounded_em(lane_margin);
  lanes_.scale.width = std::max(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize -
                                    (lanes_.scale.left - lanes_.labels_left),
                                em(4));
  choose_scale();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  show_ruler();
  ImGui::PopStyleVar();
  ImGui::BeginChild("lanes", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  show_lanes();
  ImGui::EndChild();
  if (!ImGui::IsAnyMouseDown()) drag_ = Drag::none;
}

void TimelinePanel::show_transport() {
  const bool playing = editor_.transport.playing();
  if (icon_button("start", Icon::to_start)) editor_.scrub({});
  advise("Go to the start (Home)");
  ImGui::SameLine();
  if (icon_button("previous", Icon::previous_key)) editor_.go_to_key(-1);
  advise("Go to the previous key (Up)");
  ImGui::SameLine();
  if (icon_button("play", playing ? Icon::pause : Icon::play, 2)) editor_.toggle_playing();
  advise(playing ? "Pause (Space)" : "Play (Space)");
  ImGui::SameLine();
  if (icon_button("next", Icon::next_key)) editor_.go_to_key(1);
  advise("Go to the next key (Down)");
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  ImGui::Text(" %.2f s", editor_.time().seconds());
  ImGui::SameLine(rounded_em(15));
  if (lit_button("Repeat", editor_.transport.looping)) editor_.transport.looping = !editor_.transport.looping;
  advise("Play round and round, or stop at the end");
  ImGui::SameLine();
  if (lit_button("Auto key", editor_.auto_key, ink::record)) editor_.auto_key = !editor_.auto_key;
  advise("On: a change sets a key at the playhead. Off: a change shifts all the keys of its row");
  ImGui::SameLine();
  if (lit_button("Curves", curves)) curves = !curves;
  advise("Show the curves of the active caplet, or the keys of the whole figure (C)");
  ImGui::SameLine(0, em());
  if (editor_.resting()) {
    ImGui::TextDisabled("Click the ruler to animate");
  } else if (editor_.animation().rows.empty()) {
    ImGui::TextDisabled("Move the playhead, then pose the figure");
  } else {
    ImGui::NewLine();
  }
}

void TimelinePanel::choose_scale() {
  const ImGuiIO& io = ImGui::GetIO();
  TimeScale& scale = lanes_.scale;
  Time shown = std::max(editor_.animation().length, editor_.time());
  for (const Property property : all_properties) {
    if (const Row* row = editor_.animation().find({editor_.active().value_or(root_index), property}))
      shown = std::max(shown, row->length());
  }
  const double whole = std::max(shown.seconds() * room_past_end, shortest_span);
  const bool over_lanes = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows);
  // Over the dope sheet, the wheel alone scrolls its lines.
  const bool zooming = !io.KeyShift && (io.KeyCtrl || curves || ImGui::IsWindowHovered());
  const float notches = zooming ? io.MouseWheel : 0;
  const float sideways = io.MouseWheelH - (io.KeyShift ? io.MouseWheel : 0);
  if (over_lanes && (notches != 0 || sideways != 0)) {
    const double pivot = (io.MousePos.x - scale.left) / scale.width;
    const double span =
        std::clamp(scale.span * std::pow(zoom_per_notch, notches), shortest_span, max_length.seconds());
    scale.first =
        std::clamp(scale.first + (scale.span - span) * pivot + sideways * (1 - zoom_per_notch) * span, 0.0,
                   std::max(whole - span, 0.0));
    scale.span = span;
    zoomed_ = true;
  }
  // The scale must not slide under a drag.
  if (zoomed_ || drag_ != Drag::none) return;
  scale.first = 0;
  scale.span = whole;
}

void TimelinePanel::show_ruler() {
  const glm::vec2 corner{lanes_.left, ImGui::GetCursorScreenPos().y};
  const float height = rounded_em(ruler_height) + rounded_em(range_height);
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::InvisibleButton("ruler", {lanes_.right() - lanes_.left, height});
  const glm::vec2 mouse = vec(ImGui::GetMousePos());
  const auto is_at = [&](Time time) { return std::abs(lanes_.scale.x_of(time) - mouse.x) < em(grip_reach); };
  const auto range = selected_range();
  const bool low = mouse.y >= corner.y + rounded_em(ruler_height);
  const Drag hot = !low                                                     ? Drag::playhead
                   : range && (is_at(range->first) || is_at(range->second)) ? Drag::scale
                   : is_at(editor_.animation().length)                      ? Drag::end
                                                                            : Drag::playhead;
  advise(hot == Drag::scale ? "Drag to stretch or squeeze the selected keys"
         : hot == Drag::end ? "Drag to move the end of the animation, and no key"
                            : "Drag to scrub, with Shift for fine steps. Scroll to zoom");
  if (ImGui::IsItemHovered() && hot != Drag::playhead) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActivated()) {
    drag_ = hot;
    if (hot == Drag::scale)
      std::tie(pivot_, grabbed_time_) =
          is_at(range->second) ? *range : std::pair{range->second, range->first};
  }
  if (ImGui::IsItemActive()) {
    const Time time = snapped_mouse_time();
    const bool moved = ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.25f));
    if (drag_ == Drag::playhead) editor_.scrub(time);
    if (drag_ == Drag::end && moved) editor_.set_end(time);
    const double factor =
        drag_ == Drag::scale ? (time - pivot_).seconds() / (grabbed_time_ - pivot_).seconds() : 0;
    if (factor > 0 && moved) editor_.move_keys({.scale = factor, .pivot = pivot_});
  }
  draw_ruler(corner, height);
}

void TimelinePanel::draw_ruler(glm::vec2 corner, float height) const {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const TimeScale& scale = lanes_.scale;
  const glm::vec2 far_corner{lanes_.right(), corner.y + height};
  const float strip = corner.y + rounded_em(ruler_height);
  draw.PushClipRect(im(corner), im(far_corner), true);
  draw.AddRectFilled(im(corner), im(far_corner), ink::well);
  for (const double second : grid_seconds(scale)) {
    const float x = std::round(scale.x_of(seconds(second)));
    draw.AddRectFilled({x, corner.y + em(0.3f)}, {x + 1, far_corner.y}, ink::control);
    std::array<char, 16> label{};
    std::snprintf(label.data(), label.size(), "%g", second);
    const ImVec2 place{x + rounded_em(0.45f), corner.y + rounded_em(0.15f)};
    if (place.x + ImGui::CalcTextSize(label.data()).x < far_corner.x)
      draw.AddText(place, ink::faint, label.data());
  }
  const auto bar = [&](Time from, Time to, ImU32 color, bool grip_at_start) {
    const float left = std::round(scale.x_of(from));
    const float right = std::round(scale.x_of(to));
    const float middle = std::floor((strip + far_corner.y) / 2);
    draw.AddRectFilled({left, middle - 1}, {right, middle + 1}, color);
    for (const float x : {grip_at_start ? left : right, right})
      draw.AddRectFilled({x - rounded_em(0.2f), strip}, {x + rounded_em(0.2f), far_corner.y}, color);
  };
  bar({}, editor_.animation().length, ink::faint, false);
  if (const auto range = selected_range()) bar(range->first, range->second, ink::selected, true);
  if (const float x = std::round(scale.x_of(editor_.time())); !editor_.resting()) {
    draw.AddTriangleFilled({x - em(0.45f), strip - em(0.55f)}, {x + em(0.45f), strip - em(0.55f)},
                           {x, strip + 1}, ink::bright_accent);
  }
  draw.PopClipRect();
}

void TimelinePanel::show_lanes() {
  lanes_.top = ImGui::GetCursorScreenPos().y;
  lanes_.visible_top = ImGui::GetWindowPos().y;
  lanes_.visible_bottom = lanes_.visible_top + ImGui::GetWindowHeight();
  const float height = std::max({view().lay_out(lanes_, drag_ != Drag::none), ImGui::GetWindowHeight(), 1.f});
  ImGui::InvisibleButton("keys", {lanes_.right() - lanes_.labels_left, height});
  const glm::vec2 mouse = vec(ImGui::GetMousePos());
  track_mouse(mouse);
  show_key_menu();
  // The mouse may have changed the keys.
  view().lay_out(lanes_, true);
  draw_lanes(mouse);
}

void TimelinePanel::track_mouse(glm::vec2 mouse) {
  if (drag_ == Drag::none && ImGui::IsItemHovered()) {
    if (mouse.x < lanes_.left) {
      advice_ = curves
                    ? "Choose a row"
                    : "Click a caplet to open its rows, a row to select its keys, or a diamond to set a key";
      if (ImGui::IsItemActivated()) view().click_label(mouse);
      return;
    }
    const KeyHit hit = view().hit(mouse);
    advice_ = hit.row_end        ? "Drag to move the end of this row"
              : hit.keys.empty() ? "Drag a box round keys, double-click to add one, Ctrl+scroll to zoom"
              : curves           ? "Drag sideways to change the time, or up and down to change the value"
                       : "Drag to move, Ctrl+drag to copy, Shift+click or Ctrl+click to select more";
    if (hit.row_end) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActivated() || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) press(mouse, hit);
    return;
  }
  if (drag_ < Drag::keys) return;
  if (!ImGui::IsItemActive()) return release();
  const glm::vec2 way = glm::abs(mouse - pressed_at_);
  if (direction_ == Direction::undecided && glm::length(way) > em(0.25f))
    direction_ = curves && way.y > way.x ? Direction::value : Direction::time;
  if (direction_ == Direction::undecided) return;
  if (drag_ == Drag::keys) drag_keys(mouse);
  if (drag_ == Drag::row_end) editor_.set_row_end(pressed_.rows[0], snapped_mouse_time());
  if (drag_ == Drag::box) {
    KeySet keys = view().keys_between(glm::min(mouse, pressed_at_), glm::max(mouse, pressed_at_));
    if (adding()) keys.merge(KeySet{selected_before_});
    editor_.select_keys(keys);
  }
}

void TimelinePanel::press(glm::vec2 mouse, const KeyHit& hit) {
  if (editor_.resting()) editor_.show_animation(editor_.animation_index());
  pressed_ = hit;
  pressed_at_ = mouse;
  selected_before_ = editor_.selected_keys();
  direction_ = Direction::undecided;
  grabbed_time_ = hit.keys.empty() ? snapped_mouse_time() : hit.keys.begin()->time;
  pressed_numbers_ = curves ? graph_.shown_at(grabbed_time_) : Components{};
  if (!std::ranges::includes(selected_before_, hit.keys)) {
    KeySet keys = hit.keys;
    if (adding()) keys.merge(KeySet{selected_before_});
    editor_.select_keys(keys);
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) return ImGui::OpenPopup("key menu");
  if (hit.keys.empty() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    return editor_.add_keys(hit.rows, grabbed_time_);
  drag_ = !hit.keys.empty() ? Drag::keys : hit.row_end ? Drag::row_end : Drag::box;
}

void TimelinePanel::drag_keys(glm::vec2 mouse) {
  KeyMove move{.near_to = pressed_numbers_};
  if (direction_ == Direction::value) {
    move.value_by[pressed_.component] = (pressed_at_.y - mouse.y) * graph_.value_per_pixel();
  } else {
    move.by = snapped_mouse_time() - grabbed_time_;
    move.copy = ImGui::GetIO().KeyCtrl;
  }
  editor_.move_keys(move);
  if (!editor_.transport.playing()) editor_.scrub(grabbed_time_ + move.by);
}

void TimelinePanel::release() {
  const Drag ended = std::exchange(drag_, Drag::none);
  if (direction_ != Direction::undecided || ended == Drag::row_end) return;
  if (!adding()) {
    editor_.select_keys(pressed_.keys);
    if (!editor_.transport.playing() || ended == Drag::box) editor_.scrub(grabbed_time_);
  } else if (std::ranges::includes(selected_before_, pressed_.keys)) {
    std::erase_if(selected_before_, [&](const KeyRef& key) { return pressed_.keys.contains(key); });
    editor_.select_keys(selected_before_);
  }
}

void TimelinePanel::show_key_menu() {
  if (!ImGui::BeginPopup("key menu")) return;
  const bool any = !editor_.selected_keys().empty();
  if (ImGui::MenuItem("Add key here", nullptr, false, pressed_.keys.empty() && !pressed_.rows.empty()))
    editor_.add_keys(pressed_.rows, grabbed_time_);
  if (ImGui::MenuItem("Copy keys", "Ctrl+C", false, any)) editor_.copy_keys();
  if (ImGui::MenuItem("Paste keys here", nullptr, false, editor_.can_paste_keys())) {
    editor_.scrub(grabbed_time_);
    editor_.paste_keys();
  }
  if (ImGui::MenuItem("Delete keys", "Delete", false, any)) editor_.delete_keys();
  ImGui::EndPopup();
}

void TimelinePanel::draw_lanes(glm::vec2 mouse) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImVec2 corner{lanes_.left, lanes_.visible_top};
  const ImVec2 far_corner{lanes_.right(), lanes_.visible_bottom};
  draw.PushClipRect({lanes_.labels_left, corner.y}, {corner.x, far_corner.y}, true);
  view().draw_labels(draw);
  draw.PopClipRect();

  draw.PushClipRect(corner, far_corner, true);
  const float end = std::clamp(lanes_.scale.x_of(editor_.animation().length), corner.x, far_corner.x);
  draw.AddRectFilled(corner, {end, far_corner.y}, ink::well);
  const auto upright = [&](Time time, float half_width, ImU32 color) {
    const float x = std::round(lanes_.scale.x_of(time));
    draw.AddRectFilled({x - half_width, corner.y}, {x + 1, far_corner.y}, color);
  };
  for (const double second : grid_seconds(lanes_.scale)) upright(seconds(second), 0, ink::control);
  if (!editor_.resting()) upright(editor_.time(), 1, ink::bright_accent);
  view().draw_keys(draw);
  if (drag_ == Drag::box && direction_ != Direction::undecided) draw_box(draw, pressed_at_, mouse);
  if (editor_.resting()) draw.AddRectFilled(corner, far_corner, faded(ink::panel, 0.6f));
  draw.PopClipRect();
}

}  // namespace twixt::caplets
