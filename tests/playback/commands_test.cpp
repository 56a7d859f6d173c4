// Commands on one Handle and on a Group.

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

using Handles = Stage;

static_assert(sizeof(Handle) == 8 && std::is_trivially_copyable_v<Handle>);

TEST_F(Handles, EveryCommandOnADeadOneQuietlyGivesFalse) {
  const Handle ended = anim.to(&x, 1, {0s});
  anim.update(0s);
  anim.to(&y, 100, {1s});
  for (const Handle h : {Handle{}, ended}) {
    EXPECT_FALSE(anim.alive(h) || anim.cancel(h) || anim.finish(h) || anim.stop(h));
    EXPECT_FALSE(anim.pause(h) || anim.resume(h) || anim.set_rate(h, 2) || anim.reverse(h));
    EXPECT_FALSE(anim.seek(h, 1s) || anim.seek(h, "label") || anim.set_progress(h, 1));
    EXPECT_FALSE(anim.retarget(h, 1.f) || anim.reload(h, Timeline{}, 0s));
    EXPECT_FALSE(anim.elapsed(h) || anim.progress(h));
  }
  anim.update(500ms);
  EXPECT_EQ(y, 50);
}

TEST_F(Handles, ADeadOneStaysDeadHoweverOftenItsSlotIsReused) {
  const Handle first = anim.to(&x, 1, {1s});
  anim.cancel(first);
  for (int i = 0; i < 140'000; ++i) {
    const Handle h = anim.to(&x, 1, {1s});
    ASSERT_FALSE(h == first || anim.alive(first) || anim.alive(Handle{})) << i;
    anim.cancel(h);
  }
}

TEST_F(Handles, OneFromABiggerAnimatorIsHarmless) {
  Animator other;
  Handle far_slot;
  for (int i = 0; i < 1000; ++i) far_slot = other.after(1s, [] {});
  EXPECT_FALSE(anim.cancel(far_slot));
}

using Stopping = Stage;

TEST_F(Stopping, TheTwoFlagsAreIndependent) {
  for (const bool jump : {false, true}) {
    for (const bool complete : {false, true}) {
      const Handle h = anim.from_to(&x, 0, 100, {1s}, logged("a"));
      anim.update(250ms);
      events();
      EXPECT_TRUE(anim.stop(h, {.jump_to_end = jump, .complete = complete}));
      EXPECT_EQ(events(), (complete ? Lines{"a complete", "a end: completed"} : Lines{"a end: cancelled"}));
      EXPECT_FALSE(anim.alive(h));
      anim.update(1s);
      EXPECT_EQ(x, jump ? 100 : 25);
    }
  }
}

TEST_F(Stopping, CancelNeverTouchesTheTargetNorDoesAnythingAfterIt) {
  const Handle outside = anim.from_to(&x, 0, 100, {1s});
  const Handle inside = anim.from_to(&y, 0, 100, {1s});
  anim.update(250ms);
  x = -1;
  anim.cancel(outside);
  anim.after(250ms, [&] {
    y = -1;
    anim.cancel(inside);
  });
  run_frames(2, 500ms);
  EXPECT_EQ(x, -1);
  EXPECT_EQ(y, -1);
}

TEST_F(Stopping, FinishOfADelayedTweenReadsItsStartThen) {
  const Handle h = anim.by(&x, 10, {.duration = 1s, .delay = 1s}, ending("a"));
  x = 5;
  anim.finish(h);
  EXPECT_EQ(x, 15);
  EXPECT_THAT(events(), ElementsAre("a completed"));
}

TEST_F(Stopping, FinishEndsAPingPongWhereItWouldHaveEnded) {
  anim.finish(anim.from_to(&x, 1, 2, {.duration = 1s, .repeat = Repeat::ping_pong}));
  anim.finish(anim.from_to(&y, 1, 2, {.duration = 1s, .cycles = 3, .repeat = Repeat::ping_pong}));
  EXPECT_EQ(x, 1);
  EXPECT_EQ(y, 2);
}

