#include "caplets/model/man.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "caplets/model/limbs.hpp"

namespace twixt::caplets {
namespace {

using namespace std::chrono_literals;

constexpr float pi = std::numbers::pi_v<float>;

constexpr Color skin{1.f, 0.76f, 0.6f};
constexpr Color nose{1.f, 0.62f, 0.5f};
constexpr Color hair{0.36f, 0.2f, 0.12f};
constexpr Color eye{0.08f, 0.08f, 0.12f};
constexpr Color shirt{0.95f, 0.3f, 0.24f};
constexpr Color shirt_top{1.f, 0.5f, 0.22f};
constexpr Color trousers{0.17f, 0.3f, 0.6f};
constexpr Color cuff{0.25f, 0.48f, 0.8f};
constexpr Color shoe{0.5f, 0.27f, 0.14f};

constexpr float eye_radius = 0.026f;
/// Of the left foot, at rest.
constexpr glm::vec3 ankle_place{0.12f, 0.15f, 0};
constexpr glm::vec3 heel_place{0.12f, 0.078f, -0.01f};
constexpr glm::vec3 toe_place{0.14f, 0.064f, 0.16f};

struct Side {
  std::string prefix;
  float sign;

  [[nodiscard]] glm::vec3 place(glm::vec3 on_left) const { return on_left * glm::vec3{sign, 1, 1}; }
  [[nodiscard]] glm::vec3 angles(glm::vec3 on_left) const { return on_left * glm::vec3{1, sign, sign}; }
};
const std::array<Side, 2> sides{{{"left_", 1}, {"right_", -1}}};

/// To four decimals, so that a saved man is easy to read.
float tidy(float number) { return std::round(number * 1e4f) / 1e4f + 0.f; }
Vec3 tidy(glm::vec3 v) { return {tidy(v.x), tidy(v.y), tidy(v.z)}; }

Figure make_body() {
  Figure man;
  // Places are given in the world.
  const auto stick = [&](const std::string& name, const std::string& parent, glm::vec3 place, float radius,
                         Color color) {
    const std::size_t host = man.find(parent).value_or(root_index);
    return *man.add({name, {tidy(place - frame_at(man, host, {}).origin), radius, color}, host});
  };
  const auto grow = [&](const std::string& name, const std::string& parent, glm::vec3 place, float radius,
                        Color color) {
    man.link(*man.find(parent), stick(name, parent, place, radius, color));
  };
  stick("hips", "root", {0, 0.98f, 0}, 0.175f, trousers);
  stick("waist", "hips", {0, 1.03f, 0.005f}, 0.2f, shirt);
  grow("chest", "waist", {0, 1.25f, 0.01f}, 0.195f, shirt_top);
  stick("neck", "chest", {0, 1.44f, 0.01f}, 0.075f, skin);
  grow("head", "neck", {0, 1.7f, 0.02f}, 0.195f, skin);
  stick("chin", "head", {0, 1.63f, 0.05f}, 0.16f, skin);
  stick("hair", "head", {0, 1.74f, -0.025f}, 0.197f, hair);
  stick("crown", "hair", {0, 1.84f, 0.01f}, 0.115f, hair);
  grow("quiff", "crown", {0.03f, 1.925f, 0.165f}, 0.045f, hair);
  stick("nose", "head", {0, 1.665f, 0.22f}, 0.04f, nose);
  stick("smile", "head", {0, 1.575f, 0.195f}, 0.012f, hair);

  for (const Side& side : sides) {
    const std::string& p = side.prefix;
    grow(p + "smile", "smile", side.place({0.058f, 1.595f, 0.194f}), 0.007f, hair);
    stick(p + "eye", "head", side.place({0.075f, 1.725f, 0.19f}), eye_radius, eye);
    stick(p + "ear", "head", side.place({0.195f, 1.68f, 0.02f}), 0.042f, skin);
    grow(p + "shoulder", "chest", side.place({0.23f, 1.32f, 0}), 0.09f, shirt_top);
    grow(p + "elbow", p + "shoulder", side.place({0.3f, 1.07f, -0.03f}), 0.066f, shirt);
    grow(p + "wrist", p + "elbow", side.place({0.32f, 0.85f, 0.02f}), 0.055f, shirt);
    stick(p + "hand", p + "wrist", side.place({0.325f, 0.79f, 0.035f}), 0.07f, skin);
    grow(p + "hip", "hips", side.place({0.1f, 0.86f, 0}), 0.125f, trousers);
    grow(p + "knee", p + "hip", side.place({0.11f, 0.5f, 0.04f}), 0.092f, trousers);
    grow(p + "ankle", p + "knee", side.place(ankle_place), 0.068f, cuff);
    stick(p + "heel", p + "ankle", side.place(heel_place), 0.078f, shoe);
    grow(p + "toe", p + "heel", side.place(toe_place), 0.064f, shoe);
  }
  return man;
}

/// Where a foot is, from where it rests. It tips about its heel or its toe, in degrees with the toe down.
struct Foot {
  glm::vec3 moved{};
  float tip = 0;
  float heading = 0;  ///< About the root's place at rest.
};

/// Values at parts of a cycle, from 0 to 1.
using Beats = std::vector<std::pair<double, glm::vec3>>;

/// Adds an animation, and keys it.
class Take {
 public:
  Take(Figure& man, const char* name, Time length, Wrap wrap)
      : cycle{length}, man_{man}, animation_{man.edit_animation(*man.add_animation({name, length, wrap}))} {}

