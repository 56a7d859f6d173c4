#pragma once

#include <SDL_events.h>

#include <deque>
#include <string>

#include "caplets/ui/interface.hpp"
#include "common/imgui/versions.hpp"
#include "common/window.hpp"

namespace twixt::caplets {

/// Joins the interface to a window: events in, pixels out.
class EditorWindow {
 public:
  static constexpr app::Size default_size{1280, 720};

  /// Throws app::NoDisplay.
  EditorWindow(Workspace& workspace, app::Size size);
  EditorWindow(const EditorWindow&) = delete;
  EditorWindow& operator=(const EditorWindow&) = delete;
  ~EditorWindow();

  /// Until the user quits. It sleeps while nothing moves.
  void run();
  /// Takes input, draws and presents, without waiting.
  void frame(double seconds_passed);

 private:
  std::optional<KeyPress> take_input();
  void apply(const SDL_Event& event, std::optional<KeyPress>& key);

  Workspace& workspace_;
  app::Window window_;
  Interface interface_;
  app::Image image_;
  std::string title_;
  std::deque<SDL_Event> events_;
  app::Mouse mouse_;
  float theme_scale_ = 0;
  int frames_since_input_ = 0;
};

}  // namespace twixt::caplets