TEST_F(Stopping, FinishOfAnEndlessOneJumpsToTheEndOfItsCurrentCycle) {
  const Handle loop = anim.from_to(&x, 1, 2, {.duration = 1s, .cycles = endless}, ending("loop"));
  const Handle bob = anim.from_to(&y, 1, 2, {.duration = 1s, .cycles = endless, .repeat = Repeat::ping_pong});
  const Handle keys = anim.play(&z, *Track<float>::make({{0s, 1}, {1s, 2}}, {.wrap = Wrap::ping_pong}));
  anim.update(3250ms);
  EXPECT_TRUE(anim.finish(loop) && anim.finish(bob) && anim.finish(keys));
  EXPECT_EQ(x, 2);
  EXPECT_EQ(y, 1);
  EXPECT_EQ(z, 1);
  EXPECT_THAT(events(), ElementsAre("loop completed"));
  EXPECT_EQ(anim.size(), 0u);
}

TEST_F(Stopping, FinishOfAReversedOneJumpsToItsStart) {
  const Handle h = anim.from_to(&x, 1, 2, {1s});
  anim.update(500ms);
  anim.reverse(h);
  anim.finish(h);
  EXPECT_EQ(x, 1);
}

TEST_F(Stopping, FinishWorksWhilePaused) {
  const Handle h = anim.to(&x, 2, {1s}, ending("a"));
  anim.pause(h);
  anim.finish(h);
  EXPECT_EQ(x, 2);
  EXPECT_THAT(events(), ElementsAre("a completed"));
}

using Clocks = Stage;

TEST_F(Clocks, PauseStopsTheDelayToo) {
  const Handle h = anim.to(&x, 100, {.duration = 1s, .delay = 1s}, logged("a"));
  anim.update(500ms);
  EXPECT_TRUE(anim.pause(h) && anim.pause(h));
  anim.update(1h);
  EXPECT_THAT(events(), IsEmpty());
  EXPECT_EQ(anim.elapsed(h), Time{500ms});
  EXPECT_TRUE(anim.resume(h) && anim.resume(h));
  anim.update(1s);
  EXPECT_EQ(x, 50);
}

TEST_F(Clocks, PauseKeepsTheRateAndTheDirection) {
  const Handle h = anim.to(&x, 100, {1s});
  anim.update(750ms);
  anim.pause(h);
  anim.set_rate(h, 0.5);
  anim.reverse(h);
  anim.update(1s);
  EXPECT_EQ(x, 75);
  anim.resume(h);
  anim.update(500ms);
  EXPECT_EQ(x, 50);
}

TEST_F(Clocks, ARateOfZeroStandsStillAndANegativeOneRunsBack) {
  const Handle h = anim.to(&x, 100, {1s}, ending("a"));
  anim.update(500ms);
  anim.set_rate(h, 0);
  anim.update(1h);
  EXPECT_EQ(x, 50);
  anim.set_rate(h, -2);
  anim.update(125ms);
  EXPECT_EQ(x, 25);
  anim.update(125ms);
  EXPECT_THAT(events(), ElementsAre("a completed"));
  EXPECT_EQ(x, 0);
}

TEST_F(Clocks, ExtremeRatesAreSafe) {
  anim.set_rate(anim.to(&x, 100, {1s}, ending("fast")), 1e300);
  anim.set_rate(anim.to(&y, 100, {1s}, ending("slow")), 1e-300);
  anim.set_rate(anim.from_to(&z, 1, 2, {.duration = 1s, .cycles = endless}), 1e300);
  run_frames(3, 1h);
  EXPECT_THAT(events(), ElementsAre("fast completed"));
  EXPECT_EQ(x, 100);
  EXPECT_EQ(y, 0);
  EXPECT_TRUE(z >= 1 && z <= 2) << z;
}

TEST_F(Clocks, PlayedBackwardsItCrossesItsCyclesAndCompletesAtItsStart) {
  const Handle h = anim.from_to(&x, 10, 20, {.duration = 1s, .cycles = 3}, logged("a"));
  anim.update(2500ms);
  events();
  anim.reverse(h);
  anim.update(2250ms);
  EXPECT_EQ(x, 12.5f);
  EXPECT_THAT(events(), ElementsAre("a cycle", "a cycle"));
  anim.update(250ms);
  EXPECT_EQ(x, 10);
  EXPECT_THAT(events(), ElementsAre("a complete", "a end: completed"));
}

TEST_F(Clocks, ReversingTwiceGoesOn) {
  const Handle h = anim.to(&x, 100, {1s});
  anim.update(250ms);
  anim.reverse(h);
  anim.reverse(h);
  anim.update(250ms);
  EXPECT_EQ(x, 50);
}

