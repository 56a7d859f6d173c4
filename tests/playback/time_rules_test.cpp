// How the Animator spends time: exact values, nothing lost, events in order, and bounded updates.

#include <functional>

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

using OneDefinition = Stage;

TEST_F(OneDefinition, EachUpdateGivesTheBitsOfAt) {
  const Timing timing{700ms, ease::in_out_elastic, 120ms, 3, Repeat::mirror, 45ms};
  const Tween<float> tween{-3.7f, 91.3f, timing};
  const Tween<double> wide{-3.7, 91.3, timing};
  const Tween<int> whole{-37, 913, timing};
  double d = 0;
  int n = 0;
  anim.play(&x, tween);
  anim.play(&d, wide);
  anim.play(&n, whole);
  for (Time now = 7ms; now < 3s; now += 7ms) {
    anim.update(7ms);
    ASSERT_EQ(bits(x), bits(tween.at(now)));
    ASSERT_EQ(d, wide.at(now));
    ASSERT_EQ(n, whole.at(now));
  }
  EXPECT_EQ(x, 91.3f);
  EXPECT_EQ(anim.size(), 0u);
}

TEST_F(OneDefinition, ARateCountsFromWhenItWasSetAndDoesNotDrift) {
  const Tween<float> tween{0, 1000, {100s}};
  const Handle h = anim.play(&x, tween);
  anim.update(1s);
  anim.set_rate(h, 1.0 / 3);
  const Time odd = Time::from_ticks(1'000'001);
  run_frames(30'000, odd);
  EXPECT_EQ(anim.elapsed(h), 1s + odd * 10'000);
  EXPECT_EQ(bits(x), bits(tween.at(1s + odd * 10'000)));
}

TEST_F(OneDefinition, ACenturyOfUptimeCostsNoPrecision) {
  const Tween<float> loop{0, 1, {.duration = 333ms, .ease = ease::out_sine, .cycles = endless}};
  const Tween<float> fresh{5, 6, {250ms, ease::in_quad}};
  const Time century = 24h * 36'525 + 13ms;
  anim.play(&x, loop);
  anim.update(century);
  anim.play(&y, fresh);
  for (int i = 1; i <= 30; ++i) {
    anim.update(frame);
    ASSERT_EQ(bits(x), bits(loop.at(century + frame * i)));
    ASSERT_EQ(bits(y), bits(fresh.at(frame * i)));
  }
}

TEST_F(OneDefinition, TheClockOutlastsTheRangeOfTime) {
  const Handle paused = anim.to(&x, 100, {1s});
  anim.update(250ms);
  anim.pause(paused);
  anim.from_to(&z, 1, 2, {.duration = 1s, .cycles = endless});
  run_frames(5, Time::from_ticks(INT64_MAX - 1));
  anim.resume(paused);
  anim.to(&y, 100, {1s});
  anim.update(250ms);
  EXPECT_THAT((std::array{x, y}), ElementsAre(50, 25));
  EXPECT_TRUE(z >= 1 && z <= 2) << z;
}

TEST_F(OneDefinition, ATweenOfAYearMovesByTheFrame) {
  const Tween<double> slow{0, 1e9, {24h * 365}};
  const Tween<float> slow_float{0, 1e9f, {24h * 365}};
  double d = 0;
  anim.play(&d, slow);
  anim.play(&x, slow_float);
  for (Time now = 7h; now < 24h * 400; now += 7h) {
    anim.update(7h);
    ASSERT_EQ(d, slow.at(now));
    ASSERT_EQ(bits(x), bits(slow_float.at(now)));
  }
}

using NoTimeIsLost = Stage;

TEST_F(NoTimeIsLost, AtTheEndOfACycle) {
  anim.from_to(&x, 0, 100, {.duration = 1s, .cycles = 3});
  anim.update(2250ms);
  EXPECT_EQ(x, 25);
}

TEST_F(NoTimeIsLost, WhatACallbackStartsGetsTheRestOfTheUpdate) {
  Handle second;
  anim.to(&x, 10, {1s}, {.on_complete = [&] { second = anim.to(&x, 110, {1s}); }});
  anim.update(1250ms);
  EXPECT_EQ(x, 35);
  EXPECT_EQ(anim.elapsed(second), Time{250ms});
}

TEST_F(NoTimeIsLost, AChainRunsThroughWithinOneUpdate) {
  int links = 0;
  std::function<void()> next = [&] {
    ++links;
    anim.by(&x, 1, {100ms}, {.on_complete = next});
  };
  next();
  anim.update(1050ms);
  EXPECT_EQ(links, 11);
  EXPECT_EQ(x, 10.5f);
}

TEST_F(NoTimeIsLost, ACommandInACallbackActsAtItsInstant) {
  const Handle paused = anim.from_to(&x, 0, 100, {1s});
  const Handle doubled = anim.from_to(&y, 0, 100, {2s});
  const Handle turned = anim.from_to(&z, 0, 100, {2s});
  anim.after(500ms, [&] {
    EXPECT_EQ(anim.elapsed(paused), Time{500ms});
    anim.pause(paused);
    anim.set_rate(doubled, 2);
    anim.reverse(turned);
  });
  anim.update(750ms);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(y, 50);
  EXPECT_EQ(z, 12.5f);
}

TEST_F(NoTimeIsLost, AnEventUnderARateHasItsOwnInstant) {
  anim.set_rate(anim.to(&x, 1, {1s}, {.on_complete = [&] { anim.to(&y, 100, {1s}); }}), 4);
  anim.update(750ms);
  EXPECT_EQ(y, 50);
}

using EventOrder = Stage;

TEST_F(EventOrder, StartThenCyclesThenCompleteThenEnd) {
  anim.to(&x, 1, {.duration = 1s, .delay = 500ms, .cycles = 3}, logged("a"));
  anim.update(500ms - tick);
  EXPECT_THAT(events(), IsEmpty());
  anim.update(tick);
  EXPECT_THAT(events(), ElementsAre("a start"));
  anim.update(1s - tick);
  EXPECT_THAT(events(), IsEmpty());
  anim.update(tick);
  EXPECT_THAT(events(), ElementsAre("a cycle"));
  anim.update(0s);
  EXPECT_THAT(events(), IsEmpty());
  anim.update(1h);
  EXPECT_THAT(events(), ElementsAre("a cycle", "a complete", "a end: completed"));
}

TEST_F(EventOrder, WithNoDelayOnStartComesInTheFirstUpdate) {
  anim.to(&x, 1, {1s}, logged("a"));
  EXPECT_THAT(events(), IsEmpty());
  anim.update(0s);
  EXPECT_THAT(events(), ElementsAre("a start"));
}

TEST_F(EventOrder, GoesByTimeAcrossAnimations) {
  anim.to(&x, 1, {900ms}, ending("late"));
  anim.every(400ms, noting("tick"));
  anim.to(&y, 1, {.duration = 200ms, .delay = 100ms, .cycles = 2}, logged("b"));
  anim.update(1s);
  EXPECT_THAT(events(), ElementsAre("b start", "b cycle", "tick", "b complete", "b end: completed", "tick",
                                    "late completed"));
}

TEST_F(EventOrder, TiesGoByCreationThoughSlotsAreReused) {
  std::array<Handle, 3> old{};
  for (Handle& h : old) h = anim.after(1s, [] {});
  for (const Handle h : old) anim.cancel(h);
  Vec3 v;
  double d = 0;
  anim.to(&d, 1, {1s}, ending("1"));
  anim.to(&v, {1, 1, 1}, {1s, ease::in_back}, ending("2"));
  anim.after(1s, noting("3"));
  anim.to(&x, 1, {.duration = 500ms, .delay = 500ms}, ending("4"));
  anim.update(2s);
  EXPECT_THAT(events(), ElementsAre("1 completed", "2 completed", "3", "4 completed"));
}

// An update that spans a century has more times and ages than its sort can tell apart in one go.
TEST_F(EventOrder, HoldsForAnyNumberOfEventsOverAnySpan) {
  Dice dice{1};
  for (const Time span : {tick, Time{16ms}, Time{24h * 365 * 100}}) {
    for (const auto& [count, bystanders] :
         {std::pair{10, 0}, {300, 0}, {300, 900}, {5000, 0}, {5000, 9000}}) {
      anim.cancel_all();
      std::vector<Handle> handles(static_cast<std::size_t>(count));
      for (Handle& handle : handles) handle = anim.after(1s, [] {});
      for (int i = 0; i < bystanders; ++i) anim.after(span * 2, [] {});
      // So that the slots come back in no order.
      for (int i = 0; i < 4 * count; ++i) std::swap(dice.pick(handles), dice.pick(handles));
      for (const Handle handle : handles) anim.cancel(handle);

      std::vector<Time> near(9);
      for (Time& time : near) time = dice.up_to(span);
      std::vector<std::pair<Time, int>> expected;
      std::vector<std::pair<Time, int>> heard;
      for (int i = 0; i < count; ++i) {
        const Time time =
            std::min(dice.one_in(4) ? dice.up_to(span) : dice.pick(near) + tick * dice.roll(0, 2), span);
        expected.emplace_back(time, i);
        anim.after(time, [&heard, time, i] { heard.emplace_back(time, i); });
      }
      anim.update(span);
      std::ranges::sort(expected);
      EXPECT_TRUE(heard == expected) << count << " in " << span.ticks() << " ticks";
    }
  }
}

TEST_F(EventOrder, OnCycleComesBeforeTheHoldBetweenCycles) {
  anim.to(&x, 1, {.duration = 1s, .cycles = 2, .cycle_delay = 1s}, {.on_cycle = noting("cycle")});
  anim.update(1s);
  EXPECT_THAT(events(), ElementsAre("cycle"));
  anim.update(2s);
  EXPECT_THAT(events(), IsEmpty());
  EXPECT_EQ(anim.size(), 0u);
}

TEST_F(EventOrder, ACallbackSeesItsOwnTargetAtItsInstant) {
  std::vector<float> seen;
  const auto look = [&] { seen.push_back(x); };
  x = 2;
  anim.to(&x, 10, {.duration = 1s, .delay = 1s, .cycles = 3, .repeat = Repeat::ping_pong},
          {.on_start = look, .on_cycle = look, .on_complete = look, .on_end = [&](End) { look(); }});
  anim.update(10s);
  EXPECT_THAT(seen, ElementsAre(2, 10, 2, 10, 10));
}

TEST_F(EventOrder, ANegativeDelayStartsPartWayIn) {
  anim.from_to(&x, 0, 100, {.duration = 1s, .delay = -1250ms, .cycles = 3}, logged("a"));
  EXPECT_EQ(x, 25);
  anim.update(250ms);
  EXPECT_EQ(x, 50);
  EXPECT_THAT(events(), ElementsAre("a start"));
  anim.update(1500ms);
  EXPECT_THAT(events(), ElementsAre("a cycle", "a complete", "a end: completed"));
}

TEST_F(EventOrder, OnStartUnderANegativeDelaySeesTheValuePartWayIn) {
  anim.to(&x, 100, {.duration = 1s, .delay = -250ms}, {.on_start = [&] { y = x; }});
  anim.update(500ms);
  EXPECT_EQ(y, 25);
}

using BoundedUpdate = Stage;

TEST_F(BoundedUpdate, WithoutCallbacksItsCostDoesNotDependOnDt) {
  // Visiting each of these 10^17 cycles would outlast the test's time limit.
  Timeline inner;
  inner.from_to(&y, 0, 100, {tick * 4}).cycles(1000);
  anim.from_to(&x, 0, 100, {.duration = tick * 4, .cycles = endless});
  anim.play(Timeline{}.add(inner).cycles(endless));
  anim.play(&z, *Track<float>::make({{0s, 0}, {tick * 4, 100}}, {.wrap = Wrap::loop}));
  anim.update(24h * 365 * 20 + tick);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(y, 25);
  EXPECT_EQ(z, 25);
}

TEST_F(BoundedUpdate, CyclesPastTheLimitAreSkippedAndReportedOnce) {
  int cycles = 0;
  anim.from_to(&x, 0, 100, {.duration = 4ms, .cycles = endless}, {.on_cycle = [&] { ++cycles; }});
  anim.update(24h + 1ms);
  EXPECT_EQ(cycles, 10'000);
  EXPECT_EQ(x, 25);
  EXPECT_TRUE(reported("callbacks"));
  anim.update(8ms);
  EXPECT_EQ(cycles, 10'002);
}

TEST_F(BoundedUpdate, AnAnimationStillCompletesAfterItsSkippedCycles) {
  Animator strict{reporting({.max_callbacks = 5})};
  strict.to(&x, 1, {.duration = 1ms, .cycles = 100}, ending("a", {.on_cycle = [] {}}));
  strict.update(1s);
  EXPECT_TRUE(reported("callbacks"));
  strict.update(0s);
  EXPECT_THAT(events(), ElementsAre("a completed"));
  EXPECT_EQ(x, 1);
}

TEST_F(BoundedUpdate, AChainOfNoLengthWaitsForTheNextUpdate) {
  Animator strict{reporting({.max_callbacks = 50})};
  int links = 0;
  std::function<void()> again = [&] {
    ++links;
    strict.to(&x, 1, {0s}, {.on_complete = again});
  };
  strict.after(0s, again);
  strict.to(&y, 100, {1s});
  for (int update = 1; update <= 2; ++update) {
    strict.update(250ms);
    EXPECT_EQ(links, 50 * update);
    EXPECT_TRUE(reported("callbacks"));
  }
  EXPECT_EQ(y, 50);
}

TEST_F(BoundedUpdate, AChainThatBranchesIsBoundedAsAWhole) {
  Animator strict{reporting({.max_callbacks = 50})};
  int calls = 0;
  std::function<void()> split = [&] {
    if (++calls > 10'000) return;
    strict.after(0s, split);
    strict.after(0s, split);
  };
  strict.after(0s, split);
  strict.update(frame);
  EXPECT_EQ(calls, 50);
  EXPECT_TRUE(reported("callbacks"));
}

TEST_F(BoundedUpdate, TheLimitIsForEachAnimationAndNotForAll) {
  Animator strict{reporting({.max_callbacks = 5})};
  int calls = 0;
  for (int i = 0; i < 100; ++i) strict.every(250ms, [&] { ++calls; });
  strict.update(1s);
  EXPECT_EQ(calls, 400);
}

TEST_F(BoundedUpdate, AnAnimationThatRewindsItselfIsBounded) {
  Handle h;
  int calls = 0;
  h = anim.to(&x, 1, {1s}, {.keep = true, .on_complete = [&] {
                              if (++calls < 100'000) anim.seek(h, 1s - tick);
                            }});
  anim.update(2s);
  EXPECT_EQ(calls, 10'000);
  EXPECT_TRUE(reported("callbacks"));
}

TEST_F(BoundedUpdate, TimersTimelinesAndTasksAreBoundedToo) {
  int calls = 0;
  const auto count = [&] { ++calls; };
  const auto expect_bounded = [&] {
    anim.update(24h);
    EXPECT_THAT(std::exchange(calls, 0), testing::AllOf(testing::Ge(9'999), testing::Le(10'001)));
    EXPECT_TRUE(reported("callbacks"));
    EXPECT_EQ(anim.cancel_all(), 1u);
  };
  anim.every(tick, count);
  expect_bounded();
  anim.play(Timeline{}.add(Timeline{}.call(count).wait(tick).cycles(endless)));
  expect_bounded();
  anim.spawn([&]() -> Task {
    for (;; ++calls) co_await 0s;
  });
  expect_bounded();
}

TEST_F(BoundedUpdate, ATaskThatAwaitsADeadHandleForEverCannotHangIt) {
  int turns = 0;
  anim.spawn([&]() -> Task {
    co_await 1s;
    for (; turns < 1'000'000; ++turns) co_await Handle{};
  });
  anim.update(2s);
  EXPECT_LE(turns, 10'001);
  EXPECT_TRUE(reported("callbacks"));
}

TEST_F(BoundedUpdate, OnEndThatAlwaysReplacesItselfCannotOverflowTheStack) {
  int depth = 0;
  std::function<void(End)> fight = [&](End) {
    if (++depth > 1'000'000) return;
    anim.to(&x, 1, {1s}, {.on_end = fight});
  };
  anim.after(0s, [&] {
    fight(End::replaced);
    fight(End::replaced);
  });
  anim.update(frame);
  EXPECT_LE(depth, 10'002);
  EXPECT_THAT(std::exchange(errors, {}), testing::Not(IsEmpty()));
}

}  // namespace
}  // namespace twixt::test
