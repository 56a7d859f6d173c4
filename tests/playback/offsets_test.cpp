#include <cmath>
#include <optional>

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

struct Offsets : Stage {
  Vec2 camera;
  const Tween<float> ten_in_a_second{0, 10, {1s}};
};

TEST_F(Offsets, AShakeOverAPanEndsExactlyWhereThePanDoes) {
  const Shake<Vec2> shake{{8, 8}};
  const Tween<Vec2> pan{{0, 0}, {100, 0}, {400ms}};
  anim.to(&camera, {100, 0}, 400ms);
  anim.update(100ms);
  anim.offset(&camera, shake);
  for (Time time = 10ms; time <= 600ms; time += 10ms) {
    anim.update(10ms);
    ASSERT_EQ(camera, pan.at(100ms + time) + shake.at(time));
    ASSERT_EQ(anim.base(&camera), pan.at(100ms + time));
  }
  EXPECT_EQ(camera, (Vec2{100, 0}));
  EXPECT_EQ(anim.size(), 0U);
}

TEST_F(Offsets, FiveOverlappingPunchesGiveTheBitsBack) {
  for (const float start : {1.f, 0.1f, -0.f}) {
    x = start;
    for (int i = 0; i < 5; ++i) {
      anim.offset(&x, punch(0.3f, {300ms}));
      run_frames(4);
      EXPECT_NE(x, start);
    }
    run_frames(30);
    EXPECT_TRUE(same_bits(x, start));
  }
}

TEST_F(Offsets, WhatCompletesStaysInTheTarget) {
  int score = 7;
  anim.offset(&score, Tween<int>{0, 100, {1s}});
  anim.update(300ms);
  anim.offset(&score, Tween<int>{0, 100, {1s}});
  anim.update(800ms);
  EXPECT_EQ(score, 187);
  EXPECT_EQ(anim.base(&score), 107);
  anim.update(1s);
  EXPECT_EQ(score, 207);
}

TEST_F(Offsets, IntegersRoundAndSaturateOnce) {
  int count = 0;
  for (int i = 0; i < 10; ++i) anim.offset(&count, Tween<int>{0, 1, {1s}});
  std::uint8_t level = 250;
  anim.offset(&level, Tween<double>{0, 100, {1s}});
  anim.offset(&level, Tween<double>{0, -90, {1s}});
  anim.update(300ms);
  EXPECT_EQ(count, 3);
  EXPECT_EQ(level, 253);
  anim.update(600ms);
  EXPECT_EQ(level, 255);
}

TEST_F(Offsets, RotationsComposeAsByDoes) {
  const Quat about_x{0.6f, 0, 0, 0.8f};
  const Quat about_y{0, 0.6f, 0, 0.8f};
  Quat offset = about_x;
  Quat turned = about_x;
  anim.offset(&offset, Tween<Quat>{{}, about_y, {1s}});
  anim.by(&turned, about_y, 1s);
  anim.update(1s);
  EXPECT_EQ(offset, turned);
}

TEST_F(Offsets, AShakeOfAColourLeavesItsAlpha) {
  Color tint{0.5f, 0.5f, 0.5f, 0.25f};
  anim.offset(&tint, Shake<Color>{{0.4f, 0.4f, 0.4f, 1}});
  run_frames(5);
  EXPECT_NEAR(tint.a, 0.25, 1e-6);
  run_frames(40);
  EXPECT_EQ(tint, (Color{0.5f, 0.5f, 0.5f, 0.25f}));
}

TEST_F(Offsets, ATweenStartsFromTheCalmValue) {
  anim.offset(&x, ten_in_a_second);
  anim.offset(&camera, Tween<Vec2>{{}, {10, 10}, {1s}});
  anim.update(500ms);
  anim.to(&x, 100, 1s);
  anim.to(&camera.x, 100, 1s);
  anim.update(250ms);
  EXPECT_EQ(x, 32.5f);
  EXPECT_EQ(camera, (Vec2{32.5f, 7.5f}));
}

TEST_F(Offsets, AComponentThatTheUserWritesIsTheNewBase) {
  anim.offset(&camera, Tween<Vec2>{{}, {10, 10}, {1s}}, {.keep = true});
  anim.update(500ms);
  camera.x = 40;
  anim.update(250ms);
  EXPECT_EQ(camera, (Vec2{47.5f, 7.5f}));
  anim.update(1s);
  camera = {1, 2};
  anim.update(frame);
  EXPECT_EQ(camera, (Vec2{11, 12}));
  EXPECT_TRUE(anim.set_base(&camera, anim.base(&camera) + Vec2{1, 1}));
  EXPECT_EQ(camera, (Vec2{12, 13}));
}

