#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "caplets/editor/workspace.hpp"
#include "caplets/ui/animation_panel.hpp"
#include "caplets/ui/commands.hpp"
#include "caplets/ui/dialogs.hpp"
#include "caplets/ui/inspector.hpp"
#include "caplets/ui/lists.hpp"
#include "caplets/ui/timeline_panel.hpp"
#include "caplets/ui/view_panel.hpp"
#include "common/audio/speaker.hpp"

namespace twixt::caplets {

struct KeyPress {
  Shortcut shortcut{};
  bool repeat = false;
};

/// All that is in the window: it lays the panels out, runs commands and plays the figure.
class Interface {
 public:
  /// `examples` are figure files for the menu.
  Interface(Workspace& workspace, std::vector<std::filesystem::path> examples);

  /// One frame, between ImGui's NewFrame and Render.
  void show(Time dt, std::optional<KeyPress> key);

  /// Whether the picture changes without any input.
  [[nodiscard]] bool animating() const;
  /// Whether a dialog or a text field is on its way, which the next input is meant for.
  [[nodiscard]] bool settling() const { return settling_frames_ > 0; }

 private:
  [[nodiscard]] std::vector<Menu> menus();
  [[nodiscard]] Menu file_menu();
  [[nodiscard]] Menu edit_menu();
  [[nodiscard]] Menu figure_menu();
  [[nodiscard]] Menu animation_menu();
  [[nodiscard]] Menu view_menu();
  [[nodiscard]] Menu play_menu();
  [[nodiscard]] static const Command* command_for(const std::vector<Menu>& menus, const KeyPress& key);
  void show_panels(Time dt);
  void show_status(Time dt);
  void play_sound(const std::string& sound);
  /// Gives the height of the timeline, whose top edge the user may drag.
  float timeline_height(float bottom, float most);
  void start_renaming();
  void select_all();
  void escape();

  Workspace& workspace_;
  Editor& editor_;
  std::vector<std::filesystem::path> examples_;
  ViewPanel view_{editor_};
  TimelinePanel timeline_{editor_};
  Inspector inspector_{editor_};
  AnimationPanel animation_panel_{editor_};
  CapletTree tree_{editor_};
  Dialogs dialogs_{workspace_};

  app::Speaker speaker_;
  std::map<std::string, app::Sound> sounds_;  ///< Null for one that failed to load.
  std::string hint_;
  Time hint_left_{};
  int documents_seen_ = 0;
  int settling_frames_ = 0;
  enum class Renaming { nothing, caplet, animation };
  Renaming rename_due_ = Renaming::nothing;
  bool resizing_ = false;
  /// In ems: with the dope sheet, and with the curves.
  std::array<float, 2> timeline_heights_{16, 21};
};

}  // namespace twixt::caplets
