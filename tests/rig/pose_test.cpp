#include "rig/figures.hpp"
#include "support/allocations.hpp"

namespace twixt::rig::test {
namespace {

Pose posed(const Transform& transform) {
  Pose pose{chain(1)};
  pose.set(0, transform);
  return pose;
}

TEST(Pose, GivesBackWhatWasSetUntilItIsReset) {
  Pose pose{chain(20, {.channels = {{"a"}, {"b", 1}}})};
  const Transform transform{{1, 2, 3}, turn(x_axis, 40), {4, 5, 6}};
  ASSERT_TRUE(pose.set(13, transform));
  ASSERT_TRUE(pose.set_channel(1, 0.5f));
  ASSERT_TRUE(pose.set(2, {.rotation = {0, 3, 0, 0}}));
  EXPECT_EQ(pose.get(13), transform);
  EXPECT_EQ(pose.get(12), Transform{});
  EXPECT_EQ(pose.get(2).rotation, (Quat{0, 1, 0, 0}));
  EXPECT_EQ(pose.channel(1), 0.5f);
  pose.reset();
  EXPECT_EQ(pose.get(13), Transform{});
  EXPECT_EQ(pose.channel(1), 1);
}

TEST(Pose, RefusesAWrongJointOrNumber) {
  Pose pose{chain(2)};
  EXPECT_EQ(refusal_of(pose.set(2, {})), "Pose::set: there is no joint 2; they go from 0 to 1");
  EXPECT_THAT(refusal_of(pose.set(0, {.translation = {not_a_number, 0, 0}})), HasSubstr("not finite"));
  EXPECT_EQ(refusal_of(pose.set_channel(0, 1)), "Pose::set_channel: there is no channel 0; there are none");
  testing::internal::CaptureStderr();
  EXPECT_EQ(pose.get(-1), Transform{});
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("no joint -1"));
}

TEST(Pose, IsRefusedWithAnotherSkeletonOrAfterAMove) {
  const Skeleton skeleton = chain(30);
  Pose small{chain(2)}, large{skeleton};
  const Animation animation = hold(skeleton, 1, 29);
  EXPECT_EQ(refusal_of(sample(animation, 0s, small)), "sample: the pose is of another skeleton");
  EXPECT_THAT(refusal_of(add(animation.additive(), 0s, 1, small)), HasSubstr("another skeleton"));
  EXPECT_THAT(refusal_of(add(animation.additive(small), 0s, 1, large)),
              HasSubstr("additive with a pose of another"));
  EXPECT_THAT(refusal_of(Mixer{skeleton}.play(animation.additive(small))),
              HasSubstr("additive with a pose of another"));
  EXPECT_THAT(refusal_of(blend(large, large, 0.5f, small)), HasSubstr("another skeleton"));
  EXPECT_THAT(refusal_of(blend(large, small, 0.5f, large)), HasSubstr("another skeleton"));
  EXPECT_THAT(refusal_of(blend(large, large, 0.5f, large, Mask(chain(2), 1))),
              HasSubstr("mask is of another"));
  const Pose taken = std::move(large);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  EXPECT_THAT(refusal_of(sample(animation, 0s, large)), HasSubstr("moved from"));
}

TEST(Blend, IsAWeightedSumWithMatchedSigns) {
  Pose a = posed({{0, 2, 0}, turn(z_axis, 10), {2, 2, 2}});
  const Pose b = posed({{0, 0, 2}, turn(z_axis, 360 + 90)});
  ASSERT_TRUE(blend(a, b, 0.5f, a));
  EXPECT_TRUE(close(a.get(0), {{0, 1, 1}, turn(z_axis, 50), {1.5f, 1.5f, 1.5f}}));

  // A quarter of the way along the chord from (1, 0) to (0, 1).
  blend(posed({}), posed({.rotation = {0, 0, 1, 0}}), 0.25f, a);
  EXPECT_TRUE(close(a.get(0).rotation, {0, 0, 1, 3}));
}

TEST(Blend, IsExactAtItsEndsAndClampsItsWeight) {
  Dice dice(5);
  const Pose a = posed(random_transform(dice)), b = posed(random_transform(dice));
  Pose out = a;
  for (const float weight : {0.f, 1.f, -3.f, 3.f}) {
    ASSERT_TRUE(blend(a, b, weight, out));
    EXPECT_TRUE(identical(out, weight > 0 ? b : a));
  }
  EXPECT_THAT(refusal_of(blend(a, b, not_a_number, out)), HasSubstr("not finite"));
}

TEST(Mask, ConfinesABlendToASubtreeAndItsChannels) {
  const Skeleton skeleton = *Skeleton::make({{"hand", 3}, {"leg", 2}, {"hips"}, {"spine", 2}},
                                            {.channels = {{"grip", 0, 0}, {"kick", 0, 1}, {"loose"}}});
  const Pose rest{skeleton};
  Pose moved{skeleton}, out{skeleton};
  for (int i = 0; i < 4; ++i) moved.set(i, {.translation = {8, 0, 0}});
  for (int i = 0; i < 3; ++i) moved.set_channel(i, 8);
  const auto result = [&](const Mask& mask) {
    EXPECT_TRUE(blend(rest, moved, 0.5f, out, mask));
    return std::vector{out.get(0).translation.x,
                       out.get(1).translation.x,
                       out.get(2).translation.x,
                       out.get(3).translation.x,
                       out.channel(0),
                       out.channel(1),
                       out.channel(2)};
  };
  const Mask upper = Mask::subtree(skeleton, skeleton.find("spine"));
  EXPECT_EQ(result(upper), (std::vector<float>{4, 0, 0, 4, 4, 0, 0}));
  EXPECT_EQ(result(upper.with_joint(3, 0.5f).with_channel(2, 0.25f)),
            (std::vector<float>{4, 0, 0, 2, 4, 0, 1}));
  EXPECT_EQ(result(Mask(skeleton, 1).with_subtree(3, 0)), (std::vector<float>{0, 4, 4, 0, 0, 4, 4}));
}

TEST(Mask, RemembersItsFirstError) {
  const Skeleton skeleton = chain(2);
  Pose pose{skeleton};
  EXPECT_TRUE(Mask{}.validate());
  EXPECT_THAT(refusal_of(Mask::subtree(skeleton, 5).with_joint(0, 7).validate()), HasSubstr("no joint 5"));
  EXPECT_THAT(refusal_of(Mask(skeleton, not_a_number).with_joint(0, 1).validate()), HasSubstr("weight"));
  EXPECT_THAT(refusal_of(Mask{}.with_joint(0, 1).validate()), HasSubstr("needs a skeleton"));
  EXPECT_THAT(refusal_of(blend(pose, pose, 1, pose, Mask::subtree(skeleton, skeleton.find("typo")))),
              HasSubstr("not found"));
}

TEST(Add, AppliesADifferenceWithItsAngleScaled) {
  const Animation grow =
      Animation::make(chain(1), {{.translation = {{0s, {}}, {1s, {0, 0, 2}}},
                                  .rotation = {{0s, turn(y_axis, 20)}, {1s, turn(y_axis, 80)}},
                                  .scale = {{0s, {2, 2, 0}}, {1s, {6, 2, 5}}}}})
          ->additive();
  const Transform base{{0, 2, 0}, turn(y_axis, 90), {3, 3, 3}};
  Pose pose = posed(base);
  ASSERT_TRUE(add(grow, 1s, 1, pose));
  EXPECT_TRUE(close(pose.get(0), {{0, 2, 2}, turn(y_axis, 150), {9, 3, 3}}));
  pose = posed(base);
  ASSERT_TRUE(add(grow, 1s, 0.5f, pose));
  EXPECT_TRUE(close(pose.get(0), {{0, 2, 1}, turn(y_axis, 120), {6, 3, 3}}));

  for (const double angle : {0.0, 1e-3, 45.0, 179.0, 200.0}) {
    for (const float weight : {-1.f, 0.1f, 0.75f, 2.5f}) {
      const Animation twist = *Animation::make(chain(1), {{.rotation = {{0s, turn({1, 2, 3}, angle)}}}});
      pose = posed({});
      add(twist.additive(pose), 0s, weight, pose);
      EXPECT_TRUE(close(pose.get(0).rotation, turn({1, 2, 3}, (angle > 180 ? angle - 360 : angle) * weight)));
    }
  }
}

TEST(Add, GivesTheAnimationBackOnItsFirstFrame) {
  Dice dice(6);
  const Animation animation = random_animation(chain(70), dice);
  for (const Time time : {0ms, 130ms, 900ms}) {
    Pose pose = sampled(animation, 0s);
    ASSERT_TRUE(add(animation.additive().additive(), time, 1, pose));
    EXPECT_TRUE(close(pose, sampled(animation, time)));
  }
}

TEST(Add, TakesOnlyAnAdditiveAnimationAndAFiniteWeight) {
  Pose pose{chain(1)};
  const Animation animation = hold(chain(1), 1);
  EXPECT_THAT(refusal_of(add(animation, 0s, 1, pose)), HasSubstr("not additive"));
  EXPECT_THAT(refusal_of(add(animation.additive(), 0s, not_a_number, pose)), HasSubstr("not finite"));
}

TEST(Pose, IsSampledBlendedAndCopiedWithoutAllocating) {
  Dice dice(7);
  const Skeleton skeleton = chain(100);
  const Animation animation = random_animation(skeleton, dice), difference = animation.additive();
  Pose a{skeleton}, b{skeleton};
  std::vector<Mat4> matrices(skeleton.size());
  EXPECT_EQ(twixt::test::allocations_in([&] {
              sample(animation, 300ms, a);
              add(difference, 100ms, 0.5f, b);
              blend(a, b, 0.5f, a);
              b = a;
              to_model(b, matrices);
            }),
            0U);
}

}  // namespace
}  // namespace twixt::rig::test
