#include "gallery/scenes/hero.hpp"

#include <array>
#include <twixt/io/machine.hpp>

#include "gallery/catalog.hpp"
#include "gallery/model/space.hpp"
#include "gallery/scenes/runner.hpp"

namespace twixt::gallery {

HeroFigure make_hero_figure() {
  const Runner runner = make_runner();
  std::vector<float> radii(runner.skeleton.size(), 0.06f);
  radii[Runner::pelvis] = 0.13f;
  radii[Runner::chest] = 0.14f;
  radii[Runner::head] = 0.15f;
  return {{runner.idle, runner.walk, runner.run, runner.jump, runner.turn, runner.attack}, radii};
}

rig::Machine make_hero_machine(const HeroFigure& figure) {
  return *io::parse_machine(R"({
    "twixt_machine": 1,
    "parameters": {"pace": 0, "turn": 0, "jump": "trigger", "attack": "trigger"},
    "root": "pelvis",
    "layers": [{
      "name": "body",
      "start": "idle",
      "states": {
        "idle": {"play": "idle"},
        "move": {"blend": {"x": "pace", "points": [
          {"play": "idle", "at": 0}, {"play": "walk", "at": 1}, {"play": "run", "at": 2}]}},
        "turn": {"play": "turn", "rate": "turn"},
        "jump": {"play": "jump", "wrap": "clamp"}
      },
      "transitions": [
        {"from": "any", "to": "jump", "when": "jump", "fade": "100ms"},
        {"from": "jump", "to": "move", "when": "pace > 0", "at_phase": 0.8, "fade": "150ms"},
        {"from": "jump", "to": "idle", "at_phase": 1, "fade": "150ms"},
        {"from": ["idle", "turn"], "to": "move", "when": "pace > 0", "fade": "150ms"},
        {"from": "move", "to": "idle", "when": "pace == 0", "fade": "150ms"},
        {"from": "idle", "to": "turn", "when": "turn != 0", "fade": "150ms"},
        {"from": "turn", "to": "idle", "when": "turn == 0", "fade": "200ms"}
      ]
    }, {
      "name": "arms",
      "mask": "chest",
      "start": "free",
      "states": {"free": {}, "attack": {"play": "attack", "wrap": "clamp"}},
      "transitions": [
        {"from": "any", "to": "attack", "when": "attack", "fade": "120ms", "inertial": true, "reenter": true},
        {"from": "attack", "to": "free", "at_phase": 0.8, "fade": "200ms"}
      ]
    }]
  })",
                            figure.animations);
}

namespace {

constexpr float steering_degrees = 150;  // a second, while under way
constexpr Time mark_life = 2500ms;
constexpr float pixels_a_metre = 118;
constexpr Vec2 feet_on_screen{224, 312};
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
        marks_.push_back({in_world(*joint), hero_.clock(), cue->name == "step"});
    }
    std::erase_if(marks_, [&](const Mark& mark) { return hero_.clock() - mark.time > mark_life; });
  }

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

  // The camera follows the figure, and sees it at first from its right, a little ahead and above. z is depth.
  Vec3 seen(Vec3 world) const {
    constexpr Vec3 right{0.5f, 0, 0.866f}, up{0.296f, 0.94f, -0.171f};
    const Vec3 p = world - place_.translation;
    return {feet_on_screen.x + pixels_a_metre * dot(p, right), feet_on_screen.y - pixels_a_metre * dot(p, up),
            dot(p, cross(right, up))};
  }
  static Vec2 flat(Vec3 p) { return {p.x, p.y}; }

  // On the ground. A width of 0 fills it.
  void draw_ring(Canvas& canvas, Vec3 center, float radius, Color color, float width) const {
    std::array<Vec2, 40> points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float angle = degrees(360 * fraction(i, points.size())).radians();
      points[i] = flat(seen({center.x + radius * std::cos(angle), 0, center.z + radius * std::sin(angle)}));
    }
    width > 0 ? canvas.stroke_polygon(points, color, width) : canvas.fill_polygon(points, color);
  }

  void draw_marks(Canvas& canvas, bool steps) const {
    for (const Mark& mark : marks_) {
      if (mark.is_step != steps) continue;
      const float age = fraction((hero_.clock() - mark.time).ticks(), mark_life.ticks());
      const float burst = std::min(8 * age, 1.f);
      if (steps) {
        draw_ring(canvas, mark.place, 0.08f, faded(theme::mint, 0.8f * (1 - age)), 0);
        draw_ring(canvas, mark.place, 0.08f + 0.25f * burst, faded(theme::mint, 1 - burst), 1.5f);
      } else {
        canvas.stroke_circle(flat(seen(mark.place)), 8 + 26 * burst, faded(theme::amber, 1 - burst), 4);
      }
    }
  }

  // A ball for each joint and a limb to its parent, from the back to the front.
  void draw_figure(Canvas& canvas) const {
    struct Limb {
      Vec3 from, to;
      float radius;
    };
    std::vector<Limb> limbs;
    int index = 0;
    for (const rig::Joint& joint : skeleton().joints()) {
      const float radius = figure_.radii[static_cast<std::size_t>(index)];
      const Vec3 at = seen(in_world(index++));
      limbs.push_back({at, at, radius});
      if (joint.parent >= 0) {
        limbs.push_back({seen(in_world(joint.parent)), at,
                         std::min(radius, figure_.radii[static_cast<std::size_t>(joint.parent)])});
      }
    }
    const auto depth = [](const Limb& limb) { return (limb.from.z + limb.to.z) / 2; };
    std::ranges::sort(limbs, {}, depth);
    for (const Limb& limb : limbs) {
      const float nearness = std::clamp(0.5f + 2 * (depth(limb) - seen(in_world(0)).z), 0.f, 1.f);
      const Color color = mix(mix(theme::sky, theme::panel, 0.5f), theme::sky, nearness);
      canvas.line(flat(limb.from), flat(limb.to), color, 2 * limb.radius * pixels_a_metre);
    }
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

  HeroFigure figure_ = make_hero_figure();
  rig::Controller hero_{make_hero_machine(figure_)};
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
