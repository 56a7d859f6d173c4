#include "caplets/ui/ease_picker.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <array>

#include "caplets/ui/theme.hpp"
#include "common/imgui/versions.hpp"

namespace twixt::caplets {
namespace {

constexpr std::array families{"sine", "quad", "cubic", "quart",   "quint",
                              "expo", "circ", "back",  "elastic", "bounce"};
constexpr std::array directions{"in", "out", "in_out"};
constexpr std::array direction_labels{"Start slowly", "End slowly", "Both"};

/// A button with the curve on it. There is room above and below for those that overshoot.
bool curve_button(const char* id, const Ease& ease, glm::vec2 size, bool lit) {
  ImGui::PushID(id);
  ImGui::PushStyleColor(ImGuiCol_Button, lit ? ink::accent : ink::well);
  const bool pressed = ImGui::Button("", im(size));
  ImGui::PopStyleColor();
  ImGui::PopID();
  const glm::vec2 corner = vec(ImGui::GetItemRectMin());
  const auto at = [&](float x, float y) {
    return im(corner + size * glm::vec2{0.08f + 0.84f * x, 0.78f - 0.56f * y});
  };
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.PushClipRect(im(corner), im(corner + size), true);
  for (const float y : {0.f, 1.f}) draw.AddLine(at(0, y), at(1, y), faded(ink::faint, 0.25f));
  const int steps = int(size.x);
  for (int i = 0; i <= steps; ++i)
    draw.PathLineTo(at(float(i) / float(steps), ease(float(i) / float(steps))));
  draw.PathStroke(lit ? ink::text : ink::bright_accent, 0, em(0.11f));
  draw.PopClipRect();
  return pressed;
}

}  // namespace

std::optional<Ease> EasePicker::show(const Ease& current) {
  const std::string name = to_string(current);
  const float width = ImGui::GetContentRegionAvail().x;
  bool open = curve_button("curve", current, {width, em(2.6f)}, false);
  tooltip("How the value travels from this key to the next. Click to choose");
  open |= ImGui::Button(("Ease to next: " + name + "###ease").c_str(), {width, 0});
  if (open) {
    ImGui::OpenPopup("eases");
    typed_ = name;
    error_.clear();
  }
  if (!ImGui::BeginPopup("eases")) return std::nullopt;
  std::optional<Ease> chosen = show_sheet(name);
  if (chosen || app::escape_pressed()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen;
}

std::optional<Ease> EasePicker::show_sheet(const std::string& current) {
  std::optional<Ease> chosen;
  const glm::vec2 cell{em(3.4f), em(3.2f)};
  const auto column = [&](std::size_t index) { return em(6.8f) + float(index) * (cell.x + em(0.3f)); };
  const auto offer = [&](const std::string& name) {
    const Ease ease = *ease::parse(name);
    if (curve_button(name.c_str(), ease, cell, to_string(ease) == current)) chosen = ease;
    tooltip(name.c_str());
  };
  ImGui::NewLine();
  for (std::size_t i = 0; i < families.size(); ++i) {
    ImGui::SameLine(column(i) + (cell.x - ImGui::CalcTextSize(families[i]).x) / 2);
    ImGui::TextDisabled("%s", families[i]);
  }
  for (std::size_t row = 0; row < directions.size(); ++row) {
    ImGui::TextDisabled("%s", direction_labels[row]);
    for (std::size_t i = 0; i < families.size(); ++i) {
      ImGui::SameLine(column(i));
      offer(std::string{directions[row]} + "_" + families[i]);
    }
  }
  ImGui::TextDisabled("Others");
  std::size_t next = 0;
  for (const char* name : {"linear", "steps(1)", "steps(4)"}) {
    ImGui::SameLine(column(next++));
    offer(name);
  }
  ImGui::SameLine(column(next));
  ImGui::BeginGroup();
  ImGui::TextDisabled("Or type one, such as cubic-bezier(0.3, 0, 0, 1)");
  ImGui::SetNextItemWidth(column(families.size()) - column(next) - em(0.3f));
  if (ImGui::InputText("##typed", &typed_,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    const Result<Ease> parsed = ease::parse(typed_);
    if (parsed) chosen = *parsed;
    error_ = parsed ? "" : parsed.error().message;
  }
  ImGui::EndGroup();
  if (!error_.empty()) paragraph(error_, ink::error);
  return chosen;
}

}  // namespace twixt::caplets