  /// By angles, `later` cycles late.
  void turn(const std::string& name, const Beats& beats, double later = 0) {
    key(name, beats, later, [](const Shape&, glm::vec3 angles) { return from_angles(angles); });
  }
  void move(const std::string& name, const Beats& beats) {
    key(name, beats, 0, [](const Shape& rest, glm::vec3 by) { return tidy(to_glm(rest.position) + by); });
  }
  /// The right side is the left one mirrored, `later` cycles late.
  void turn_both(const std::string& name, Beats beats, double later = 0) {
    turn("left_" + name, beats);
    for (auto& [part, angles] : beats) angles = sides[1].angles(angles);
    turn("right_" + name, beats, later);
  }
  void put(const std::string& name, Row::Keys keys, Interpolation interpolation = Interpolation::linear) {
    const RowId id{man_.find(name).value_or(root_index), property_of(keys[0].value)};
    animation_.rows.insert_or_assign(id, Row{std::move(keys), {cycle, animation_.wrap, interpolation}});
  }
  void travel(float distance) {
    put("root", {{0s, Vec3{}}, {cycle, Vec3{0, 0, distance}}});
    animation_.in_place = true;
  }
  void blink(Time at) {
    for (const Side& side : sides)
      put(side.prefix + "eye",
          {{0s, eye_radius}, {at, eye_radius}, {at + 100ms, 0.012f}, {at + 200ms, eye_radius}});
  }
  void sound(const Side& side, Time at, const char* tone = "step") {
    put(side.prefix + "heel", {{at, std::string{tone}}});
  }

  /// Keys a leg every `step`, so that its foot is where `foot` says for each part of the cycle.
  void plant(const Side& side, Time step, const std::function<Foot(float)>& foot) {
    const std::size_t ankle = *man_.find(side.prefix + "ankle");
    std::map<std::size_t, Row::Keys> keys;
    for (Time time{}; time < cycle || (time == cycle && animation_.wrap == Wrap::clamp); time += step) {
      const Foot at = foot(float(time.seconds() / cycle.seconds()));
      const glm::quat heading = to_glm(from_angles({0, at.heading, 0}));
      const glm::quat tipped = to_glm(from_angles({at.tip, 0, 0}));
      const glm::vec3 pivot = side.place(at.tip > 0 ? toe_place : heel_place);
      const glm::vec3 target = at.moved + heading * (pivot + tipped * (side.place(ankle_place) - pivot));
      Stance stance = stance_at(man_, {&animation_, time});
      std::vector<Change> changes = pull(man_, pose_of(man_, stance), ankle, target);
      for (const Change& change : changes) stance.at(change.caplet).set(change.value);
      const Pose bent = pose_of(man_, stance);
      changes.push_back(
          caplets::turn(man_, bent, ankle, heading * tipped * glm::conjugate(bent.spheres[ankle].rotation)));
      for (const Change& change : changes) keys[change.caplet].push_back({time, change.value});
    }
    for (auto& [index, row] : keys) put(man_.at(index).name, std::move(row), Interpolation::smooth);
  }

  Time cycle;  ///< The length of the rows that are keyed next.

