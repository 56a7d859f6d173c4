// Flings, drags, and the springs that stop at their target.

#include <chrono>

#include "support/allocations.hpp"
#include "support/dice.hpp"
#include "support/values.hpp"

namespace twixt::test {
namespace {

using namespace std::chrono_literals;

constexpr Time frame = frames(1, 60);

// The default spring, by Runge-Kutta. `offset` is from its target.
struct Mass {
  double offset = 0;
  double velocity = 0;

  void run(double duration, double stiffness = 170, double damping = 26) {
    constexpr int steps = 2000;
    const double h = duration / steps;
    const auto force = [&](double x, double v) { return -stiffness * x - damping * v; };
    for (int i = 0; i < steps; ++i) {
      const double x = offset;
      const double v1 = velocity;
      const double a1 = force(x, v1);
      const double v2 = v1 + a1 * h / 2;
      const double a2 = force(x + v1 * h / 2, v2);
      const double v3 = v1 + a2 * h / 2;
      const double a3 = force(x + v2 * h / 2, v3);
      const double v4 = v1 + a3 * h;
      offset += (v1 + 2 * v2 + 2 * v3 + v4) * h / 6;
      velocity += (a1 + 2 * a2 + 2 * a3 + force(x + v3 * h, v4)) * h / 6;
    }
  }
};

TEST(Fling, CoastsByItsFormulaAndEndsOnItsRestingPoint) {
  const Fling<double> fling{10, 1200};
  for (Time time; time < fling.total(); time += 7ms) {
    const double left = std::exp(-time.seconds() / 0.325);
    ASSERT_NEAR(fling.at(time), 10 + 390 * (1 - left), 1e-12);
    ASSERT_NEAR(fling.velocity_at(time), 1200 * left, 1e-11);
  }
  EXPECT_NEAR(fling.total().seconds(), 0.325 * std::log(1e4), 1e-8);
  EXPECT_EQ(fling.at(-1s), 10);
  EXPECT_EQ(fling.at(fling.total()), 400);
  EXPECT_EQ(fling.at(Time::endless()), 400);
  EXPECT_EQ(fling.to(), 400);
  EXPECT_EQ(fling.velocity_at(-1ms), 0);
  EXPECT_EQ(fling.velocity_at(fling.total()), 0);
}

TEST(Fling, WithNoVelocityTakesNoTime) {
  EXPECT_EQ((Fling<float>{7, 0}.total()), 0s);
  EXPECT_EQ((Fling<float>{7, 0}.at(0s)), 7);
  EXPECT_EQ(Fling<Vec2>{}.at(1s), Vec2{});
}

TEST(Fling, SnapsToTheNearestMultipleAndKeepsItsFirstVelocity) {
  struct Case {
    float from, velocity, rest;
    bool turns;
  };
  for (const Case& is : {Case{0, 1200, 400, false}, Case{0, 1000, 300, false}, Case{0, -1000, -300, false},
                         Case{51, 1, 100, false}, Case{140, 0, 100, false}, Case{120, 60, 100, true},
                         Case{100, 60, 100, true}}) {
    const Fling<float> fling{is.from, is.velocity, {.snap = 100}};
    EXPECT_EQ(fling.at(fling.total()), is.rest);
    EXPECT_NEAR(fling.velocity_at(0s), is.velocity, 1e-4);
    EXPECT_LE(fling.total(), 3s);
    for (Time time; time < fling.total() && !is.turns; time += frame)
      ASSERT_LE(std::fabs(fling.at(time + frame) - is.rest), std::fabs(fling.at(time) - is.rest)) << is.from;
  }
}

TEST(Fling, ASpringTakesOverAtTheCrossingWithItsVelocity) {
  for (const double side : {1, -1}) {
    const Fling<double> fling{0, 1200 * side, {.low = -300, .high = 300}};
    // 390 (1 - e^(-t / 0.325)) = 300
    const double crossing = -0.325 * std::log(90.0 / 390);
    EXPECT_NEAR(fling.at(seconds(crossing)), 300 * side, 1e-5);
    for (const double after : {0.001, 0.05, 0.2, 0.6}) {
      Mass mass{0, side * 1200 * 90 / 390};
      mass.run(after);
      EXPECT_NEAR(fling.at(seconds(crossing + after)), 300 * side + mass.offset, 1e-4);
      EXPECT_NEAR(fling.velocity_at(seconds(crossing + after)), mass.velocity, 1e-3);
    }
    EXPECT_EQ(fling.at(fling.total()), 300 * side);
  }
}

TEST(Fling, FromBeyondABoundItSpringsToThatBound) {
  for (const float velocity : {-500.f, 0.f, 500.f}) {
    const Fling<float> fling{950, velocity, {.low = 0, .high = 900, .snap = 7}};
    Mass mass{50, velocity};
    mass.run(0.1);
    EXPECT_NEAR(fling.at(100ms), 900 + mass.offset, 1e-3);
    EXPECT_EQ(fling.velocity_at(0s), velocity);
    EXPECT_EQ(fling.to(), 900);
  }
}

TEST(Fling, IsSmoothAndRestsWithinItsBoundsWhateverItIsGiven) {
  Dice dice(13);
  for (int round = 0; round < 300; ++round) {
    const FlingSettings<double> settings{.decay = 100ms + dice.up_to(400ms),
                                         .low = dice.real(-300, 0),
                                         .high = dice.real(0, 300),
                                         .snap = dice.one_in(2) ? dice.real(1, 200) : 0};
    const Fling<double> fling{dice.real(-320, 320), dice.real(-900, 900), settings};
    ASSERT_GE(fling.to(), settings.low);
    ASSERT_LE(fling.to(), settings.high);
    // Its velocity adds up to its way.
    double value = fling.from();
    for (Time time; time < fling.total() + 4ms; time += 2ms) {
      ASSERT_NEAR(fling.at(time), value, 1) << round;
      value += fling.velocity_at(time + 1ms) * 0.002;
    }
  }
}

TEST(Fling, WithASpringThatStopsItsBoundsAreWalls) {
  Dice dice(14);
  for (int round = 0; round < 300; ++round) {
    const double high = dice.real(1, 90) / 7.0;
    const Fling<double> fling{
        dice.one_in(2) ? high : 0,
        dice.real(-900, 900) / 7.0,
        {.low = 0, .high = high, .snap = round % 2 * 9.0, .spring = {.stop_at_target = true}}};
    for (Time time; time < fling.total(); time += 5ms) {
      ASSERT_GE(fling.at(time), 0) << round;
      ASSERT_LE(fling.at(time), high) << round;
    }
  }
}

TEST(Fling, EachCoordinateMovesOnItsOwn) {
  const Fling<Vec2> both{
      {0, 5}, {1200, -380}, {.low = {0, -infinity}, .high = {300, infinity}, .snap = {0, 50}}};
  const Fling<float> x{0, 1200, {.low = 0, .high = 300}};
  const Fling<float> y{5, -380, {.snap = 50}};
  for (Time time; time < 3s; time += frame) {
    ASSERT_EQ(both.at(time), (Vec2{x.at(time), y.at(time)}));
    ASSERT_EQ(both.velocity_at(time), (Vec2{x.velocity_at(time), y.velocity_at(time)}));
  }
  EXPECT_EQ(both.to(), (Vec2{300, -100}));
  EXPECT_EQ(both.total(), std::max(x.total(), y.total()));

  const Fling<Rect> rect{{1, 2, 3, 4, 9}, {100, 0, 0, -100}, {.decay = 500ms}};
  EXPECT_EQ(rect.to(), (Rect{51, 2, 3, -46, 9}));
  EXPECT_EQ(rect.at(1s).layer, 9);
  EXPECT_EQ((Fling<Angle>{degrees(0), degrees(2000), {.snap = degrees(90)}}.to().degrees()), 630);
}

TEST(Fling, IsMadeAgainFromItsArguments) {
  const Fling<float> first{0.1f, 1234.5f, {.decay = 300ms, .high = 333, .snap = 0.7f}};
  const Fling<float> again{first.from(), first.velocity(), first.settings()};
  for (Time time; time < 3s; time += frame) ASSERT_EQ(bits(again.at(time)), bits(first.at(time)));
}

TEST(Fling, BadInputIsNamedAndItHoldsItsStart) {
  const std::pair<Fling<float>, const char*> cases[] = {
      {{1, not_a_number}, "velocity is not finite"},
      {{1, 1e31f}, "velocity is beyond"},
      {{1, 1e29f, {.decay = 100s}}, "would coast beyond"},
      {{1, 5, {.decay = 0s}}, "decay must be above zero"},
      {{1, 5, {.decay = Time::endless()}}, "decay is endless"},
      {{1, 5, {.decay = seconds(not_a_number)}}, "decay is not a valid time"},
      {{1, 5, {.low = not_a_number}}, "low is NaN"},
      {{1, 5, {.high = not_a_number}}, "high is NaN"},
      {{1, 5, {.low = 2, .high = 1}}, "low is above its high"},
      {{1, 5, {.low = infinity, .high = infinity}}, "low is above 1e30"},
      {{1, 5, {.snap = -1}}, "snap is negative"},
      {{1, 5, {.snap = infinity}}, "snap is not finite"},
      {{1, 5, {.spring = {.mass = 0}}}, "mass"}};
  for (const auto& [fling, words] : cases) {
    EXPECT_THAT(fling.validate(), FailsWith(words));
    EXPECT_EQ(fling.total(), 0s);
    EXPECT_EQ(fling.at(1s), 1);
  }
  EXPECT_THAT((Fling<float>{infinity, 0}.validate()), FailsWith("start value"));
  EXPECT_THAT(FlingSettings<Vec2>({.snap = {1, -1}}).validate(), FailsWith("snap"));

  std::string heard;
  Animator anim({.on_error = [&](const Error& error) { heard = error.message; }});
  float x = 0;
  EXPECT_FALSE(anim.alive(anim.play(&x, cases[0].first)));
  EXPECT_THAT(heard, testing::HasSubstr("velocity is not finite"));
}

TEST(Fling, PlaysAloneOrInATimelineAndHandsItsVelocityToASpring) {
  for (const bool in_timeline : {false, true}) {
    Animator anim;
    float x = 0;
    const Fling<float> fling{0, 1200};
    if (in_timeline) {
      anim.play(Timeline{}.play(&x, fling));
    } else {
      anim.play(&x, fling);
    }
    anim.update(325ms);
    Mass mass{390 * (1 - std::exp(-1)), 1200 * std::exp(-1)};
    EXPECT_NEAR(x, mass.offset, 1e-4);
    anim.spring(&x, 0);
    anim.update(50ms);
    mass.run(0.05);
    EXPECT_NEAR(x, mass.offset, 1e-3);
  }
}

// Drags on from where it is, at a steady velocity.
void drag(Animated<double>& list, double velocity, Time duration, Time step) {
  for (Time time; time < duration; time += step) {
    ASSERT_TRUE(list.drag_to(list.value() + velocity * step.seconds(), step));
    list.update(step);
  }
}

TEST(Drag, MeasuresASteadyVelocityAtAnyFrameRate) {
  for (const double rate : {4, 15, 30, 60, 144, 1000}) {
    Animated<double> list{0};
    for (int step = 0; step < 70; ++step) {
      drag(list, 1200, frames(1, rate), frames(1, rate));
      ASSERT_NEAR(list.velocity(), 1200, 1e-6) << rate;
      ASSERT_FALSE(list.done());
    }
    drag(list, -300, 100ms, frames(1, rate));
    EXPECT_NEAR(list.velocity(), -300, 1e-6) << rate;
  }
}

TEST(Drag, TheJumpToTheFingerAndEarlierMotionAreForgotten) {
  Animated<double> list{0};
  list.spring_to(-1000);
  list.update(50ms);
  list.drag_to(500, frame);
  EXPECT_EQ(list.value(), 500);
  list.drag_to(501, frame);
  EXPECT_NEAR(list.velocity(), 60, 1e-9);
}

TEST(Drag, SmoothsEventsThatComeUnevenly) {
  Animated<double> list{0};
  // The finger moves at 600 a second, but is heard of only in every second frame.
  for (int step = 0; step < 100; ++step) {
    list.drag_to(10 * (step - step % 2), frame);
    list.drag_to(list.value(), 0s);
    if (step > 6) {
      ASSERT_NEAR(list.velocity(), 600, 270);
    }
  }
}

TEST(Drag, AFingerThatHasStoppedFlingsNothing) {
  Animated<double> held{0};
  drag(held, 1200, 210ms, frame);
  Animated<double> silent = held;
  const double place = held.value();
  drag(held, 0, 100ms, frame);
  silent.update(100ms);
  EXPECT_TRUE(silent.done());
  for (Animated<double>& list : {std::ref(held), std::ref(silent)}) {
    EXPECT_TRUE(list.fling());
    list.update(frame);
    EXPECT_EQ(list.value(), place);
    EXPECT_TRUE(list.done());
  }
}

TEST(Drag, LettingGoGivesTheBitsOfAFling) {
  Animated<double> list{0};
  drag(list, 1200, 500ms, frame);
  const FlingSettings<double> settings{.low = 0, .high = 900};
  const Fling<double> fling{list.value(), list.velocity(), settings};
  EXPECT_TRUE(list.fling(settings));
  EXPECT_EQ(list.target(), 900);
  for (Time time; time < 3s; time += frame, list.update(frame)) {
    ASSERT_EQ(list.value(), fling.at(time));
    ASSERT_EQ(list.velocity(), fling.velocity_at(time));
    ASSERT_EQ(list.done(), time >= fling.total());
  }
}

TEST(Drag, ASpringGoesOnFromADragOrAFling) {
  Animated<double> dragged{0};
  drag(dragged, 1200, 100ms, frame);
  Animated<double> flung = dragged;
  flung.fling();
  flung.update(325ms);
  for (auto [list, mass] : {std::pair{dragged, Mass{120, 1200}},
                            std::pair{flung, Mass{510 - 390 * std::exp(-1), 1200 * std::exp(-1)}}}) {
    list.spring_to(0);
    list.update(80ms);
    mass.run(0.08);
    EXPECT_NEAR(list.value(), mass.offset, 1e-3);
  }
}

TEST(Drag, WorksForOtherTypesAndNeverAllocates) {
  Animated<Vec2> point;
  Animated<int> row;
  Animated<Metres> length;
  const auto work = [&] {
    for (int step = 1; step <= 8; ++step) {
      point.drag_to({static_cast<float>(step), static_cast<float>(-2 * step)}, 10ms);
      row.drag_to(3 * step, 10ms);
      length.drag_to({0.5 * step}, 10ms);
    }
    point.fling({.decay = 500ms});
  };
  EXPECT_EQ(allocations_in(work), 0U);
  EXPECT_THAT(point.target(), IsNear(58, -116, 1e-4));
  EXPECT_NEAR(row.velocity(), 300, 1e-9);
  EXPECT_NEAR(length.velocity().amount, 50, 1e-4);
}

TEST(Drag, BadInputIsReportedAndChangesNothing) {
  Animated<double> list{0};
  drag(list, 1200, 100ms, frame);
  const Animated<double> before = list;
  EXPECT_THAT(list.drag_to(not_a_number, frame), FailsWith("not finite"));
  EXPECT_THAT(list.drag_to(1, -frame), FailsWith("dt is negative"));
  EXPECT_THAT(list.drag_to(1, Time::endless()), FailsWith("dt is endless"));
  EXPECT_THAT(list.fling({.low = 1, .high = 0}), FailsWith("low is above its high"));
  EXPECT_EQ(list.value(), before.value());
  EXPECT_EQ(list.target(), before.target());
  EXPECT_EQ(list.velocity(), before.velocity());
  EXPECT_THAT(Animated<double>{-1e308}.drag_to(1e308, frame), FailsWith("velocity is not finite"));
}

constexpr SpringSettings stopping{.stiffness = 300, .damping = 10, .stop_at_target = true};

TEST(StopAtTarget, MovesAsAnySpringUntilItArrives) {
  struct Case {
    float damping, velocity;
  };
  // Undamped, bouncy, thrown away from its target, and critical and heavy ones that are thrown at it.
  for (const Case& is :
       {Case{0, 0}, Case{10, 0}, Case{10, -900}, Case{10, 5000}, Case{40, 4000}, Case{60, 9000}}) {
    const Spring<float> spring{
        0, 100, {.stiffness = 400, .damping = is.damping, .stop_at_target = true}, is.velocity};
    Mass halfway{-100, is.velocity};
    halfway.run(spring.total().seconds() / 2, 400, is.damping);
    EXPECT_NEAR(spring.at(spring.total() / 2), 100 + halfway.offset, 1e-3);
    EXPECT_LT(halfway.offset, 0);
    Mass end{-100, is.velocity};
    end.run(spring.total().seconds(), 400, is.damping);
    EXPECT_NEAR(end.offset, 0, 1e-4) << is.damping << ' ' << is.velocity;
    EXPECT_GT(end.velocity, 0);
    EXPECT_EQ(spring.at(spring.total()), 100);
  }
}

TEST(StopAtTarget, OneThatNeverArrivesEndsAsAnySpring) {
  EXPECT_EQ((Spring<float>{0, 100, {.damping = 60, .stop_at_target = true}}.total()),
            (Spring<float>{0, 100, {.damping = 60}}.total()));
}

TEST(StopAtTarget, NoCoordinateEverPassesItsTarget) {
  Dice dice(15);
  const auto point = [&](int size) { return Vec2{dice.real(-size, size), dice.real(-size, size)}; };
  for (int round = 0; round < 200; ++round) {
    const Vec2 from = point(100);
    const Vec2 to = point(100);
    const SpringSettings settings{dice.real(20, 600), dice.real(0, 50), 1, 0.001f, true};
    const Vec2 velocity = point(3000);
    const Spring<Vec2> spring{from, to, settings, velocity};
    const Spring<float> x{from.x, to.x, settings, velocity.x};
    std::vector<Time> times;
    for (int i = 0; i <= 40; ++i) times.push_back(spring.total() * i / 40);
    for (int i = -20; i <= 20; ++i) times.push_back(x.total() + Time::from_ticks(i));
    for (const Time time : times) {
      const Vec2 value = spring.at(time);
      ASSERT_TRUE(from.x < to.x ? value.x <= to.x : value.x >= to.x) << round;
      ASSERT_TRUE(from.y < to.y ? value.y <= to.y : value.y >= to.y) << round;
      if (time > x.total() + 1ms) {
        ASSERT_EQ(value.x, to.x) << round;
        ASSERT_EQ(spring.velocity_at(time).x, 0) << round;
      }
    }
  }
}

TEST(StopAtTarget, OneThatStartsOnItsTargetStaysThere) {
  const Spring<Vec2> spring{{0, 5}, {100, 5}, stopping, {0, 400}};
  EXPECT_EQ(spring.at(20ms).y, 5);
  EXPECT_EQ((Spring<float>{5, 5, stopping, 400}.total()), 0s);
}

TEST(StopAtTarget, HoldsForATypeWithOnlyOperators) {
  const Spring<Metres> spring{{0}, {100}, stopping, {9000}};
  const Spring<double> at_rest{0, 100, stopping};
  EXPECT_EQ(spring.total(), at_rest.total());
  for (Time time; time < 1s; time += 1ms) {
    ASSERT_NEAR(spring.at(time).amount, at_rest.at(time), 1e-4);
    ASSERT_LE(spring.at(time).amount, 100);
  }
}

TEST(StopAtTarget, HoldsInAnAnimatorAndAnAnimatedThroughANewTarget) {
  Animator anim;
  Vec2 played;
  Vec2 in_timeline;
  Animated<Vec2> own;
  const Spring<Vec2> thrown{{0, 0}, {100, 100}, stopping, {3000, 0}};
  anim.play(Timeline{}.play(&in_timeline, thrown));
  const Handle handle = anim.spring(&played, {100, 100}, stopping);
  own.spring_to({100, 100}, stopping);
  for (Time time = 2ms; time < 1s; time += 2ms) {
    anim.update(2ms);
    own.update(2ms);
    if (time == 50ms) {
      ASSERT_TRUE(anim.retarget(handle, Vec2{40, 100}));
      own.spring_to({40, 100}, stopping);
    }
    ASSERT_EQ(in_timeline, thrown.at(time));
    for (const Vec2 value : {played, own.value()}) {
      ASSERT_LE(value.x, 40);
      ASSERT_LE(value.y, 100);
    }
    if (time == 80ms) {
      ASSERT_EQ(played.x, 40);
      ASSERT_EQ(own.velocity().x, 0);
      ASSERT_LT(played.y, 100);
    }
  }
  EXPECT_EQ(played, (Vec2{40, 100}));
  EXPECT_EQ(own.value(), played);
  EXPECT_FALSE(anim.alive(handle));
}

}  // namespace
}  // namespace twixt::test
