// Turns, stops, tasks and setters at the edges of their rules.

#include <memory>
#include <stdexcept>

#include "playback/stage.hpp"

namespace twixt::test {

struct Turret {
  float reach = 0;
  Angle heading;
};

}  // namespace twixt::test

template <>
struct twixt::Traits<twixt::test::Turret> : twixt::Fields<&test::Turret::reach, &test::Turret::heading> {};

namespace twixt::test {
namespace {

using Edges = Stage;

TEST_F(Edges, ByTurnsAnAngleByItsWholeAmount) {
  std::array<Angle, 4> angles{};
  Turret turret;
  anim.by(&angles[0], degrees(360), {1s});
  anim.by(&angles[1], degrees(200), {500ms});
  anim.by(&angles[2], degrees(-720), {.speed = 720});
  anim.play(Timeline{}.by(&angles[3], degrees(360), {1s}));
  anim.by(&turret, {4, degrees(360)}, {1s});
  anim.update(250ms);
  EXPECT_THAT(angles, ElementsAre(degrees(90), degrees(100), degrees(-180), degrees(90)));
  EXPECT_EQ(turret.heading, degrees(90));

  // A spring to where it is sets off at its 360 degrees a second.
  anim.spring(&angles[0], angles[0], {.stiffness = 1, .damping = 0});
  anim.update(10ms);
  EXPECT_NEAR(angles[0].degrees(), 93.6, 0.01);
}

TEST_F(Edges, AStopThatCatchesUpIsExactAtAnyFrameRate) {
  for (const int updates : {1, 10, 600}) {
    const Handle h = anim.from_to(&x, 0, 100, {10s});
    anim.after(5s, [&] { anim.stop(h, {.catch_up = true}); });
    run_frames(updates, Time{10s} / updates);
    EXPECT_EQ(x, 50) << updates;
  }
}

TEST_F(Edges, WhatAFinishedTaskLeavesPlaysOnThoughItStoodStill) {
  for (const bool by_rate : {false, true}) {
    const Handle task = anim.spawn([&]() -> Task {
      anim.from_to(&y, 0, 100, {.duration = 1s, .cycles = endless});
      co_await 1s;
      anim.from_to(&x, 0, 100, {.duration = 1s, .cycles = endless});
    });
    by_rate ? anim.set_rate(task, 0) : anim.pause(task);
    anim.finish(task);
    anim.update(500ms);
    EXPECT_THAT((std::array{x, y}), ElementsAre(50, 50));
  }
}

TEST_F(Edges, AFinishedTaskIsNotToldThatAStrangerCompleted) {
  const Handle stranger = anim.to(&x, 1, {1s});
  anim.finish(anim.spawn([&]() -> Task {
    note(name_of(co_await stranger));
    note(name_of(co_await anim.to(&y, 1, {1s})));
  }));
  EXPECT_THAT(events(), ElementsAre("gone", "completed"));
  EXPECT_TRUE(anim.alive(stranger));
}

Task nest(int depth, std::shared_ptr<int> token) {
  if (depth == 0) co_await 1h;
  if (depth % 2 == 1) {
    Task inner = nest(depth - 1, token);
    co_await inner;
  } else if (depth > 0) {
    co_await nest(depth - 1, token);
  }
}

TEST_F(Edges, DeeplyNestedAwaitsAreCancelledWithoutRecursion) {
  const auto token = std::make_shared<int>();
  const Handle task = anim.spawn(nest(200'000, token));
  EXPECT_GT(token.use_count(), 200'000);
  anim.cancel(task);
  EXPECT_EQ(token.use_count(), 1);
}

Task start_next(Animator& anim, int left) {
  co_await 1ms;
  if (left > 0) anim.spawn(start_next(anim, left - 1));
  co_await 1h;
}

TEST_F(Edges, ALongChainOfTasksTakesEveryCommand) {
  constexpr int length = 100'000;
  for (const bool finishes : {false, true}) {
    const Handle first = anim.spawn(start_next(anim, length - 1));
    run_frames(length / 1000, 1s);
    ASSERT_EQ(anim.size(), std::size_t{length});
    EXPECT_TRUE(anim.pause(first) && anim.set_rate(first, 2) && anim.resume(first));
    finishes ? anim.finish(first) : anim.cancel(first);
    EXPECT_EQ(anim.size(), 0u);
  }
  EXPECT_TRUE(reported("200 deep"));
}

// GCC 12 destroys a lambda that is written inside a co_await expression twice.
TEST_F(Edges, ACallbackThatOwnsSomethingIsSafeWhenItsHandleIsNamedFirst) {
  const auto token = std::make_shared<int>();
  anim.spawn([&]() -> Task {
    const Handle move = anim.to(&x, 1, {1s}, {.on_complete = [token] { ++*token; }});
    co_await move;
  });
  anim.update(2s);
  EXPECT_EQ(*token, 1);
  EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Edges, WhatASetterStartsAfterEndingItselfIsNotTakenForIt) {
  Handle h;
  const auto setter = [&](float value) {
    if (value == 0) return;
    anim.cancel(h);
    anim.pause(anim.from_to(&x, 0, 10, {1s, ease::steps(2, Jump::start)}));
  };
  h = anim.from_to(setter, 0, 1, {1s});
  anim.update(frame);
  EXPECT_EQ(x, 5);
}

TEST_F(Edges, SettersThatKeepThrowingStarveNoOther) {
  const auto fail = [](float value) {
    if (value > 0) throw std::runtime_error("setter");
  };
  double wide = 0;
  anim.from_to(fail, 0, 1, {1s});
  anim.from_to([&](float value) { x = value; }, 0, 100, {1s});
  anim.from_to([fail](double value) { fail(static_cast<float>(value)); }, 0, 1, {1s});
  anim.from_to([&](double value) { wide = value; }, 0, 100, {1s});
  anim.play(Timeline{}
                .from_to(fail, 0, 1, {1s})
                .from_to([&](float value) { y = value; }, 0, 100, {1s}, At::previous()));
  for (const float expected : {25.f, 50.f}) {
    EXPECT_THROW(anim.update(250ms), std::runtime_error);
    EXPECT_THAT((std::array{x, y, static_cast<float>(wide)}), testing::Each(expected));
  }
}

TEST_F(Edges, OfOverlappingStepsTheOneThatBeganLastHasTheLastWord) {
  Vec2 point;
  anim.play(Timeline{}.to(&point, {100, 100}, {1s}).from_to(&point.y, 0, -10, {500ms}, At::time(250ms)));
  anim.update(500ms);
  EXPECT_EQ(point, (Vec2{50, -5}));
}

TEST_F(Edges, ASeekInALargeTimelineWritesWhatChangesAndOneThatStaysWritesAll) {
  std::vector<float> values(300);
  Timeline line;
  for (float& value : values) line.to(&value, 100, {1s});
  const Handle h = anim.play(line);
  anim.seek(h, 10s);
  values[0] = -1;
  anim.seek(h, 12500ms);
  EXPECT_THAT((std::array{values[0], values[11], values[12], values[13]}), ElementsAre(-1, 100, 50, 0));
  anim.seek(h, 12500ms);
  EXPECT_EQ(values[0], 100);
}

}  // namespace
}  // namespace twixt::test
