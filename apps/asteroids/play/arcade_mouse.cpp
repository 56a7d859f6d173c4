// What the mouse does on each screen.

#include "asteroids/play/arcade.hpp"
#include "asteroids/play/layout.hpp"

namespace asteroids {
namespace {

std::optional<std::size_t> menu_row_at(Screen screen, Vec2 place) {
  for (std::size_t row = 0; row < menu_of(screen).size(); ++row) {
    if (layout::menu_row(screen, static_cast<float>(row)).contains(place)) return row;
  }
  return std::nullopt;
}

}  // namespace

void Arcade::select(std::size_t place, std::size_t count) {
  if (place != menus_.selected())
    move_selection(static_cast<int>(place) - static_cast<int>(menus_.selected()), count);
}

void Arcade::point(Vec2 place) {
  if (const auto row = menu_row_at(menus_.screen(), place)) select(*row, menu_of(menus_.screen()).size());
}

void Arcade::click(Vec2 place) {
  if (!running_) return;
  switch (menus_.screen()) {
    case Screen::title:
    case Screen::paused: click_menu(place); break;
    case Screen::initials: click_initials(place); break;
    case Screen::game_over:
    case Screen::high_scores: command(Command::confirm); break;
    case Screen::playing: break;
  }
}

void Arcade::click_menu(Vec2 place) {
  const auto row = menu_row_at(menus_.screen(), place);
  if (!row) return;
  point(place);
  const Choice choice = menu_of(menus_.screen())[*row].choice;
  const layout::Rect box = layout::menu_row(menus_.screen(), static_cast<float>(*row));
  for (int bar = Volume::loudest; choice == Choice::volume && bar > 0; --bar) {
    if (place.x >= layout::volume_bar(box, bar).x) return set_volume(bar);
  }
  choose(choice);
}

void Arcade::click_initials(Vec2 place) {
  for (std::size_t i = 0; i <= initials_length; ++i) {
    const layout::Rect box = layout::initial(static_cast<float>(i));
    const bool up = layout::arrow_above(box).contains(place), down = layout::arrow_below(box).contains(place);
    if (!box.contains(place) && !up && !down) continue;
    select(i, initials_length + 1);
    if (up || down) {
      command(up ? Command::up : Command::down);
    } else if (i == initials_length) {
      command(Command::confirm);
    }
  }
}

}  // namespace asteroids
