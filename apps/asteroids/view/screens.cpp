#include <string>

#include "asteroids/play/layout.hpp"
#include "asteroids/view/hud.hpp"
#include "asteroids/view/lettering.hpp"

namespace asteroids {
namespace {

constexpr float slide = 70;  // how far a row comes in from

struct KeyHint {
  std::string_view keys;
  std::string_view action;
};
constexpr KeyHint key_hints[] = {{"LEFT RIGHT", "TURN"},  {"UP", "THRUST"},      {"SPACE", "FIRE"},
                                 {"SHIFT", "HYPERSPACE"}, {"HOLD R", "REWIND"},  {"P", "PAUSE"},
                                 {"M", "SOUND"},          {"F11", "FULL SCREEN"}};

// Draws one screen, whose rows come in one after another.
struct Page {
  Canvas& canvas;
  const Arcade& arcade;
  Screen screen;
  Vec2 corner;
  const Menus::Panel& panel = arcade.menus().panel(screen);

  float arrival(std::size_t row) const { return panel.rows[row].arrival; }
  Color shown(Color color, std::size_t row) const { return faded(faded(color, arrival(row)), panel.opacity); }
  Color pulsing(Color color) const { return faded(color, twixt::mix(0.5f, 1.f, arcade.menus().pulse())); }

  void line(std::size_t row, Vec2 at, std::string_view text, Lettering style) const {
    style.color = shown(style.color, row);
    write(canvas, twixt::mix(at + Vec2{slide, 0}, at, arrival(row)), text, style);
  }

  void heading(float y, std::string_view text, Color color) const {
    line(0, {0, y}, text, {.height = 44, .color = color, .glow = true});
  }

  void menu(std::size_t first_row) const {
    const std::span<const MenuItem> items = menu_of(screen);
    const layout::Rect bar = layout::menu_row(screen, panel.cursor);
    canvas.fill_rect(bar, shown(faded(palette::ship, 0.12f), first_row), 8);
    canvas.stroke_rect(bar, shown(pulsing(palette::ship), first_row), 1.5f, 8);
    for (std::size_t i = 0; i < items.size(); ++i) {
      const layout::Rect box = layout::menu_row(screen, static_cast<float>(i));
      const Color color = i == panel.selected ? palette::white : palette::quiet;
      if (items[i].choice == Choice::volume) {
        line(first_row + i, box.center() - Vec2{20, 0}, items[i].label,
             {.height = 20, .color = color, .align = Align::right});
        volume_bars(first_row + i, box, color);
      } else {
        line(first_row + i, box.center(), items[i].label, {.height = 20, .color = color});
      }
    }
  }

  void volume_bars(std::size_t row, layout::Rect box, Color color) const {
    for (int bar = 1; bar <= Volume::loudest; ++bar) {
      const float x = layout::volume_bar(box, bar).center().x + twixt::mix(slide, 0.f, arrival(row));
      const float height = 4 + 1.8f * static_cast<float>(bar);
      canvas.fill_rect({x - 4, box.center().y + 11 - height, 8, height},
                       shown(faded(color, bar <= arcade.volume().level() ? 1 : 0.2f), row), 1.5f);
    }
  }

  void keys(std::size_t row, float y) const {
    constexpr float spacing = 115;
    float x = -spacing * (std::size(key_hints) - 1) / 2;
    for (const KeyHint& hint : key_hints) {
      line(row, {x, y}, hint.keys, {.height = 12, .color = palette::gold});
      line(row, {x, y + 23}, hint.action, {.height = 10, .color = palette::quiet});
      x += spacing;
    }
  }

  void unsaved_warning() const {
    if (arcade.scores().problem().empty()) return;
    line(0, {0, corner.y - 22},
         "SCORES ARE NOT BEING SAVED: THE HIGH-SCORE FILE IS DAMAGED OR TOO NEW OR OUT OF REACH",
         {.height = 10, .color = palette::danger});
  }

  void title() const {
    constexpr std::string_view name = "ASTEROIDS";
    constexpr float height = 88;
    for (std::size_t i = 0; i < name.size(); ++i) {
      const float along = static_cast<float>(i) / (name.size() - 1);
      const Vec2 at{twixt::mix(-4 * height, 4 * height, along), twixt::mix(-280.f, -190.f, arrival(i))};
      const Color color = twixt::mix(palette::ship, palette::small_rock, along);
      write(canvas, at, name.substr(i, 1), {.height = height, .color = shown(color, i), .glow = true});
    }
    const int best = arcade.scores().table().best();
    line(6, {0, -105}, best > 0 ? "BEST " + std::to_string(best) : "ANIMATED BY TWIXT",
         {.height = 13, .color = palette::quiet, .spacing = 0.3f});
    menu(7);
    keys(11, 280);
    unsaved_warning();
  }

