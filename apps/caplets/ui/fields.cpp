#include "caplets/ui/fields.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <cmath>

#include "caplets/editor/keying.hpp"
#include "caplets/ui/theme.hpp"

namespace twixt::caplets {

void field(const char* label) {
  constexpr float label_width = 4.9f;  // In ems.
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label);
  ImGui::SameLine(em(label_width));
  ImGui::SetNextItemWidth(-1);
}

std::optional<Time> time_field(const char* id, Time time, Time most) {
  float value = float(time.seconds());
  if (!ImGui::DragFloat(id, &value, 0.01f, 0, float(most.seconds()), "%g s",
                        ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat) ||
      !std::isfinite(value)) {
    return std::nullopt;
  }
  return snapped(seconds(value),
                 ImGui::GetIO().WantTextInput ? Time{std::chrono::milliseconds{1}} : time_step);
}

std::optional<std::string> NameField::show(const std::string& name) {
  if (!editing_) text_ = name;
  field("Name");
  if (std::exchange(focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::InputText("##name", &text_, ImGuiInputTextFlags_AutoSelectAll);
  const bool ended = std::exchange(editing_, ImGui::IsItemActive()) && !editing_;
  return ended ? std::optional{text_} : std::nullopt;
}

}  // namespace twixt::caplets
