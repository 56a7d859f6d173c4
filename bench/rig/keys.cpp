#include "keys.hpp"

#include <cmath>
#include <numbers>
#include <random>
#include <string>

namespace twixt::bench {

rig::Skeleton make_skeleton(Kernel kernel) {
  std::vector<rig::Joint> joints;
  joints.reserve(joint_count);
  for (int joint = 0; joint < joint_count; ++joint)
    joints.push_back({std::to_string(joint), parent_of(joint)});
  return *rig::Skeleton::make(joints, {.kernel = kernel});
}

std::vector<rig::JointKeys> make_keys(unsigned seed, Spacing spacing) {
  std::mt19937 random(seed);
  const auto signed_unit = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  std::vector<rig::JointKeys> all;
  for (int joint = 0; joint < joint_count; ++joint) {
    rig::JointKeys& keys = all.emplace_back(rig::JointKeys{joint});
    const Vec3 tilt{signed_unit(), signed_unit(), 2};
    const Vec3 axis = tilt / std::hypot(tilt.x, tilt.y, tilt.z);
    const float phase = signed_unit() * 3;
    for (int key = 0; key < key_count; ++key) {
      const bool inner = key > 0 && key + 1 < key_count;
      if (spacing == Spacing::uneven && inner && random() % 3 != 0) continue;
      const Time time = frames(key, keys_per_second);
      const float wave =
          std::sin(phase + 2 * std::numbers::pi_v<float> * static_cast<float>(key) / (key_count - 1));
      const Vec3 turn = axis * std::sin(0.3f * wave);
      keys.translation.push_back({time, {0.02f * wave, 0.1f, 0}});
      keys.rotation.push_back({time, {turn.x, turn.y, turn.z, std::cos(0.3f * wave)}});
      keys.scale.push_back({time, Vec3{1, 1, 1} * (1 + 0.01f * wave)});
    }
  }
  return all;
}

rig::Animation make_animation(const rig::Skeleton& skeleton, unsigned seed, Spacing spacing) {
  return *rig::Animation::make(skeleton, make_keys(seed, spacing), {.wrap = Wrap::loop});
}

std::vector<rig::Mixer> make_crowd(const rig::Skeleton& skeleton, std::size_t size, Spacing spacing) {
  const rig::Animation walk = make_animation(skeleton, 1, spacing);
  const rig::Animation run = make_animation(skeleton, 2, spacing);
  std::vector<rig::Mixer> mixers(size, rig::Mixer{skeleton});
  for (std::size_t i = 0; i < size; ++i) {
    mixers[i].play(walk);
    mixers[i].seek(head_start(i));
    mixers[i].play(run, {.fade = fade_length});
  }
  return mixers;
}

}  // namespace twixt::bench
