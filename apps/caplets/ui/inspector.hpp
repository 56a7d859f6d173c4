#pragma once

#include <functional>
#include <string>

#include "caplets/editor/editor.hpp"
#include "caplets/ui/ease_picker.hpp"
#include "caplets/ui/fields.hpp"

namespace twixt::caplets {

/// The values of the active caplet at the playhead, and the selected keys with their rows.
class Inspector {
 public:
  explicit Inspector(Editor& editor) : editor_{editor} {}

  /// Fills the current window.
  void show();
  void start_renaming() { name_.focus(); }

  std::function<void(const std::string&)> play_sound;
  std::function<void()> choose_wav;

 private:
  void show_parent();
  void show_numbers(Property property);
  void show_color();
  void show_links();
  void show_keys();
  void show_sounds(const std::string& sound);
  void show_row(const Row& row);

  Editor& editor_;
  EasePicker ease_picker_;
  NameField name_;
  /// While a field is in use: the angles that it shows, of the many that give its rotation.
  Components held_angles_{};
};

}  // namespace twixt::caplets
