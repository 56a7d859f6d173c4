#pragma once

#include <span>

#include "caplets/ui/key_view.hpp"

namespace twixt::caplets {

/// The keys of the whole figure: a line for all of them, one for each joint that has keys or is selected, and
/// one for each row of the active joint.
class DopeSheet : public KeyView {
 public:
  explicit DopeSheet(Editor& editor) : editor_{editor} {}

  float lay_out(const Lanes& lanes, bool dragging) override;
  [[nodiscard]] KeyHit hit(glm::vec2 mouse) const override;
  [[nodiscard]] KeySet keys_between(glm::vec2 low, glm::vec2 high) const override;
  void click_label(glm::vec2 mouse) override;
  void draw_labels(ImDrawList& list) const override;
  void draw_keys(ImDrawList& list) const override;

 private:
  struct Line {
    std::optional<std::size_t> caplet{};  ///< None for the whole figure.
    std::optional<Property> property{};   ///< None for all that the caplet has.
    std::vector<RowId> rows{};
    std::map<Time, bool> marks{};  ///< The times of its keys, and whether one there is selected.
  };
  /// What the lines were made from.
  struct Source {
    std::uint64_t revision = 0;
    std::size_t animation = 0;
    std::vector<std::size_t> selection{};
    KeySet keys{};
  };

  void refresh();
  void make_lines();
  [[nodiscard]] const Line* line_at(float y) const;
  [[nodiscard]] float top_of(const Line& line) const;
  [[nodiscard]] std::span<const Line> visible_lines() const;
  [[nodiscard]] KeySet keys_of(const Line& line, Time from, Time to) const;
  void draw_row(ImDrawList& list, const Row& row, float top) const;

  Editor& editor_;
  Lanes lanes_;
  Source source_;
  std::vector<Line> lines_;
  std::optional<std::size_t> scrolled_to_;
};

}  // namespace twixt::caplets
