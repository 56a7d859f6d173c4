#pragma once

#include "caplets/ui/key_view.hpp"

namespace twixt::caplets {

/// The curves of one row, over an axis of values: that of the selected keys, or else one of the active joint.
class GraphView : public KeyView {
 public:
  explicit GraphView(Editor& editor) : editor_{editor} {}

  float lay_out(const Lanes& lanes, bool dragging) override;
  [[nodiscard]] KeyHit hit(glm::vec2 mouse) const override;
  [[nodiscard]] KeySet keys_between(glm::vec2 low, glm::vec2 high) const override;
  void click_label(glm::vec2 mouse) override;
  void draw_labels(ImDrawList& list) const override;
  void draw_keys(ImDrawList& list) const override;

  /// How much more a value is one pixel higher.
  [[nodiscard]] float value_per_pixel() const;
  /// The numbers that the curves show at a time.
  [[nodiscard]] Components shown_at(Time time) const;

 private:
  struct Dot {
    KeyRef key;
    std::size_t component;
    glm::vec2 place;
  };

  void choose_row();
  void sample_curves();
  void fit_values();
  [[nodiscard]] float y_of(float value) const;
  [[nodiscard]] std::vector<Dot> dots() const;
  [[nodiscard]] std::vector<float> grid_values() const;

  Editor& editor_;
  Lanes lanes_;
  std::optional<std::size_t> active_;
  std::optional<RowId> id_;
  std::vector<Components> samples_;  ///< Evenly spaced over the lanes, up to the animation's end.
  float low_ = 0;
  float high_ = 1;
};

}  // namespace twixt::caplets
