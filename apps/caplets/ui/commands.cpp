#include "caplets/ui/commands.hpp"

#include "common/imgui/versions.hpp"

#include <SDL_keyboard.h>
#include <imgui.h>

#include <algorithm>

namespace twixt::caplets {
namespace {

std::string shortcut_text(const Command& command) {
  if (command.shortcuts.empty()) return {};
  const Shortcut& shortcut = command.shortcuts.front();
  return std::string{shortcut.control ? "Ctrl+" : ""} + (shortcut.shift ? "Shift+" : "") +
         SDL_GetKeyName(shortcut.key);
}

}  // namespace

const Command* show_menus(const std::vector<Menu>& menus) {
  const Command* chosen = nullptr;
  if (!ImGui::BeginMainMenuBar()) return chosen;
  for (const Menu& menu : menus) {
    if (!ImGui::BeginMenu(menu.title)) continue;
    for (const Command& command : menu.commands) {
      if (command.label.empty()) {
        ImGui::Separator();
      } else if (ImGui::MenuItem(command.label.c_str(), shortcut_text(command).c_str(), command.checked,
                                 command.enabled)) {
        chosen = &command;
      }
    }
    if (app::escape_pressed()) ImGui::CloseCurrentPopup();
    ImGui::EndMenu();
  }
  ImGui::EndMainMenuBar();
  return chosen;
}

const Command* find_command(const std::vector<Menu>& menus, const Shortcut& shortcut) {
  for (const Menu& menu : menus) {
    for (const Command& command : menu.commands) {
      if (command.enabled && std::ranges::find(command.shortcuts, shortcut) != command.shortcuts.end())
        return &command;
    }
  }
  return nullptr;
}

}  // namespace twixt::caplets
