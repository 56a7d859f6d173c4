#include "caplets/ui/theme.hpp"

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <initializer_list>

#include "common/imgui/font.hpp"

namespace twixt::caplets {

void apply_theme(float scale) {
  app::load_font(scale);
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  style.WindowPadding = {10, 8};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 11;
  style.DisabledAlpha = 0.4f;
  style.ScaleAllSizes(scale);

  const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
  };
  set(ink::text, {ImGuiCol_Text});
  set(ink::faint, {ImGuiCol_TextDisabled});
  set(ink::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
  set(ink::well, {ImGuiCol_MenuBarBg, ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  set(ink::control, {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border, ImGuiCol_FrameBgHovered,
                     ImGuiCol_FrameBgActive, ImGuiCol_ScrollbarGrab});
  set(ink::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrabHovered});
  set(ink::accent, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_PlotHistogram,
                    ImGuiCol_TextSelectedBg});
  set(ink::bright_accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(faded(ink::well, 0.55f), {ImGuiCol_ModalWindowDimBg});
}

ImU32 to_ink(Color color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1}); }

ImU32 faded(ImU32 color, float opacity) {
  return (color & ~IM_COL32_A_MASK) | ImU32(opacity * 255) << IM_COL32_A_SHIFT;
}

void tooltip(const char* text) {
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyMouseDown())
    ImGui::SetTooltip("%s", text);
}

void heading(const char* text) {
  ImGui::Spacing();
  ImGui::Separator();
  paragraph(text, ink::faint);
}

void paragraph(const std::string& text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

bool button(const char* label, bool enabled, ImVec2 size) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label, size);
  ImGui::EndDisabled();
  return pressed;
}

bool lit_button(const char* label, bool on, ImU32 lit, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? lit : ink::control);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? faded(lit, 0.85f) : ink::hovered);
  const bool pressed = ImGui::Button(label, size);
  ImGui::PopStyleColor(2);
  return pressed;
}

bool text_row(const std::string& text, bool selected, ImU32 dot, float indent) {
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2{indent, 0};
  ImGui::PushID(text.c_str());
  ImGui::PushStyleColor(ImGuiCol_HeaderHovered, selected ? ink::accent : ink::hovered);
  const bool pressed = ImGui::Selectable("", selected);
  ImGui::PopStyleColor();
  ImGui::PopID();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (dot != 0) {
    list.AddCircleFilled(im(corner + em(0.5f)), em(0.42f), ink::hovered);
    list.AddCircleFilled(im(corner + em(0.5f)), em(0.35f), dot);
  }
  list.AddText({corner.x + em(dot != 0 ? 1.3f : 0.2f), corner.y}, ink::text, text.c_str());
  return pressed;
}

void draw_diamond(ImDrawList& list, glm::vec2 center, float radius, ImU32 fill, ImU32 outline) {
  list.AddNgonFilled(im(center), radius, fill, 4);
  list.AddNgon(im(center), radius + 0.5f, outline, 4, em(0.09f));
}

void fill_diamond(ImDrawList& list, glm::vec2 center, float radius, ImU32 fill) {
  center = glm::floor(center) + 0.5f;
  radius = std::floor(radius) + 0.5f;
  const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
  list.PrimReserve(6, 4);
  list.PrimQuadUV({center.x, center.y - radius}, {center.x + radius, center.y}, {center.x, center.y + radius},
                  {center.x - radius, center.y}, white, white, white, white, fill);
}

void draw_box(ImDrawList& list, glm::vec2 from, glm::vec2 to) {
  list.AddRectFilled(im(glm::min(from, to)), im(glm::max(from, to)), faded(ink::accent, 0.2f));
  list.AddRect(im(glm::min(from, to)), im(glm::max(from, to)), ink::bright_accent);
}

bool icon_button(const char* id, Icon icon, float width_in_heights) {
  ImGui::PushID(id);
  const bool pressed =
      ImGui::Button("", {ImGui::GetFrameHeight() * width_in_heights, ImGui::GetFrameHeight()});
  ImGui::PopID();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::vec2 center = (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.f;
  const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
  // Icons are drawn in a square from -1 to 1.
  const auto at = [&](float x, float y) { return center + glm::vec2{x, y} * em(0.38f); };
  const auto arrow = [&](float base, float tip, float half) {
    const float clockwise = tip > base ? half : -half;
    list.AddTriangleFilled(im(at(base, -clockwise)), im(at(tip, 0)), im(at(base, clockwise)), color);
  };
  const auto bar = [&](float left, float right) {
    list.AddRectFilled(im(at(left, -1)), im(at(right, 1)), color);
  };
  switch (icon) {
    case Icon::play: arrow(-0.7f, 1.1f, 1.1f); break;
    case Icon::pause: bar(-0.8f, -0.25f), bar(0.25f, 0.8f); break;
    case Icon::to_start: bar(-1, -0.6f), arrow(0.9f, -0.6f, 1); break;
    case Icon::previous_key:
      arrow(-0.4f, -1.3f, 0.7f), list.AddNgonFilled(im(at(0.6f, 0)), em(0.27f), color, 4);
      break;
    case Icon::next_key:
      arrow(0.4f, 1.3f, 0.7f), list.AddNgonFilled(im(at(-0.6f, 0)), em(0.27f), color, 4);
      break;
  }
  return pressed;
}

}  // namespace twixt::caplets
