// Queues, accumulating cycles, Timeline::from and staggers.

#include <cmath>

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

struct Queues : Stage {};

TEST_F(Queues, EachBeginsWhenTheLastHasEndedAndReadsItsStartThen) {
  anim.to(&x, 10, 1s, {.queue = true});
  anim.by(&x, 10, {.duration = 1s, .delay = 500ms}, logged("b", {.queue = true}));
  anim.spring(&x, 0, {}, {.queue = true});
  anim.update(1400ms);
  EXPECT_EQ(x, 10);
  EXPECT_THAT(events(), IsEmpty());
  anim.update(600ms);
  EXPECT_EQ(x, 15);
  anim.update(600ms);
  EXPECT_EQ(x, (Spring<float>{20, 0}.at(100ms)));
}

TEST_F(Queues, HoweverTheLastOneEnded) {
  const Handle kept = anim.to(&x, 10, 1s, ending("kept", {.keep = true}));
  const Handle cancelled = anim.to(&x, 20, 1s, {.queue = true});
  anim.to(&x, 5, 1s, {.queue = true});
  anim.pause(kept);
  anim.update(10s);
  anim.resume(kept);
  anim.update(1500ms);
  EXPECT_THAT(events(), ElementsAre("kept replaced"));
  anim.cancel(cancelled);
  anim.update(500ms);
  EXPECT_EQ(x, 10);
}

TEST_F(Queues, AnUnqueuedOneReplacesItAllAndCancelTargetEmptiesIt) {
  for (float* target : {&x, &y}) {
    anim.to(target, 1, 1s);
    anim.to(target, 2, 1s, ending("queued", {.queue = true}));
  }
  anim.to(&x, 9, 1s);
  EXPECT_EQ(anim.cancel_target(&y), 2U);
  EXPECT_THAT(events(), ElementsAre("queued replaced", "queued cancelled"));
  EXPECT_EQ(anim.size(), 1U);
}

TEST_F(Queues, BehindAnEndlessOneIsRefused) {
  anim.to(&x, 1, {.duration = 1s, .cycles = endless});
  EXPECT_EQ(anim.to(&x, 2, 1s, {.queue = true}), Handle{});
  EXPECT_TRUE(reported("behind an endless"));
  EXPECT_EQ(anim.play(Timeline{}.to(&y, 1, 1s).to(&x, 2, 1s), {.queue = true}), Handle{});
  EXPECT_TRUE(reported("behind an endless"));
}

TEST_F(Queues, ATimelineWaitsForAllItsTargets) {
  anim.to(&x, 10, 1s);
  anim.to(&y, 10, 2s);
  anim.play(Timeline{}.call(noting("call")).by(&x, 10, 1s).by(&y, 10, 1s), {.queue = true});
  anim.to(&x, 0, 1s, {.queue = true});
  anim.update(1900ms);
  EXPECT_THAT(events(), IsEmpty());
  anim.update(1600ms);
  EXPECT_THAT(events(), ElementsAre("call"));
  EXPECT_EQ(Vec2(x, y), Vec2(20, 15));
  anim.update(1s);
  EXPECT_EQ(x, 10);
}

TEST_F(Queues, SeekingOrFinishingJumpsTheQueue) {
  anim.to(&x, 10, 1s, ending("first"));
  const Handle sought = anim.play(
      Timeline{}.by(&x, 10, 1s).offset(&y, Tween<float>{0, 4, {1s}}, At::previous()), {.queue = true});
  anim.update(500ms);
  anim.seek(sought, 500ms);
  EXPECT_EQ(Vec2(x, y), Vec2(10, 2));
  EXPECT_THAT(events(), IsEmpty());
  anim.update(250ms);
  EXPECT_EQ(Vec2(x, y), Vec2(12.5f, 3));
  EXPECT_THAT(events(), ElementsAre("first replaced"));
  anim.finish(anim.by(&x, 1, 1s, {.queue = true}));
  anim.update(1s);
  EXPECT_EQ(Vec2(x, y), Vec2(13.5f, 4));
}

