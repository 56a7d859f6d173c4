#include <algorithm>
#include <array>

#include "gallery/catalog.hpp"

namespace twixt::gallery {
namespace {

constexpr std::chrono::milliseconds length{3000};
constexpr float floor_y = 214;
constexpr float ball_radius = 24;
constexpr Rect ruler{116, 262, 300, 162};
constexpr float scrub_bar_y = 406;

// The bars under the picture. Each step of the timeline takes its times from one.
struct Bar {
  std::string_view label;
  Time start, duration;
};

const Bar roll{"x", 0ms, 1500ms}, drop{"y", 0ms, 1300ms}, swell{"size", 1700ms, 700ms},
    fade{"alpha", 2300ms, 700ms};
const Time flash_time = swell.start;

float x_of(Time time) { return ruler.x + ruler.width * fraction(time.ticks(), Time{length}.ticks()); }

class Cutscene : public Scene {
 public:
  Cutscene() {
    Timeline intro;
    intro.to(&x_, 310, {roll.duration, ease::out_sine}, At::time(roll.start))
        .to(&y_, floor_y, {drop.duration, ease::out_bounce}, At::time(drop.start))
        .call([this] { anim_.from_to(&flash_, 0, 1, {500ms, ease::out_cubic}); }, At::time(flash_time))
        .to(&size_, 2.4f, {swell.duration, ease::out_elastic}, At::time(swell.start))
        .to(&alpha_, 0, {fade.duration, ease::in_quad}, At::time(fade.start))
        .cycles(endless);
    scene_ = anim_.play(intro, {.name = "intro"});
  }

  void press(Vec2 pointer) override {
    scrubbing_ = true;
    anim_.pause(scene_);
    move(pointer);
  }

  void move(Vec2 pointer) override {
    if (!scrubbing_) return;
    // The very end is already the start of the next cycle.
    constexpr double last = 0.999;
    anim_.seek(scene_, Time{length} * std::clamp<double>((pointer.x - ruler.x) / ruler.width, 0, last));
  }

  void release() override {
    scrubbing_ = false;
    anim_.resume(scene_);
  }

  void update(Time dt) override { anim_.update(dt); }

  void expose(app::InspectedList& list) override { list.push_back({"timeline", &anim_}); }

  void draw(Canvas& canvas) const override {
    canvas.line({32, floor_y + 2}, {416, floor_y + 2}, theme::rule, 3);
    const float radius = ball_radius * size_;
    const Vec2 center{x_, y_ - radius};
    canvas.fill_circle(center, radius, faded(theme::coral, alpha_));
    canvas.stroke_circle(center, radius + mix(4.f, 44.f, flash_), faded(theme::amber, 1 - flash_), 4);
    draw_ruler(canvas);
  }

  // It takes the playhead where that is at 2.6 s, and lets go where it would have been at 5 s.
  std::vector<Gesture> script() const override {
    const auto on_bar = [](Time time) { return Vec2{x_of(time), scrub_bar_y}; };
    return {{0ms, {400, 340}},
            {2000ms, {400, 340}},
            {2600ms, on_bar(2600ms), true},
            {3900ms, on_bar(200ms), true},
            {4900ms, on_bar(2000ms), true},
            {5000ms, on_bar(2000ms)}};
  }

 private:
  void draw_ruler(Canvas& canvas) const {
    float top = ruler.y, hue = 0.25f;
    for (const Bar& bar : {roll, drop, swell, fade}) {
      canvas.text({32, top + 19}, bar.label, {.size = 21, .color = theme::dim});
      canvas.fill_rect({ruler.x, top, ruler.width, 23}, theme::raised, 7);
      canvas.fill_rect({x_of(bar.start), top, x_of(bar.start + bar.duration) - x_of(bar.start), 23},
                       spectrum(hue), 7);
      top += 30;
      hue += 0.25f;
    }
    const float head = x_of(phase_of(anim_.elapsed(scene_).value_or(Time{}), length));
    canvas.line({ruler.x, scrub_bar_y}, {ruler.x + ruler.width, scrub_bar_y}, theme::rule, 6);
    canvas.fill_circle({x_of(flash_time), scrub_bar_y}, 7, theme::amber);
    canvas.line({head, ruler.y - 8}, {head, scrub_bar_y}, theme::ink, 3);
    canvas.fill_circle({head, scrub_bar_y}, 12, theme::ink);
  }

  float x_ = 70, y_ = 84, size_ = 1, alpha_ = 1;
  float flash_ = 1;
  bool scrubbing_ = false;
  Animator anim_{{.history = app::inspected_history}};
  Handle scene_;
};

}  // namespace

const SceneInfo timeline_scene{.name = "timeline",
                               .summary = "A timeline can be sought anywhere; its calls fire only in play",
                               .hint = "Drag to scrub",
                               .code = R"(Timeline intro;
intro.to(&x, 310, {1500ms, ease::out_sine})
     .to(&y, 214, {1300ms, ease::out_bounce},
         At::previous())
     .wait(200ms)
     .call([&] { flash(); })
     .to(&size, 2.4f, {700ms, ease::out_elastic})
     .to(&alpha, 0, {700ms, ease::in_quad},
         At::end(-100ms))
     .cycles(endless);
Handle scene = anim.play(intro);

// Seeking gives what playing gives.
anim.pause(scene);
anim.seek(scene, time_under_pointer);)",
                               .make = make_scene<Cutscene>};

}  // namespace twixt::gallery
