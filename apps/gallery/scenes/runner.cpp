#include "gallery/scenes/runner.hpp"

#include <numbers>
#include <string>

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
    rig::reach(pose, {joint(Runner::hip), joint(Runner::knee), joint(Runner::ankle), foot,
                      ground + forward * 3 + upward});
    const float lift = foot.y - Runner::ankle_height;
    rig::aim(pose, {.joint = joint(Runner::ankle), .target = foot + forward - upward * (3 * lift)});
    turn(joint(Runner::shoulder),
         rotation_about(sideways, degrees(-gait.arm_swing * std::sin(full_turn * own_phase))));
    turn(joint(Runner::elbow), rotation_about(sideways, degrees(-gait.elbow_bend)));
  }
  return pose;
}

rig::Animation make_loop(const rig::Skeleton& skeleton, const Gait& gait) {
  constexpr int steps = 24;
  std::vector<rig::JointKeys> joints(skeleton.size());
  for (int step = 0; step <= steps; ++step) {
    const Time time = gait.length * step / steps;
    const rig::Pose pose = pose_at(skeleton, gait, static_cast<float>(step) / steps);
    int joint = 0;
    for (rig::JointKeys& keys : joints) {
      keys.joint = joint++;
      keys.rotation.push_back({time, pose.get(keys.joint).rotation});
    }
    joints[Runner::pelvis].translation.push_back({time, pose.get(Runner::pelvis).translation});
  }
  return *rig::Animation::make(skeleton, joints, {.name = gait.name, .wrap = Wrap::loop});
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
  return {skeleton, make_loop(skeleton, idle), make_loop(skeleton, walk), make_loop(skeleton, run),
          make_wave(skeleton)};
}

}  // namespace twixt::gallery