 private:
  void key(const std::string& name, const Beats& beats, double later,
           const std::function<Value(const Shape&, glm::vec3)>& value) {
    Row::Keys keys;
    for (const auto& [part, numbers] : beats) {
      const double late = later > 0 ? std::fmod(part + later, 1) : part;
      keys.push_back({Time{1ms} * std::lround(cycle.seconds() * late * 1000),
                      value(man_.at(*man_.find(name)).rest, numbers)});
    }
    put(name, std::move(keys), Interpolation::smooth);
  }

  Figure& man_;
  Animation& animation_;
};

/// How far `x` is from `from` to `to`, eased at both ends.
float smooth_part(float from, float to, float x) { return glm::smoothstep(from, to, x); }

struct Gait {
  float stride;   ///< The way of one cycle, which begins as the left heel lands.
  float stance;   ///< The part of the cycle for which a foot is on the ground.
  float landing;  ///< How far ahead of the root a foot lands.
  float lift;
  float push;  ///< How far the foot has tipped as it leaves the ground.
};

/// Seen from the root.
Foot stepping(const Gait& gait, float part) {
  const float swing = std::max(part - gait.stance, 0.f) / (1 - gait.stance);
  const float heel_first =
      -14 * (1 - smooth_part(0, 0.25f * gait.stance, part) + smooth_part(0.6f, 1, swing));
  const float push = gait.push * smooth_part(0.55f * gait.stance, 1.15f * gait.stance, part);
  return {{0, gait.lift * std::sin(pi * std::pow(swing, 0.8f)),
           gait.landing + gait.stride * (smooth_part(0, 1, swing) - part)},
          heel_first + push * (1 - smooth_part(0.25f, 0.8f, swing))};
}

void step(Take& take, const Gait& gait, Time key_step, bool travels) {
  if (travels) take.travel(gait.stride);
  for (const Side& side : sides) {
    const float later = side.sign > 0 ? 0 : 0.5f;
    take.plant(side, key_step, [&](float part) {
      Foot foot = stepping(gait, std::fmod(part + later, 1.f));
      if (travels) foot.moved.z += gait.stride * part;
      return foot;
    });
    take.sound(side, take.cycle * later);
  }
}

void walk(Take& take, bool travels) {
  constexpr glm::vec3 low{0, -0.05f, 0};
  take.move("hips", {{0, low}, {0.25, {0.015f, -0.005f, 0}}, {0.5, low}, {0.75, {-0.015f, -0.005f, 0}}});
  take.turn("hips", {{0, {0, -5, 0}}, {0.5, {0, 5, 0}}});
  take.turn("waist", {{0, {3, 10, 0}}, {0.5, {3, -10, 0}}});
  take.turn("neck", {{0, {-2, -4, 0}}, {0.5, {-2, 4, 0}}});
  take.turn_both("shoulder", {{0, {24, 0, 0}}, {0.5, {-24, 0, 0}}}, 0.5);
  take.turn_both("elbow", {{0.05, {0, 0, 0}}, {0.55, {-30, 0, 0}}}, 0.5);
  step(take, {.stride = 1.2f, .stance = 0.55f, .landing = 0.27f, .lift = 0.06f, .push = 42}, 50ms, travels);
}

/// Raises the right arm from `shoulder`, waves three times and lowers it, between two parts of the cycle.
void wave(Take& take, double from, double to, Beats shoulder, Beats elbow) {
  constexpr glm::vec3 raised{-10, 0, -82};
  const double beat = (to - from) / 10;
  shoulder.insert(shoulder.end(), {{from + 2 * beat, raised}, {from + 8 * beat, raised}});
  for (int i = 2; i <= 8; ++i) elbow.push_back({from + i * beat, {0, 0, i % 2 == 0 ? -88 : -38}});
  take.turn("right_shoulder", shoulder);
  take.turn("right_elbow", elbow);
}

void add_stroll(Figure& man) {
  Take take{man, "stroll", 4s, Wrap::loop};
  take.cycle = 1s;
  walk(take, false);
  take.cycle = 4s;
  wave(take, 0.1875, 0.8125, {{0, {-24, 0, 0}}, {0.125, {24, 0, 0}}, {0.875, {24, 0, 0}}},
       {{0, {-30, 0, 0}}, {0.125, {}}, {0.875, {}}});
  take.blink(3300ms);
}

void add_idle(Figure& man) {
  Take take{man, "idle", 3s, Wrap::loop};
  take.move("hips", {{0, {0.008f, -0.004f, 0}}, {0.5, {-0.008f, -0.014f, 0}}});
  take.turn("waist", {{0, {-1, 0, 1}}, {0.5, {2, 0, -1}}});
  take.turn("neck", {{0.1, {0, 5, 0}}, {0.6, {-2, -5, 0}}});
  take.turn_both("shoulder", {{0, {2, 0, 2}}, {0.5, {-2, 0, 0}}});
  take.turn_both("elbow", {{0.1, {-4, 0, 0}}, {0.6, {-9, 0, 0}}});
  for (const Side& side : sides) take.plant(side, 500ms, [](float) { return Foot{}; });
  take.blink(2s);
}

void add_run(Figure& man) {
  Take take{man, "run", 600ms, Wrap::loop};
  constexpr glm::vec3 low{0, -0.09f, 0};
  constexpr glm::vec3 high{0, 0.01f, 0};
  take.move("hips", {{1 / 8., low}, {5 / 12., high}, {5 / 8., low}, {11 / 12., high}});
  take.turn("hips", {{0, {6, -7, 0}}, {0.5, {6, 7, 0}}});
  take.turn("waist", {{0, {8, 18, 0}}, {0.5, {8, -18, 0}}});
  take.turn("neck", {{0, {-9, -9, 0}}, {0.5, {-9, 9, 0}}});
  take.turn_both("shoulder", {{5 / 12., {-42, 0, 4}}, {11 / 12., {42, 0, 8}}}, 0.5);
  take.turn_both("elbow", {{0, {-62, 0, 0}}, {0.5, {-88, 0, 0}}}, 0.5);
  step(take, {.stride = 2.1f, .stance = 0.3f, .landing = 0.22f, .lift = 0.24f, .push = 58}, 25ms, true);
}

void add_jump(Figure& man) {
  Take take{man, "jump", 1s, Wrap::clamp};
  // He leaves the ground at 0.25 s, and is back at 0.75 s.
  constexpr float height = 0.55f;
  const auto flight = [](float part) { return std::max(1 - 16 * (part - 0.5f) * (part - 0.5f), 0.f); };
  Beats hips{{0, {}}, {0.15, {0, -0.17f, -0.04f}}, {0.85, {0, -0.16f, -0.04f}}, {1, {}}};
  for (const double part : {0.25, 0.35, 0.5, 0.65, 0.75})
    hips.push_back({part, {0, height * flight(float(part)), 0}});
  take.move("hips", hips);
  take.turn(
      "waist",
      {{0, {}}, {0.15, {24, 0, 0}}, {0.35, {-5, 0, 0}}, {0.65, {4, 0, 0}}, {0.85, {20, 0, 0}}, {1, {}}});
  take.turn("neck", {{0, {}}, {0.15, {-14, 0, 0}}, {0.65, {6, 0, 0}}, {0.85, {-8, 0, 0}}, {1, {}}});
  take.turn_both("shoulder", {{0, {}},
                              {0.15, {40, 0, 5}},
                              {0.25, {-45, 0, 10}},
                              {0.45, {-125, 0, 25}},
                              {0.75, {-40, 0, 30}},
                              {1, {}}});
  take.turn_both("elbow", {{0, {}}, {0.25, {-40, 0, 0}}, {0.45, {-15, 0, 0}}, {0.85, {-35, 0, 0}}, {1, {}}});
  for (const Side& side : sides) {
    take.plant(side, 25ms, [&](float part) {
      const float up = flight(part);
      return Foot{{0, up * (height + up * up * (0.14f + 0.05f * side.sign)), 0.06f * up * side.sign},
                  30 * up};
    });
  }
  take.sound(sides[0], 750ms, "thud");
}

/// A jump out of a run, from the left foot to the right.
void add_leap(Figure& man) {
  Take take{man, "leap", 800ms, Wrap::clamp};
  constexpr float leap_length = 2.8f;
  take.travel(leap_length);
  take.move("hips", {{0, {0, -0.04f, 0}},
                     {0.1, {0, -0.09f, 0}},
                     {0.3, {0, 0.24f, 0}},
                     {0.5, {0, 0.45f, 0}},
                     {0.7, {0, 0.26f, 0}},
                     {0.95, {0, -0.1f, 0}}});
  take.turn("waist", {{0, {14, 10, 0}}, {0.45, {2, -14, 0}}, {1, {18, -8, 0}}});
  take.turn("left_shoulder", {{0, {30, 0, 6}}, {0.45, {-85, 0, 12}}, {1, {-25, 0, 10}}});
  take.turn("right_shoulder", {{0, {-35, 0, -6}}, {0.45, {55, 0, -25}}, {1, {25, 0, -12}}});
  take.turn_both("elbow", {{0, {-70, 0, 0}}, {0.45, {-40, 0, 0}}, {1, {-70, 0, 0}}});
  // How far each foot tips, how high it is and how far ahead of the root.
  const std::array<Beats, 2> ways{Beats{{0, {0, 0, 0.22f}},
                                        {0.1, {0, 0, -0.06f}},
                                        {0.2, {50, 0, -0.34f}},
                                        {0.35, {70, 0.45f, -0.55f}},
                                        {0.55, {70, 0.74f, -0.5f}},
                                        {0.85, {60, 0.3f, -0.4f}},
                                        {1, {30, 0.25f, -0.1f}}},
                                  Beats{{0, {55, 0.2f, -0.45f}},
                                        {0.2, {25, 0.35f, 0.1f}},
                                        {0.5, {0, 0.72f, 0.42f}},
                                        {0.7, {-14, 0.42f, 0.42f}},
                                        {0.85, {-10, 0.02f, 0.25f}},
                                        {1, {0, 0, -0.17f}}}};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    take.plant(sides[i], 40ms, [&](float part) {
      const auto next = std::find_if(ways[i].begin() + 1, ways[i].end() - 1,
                                     [&](const auto& beat) { return beat.first > part; });
      const glm::vec3 at =
          glm::mix(next[-1].second, next->second, (part - next[-1].first) / (next->first - next[-1].first));
      return Foot{{0, at.y, at.z + leap_length * part}, at.x};
    });
  }
  take.sound(sides[1], 680ms);
}

void add_attack(Figure& man) {
  Take take{man, "attack", 600ms, Wrap::clamp};
  const auto punch = [](glm::vec3 wound, glm::vec3 struck) {
    return Beats{{0, {}}, {0.25, wound}, {5 / 12., struck}, {7 / 12., struck}, {1, {}}};
  };
  take.turn("waist", punch({-3, -28, 0}, {9, 32, 0}));
  take.turn("neck", punch({0, 22, 0}, {-6, -28, 0}));
  take.turn("right_shoulder", punch({35, 0, -20}, {-98, -12, 0}));
  take.turn("right_elbow", punch({-110, 0, 0}, {12, 0, 0}));
  take.turn("left_shoulder", punch({-40, 0, 0}, {20, 0, 8}));
  take.turn("left_elbow", punch({-75, 0, 0}, {-100, 0, 0}));
  take.put("right_hand", {{150ms, std::string{"whoosh"}}});
}

/// A quarter turn in two steps, beginning with the foot on that side.
void add_turn(Figure& man, const char* name, const Side& toward) {
  Take take{man, name, 600ms, Wrap::loop};
  const float angle = 90 * toward.sign;
  take.put("root", {{0s, Quat{}}, {take.cycle, from_angles({0, angle, 0})}});
  take.move("hips", {{0, {0, -0.015f, 0}}, {0.5, {0, -0.03f, 0}}});
  take.turn("neck", {{0, {0, angle / 6, 0}}, {0.5, {0, angle / 4, 0}}});
  take.turn_both("shoulder", {{0, {0, 0, 3}}, {0.5, {0, 0, 8}}});
  for (const Side& side : sides) {
    const float start = side.sign == toward.sign ? 0 : 0.5f;
    take.plant(side, 50ms, [&](float part) {
      const float swing = smooth_part(start, start + 0.5f, part);
      return Foot{{0, 0.06f * std::sin(pi * swing), 0}, 0, angle * swing};
    });
    take.sound(side, take.cycle * (0.5f - start));
  }
}

}  // namespace

Figure make_man() {
  Figure man = make_body();
  add_stroll(man);
  man.remove_animation(0);
  add_idle(man);
  Take walking{man, "walk", 1s, Wrap::loop};
  walk(walking, true);
  add_run(man);
  add_jump(man);
  add_leap(man);
  Take waving{man, "wave", 2s, Wrap::clamp};
  wave(waving, 0, 1, {{0, {}}, {1, {}}}, {{0, {}}, {1, {}}});
  add_attack(man);
  add_turn(man, "turn_left", sides[0]);
  add_turn(man, "turn_right", sides[1]);
  return man;
}

}  // namespace twixt::caplets
