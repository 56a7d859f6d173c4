#include "common/imgui/versions.hpp"

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#elif __has_include(<imgui_impl_sdl.h>)
#include <imgui_impl_sdl.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <cstdint>

// From 1.87 on, input goes through a queue of events, and keys have numbers of their own.
#define TWIXT_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)

namespace twixt::app {

void start_imgui(SDL_Window* window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if TWIXT_IMGUI_QUEUES_INPUT
  // The programs spread events over frames themselves.
  io.ConfigInputTrickleEventQueue = false;
#endif
  // The one initialiser that every version has in this form. It touches no OpenGL.
  ImGui_ImplSDL2_InitForOpenGL(window, nullptr);
}

void stop_imgui() {
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void pass_to_imgui(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
    return;
  ImGui_ImplSDL2_ProcessEvent(&event);
#if !TWIXT_IMGUI_QUEUES_INPUT
  // This back end reads the modifiers as they are now, which may be several events ahead.
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
    io.KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
    io.KeyAlt = (event.key.keysym.mod & KMOD_ALT) != 0;
  }
#endif
}

void new_imgui_frame(Size size, const Mouse& mouse) {
  ImGui_ImplSDL2_NewFrame();
  // The back end has read the mouse as it is now, which may be several events ahead.
  ImGuiIO& io = ImGui::GetIO();
#if TWIXT_IMGUI_QUEUES_INPUT
  io.AddMousePosEvent(mouse.position.x, mouse.position.y);
  for (std::size_t i = 0; i < mouse.buttons.size(); ++i) io.AddMouseButtonEvent(int(i), mouse.buttons[i]);
#else
  io.MousePos = mouse.position;
  std::ranges::copy(mouse.buttons, io.MouseDown);
#endif
  io.DisplaySize = {float(size.width), float(size.height)};
  io.DisplayFramebufferScale = {1, 1};
  ImGui::NewFrame();
}

#if TWIXT_IMGUI_QUEUES_INPUT

bool escape_pressed(bool repeat) { return ImGui::IsKeyPressed(ImGuiKey_Escape, repeat); }

bool enter_pressed() {
  return ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
}

#else

bool escape_pressed(bool repeat) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), repeat); }

bool enter_pressed() {
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) ||
         ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_KeyPadEnter), false);
}

#endif

// ImTextureID is a pointer before 1.91.4 and an integer since, and only a C cast fits both.
// NOLINTBEGIN(performance-no-int-to-ptr)
ImTextureID texture_of(const Image& image) { return (ImTextureID) reinterpret_cast<std::uintptr_t>(&image); }

const Image* image_of(const ImDrawCmd& command) {
#if IMGUI_VERSION_NUM >= 19200
  const ImTextureID texture = command.TexRef._TexData != nullptr ? ImTextureID{} : command.GetTexID();
#else
  const ImTextureID texture = command.GetTexID();
#endif
  return reinterpret_cast<const Image*>((std::uintptr_t)texture);
}
// NOLINTEND(performance-no-int-to-ptr)

}  // namespace twixt::app
