#include <algorithm>
#include <array>
#include <string>

#include "gallery/catalog.hpp"

namespace twixt::gallery {
namespace {

constexpr float stiffness = 120;
// The last is close to critical damping, which is 2 * sqrt(stiffness).
constexpr std::array dampings{5, 11, 22};

constexpr float wall = 28;
constexpr float nearest_target = 170;
constexpr float furthest_target = 320;
constexpr float knob_radius = 25;

float row_of(std::size_t index) { return 106 + 130 * static_cast<float>(index); }

void draw_coil(Canvas& canvas, Vec2 from, Vec2 to, Color color) {
  constexpr int corners = 14;
  constexpr float half_width = 15;
  std::vector<Vec2> points{from};
  for (int i = 0; i < corners; ++i) {
    points.push_back(mix(from, to, fraction(2 * i + 1, 2 * corners)) +
                     Vec2{0, i % 2 == 0 ? -half_width : half_width});
  }
  points.push_back(to);
  canvas.polyline(points, color, 3);
}

class Springs : public Scene {
 public:
  Springs() {
    knobs_.fill(nearest_target);
    aim(furthest_target);
  }

  void press(Vec2 pointer) override {
    dragging_ = true;
    aim(pointer.x);
  }

  void move(Vec2 pointer) override {
    if (dragging_) aim(pointer.x);
  }

  void release() override { dragging_ = false; }
  void update(Time dt) override { anim_.update(dt); }

  void expose(app::InspectedList& list) override { list.push_back({"springs", &anim_}); }

  void draw(Canvas& canvas) const override {
    const auto saved = canvas.save();
    canvas.clip(square_area);
    canvas.line({target_, 26}, {target_, scene_height - 26}, theme::rule, 3);
    for (std::size_t i = 0; i < knobs_.size(); ++i) {
      const Vec2 knob{knobs_[i], row_of(i)};
      canvas.text({wall - 3, knob.y - 42}, "damping " + std::to_string(dampings[i]),
                  {.size = 22, .color = theme::dim});
      canvas.line({wall, knob.y - 24}, {wall, knob.y + 24}, theme::dim, 5);
      draw_coil(canvas, {wall, knob.y}, knob - Vec2{knob_radius, 0}, theme::dim);
      canvas.fill_circle(knob, knob_radius, spectrum(fraction(i, 4)));
    }
  }

  std::vector<Gesture> script() const override {
    return {{0ms, {300, 410}},          {600ms, {180, 400}, true},  {750ms, {180, 400}},
            {1600ms, {180, 400}},       {2300ms, {316, 290}, true}, {2450ms, {316, 290}},
            {3600ms, {316, 290}, true}, {4000ms, {200, 296}, true}, {4400ms, {320, 290}, true},
            {4500ms, {320, 290}}};
  }

 private:
  void aim(float x) {
    target_ = std::clamp(x, nearest_target, furthest_target);
    for (std::size_t i = 0; i < knobs_.size(); ++i) {
      anim_.spring(&knobs_[i], target_, {.stiffness = stiffness, .damping = static_cast<float>(dampings[i])});
    }
  }

  std::array<float, dampings.size()> knobs_{};
  float target_ = 0;
  bool dragging_ = false;
  Animator anim_{{.history = app::inspected_history}};
};

}  // namespace

const SceneInfo springs_scene{.name = "springs",
                              .summary = "Springs that keep their velocity when the target moves",
                              .hint = "Click or drag to move the target",
                              .code = R"(// A new spring takes over the velocity of
// whatever it replaces, so the target may
// move at any moment.
anim.spring(&knob, pointer.x,
            {.stiffness = 120, .damping = 5});

// Springs are solved in closed form. Any step
// is stable, and the motion is the same at
// every frame rate.
anim.update(dt);)",
                              .make = make_scene<Springs>};

}  // namespace twixt::gallery