TEST_F(Clocks, ElapsedAndProgressCoverTheWholeOfTotal) {
  const Handle h = anim.to(&x, 1, {.duration = 1s, .delay = 1s, .cycles = 2, .cycle_delay = 1s});
  const Handle loop = anim.to(&y, 1, {.duration = 1s, .cycles = endless});
  EXPECT_EQ(anim.progress(h), 0.f);
  anim.update(3s);
  EXPECT_EQ(anim.elapsed(h), Time{3s});
  EXPECT_EQ(anim.progress(h), 0.75f);
  EXPECT_EQ(anim.elapsed(loop), Time{3s});
  EXPECT_EQ(anim.progress(loop), 0.f);
  EXPECT_TRUE(std::isfinite(*anim.progress(anim.to(&z, 1, {0s}))));
}

using Seeking = Stage;

// A 0 would otherwise pass for a null label.
template <class A>
constexpr bool seeks_to_a_bare_zero = requires(A& anim) { anim.seek(Handle{}, 0); };
static_assert(!seeks_to_a_bare_zero<Animator>);

TEST_F(Seeking, WritesAtOnceAndFiresNothing) {
  const Handle h = anim.from_to(&x, 0, 100, {.duration = 1s, .cycles = 4}, logged("a"));
  anim.update(0s);
  events();
  EXPECT_TRUE(anim.seek(h, 2250ms));
  EXPECT_EQ(x, 25);
  anim.update(250ms);
  EXPECT_EQ(x, 50);
  EXPECT_TRUE(anim.set_progress(h, 0.1875f));
  EXPECT_EQ(x, 75);
  EXPECT_THAT(events(), IsEmpty());
  anim.update(250ms);
  EXPECT_THAT(events(), ElementsAre("a cycle"));
}

TEST_F(Seeking, PastTheEndEndsNothingBeforeTheNextUpdate) {
  const Handle h = anim.to(&x, 100, {1s}, ending("a"));
  anim.seek(h, 5s);
  EXPECT_EQ(x, 100);
  EXPECT_EQ(anim.elapsed(h), Time{1s});
  anim.seek(h, -5s);
  EXPECT_EQ(x, 0);
  anim.set_progress(h, 1);
  EXPECT_THAT(events(), IsEmpty());
  anim.update(0s);
  EXPECT_THAT(events(), ElementsAre("a completed"));
}

TEST_F(Seeking, ScrubsAPausedOneToItsEndAndBack) {
  const Handle h = anim.to(&x, 100, {1s});
  anim.pause(h);
  anim.set_progress(h, 1);
  anim.update(1s);
  EXPECT_TRUE(anim.set_progress(h, 0.25f));
  anim.update(1s);
  EXPECT_EQ(x, 25);
}

TEST_F(Seeking, PastADelayReadsTheStartValueOnce) {
  const Handle h = anim.to(&x, 100, {.duration = 1s, .delay = 1s});
  x = 20;
  anim.seek(h, 1500ms);
  EXPECT_EQ(x, 60);
  anim.seek(h, 0s);
  EXPECT_EQ(x, 20);
  anim.update(1250ms);
  EXPECT_EQ(x, 40);
}

TEST_F(Seeking, BackIntoADelayHoldsTheStartValue) {
  const Timing timing{.duration = 2s, .delay = 1s};
  const Handle direct = anim.from_to(&x, 0, 100, timing);
  const Handle through_setter = anim.from_to([&](float value) { y = value; }, 0, 100, timing);
  anim.update(2s);
  anim.seek(direct, 250ms);
  anim.seek(through_setter, 250ms);
  anim.update(250ms);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(y, 0);
  anim.update(1s);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(y, 25);
}

TEST_F(Seeking, PastADelayFiresNothingEvenForWhatItReplaces) {
  anim.to(&x, -100, {10s}, ending("old"));
  const Handle h = anim.to(&x, 100, {.duration = 1s, .delay = 1s});
  anim.seek(h, 1500ms);
  EXPECT_THAT(events(), IsEmpty());
  EXPECT_EQ(x, 50);
  anim.update(250ms);
  EXPECT_THAT(events(), ElementsAre("old replaced"));
  EXPECT_EQ(x, 75);
}

TEST_F(Seeking, APausedOnePastItsDelayTakesItsTarget) {
  anim.to(&x, -100, {10s}, ending("old"));
  const Handle h = anim.to(&x, 100, {.duration = 1s, .delay = 1s});
  anim.pause(h);
  anim.seek(h, 1500ms);
  anim.update(250ms);
  EXPECT_THAT(events(), ElementsAre("old replaced"));
  EXPECT_EQ(x, 50);
}

using Keeping = Stage;

