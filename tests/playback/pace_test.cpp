// Subclocks, skipping, reduced motion, and the questions about an animation's pace.

#include <cmath>

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

constexpr Subclock world{1};
static_assert(Subclock{} != Subclock{0} && Subclock{} != world);

struct Subclocks : Stage {};

TEST_F(Subclocks, SlowMotionDoesNotTurnAClosingDrawerRound) {
  const Handle drawer = anim.to(&x, 100, 1s, {.keep = true, .clock = world});
  anim.update(1s);
  anim.set_rate(drawer, -1);
  anim.set_rate(world, 0.25);
  anim.update(1s);
  EXPECT_EQ(x, 75);
  anim.set_rate(world, 0);
  anim.update(1s);
  EXPECT_TRUE(anim.backwards(drawer));
  EXPECT_EQ(anim.rate(drawer), -1);
  anim.set_rate(world, 1);
  anim.update(500ms);
  EXPECT_EQ(x, 25);
}

TEST_F(Subclocks, APauseHoldsLaterMembersAndResumingWakesNoPausedOne) {
  anim.pause(world);
  const Handle own = anim.to(&x, 10, 1s, {.clock = world});
  const Handle other = anim.to(&y, 10, 1s, {.clock = world});
  anim.to(&z, 10, 2s, {.group = Group{1}});
  anim.pause(own);
  anim.update(500ms);
  EXPECT_TRUE(anim.paused(world) && !anim.paused(other));
  anim.resume(world);
  anim.update(500ms);
  EXPECT_EQ(Vec3(x, y, z), Vec3(0, 5, 5));
}

TEST_F(Subclocks, ATaskHandsItsSubclockOn) {
  anim.set_rate(world, 0.5);
  anim.spawn(
      [&]() -> Task {
        co_await 1s;
        co_await anim.to(&x, 10, 1s);
      },
      {.clock = world});
  anim.update(3s);
  EXPECT_EQ(x, 5);
}

TEST_F(Subclocks, ASnapshotHoldsTheirRates) {
  anim.set_rate(world, 0.5);
  Snapshot snapshot;
  ASSERT_TRUE(anim.save(snapshot));
  anim.set_rate(world, 3);
  ASSERT_TRUE(anim.restore(snapshot));
  EXPECT_EQ(anim.rate(world), 0.5);
  EXPECT_FALSE(anim.set_rate(world, -1));
  EXPECT_TRUE(reported("cannot run backwards"));
  EXPECT_FALSE(anim.set_rate(world, NAN));
  EXPECT_TRUE(reported("not finite"));
}

struct Skipping : Stage {};

TEST_F(Skipping, ItGoesInTheOrderOfTheEndsAndThenThroughWhatTheyStart) {
  anim.to(&x, 1, 3s, ending("slow"));
  anim.to(&y, 1, 1s, {.on_complete = [&] { anim.to(&y, 2, 1ms, ending("chained")); }});
  anim.set_rate(anim.after(8s, noting("fast timer")), 4);
  anim.by(&x, 1, 1s, ending("queued", {.queue = true}));
  anim.after(5s, noting("last timer"));
  const Handle bob = anim.to(&z, 1, {.duration = 1s, .cycles = endless});
  EXPECT_EQ(anim.skip_all(), 6U);
  EXPECT_THAT(events(), ElementsAre("fast timer", "slow completed", "queued completed", "last timer",
                                    "chained completed"));
  EXPECT_EQ(Vec2(x, y), Vec2(2, 2));
  EXPECT_EQ(anim.elapsed(bob), Time{});
}

TEST_F(Skipping, AGroupLeavesTheRest) {
  const Group scene{1};
  anim.spawn(
      [&]() -> Task {
        co_await 1s;
        co_await anim.to(&x, 1, 1s);
        co_await 1s;
        anim.to(&y, 1, 1s, {.group = Group{2}});
      },
      ending("task", {.group = scene}));
  anim.skip(scene);
  EXPECT_THAT(events(), ElementsAre("task completed"));
  EXPECT_EQ(Vec2(x, y), Vec2(1, 0));
  EXPECT_EQ(anim.size(), 1U);
}

TEST_F(Skipping, AChainWithNoEndIsCutShort) {
  int calls = 0;
  std::function<void()> again = [&] {
    ++calls;
    for (int i = 0; i < 2; ++i) anim.after(1s, [&] { again(); });
  };
  anim.after(1s, [&] { again(); });
  anim.skip_all();
  EXPECT_EQ(calls, AnimatorSettings{}.max_callbacks);
  EXPECT_TRUE(reported("max_callbacks"));
}

struct ReducedMotion : Stage {};

TEST_F(ReducedMotion, TheEndShowsAtOnceAndTheEventsKeepTheirTimes) {
  anim.set_reduced_motion(true);
  anim.to(&x, 10, {.duration = 1s, .delay = 1s}, logged("a", {.decorative = true}));
  anim.play(Timeline{}.to(&y, 5, 1s).call(noting("call")).to(&y, 10, 1s), {.decorative = true});
  anim.to(&z, 10, 2s);
  anim.update(900ms);
  EXPECT_EQ(Vec2(x, y), Vec2(0, 10));
  anim.update(100ms);
  EXPECT_EQ(Vec3(x, y, z), Vec3(10, 10, 5));
  EXPECT_THAT(events(), ElementsAre("a start", "call"));
  EXPECT_EQ(anim.velocity(&x), 0);
  anim.update(1s);
  EXPECT_THAT(events(), ElementsAre("a complete", "a end: completed"));
}

TEST_F(ReducedMotion, AnEndlessOneHoldsStillAndAShakeIsNotSeen) {
  anim.to(&x, 10, {.duration = 1s, .cycles = endless}, {.decorative = true});
  anim.offset(&y, Shake<float>{8}, {.decorative = true});
  anim.update(100ms);
  anim.set_reduced_motion(true);
  anim.update(100ms);
  EXPECT_EQ(Vec2(x, y), Vec2(1, 0));
  anim.set_reduced_motion(false);
  anim.update(300ms);
  EXPECT_EQ(x, 5);
}

struct Kept : Stage {};

TEST_F(Kept, ItCanTellWhichEndItReached) {
  Handle h;
  h = anim.to(&x, 1, 1s, {.keep = true, .on_complete = [&] { note(anim.backwards(h) ? "start" : "end"); }});
  anim.update(2s);
  EXPECT_FALSE(anim.animating(&x));
  anim.reverse(h);
  EXPECT_TRUE(anim.animating(&x));
  anim.update(2s);
  EXPECT_THAT(events(), ElementsAre("end", "start"));
  EXPECT_EQ(anim.total(h), 1s);
  EXPECT_EQ(anim.total(Handle{}), std::nullopt);
}

TEST_F(Kept, ARetargetSetsItOffAgainForItsOwnDuration) {
  const Handle h =
      anim.to(&x, 10, {.duration = 1s, .delay = 1s}, {.keep = true, .on_complete = noting("there")});
  anim.update(1min);
  EXPECT_TRUE(anim.retarget(h, 30));
  anim.update(500ms);
  EXPECT_EQ(x, 20);
  anim.update(500ms);
  EXPECT_THAT(events(), ElementsAre("there", "there"));
  anim.revert(h);
  EXPECT_EQ(x, 0);
}

}  // namespace
}  // namespace twixt::test
