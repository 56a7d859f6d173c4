#pragma once

// What the viewers of a model and of a machine share.

#include <string_view>

#include "gallery/scene.hpp"

namespace twixt::gallery::viewer {

inline constexpr float list_width = 252;
inline constexpr Rect stage_area{0, 0, wide_area.width - list_width - theme::gap, scene_height};
inline constexpr Rect view_area{8, 8, stage_area.width - 16, scene_height - 56};
inline constexpr Rect list_area{wide_area.width - list_width, 0, list_width, scene_height};

inline constexpr float control_top = scene_height - 40;
inline constexpr Rect pause_button{12, control_top, 60, 28};
inline constexpr Rect mesh_button{512, control_top, 54, 28};
inline constexpr Rect skeleton_button{572, control_top, 72, 28};
inline constexpr Rect page_button{list_area.x + list_width - 92, 8, 84, 24};

/// One line, which loses its middle if it is too long.
void draw_label(Canvas& canvas, Rect area, std::string_view text, Color color);
void draw_button(Canvas& canvas, Rect area, std::string_view text, bool lit);
/// The knob is at `part`, from 0 to 1.
void draw_slider(Canvas& canvas, Rect area, float part);
/// Fills a row as far as a weight.
void draw_weight(Canvas& canvas, Rect row, float weight);
/// The panel at the right, with its button if it has several pages.
void draw_list_panel(Canvas& canvas, std::string_view title, std::size_t page, std::size_t pages);

}  // namespace twixt::gallery::viewer
