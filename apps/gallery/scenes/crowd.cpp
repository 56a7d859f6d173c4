#include <array>
#include <numbers>

#include "gallery/catalog.hpp"
#include "gallery/model/space.hpp"
#include "gallery/scenes/runner.hpp"

namespace twixt::gallery {
namespace {

// In the world, people go along x and z points at the viewer. Lengths are in metres.
constexpr int lane_count = 4;
constexpr int people_a_lane = 4;
constexpr float first_lane_pixels = 108;
constexpr float lane_pixels = 104;
constexpr float hidden_length = 1.6f;  // of a lane, where people leave one side and come in at the other
constexpr float waving_pixels = 130;
constexpr Time step = 10ms;

Track<float> make_pace() {
  return *Track<float>::make({{800ms, 0},
                              {1400ms, Runner::walking_speed},
                              {1900ms, Runner::walking_speed},
                              {2500ms, Runner::running_speed},
                              {4400ms, Runner::running_speed},
                              {5100ms, Runner::walking_speed},
                              {5700ms, 0}},
                             {.wrap = Wrap::loop, .length = loop_length});
}

struct Person {
  rig::Mixer mixer;
  int lane = 0;
  Time clock{};
  float x = 0;
};

// A lane's ground, and its place in the picture.
struct Lane {
  int index;
  float length;

  float scale() const { return square_area.width / (length - hidden_length); }
  float ground(float x) const {
    const float angle = 2 * std::numbers::pi_v<float> * x / length + 2.1f * static_cast<float>(index);
    return 0.2f * std::sin(2 * angle) + 0.08f * std::sin(5 * angle);
  }
  // From the side, and a little from above and ahead.
  Vec2 project(Vec3 p) const {
    const Vec2 origin{0, first_lane_pixels + lane_pixels * static_cast<float>(index)};
    return origin + Vec2{p.x - hidden_length / 2 - 0.4f * p.z, 0.12f * p.z - p.y} * scale();
  }
  Vec3 unproject(Vec2 pointer, float z) const {
    const Vec2 offset = (pointer - project({0, 0, z})) / scale();
    return {offset.x, -offset.y, z};
  }
};

// A person's model space in the world.
struct Standpoint {
  Vec3 origin;

  Vec3 to_world(Vec3 p) const { return origin + Vec3{p.z, p.y, -p.x}; }
  Vec3 to_model(Vec3 p) const { return {origin.z - p.z, p.y - origin.y, p.x - origin.x}; }
};

using Matrices = std::array<rig::Mat4, int{Runner::trunk_joints} + 2 * int{Runner::joints_a_side}>;

Vec3 place_of(const Matrices& matrices, int joint) {
  return origin_of(matrices[static_cast<std::size_t>(joint)]);
}

// The animations are made for flat ground. Each foot is raised by the ground beneath it, and the body stands
// at the height of the lower one, so that both legs reach.
Standpoint plant_feet(rig::Pose& pose, const Lane& lane, float x) {
  Matrices flat;
  rig::to_model(pose, flat);
  const auto ground_at = [&](Runner::Side side, Runner::SideJoint joint) {
    return lane.ground(x + place_of(flat, Runner::joint(side, joint)).z);
  };
  const float level =
      std::min(ground_at(Runner::left, Runner::ankle), ground_at(Runner::right, Runner::ankle));
  for (const Runner::Side side : {Runner::left, Runner::right}) {
    const auto target = [&](Runner::SideJoint joint) {
      return place_of(flat, Runner::joint(side, joint)) + Vec3{0, ground_at(side, joint) - level, 0};
    };
    const int ankle = Runner::joint(side, Runner::ankle);
    rig::reach(pose, {.root = Runner::joint(side, Runner::hip),
                      .middle = Runner::joint(side, Runner::knee),
                      .tip = ankle,
                      .target = target(Runner::ankle),
                      .pole = {0, 1, 3}});
    rig::aim(pose, {.joint = ankle, .target = target(Runner::toe)});
  }
  return {{x, level, 0}};
}

void draw_runner(Canvas& canvas, const Lane& lane, const Standpoint& standpoint, const Matrices& matrices,
                 Color color) {
  const auto at = [&](int joint, Vec3 offset = {}) {
    return lane.project(
        standpoint.to_world(matrices[static_cast<std::size_t>(joint)].transform_point(offset)));
  };
  const auto limbs = [&](Runner::Side side, Color shade) {
    const auto joint = [&](Runner::SideJoint which) { return at(Runner::joint(side, which)); };
    canvas.polyline(
        std::array{joint(Runner::hip), joint(Runner::knee), joint(Runner::ankle), joint(Runner::toe)}, shade,
        2 * Runner::ankle_height * lane.scale());
    canvas.polyline(std::array{joint(Runner::shoulder), joint(Runner::elbow), joint(Runner::wrist)}, shade,
                    0.11f * lane.scale());
  };
  limbs(Runner::left, mix(color, theme::panel, 0.45f));
  canvas.polyline(std::array{at(Runner::pelvis), at(Runner::chest), at(Runner::chest, {0, 0.2f, 0})},
                  mix(color, theme::panel, 0.2f), 0.27f * lane.scale());

  constexpr float head_radius = 0.19f;
  canvas.fill_circle(at(Runner::head), head_radius * lane.scale(), theme::ink);
  canvas.line(at(Runner::head, {0, -0.02f, head_radius}), at(Runner::head, {0, -0.02f, 0.26f}), theme::ink,
              0.07f * lane.scale());
  for (const float side : {-0.07f, 0.07f}) {
    canvas.fill_circle(at(Runner::head, {side, 0.04f, 0.13f}), 0.03f * lane.scale(), theme::backdrop);
  }
  limbs(Runner::right, color);
}

class Crowd : public Scene {
 public:
  Crowd() {
    Person scout{rig::Mixer{runner_.skeleton}};
    scout.mixer.set_root(Runner::pelvis);
    arms_ = scout.mixer.add_layer(
        {.mask = rig::Mask::subtree(runner_.skeleton, Runner::joint(Runner::right, Runner::shoulder))});
    // A lane is as long as the way of one loop, so that the whole scene repeats.
    walk_for(scout, loop_length);
    scout.x = 0;
    walk_for(scout, loop_length);
    lane_length_ = scout.x;

    for (int i = 0; i < lane_count * people_a_lane; ++i) {
      Person& person = people_.emplace_back(scout);
      person.lane = i / people_a_lane;
      // Those in a lane pass the same places at different times, but each stops at a place of its own.
      walk_for(person, step * ((i * 157 + person.lane * 40) % 600));
      person.x = std::fmod(person.x + lane_length_ * (0.11f * static_cast<float>(i) + 0.15f), lane_length_);
    }
  }