TEST_F(Keeping, CompletesAtEachEndAndEndsOnlyWhenItDies) {
  const Handle h = anim.to(&x, 100, {1s}, logged("a", {.keep = true}));
  run_frames(3, 2s);
  EXPECT_THAT(events(), ElementsAre("a start", "a complete"));
  EXPECT_EQ(anim.elapsed(h), Time{1s});
  anim.reverse(h);
  anim.update(250ms);
  EXPECT_EQ(x, 75);
  run_frames(3, 2s);
  EXPECT_THAT(events(), ElementsAre("a complete"));
  EXPECT_EQ(anim.elapsed(h), Time{});
  anim.cancel(h);
  EXPECT_THAT(events(), ElementsAre("a end: cancelled"));
}

TEST_F(Keeping, LeavesItsTargetAloneAtItsEndAndPlaysOnAfterASeek) {
  const Handle h = anim.to(&x, 100, {1s}, {.keep = true});
  anim.update(2s);
  x = -1;
  anim.update(2s);
  EXPECT_EQ(x, -1);
  anim.seek(h, 250ms);
  anim.update(250ms);
  EXPECT_EQ(x, 50);
}

TEST_F(Keeping, CanTurnItselfRoundInOnComplete) {
  Handle h;
  h = anim.to(&x, 100, {1s}, {.keep = true, .on_complete = [&] { EXPECT_TRUE(anim.reverse(h)); }});
  anim.update(3250ms);
  EXPECT_EQ(x, 75);
}

class Groups : public Stage {
 protected:
  enum class Layer { menu = 42 };
  static constexpr Group menu{Layer::menu};

  void SetUp() override {
    anim.to(&x, 100, {1s}, ending("x", {.group = menu}));
    anim.to(&y, 100, {1s}, ending("y", {.group = Group{0}}));
    anim.to(&z, 100, {.duration = 1s, .delay = 250ms}, ending("z", {.group = Group{42}}));
  }
};

TEST_F(Groups, CancelEndsTheMembersInOrder) {
  EXPECT_EQ(anim.cancel(menu), 2u);
  EXPECT_THAT(events(), ElementsAre("x cancelled", "z cancelled"));
  EXPECT_EQ(anim.cancel(menu), 0u);
  EXPECT_EQ(anim.size(), 1u);
}

TEST_F(Groups, FinishCompletesTheMembersInOrder) {
  EXPECT_EQ(anim.finish(menu), 2u);
  EXPECT_THAT(events(), ElementsAre("x completed", "z completed"));
  EXPECT_THAT((std::array{x, y, z}), ElementsAre(100, 0, 100));
}

TEST_F(Groups, PauseResumeAndRateReachOnlyThePresentMembers) {
  EXPECT_EQ(anim.pause(menu), 2u);
  float later = 0;
  anim.to(&later, 100, {2s}, {.group = menu});
  anim.update(500ms);
  EXPECT_THAT((std::array{x, y, z, later}), ElementsAre(0, 50, 0, 25));
  EXPECT_EQ(anim.resume(menu), 3u);
  EXPECT_EQ(anim.set_rate(menu, 2), 3u);
  anim.update(250ms);
  EXPECT_THAT((std::array{x, y, z, later}), ElementsAre(50, 75, 25, 50));
}

TEST_F(Groups, NumberZeroIsAGroupAndNoGroupHasNoMembers) {
  anim.after(1s, [] {});
  EXPECT_EQ(anim.cancel(Group{}), 0u);
  EXPECT_EQ(anim.cancel(Group{0}), 1u);
}

TEST_F(Groups, WhatACallbackStartsDuringTheCommandSurvivesIt) {
  float other = 0;
  const auto restart = [&](End) { anim.to(&other, 1, {1s}, {.group = menu}); };
  anim.after(1s, [] {}, {.group = menu, .on_end = restart});
  EXPECT_EQ(anim.cancel(menu), 3u);
  EXPECT_EQ(anim.size(), 2u);
  anim.after(1s, [] {}, {.on_end = restart});
  anim.cancel_all();
  EXPECT_EQ(anim.size(), 1u);
}

TEST_F(Groups, CancelAllEndsEverythingInOrder) {
  EXPECT_EQ(anim.cancel_all(), 3u);
  EXPECT_THAT(events(), ElementsAre("x cancelled", "y cancelled", "z cancelled"));
  EXPECT_EQ(anim.size(), 0u);
}

}  // namespace
}  // namespace twixt::test
