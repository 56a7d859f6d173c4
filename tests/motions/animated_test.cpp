#include <chrono>

#include "support/allocations.hpp"
#include "support/values.hpp"

namespace twixt::test {
namespace {

using namespace std::chrono_literals;

constexpr Time frame = frames(1, 60);

// At 5, and moving at 10 a second.
template <class T>
Animated<T> in_flight() {
  Animated<T> value{0};
  value.to(10, {1s});
  value.update(500ms);
  return value;
}

// What a copy really does in the next moment, whatever it reports.
double measured_velocity(Animated<double> copy) {
  const Time moment = 100us;
  const double before = copy.value();
  copy.update(moment);
  return (copy.value() - before) / moment.seconds();
}

TEST(Animated, StartsAtRest) {
  Animated<float> glow{3};
  EXPECT_TRUE(glow.update(1s));
  EXPECT_EQ(glow.value(), 3);
  EXPECT_EQ(glow.velocity(), 0);
  EXPECT_TRUE(glow.done());
}

TEST(Animated, GivesTheBitsOfATween) {
  const Timing timing{
      .duration = 310ms, .ease = ease::out_back, .delay = 40ms, .cycles = 3, .repeat = Repeat::mirror};
  const Tween<float> tween{100, 0.1f, timing};
  Animated<float> size{100};
  size.to(0.1f, timing);
  for (Time time = frame; time < 2s; time += frame) {
    size.update(frame);
    ASSERT_EQ(bits(size.value()), bits(tween.at(time)));
    ASSERT_EQ(size.done(), time >= 970ms);
  }
  EXPECT_EQ(size.value(), 0.1f);
}

TEST(Animated, GivesTheBitsOfASpring) {
  const Spring<float> spring{5, 0.1f, {.damping = 9}, 10};
  Animated<float> size = in_flight<float>();
  size.spring_to(0.1f, {.damping = 9});
  for (Time time = frame; time < 3s; time += frame) {
    size.update(frame);
    ASSERT_EQ(bits(size.value()), bits(spring.at(time)));
  }
  EXPECT_TRUE(size.done());
}

TEST(Animated, AskingForItsTargetAgainChangesNothing) {
  Animated<float> size = in_flight<float>();
  EXPECT_TRUE(size.to(10, {5s}));
  EXPECT_TRUE(size.steer_to(10, {5s}));
  EXPECT_TRUE(size.spring_to(10));
  size.update(250ms);
  EXPECT_EQ(size.value(), 7.5f);
  size.update(250ms);
  size.to(10, {5s});
  EXPECT_TRUE(size.done());
}

TEST(Animated, MayBeHurriedToItsTargetEveryFrame) {
  Animated<float> size = in_flight<float>();
  for (const float expected : {6.25f, 7.5f, 8.75f, 10.f}) {
    EXPECT_FALSE(size.done());
    EXPECT_TRUE(size.hurry({100ms}));
    size.update(25ms);
    EXPECT_EQ(size.value(), expected);
  }
  size.hurry({100ms});
  EXPECT_TRUE(size.done());
}

TEST(Animated, HurryingNeverSlowsItAndRefusesABadTiming) {
  Animated<float> size = in_flight<float>();
  EXPECT_TRUE(size.hurry({2s}));
  EXPECT_THAT(size.hurry({-1s}), FailsWith("negative"));
  size.update(250ms);
  EXPECT_EQ(size.value(), 7.5f);
}

TEST(Animated, AnEndlessSpringAndATypeThatOnlyMixesMayBeHurried) {
  Animated<float> size{0};
  size.spring_to(10, {.damping = 0});
  size.hurry({.speed = 100});
  size.update(50ms);
  EXPECT_EQ(size.value(), 5);

  Animated<Text> text;
  text.to({"abcd"}, {10s});
  text.hurry({1s});
  text.update(500ms);
  EXPECT_EQ(text.value().letters, "ab");
}

TEST(Animated, ANewTargetStartsFromThePresentValue) {
  Animated<float> size = in_flight<float>();
  size.to(1, {1s});
  EXPECT_EQ(size.value(), 5);
  EXPECT_EQ(size.target(), 1);
  size.update(250ms);
  EXPECT_EQ(size.value(), 4);
}

TEST(Animated, MayBeSentToItsOwnValue) {
  Animated<float> size = in_flight<float>();
  size.steer_to(size.value(), {1s});
  size.update(500ms);
  EXPECT_EQ(size.value(), 6.25f);  // 5 + 10 t (1 - t)^2
  size.update(500ms);
  EXPECT_EQ(size.value(), 5);
}

TEST(Animated, SteeringKeepsItsVelocityAndLandsOnTime) {
  for (const Timing& timing : {Timing{400ms}, Timing{400ms, ease::out_cubic},
                               Timing{.duration = 300ms, .delay = 100ms}, Timing{.speed = 20}}) {
    Animated<double> x = in_flight<double>();
    ASSERT_TRUE(x.steer_to(-3, timing));
    EXPECT_NEAR(x.velocity(), 10, 1e-9);
    EXPECT_NEAR(measured_velocity(x), 10, 0.1);
    x.update(200ms);
    EXPECT_NEAR(x.velocity(), measured_velocity(x), 0.1);
    x.update(199ms);
    EXPECT_NEAR(x.value(), -3, 1e-3);
    EXPECT_FALSE(x.done());
    x.update(1ms);
    EXPECT_EQ(x.value(), -3);
    EXPECT_EQ(x.velocity(), 0);
    EXPECT_TRUE(x.done());
  }
}

TEST(Animated, VelocityCarriesThroughAChainOfSpringsAndSteers) {
  Animated<double> x = in_flight<double>();
  for (int i = 1; i <= 20; ++i) {
    const double before = measured_velocity(x);
    ASSERT_TRUE(i % 3 == 0 ? x.steer_to(i % 5, {300ms}) : x.spring_to(i % 5));
    EXPECT_NEAR(measured_velocity(x), before, 0.2) << i;
    x.update(70ms);
  }
}

TEST(Animated, ARotationKeepsItsAngularVelocityWhateverTheSignOfItsTarget) {
  for (const Quat& target : {turn(-60), negated(turn(-60))}) {
    Animated<Quat> facing;
    facing.to(turn(170), {1s});
    facing.update(100ms);
    for (const Quat& next : {target, turn(100), target}) {
      const auto degrees_in_a_moment = [](Animated<Quat> copy) {
        const double before = degrees_of(copy.value());
        copy.update(1ms);
        return degrees_of(copy.value()) - before;
      };
      const double before = degrees_in_a_moment(facing);
      facing.steer_to(next, {2s});
      EXPECT_NEAR(degrees_in_a_moment(facing), before, 1e-3);
      facing.update(600ms);
    }
  }
}

TEST(Animated, AnIntegerFollowsAMovingTargetAsADoubleDoes) {
  Animated<int> whole{0};
  Animated<double> exact{0};
  for (int i = 0; i < 300; ++i) {
    const int target = 10 + i % 2;
    whole.spring_to(target, {.stiffness = 4, .damping = 4});
    exact.spring_to(target, {.stiffness = 4, .damping = 4});
    whole.update(frame);
    exact.update(frame);
    ASSERT_EQ(whole.value(), std::lround(exact.value()));
    ASSERT_NEAR(whole.velocity(), exact.velocity(), 1e-9);
  }
  EXPECT_EQ(whole.value(), 10);
}

TEST(Animated, AnAngleKeepsToTheRangeOfItsEnds) {
  Animated<Angle> heading{degrees(350)};
  heading.steer_to(degrees(10), {1s});
  heading.update(250ms);
  EXPECT_NEAR(heading.value().degrees(), 353.125, 1e-4);
}

TEST(Animated, OfNoDurationEndsInTheNextUpdate) {
  for (const auto start : {&Animated<float>::to, &Animated<float>::steer_to}) {
    Animated<float> size{0};
    (size.*start)(100, {});
    EXPECT_EQ(size.value(), 0);
    size.update(0s);
    EXPECT_EQ(size.value(), 100);
    EXPECT_TRUE(size.done());
  }
}

TEST(Animated, SetJumpsAndStops) {
  Animated<float> size = in_flight<float>();
  size.set(2);
  size.update(1s);
  EXPECT_EQ(size.value(), 2);
  EXPECT_EQ(size.velocity(), 0);
  size.to(10, {1s});
  EXPECT_FALSE(size.done());
}

TEST(Animated, BadInputIsReportedAndChangesNothing) {
  Animated<float> size = in_flight<float>();
  EXPECT_THAT(size.to(not_a_number, {1s}), FailsWith("target"));
  EXPECT_THAT(size.to(1, {-1s}), FailsWith("duration"));
  EXPECT_THAT(size.steer_to(infinity, {1s}), FailsWith("target"));
  EXPECT_THAT(size.steer_to(1, {.duration = 1s, .cycles = 2}), FailsWith("one cycle"));
  EXPECT_THAT(size.steer_to(1, {.duration = 1s, .delay = -1ms}), FailsWith("negative delay"));
  EXPECT_THAT(size.spring_to(1, {.mass = 0}), FailsWith("mass"));
  EXPECT_THAT(size.set(infinity), FailsWith("not finite"));
  for (const Time dt : {seconds(not_a_number), Time{-1ms}, Time::endless()})
    EXPECT_THAT(size.update(dt), FailsWith("dt"));
  size.update(250ms);
  EXPECT_EQ(size.value(), 7.5f);
  EXPECT_EQ(size.target(), 10);
}

TEST(Animated, WorksForTypesOfYourOwn) {
  Animated<Text> line;
  line.to({"typewriter"}, {1s});
  line.update(450ms);
  EXPECT_EQ(line.value().letters, "type");

  Animated<Metres> height;
  height.steer_to({32}, {1s});
  height.update(250ms);
  EXPECT_EQ(height.value().amount, 5);
}

TEST(Animated, AMemberThatIsNotListedChangesAtTheEnd) {
  Animated<Rect> box{{.layer = 1}};
  box.spring_to({.x = 8, .layer = 2});
  box.update(100ms);
  EXPECT_EQ(box.value().layer, 1);
  box.update(10s);
  EXPECT_EQ(box.value().layer, 2);
}

TEST(Animated, EachKeepsItsOwnAnimationInAVectorThatGrowsErasesAndSwaps) {
  struct Enemy {
    float goal;
    Animated<float> x;
  };
  std::vector<Enemy> enemies;
  for (int i = 1; i <= 100; ++i) {
    Enemy& enemy = enemies.emplace_back(Enemy{static_cast<float>(i), 0});
    enemy.x.to(enemy.goal, {1s, *ease::parse("linear(0, 0.25, 1)")});
  }
  for (Enemy& enemy : enemies) enemy.x.update(200ms);
  enemies.erase(enemies.begin() + 10, enemies.begin() + 30);
  std::swap(enemies.front(), enemies.back());
  enemies.shrink_to_fit();
  for (Enemy& enemy : enemies) {
    enemy.x.update(300ms);
    EXPECT_EQ(enemy.x.value(), enemy.goal / 4);
  }
}

TEST(Animated, NeverAllocates) {
  const Ease stops = *ease::parse("linear(0, 0.25, 1)");
  Animated<Color> tint;
  EXPECT_EQ(allocations_in([&] {
              tint.to({1, 0, 0}, {1s, stops});
              tint.update(frame);
              Animated<Color> saved = tint;
              saved.steer_to({0, 1, 0}, {1s});
              saved.update(frame);
              saved.spring_to({0, 0, 1});
              saved.update(1h);
              tint = saved;
            }),
            0U);
  EXPECT_EQ(tint.value(), (Color{0, 0, 1}));
}

TEST(Animated, APulseThatHasComeBackCanBePlayedAgain) {
  Animated<float> scale{1};
  for (int click = 0; click < 2; ++click) {
    scale.to(2, {.duration = 100ms, .repeat = Repeat::ping_pong});
    scale.update(100ms);
    EXPECT_EQ(scale.value(), 2);
    scale.update(1s);
    EXPECT_EQ(scale.value(), 1);
    EXPECT_EQ(scale.target(), 1);
  }
}

}  // namespace
}  // namespace twixt::test
