#include "gallery/demo.hpp"

#include <array>
#include <utility>

namespace twixt::gallery {
namespace {

constexpr std::array<Vec2, 7> arrow{{{0, 0}, {0, 28}, {7, 22}, {12, 33}, {17, 31}, {12, 20}, {21, 20}}};

// The pointer moves this often whatever the frame rate, so a script always has the same effect.
constexpr auto pointer_period = 10ms;

Track<Vec2> route_of(const std::vector<Gesture>& script) {
  std::vector<Key<Vec2>> keys;
  keys.reserve(script.size());
  for (const Gesture& gesture : script) keys.push_back({gesture.time, gesture.position, ease::in_out_sine});
  return *Track<Vec2>::make(keys, {.wrap = Wrap::loop, .length = loop_length});
}

class Demo : public Scene {
 public:
  explicit Demo(std::unique_ptr<Scene> scene)
      : scene_{std::move(scene)}, script_{scene_->script()}, route_{route_of(script_)} {}

  void update(Time dt) override {
    const Time end = now_ + dt;
    for (; next_move_ <= end; next_move_ += pointer_period) {
      advance_to(next_move_);
      move_pointer();
    }
    advance_to(end);
  }

  void expose(app::InspectedList& list) override { scene_->expose(list); }

  void draw(Canvas& canvas) const override {
    scene_->draw(canvas);
    const auto saved = canvas.save();
    canvas.translate(route_.at(now_));
    canvas.fill_circle({0, 0}, 20 * pressure_.value(), faded(theme::ink, 0.3f));
    canvas.stroke_polygon(arrow, theme::backdrop, 5);
    canvas.fill_polygon(arrow, theme::ink);
  }

 private:
  void advance_to(Time time) {
    if (time == now_) return;
    scene_->update(time - now_);
    pressure_.update(time - now_);
    now_ = time;
  }

  void move_pointer() {
    const Vec2 position = route_.at(now_);
    scene_->move(position);
    const Time phase = phase_of(now_, loop_length);
    bool down = false;
    for (const Gesture& gesture : script_) {
      if (gesture.time <= phase) down = gesture.down;
    }
    if (down == std::exchange(down_, down)) return;
    pressure_.to(down ? 1.f : 0.f, {150ms, ease::out_cubic});
    if (down) {
      scene_->press(position);
    } else {
      scene_->release();
    }
  }

  std::unique_ptr<Scene> scene_;
  std::vector<Gesture> script_;
  Track<Vec2> route_;
  Animated<float> pressure_{0};
  Time now_{};
  Time next_move_{};
  bool down_ = false;
};

}  // namespace

std::unique_ptr<Scene> scripted(std::unique_ptr<Scene> scene) {
  if (scene->script().empty()) return scene;
  return std::make_unique<Demo>(std::move(scene));
}

}  // namespace twixt::gallery
