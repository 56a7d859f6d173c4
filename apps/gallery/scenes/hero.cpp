#include <array>

#include "gallery/catalog.hpp"
#include "gallery/model/space.hpp"
#include "gallery/scenes/man.hpp"

namespace twixt::gallery {
namespace {

constexpr float steering_degrees = 150;  // a second, while under way
constexpr Time mark_life = 2500ms;
constexpr float pixels_a_metre = 104;
// At first it sees the figure from its right, a little ahead and above.
constexpr float camera_yaw = -1.05f, camera_pitch = 0.35f;
constexpr Vec2 feet_on_screen{224, 320};
constexpr Rect view{0, 0, square_area.width, 384};

struct KeyCap {
  Button button;
  const char* key;
  const char* action;
};
constexpr std::array key_caps{KeyCap{Button::left, "A", "turn"},     KeyCap{Button::walk, "W", "walk"},
                              KeyCap{Button::right, "D", "turn"},    KeyCap{Button::run, "Shift", "run"},
                              KeyCap{Button::jump, "Space", "jump"}, KeyCap{Button::attack, "F", "attack"}};

Rect cap_of(Button button) {
  const auto index = std::ranges::find(key_caps, button, &KeyCap::button) - key_caps.begin();
  return {12 + 71.5f * static_cast<float>(index), 394, 66, 42};
}

// What a cue left in the world.
struct Mark {
  Vec3 place;
  Time time;
  bool is_step;
};

class Hero : public Scene {
 public:
  Hero() { rig::to_model(hero_.mixer().pose(), matrices_); }

  void hold(Button button, bool down) override {
    held_[static_cast<std::size_t>(button)] = down;
    if (down && button == Button::jump) hero_.trigger("jump");
    if (down && button == Button::attack) hero_.trigger("attack");
    pace_.to(is_held(Button::run) ? 2.f : is_held(Button::walk) ? 1.f : 0.f, {400ms});
  }

  void press(Vec2 pointer) override {
    if (view.contains(pointer)) hero_.trigger("wave");
    for (const KeyCap& cap : key_caps) {
      if (cap_of(cap.button).contains(pointer)) hold(clicked_.emplace(cap.button), true);
    }
  }

  void release() override {
    if (clicked_) hold(*clicked_, false);
    clicked_.reset();
  }

  void update(Time dt) override {
    const float turn = (is_held(Button::left) ? 1.f : 0.f) - (is_held(Button::right) ? 1.f : 0.f);
    pace_.update(dt);
    hero_.set("pace", pace_.value());
    hero_.set("turn", turn);
    hero_.update(dt);

    const float steering =
        turn * std::min(pace_.value(), 1.f) * steering_degrees * static_cast<float>(dt.seconds());
    place_ = place_.moved_by(hero_.mixer().root_motion())
                 .moved_by({.rotation = rotation_about({0, 1, 0}, degrees(steering))});
    rig::to_model(hero_.mixer().pose(), matrices_);
    for (const Cue* cue : hero_.mixer().cues()) {
      if (const std::optional<int> joint = skeleton().find(cue->data))
        marks_.push_back({in_world(*joint), hero_.elapsed(), cue->name == "step"});
    }
    std::erase_if(marks_, [&](const Mark& mark) { return hero_.elapsed() - mark.time > mark_life; });
  }

  void expose(app::InspectedList& list) override { list.push_back({"hero", &hero_}); }

  void draw(Canvas& canvas) const override {
    {
      const auto saved = canvas.save();
      canvas.clip(view);
      draw_ring(canvas, place_.translation, 1.7f, faded(theme::raised, 0.6f), 0);
      draw_ring(canvas, place_.translation, 0.35f, faded(theme::backdrop, 0.6f), 0);
      draw_marks(canvas, true);
      draw_figure(canvas);
      draw_marks(canvas, false);
    }
    draw_states(canvas);
    for (const KeyCap& cap : key_caps) {
      const Rect area = cap_of(cap.button);
      const bool lit = is_held(cap.button);
      canvas.fill_rect(area, lit ? theme::amber : theme::raised, 8);
      canvas.text(
          area.center() + Vec2{0, -2}, cap.key,
          {.size = 13, .color = lit ? theme::backdrop : theme::ink, .align = Align::center, .bold = true});
      canvas.text(area.center() + Vec2{0, 13}, cap.action,
                  {.size = 11, .color = lit ? theme::backdrop : theme::dim, .align = Align::center});
    }
  }

