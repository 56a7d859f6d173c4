#include <array>
#include <cmath>
#include <numbers>

#include "gallery/catalog.hpp"

namespace twixt::gallery {
namespace {

constexpr std::array labels{"Resume", "Map", "Inventory", "Quests", "Save", "Load", "Options", "Quit"};
constexpr float item_width = 220;
constexpr float shown_x = 24;
constexpr float hidden_x = -item_width - 4;
constexpr Vec2 button{392, 56};

class Menu : public Scene {
 public:
  Menu() {
    game_.from_to(&orbit_, 0, 2 * std::numbers::pi_v<float>, {.duration = 2400ms, .cycles = endless});

    Timeline slide;
    slide.stagger(items_, &Item::x, shown_x, {400ms, ease::out_cubic}, {.each = 70ms});
    slide.to(&shade_, 1, {400ms}, At::time(0s));
    // Kept at its start and facing backwards, so that every click is one reverse.
    slide_ = ui_.play(slide, {.keep = true});
    ui_.reverse(slide_);
  }

  void press(Vec2 /*pointer*/) override {
    paused_ = !paused_;
    ui_.reverse(slide_);
  }

  void update(Time dt) override {
    if (!paused_) game_.update(dt);
    ui_.update(dt);
  }

  void expose(app::InspectedList& list) override {
    list.push_back({"game", &game_});
    list.push_back({"menu", &ui_});
  }

  void draw(Canvas& canvas) const override {
    const auto saved = canvas.save();
    canvas.clip(square_area);
    draw_game(canvas);
    for (std::size_t i = 0; i < items_.size(); ++i) {
      const Rect item{items_[i].x, 24 + 51 * static_cast<float>(i), item_width, 43};
      canvas.fill_rect(item, theme::raised, 11);
      canvas.fill_circle({item.x + 24, item.center().y}, 8, spectrum(fraction(i, items_.size() - 1)));
      canvas.text({item.x + 46, item.center().y + 8}, labels[i], {.size = 22, .color = theme::ink});
    }
    draw_button(canvas);
  }

  // The game runs for 2.4 s of each loop, which is one orbit.
  std::vector<Gesture> script() const override {
    const Vec2 on_button = button + Vec2{12, 16};
    return {{0ms, {370, 170}},   {400ms, on_button, true},  {550ms, on_button},  {2000ms, on_button, true},
            {2150ms, on_button}, {2500ms, on_button, true}, {2650ms, on_button}, {4500ms, on_button, true},
            {4650ms, on_button}, {5000ms, on_button}};
  }

 private:
  struct Item {
    float x = hidden_x;
  };

  void draw_game(Canvas& canvas) const {
    const Vec2 sun = square_area.center();
    const auto dimmed = [this](Color color) { return mix(color, theme::rule, 0.7f * shade_); };
    canvas.fill_circle(sun, 36, dimmed(theme::amber));
    const auto planet = [&](float distance, float angle, Color color) {
      canvas.stroke_circle(sun, distance, theme::raised, 3);
      canvas.fill_circle(sun + Vec2{std::cos(angle), std::sin(angle)} * distance, distance / 9 + 3,
                         dimmed(color));
    };
    planet(88, 2 * orbit_, theme::coral);
    planet(156, orbit_, theme::sky);
  }

  void draw_button(Canvas& canvas) const {
    canvas.fill_circle(button, 32, theme::raised);
    if (paused_) {
      canvas.fill_polygon(std::array{button + Vec2{-9, -14}, button + Vec2{15, 0}, button + Vec2{-9, 14}},
                          theme::ink);
    } else {
      for (const float x : {-11.f, 3.f})
        canvas.fill_rect({button.x + x, button.y - 13, 8, 26}, theme::ink, 2);
    }
  }

  std::array<Item, labels.size()> items_{};
  float shade_ = 0;
  float orbit_ = 0;
  bool paused_ = false;
  Animator game_{{.history = app::inspected_history}};
  Animator ui_{{.history = app::inspected_history}};
  Handle slide_;
};

}  // namespace

const SceneInfo menu_scene{.name = "menu",
                           .summary = "A staggered menu that reverses midway, over a paused game",
                           .hint = "Click to pause, and again at any moment",
                           .code = R"(Timeline slide;
slide.stagger(items, &Item::x, 24,
              {400ms, ease::out_cubic},
              {.each = 70ms});

// Kept alive at its ends, to play either way.
Handle menu = ui.play(slide, {.keep = true});

// On each click, wherever it has got to.
ui.reverse(menu);

// Two clocks are two Animators.
if (!paused) game.update(dt);
ui.update(dt);)",
                           .make = make_scene<Menu>};

}  // namespace twixt::gallery
