#include "rig/figures.hpp"

namespace twixt::rig::test {
namespace {

TEST(Layers, TakeWhatAnAnimationLacksFromTheRestPose) {
  const Transform mirrored{.scale = {-1.43f, 1, 1}};
  const Skeleton skeleton = *Skeleton::make({{"a"}, {"b", 0, mirrored}, {"c", 0, {.translation = y_axis}}});
  Mixer mixer{skeleton};
  mixer.play(*Animation::make(skeleton,
                              {{.scale = {{0s, {2, 2, 2}}}}, {.joint = 2, .translation = {{0s, x_axis}}}}));
  mixer.update(1s);
  mixer.play(hold(skeleton, 4), {.fade = 1s});
  mixer.update(500ms);
  EXPECT_EQ(mixer.pose().get(0), (Transform{{2, 0, 0}, {}, {1.5f, 1.5f, 1.5f}}));
  EXPECT_EQ(mixer.pose().get(1), mirrored);
  mixer.update(500ms);
  EXPECT_EQ(mixer.pose().get(2).translation, y_axis);
}

TEST(Layers, FadeAsBlendDoes) {
  Dice dice(13);
  const Skeleton skeleton = chain(70);
  const Animation a = random_animation(skeleton, dice), b = random_animation(skeleton, dice);
  Pose expected{skeleton};
  blend(sampled(a, 300ms), sampled(b, 300ms), 0.3f, expected);

  Mixer fading{skeleton}, layered{skeleton};
  fading.play(a);
  fading.play(b, {.fade = 1s});
  fading.update(300ms);
  EXPECT_TRUE(close(fading.pose(), expected));
  layered.play(a);
  layered.play(b, {.layer = layered.add_layer({.weight = 0.3f})});
  layered.update(300ms);
  EXPECT_TRUE(close(layered.pose(), expected));
}

TEST(Layers, ApplyInOrderWithinTheirMasks) {
  const Skeleton skeleton = chain(3);
  const auto all = [&](float x) {
    const std::vector<Key<Vec3>> keys{{0s, {x, 0, 0}}};
    return *Animation::make(skeleton, {{0, keys}, {1, keys}, {2, keys}});
  };
  Mixer mixer{skeleton};
  const int arms = mixer.add_layer({.weight = 1, .mask = Mask::subtree(skeleton, 1), .additive = false});
  const int hand = mixer.add_layer({.weight = 0.5f});
  const auto xs = [&] { return Vec3{x_of(mixer, 0), x_of(mixer, 1), x_of(mixer, 2)}; };
  const Animation wave = all(20);
  mixer.play(all(4));
  mixer.play(wave, {.fade = 100ms, .layer = arms});
  mixer.play(hold(skeleton, 100, 2), {.layer = hand});
  mixer.update(25ms);
  EXPECT_EQ(xs(), (Vec3{4, 8, 54}));
  EXPECT_EQ(mixer.weight(wave), 0.25f);
  EXPECT_EQ(mixer.weight(wave, 0), 0);
  mixer.update(75ms);
  EXPECT_EQ(xs(), (Vec3{4, 20, 60}));
  mixer.stop({.fade = 100ms, .layer = arms});
  mixer.set_layer_weight(hand, -1);
  mixer.update(50ms);
  EXPECT_EQ(xs(), (Vec3{4, 12, 12}));
  mixer.update(50ms);
  EXPECT_EQ(xs(), (Vec3{4, 4, 4}));
}

TEST(Layers, AddDifferencesByTheirWeightAndTheirFade) {
  const Skeleton skeleton = chain(1);
  const Pose rest{skeleton};
  const Animation base = *Animation::make(skeleton, {{0, {{0s, {0, 2, 0}}}, {{0s, turn(x_axis, 90)}}}});
  const Animation extra =
      *Animation::make(skeleton, {{0, {{0s, {0, 0, 2}}}, {{0s, turn(x_axis, 60)}}, {{0s, {3, 3, 3}}}}});
  Mixer mixer{skeleton};
  const int top = mixer.add_layer({.additive = true});
  mixer.play(base);
  mixer.play(extra.additive(rest), {.fade = 1s, .layer = top});
  mixer.update(250ms);
  mixer.play(extra.additive(rest), {.fade = 1s, .layer = top});
  EXPECT_TRUE(close(mixer.pose().get(0), {{0, 2, 0.5f}, turn(x_axis, 105), {1.5f, 1.5f, 1.5f}}));
  mixer.update(750ms);
  EXPECT_TRUE(close(mixer.pose().get(0), {{0, 2, 2}, turn(x_axis, 150), {3, 3, 3}}));
  mixer.set_layer_weight(top, 0.5f);
  EXPECT_TRUE(close(mixer.pose().get(0), {{0, 2, 1}, turn(x_axis, 120), {2, 2, 2}}));

  EXPECT_THAT(refusal_of(mixer.play(extra, {.layer = top})), HasSubstr("only additive"));
  EXPECT_THAT(refusal_of(mixer.play(extra.additive())), HasSubstr("needs an additive layer"));
}

TEST(Layers, BlendChannelsLikeJoints) {
  const Skeleton skeleton = chain(1, {.channels = {{"smile", 0.5f}, {"blink"}}});
  const auto ramp = [&](int channel) {
    return *Animation::make(skeleton, {}, std::vector<ChannelKeys>{{channel, {{0s, 0}, {1s, 1}}}}, {});
  };
  Mixer mixer{skeleton};
  mixer.play(ramp(0));
  mixer.update(1s);
  mixer.play(ramp(1), {.fade = 1s});
  mixer.play(ramp(1).additive(), {.layer = mixer.add_layer({.additive = true})});
  mixer.update(500ms);
  EXPECT_EQ(mixer.pose().channel(0), 0.75f);
  EXPECT_EQ(mixer.pose().channel(1), 0.25f + 0.5f);
}

TEST(Layers, AreRefusedWithABadWeightOrMaskOrPastTheLimit) {
  Mixer mixer{chain(2)};
  testing::internal::CaptureStderr();
  EXPECT_EQ(mixer.add_layer({.weight = not_a_number}), -1);
  EXPECT_EQ(mixer.add_layer({.mask = Mask(chain(30), 1)}), -1);
  EXPECT_EQ(mixer.add_layer({.mask = Mask::subtree(chain(2), 2)}), -1);
  for (int layer = 1; layer < static_cast<int>(Mixer::max_layers); ++layer)
    EXPECT_EQ(mixer.add_layer(), layer);
  EXPECT_EQ(mixer.add_layer(), -1);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::AllOf(HasSubstr("weight is not finite"), HasSubstr("another skeleton"),
                             HasSubstr("no joint 2"), HasSubstr("32 layers")));
}

}  // namespace
}  // namespace twixt::rig::test
