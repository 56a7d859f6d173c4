#include "rig/figures.hpp"

namespace twixt::rig::test {
namespace {

Mixer rooted(const Animation& animation, int root = 0, double rate = 1) {
  Mixer mixer{animation.skeleton()};
  EXPECT_TRUE(mixer.set_root(root));
  EXPECT_TRUE(mixer.play(animation, {.rate = rate}));
  return mixer;
}

Transform path_of(Mixer mixer, Time dt, int steps = 1) {
  Transform place;
  for (int i = 0; i < steps; ++i) {
    EXPECT_TRUE(mixer.update(dt * (i + 1) / steps - dt * i / steps));
    place = place.moved_by(mixer.root_motion());
  }
  return place;
}

// Each cycle goes 1 along z, and turns about y.
Animation veer(const Skeleton& skeleton, double degrees, Time length = 1s) {
  return *Animation::make(skeleton,
                          {{0, {{0s, {}}, {length, z_axis}}, {{0s, {}}, {length, turn(y_axis, degrees)}}}},
                          {.wrap = Wrap::loop});
}

TEST(RootMotion, AddsUpToTheWholeTurn) {
  const Mixer mixer = rooted(veer(chain(1), 90).with_wrap(Wrap::clamp));
  EXPECT_TRUE(close(path_of(mixer, 1200ms, 4), {z_axis, turn(y_axis, 90)}));
}

TEST(RootMotion, CrossesWrapsEitherWay) {
  const auto travel = [](Wrap wrap, double rate, Time dt) {
    Mixer mixer = rooted(slide(chain(1), 2, 1s, wrap), 0, rate);
    mixer.seek(900ms);
    return path_of(mixer, dt).translation.x;
  };
  EXPECT_NEAR(travel(Wrap::loop, 1, 400ms), 0.8, 1e-6);
  EXPECT_NEAR(travel(Wrap::ping_pong, 1, 400ms), -0.4, 1e-6);
  EXPECT_NEAR(travel(Wrap::clamp, 1, 400ms), 0.2, 1e-6);
  EXPECT_NEAR(travel(Wrap::loop, -1, 3200ms), -6.4, 1e-6);
  EXPECT_EQ(travel(Wrap::loop, 1, 1'000'000s), 2e6f);
}

TEST(RootMotion, WalksRoundASquare) {
  const Animation side = veer(chain(1), 90);
  EXPECT_TRUE(close(path_of(rooted(side), 2s), {{1, 0, 1}, turn(y_axis, 180)}));
  EXPECT_TRUE(close(path_of(rooted(side), 4001s), {z_axis, turn(y_axis, 90)}, 1e-3));
  EXPECT_TRUE(close(path_of(rooted(side, 0, -1), 1s, 3), {x_axis, turn(y_axis, -90)}));
}

TEST(RootMotion, AndThePoseTogetherGiveTheAnimationUnderAnyParent) {
  Dice dice(14);
  for (const Transform& top : {Transform{}, Transform{{1, 2, 3}, turn(x_axis, -90), {3, 3, 3}},
                               Transform{{}, random_turn(dice), {-1, 1, 1}}}) {
    const Skeleton skeleton =
        *Skeleton::make({{"hips", 2}, {"hand", 0, {.translation = {1, 1, 1}}}, {"armature", -1, top}});
    JointKeys keys;
    for (int i = 0; i <= 4; ++i) {
      keys.translation.push_back({Time{250ms} * i, random_vector(dice)});
      keys.rotation.push_back({Time{250ms} * i, random_turn(dice, 60)});
    }
    const Animation animation = *Animation::make(skeleton, {keys});
    const Vec3 start = place_of(sampled(animation, 0s), 0);
    Mixer mixer = rooted(animation);
    Transform place;
    for (int i = 1; i <= 10; ++i) {
      mixer.update(100ms);
      place = place.moved_by(mixer.root_motion());
      const Pose whole = sampled(animation, Time{100ms} * i);
      EXPECT_TRUE(close(place.matrix().transform_point(place_of(mixer.pose(), 1)), place_of(whole, 1), 1e-4));
      EXPECT_TRUE(close(place_of(mixer.pose(), 0), {start.x, place_of(whole, 0).y, start.z}, 1e-4));
    }
  }
}

TEST(RootMotion, LeavesATiltInThePoseAndTheTurnIfTold) {
  const Quat lean = turn(x_axis, 30);
  const Quat both = Transform{.rotation = turn(y_axis, 80)}.moved_by({.rotation = lean}).rotation;
  Mixer mixer = rooted(*Animation::make(chain(1), {{.rotation = {{0s, {}}, {1s, both}}}}));
  Mixer straight = mixer;
  mixer.update(1s);
  EXPECT_TRUE(close(mixer.root_motion().rotation, turn(y_axis, 80)));
  EXPECT_TRUE(close(mixer.pose().get(0).rotation, lean));
  mixer.clear_root();
  EXPECT_TRUE(close(mixer.pose().get(0).rotation, both));

  straight.set_root(0, {.turn = false});
  straight.update(1s);
  EXPECT_EQ(straight.root_motion(), Transform{});
  EXPECT_TRUE(close(straight.pose().get(0).rotation, both));
}

TEST(RootMotion, FadesFromOneSpeedToAnother) {
  const Skeleton skeleton = chain(1);
  Mixer mixer = rooted(slide(skeleton, 1, 1s, Wrap::loop));
  mixer.play(slide(skeleton, 3, 1s, Wrap::loop), {.fade = 1s});
  // A second at a mean speed of 2, and one at 3.
  for (const int steps : {1, 3, 77}) EXPECT_NEAR(path_of(mixer, 2s, steps).translation.x, 5, 1e-4);
  mixer.update(400ms);
  EXPECT_EQ(x_of(mixer), 0);
}

TEST(RootMotion, ComesFromLayersAsFarAsTheyReachTheRoot) {
  const Skeleton skeleton = chain(2);
  const Animation fast = slide(skeleton, 5, 1s, Wrap::loop);
  Mixer mixer = rooted(slide(skeleton, 1, 1s, Wrap::loop));
  mixer.play(fast, {.layer = mixer.add_layer({.mask = Mask::subtree(skeleton, 1)})});
  mixer.play(hold(skeleton, 1, 1), {.layer = mixer.add_layer()});
  EXPECT_NEAR(path_of(mixer, 1s).translation.x, 1, 1e-5);
  mixer.play(fast, {.layer = mixer.add_layer({.weight = 0.25f})});
  EXPECT_NEAR(path_of(mixer, 1s).translation.x, 2, 1e-5);
}

TEST(RootMotion, GivesOnePathForStepsOfAnySizeThroughBlendsAndQueues) {
  const Skeleton skeleton = chain(1);
  Mixer mixer = rooted(veer(skeleton, -40));
  mixer.update(130ms);
  mixer.set_position({0.3f, 0});
  mixer.play(*BlendSpace::make({{veer(skeleton, 170, 2s), {0, 0}}, {veer(skeleton, -20), {1, 0}}}),
             {.fade = 700ms, .ease = ease::in_out_sine});
  mixer.queue(veer(skeleton, 100), {.fade = 1s});
  const Transform whole = path_of(mixer, 4s);
  EXPECT_GT(norm(whole.translation), 0.1);
  for (const int steps : {2, 13, 500}) EXPECT_TRUE(close(path_of(mixer, 4s, steps), whole, 2e-5)) << steps;
}

TEST(RootMotion, IsRefusedForAWrongOrFlattenedJoint) {
  Mixer mixer{*Skeleton::make({{"flat", -1, {.scale = {}}}, {"hips", 0}})};
  EXPECT_THAT(refusal_of(mixer.set_root(2)), HasSubstr("no joint 2"));
  EXPECT_THAT(refusal_of(mixer.set_root(std::nullopt)), HasSubstr("not found"));
  EXPECT_THAT(refusal_of(mixer.set_root(1)), HasSubstr("scale of zero"));
}

}  // namespace
}  // namespace twixt::rig::test
