#pragma once

#include "asteroids/model/high_scores.hpp"
#include "asteroids/play/menus.hpp"
#include "common/canvas.hpp"

// Where the things that a mouse can point at lie: in the pixels of a window of the usual size, from its
// middle. The screens draw them there.
namespace asteroids::layout {

using twixt::app::Rect;

/// `row` may lie between two rows, as the cursor does on its way.
constexpr Rect menu_row(Screen screen, float row) {
  constexpr float spacing = 48;
  const float first = screen == Screen::title ? 90.f : 55.f;
  return {-170, first + row * spacing - 21, 340, 42};
}

/// Bar 1 is the quietest.
constexpr Rect volume_bar(Rect row, int bar) {
  constexpr float spacing = 14;
  return {row.center().x + static_cast<float>(bar - 1) * spacing + 10, row.y, spacing, row.height};
}

/// The letters of the initials, and after them the button that accepts them.
constexpr Rect initial(float place) {
  constexpr float spacing = 100;
  return {(place - initials_length / 2.f) * spacing - 42, 10, 84, 100};
}
constexpr Rect arrow_above(Rect box) { return {box.x, box.y - 36, box.width, 36}; }
constexpr Rect arrow_below(Rect box) { return {box.x, box.y + box.height, box.width, 36}; }

}  // namespace asteroids::layout
