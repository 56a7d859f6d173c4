// Changing course in mid-flight: spring, follow and retarget.

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

using Springs = Stage;

TEST_F(Springs, GiveTheBitsOfTheMotionAndEndOnTheTarget) {
  const Spring<float> motion{3, 48, {.stiffness = 120, .damping = 9}};
  x = 3;
  const Handle h = anim.spring(&x, 48, motion.settings(), ending("a"));
  for (Time now = frame; now < motion.total(); now += frame) {
    anim.update(frame);
    ASSERT_EQ(bits(x), bits(motion.at(now)));
    ASSERT_TRUE(anim.alive(h));
  }
  anim.update(frame);
  EXPECT_EQ(x, 48);
  EXPECT_THAT(events(), ElementsAre("a completed"));
}

TEST_F(Springs, TakeOverTheVelocityOfATween) {
  anim.to(&x, 100, {1s});
  anim.update(500ms);
  anim.spring(&x, 0);
  EXPECT_EQ(x, 50);
  anim.update(50ms);
  EXPECT_NEAR(x, (Spring<float>{50, 0, {}, 100}.at(50ms)), 1e-3);
}

TEST_F(Springs, TakeOverTheVelocityThatIsSeenUnderARate) {
  const Handle reversed = anim.to(&x, 100, {1s});
  const Handle paused = anim.to(&y, 100, {1s});
  anim.update(500ms);
  anim.set_rate(reversed, -2);
  anim.pause(paused);
  anim.spring(&x, 0);
  anim.spring(&y, 0);
  anim.update(50ms);
  EXPECT_NEAR(x, (Spring<float>{50, 0, {}, -200}.at(50ms)), 1e-3);
  EXPECT_NEAR(y, (Spring<float>{50, 0}.at(50ms)), 1e-3);
}

TEST_F(Springs, TakeOverFromASpringATrackAndATimeline) {
  anim.spring(&x, 100);
  anim.play(&y, *Track<float>::make({{0s, 0}, {1s, 100}}));
  anim.play(Timeline{}.to(&z, 100, {1s}));
  anim.update(100ms);
  anim.spring(&x, 100);
  anim.spring(&y, 0);
  anim.spring(&z, 0);
  anim.update(50ms);
  EXPECT_NEAR(x, (Spring<float>{0, 100}.at(150ms)), 1e-3);
  EXPECT_NEAR(y, (Spring<float>{10, 0, {}, 100}.at(50ms)), 1e-3);
  EXPECT_NEAR(z, y, 1e-3);
}

TEST_F(Springs, AskedForEveryFrameMoveAsOne) {
  Vec2 position;
  Quat rotation;
  for (int i = 0; i < 12; ++i) {
    anim.spring(&position, {100, -50});
    anim.spring(&rotation, negated(turn(90)));
    anim.update(frame);
  }
  const double part = Spring<double>{0, 1}.at(200ms);
  EXPECT_THAT(position, IsNear(100 * part, -50 * part, 1e-2));
  // A rotation springs along a chord, and not quite evenly in its angle.
  EXPECT_NEAR(degrees_of(rotation), 90 * part, 3);
}

TEST_F(Springs, StartedInACallbackTakeTheStateOfThatInstant) {
  anim.to(&x, 100, {1s});
  anim.after(500ms, [&] { anim.spring(&x, 0); });
  anim.update(550ms);
  EXPECT_NEAR(x, (Spring<float>{50, 0, {}, 100}.at(50ms)), 1e-3);
}

TEST_F(Springs, SkipIfEqualDoesNotStopOneThatIsMovingThroughItsTarget) {
  anim.to(&x, 100, {1s});
  anim.update(500ms);
  anim.spring(&x, 50, {}, {.skip_if_equal = true});
  anim.update(5s);
  EXPECT_EQ(x, 50);
}