  void move(Vec2 pointer) override {
    if (square_area.contains(pointer)) pointer_ = pointer;
    attention_.to(square_area.contains(pointer) ? 1.f : 0.f, {300ms, ease::in_out_sine});
  }

  void press(Vec2 pointer) override {
    for (Person& person : people_) {
      const Vec2 away = lane(person.lane).project({person.x, 1, 0}) - pointer;
      if (std::hypot(away.x, away.y) < waving_pixels)
        person.mixer.play(runner_.wave, {.fade = 200ms, .layer = arms_, .restart = true});
    }
  }

  void update(Time dt) override {
    attention_.update(dt);
    for (unspent_ += dt; unspent_ >= step; unspent_ -= step) {
      for (Person& person : people_) {
        walk_for(person, step);
        person.x = std::fmod(person.x, lane_length_);
      }
    }
  }

  void draw(Canvas& canvas) const override {
    const auto saved = canvas.save();
    canvas.clip(square_area);
    for (int i = 0; i < lane_count; ++i) draw_ground(canvas, lane(i));
    for (std::size_t i = 0; i < people_.size(); ++i)
      draw_person(canvas, people_[i], spectrum(fraction(i * 7 % people_.size(), people_.size() - 1)));
  }

  std::vector<Gesture> script() const override {
    return {{0ms, {330, 150}},          {400ms, {250, 170}, true}, {550ms, {250, 170}}, {1800ms, {60, 40}},
            {3200ms, {180, 330}, true}, {3350ms, {180, 330}},      {4800ms, {400, 410}}};
  }

 private:
  Lane lane(int index) const { return {index, lane_length_}; }

  void walk_for(Person& person, Time time) const {
    for (; time > Time{}; time -= step) {
      person.clock += step;
      const float speed = pace_.at(person.clock);
      rig::Mixer& mixer = person.mixer;
      mixer.set_position({speed, 0});
      if (speed > 0) {
        mixer.play(moving_, {.fade = 300ms});
      } else {
        mixer.play(runner_.idle, {.fade = 300ms});
      }
      if (mixer.done(arms_)) mixer.stop({.fade = 300ms, .layer = arms_});
      mixer.update(step);
      person.x += mixer.root_motion().translation.z;
    }
  }

  static void draw_ground(Canvas& canvas, const Lane& lane) {
    std::array<Vec2, 100> line;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const float x = lane.length * fraction(i, line.size() - 1);
      line[i] = lane.project({x, lane.ground(x), 0}) + Vec2{0, 2};
    }
    canvas.polyline(line, theme::rule, 4);
  }

  void draw_person(Canvas& canvas, const Person& person, Color color) const {
    constexpr float pointer_distance = 1.5f;
    const Lane own = lane(person.lane);
    rig::Pose pose = person.mixer.pose();
    const Standpoint standpoint = plant_feet(pose, own, person.x);
    rig::aim(pose, {.joint = Runner::head,
                    .target = standpoint.to_model(own.unproject(pointer_, pointer_distance)),
                    .limit = degrees(130),
                    .weight = attention_.value()});
    Matrices matrices;
    rig::to_model(pose, matrices);
    draw_runner(canvas, own, standpoint, matrices, color);
  }

  Runner runner_ = make_runner();
  rig::BlendSpace moving_ = *rig::BlendSpace::make({{runner_.idle, {0, 0}},
                                                    {runner_.walk, {Runner::walking_speed, 0}},
                                                    {runner_.run, {Runner::running_speed, 0}}});
  Track<float> pace_ = make_pace();
  int arms_ = 0;
  float lane_length_ = 0;
  std::vector<Person> people_;
  Time unspent_;
  Vec2 pointer_;
  Animated<float> attention_{0};
};

}  // namespace

const SceneInfo crowd_scene{
    .name = "crowd",
    .summary = "Characters that blend from idle to run, plant their feet and look at you",
    .hint = "Move the pointer; click to get a wave",
    .code = R"(// Idle, walk and run, blended by speed.
mixer.play(moving, {.fade = 300ms});
mixer.set_position({speed, 0});

// This layer is masked to one arm.
if (greeted) mixer.play(wave, {
    .fade = 200ms, .layer = arm});

mixer.update(dt);
x += mixer.root_motion().translation.z;

Pose pose = mixer.pose();
reach(pose, {hip, knee, ankle, ground});
aim(pose, {head, pointer});
to_model(pose, matrices);)",
    .make = make_scene<Crowd>};

}  // namespace twixt::gallery
