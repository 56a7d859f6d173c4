#include "rig/figures.hpp"

namespace twixt::rig::test {
namespace {

// A straight leg that hangs from the origin, with bones of 3 and 4.
Pose straight_leg() {
  return Pose{*Skeleton::make(
      {{"hip"}, {"knee", 0, {.translation = {0, -3, 0}}}, {"ankle", 1, {.translation = {0, -4, 0}}}})};
}

Vec3 direction_of(const Pose& pose, int joint, Vec3 local) {
  const Vec3 v =
      model_of(pose)[static_cast<std::size_t>(joint)].transform_point(local) - place_of(pose, joint);
  return v / norm(v);
}

TEST(Reach, BendsTheKneeTowardThePole) {
  for (const float side : {1.f, -1.f}) {
    Pose pose = straight_leg();
    ASSERT_TRUE(reach(
        pose, {.root = 0, .middle = 1, .tip = 2, .target = {0, -5, 0}, .pole = {0, 0, side}, .weight = 1}));
    EXPECT_TRUE(close(place_of(pose, 2), {0, -5, 0}));
    EXPECT_TRUE(close(place_of(pose, 1), {0, -1.8f, 2.4f * side}));
    // With no pole it stays on that side.
    ASSERT_TRUE(reach(pose, {0, 1, 2, {0, -3, 0}}));
    EXPECT_GT(place_of(pose, 1).z * side, 2);
    ASSERT_TRUE(reach(pose, {0, 1, 2, {0, -5, 0}, {0, 0, -side}}));
    EXPECT_TRUE(close(place_of(pose, 1), {0, -1.8f, -2.4f * side}));
  }
}

TEST(Reach, PointsAtWhatItCannotReach) {
  const auto tip_for = [](Vec3 target) {
    Pose pose = straight_leg();
    EXPECT_TRUE(reach(pose, {0, 1, 2, target}));
    return place_of(pose, 2);
  };
  EXPECT_TRUE(close(tip_for({30, 0, 40}), {4.2f, 0, 5.6f}));
  EXPECT_TRUE(close(tip_for({0, 20, 0}), {0, 7, 0}));
  EXPECT_TRUE(close(tip_for({0.5f, 0, 0}), x_axis));
  EXPECT_NEAR(norm(tip_for({})), 1, 1e-5);
}

TEST(Reach, MeetsTheTargetUnderScaledAndMirroredJoints) {
  Dice dice(15);
  for (int round = 0; round < 300; ++round) {
    std::vector<Joint> joints;
    for (int i = 0; i < 6; ++i) {
      const float size = 1 + dice.real(0, 1);
      joints.push_back(
          {"", i - 1, {random_vector(dice), random_turn(dice), {dice.one_in(4) ? -size : size, size, size}}});
    }
    joints[0].rest.scale.y *= 2;
    Pose pose{*Skeleton::make(joints)};
    Pose other = pose;
    for (const int joint : {1, 3})
      other.set(joint, {pose.get(joint).translation, random_turn(dice), pose.get(joint).scale});
    const Vec3 target = place_of(other, 5);
    ASSERT_TRUE(reach(pose, {1, 3, 5, target, random_vector(dice)}));
    ASSERT_TRUE(close(place_of(pose, 5), target, 2e-4)) << round;
    ASSERT_EQ(pose.get(2), joints[2].rest);
    ASSERT_EQ(pose.get(3).translation, joints[3].rest.translation);
  }
}

TEST(Reach, BlendsByItsWeight) {
  Pose pose = straight_leg();
  reach(pose, {.root = 0, .middle = 1, .tip = 2, .target = {9, 0, 0}, .weight = 0});
  EXPECT_TRUE(identical(pose, straight_leg()));
  reach(pose, {.root = 0, .middle = 1, .tip = 2, .target = {9, 0, 0}, .weight = 0.5f});
  EXPECT_TRUE(close(pose.get(0).rotation, turn(z_axis, 45)));
}

TEST(Reach, LeavesBonesOfNoLengthAtUnitRotations) {
  Pose pose{chain(3)};
  ASSERT_TRUE(reach(pose, {0, 1, 2, x_axis, y_axis}));
  EXPECT_TRUE(identical(pose, Pose{chain(3)}));
}

TEST(Reach, RefusesWhatIsNoLimb) {
  Pose pose = straight_leg();
  EXPECT_THAT(refusal_of(reach(pose, {0, 1, 3})), HasSubstr("no joint 3"));
  EXPECT_THAT(refusal_of(reach(pose, {0, 2, 1})), HasSubstr("beneath"));
  EXPECT_THAT(refusal_of(reach(pose, {0, 0, 1})), HasSubstr("beneath"));
  EXPECT_THAT(refusal_of(reach(pose, {0, 1, 2, {not_a_number, 0, 0}})), HasSubstr("not finite"));
  EXPECT_THAT(refusal_of(reach(pose, {0, 1, 2, {}, {}, not_a_number})), HasSubstr("weight"));
  EXPECT_TRUE(identical(pose, straight_leg()));
}

TEST(Aim, TurnsAJointToItsTarget) {
  Dice dice(16);
  for (int round = 0; round < 100; ++round) {
    Pose pose{*Skeleton::make({{"body", -1, random_transform(dice)}, {"head", 0, random_transform(dice)}})};
    const Vec3 forward = random_vector(dice);
    const Vec3 target =
        round == 0 ? place_of(pose, 1) - direction_of(pose, 1, forward) : random_vector(dice) * 5;
    ASSERT_TRUE(aim(pose, {.joint = 1, .target = target, .forward = forward}));
    const Vec3 line = target - place_of(pose, 1);
    ASSERT_TRUE(close(direction_of(pose, 1, forward), line / norm(line)));
  }
}

TEST(Aim, KeepsWithinItsLimitAndScalesByItsWeight) {
  const auto turned = [](AimSettings look) {
    Pose pose{chain(1)};
    EXPECT_TRUE(aim(pose, look));
    return pose.get(0).rotation;
  };
  EXPECT_TRUE(close(turned({.joint = 0, .target = x_axis, .limit = degrees(60)}), turn(y_axis, 60)));
  EXPECT_TRUE(close(turned({.joint = 0, .target = x_axis, .weight = 0.25f}), turn(y_axis, 22.5)));
  EXPECT_TRUE(close(turned({.joint = 0, .target = -z_axis, .limit = degrees(60)}), turn(y_axis, 60)));
  EXPECT_EQ(turned({.joint = 0}), Quat{});
  Pose pose{chain(1)};
  EXPECT_THAT(refusal_of(aim(pose, {})), HasSubstr("no joint -1"));
  EXPECT_THAT(refusal_of(aim(pose, {.joint = 0, .forward = {}})), HasSubstr("forward"));
  EXPECT_THAT(refusal_of(aim(pose, {.joint = 0, .limit = degrees(-1)})), HasSubstr("limit"));
}

}  // namespace
}  // namespace twixt::rig::test
