#include <algorithm>
#include <array>
#include <numbers>
#include <string>

#include "gallery/catalog.hpp"
#include "gallery/scenes/ease_plot.hpp"
#include "gallery/text_field.hpp"
#include "gallery/wrapped_text.hpp"

namespace twixt::gallery {
namespace {

constexpr Rect plot_area{50, 24, 352, 400};
constexpr float headroom = 0.1f;
constexpr Rect controls{460, 0, 460, scene_height};
constexpr Rect field{484, 24, 412, 44};
constexpr Rect preview{484, 258, 412, 166};
constexpr std::array<std::string_view, 6> presets{"ease-in-out",
                                                  "easeOutElastic",
                                                  "steps(5, jump-none)",
                                                  "linear(0, 0.8 30%, 1)",
                                                  "cubic-bezier(.2, .8, .2, 1)",
                                                  "cubic-bezier(.6, -.5, .3, 1.5)"};

Rect preset_button(std::size_t index) {
  const std::size_t row = index / 2;
  return {field.x + 210 * static_cast<float>(index % 2), 140 + 36 * static_cast<float>(row), 202, 28};
}

class AnyEase : public Scene {
 public:
  explicit AnyEase(const SceneOptions& options) { replace_text(options.ease); }

  void update(Time dt) override { now_ += dt; }
  void move(Vec2 pointer) override { pointer_ = pointer; }

  void press(Vec2 pointer) override {
    field_.press(pointer);
    for (std::size_t i = 0; i < presets.size(); ++i) {
      if (preset_button(i).contains(pointer)) replace_text(presets[i]);
    }
  }

  void type(std::string_view utf8) override {
    field_.type(utf8);
    reread();
  }

  bool key(EditKey key) override {
    if (!field_.key(key)) return false;
    reread();
    return true;
  }

  void keep(SceneOptions& options) const override { options.ease = field_.text(); }

  void draw(Canvas& canvas) const override {
    const float progress = sweep_.at(now_);
    canvas.fill_rect(square_area, theme::panel, theme::corner);
    plot_.draw(canvas, progress, error_.empty() ? theme::mint : theme::dim, 4);
    const app::TextStyle axis{.size = 14, .color = theme::dim, .align = Align::right};
    canvas.text(plot_.place(0, 0) + Vec2{-16, 5}, "0", axis);
    canvas.text(plot_.place(0, 1) + Vec2{-16, 5}, "1", axis);

    canvas.fill_rect(controls, theme::panel, theme::corner);
    draw_field(canvas);
    for (std::size_t i = 0; i < presets.size(); ++i) {
      const Rect button = preset_button(i);
      canvas.fill_rect(button, button.contains(pointer_) ? theme::rule : theme::raised, 8);
      canvas.text({button.center().x, button.y + 18}, presets[i],
                  {.size = 12, .color = theme::ink, .align = Align::center});
    }
    draw_preview(canvas, plot_.curve()(progress));
  }

 private:
  void replace_text(std::string_view text) {
    field_.set(text);
    reread();
  }

  // While the text is no ease, the last good curve stays.
  void reread() {
    const Result<Ease> parsed = ease::parse(field_.text());
    error_ = parsed ? "" : parsed.error().message;
    if (parsed) plot_ = {*parsed, plot_area, headroom};
  }

  void draw_field(Canvas& canvas) const {
    field_.draw(canvas, error_.empty() ? theme::rule : theme::coral);
    draw_wrapped(canvas, {field.x, field.y + field.height + 21}, field.width,
                 error_.empty() ? "ease::parse takes the 30 names, as people spell them, and CSS easings. "
                                  "While you type, Left and Right move the caret, until Enter."
                                : std::string_view{error_},
                 3, {.size = 13, .color = error_.empty() ? theme::dim : theme::coral});
  }

  // The two balls span the range of the plot, so that no overshoot takes them out of sight.
  void draw_preview(Canvas& canvas, float value) const {
    canvas.fill_rect(preview, theme::backdrop, 9);
    const auto saved = canvas.save();
    canvas.clip(preview);
    const Vec2 start{preview.x + 80, preview.y + 38}, end{preview.x + preview.width - 80, start.y};
    const Vec2 overshoot{50, 0};
    const auto along = [&](float v) { return mix(start - overshoot, end + overshoot, plot_.height_of(v)); };
    canvas.line(along(0), along(1), theme::rule, 2);
    canvas.fill_circle(along(value), 14, theme::mint);

    const float row = preview.y + 112;
    constexpr Rect box{-22, -22, 44, 44};
    canvas.fill_circle({start.x, row}, mix(6.f, 30.f, plot_.height_of(value)), theme::sky);
    canvas.fill_rect({end.x + box.x, row + box.y, box.width, box.height},
                     faded(theme::coral, std::clamp(value, 0.f, 1.f)), 8);
    canvas.translate({preview.center().x, row});
    canvas.rotate(mix(0.f, std::numbers::pi_v<float>, value));
    canvas.fill_rect(box, theme::amber, 8);
  }

  TextField field_{field};
  std::string error_;
  EasePlot plot_{ease::linear, plot_area, headroom};
  Tween<float> sweep_ = ease_sweep();
  Time now_{};
  Vec2 pointer_{};
};

}  // namespace

const SceneInfo ease_scene{.name = "ease",
                           .summary = "Any ease, given as text",
                           .hint = "Type or paste an ease, or pick one",
                           .make = make_scene<AnyEase>};

}  // namespace twixt::gallery
