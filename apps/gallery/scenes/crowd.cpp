#include <array>
#include <numbers>

#include "gallery/catalog.hpp"
#include "gallery/model/space.hpp"
#include "gallery/scenes/man.hpp"

namespace twixt::gallery {
namespace {

// In the world, people go along x and z points at the viewer. Lengths are in metres.
constexpr int lane_count = 3;
constexpr int people_a_lane = 4;
constexpr float first_lane_pixels = 136;
constexpr float lane_pixels = 142;
// The camera is at their right, turned this far toward their front, and a little above. In radians.
constexpr float camera_turn = 0.3f, camera_pitch = 0.1f;
constexpr float hidden_length = 1.6f;  // of a lane, where people leave one side and come in at the other
constexpr float waving_pixels = 130;
constexpr Time step = 10ms;

Track<float> make_pace() {
  return *Track<float>::make({{800ms, 0},
                              {1400ms, walking_speed},
                              {1900ms, walking_speed},
                              {2500ms, running_speed},
                              {4400ms, running_speed},
                              {5100ms, walking_speed},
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
    return origin + Vec2{p.x - hidden_length / 2 - camera_turn * p.z, camera_pitch * p.z - p.y} * scale();
  }
  Vec3 unproject(Vec2 pointer, float z) const {
    const Vec2 offset = (pointer - project({0, 0, z})) / scale();
    return {offset.x, -offset.y, z};
  }
};

// A person's model space in the world.
struct Standpoint {
  Vec3 origin;

  Vec3 to_model(Vec3 p) const { return {origin.z - p.z, p.y - origin.y, p.x - origin.x}; }
};

int joint_named(const std::string& name) { return *the_man().model.skeleton.find(name); }

rig::Animation loop_named(std::string_view name) { return the_man().model.find(name)->with_wrap(Wrap::loop); }

struct Leg {
  explicit Leg(const std::string& side)
      : hip{joint_named(side + "_hip")},
        knee{joint_named(side + "_knee")},
        ankle{joint_named(side + "_ankle")},
        toe{joint_named(side + "_toe")} {}

  int hip, knee, ankle, toe;
};

// The animations are made for flat ground. Each foot is raised by the ground beneath it, and the body stands
// at the height of the lower one, so that both legs reach.
Standpoint plant_feet(rig::Pose& pose, const std::array<Leg, 2>& legs, const Lane& lane, float x) {
  std::vector<rig::Mat4> flat(pose.skeleton().size());
  rig::to_model(pose, flat);
  const auto place_of = [&](int joint) { return origin_of(flat[static_cast<std::size_t>(joint)]); };
  const auto ground_at = [&](int joint) { return lane.ground(x + place_of(joint).z); };
  const float level = std::min(ground_at(legs[0].ankle), ground_at(legs[1].ankle));
  const auto target = [&](int joint) { return place_of(joint) + Vec3{0, ground_at(joint) - level, 0}; };
  for (const Leg& leg : legs) {
    // The toe hangs from the heel, and the heel from the ankle.
    const int heel = pose.skeleton().joints()[static_cast<std::size_t>(leg.toe)].parent;
    const Vec3 to_toe = pose.get(heel).translation + pose.get(leg.toe).translation;
    rig::reach(pose, {.root = leg.hip,
                      .middle = leg.knee,
                      .tip = leg.ankle,
                      .target = target(leg.ankle),
                      .pole = {0, 1, 3}});
    rig::aim(pose, {.joint = leg.ankle, .target = target(leg.toe), .forward = to_toe});
  }
  return {{x, level, 0}};
}

class Crowd : public Scene {
 public:
  Crowd() {
    const rig::Skeleton& skeleton = the_man().model.skeleton;
    Person scout{rig::Mixer{skeleton}};
    scout.mixer.set_root(joint_named("root"));
    arms_ = scout.mixer.add_layer({.mask = rig::Mask::subtree(skeleton, joint_named("right_shoulder"))});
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
        person.mixer.play(wave_, {.fade = 200ms, .layer = arms_, .restart = true});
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

  void expose(app::InspectedList& list) override {
    list.push_back({"the first of the crowd", &people_.front().mixer});
  }

  void draw(Canvas& canvas) const override {
    const auto saved = canvas.save();
    canvas.clip(square_area);
    for (int i = 0; i < lane_count; ++i) draw_ground(canvas, lane(i));
    for (const Person& person : people_) draw_person(canvas, person);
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
        mixer.play(idle_, {.fade = 300ms});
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

  void draw_person(Canvas& canvas, const Person& person) const {
    constexpr float pointer_distance = 1.5f;
    const Lane own = lane(person.lane);
    rig::Pose pose = person.mixer.pose();
    const Standpoint standpoint = plant_feet(pose, legs_, own, person.x);
    rig::aim(pose, {.joint = head_,
                    .target = standpoint.to_model(own.unproject(pointer_, pointer_distance)),
                    .limit = degrees(100),
                    .weight = attention_.value()});
    // He is enlarged by as much as the turn shortens his steps, or his feet would slip.
    painter_.draw(canvas, pose,
                  {own.project(standpoint.origin), own.scale() / std::cos(camera_turn),
                   camera_turn - std::numbers::pi_v<float> / 2, camera_pitch},
                  square_area);
  }

  rig::Animation idle_ = loop_named("idle");
  rig::Animation wave_ = *the_man().model.find("wave");
  rig::BlendSpace moving_ = *rig::BlendSpace::make(
      {{idle_, {0, 0}}, {loop_named("walk"), {walking_speed, 0}}, {loop_named("run"), {running_speed, 0}}});
  std::array<Leg, 2> legs_{Leg{"left"}, Leg{"right"}};
  int head_ = joint_named("head");
  mutable ManPainter painter_;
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