TEST_F(Springs, WithNoRestNeverEndUntilFinished) {
  const Handle h = anim.spring(&x, 1, {.damping = 0, .rest = 0});
  anim.update(24h);
  EXPECT_TRUE(anim.finish(h));
  EXPECT_EQ(x, 1);
}

using Following = Stage;

TEST_F(Following, MixesFromItsStartToWhereTheEndIsNow) {
  y = 100;
  anim.follow(&x, &y, {1s}, ending("a"));
  anim.update(250ms);
  EXPECT_EQ(x, 25);
  y = 200;
  anim.update(250ms);
  EXPECT_EQ(x, 100);
  y = -7.3f;
  anim.update(500ms);
  EXPECT_EQ(x, -7.3f);
  EXPECT_THAT(events(), ElementsAre("a completed"));
}

TEST_F(Following, LandsOnAnEndThatTheSameAnimatorMoves) {
  Vec2 missile, ship{100, 0};
  anim.follow(&missile, &ship, {2s, ease::in_quad});
  anim.to(&ship, {100, 400}, {4s});
  anim.update(1s);
  EXPECT_EQ(missile, (Vec2{25, 25}));
  anim.update(1500ms);
  EXPECT_EQ(missile, (Vec2{100, 200}));
}

TEST_F(Following, AsksAGetterOnlyWhileItLives) {
  int asked = 0;
  anim.follow(&x, [&] { return ++asked, 80.f; }, {.duration = 1s, .delay = 1s});
  x = 40;
  anim.update(1500ms);
  EXPECT_EQ(x, 60);
  anim.update(1s);
  EXPECT_EQ(x, 80);
  asked = 0;
  anim.update(1s);
  EXPECT_EQ(asked, 0);
}

TEST_F(Following, AGetterMayCancelItsOwnAnimation) {
  Handle h;
  h = anim.follow(&x, [&, end = std::vector<float>{80}] { return anim.cancel(h), end[0]; }, {1s});
  anim.update(500ms);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(anim.size(), 0u);
}

using Retargeting = Stage;

TEST_F(Retargeting, MakesNoJumpAndArrivesAtTheSameTime) {
  for (const Ease& curve :
       {ease::linear, ease::out_cubic, ease::out_back, ease::out_elastic, ease::in_expo}) {
    SCOPED_TRACE(to_string(curve));
    const Handle h = anim.from_to(&x, 0, 100, {1s, curve}, ending("a"));
    anim.update(370ms);
    const float before = x;
    EXPECT_TRUE(anim.retarget(h, -50.f));
    anim.update(0s);
    EXPECT_NEAR(x, before, 1e-3);
    anim.update(100us);
    EXPECT_NEAR(x, before, 1);
    for (int i = 0; i < 62; ++i) {
      anim.update(10ms);
      ASSERT_LT(std::abs(x), 300);
    }
    EXPECT_THAT(events(), IsEmpty());
    anim.update(9900us);
    EXPECT_EQ(x, -50);
    EXPECT_THAT(events(), ElementsAre("a completed"));
  }
}

TEST_F(Retargeting, ALinearTweenGoesStraightToItsNewEnd) {
  const Handle h = anim.to(&x, 100, {1s});
  anim.update(500ms);
  anim.retarget(h, 10);
  anim.update(250ms);
  EXPECT_NEAR(x, 30, 1e-4);
}

TEST_F(Retargeting, BendsATweenThatANegativeDelayHasStartedPartWay) {
  const Handle at_once = anim.from_to(&x, 0, 100, {.duration = 1s, .delay = -500ms});
  const Handle later = anim.from_to(&y, 0, 100, {.duration = 1s, .delay = -250ms});
  anim.retarget(at_once, 10);
  anim.update(250ms);
  anim.retarget(later, 10);
  EXPECT_NEAR(x, 30, 1e-4);
  anim.update(250ms);
  EXPECT_EQ(x, 10);
  EXPECT_NEAR(y, 30, 1e-4);
}