  void high_scores() const {
    heading(-265, "HIGH SCORES", palette::gold);
    const std::span<const HighScore> rows = arcade.scores().table().rows();
    for (std::size_t i = 0; i < HighScores::capacity; ++i) {
      const float y = -180 + static_cast<float>(i) * 42;
      const Color color = arcade.new_row() == i
                              ? twixt::mix(palette::ship, palette::gold, arcade.menus().pulse())
                              : palette::white;
      const auto cell = [&](float x, const std::string& text, float height, Color ink) {
        line(i + 1, {x, y}, text, {.height = height, .color = ink, .align = Align::right});
      };
      cell(-220, std::to_string(i + 1), 14, palette::quiet);
      if (i >= rows.size()) {
        cell(-120, "---", 20, faded(palette::quiet, 0.5f));
        continue;
      }
      cell(-120, rows[i].initials, 20, color);
      cell(90, std::to_string(rows[i].score), 20, color);
      cell(245, "WAVE " + std::to_string(rows[i].wave), 14, palette::quiet);
    }
    line(12, {0, 280}, "PRESS ENTER", {.color = pulsing(palette::gold)});
    unsaved_warning();
  }

  void paused() const {
    heading(-150, "PAUSED", palette::white);
    menu(1);
    if (!arcade.script().replay && !arcade.script().autopilot) keys(5, 262);
  }

  void game_over() const {
    const int score = arcade.session().world().score;
    line(9, {0, -60}, "SCORE " + std::to_string(score), {.height = 26});
    if (score > arcade.scores().table().best())
      line(10, {0, -12}, "A NEW BEST", {.height = 16, .color = palette::gold});
    line(12, {0, 100}, "HOLD R TO TURN BACK TIME", {.height = 16, .color = palette::ship});
    if (arcade.menus().settled())
      line(13, {0, 145}, "PRESS ENTER", {.height = 16, .color = pulsing(palette::gold)});
  }

  void initials() const {
    heading(-200, "A HIGH SCORE", palette::gold);
    line(1, {0, -125}, std::to_string(arcade.entry().score), {.height = 30});
    const layout::Rect box = layout::initial(panel.cursor);
    canvas.fill_rect(box, shown(faded(palette::ship, 0.12f), 3), 8);
    canvas.stroke_rect(box, shown(pulsing(palette::ship), 3), 1.5f, 8);
    if (panel.selected < initials_length) {
      line(3, layout::arrow_above(box).center(), "^", {.height = 24, .color = palette::ship});
      line(3, layout::arrow_below(box).center(), "_", {.height = 24, .color = palette::ship});
    }
    for (std::size_t i = 0; i < initials_length; ++i) {
      line(3 + i, layout::initial(static_cast<float>(i)).center(), arcade.entry().initials.substr(i, 1),
           {.height = 60, .glow = true});
    }
    line(6, layout::initial(initials_length).center(), "OK", {.height = 26, .color = palette::gold});
    line(7, {0, 210}, "TYPE YOUR INITIALS AND PRESS ENTER", {.color = palette::quiet});
    unsaved_warning();
  }

  void playing() const {
    const Script& script = arcade.script();
    const std::string_view mode = script.replay ? "REPLAY" : script.autopilot ? "AUTOPILOT" : "";
    line(0, {0, 36 - corner.y}, mode, {.height = 12, .color = pulsing(palette::quiet), .spacing = 0.3f});
  }
};

// While the sound is off the sign stays, faintly.
void draw_sound_sign(Canvas& canvas, const Arcade& arcade, Vec2 at) {
  const bool off = arcade.volume().level() == 0;
  const Color resting = off ? palette::quiet : faded(palette::gold, 0);
  write(canvas, at, off ? "SOUND OFF" : "SOUND ON",
        {.height = 13, .color = twixt::mix(resting, palette::gold, arcade.sound_notice()), .spacing = 0.2f});
}

}  // namespace

void draw_screens(Canvas& canvas, const Arcade& arcade, Vec2 corner) {
  for (const Screen screen : all_screens) {
    const Page page{canvas, arcade, screen, corner};
    if (page.panel.opacity <= 0) continue;
    switch (screen) {
      case Screen::title: page.title(); break;
      case Screen::high_scores: page.high_scores(); break;
      case Screen::playing: page.playing(); break;
      case Screen::paused: page.paused(); break;
      case Screen::game_over: page.game_over(); break;
      case Screen::initials: page.initials(); break;
    }
  }
  write(canvas, {0, corner.y - 70}, "<< REWIND",
        {.height = 24, .color = faded(palette::white, arcade.rewind_tint()), .glow = true});
  draw_sound_sign(canvas, arcade, {0, 58 - corner.y});
}

}  // namespace asteroids
