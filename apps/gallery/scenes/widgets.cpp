// Draws the screen of examples/widgets, and passes the pointer and the keys to it.

#include <array>
#include <cctype>

#include "gallery/catalog.hpp"
#include "gallery/wrapped_text.hpp"
#include "widgets/screen.hpp"

namespace twixt::gallery {
namespace {

using widgets::List;

struct Command {
  char key;
  const char* label;
  Color color;
};
constexpr std::array<Command, 3> commands{
    {{'M', "Modal", theme::violet}, {'N', "Notify", theme::mint}, {'T', "Talk", theme::amber}}};

constexpr Rect area_of(std::size_t command) { return {20, 72 + 84 * static_cast<float>(command), 150, 72}; }
constexpr Rect list_area{190, 72, 238, List::rows_in_view* List::row_height};
constexpr Rect dialogue_area{20, 330, 408, 98};
constexpr Rect toast_area{104, 18, 240, 38};
constexpr Vec2 modal_center{304, 192};
constexpr Rect modal_area{-110, -75, 220, 150};  // about its centre

constexpr std::array messages{"Game saved", "A letter has come", "Level up"};
constexpr std::array lines{"Grüß dich, traveller! The pass is snowed in, so stay a while.",
                           "Throw that list as hard as you like. It always stops on a row.",
                           "In a hurry? Click while I talk, and I shall get to the point."};
constexpr std::array<const char*, List::rows> wares{
    "Apple", "Arrows", "Axe",   "Bread",  "Candle",  "Cheese", "Cloak", "Compass",
    "Dice",  "Flint",  "Flute", "Honey",  "Lantern", "Map",    "Net",   "Pickaxe",
    "Quill", "Rope",   "Salt",  "Shield", "Skis",    "Tea",    "Tent",  "Whistle"};

class Widgets : public Scene {
 public:
  Widgets() { screen_.say(lines[0]); }

  void update(Time dt) override { screen_.update(dt); }

  void expose(app::InspectedList& list) override { list.push_back({"widgets", &screen_.animator()}); }

  void move(Vec2 pointer) override {
    for (std::size_t i = 0; i < commands.size(); ++i) {
      const bool inside = area_of(i).contains(pointer);
      if (inside != std::exchange(hovered_[i], inside)) screen_.hover(screen_.buttons[i], inside);
    }
    screen_.drag_list(pointer.y);
  }

  void press(Vec2 pointer) override {
    if (modal_open_) return toggle_modal();
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (area_of(i).contains(pointer)) run(i);
    }
    if (list_area.contains(pointer)) screen_.grab_list(pointer.y);
    if (dialogue_area.contains(pointer)) talk_on();
  }

  void release() override { screen_.release_list(); }

  void scroll(float notches) override {
    if (!modal_open_) screen_.scroll_list(-notches);
  }

  void type(std::string_view utf8) override {
    for (const char typed : utf8) {
      if (modal_open_) {
        toggle_modal();
        continue;
      }
      const int key = std::toupper(static_cast<unsigned char>(typed));
      for (std::size_t i = 0; i < commands.size(); ++i) {
        if (commands[i].key == key) run(i);
      }
      if (key == 'W' || key == 'S') scroll(key == 'W' ? 1 : -1);
      if (key == ' ') talk_on();
    }
  }

  void draw(Canvas& canvas) const override {
    const auto saved = canvas.save();
    canvas.clip(square_area);
    canvas.text({22, 46}, "Shop", {.size = 22, .color = theme::dim, .bold = true});
    for (std::size_t i = 0; i < commands.size(); ++i) draw_button(canvas, i);
    draw_list(canvas);
    draw_dialogue(canvas);
    if (screen_.modal.visible()) draw_modal(canvas);
    draw_toast(canvas);
  }

  // It asks for every message and throws the list back to its top, so that each loop is like the last.
  std::vector<Gesture> script() const override {
    const Vec2 modal = area_of(0).center() + Vec2{40, 8}, notify = area_of(1).center() + Vec2{40, 8},
               talk = area_of(2).center() + Vec2{40, 8};
    return {{0ms, {170, 300}},
            {200ms, talk, true},
            {300ms, talk},
            {600ms, notify, true},
            {680ms, notify},
            {760ms, notify, true},
            {840ms, notify},
            {920ms, notify, true},
            {1000ms, notify},
            {1300ms, modal, true},
            {1400ms, modal},
            {1900ms, modal, true},
            {1980ms, modal},
            {2060ms, modal, true},
            {2150ms, modal},
            {2600ms, modal, true},
            {2700ms, modal},
            {3200ms, {330, 280}, true},
            {3350ms, {330, 200}, true},
            {3370ms, {330, 180}},
            {3600ms, {340, 130}},
            {4300ms, {330, 100}, true},
            {4450ms, {330, 210}, true},
            {4470ms, {330, 250}},
            {4700ms, {320, 290}}};
  }

 private:
  void run(std::size_t command) {
    screen_.click(screen_.buttons[command]);
    switch (commands[command].key) {
      case 'M': return toggle_modal();
      case 'N': return screen_.notify(messages[notices_++ % messages.size()]);
      default: return screen_.say(lines[line_ = 0]);
    }
  }

  void toggle_modal() {
    modal_open_ = !modal_open_;
    if (modal_open_) {
      screen_.open_modal();
    } else {
      screen_.close_modal();
    }
  }

  void talk_on() {
    if (!screen_.finish_line()) screen_.say(lines[++line_ % lines.size()]);
  }