// So many make the Animator fetch ahead, for commands that it has learnt to foresee.
TEST_F(Retargeting, AmongManyGivesWhatItDoesAmongFew) {
  struct Crowd {
    Animator anim;
    std::vector<float> values;
    std::vector<Handle> handles;

    explicit Crowd(std::size_t size) : values(size), handles(size) {
      for (std::size_t i = 0; i < size; ++i) start(i);
    }
    void start(std::size_t i) {
      handles[i] =
          i % 3 == 0 ? anim.spring(&values[i], values[i] + 1)
                     : anim.by(&values[i], 1, frame * (5 + i % 7), {.on_complete = [this, i] { start(i); }});
    }
    void step(std::size_t number) {
      for (std::size_t i = number % 4; i < values.size(); i += 4)
        i % 6 == 0 ? start(i) : static_cast<void>(anim.retarget(handles[i], static_cast<float>(number)));
      anim.update(frame);
    }
  };
  Crowd many(17'000);
  Crowd few(100);
  for (std::size_t number = 0; number < 24; ++number) {
    many.step(number);
    few.step(number);
  }
  EXPECT_GT(few.values[1], 10);
  EXPECT_TRUE(std::equal(few.values.begin(), few.values.end(), many.values.begin()));
}

TEST_F(Retargeting, WorksEveryFrameAndForAnyType) {
  Color tint{1, 0, 0};
  int score = 0;
  const Handle fade = anim.to(&tint, {0, 1, 0}, {1s, ease::in_out_sine});
  const Handle count = anim.to(&score, 10, {1s});
  for (int i = 1; i <= 60; ++i) {
    ASSERT_TRUE(anim.retarget(fade, Color{0, 0, static_cast<float>(i) / 60}));
    ASSERT_TRUE(anim.retarget(count, i * 100.0));
    anim.update(frame);
  }
  EXPECT_EQ(tint, (Color{0, 0, 1}));
  EXPECT_EQ(score, 6000);
  EXPECT_EQ(anim.size(), 0u);
}

TEST_F(Retargeting, DuringTheDelayOnlyChangesTheEnd) {
  const Handle h = anim.to(&x, 100, {.duration = 1s, .delay = 1s});
  const Handle relative = anim.by(&y, 100, {.duration = 1s, .delay = 1s});
  anim.retarget(h, 40.f);
  anim.retarget(relative, 40.f);
  x = y = 20;
  anim.update(1500ms);
  EXPECT_EQ(x, 30);
  EXPECT_EQ(y, 30);
}

TEST_F(Retargeting, ASpringKeepsItsVelocity) {
  const Spring<float> first{0, 100};
  const Handle h = anim.spring(&x, 100);
  anim.update(100ms);
  EXPECT_TRUE(anim.retarget(h, -20.f));
  anim.update(50ms);
  EXPECT_NEAR(x, (Spring<float>{first.at(100ms), -20, {}, first.velocity_at(100ms)}.at(50ms)), 1e-3);
  anim.update(5s);
  EXPECT_EQ(x, -20);
}

TEST_F(Retargeting, IsRefusedForAnotherTypeOrAMotionWithNoEndToMove) {
  const Handle tween = anim.to(&x, 100, {1s});
  EXPECT_FALSE(anim.retarget(tween, Vec2{1, 2}));
  EXPECT_TRUE(reported("type"));
  EXPECT_FALSE(anim.retarget(tween, not_a_number));
  EXPECT_TRUE(reported("finite"));
  EXPECT_FALSE(anim.retarget(tween, 1e300));
  EXPECT_TRUE(reported("finite"));
  for (const Handle h :
       {anim.after(1s, [] {}), anim.play(&y, Shake<float>{1}), anim.play(Timeline{}.wait(1s))}) {
    EXPECT_FALSE(anim.retarget(h, 1.f));
    EXPECT_TRUE(reported("retarget"));
  }
  anim.update(500ms);
  EXPECT_EQ(x, 50);
}

}  // namespace
}  // namespace twixt::test
