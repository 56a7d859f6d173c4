#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <twixt/twixt.hpp>

#include "common/inspected.hpp"

namespace asteroids {

enum class Screen { title, high_scores, playing, paused, game_over, initials };
inline constexpr std::array all_screens{Screen::title,  Screen::high_scores, Screen::playing,
                                        Screen::paused, Screen::game_over,   Screen::initials};

enum class Choice { play, high_scores, quit, resume, end_game, restart, volume };

struct MenuItem {
  Choice choice;
  std::string_view label;
};

/// Empty for a screen without a menu.
std::span<const MenuItem> menu_of(Screen screen);

/// Which screen is up, and how the screens come and go. It has a clock of its own, which runs in a pause.
class Menus {
 public:
  struct Row {
    float arrival = 0;  ///< From 0 to 1, overshooting a little.
  };
  static constexpr std::size_t most_rows = 14;

  /// How one screen looks at present. Two show at once while one gives way to the other.
  struct Panel {
    float opacity = 0;
    std::array<Row, most_rows> rows{};
    std::size_t selected = 0;
    float cursor = 0;  ///< Follows `selected`.
  };

  explicit Menus(Screen first);

  void show(Screen screen);
  /// Moves the selection among `count` places, and round at the ends.
  void move(int by, std::size_t count);
  void update(twixt::Time dt) { animator_.update(dt); }

  twixt::Animator& animator() { return animator_; }

  Screen screen() const { return screen_; }
  std::size_t selected() const { return panel(screen_).selected; }
  const Panel& panel(Screen screen) const { return panels_[static_cast<std::size_t>(screen)]; }
  /// Whether the screen has been up for long enough to be read.
  bool settled() const { return !animator_.alive(settling_); }
  /// How far the game behind is darkened, from 0 to 1.
  float dim() const { return dim_; }
  /// Swings between 0 and 1.
  float pulse() const { return pulse_; }

 private:
  Panel& current() { return panels_[static_cast<std::size_t>(screen_)]; }

  Screen screen_;
  std::array<Panel, all_screens.size()> panels_{};
  float dim_ = 0;
  float pulse_ = 0;
  twixt::Handle settling_;
  twixt::Animator animator_{{.history = twixt::app::inspected_history}};
};

}  // namespace asteroids