TEST_F(Offsets, CancellingWritesNothingAndRevertingTakesItBack) {
  const Handle first = anim.offset(&x, ten_in_a_second);
  const Handle second = anim.offset(&x, ten_in_a_second, ending("second"));
  anim.update(500ms);
  anim.cancel(first);
  EXPECT_EQ(x, 10);
  anim.update(100ms);
  EXPECT_EQ(x, 6);
  EXPECT_TRUE(anim.revert(second));
  EXPECT_EQ(x, 0);
  EXPECT_THAT(events(), ElementsAre("second cancelled"));
}

TEST_F(Offsets, CancelTargetAndAScopeLetTheTargetBeFreed) {
  auto owned = std::make_unique<Vec2>();
  std::optional<Scope> scope{std::in_place, anim};
  anim.offset(owned.get(), Shake<Vec2>{{8, 8}});
  anim.play(Timeline{}.offset(owned.get(), Shake<Vec2>{{8, 8}}).to(&y, 1, 1s, At::previous()));
  anim.offset(&x, ten_in_a_second, {.scope = &*scope});
  anim.update(100ms);
  EXPECT_EQ(anim.cancel_target(owned.get()), 2U);
  *owned = {5, 5};
  scope.reset();
  anim.update(100ms);
  EXPECT_EQ(*owned, (Vec2{5, 5}));
  EXPECT_EQ(x, 1);
  EXPECT_EQ(y, 0.2f);
}

TEST_F(Offsets, ItsTargetIsExactInItsCallback) {
  anim.to(&x, 100, 2s);
  anim.offset(&x, Tween<float>{0, 8, {2s}});
  anim.offset(&x, ten_in_a_second, {.on_complete = [this] { y = x; }});
  anim.update(1500ms);
  EXPECT_EQ(y, 64);
}

TEST_F(Offsets, InATimelineItIsAFunctionOfTime) {
  x = 1;
  const Handle h = anim.play(Timeline{}.wait(1s).offset(&x, Tween<float>{2, 10, {1s}}).to(&x, 101, 1s));
  for (const auto& [time, value] : {std::pair{2500ms, 61.f}, {500ms, 1.f}, {1500ms, 7.f}}) {
    anim.seek(h, time);
    EXPECT_EQ(x, value);
  }
  anim.update(2s);
  EXPECT_EQ(x, 111);
}

TEST_F(Offsets, ASnapshotHoldsTheBase) {
  anim.offset(&camera, Shake<Vec2>{{8, 8}});
  run_frames(5);
  Snapshot snapshot;
  ASSERT_TRUE(anim.save(snapshot));
  const Vec2 saved = camera;
  run_frames(40);
  ASSERT_TRUE(anim.restore(snapshot));
  camera = saved;
  run_frames(40);
  EXPECT_EQ(camera, Vec2{});
}

TEST_F(Offsets, BadOnesAreRefused) {
  EXPECT_EQ(anim.offset(static_cast<float*>(nullptr), ten_in_a_second), Handle{});
  EXPECT_TRUE(reported("offset: the target is null"));
  x = NAN;
  EXPECT_EQ(anim.offset(&x, ten_in_a_second), Handle{});
  EXPECT_TRUE(reported("not finite"));
  EXPECT_EQ(anim.offset(&y, ten_in_a_second, {.queue = true}), Handle{});
  EXPECT_TRUE(reported("no target to queue on"));
  anim.offset(&camera, Shake<Vec2>{{8, 8}});
  EXPECT_EQ(anim.offset(&camera.y, ten_in_a_second), Handle{});
  EXPECT_TRUE(reported("overlaps"));
  EXPECT_FALSE(anim.set_base(&y, NAN));
  EXPECT_TRUE(reported("set_base: the value is not finite"));
  EXPECT_EQ(anim.size(), 1U);
}

