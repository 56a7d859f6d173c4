#include "asteroids/play/session.hpp"

#include <gmock/gmock.h>

#include "asteroids/model/pilot.hpp"
#include "asteroids/play/cues.hpp"
#include "asteroids/play/keys.hpp"
#include "asteroids/scenes.hpp"

namespace asteroids {
namespace {

// Everything that a frame is drawn from, but for the flyers.
auto seen(const Effects::State& state) {
  return std::tuple{state.look,   state.last_look,     state.camera,
                    state.banner, state.bursts.size(), state.exhaust.size()};
}

void fly_well(Session& session, int steps) {
  for (int i = 0; i < steps; ++i) session.step(autopilot(session.world()));
}

// A scene with its effects.
struct Stage {
  explicit Stage(World world) : game{std::move(world)} {}

  void run(int steps, Buttons buttons = {}) {
    for (int i = 0; i < steps; ++i) {
      game.step(buttons);
      effects.step(game.world());
    }
  }
  const Look& look() const { return effects.state().look; }

  Game game;
  Effects effects{game.world()};
};

TEST(Rewind, GoesBackThroughTheLastFiveSecondsAndNoFurther) {
  Session session{3};
  fly_well(session, 100);
  std::vector<std::pair<Outcome, decltype(seen(session.effects()))>> past;
  for (int i = 0; i < 300; ++i) {
    past.emplace_back(outcome_of(session.world()), seen(session.effects()));
    fly_well(session, 1);
  }
  for (; !past.empty(); past.pop_back()) {
    ASSERT_TRUE(session.step_back());
    ASSERT_EQ(outcome_of(session.world()), past.back().first);
    ASSERT_EQ(seen(session.effects()), past.back().second);
  }
  EXPECT_FALSE(session.step_back());
  EXPECT_EQ(session.steps(), 100);
}

TEST(Rewind, LeavesNoTraceInTheGameItsEffectsOrItsRecording) {
  Session straight{5, 0};
  Session wandering{5};
  Random random;
  for (int leg = 0; leg < 60; ++leg) {
    const int detour = random.whole(1, 300);
    for (int i = 0; i < detour; ++i) {
      wandering.step({.accelerate = true, .left = i % 40 < 9, .fire = i % 4 == 0, .hyperspace = i == 200});
    }
    for (int i = 0; i < detour; ++i) ASSERT_TRUE(wandering.step_back());
    for (int i = 0; i < 45; ++i) {
      fly_well(straight, 1);
      fly_well(wandering, 1);
      ASSERT_EQ(seen(wandering.effects()), seen(straight.effects())) << leg;
    }
  }
  EXPECT_GE(straight.world().wave, 2);
  EXPECT_EQ(wandering.replay(), straight.replay());
  EXPECT_EQ(play(wandering.replay()), outcome_of(straight.world()));
}

TEST(Effects, TheScoreRollsUpToTheRealOne) {
  Stage stage{world_of({rock({}), shot({})})};
  stage.run(6);
  EXPECT_THAT(stage.look().score, testing::AllOf(testing::Gt(0), testing::Lt(100)));
  stage.run(60);
  EXPECT_EQ(stage.look().score, 100);
  EXPECT_EQ(stage.look().score_size, 1);
}

TEST(Effects, ACrashShakesTheCameraAndTheNextShipHasAPulsingShield) {
  Stage stage{world_of({rock({}), make_ship({})})};
  stage.run(3);
  EXPECT_NE(stage.look().shake, Vec2{});
  stage.run(130);
  EXPECT_EQ(stage.look().shake, Vec2{});
  EXPECT_EQ(stage.look().shield, 1);
  std::vector<float> pulse;
  for (int i = 0; i < 45; ++i) {
    stage.run(1);
    pulse.push_back(stage.look().shield_pulse);
  }
  EXPECT_LT(std::ranges::min(pulse), 0.05f);
  EXPECT_GT(std::ranges::max(pulse), 0.95f);
  stage.run(180);
  EXPECT_EQ(stage.look().shield, 0);
  EXPECT_TRUE(stage.effects.state().bursts.empty());
}

TEST(Effects, APebbleAddsToTheShakeOfACrashAndDoesNotCutItShort) {
  World world = world_of({});
  Effects crash{world}, both{world};
  world.events = {{.what = Event::What::destroyed, .kind = Kind::ship}};
  crash.step(world);
  both.step(world);
  float most = 0;
  for (int step = 0; step < 40; ++step) {
    world.events.clear();
    crash.step(world);
    if (step == 0) world.events = {{.what = Event::What::destroyed, .kind = Kind::small_asteroid}};
    both.step(world);
    most = std::max(most, length(both.state().look.shake - crash.state().look.shake));
  }
  EXPECT_THAT(most, testing::AllOf(testing::Gt(0), testing::Lt(30)));
  EXPECT_EQ(both.state().look.shake, Vec2{});
}

TEST(Effects, AWaveBannerComesAndGoesButGameOverStays) {
  Stage wave{Game{1}.world()};
  wave.run(60);
  EXPECT_EQ(wave.look().banner_opacity, 1);
  EXPECT_EQ(wave.effects.state().banner_wave, 1);
  wave.run(60);
  EXPECT_EQ(wave.look().banner_opacity, 0);

  World world = world_of({rock({}), make_ship({})});
  world.lives = 1;
  world.wave_due = 1s;
  Stage over{world};
  over.run(600);
  EXPECT_EQ(over.effects.state().banner, Banner::game_over);
  EXPECT_EQ(over.look().banner_opacity, 1);
}

TEST(Effects, TheCameraGlidesAcrossTheWrapAndThroughHyperspaceAndFindsTheShip) {
  Stage stage{world_of({make_ship({5'000, 5'000})})};
  for (int step = 0; step < 1'500; ++step) {
    stage.run(1, {.accelerate = step < 400, .hyperspace = step == 400});
    ASSERT_LT(length(stage.effects.state().camera_move), step < 400 ? 100 : 600) << step;
  }
  EXPECT_LT(length(offset(wrapped(stage.effects.state().camera), stage.game.world().ship()->position)), 1);
}

TEST(Cues, ABangIsHeardOnItsOwnSideAndFainterFromAfar) {
  Game game{
      world_of({rock({4'500, 5'000}), shot({4'500, 5'000}), rock({9'000, 5'000}), shot({9'000, 5'000})})};
  game.step();
  std::vector<Cue> cues;
  add_cues(game.world(), cues);
  ASSERT_EQ(cues.size(), 2U);
  EXPECT_EQ(cues[0].name, Cue::Name::small_bang);
  EXPECT_LT(cues[0].pan, 0);
  EXPECT_GT(cues[1].pan, 0);
  EXPECT_GT(cues[0].gain, cues[1].gain);
}

TEST(Keys, TapsBetweenTwoStepsAreNeitherLostNorMerged) {
  Keys keys;
  for (const bool down : {true, false, true, false}) keys.set({.fire = down});
  std::vector<bool> fired(5);
  std::generate(fired.begin(), fired.end(), [&] { return keys.take().fire; });
  EXPECT_THAT(fired, testing::ElementsAre(true, false, true, false, false));
}

TEST(Keys, AHeldButtonStaysDown) {
  Keys keys;
  keys.set({.left = true});
  for (int i = 0; i < 3; ++i) EXPECT_EQ(keys.take(), Buttons{.left = true});
  keys.set({});
  EXPECT_EQ(keys.take(), Buttons{});
}

}  // namespace
}  // namespace asteroids
