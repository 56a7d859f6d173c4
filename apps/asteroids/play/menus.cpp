#include "asteroids/play/menus.hpp"

namespace asteroids {
namespace {

using namespace std::chrono_literals;
namespace ease = twixt::ease;

constexpr MenuItem title_menu[] = {
    {Choice::play, "PLAY"}, {Choice::high_scores, "HIGH SCORES"}, {Choice::quit, "QUIT"}};
constexpr MenuItem pause_menu[] = {{Choice::resume, "RESUME"},
                                   {Choice::end_game, "END GAME"},
                                   {Choice::restart, "RESTART"},
                                   {Choice::volume, "VOLUME"}};

constexpr auto fade_in = 300ms;
constexpr auto fade_out = 160ms;
constexpr auto row_entry = 450ms;
constexpr auto row_stagger = 45ms;
constexpr auto settling_time = 1200ms;
constexpr auto pulse_time = 700ms;
constexpr float cursor_stiffness = 520;
constexpr float cursor_damping = 32;

float dim_behind(Screen screen) {
  switch (screen) {
    case Screen::playing: return 0;
    case Screen::title:
    case Screen::game_over: return 0.45f;
    case Screen::high_scores:
    case Screen::paused:
    case Screen::initials: break;
  }
  return 0.7f;
}

}  // namespace

std::span<const MenuItem> menu_of(Screen screen) {
  if (screen == Screen::title) return title_menu;
  if (screen == Screen::paused) return pause_menu;
  return {};
}

Menus::Menus(Screen first) : screen_{first}, dim_{dim_behind(first)} {
  animator_.from_to(&pulse_, 0, 1,
                    {.duration = pulse_time,
                     .ease = ease::in_out_sine,
                     .cycles = twixt::endless,
                     .repeat = twixt::Repeat::ping_pong});
  show(first);
}

void Menus::show(Screen screen) {
  animator_.to(&current().opacity, 0, {fade_out, ease::out_quad});
  screen_ = screen;
  Panel& panel = current();
  animator_.to(&panel.opacity, 1, {fade_in, ease::out_quad});
  animator_.to(&dim_, dim_behind(screen), {fade_in, ease::out_quad});

  animator_.cancel_target(&panel.cursor);
  panel.selected = 0;
  panel.cursor = 0;
  for (Row& row : panel.rows) {
    animator_.cancel_target(&row.arrival);
    row.arrival = 0;
  }
  twixt::Timeline entry;
  entry.stagger(panel.rows, &Row::arrival, 1, {row_entry, ease::out_back}, {.each = row_stagger});
  animator_.play(entry);

  animator_.cancel(settling_);
  settling_ = animator_.after(settling_time, [] {});
}

void Menus::move(int by, std::size_t count) {
  Panel& panel = current();
  panel.selected = (panel.selected + count + static_cast<std::size_t>(by)) % count;
  animator_.spring(&panel.cursor, static_cast<float>(panel.selected),
                   {.stiffness = cursor_stiffness, .damping = cursor_damping});
}

}  // namespace asteroids
