#include <algorithm>
#include <numeric>

#include "rig/figures.hpp"

namespace twixt::rig::test {
namespace {

// By Rodrigues' formula, with no matrix.
Vec3 image_of(const Transform& transform, Vec3 point) {
  const auto cross = [](Vec3 a, Vec3 b) {
    return Vec3{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  };
  const auto& [t, q, s] = transform;
  const Vec3 p{point.x * s.x, point.y * s.y, point.z * s.z};
  const Vec3 v{q.x, q.y, q.z};
  return t + p + cross(v, p) * (2 * q.w) + cross(v, cross(v, p)) * 2;
}

TEST(Skeleton, FindsTheFirstJointOrChannelOfAName) {
  const Skeleton skeleton =
      *Skeleton::make({{"hips", -1, {}}, {"spine", 0, {.translation = {0, 1, 0}}}, {"spine", 0, {}}},
                      {.channels = {{"smile", 0.25f}}});
  EXPECT_EQ(skeleton.size(), 3U);
  EXPECT_EQ(skeleton.find("spine"), 1);
  EXPECT_EQ(skeleton.find("smile"), std::nullopt);
  EXPECT_EQ(skeleton.find_channel("smile"), 0);
  EXPECT_EQ(Pose{skeleton}.get(1).translation, (Vec3{0, 1, 0}));
  EXPECT_EQ(Pose{skeleton}.channel(0), 0.25f);
}

TEST(Skeleton, RefusesWhatIsNotATree) {
  EXPECT_THAT(refusal_of(Skeleton::make({{"a", 1}, {"b", 2}, {"c", 1}})),
              testing::ContainsRegex("joint [12] .*: its parents form a cycle"));
  EXPECT_THAT(refusal_of(Skeleton::make({{"a", 0}})), HasSubstr("cycle"));
  EXPECT_THAT(refusal_of(Skeleton::make({{"a", 1}})), HasSubstr("its parent, 1, is not a joint"));
  EXPECT_THAT(refusal_of(Skeleton::make({{"a", -2}})), HasSubstr("its parent, -2,"));
  EXPECT_THAT(refusal_of(Skeleton::make({{"a", -1, {.scale = {not_a_number, 1, 1}}}})),
              HasSubstr("not finite"));
  EXPECT_THAT(refusal_of(Skeleton::make({{.matrix = Mat4{}}})), HasSubstr("last row"));
  EXPECT_THAT(refusal_of(Skeleton::make({{"a"}}, {.channels = {{"c", 0, 1}}})), HasSubstr("no joint 1"));
  EXPECT_THAT(refusal_of(Skeleton::make(std::vector<Joint>(Skeleton::max_joints + 1))),
              HasSubstr("more than 65536 joints"));
}

TEST(Skeleton, TakesTheLongestChainWithChildrenFirst) {
  std::vector<Joint> joints(Skeleton::max_joints, {.rest = {.translation = x_axis}});
  for (std::size_t i = 0; i + 1 < joints.size(); ++i) joints[i].parent = static_cast<int>(i) + 1;
  EXPECT_EQ(place_of(Pose{*Skeleton::make(joints)}, 0), (Vec3{65'536, 0, 0}));
}

TEST(Skeleton, EqualsOneWithTheSameJoints) {
  EXPECT_EQ(chain(3), chain(3));
  EXPECT_NE(chain(3), chain(4));
  EXPECT_NE(chain(1), *Skeleton::make({{"other"}}));
  EXPECT_NE(chain(1), *Skeleton::make({{"j0", -1, {.translation = x_axis}}}));
}

TEST(ToModel, ComposesJointsInAnyOrderUnderSeveralRoots) {
  Dice dice(1);
  for (const int count : {0, 1, 7, 8, 9, 70, 131}) {
    std::vector<int> order(static_cast<std::size_t>(count));
    std::iota(order.begin(), order.end(), 0);
    for (int& index : order) std::swap(index, dice.pick(order));
    std::vector<Joint> joints(order.size());
    for (int i = 0; i < count; ++i) {
      const auto at = [&](int place) { return order[static_cast<std::size_t>(place)]; };
      Joint& joint = joints[static_cast<std::size_t>(at(i))];
      joint.parent = i == 0 || dice.one_in(10) ? -1 : at(dice.roll(0, i - 1));
      joint.rest = random_transform(dice);
      if (dice.one_in(5)) joint.rest.scale.y *= -1;
    }
    const std::vector<Mat4> matrices = model_of(Pose{*Skeleton::make(joints)});
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const Vec3 point = random_vector(dice);
      Vec3 expected = point;
      for (int j = static_cast<int>(i); j != -1; j = joints[static_cast<std::size_t>(j)].parent) {
        expected = image_of(joints[static_cast<std::size_t>(j)].rest, expected);
      }
      ASSERT_TRUE(close(matrices[i].transform_point(point), expected, 1e-4));
      ASSERT_EQ(matrices[i].m[15], 1);
    }
  }
}

TEST(ToModel, KeepsAJointsOwnMatrixUntilItMoves) {
  const Mat4 sheared{{1, 0, 0, 0, 0.3f, 2, 0, 0, 0, 0.1f, -1, 0, 4, 5, 6, 1}};
  const Skeleton skeleton =
      *Skeleton::make({{.name = "child", .parent = 1}, {.name = "top", .matrix = sheared}});
  Pose pose{skeleton};
  blend(pose, Pose{skeleton}, 0.3f, pose);
  EXPECT_EQ(model_of(pose), (std::vector<Mat4>{sheared, sheared}));
  EXPECT_EQ(pose.get(1).translation, (Vec3{4, 5, 6}));
  pose.set(1, {});
  EXPECT_EQ(model_of(pose)[0], Mat4::identity());
}

TEST(Skeleton, TakesARestTransformFromAMatrix) {
  Dice dice(2);
  for (int i = 0; i < 200; ++i) {
    Transform transform = random_transform(dice);
    if (dice.one_in(2)) transform.scale.z *= -1;
    if (dice.one_in(4)) transform.scale.x = 0;
    if (dice.one_in(4)) transform.scale.y = 0;
    const Transform rest = Skeleton::make({{.matrix = transform.matrix()}})->joints()[0].rest;
    const Vec3 point = random_vector(dice);
    ASSERT_TRUE(close(image_of(rest, point), image_of(transform, point)));
  }
}

TEST(ToModel, RefusesAShortSpanAndWritesNothing) {
  std::vector<Mat4> matrices(2);
  EXPECT_THAT(refusal_of(to_model(Pose{chain(3)}, matrices)),
              HasSubstr("room for 2 matrices, but the skeleton has 3"));
  EXPECT_EQ(matrices[0], Mat4{});
}

TEST(Transform, CombinesAsOneAfterTheOther) {
  Dice dice(3);
  for (const Vec3 scale : {Vec3{1, 1, 1}, Vec3{2, 2, 2}, Vec3{-2, 2, 2}, Vec3{1, -1, -1}}) {
    const Transform outer{random_vector(dice), random_turn(dice), scale};
    const Transform inner = random_transform(dice);
    const Vec3 point = random_vector(dice);
    EXPECT_TRUE(close(image_of(outer.moved_by(inner), point), image_of(outer, image_of(inner, point))));
  }
}

TEST(Skin, MovesAVertexByItsJointAndItsInverseBind) {
  const Skeleton skeleton =
      *Skeleton::make({{"plain", -1, {.translation = {0, 2, 0}}}, {"joint", 0, {.translation = x_axis}}});
  const std::vector<Mat4> matrices = model_of(Pose{skeleton});
  std::vector<Mat4> palette(1);
  ASSERT_TRUE(skin_matrices({{1}, {Transform{.translation = {-1, 0, 0}}.matrix()}}, matrices, palette));
  EXPECT_EQ(palette[0].transform_point(x_axis), (Vec3{1, 2, 0}));
  ASSERT_TRUE(skin_matrices({{1}}, matrices, palette));
  EXPECT_EQ(palette[0].transform_point(x_axis), (Vec3{2, 2, 0}));

  Dice dice(4);
  const Transform joint = random_transform(dice), bind = random_transform(dice);
  ASSERT_TRUE(skin_matrices({{0}, {bind.matrix()}}, std::vector{joint.matrix()}, palette));
  EXPECT_TRUE(close(palette[0].transform_point({1, 2, 3}), image_of(joint, image_of(bind, {1, 2, 3}))));
}

TEST(Skin, RefusesSpansThatDoNotFit) {
  std::vector<Mat4> matrices(2), palette(2);
  EXPECT_THAT(refusal_of(skin_matrices({{0, 1, 0}}, matrices, palette)), HasSubstr("room for 2"));
  EXPECT_THAT(refusal_of(skin_matrices({{0, 2}}, matrices, palette)), HasSubstr("no matrix for joint 2"));
  EXPECT_THAT(refusal_of(skin_matrices({{-1}}, matrices, palette)), HasSubstr("no matrix for joint -1"));
  EXPECT_THAT(refusal_of(skin_matrices({{0, 1}, {Mat4{}}}, matrices, palette)), HasSubstr("1 inverse bind"));
  EXPECT_THAT(refusal_of(skin_matrices({{1, 0}}, matrices, matrices)), HasSubstr("overlaps"));
}

}  // namespace
}  // namespace twixt::rig::test
