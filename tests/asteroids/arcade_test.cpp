#include <gmock/gmock.h>

#include "asteroids/cabinet.hpp"

namespace asteroids {
namespace {

using testing::ElementsAre;

TEST_F(Cabinet, ADemoPlaysSilentlyBehindTheTitleAndIsNotRecorded) {
  wait(10s);
  EXPECT_EQ(screen(), Screen::title);
  EXPECT_GT(world().score, 0);
  EXPECT_TRUE(arcade.take_cues().empty());
  arcade.command(Command::up);
  arcade.command(Command::confirm);
  EXPECT_FALSE(arcade.running());
  EXPECT_TRUE(ended.empty());
}

TEST_F(Cabinet, OneScreenFadesIntoTheNextRowByRow) {
  wait(2s);
  arcade.command(Command::down);
  arcade.command(Command::confirm);
  wait(100ms);
  const Menus::Panel& title = arcade.menus().panel(Screen::title);
  const Menus::Panel& scores = arcade.menus().panel(Screen::high_scores);
  EXPECT_THAT((std::array{title.opacity, scores.opacity}), testing::Each(testing::FloatNear(0.5f, 0.45f)));
  EXPECT_GT(scores.rows[0].arrival, scores.rows[1].arrival);
  EXPECT_EQ(scores.rows[5].arrival, 0);
  wait(2s);
  EXPECT_EQ(title.opacity, 0);
  EXPECT_EQ(scores.rows.back().arrival, 1);
}

TEST_F(Cabinet, APauseOrALostFocusStopsTheGame) {
  arcade.command(Command::confirm);
  wait(1s);
  arcade.command(Command::pause);
  wait(1s);
  EXPECT_EQ(arcade.session().steps(), 60);
  arcade.command(Command::pause);
  wait(1s);
  arcade.lose_focus();
  wait(1s);
  EXPECT_EQ(screen(), Screen::paused);
  EXPECT_EQ(arcade.session().steps(), 120);
}

TEST_F(Cabinet, TheGameIsTheSameAtAnyRefreshRate) {
  for (const int hertz : {24, 60, 75, 144, 240}) {
    Arcade other = open({.seed = 4, .autopilot = true, .steps = 600});
    int frames = 0;
    for (; other.running(); ++frames) other.update(twixt::frames(1, hertz));
    EXPECT_EQ(frames, 10 * hertz);
    EXPECT_EQ(ended.back(), ended.front());
  }
  EXPECT_EQ(ended.size(), 5U);
}

TEST_F(Cabinet, AReplayIgnoresTheKeysButCanBeRewound) {
  Replay replay{.seed = 9};
  replay.inputs.append({.accelerate = true, .right = true}, 100);
  replay.outcome = play(replay);
  Arcade viewer = open({.seed = 9, .replay = replay});
  viewer.keys().set({.left = true, .fire = true});
  viewer.update(1s);
  viewer.keys().rewind = true;
  viewer.update(250ms);
  EXPECT_EQ(viewer.session().steps(), 30);
  viewer.keys().rewind = false;
  viewer.update(5s);
  EXPECT_THAT(ended, ElementsAre(replay));
}

TEST_F(Cabinet, GameOverCanBeRewoundHoweverLongThePlayerThinks) {
  arcade.command(Command::confirm);
  play_until([&] { return screen() == Screen::game_over; });
  wait(60s);
  arcade.keys().rewind = true;
  wait(2s);
  EXPECT_EQ(screen(), Screen::playing);
  EXPECT_FALSE(world().over());
  arcade.keys().rewind = false;
  const std::int64_t steps = arcade.session().steps();
  wait(500ms);
  EXPECT_EQ(arcade.session().steps(), steps + 30);
}

TEST_F(Cabinet, AGoodGameEndsInTheSavedTable) {
  arcade.command(Command::confirm);
  play_until([&] { return screen() == Screen::game_over; });
  const HighScore expected{"K-B", world().score, world().wave};
  arcade.command(Command::confirm);
  EXPECT_EQ(screen(), Screen::game_over) << "a last press of fire must not skip the screen";
  wait(2s);
  arcade.command(Command::confirm);
  ASSERT_EQ(screen(), Screen::initials);

  EXPECT_FALSE(arcade.type('?'));
  arcade.type('x');
  arcade.command(Command::erase);
  arcade.type('k');
  for (const Command command :
       {Command::down, Command::right, Command::up, Command::confirm, Command::confirm}) {
    arcade.command(command);
  }
  EXPECT_EQ(screen(), Screen::high_scores);
  EXPECT_EQ(arcade.new_row(), 0U);
  EXPECT_THAT(ScoreFile{scores_path}.table().rows(), ElementsAre(expected));
  ASSERT_EQ(ended.size(), 1U);
  EXPECT_EQ(play(ended[0]), ended[0].outcome);
}

TEST_F(Cabinet, ClosingTheWindowInMidGameKeepsTheScoreAndTheRecording) {
  arcade.command(Command::confirm);
  play_until([&] { return world().score > 0; });
  const int score = world().score;
  arcade.quit();
  arcade.quit();
  EXPECT_EQ(ended.size(), 1U);
  EXPECT_THAT(ScoreFile{scores_path}.table().rows(), ElementsAre(HighScore{"AAA", score, 1}));
}

// The rows of the title's menu are at 90, 138 and 186, and those of the pause menu at 55, 103, 151 and 199.
TEST_F(Cabinet, TheMouseAloneLeadsFromTheTitleToTheTable) {
  arcade.point({0, 138});
  arcade.point({400, 186});
  arcade.click({400, 186});
  EXPECT_EQ(arcade.menus().selected(), 1U);
  EXPECT_EQ(screen(), Screen::title);
  arcade.click({0, 90});
  play_until([&] { return world().score > 0; });
  arcade.click({0, 103});
  EXPECT_EQ(screen(), Screen::playing);
  arcade.command(Command::pause);
  arcade.click({0, 103});
  ASSERT_EQ(screen(), Screen::initials);
  for (const Vec2 place : {Vec2{-150, -8}, {50, -8}, {50, -8}, {50, -8}, {50, 128}, {150, 60}})
    arcade.click(place);
  EXPECT_THAT(arcade.scores().table().rows(), ElementsAre(testing::Field(&HighScore::initials, "BAC")));
  arcade.click({});
  EXPECT_EQ(screen(), Screen::title);
}

TEST_F(Cabinet, ARestartKeepsTheScoreAndTheRecording) {
  arcade.command(Command::confirm);
  play_until([&] { return world().score > 0; });
  const int score = world().score;
  for (const Command command : {Command::pause, Command::down, Command::down, Command::confirm})
    arcade.command(command);
  EXPECT_EQ(screen(), Screen::playing);
  EXPECT_EQ(arcade.session().steps(), 0);
  EXPECT_EQ(ended.size(), 1U);
  EXPECT_THAT(ScoreFile{scores_path}.table().rows(), ElementsAre(HighScore{"AAA", score, 1}));
}

TEST_F(Cabinet, ARestartOfAScriptedGamePlaysItAgain) {
  Arcade viewer = open({.seed = 4, .autopilot = true, .steps = 120});
  viewer.update(1s);
  viewer.command(Command::pause);
  viewer.click({0, 151});
  viewer.update(1500ms);
  EXPECT_TRUE(viewer.running());
  EXPECT_EQ(viewer.session().steps(), 90);
}

TEST_F(Cabinet, ThePauseMenuSetsTheVolumeAndMutingKeepsIt) {
  for (const Command command :
       {Command::confirm, Command::pause, Command::left, Command::up, Command::right, Command::left}) {
    arcade.command(command);
  }
  EXPECT_EQ(arcade.volume().level(), 9);
  arcade.click({73, 199});
  EXPECT_EQ(arcade.volume().gain(), 0.25f);
  arcade.toggle_sound();
  EXPECT_EQ(arcade.volume().gain(), 0);
  arcade.click({-80, 199});
  EXPECT_EQ(arcade.volume().level(), 5);
}

TEST_F(Cabinet, APauseShowsTheRealScoreAndItDoesNotRollBackAfter) {
  arcade.command(Command::confirm);
  play_until([&] { return world().score > 0; });
  wait(50ms);
  const Effects::State& effects = arcade.session().effects();
  ASSERT_LT(effects.look.score, world().score);
  for (int toggles = 0; toggles < 2; ++toggles) {
    arcade.command(Command::pause);
    wait(tuning::step);
    EXPECT_EQ(effects.look.score, world().score);
    EXPECT_EQ(effects.last_look.score, world().score);
  }
}

TEST_F(Cabinet, ThePilotPlaysToTheEndAndStaysOutOfTheTable) {
  Arcade pilots = open({.seed = 1, .autopilot = true});
  while (pilots.running()) pilots.update(1s);
  EXPECT_TRUE(pilots.session().world().over());
  EXPECT_FALSE(std::filesystem::exists(scores_path));
}

}  // namespace
}  // namespace asteroids
