// What a reload keeps, and the calls that lie right where a seek or a turn finds a timeline.

#include <memory>

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

using Reload = Stage;

TEST_F(Reload, TargetsThatItHasKeepWhatWasRead) {
  const Timeline line = Timeline{}.to(&x, 100, {1s}).by(&y, 10, {1s}, At::previous());
  const Handle h = anim.play(line);
  anim.update(500ms);
  ASSERT_TRUE(anim.reload(h, line, 500ms));
  EXPECT_THAT((std::array{x, y}), ElementsAre(50, 5));
  anim.update(1s);
  EXPECT_THAT((std::array{x, y}), ElementsAre(100, 10));
}

TEST_F(Reload, ReadsATargetThatIsNew) {
  const Handle h = anim.play(Timeline{}.to(&x, 100, {1s}));
  y = 20;
  anim.reload(h, Timeline{}.to(&y, 100, {1s}), 500ms);
  EXPECT_EQ(y, 60);
}

TEST_F(Reload, NeverTouchesATargetThatWasLost) {
  auto owned = std::make_unique<float>(0);
  const Timeline line = Timeline{}.to(owned.get(), 100, {1s}).to(&y, 100, {1s}, At::previous());
  const Handle h = anim.play(line);
  anim.cancel_target(owned.get());
  // Reading this would refuse the reload; and a sanitizer sees any use once it is freed.
  *owned = not_a_number;
  EXPECT_TRUE(anim.reload(h, line, 250ms));
  owned.reset();
  EXPECT_TRUE(anim.reload(h, line, 250ms));
  anim.update(250ms);
  EXPECT_EQ(y, 50);
}

TEST_F(Reload, DoesNotForgetALossWhileTheTargetIsLeftOut) {
  const Timeline with_x = Timeline{}.to(&x, 100, {1s});
  const Handle h = anim.play(with_x);
  const Handle thief = anim.to(&x, -100, {1s});
  for (int i = 0; i < 2; ++i) anim.reload(h, Timeline{}.to(&y, 1, {1s}), 0s);
  anim.reload(h, with_x, 0s);
  anim.update(500ms);
  EXPECT_TRUE(anim.alive(thief));
  EXPECT_EQ(x, -50);
}

TEST_F(Reload, LosingAMemberDoesNotLoseItsWhole) {
  Vec2 point;
  const Handle h = anim.play(Timeline{}.to(&point.x, 1, {1s}));
  anim.cancel_target(&point.x);
  anim.reload(h, Timeline{}.to(&point, {100, 100}, {1s}), 500ms);
  EXPECT_EQ(point, (Vec2{50, 50}));
}

TEST_F(Reload, FiresACallAtItsTimeJustOnce) {
  const Timeline line = Timeline{}.call(noting("a")).wait(1s).call(noting("b")).wait(1s);
  const Handle h = anim.play(line);
  anim.reload(h, line, 0s);
  for (int i = 0; i < 3; ++i) {
    anim.update(0s);
    anim.reload(h, line, 0s);
  }
  EXPECT_THAT(events(), ElementsAre("a"));
  anim.seek(h, 1s);
  for (int i = 0; i < 3; ++i) {
    anim.reload(h, line, 1s);
    anim.update(0s);
  }
  EXPECT_THAT(events(), ElementsAre("b"));
}

using CallsOnTheSpot = Stage;

TEST_F(CallsOnTheSpot, ASeekBetweenCyclesFiresThoseOfBothAsWhenNested) {
  const Timeline line = Timeline{}.call(noting("a")).wait(1s).call(noting("b")).cycles(2);
  for (const Timeline& played : {line, Timeline{}.add(line)}) {
    const Handle h = anim.play(played, {.on_cycle = noting("cycle")});
    anim.seek(h, 1s);
    anim.update(frame);
    EXPECT_THAT(events(), ElementsAre("b", "a"));
    anim.cancel(h);
  }
}

TEST_F(CallsOnTheSpot, OneThatClosesACycleSeesItsEndThoughAnotherHasSoughtThere) {
  Handle h;
  float seen = -1;
  Timeline line;
  line.from_to(&x, 0, 10, {1s}).call([&] { anim.seek(h, 1s); }).call([&] { seen = x; }).cycles(2);
  h = anim.play(line);
  anim.update(1500ms);
  EXPECT_EQ(seen, 10);
}

TEST_F(CallsOnTheSpot, TurningTwiceNeitherRepeatsNorLosesOne) {
  Handle h;
  const auto turn_twice = [&] {
    anim.reverse(h);
    anim.reverse(h);
  };
  const auto first = [&] {
    note("a");
    turn_twice();
  };
  h = anim.play(Timeline{}.wait(1s).call(first).call(noting("b")).wait(1s));
  anim.update(1s);
  turn_twice();
  anim.set_rate(h, -1);
  anim.set_rate(h, 1);
  anim.update(500ms);
  EXPECT_THAT(events(), ElementsAre("a", "b"));
}

}  // namespace
}  // namespace twixt::test
