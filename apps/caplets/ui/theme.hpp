#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <string>

#include <twixt/types.hpp>

// The look of the interface, and the small widgets that its panels share.
namespace twixt::caplets {

namespace ink {
inline constexpr ImU32 text = IM_COL32(228, 231, 238, 255);
inline constexpr ImU32 faint = IM_COL32(146, 153, 170, 255);
inline constexpr ImU32 panel = IM_COL32(35, 38, 47, 255);
inline constexpr ImU32 well = IM_COL32(24, 26, 33, 255);
inline constexpr ImU32 control = IM_COL32(54, 59, 73, 255);
inline constexpr ImU32 hovered = IM_COL32(72, 79, 98, 255);
inline constexpr ImU32 accent = IM_COL32(56, 118, 222, 255);
inline constexpr ImU32 bright_accent = IM_COL32(104, 164, 255, 255);
inline constexpr ImU32 selected = IM_COL32(255, 196, 56, 255);
inline constexpr ImU32 record = IM_COL32(200, 62, 66, 255);
inline constexpr ImU32 error = IM_COL32(255, 130, 120, 255);
inline constexpr ImU32 axes[] = {IM_COL32(236, 72, 80, 255), IM_COL32(62, 184, 84, 255),
                                 IM_COL32(62, 128, 250, 255)};
}  // namespace ink

/// Loads the font and sets the style of the current context. `scale` is above 1 on a high-DPI display.
void apply_theme(float scale);

/// The height of the font, in which all sizes are given.
inline float em(float count = 1) { return count * ImGui::GetFontSize(); }
inline ImVec2 im(glm::vec2 v) { return {v.x, v.y}; }
inline glm::vec2 vec(ImVec2 v) { return {v.x, v.y}; }

ImU32 to_ink(Color color);
ImU32 faded(ImU32 color, float opacity);

/// For the last item.
void tooltip(const char* text);
void heading(const char* text);
/// Wrapped, and never taken for a format string.
void paragraph(const std::string& text, ImU32 color = ink::text);
bool button(const char* label, bool enabled = true, ImVec2 size = {});
/// A button that is lit while `on`.
bool lit_button(const char* label, bool on, ImU32 lit = ink::accent, ImVec2 size = {});
/// A row that shows `text` as it is, even with the "##" that ImGui would hide.
bool text_row(const std::string& text, bool selected, ImU32 dot = 0, float indent = 0);

enum class Icon { play, pause, to_start, previous_key, next_key };
bool icon_button(const char* id, Icon icon, float width_in_heights = 1);
void draw_diamond(ImDrawList& list, glm::vec2 center, float radius, ImU32 fill, ImU32 outline);
/// On whole pixels and with no soft edge, which is many times as quick to paint.
void fill_diamond(ImDrawList& list, glm::vec2 center, float radius, ImU32 fill);
/// The box that is being dragged round things.
void draw_box(ImDrawList& list, glm::vec2 from, glm::vec2 to);

}  // namespace twixt::caplets