TEST_F(Offsets, VelocitiesAddUp) {
  int score = 0;
  Quat turn;
  anim.to(&x, 100, 1s);
  anim.offset(&x, ten_in_a_second);
  anim.offset(&score, Tween<int>{0, 30, {2s}});
  anim.offset(&turn, Tween<Quat>{{}, {0, 1, 0, 0}, {1s}});
  anim.update(500ms);
  EXPECT_FLOAT_EQ(anim.velocity(&x), 110);
  EXPECT_DOUBLE_EQ(anim.velocity(&score), 15);
  // y is sin(t * pi / 2).
  EXPECT_NEAR(anim.velocity(&turn).values[1], 1.1107, 2e-3);
  anim.update(2s);
  EXPECT_EQ(anim.velocity(&x), 0);
  EXPECT_FALSE(anim.animating(&x));
}

struct Reverting : Stage {};

TEST_F(Reverting, EveryKindPutsBackWhatItsTargetHeld) {
  const std::vector<std::function<Handle()>> starts{
      [&] { return anim.to(&x, 9, 1s); },
      [&] { return anim.by(&x, 9, 1s); },
      [&] { return anim.from(&x, 9, 1s); },
      [&] { return anim.from_to(&x, 8, 9, {.duration = 1s, .delay = 1s}); },
      [&] { return anim.spring(&x, 9); },
      [&] { return anim.play(&x, Spring<float>{8, 9}); },
      [&] { return anim.play(Timeline{}.from(&x, 8, 100ms).to(&x, 9, 1s)); },
      [&] { return anim.spawn([&]() -> Task { co_await anim.to(&x, 9, 1s); }); },
  };
  for (const auto& start : starts) {
    x = 3;
    const Handle h = start();
    anim.update(200ms);
    EXPECT_NE(x, 3);
    EXPECT_TRUE(anim.revert(h));
    EXPECT_EQ(x, 3);
    EXPECT_EQ(anim.size(), 0U);
  }
}

TEST_F(Reverting, ASpringGoesBackToWhereItFirstSetOutHoweverItWasRetargeted) {
  Vec2 two{1, 2};
  Vec4 four{1, 2, 3, 4};
  const Handle small = anim.spring(&two, {9, 9}, {}, {.group = Group{1}});
  const Handle large = anim.spring(&four, {9, 9, 9, 9}, {}, {.group = Group{1}});
  for (const float goal : {-5.f, 20.f}) {
    run_frames(5);
    ASSERT_TRUE(anim.retarget(small, Vec2{goal, 0}));
    ASSERT_TRUE(anim.retarget(large, Vec4{goal, 0, 0, 0}));
  }
  run_frames(5);
  EXPECT_EQ(anim.revert(Group{1}), 2U);
  EXPECT_EQ(two, (Vec2{1, 2}));
  EXPECT_EQ(four, (Vec4{1, 2, 3, 4}));
}

// What neighbouring animations keep lies side by side, at every other multiple of four bytes.
TEST_F(Reverting, NeighboursOfEightAndTwelveBytesKeepTheirOwnValues) {
  std::array<double, 4> reals{0.1, 0.2, 0.3, 0.4};
  std::array<Vec3, 4> places{{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}}};
  std::array<std::int64_t, 4> counts{-1, 1LL << 40, 3, -4};
  const std::tuple before(reals, places, counts);
  for (std::size_t i = 0; i < reals.size(); ++i) {
    anim.from_to(&reals[i], 5, 6, 1s, {.group = Group{1}});
    anim.from_to(&places[i], {}, {6, 6, 6}, 1s, {.group = Group{1}});
    anim.from_to(&counts[i], 50, 60, 1s, {.group = Group{1}});
  }
  anim.update(500ms);
  EXPECT_EQ(anim.revert(Group{1}), 12U);
  EXPECT_EQ(std::tuple(reals, places, counts), before);
}

TEST_F(Reverting, LargeValuesAndGroupsGoBackToo) {
  Color tint{0.1f, 0.2f, 0.3f, 0.4f};
  anim.from_to(&tint, {}, {1, 1, 1, 1}, 1s, {.group = Group{1}});
  anim.to(&x, 10, 1s, {.group = Group{1}});
  anim.offset(&x, Tween<float>{0, 4, {1s}}, {.group = Group{1}});
  anim.to(&x, 20, 1s, {.group = Group{1}, .queue = true});
  anim.update(500ms);
  EXPECT_EQ(anim.revert(Group{1}), 4U);
  EXPECT_EQ(tint, (Color{0.1f, 0.2f, 0.3f, 0.4f}));
  EXPECT_EQ(x, 0);
}

}  // namespace
}  // namespace twixt::test
