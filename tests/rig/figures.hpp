#pragma once

// Small skeletons and animations, and ways to compare poses that share no code with the library.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <twixt/rig.hpp>
#include <twixt/twixt.hpp>

#include <cmath>
#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "support/dice.hpp"

namespace twixt::rig::test {

using namespace std::chrono_literals;
using testing::HasSubstr;
using twixt::test::Dice;

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr Vec3 x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};

inline float norm(Vec3 v) { return std::hypot(v.x, v.y, v.z); }

inline Quat turn(Vec3 axis, double degrees) {
  const double half = degrees * std::numbers::pi / 360;
  const Vec3 v = axis * static_cast<float>(std::sin(half) / norm(axis));
  return {v.x, v.y, v.z, static_cast<float>(std::cos(half))};
}

inline double radians_between(Quat a, Quat b) {
  const double p[] = {a.x, a.y, a.z, a.w}, q[] = {b.x, b.y, b.z, b.w};
  const double p_length = std::hypot(std::hypot(p[0], p[1]), std::hypot(p[2], p[3]));
  const double q_length = std::hypot(std::hypot(q[0], q[1]), std::hypot(q[2], q[3]));
  double apart = 0, together = 0;
  for (int i = 0; i < 4; ++i) {
    apart = std::hypot(apart, p[i] / p_length - q[i] / q_length);
    together = std::hypot(together, p[i] / p_length + q[i] / q_length);
  }
  return 4 * std::atan2(std::min(apart, together), std::max(apart, together));
}

inline testing::AssertionResult close(Vec3 a, Vec3 b, double tolerance = 1e-5) {
  if (norm(a - b) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << a.x << " " << a.y << " " << a.z << " is not " << b.x << " " << b.y
                                     << " " << b.z;
}

inline testing::AssertionResult close(Quat a, Quat b, double tolerance = 1e-5) {
  const double length = std::hypot(norm({a.x, a.y, a.z}), a.w);
  if (radians_between(a, b) <= tolerance && std::abs(length - 1) < 1e-5) return testing::AssertionSuccess();
  return testing::AssertionFailure() << radians_between(a, b) << " radians apart, at length " << length;
}

inline testing::AssertionResult close(const Transform& a, const Transform& b, double tolerance = 1e-5) {
  if (auto result = close(a.translation, b.translation, tolerance); !result)
    return result << " (translation)";
  if (auto result = close(a.scale, b.scale, tolerance); !result) return result << " (scale)";
  return close(a.rotation, b.rotation, tolerance);
}

inline testing::AssertionResult close(const Pose& a, const Pose& b, double tolerance = 1e-5) {
  for (int joint = 0; joint < static_cast<int>(a.skeleton().size()); ++joint) {
    if (auto result = close(a.get(joint), b.get(joint), tolerance); !result)
      return result << " at joint " << joint;
  }
  return testing::AssertionSuccess();
}

inline bool identical(const Pose& a, const Pose& b) {
  for (int joint = 0; joint < static_cast<int>(a.skeleton().size()); ++joint) {
    if (a.get(joint) != b.get(joint)) return false;
  }
  return true;
}

template <class T>
std::string refusal_of(const Result<T>& result) {
  return result ? "it was accepted" : result.error().message;
}

// Each joint is the child of the one before.
inline Skeleton chain(int count, const SkeletonSettings& settings = {}) {
  std::vector<Joint> joints;
  joints.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) joints.push_back({"j" + std::to_string(i), i - 1, {}});
  return *Skeleton::make(joints, settings);
}

// Keeps a joint at x for a second.
inline Animation hold(const Skeleton& skeleton, float x, int joint = 0) {
  return *Animation::make(skeleton, {{.joint = joint, .translation = {{0s, {x, 0, 0}}}}}, {.length = 1s});
}

// Takes joint 0 from 0 to x.
inline Animation slide(const Skeleton& skeleton, float x, Time length, Wrap wrap = Wrap::clamp) {
  return *Animation::make(skeleton, {{.translation = {{0s, {}}, {length, {x, 0, 0}}}}}, {.wrap = wrap});
}

inline Vec3 random_vector(Dice& dice) { return {dice.real(-1, 1), dice.real(-1, 1), dice.real(-1, 1)}; }
inline Quat random_turn(Dice& dice, int most_degrees = 360) {
  return turn(random_vector(dice) + Vec3{0, 0, 1e-4f}, dice.real(-most_degrees, most_degrees));
}
inline Transform random_transform(Dice& dice) {
  return {random_vector(dice), random_turn(dice), Vec3{1, 1, 1} + random_vector(dice) * 0.2f};
}

// Loops, with keys on every part of every joint.
inline Animation random_animation(const Skeleton& skeleton, Dice& dice, Time length = 1s) {
  std::vector<JointKeys> all;
  for (int joint = 0; joint < static_cast<int>(skeleton.size()); ++joint) {
    JointKeys& keys = all.emplace_back(JointKeys{.joint = joint});
    for (int i = 0; i <= 4; ++i) {
      keys.translation.push_back({length * i / 4, random_vector(dice)});
      keys.rotation.push_back({length * i / 4, random_turn(dice, 60)});
      keys.scale.push_back({length * i / 4, Vec3{1, 1, 1} + random_vector(dice) * 0.2f});
    }
  }
  return *Animation::make(skeleton, all, {.wrap = Wrap::loop});
}

inline Pose sampled(const Animation& animation, Time time) {
  Pose pose{animation.skeleton()};
  EXPECT_TRUE(sample(animation, time, pose));
  return pose;
}

inline float x_of(const Mixer& mixer, int joint = 0) { return mixer.pose().get(joint).translation.x; }

inline std::vector<Mat4> model_of(const Pose& pose) {
  std::vector<Mat4> matrices(pose.skeleton().size());
  EXPECT_TRUE(to_model(pose, matrices));
  return matrices;
}

inline Vec3 place_of(const Pose& pose, int joint) {
  const Mat4 matrix = model_of(pose)[static_cast<std::size_t>(joint)];
  return {matrix.m[12], matrix.m[13], matrix.m[14]};
}

}  // namespace twixt::rig::test
