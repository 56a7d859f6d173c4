#pragma once

// Small pieces that the inspector's pages share. The user's text never goes into a format or a label.

#include <imgui.h>

#include <twixt/animation_info.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>

namespace twixt::imgui::detail {

// Its first line only, so that every row of a list has the same height.
inline void text(std::string_view words) {
  words = words.substr(0, words.find('\n'));
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
}

inline std::string_view base_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

inline std::string place_text(std::string_view file, int line) {
  return std::string(base_name(file)) + ':' + std::to_string(line);
}

inline std::string number_text(const char* format, double number) {
  std::array<char, 48> letters{};
  std::snprintf(letters.data(), letters.size(), format, number);
  return letters.data();
}

inline std::string time_text(Time time) {
  return time == Time::endless() ? "endless" : number_text("%.2f s", time.seconds());
}

// Empty while it moves.
inline const char* why_still(const AnimationInfo& info) {
  if (info.queued) return "queued";
  if (info.paused) return "paused";
  if (info.resting) return "kept";
  if (info.rate == 0) return "rate 0";
  if (info.subclock_paused || info.subclock_rate == 0) return "subclock";
  if (info.delayed) return "delayed";
  return info.reduced ? "reduced" : "";
}

// What a bar or a plot spans: all of it, or if it is endless the cycle or the few seconds that it is in.
struct Window {
  explicit Window(const AnimationInfo& info) : length(info.total) {
    if (length != Time::endless()) return;
    length = info.cycle > Time{} && info.cycle != Time::endless() ? info.cycle : seconds(4);
    start = Time::from_ticks(info.elapsed.ticks() / length.ticks() * length.ticks());
  }

  float part_at(Time time) const {
    return length > Time{}
               ? static_cast<float>(std::clamp((time - start).seconds() / length.seconds(), 0.0, 1.0))
               : 1;
  }
  Time time_at(float part) const { return start + length * part; }

  Time start;
  Time length;
};

struct Column {
  const char* name;
  float weight;
};

// With a header that stays in view. If it gives true, end it with ImGui::EndTable.
inline bool begin_table(const char* id, std::initializer_list<Column> columns, ImGuiTableFlags more = 0) {
  const ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_Resizable |
                                ImGuiTableFlags_NoSavedSettings | more;
  if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), flags)) return false;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const Column& column : columns)
    ImGui::TableSetupColumn(column.name, ImGuiTableColumnFlags_WidthStretch, column.weight);
  ImGui::TableHeadersRow();
  return true;
}

inline void cell(std::string_view words) {
  ImGui::TableNextColumn();
  text(words);
}

// Calls `draw(index)` for the rows that are in view.
template <class Draw>
void for_visible_rows(std::size_t count, Draw draw) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      draw(static_cast<std::size_t>(row));
      ImGui::PopID();
    }
  }
}

// A framed rectangle to draw in. It is an item, so it can be hovered and dragged.
class Plot {
 public:
  Plot(const char* id, ImVec2 size)
      : corner_(ImGui::GetCursorScreenPos()), size_((std::max)(size.x, 1.f), size.y) {
    ImGui::InvisibleButton(id, size_);
    ImGui::GetWindowDrawList()->AddRectFilled(at(0, 0), at(1, 1), ImGui::GetColorU32(ImGuiCol_FrameBg, 0.5f));
  }

  // By parts of its width and height.
  ImVec2 at(float x, float y) const { return {corner_.x + x * size_.x, corner_.y + y * size_.y}; }
  void mark(float x) const {
    ImGui::GetWindowDrawList()->AddLine(at(x, 0), at(x, 1), ImGui::GetColorU32(ImGuiCol_Text));
  }

 private:
  ImVec2 corner_;
  ImVec2 size_;
};

// For x, y, z and w, and so on round.
inline ImU32 series_color(std::size_t number) {
  constexpr std::array<ImU32, 4> colors{IM_COL32(255, 120, 110, 255), IM_COL32(120, 220, 130, 255),
                                        IM_COL32(110, 175, 255, 255), IM_COL32(240, 205, 100, 255)};
  return colors[number % colors.size()];
}

}  // namespace twixt::imgui::detail
