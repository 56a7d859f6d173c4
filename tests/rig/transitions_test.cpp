#include "rig/figures.hpp"

namespace twixt::rig::test {
namespace {

struct Fade : testing::Test {
  Skeleton skeleton = chain(2);
  Animation zero = hold(skeleton, 0), ten = hold(skeleton, 10), twenty = hold(skeleton, 20);
  Mixer mixer{skeleton};
};

TEST_F(Fade, StartsFromTheWeightsOfItsInstant) {
  mixer.play(zero);
  mixer.play(ten, {.fade = 1s});
  mixer.update(500ms);
  EXPECT_EQ(x_of(mixer), 5);
  mixer.play(twenty, {.fade = 1s});
  EXPECT_EQ(x_of(mixer), 5);
  mixer.update(250ms);
  EXPECT_EQ(mixer.weight(zero), 0.375f);
  EXPECT_EQ(mixer.weight(ten), 0.375f);
  EXPECT_EQ(mixer.weight(twenty), 0.25f);
  EXPECT_FLOAT_EQ(x_of(mixer), 8.75f);
}

TEST_F(Fade, EndsOnTimeWhenItInterruptsALongerOne) {
  mixer.play(zero);
  mixer.play(ten, {.fade = 10s});
  mixer.update(2s);
  mixer.play(twenty, {.fade = 1s});
  EXPECT_TRUE(mixer.fading());
  mixer.update(1s);
  EXPECT_FALSE(mixer.fading());
  EXPECT_EQ(mixer.weight(twenty), 1);
  EXPECT_EQ(mixer.weight(ten), 0);
  EXPECT_EQ(x_of(mixer), 20);
}

TEST_F(Fade, BringsBackWhatIsFadingOutWithItsWeightAndTime) {
  mixer.play(ten);
  mixer.play(twenty, {.fade = 1s});
  mixer.update(400ms);
  mixer.play(ten, {.fade = 200ms});
  mixer.update(100ms);
  EXPECT_FLOAT_EQ(mixer.weight(ten), 0.8f);
  EXPECT_EQ(mixer.time(), Time{500ms});
}

TEST_F(Fade, FollowsAnEaseWithoutItsOvershoot) {
  mixer.play(ten, {.fade = 1s, .ease = ease::in_quad});
  mixer.update(500ms);
  EXPECT_EQ(x_of(mixer), 2.5f);
  mixer.play(twenty, {.fade = 1s, .ease = ease::out_back});
  mixer.update(600ms);
  EXPECT_EQ(x_of(mixer), 20);
}

TEST_F(Fade, IgnoresThePlayingOfItsDestination) {
  for (int frame = 0; frame < 5; ++frame) {
    mixer.play(ten.with_name("a copy"), {.fade = 1s, .rate = 1.0 + frame});
    mixer.update(100ms);
  }
  EXPECT_EQ(x_of(mixer), 5);
  EXPECT_EQ(mixer.time(), Time{500ms});
  mixer.play(ten.with_wrap(Wrap::loop));
  EXPECT_EQ(mixer.time(), Time{});
  for (int frame = 0; frame < 5; ++frame) {
    mixer.stop({.fade = 1s});
    mixer.update(100ms);
  }
  EXPECT_EQ(x_of(mixer), 5);
}

TEST_F(Fade, RestartsByFadingToAFreshStart) {
  const Animation ramp = slide(skeleton, 10, 10s);
  mixer.play(ramp);
  mixer.update(4s);
  mixer.play(ramp, {.fade = 2s, .restart = true});
  mixer.update(1s);
  EXPECT_FLOAT_EQ(x_of(mixer), (5 + 1) / 2.f);
  EXPECT_EQ(mixer.weight(ramp), 1);
}

TEST_F(Fade, CanKeepThePhase) {
  mixer.play(slide(skeleton, 1, 1s, Wrap::loop));
  mixer.update(2250ms);
  EXPECT_EQ(mixer.phase(), 2.25);
  mixer.play(slide(skeleton, 1, 4s, Wrap::loop), {.keep_phase = true});
  EXPECT_EQ(mixer.time(), Time{1s});
}

TEST(Fades, KeepToTheirFormulaUnderAFloodOfCalls) {
  Dice dice(11);
  const Skeleton skeleton = chain(70);
  Mixer mixer{skeleton};
  double expected[2] = {};
  for (int call = 0; call < 300; ++call) {
    // Each has one of two joints, so the frozen blend covers them in part.
    const int joint = dice.one_in(2) ? 0 : 69;
    const float x = dice.real(-5, 5);
    const Pose before = mixer.pose();
    mixer.play(*Animation::make(skeleton, {{joint, {{0s, {x, 0, 0}}}, {{0s, random_turn(dice, 80)}}}}),
               {.fade = 1s});
    ASSERT_TRUE(close(mixer.pose(), before));
    mixer.update(20ms);
    for (double& value : expected) value *= 0.98;
    expected[joint / 69] += 0.02 * x;
    ASSERT_NEAR(x_of(mixer, 0), expected[0], 1e-4);
    ASSERT_NEAR(x_of(mixer, 69), expected[1], 1e-4);
  }
  mixer.play(hold(skeleton, 3), {.fade = 1s});
  mixer.update(1s);
  EXPECT_TRUE(identical(mixer.pose(), sampled(hold(skeleton, 3), 0s)));
}

using Queue = Fade;

TEST_F(Queue, LosesNoTimeWhateverTheSteps) {
  const Animation last = slide(skeleton, 8, 8s);
  for (const int steps : {1, 7, 600}) {
    mixer = Mixer{skeleton};
    mixer.queue(slide(skeleton, 1, 1s));
    mixer.queue(slide(skeleton, 1, 1s, Wrap::loop), {.rate = 4});
    mixer.queue(*Animation::make(skeleton, {}));
    mixer.queue(ten, {.rate = -2});
    mixer.queue(last, {.fade = 2500ms});
    for (int i = 0; i < steps; ++i) mixer.update(Time{3s} / steps);
    EXPECT_EQ(mixer.time(), Time{1250ms});
    EXPECT_FLOAT_EQ(x_of(mixer), (10 + 1.25f) / 2);
  }
}

TEST_F(Queue, WaitsForTheEndOfALoopsCycle) {
  mixer.play(slide(skeleton, 1, 1s, Wrap::loop));
  mixer.update(2300ms);
  mixer.queue(ten);
  mixer.update(699ms);
  EXPECT_EQ(mixer.weight(ten), 0);
  mixer.update(1ms);
  EXPECT_EQ(x_of(mixer), 10);
}

TEST_F(Queue, IsEmptiedByPlayAndByStop) {
  mixer.play(zero);
  mixer.queue(ten);
  mixer.play(twenty);
  mixer.update(5s);
  EXPECT_EQ(x_of(mixer), 20);
  EXPECT_TRUE(mixer.done());
  mixer.queue(ten);
  EXPECT_FALSE(mixer.done());
  mixer.stop();
  mixer.update(5s);
  EXPECT_EQ(x_of(mixer), 0);
}

TEST_F(Queue, RefusesMoreThanItsLimit) {
  mixer.play(zero);
  for (std::size_t i = 0; i < Mixer::max_queued; ++i) ASSERT_TRUE(mixer.queue(ten));
  EXPECT_THAT(refusal_of(mixer.queue(ten)), HasSubstr("1024 waiting"));
}

TEST(Inertia, KeepsThePoseAndItsVelocityAndEndsOnTheNewAnimation) {
  Dice dice(12);
  const Skeleton skeleton = chain(70);
  Mixer mixer{skeleton};
  const int top = mixer.add_layer({.weight = 0.7f, .mask = Mask::subtree(skeleton, 5)});
  mixer.play(random_animation(skeleton, dice, 8s));
  mixer.play(random_animation(skeleton, dice, 8s), {.layer = top});
  mixer.update(100ms);
  // The second transition interrupts the first.
  for (int round = 0; round < 2; ++round) {
    const Animation next = random_animation(skeleton, dice, 8s);
    Mixer unchanged = mixer, cut = mixer;
    mixer.play(next, {.fade = 1s, .layer = top, .inertial = true});
    cut.play(next, {.layer = top});
    EXPECT_EQ(mixer.weight(next), 1);
    EXPECT_TRUE(close(mixer.pose(), unchanged.pose()));
    for (Mixer* each : {&mixer, &unchanged, &cut}) each->update(2ms);
    // A wrong velocity would be 1e-3 out by now.
    EXPECT_TRUE(close(mixer.pose(), unchanged.pose(), 1e-4));
    Mixer later = mixer;
    later.update(998ms);
    cut.update(998ms);
    EXPECT_TRUE(identical(later.pose(), cut.pose()));
    mixer.update(300ms);
  }
}

TEST(Inertia, TakesNoVelocityFromTheSeamOfALoop) {
  const Skeleton skeleton = chain(1);
  Mixer mixer{skeleton};
  mixer.play(slide(skeleton, 1, 1s, Wrap::loop));
  mixer.update(999ms);
  mixer.stop({.fade = 1s, .inertial = true});
  mixer.update(500ms);
  // Half of the offset of 0.999, and an eighth of the velocity of 1.
  EXPECT_NEAR(x_of(mixer), 0.4995 + 0.125, 1e-4);
}

}  // namespace
}  // namespace twixt::rig::test
