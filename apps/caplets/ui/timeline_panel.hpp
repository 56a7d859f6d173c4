#pragma once

#include "caplets/ui/dope_sheet.hpp"
#include "caplets/ui/graph_view.hpp"

namespace twixt::caplets {

/// The transport, the ruler, and the keys of the open animation as a dope sheet or as curves. It has no
/// tooltips, which would cover the keys: what the mouse can do goes to advice().
class TimelinePanel {
 public:
  explicit TimelinePanel(Editor& editor) : editor_{editor} {}

  /// Fills the current window.
  void show();
  /// Shows the whole animation, and goes on doing so as it changes.
  void fit() { zoomed_ = false; }
  /// What the mouse can do now, or null if it is elsewhere.
  [[nodiscard]] const char* advice() const { return advice_; }
  void select_all_keys();
  /// Lets go of what is being dragged.
  void cancel() { drag_ = Drag::none; }

  bool curves = false;

 private:
  enum class Drag { none, playhead, end, scale, keys, row_end, box };
  enum class Direction { undecided, time, value };

  [[nodiscard]] KeyView& view() { return curves ? static_cast<KeyView&>(graph_) : sheet_; }
  /// The first and the last time of the selected keys, if they differ.
  [[nodiscard]] std::optional<std::pair<Time, Time>> selected_range() const;
  [[nodiscard]] Time snapped_mouse_time() const;
  void advise(const char* text);
  void show_transport();
  void choose_scale();
  void show_ruler();
  void draw_ruler(glm::vec2 corner, float height) const;
  void show_lanes();
  void track_mouse(glm::vec2 mouse);
  void press(glm::vec2 mouse, const KeyHit& hit);
  void drag_keys(glm::vec2 mouse);
  void release();
  void show_key_menu();
  void draw_lanes(glm::vec2 mouse);

  Editor& editor_;
  DopeSheet sheet_{editor_};
  GraphView graph_{editor_};
  Lanes lanes_;
  bool zoomed_ = false;
  const char* advice_ = nullptr;

  Drag drag_ = Drag::none;
  Direction direction_ = Direction::undecided;
  glm::vec2 pressed_at_{};
  KeyHit pressed_;
  KeySet selected_before_;
  Components pressed_numbers_{};
  Time pivot_{};  ///< While keys are scaled, the end of their range that stays.
  Time grabbed_time_{};
};

}  // namespace twixt::caplets
