#pragma once

#include <SDL_keycode.h>

#include <functional>
#include <string>
#include <vector>

namespace twixt::caplets {

struct Shortcut {
  SDL_Keycode key = SDLK_UNKNOWN;
  bool control = false;
  bool shift = false;
  bool operator==(const Shortcut&) const = default;
};

/// An entry of a menu. One with no label is a dividing line.
struct Command {
  std::string label{};
  std::vector<Shortcut> shortcuts{};  ///< The menu shows the first.
  std::function<void()> run{};
  bool enabled = true;
  bool repeats = false;  ///< While its key is held.
  bool checked = false;
};

struct Menu {
  const char* title;
  std::vector<Command> commands;
};

/// Shows the menu bar, and gives the command that was chosen from it.
const Command* show_menus(const std::vector<Menu>& menus);

const Command* find_command(const std::vector<Menu>& menus, const Shortcut& shortcut);

}  // namespace twixt::caplets