TEST_F(Queues, ALongOneNeedsNoStack) {
  for (int i = 0; i < 50'000; ++i) anim.by(&x, 1, 1ms, {.queue = true});
  anim.update(1min);
  EXPECT_EQ(x, 50'000);
}

struct Accumulating : Stage {};

TEST_F(Accumulating, EachCycleStartsWhereTheLastEnded) {
  const Timing timing{.duration = 300ms, .cycles = endless, .repeat = Repeat::accumulate};
  const Handle h = anim.by(&x, 10, timing);
  anim.update(1050ms);
  EXPECT_EQ(x, 35);
  EXPECT_EQ((Tween<float>{0, 10, timing}.at(1050ms)), 35);
  anim.reverse(h);
  anim.update(600ms);
  EXPECT_EQ(x, 15);
  EXPECT_FALSE(anim.retarget(h, 1));
  EXPECT_TRUE(reported("accumulate"));
}

TEST_F(Accumulating, ItDoesNotDrift) {
  x = 1000;
  std::int64_t count = 1;
  Quat turn;
  Angle heading;
  const Timing timing{.duration = 1ms, .cycles = 1'000'001, .repeat = Repeat::accumulate};
  anim.by(&x, 0.1f, timing);
  anim.by(&count, 1'000'000'007, timing);
  anim.by(&turn, {0, 0, std::sqrt(0.5f), std::sqrt(0.5f)}, timing);
  anim.by(&heading, degrees(360), timing);
  anim.update(1000s + 500us);
  EXPECT_EQ(detail::exact_degrees(heading), 360'000'180);
  anim.update(1s);
  EXPECT_FLOAT_EQ(x, 101'000.1f);
  EXPECT_EQ(count, 1 + 1'000'001LL * 1'000'000'007);
  EXPECT_NEAR(turn.z, std::sqrt(0.5), 1e-6);
}

TEST_F(Accumulating, TimelinesDoSoAtAnyDepth) {
  Timeline step;
  step.by(&x, 10, 1s).cycles(endless, Repeat::accumulate);
  Timeline stairs;
  stairs.by(&y, 1, 500ms).wait(500ms).cycles(2, Repeat::accumulate);
  anim.play(step);
  const Handle h = anim.play(Timeline{}.add(stairs).by(&y, 10, 1s).cycles(3, Repeat::accumulate));
  anim.update(1500ms);
  EXPECT_EQ(x, 15);
  anim.update(2750ms);
  EXPECT_EQ(y, 13.5f);
  anim.seek(h, 1750ms);
  EXPECT_EQ(y, 2);
  anim.finish(h);
  EXPECT_EQ(y, 36);
}

TEST_F(Accumulating, SoDoPathsAndAnimatedValues) {
  const Timing timing{.duration = 1s, .cycles = 3, .repeat = Repeat::accumulate};
  EXPECT_EQ(Path<Vec2>::polyline({{0, 0}, {4, 0}, {4, 4}}, timing)->at(2500ms), (Vec2{12, 8}));
  Animated<float> value;
  ASSERT_TRUE(value.to(2, timing) && value.update(5s));
  EXPECT_EQ(value.value(), 6);
  EXPECT_EQ(value.target(), 6);
}

struct Tile {
  float scale = 1;
};

struct Staggers : Stage {
  std::array<Tile, 9> tiles;

  // In milliseconds.
  std::vector<double> starts_of(const Stagger& stagger, std::size_t count = 9) {
    std::vector<double> starts(count);
    const Handle h =
        anim.play(Timeline{}.stagger(std::span(tiles.data(), count), &Tile::scale, 0, 1s, stagger));
    anim.inspect_steps(h, [&](const AnimationInfo::Step& step) {
      const auto index = static_cast<const Tile*>(step.target) - tiles.data();
      starts.at(static_cast<std::size_t>(index)) = std::round(step.start.seconds() * 1000);
    });
    return starts;
  }
};

TEST_F(Staggers, AnEntranceDoesNotFlash) {
  anim.play(Timeline{}.stagger_from(tiles, &Tile::scale, 0, 1s, {.each = 500ms}).from(&x, 8, 1s));
  EXPECT_EQ(tiles[8].scale, 0);
  EXPECT_EQ(x, 8);
  anim.update(750ms);
  EXPECT_EQ(tiles[1].scale, 0.25f);
  anim.update(1min);
  EXPECT_EQ(tiles[8].scale, 1);
  EXPECT_EQ(x, 0);
}

TEST_F(Staggers, AFromThatIsNotFirstWaitsItsTurn) {
  anim.play(Timeline{}.wait(1s).to(&x, 4, 1s).from(&x, 8, 1s));
  EXPECT_EQ(x, 0);
  anim.update(2500ms);
  EXPECT_EQ(x, 6);
}

TEST_F(Staggers, AGridGoesByStraightDistance) {
  EXPECT_THAT(starts_of({.each = 100ms, .from = Origin::center, .columns = 3}),
              ElementsAre(141, 100, 141, 100, 0, 100, 141, 100, 141));
  EXPECT_THAT(starts_of({.each = 100ms, .from = Origin::center, .columns = 4}, 8),
              ElementsAre(87, 0, 0, 87, 87, 0, 0, 87));
  EXPECT_THAT(starts_of({.each = 100ms, .from = Origin::last, .columns = 3}, 5),
              ElementsAre(141, 100, 141, 100, 0));
}

TEST_F(Staggers, StartsSpreadOverATotalOrByAnEase) {
  EXPECT_THAT(starts_of({.total = 1s}, 5), ElementsAre(0, 250, 500, 750, 1000));
  EXPECT_THAT(starts_of({.each = 400ms, .ease = ease::in_quad}, 5), ElementsAre(0, 100, 400, 900, 1600));
  EXPECT_THAT(
      Timeline{}.stagger(tiles, &Tile::scale, 0, 1s, {.each = 1s, .total = 1s}).validate().error().message,
      testing::HasSubstr("give one"));
}

TEST_F(Staggers, AFunctionGivesEachEnd) {
  const auto by_index = [](const Tile& tile, std::size_t index) {
    return tile.scale + static_cast<float>(index);
  };
  anim.play(Timeline{}.stagger(tiles, &Tile::scale, by_index, 1s, {}));
  anim.update(1s);
  EXPECT_EQ(tiles[4].scale, 5);
}

}  // namespace
}  // namespace twixt::test
