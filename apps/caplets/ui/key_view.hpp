#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <optional>

#include "caplets/editor/editor.hpp"

// What the dope sheet and the graph view have in common.
namespace twixt::caplets {

inline constexpr std::array<const char*, all_properties.size()> property_labels{"Position", "Rotation",
                                                                                "Radius", "Colour", "Sound"};

/// Where times lie on the screen.
struct TimeScale {
  float left = 0;  ///< The pixel of `first`.
  float width = 1;
  double first = 0;  ///< In seconds, as is `span`.
  double span = 1;

  [[nodiscard]] float x_of(Time time) const { return left + float((time.seconds() - first) / span) * width; }
  [[nodiscard]] Time time_at(float x) const {
    return seconds(std::max(first + span * (x - left) / width, 0.0));
  }
};

/// In pixels of the screen. Labels are to the left of the lanes.
struct Lanes {
  TimeScale scale{};
  float labels_left = 0;
  float left = 0;
  float top = 0;  ///< Of the first line, which may be scrolled out of sight.
  float visible_top = 0;
  float visible_bottom = 0;

  [[nodiscard]] float right() const { return scale.left + scale.width; }
};

/// What the mouse is on in the lanes.
struct KeyHit {
  KeySet keys{};
  std::vector<RowId> rows{};  ///< Where a double click adds keys.
  bool row_end = false;       ///< The end of the one row, which has a length of its own.
  std::size_t component = 0;  ///< Of the key's value, in the graph.
};

class KeyView {
 public:
  KeyView() = default;
  KeyView(const KeyView&) = delete;
  KeyView& operator=(const KeyView&) = delete;
  virtual ~KeyView() = default;

  /// Comes first in each frame, and gives the height that it needs. While `dragging`, nothing may slide.
  virtual float lay_out(const Lanes& lanes, bool dragging) = 0;
  [[nodiscard]] virtual KeyHit hit(glm::vec2 mouse) const = 0;
  [[nodiscard]] virtual KeySet keys_between(glm::vec2 low, glm::vec2 high) const = 0;
  virtual void click_label(glm::vec2 mouse) = 0;
  virtual void draw_labels(ImDrawList& list) const = 0;
  virtual void draw_keys(ImDrawList& list) const = 0;
};

}  // namespace twixt::caplets