  void draw_button(Canvas& canvas, std::size_t index) const {
    const widgets::Button& button = screen_.buttons[index];
    const Command& command = commands[index];
    const Rect area = area_of(index);
    const auto saved = canvas.save();
    canvas.translate(area.center());
    canvas.scale(button.scale());
    const float lit = button.highlight();
    canvas.fill_rect({-area.width / 2, -area.height / 2, area.width, area.height},
                     mix(theme::raised, command.color, lit), theme::corner);
    canvas.fill_rect({-59, -14, 28, 28}, faded(theme::backdrop, 0.75f), 7);
    canvas.text({-45, 5}, {&command.key, 1},
                {.size = 14, .color = command.color, .align = Align::center, .bold = true});
    canvas.text({-20, 7}, command.label, {.size = 20, .color = mix(theme::ink, theme::backdrop, lit)});
  }

  void draw_list(Canvas& canvas) const {
    const float scroll = screen_.list.scroll();
    canvas.fill_rect(list_area, theme::backdrop, theme::corner);
    const auto saved = canvas.save();
    canvas.clip(list_area);
    for (std::size_t i = 0; i < wares.size(); ++i) {
      const float top = List::row_height * static_cast<float>(i) - scroll;
      if (top < -List::row_height || top > list_area.height) continue;
      const Rect row{list_area.x + 5, list_area.y + top + 4, list_area.width - 20, List::row_height - 8};
      canvas.fill_rect(row, theme::raised, 10);
      canvas.fill_circle({row.x + 22, row.center().y}, 8, spectrum(fraction(i, wares.size() - 1)));
      canvas.text({row.x + 42, row.center().y + 6}, wares[i], {.size = 17, .color = theme::ink});
    }
    constexpr float thumb = 48, margin = 10;
    const float top = mix(margin, list_area.height - margin - thumb, scroll / List::max_scroll);
    canvas.fill_rect({list_area.x + list_area.width - 10, list_area.y + top, 4, thumb}, theme::rule, 2);
  }

  void draw_dialogue(Canvas& canvas) const {
    canvas.fill_rect(dialogue_area, theme::raised, theme::corner);
    const Vec2 face{dialogue_area.x + 46, dialogue_area.center().y};
    const std::string_view shown = screen_.dialogue.shown();
    const bool talking = shown.size() < screen_.dialogue.text().size();
    canvas.fill_circle(face, 30, theme::amber);
    for (const float x : {-10.f, 10.f}) canvas.fill_circle(face + Vec2{x, -6}, 3.5f, theme::backdrop);
    canvas.fill_rect({face.x - 9, face.y + 8, 18, talking && shown.size() % 6 < 3 ? 11.f : 4.f},
                     theme::backdrop, 2);
    draw_wrapped(canvas, {dialogue_area.x + 92, dialogue_area.y + 42}, dialogue_area.width - 108, shown, 3,
                 {.size = 16, .color = theme::ink});
    if (talking) return;
    const Vec2 next{dialogue_area.x + dialogue_area.width - 22, dialogue_area.y + dialogue_area.height - 18};
    canvas.fill_polygon(std::array{next + Vec2{-6, -4}, next + Vec2{6, -4}, next + Vec2{0, 5}}, theme::amber);
  }

  void draw_modal(Canvas& canvas) const {
    const float opacity = screen_.modal.opacity();
    canvas.fill_rect(square_area, faded(theme::backdrop, 0.7f * opacity), theme::corner);
    const auto saved = canvas.save();
    canvas.translate(modal_center);
    canvas.scale(screen_.modal.scale());
    canvas.fill_rect(modal_area, faded(theme::raised, opacity), theme::corner);
    canvas.stroke_rect(modal_area, faded(theme::violet, opacity), 2, theme::corner);
    canvas.text({0, -18}, "Sold out",
                {.size = 26, .color = faded(theme::ink, opacity), .align = Align::center, .bold = true});
    const app::TextStyle note{.size = 14, .color = faded(theme::dim, opacity), .align = Align::center};
    canvas.text({0, 16}, "Click or type to close,", note);
    canvas.text({0, 36}, "and reopen it on the way.", note);
  }

  void draw_toast(Canvas& canvas) const {
    const widgets::Label& toast = screen_.toast;
    const auto saved = canvas.save();
    canvas.translate({0, toast.shift()});
    canvas.fill_rect(toast_area, faded(theme::mint, toast.opacity()), toast_area.height / 2);
    canvas.text(
        toast_area.center() + Vec2{0, 6}, toast.text(),
        {.size = 16, .color = faded(theme::backdrop, toast.opacity()), .align = Align::center, .bold = true});
  }

  widgets::Screen screen_;
  std::array<bool, commands.size()> hovered_{};
  bool modal_open_ = false;
  std::size_t notices_ = 0;
  std::size_t line_ = 0;
};

}  // namespace

const SceneInfo widgets_scene{.name = "widgets",
                              .summary = "Widgets that have only getters and setters",
                              .hint = "Throw the list, or press W and S. Click the speech, or press Space",
                              .code = R"(// A getter and a setter make a target.
auto opacity = accessor(&modal, &Widget::opacity,
                        &Widget::set_opacity);

// Reopening replaces this, so it never hides.
anim.to(opacity, 0, 300ms, {.on_complete = hide});

// Each toast waits for the ones before it.
anim.play(show_toast, {.queue = true});

// The drag measures the finger's velocity.
scroll.drag_to(finger, dt);
scroll.fling({.low = 0, .high = end, .snap = 48});

anim.play(length, Typewriter{line});)",
                              .make = make_scene<Widgets>};

}  // namespace twixt::gallery
