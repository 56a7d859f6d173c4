#include "gallery/scenes/runner.hpp"

#include <numbers>
#include <string>
#include <twixt/track.hpp>

#include "gallery/model/space.hpp"

namespace twixt::gallery {
namespace {

using namespace std::chrono_literals;

constexpr Vec3 sideways{1, 0, 0}, upward{0, 1, 0}, forward{0, 0, 1};
constexpr float hip_width = 0.1f;
constexpr float full_turn = 2 * std::numbers::pi_v<float>;

float outward(Runner::Side side) { return side == Runner::left ? 1 : -1; }

rig::Skeleton make_skeleton() {
  std::vector<rig::Joint> joints{{"pelvis", -1, {{0, 0.93f, 0}}},
                                 {"chest", Runner::pelvis, {{0, 0.2f, 0}}},
                                 {"head", Runner::chest, {{0, 0.46f, 0}}}};
  for (const Runner::Side side : {Runner::left, Runner::right}) {
    const auto add = [&](const char* name, int parent, Vec3 offset) {
      joints.push_back({std::string{side == Runner::left ? "left " : "right "} + name, parent, {offset}});
    };
    add("hip", Runner::pelvis, sideways * (hip_width * outward(side)));
    add("knee", Runner::joint(side, Runner::hip), {0, -0.44f, 0});
    add("ankle", Runner::joint(side, Runner::knee), {0, -0.42f, 0});
    add("toe", Runner::joint(side, Runner::ankle), {0, 0, 0.15f});
    add("shoulder", Runner::chest, {0.19f * outward(side), 0.25f, 0});
    add("elbow", Runner::joint(side, Runner::shoulder), {0, -0.29f, 0});
    add("wrist", Runner::joint(side, Runner::elbow), {0, -0.28f, 0});
  }
  return *rig::Skeleton::make(joints);
}

// Lengths are in metres, and angles in degrees.
struct Gait {
  const char* name;
  Time length;
  float speed;
  float stance;  // the part of the cycle for which a foot stands
  float step_height;
  float pelvis_height;
  float bounce;  // upward as a foot passes beneath
  float lean;
  float arm_swing;
  float elbow_bend;
};

// Relative to the pelvis. At phase 0 the foot stands beneath it, in every gait, so that they blend well.
Vec3 foot_at(const Gait& gait, float stride, float phase) {
  const float since_landing = std::fmod(phase + gait.stance / 2, 1.f);
  const float reach = stride * gait.stance / 2;
  if (since_landing <= gait.stance) return forward * (reach - stride * since_landing);
  const float swing = (since_landing - gait.stance) / (1 - gait.stance);
  return upward * (gait.step_height * std::sin(full_turn / 2 * swing)) +
         forward * mix(-reach, reach, ease::in_out_sine(swing));
}

// The knee and the toes point `ahead`, and the toes `droop` down for each metre of it.
void place_foot(rig::Pose& pose, Runner::Side side, Vec3 foot, Vec3 ahead, float droop) {
  const int ankle = Runner::joint(side, Runner::ankle);
  const Vec3 pelvis = pose.get(Runner::pelvis).translation;
  rig::reach(pose, {Runner::joint(side, Runner::hip), Runner::joint(side, Runner::knee), ankle, foot,
                    Vec3{pelvis.x, 1, pelvis.z} + ahead * 3});
  rig::aim(pose, {.joint = ankle, .target = foot + ahead - upward * droop});
}

rig::Pose pose_at(const rig::Skeleton& skeleton, const Gait& gait, float phase) {
  rig::Pose pose{skeleton};
  const auto turn = [&](int joint, Quat rotation) {
    pose.set(joint, {pose.get(joint).translation, rotation});
  };
  const float stride = gait.speed * static_cast<float>(gait.length.seconds());
  const Vec3 ground = forward * (stride * phase);
  pose.set(Runner::pelvis,
           {ground + upward * (gait.pelvis_height + gait.bounce * std::cos(2 * full_turn * phase))});
  turn(Runner::chest, rotation_about(sideways, degrees(gait.lean)));
  turn(Runner::head, rotation_about(sideways, degrees(-gait.lean)));
  for (const Runner::Side side : {Runner::left, Runner::right}) {
    const auto joint = [&](Runner::SideJoint which) { return Runner::joint(side, which); };
    const float own_phase = phase + (side == Runner::left ? 0 : 0.5f);
    const Vec3 foot =
        ground + foot_at(gait, stride, own_phase) + Vec3{hip_width * outward(side), Runner::ankle_height, 0};
    place_foot(pose, side, foot, forward, 3 * (foot.y - Runner::ankle_height));
    turn(joint(Runner::shoulder),
         rotation_about(sideways, degrees(-gait.arm_swing * std::sin(full_turn * own_phase))));
    turn(joint(Runner::elbow), rotation_about(sideways, degrees(-gait.elbow_bend)));
  }
  return pose;
}

// Makes keys of the pose at each phase.
template <class PoseAt>
rig::Animation bake(const rig::Skeleton& skeleton, const rig::AnimationSettings& settings,
                    PoseAt pose_at_phase) {
  constexpr int steps = 24;
  std::vector<rig::JointKeys> joints(skeleton.size());
  for (int step = 0; step <= steps; ++step) {
    const Time time = settings.length * step / steps;
    const rig::Pose pose = pose_at_phase(static_cast<float>(step) / steps);
    int joint = 0;
    for (rig::JointKeys& keys : joints) {
      keys.joint = joint++;
      keys.rotation.push_back({time, pose.get(keys.joint).rotation});
    }
    joints[Runner::pelvis].translation.push_back({time, pose.get(Runner::pelvis).translation});
  }
  return *rig::Animation::make(skeleton, joints, settings);
}

rig::AnimationSettings loop_settings(const Gait& gait) {
  rig::AnimationSettings settings{.name = gait.name, .wrap = Wrap::loop, .length = gait.length};
  if (gait.stance < 1) {
    settings.cues = {{gait.length * (0.5f - gait.stance / 2), "step", "right ankle"},
                     {gait.length * (1 - gait.stance / 2), "step", "left ankle"}};
  }
  return settings;
}

rig::Animation make_loop(const rig::Skeleton& skeleton, const Gait& gait) {
  return bake(skeleton, loop_settings(gait), [&](float phase) { return pose_at(skeleton, gait, phase); });
}

// It steps as in a walk, but its stride is an angle.
rig::Animation make_turn(const rig::Skeleton& skeleton, const Gait& idle) {
  constexpr float stride = 100;
  Gait gait = idle;
  gait.name = "turn";
  gait.length = 700ms;
  gait.stance = 0.6f;
  gait.step_height = 0.09f;
  gait.pelvis_height = 0.9f;
  return bake(skeleton, loop_settings(gait), [&](float phase) {
    rig::Pose pose = pose_at(skeleton, gait, phase);
    for (const Runner::Side side : {Runner::left, Runner::right}) {
      const Vec3 step = foot_at(gait, stride, phase + (side == Runner::left ? 0 : 0.5f));
      const rig::Mat4 heading = rig::Transform{.rotation = rotation_about(upward, degrees(step.z))}.matrix();
      place_foot(pose, side,
                 heading.transform_point({hip_width * outward(side), Runner::ankle_height + step.y, 0}),
                 heading.transform_point(forward), 0);
    }
    pose.set(Runner::pelvis,
             {pose.get(Runner::pelvis).translation, rotation_about(upward, degrees(stride * phase))});
    return pose;
  });
}

rig::Animation make_jump(const rig::Skeleton& skeleton, const Gait& idle) {
  constexpr Time length = 900ms, takeoff = 150ms, top = 400ms, landing = 675ms;
  const Track<Vec3> pelvis = *Track<Vec3>::make({{0ms, {0, 0.88f, 0}},
                                                 {75ms, {0, 0.76f, 0.15f}},
                                                 {takeoff, {0, 0.86f, 0.33f}},
                                                 {top, {0, 1.35f, 1.02f}},
                                                 {landing, {0, 0.85f, 1.75f}},
                                                 {760ms, {0, 0.72f, 1.92f}},
                                                 {length, {0, 0.9f, 2}}},
                                                {.interpolation = Interpolation::smooth});
  const Track<float> foot_way = *Track<float>::make({{takeoff, 0, ease::in_out_sine}, {landing, 2}});
  const Track<float> foot_lift =
      *Track<float>::make({{takeoff, 0, ease::out_sine}, {top, 0.75f, ease::in_sine}, {landing, 0}});
  const Track<float> arms =
      *Track<float>::make({{0ms, 20}, {75ms, 40}, {top, -130}, {landing, -50}, {length, 0}},
                          {.interpolation = Interpolation::smooth});
  const rig::AnimationSettings settings{
      .name = "jump",
      .cues = {{landing, "step", "left ankle"}, {landing, "step", "right ankle"}},
      .length = length};
  return bake(skeleton, settings, [&](float phase) {
    const Time time = length * phase;
    Gait gait = idle;
    gait.lean = 22 * std::sin(full_turn / 2 * phase);
    gait.elbow_bend = 30;
    rig::Pose pose = pose_at(skeleton, gait, 0);
    pose.set(Runner::pelvis, {pelvis.at(time)});
    for (const Runner::Side side : {Runner::left, Runner::right}) {
      const Vec3 foot{hip_width * outward(side), Runner::ankle_height + foot_lift.at(time),
                      foot_way.at(time)};
      place_foot(pose, side, foot, forward, foot_lift.at(time));
      const int shoulder = Runner::joint(side, Runner::shoulder);
      pose.set(shoulder, {pose.get(shoulder).translation, rotation_about(sideways, degrees(arms.at(time)))});
    }
    return pose;
  });
}

rig::Animation make_attack(const rig::Skeleton& skeleton) {
  constexpr Time drawn = 130ms, hit = 250ms;
  const auto swing = [&](int joint, Vec3 axis, float guard, float back, float out) {
    const auto by = [&](float angle) { return rotation_about(axis, degrees(angle)); };
    return rig::JointKeys{.joint = joint,
                          .rotation = {{0ms, by(guard), ease::out_sine},
                                       {drawn, by(back), ease::in_quad},
                                       {hit, by(out)},
                                       {330ms, by(out), ease::in_out_sine},
                                       {600ms, by(guard)}}};
  };
  return *rig::Animation::make(skeleton,
                               {swing(Runner::chest, upward, 0, -30, 25),
                                swing(Runner::joint(Runner::right, Runner::shoulder), sideways, -15, 35, -92),
                                swing(Runner::joint(Runner::right, Runner::elbow), sideways, -110, -125, -3),
                                swing(Runner::joint(Runner::left, Runner::shoulder), sideways, -30, -55, 10),
                                swing(Runner::joint(Runner::left, Runner::elbow), sideways, -110, -90, -120)},
                               {.name = "attack", .cues = {{hit, "hit", "right wrist"}}});
}

rig::Animation make_wave(const rig::Skeleton& skeleton) {
  rig::JointKeys elbow{Runner::joint(Runner::right, Runner::elbow)};
  for (int i = 0; i <= 8; ++i) {
    elbow.rotation.push_back(
        {200ms * i, rotation_about(sideways, degrees(i % 2 == 0 ? -25 : -85)), ease::in_out_sine});
  }
  const rig::JointKeys shoulder{.joint = Runner::joint(Runner::right, Runner::shoulder),
                                .rotation = {{0s, rotation_about(unit({1, 0, 0.3f}), degrees(-105))}}};
  return *rig::Animation::make(skeleton, {shoulder, elbow}, {.name = "wave"});
}

}  // namespace

Runner make_runner() {
  constexpr Gait idle{.name = "idle",
                      .length = 1500ms,
                      .speed = 0,
                      .stance = 1,
                      .step_height = 0,
                      .pelvis_height = 0.915f,
                      .bounce = 0.004f,
                      .lean = 0,
                      .arm_swing = 3,
                      .elbow_bend = 12};
  constexpr Gait walk{.name = "walk",
                      .length = 900ms,
                      .speed = Runner::walking_speed,
                      .stance = 0.56f,
                      .step_height = 0.1f,
                      .pelvis_height = 0.885f,
                      .bounce = 0.025f,
                      .lean = 4,
                      .arm_swing = 24,
                      .elbow_bend = 22};
  constexpr Gait run{.name = "run",
                     .length = 640ms,
                     .speed = Runner::running_speed,
                     .stance = 0.3f,
                     .step_height = 0.36f,
                     .pelvis_height = 0.86f,
                     .bounce = -0.04f,
                     .lean = 14,
                     .arm_swing = 48,
                     .elbow_bend = 90};
  const rig::Skeleton skeleton = make_skeleton();
  return {skeleton,
          make_loop(skeleton, idle),
          make_loop(skeleton, walk),
          make_loop(skeleton, run),
          make_wave(skeleton),
          make_jump(skeleton, idle),
          make_turn(skeleton, idle),
          make_attack(skeleton)};
}

}  // namespace twixt::gallery