  // It turns left and right by as much, so that the scene repeats.
  std::vector<Gesture> script() const override {
    std::vector<Gesture> script;
    const auto click = [&](Button button, Time from, Time to) {
      const Vec2 at = cap_of(button).center() + Vec2{16, 8};
      script.insert(script.end(), {{from, at, true}, {to, at}});
    };
    click(Button::walk, 100ms, 900ms);
    click(Button::run, 950ms, 1900ms);
    click(Button::attack, 1930ms, 1970ms);
    click(Button::jump, 2150ms, 2250ms);
    click(Button::left, 3300ms, 4000ms);
    click(Button::attack, 4250ms, 4350ms);
    click(Button::right, 4950ms, 5650ms);
    return script;
  }

 private:
  bool is_held(Button button) const { return held_[static_cast<std::size_t>(button)]; }
  const rig::Skeleton& skeleton() const { return hero_.machine().skeleton(); }

  Vec3 in_world(int joint) const {
    return place_.matrix().transform_point(origin_of(matrices_[static_cast<std::size_t>(joint)]));
  }

  // The camera follows the figure.
  Vec2 seen(Vec3 world) const {
    const Orbit camera = Orbit::from_afar(feet_on_screen, pixels_a_metre, camera_yaw, camera_pitch);
    return camera.project(camera.point(world - place_.translation)).value_or(feet_on_screen);
  }

  // On the ground. A width of 0 fills it.
  void draw_ring(Canvas& canvas, Vec3 center, float radius, Color color, float width) const {
    std::array<Vec2, 40> points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float angle = degrees(360 * fraction(i, points.size())).radians();
      points[i] = seen({center.x + radius * std::cos(angle), 0, center.z + radius * std::sin(angle)});
    }
    width > 0 ? canvas.stroke_polygon(points, color, width) : canvas.fill_polygon(points, color);
  }

  void draw_marks(Canvas& canvas, bool steps) const {
    for (const Mark& mark : marks_) {
      if (mark.is_step != steps) continue;
      const float age = fraction((hero_.elapsed() - mark.time).ticks(), mark_life.ticks());
      const float burst = std::min(8 * age, 1.f);
      if (steps) {
        draw_ring(canvas, mark.place, 0.08f, faded(theme::mint, 0.8f * (1 - age)), 0);
        draw_ring(canvas, mark.place, 0.08f + 0.25f * burst, faded(theme::mint, 1 - burst), 1.5f);
      } else {
        canvas.stroke_circle(seen(mark.place), 8 + 26 * burst, faded(theme::amber, 1 - burst), 4);
      }
    }
  }

  void draw_figure(Canvas& canvas) const {
    const float heading = 2 * std::atan2(place_.rotation.y, place_.rotation.w);
    painter_.draw(canvas, hero_.mixer().pose(),
                  {feet_on_screen, pixels_a_metre, camera_yaw - heading, camera_pitch}, view);
  }

  void draw_states(Canvas& canvas) const {
    int index = 0;
    for (const rig::Machine::Layer& layer : hero_.machine().definition().layers) {
      Rect chip{56, 12 + 28 * static_cast<float>(index), 58, 23};
      canvas.text({14, chip.y + 16}, layer.name, {.size = 12, .color = theme::dim});
      for (const rig::Machine::State& state : layer.states) {
        const bool lit = state.name == hero_.state(index);
        canvas.fill_rect(chip, lit ? theme::mint : theme::raised, 7);
        canvas.text({chip.center().x, chip.y + 16}, state.name,
                    {.size = 12, .color = lit ? theme::backdrop : theme::dim, .align = Align::center});
        chip.x += chip.width + 5;
      }
      ++index;
    }
  }

  rig::Controller hero_{make_man_machine()};
  mutable ManPainter painter_;
  std::vector<rig::Mat4> matrices_ = std::vector<rig::Mat4>(skeleton().size());
  rig::Transform place_;
  Animated<float> pace_{0};
  std::array<bool, key_caps.size()> held_{};
  std::optional<Button> clicked_;
  std::vector<Mark> marks_;
};

}  // namespace

const SceneInfo hero_scene{.name = "hero",
                           .summary = "A state machine from a JSON file, moved by root motion",
                           .hint = "W walks, Shift runs, A and D turn, Space jumps, F attacks",
                           .code = R"(// All else is in the machine's file.
Controller hero{
    *io::parse_machine(json, animations)};

hero.set("pace", pace);
hero.set("turn", left - right);
if (space) hero.trigger("jump");
if (f) hero.trigger("attack");
hero.update(dt);

const Mixer& mixer = hero.mixer();
place = place.moved_by(mixer.root_motion());
for (const Cue* cue : mixer.cues())
  leave_mark(cue->data);
to_model(mixer.pose(), matrices);)",
                           .make = make_scene<Hero>};

}  // namespace twixt::gallery
