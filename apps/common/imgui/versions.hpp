#pragma once

#include <SDL_events.h>
#include <imgui.h>

#include <array>

#include "common/image.hpp"

// All that differs between the versions of Dear ImGui, from 1.86 to 1.92.
namespace twixt::app {

struct Mouse {
  ImVec2 position;
  std::array<bool, 3> buttons{};  ///< In ImGui's order.
};

/// Makes the context, and has ImGui's SDL back end serve it the keyboard, the clipboard and the cursors.
void start_imgui(SDL_Window* window);
void stop_imgui();
/// Takes keys, text and the wheel. The back end would put the mouse in other units than pixels.
void pass_to_imgui(const SDL_Event& event);
void new_imgui_frame(Size size, const Mouse& mouse);

bool escape_pressed(bool repeat = true);
/// Either of the two, and never a repeat.
bool enter_pressed();

ImTextureID texture_of(const Image& image);
/// Null for the font's atlas.
const Image* image_of(const ImDrawCmd& command);

}  // namespace twixt::app
