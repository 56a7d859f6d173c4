#pragma once

#include <optional>

#include "caplets/editor/editor.hpp"

// The two lists on the left. Each fills the current window, and gives whether a name was double-clicked.
namespace twixt::caplets {

/// The root and the caplets, each beneath its parent. Dropping one on another makes it its child.
class CapletTree {
 public:
  explicit CapletTree(Editor& editor) : editor_{editor} {}
  bool show();

 private:
  /// Gives whether it was double-clicked.
  bool show_entry(const std::vector<TreeEntry>& tree, std::size_t line);
  void click(const std::vector<TreeEntry>& tree, std::size_t line);

  Editor& editor_;
  std::optional<std::size_t> last_active_;
  std::size_t dragged_ = 0;
};

/// The shape at rest and the animations, with buttons that add, copy and delete one.
bool show_animation_list(Editor& editor);

}  // namespace twixt::caplets
