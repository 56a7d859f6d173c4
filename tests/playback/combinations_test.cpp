// Offsets, accessors, queues, subclocks, skipping and reduced motion together, and under exceptions.

#include <twixt/text.hpp>

#include <map>
#include <stdexcept>

#include "playback/stage.hpp"
#include "support/allocations.hpp"

namespace twixt::test {
namespace {

class Combinations : public Stage {
 protected:
  static constexpr Subclock slow{1};
  static constexpr Group scene{1};

  struct Marble {
    float height = 0;
  };

  // It throws while `is_broken`.
  auto fragile() {
    return accessor(
        0, 0,
        [this] {
          if (is_unreadable) throw std::runtime_error("getter");
          return fragile_value;
        },
        [this](float value) {
          if (is_broken) throw std::runtime_error("setter");
          fragile_value = value;
        });
  }
  auto marble(std::uint64_t id) {
    return accessor(id, &Marble::height,
                    [this, id] { return marbles.contains(id) ? &marbles[id] : nullptr; });
  }

  float fragile_value = 0;
  bool is_broken = false;
  bool is_unreadable = false;
  std::map<std::uint64_t, Marble> marbles{{1, {}}, {2, {}}, {3, {}}};
};

TEST_F(Combinations, AQueueUnderAnOffsetOnAnAccessorKeepsItsSubclocksTime) {
  anim.set_rate(slow, 0.5);
  anim.to(marble(1), 8, 1s, {.clock = slow});
  anim.by(marble(1), 8, 1s, {.queue = true, .clock = slow});
  anim.offset(marble(1), Tween<float>{0, 400, {4s}});
  anim.update(3s);
  EXPECT_EQ(anim.base(marble(1)), 12);
  EXPECT_EQ(marbles[1].height, 312);
  EXPECT_NEAR(anim.velocity(marble(1)), 104, 1e-3);
}

TEST_F(Combinations, ADelayedTweenSeesTheOffsetsOfItsTargetExactAsItStarts) {
  anim.offset(&x, Tween<float>{0, 8, {1s}});
  anim.to(&x, 100, {.duration = 1s, .delay = 500ms}, {.on_start = [&] { y = x; }});
  anim.update(750ms);
  EXPECT_EQ(y, 4);
}

TEST_F(Combinations, OneOfTwoOffsetsIsSoughtAndFinishedAtOnceInACallback) {
  anim.offset(&x, Tween<float>{0, 400, {4s}});
  const Handle small = anim.offset(&x, Tween<float>{0, 8, {4s}});
  anim.after(1s, [&] {
    anim.seek(small, 2s);
    y = x;
    anim.finish(small);
    z = x;
  });
  anim.update(2s);
  EXPECT_EQ(y, 104);
  EXPECT_EQ(z, 108);
}

TEST_F(Combinations, AChainOnASlowSubclockGainsNoTime) {
  Handle link;
  Callback<void()> next = [&] {
    link = anim.to(&x, 1, 100ms, {.on_complete = [&] { next(); }, .clock = slow});
  };
  anim.set_rate(slow, 0.25);
  next();
  anim.update(40200ms);
  EXPECT_EQ(anim.elapsed(link), Time{50ms});
}

TEST_F(Combinations, AnEventOnASlowSubclockTiesWithOneAtTheSameInstant) {
  anim.set_rate(slow, 0.2);
  anim.after(500ms, noting("older"));
  anim.after(100ms, noting("slowed"), {.clock = slow});
  anim.update(Time{500ms} - tick);
  EXPECT_THAT(events(), IsEmpty());
  anim.update(tick);
  EXPECT_THAT(events(), ElementsAre("older", "slowed"));
}

TEST_F(Combinations, ATaskOnASlowSubclockGainsNoTimeOverAFlingAndATypewriter) {
  const Fling<float> coast{0, 1200, {.high = 300}};
  const Typewriter line{"Grüß dich"};
  std::size_t shown = 0;
  anim.set_rate(slow, 0.25);
  const Handle clock = anim.after(1h, {});
  Time ended;
  anim.spawn(
      [&]() -> Task {
        co_await anim.play(marble(1), coast);
        co_await anim.play(&shown, line);
        co_await 0s;
        ended = *anim.elapsed(clock);
      },
      {.clock = slow});
  anim.update(60s);
  EXPECT_EQ(ended, (coast.total() + line.total()) * 4);
  EXPECT_EQ(marbles[1].height, 300);
  EXPECT_EQ(shown, line.text().size());
}

TEST_F(Combinations, AQueuedFlingAndTypewriterAreSkippedAndReduced) {
  const Typewriter line{"Grüß dich"};
  std::size_t shown = 0;
  anim.set_reduced_motion(true);
  anim.to(&shown, 1, 1s);
  anim.play(&shown, line, ending("line", {.group = scene, .queue = true, .decorative = true}));
  anim.play(
      Timeline{}.play(marble(1), Fling<float>{0, 1200, {.high = 300}}).offset(&x, Tween<float>{0, 5, {1s}}),
      ending("fling", {.group = scene, .clock = slow}));
  anim.pause(slow);
  anim.update(1s);
  EXPECT_EQ(shown, line.text().size());
  EXPECT_EQ(marbles[1].height, 0);
  EXPECT_EQ(anim.skip(scene), 2U);
  EXPECT_THAT(events(), ElementsAre("line completed", "fling completed"));
  EXPECT_EQ(marbles[1].height, 300);
  EXPECT_EQ(x, 5);
}

TEST_F(Combinations, SkippingAllocatesNothingOnceWarm) {
  const auto play_and_skip = [&] {
    anim.to(&x, 1, 1s, {.on_complete = [&] { anim.to(&y, 2, 1s); }});
    anim.by(&x, 1, 1s, {.queue = true});
    anim.skip_all();
  };
  play_and_skip();
  EXPECT_EQ(allocations_in(play_and_skip), 0U);
}

TEST_F(Combinations, TargetsThatGoInOneFrameAreToldInOrderOfCreation) {
  anim.to(marble(1), 1, 1s);
  anim.to(marble(2), 1, 1s, ending("older"));
  anim.to(marble(1), 2, 1s, ending("newer"));
  marbles.clear();
  anim.update(frame);
  EXPECT_THAT(events(), ElementsAre("older gone", "newer gone"));
}

TEST_F(Combinations, FollowersMoveInOrderOfCreationWhateverTheirEases) {
  const float leader = 64;
  anim.follow(&y, &leader, {1s, ease::in_quad});
  anim.follow(&z, &y, 1s);
  anim.update(500ms);
  EXPECT_EQ(y, 16);
  EXPECT_EQ(z, 8);
}

TEST_F(Combinations, TheEaseOfWhatASetterHasCancelledIsNotCalled) {
  static int calls = 0;
  Handle victim;
  anim.from_to([&](float) { anim.cancel(victim); }, 0, 1, 1s);
  const Ease counting = ease::custom([](float progress) { return ++calls, progress; });
  victim = anim.from_to([](Vec2) {}, {}, {1, 1}, {1s, counting});
  calls = 0;
  anim.update(frame);
  EXPECT_FALSE(anim.alive(victim));
  EXPECT_EQ(calls, 0);
}

TEST_F(Combinations, EventsThatAnExceptionHasMadeLateKeepTheirOrder) {
  anim.to(&x, 1, {.duration = 200ms, .cycles = 2}, ending("last"));
  anim.to(&y, 1, 300ms, ending("first"));
  anim.after(100ms, [] { throw std::runtime_error("callback"); });
  EXPECT_THROW(anim.update(1s), std::runtime_error);
  anim.update(0s);
  EXPECT_THAT(events(), ElementsAre("first completed", "last completed"));
}

TEST_F(Combinations, ATaskWhoseFinishWasCutShortGoesOnWaiting) {
  const auto script = [](Animator& animator, Handle awaited, float& progress) -> Task {
    animator.after(1s, [] { throw std::runtime_error("timer"); });
    co_await awaited;
    progress = 1;
  };
  const Handle task = anim.spawn(script(anim, anim.to(&x, 1, 2s), y), {.on_start = [] {}});
  EXPECT_THROW(anim.finish(task), std::runtime_error);
  anim.update(1s);
  EXPECT_EQ(y, 0);
  anim.update(1s);
  EXPECT_EQ(y, 1);
}

TEST_F(Combinations, AnEndlessOneThatIsFinishedAtRestInItsQueueStaysAtRest) {
  anim.to(&x, 1, 1s);
  const Handle loop = anim.to(&x, 2, {.duration = 100ms, .cycles = endless},
                              {.keep = true, .on_cycle = noting("cycle"), .queue = true});
  anim.stop(loop, {.complete = true});
  anim.finish(loop);
  anim.update(1s);
  EXPECT_THAT(events(), IsEmpty());
}

TEST_F(Combinations, ACallSeesExactTargetsThoughTheOneBeforeItHasThrown) {
  Timeline steps;
  steps.to(&x, 8, 1s)
      .call([] { throw std::runtime_error("call"); }, At::time(500ms))
      .call([&] { y = x; }, At::time(500ms));
  anim.play(steps);
  EXPECT_THROW(anim.update(500ms), std::runtime_error);
  x = -1;
  anim.update(0s);
  EXPECT_EQ(y, 4);
}

TEST_F(Combinations, ASetterThatThrowsKeepsNoOtherFromBeingReduced) {
  anim.to(fragile(), 8, 1s, {.decorative = true});
  anim.to(&x, 8, 1s, {.decorative = true});
  is_broken = true;
  EXPECT_THROW(anim.set_reduced_motion(true), std::runtime_error);
  EXPECT_EQ(x, 8);
}

TEST_F(Combinations, ASetterThatThrowsKeepsNoOtherFromBeingSkippedOrFinished) {
  for (const bool skips : {false, true}) {
    x = 0;
    is_broken = false;
    anim.to(fragile(), 8, 1s, {.group = scene});
    anim.to(&x, 8, 2s, {.group = scene});
    is_broken = true;
    EXPECT_THROW(skips ? anim.skip(scene) : anim.finish(scene), std::runtime_error);
    EXPECT_EQ(x, 8);
    anim.cancel_all();
  }
}

TEST_F(Combinations, RevertingEndsAllThoughASetterThrows) {
  anim.to(&x, 8, 1s, {.group = scene});
  anim.play(Timeline{}.to(marble(1), 8, 1s).to(fragile(), 8, 1s, At::time(100ms)), {.group = scene});
  anim.update(500ms);
  is_broken = true;
  EXPECT_THROW(anim.revert(scene), std::runtime_error);
  EXPECT_EQ(anim.size(), 0U);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(marbles[1].height, 0);
}

TEST_F(Combinations, AGetterThatThrowsInASeekLeavesNoFalseValueToRevertTo) {
  anim.to(fragile(), 8, 1s);
  const Handle queued = anim.from_to(fragile(), 1, 2, 1s, {.queue = true});
  is_unreadable = true;
  EXPECT_THROW(anim.seek(queued, 500ms), std::runtime_error);
  is_unreadable = false;
  anim.update(1500ms);
  anim.revert(queued);
  EXPECT_EQ(fragile_value, 8);
}

TEST_F(Combinations, WithNoMemoryASubclockAndReducedMotionChangeWithTheirMembersOrNotAtAll) {
  bool is_full = false;
  const Allocator allocator{
      [](void* full, std::size_t size, std::size_t alignment) {
        return *static_cast<bool*>(full) ? nullptr : ::operator new(size, std::align_val_t{alignment});
      },
      [](void*, void* block, std::size_t, std::size_t alignment) {
        ::operator delete(block, std::align_val_t{alignment});
      },
      &is_full};
  Animator starved{reporting({.allocator = allocator})};
  starved.to(&x, 8, 1s, {.clock = slow, .decorative = true});
  starved.after(250ms, [&] { EXPECT_FALSE(starved.pause(slow)); });
  is_full = true;
  starved.update(500ms);
  EXPECT_TRUE(reported("no memory"));
  EXPECT_FALSE(starved.paused(slow));
  starved.set_reduced_motion(true);
  EXPECT_TRUE(reported("no memory"));
  EXPECT_FALSE(starved.reduced_motion());
  starved.update(250ms);
  EXPECT_EQ(x, 6);
}

}  // namespace
}  // namespace twixt::test
