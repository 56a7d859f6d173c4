#pragma once

#include "caplets/editor/editor.hpp"
#include "caplets/ui/fields.hpp"

namespace twixt::caplets {

/// The name and the timing of the open animation, and the preview of a fade from it.
class AnimationPanel {
 public:
  explicit AnimationPanel(Editor& editor) : editor_{editor} {}

  /// Fills the current window.
  void show();
  void start_renaming() { name_.focus(); }

 private:
  void show_fade();

  Editor& editor_;
  NameField name_;
  std::string fade_to_;
  Time fade_time_ = std::chrono::milliseconds{300};
};

}  // namespace twixt::caplets
