// Runs the code of docs/recipes.md, and expects what the text beside each recipe promises.

// It comes first, so that the page must show every #include that it needs.
#include "recipes.inc"

#include <gtest/gtest.h>

#include <cmath>

namespace {

struct Recipes : testing::Test {
  Animator anim{{.on_error = [](const Error& error) { ADD_FAILURE() << error.message; }}};
};

TEST_F(Recipes, ANewFadeTakesOverWithNoJump) {
  Widget widget;
  fade(anim, widget, 0);
  anim.update(100ms);
  fade(anim, widget, 1);
  EXPECT_EQ(widget.opacity(), 0.5f);
  anim.update(100ms);
  EXPECT_EQ(widget.opacity(), 0.75f);
}

TEST_F(Recipes, TheMenuSlidesInOrderAndRunsEitherWay) {
  std::vector<Entry> entries(3);
  const Handle slide = slide_in(anim, entries);
  anim.update(40ms);
  EXPECT_GT(entries[0].x, -300);
  EXPECT_EQ(entries[2].x, -300);
  for (const bool open : {false, true, true, false}) {
    set_open(anim, slide, open);
    anim.update(1s);
    for (const Entry& entry : entries) EXPECT_EQ(entry.x, open ? 0 : -300);
  }
}

TEST_F(Recipes, AToastWaitsForTheOneBefore) {
  Toast toast;
  notify(anim, toast, "first");
  notify(anim, toast, "second");
  for (const char* text : {"first", "second"}) {
    anim.update(2300ms);
    EXPECT_EQ(toast.text, text);
    EXPECT_EQ(toast.alpha, 0.5f);
    anim.update(100ms);
  }
  EXPECT_EQ(anim.size(), 0U);
}

TEST_F(Recipes, RewardsThatOverlapAddUp) {
  int score = 0;
  reward(anim, score, 80);
  anim.update(300ms);
  EXPECT_EQ(score, 70);
  reward(anim, score, 5);
  anim.update(1s);
  EXPECT_EQ(score, 85);
}

TEST_F(Recipes, TheCameraMovesBeneathItsShake) {
  Vec2 camera;
  shake(anim, camera);
  anim.update(50ms);
  look_at(anim, camera, {100, 50});
  EXPECT_NE(camera.x, 100);
  EXPECT_NEAR(camera.x, 100, 8);
  anim.update(350ms);
  EXPECT_EQ(camera, (Vec2{100, 50}));
}

TEST_F(Recipes, ASecondFlashEndsOnWhite) {
  Color tint{1, 1, 1};
  flash(anim, tint);
  anim.update(50ms);
  flash(anim, tint);
  EXPECT_EQ(tint, (Color{1, 0, 0}));
  anim.update(150ms);
  EXPECT_EQ(tint, (Color{1, 1, 1}));
}

TEST_F(Recipes, TheWorldSlowsAndPausesButTheMenuDoesNot) {
  Vec2 ball;
  kick(anim, ball, {8, 0});
  slow_down_briefly(anim);
  EXPECT_EQ(world_dt(anim, 1s), Time{250ms});
  anim.update(2250ms);
  EXPECT_EQ(ball.x, 6);

  Widget menu;
  pause_world(anim);
  fade(anim, menu, 0);
  anim.update(1s);
  EXPECT_EQ(world_dt(anim, 1s), Time{});
  EXPECT_EQ(ball.x, 6);
  EXPECT_EQ(menu.opacity(), 0);
}

TEST_F(Recipes, ASkippedCutsceneLeavesOutOnlyItsSound) {
  Stage watched;
  play_intro(anim, watched);
  anim.update(2500ms);
  EXPECT_EQ(watched.creaks, 1);
  EXPECT_FALSE(watched.player_may_move);

  Stage skipped;
  anim.finish(play_intro(anim, skipped));
  EXPECT_EQ(skipped.camera.x, 400);
  EXPECT_EQ(skipped.gate, 90);
  EXPECT_EQ(skipped.creaks, 0);
  EXPECT_TRUE(skipped.player_may_move);
}

TEST_F(Recipes, PlayingEveryFrameDoesNotRestartTheFade) {
  Man man;
  animate(man, false, 1s);
  for (int frame = 0; frame < 6; ++frame) animate(man, true, frames(1, 60));
  EXPECT_FLOAT_EQ(man.mixer.weight(man.run), 0.5f);
}

TEST_F(Recipes, TheWaveMovesOnlyTheArm) {
  Man man;
  Man plain;
  const auto runs_with = [&](const char* name) {
    const int joint = *man.model.skeleton.find(name);
    const Quat a = man.mixer.pose().get(joint).rotation;
    const Quat b = plain.mixer.pose().get(joint).rotation;
    return std::abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) > 0.9999f;
  };
  const int arm = add_arm_layer(man);
  wave(man, arm);
  for (Man* each : {&man, &plain}) animate(*each, true, 1s);
  EXPECT_FALSE(runs_with("right_shoulder"));
  EXPECT_TRUE(runs_with("right_knee"));

  lower_arm(man, arm);
  for (Man* each : {&man, &plain}) animate(*each, true, 150ms);
  EXPECT_TRUE(runs_with("right_shoulder"));
}

TEST_F(Recipes, RootMotionCarriesTheManAtHisSpeed) {
  Man man;
  prepare(man);
  animate(man, true, 1s);
  rig::Transform place;
  int footsteps = 0;
  for (int frame = 0; frame < 180; ++frame) {
    animate(man, true, frames(1, 60));
    after_update(man, place, footsteps);
  }
  EXPECT_NEAR(place.translation.z, 3 * 3.5, 0.01);
  EXPECT_EQ(footsteps, 10);
}

TEST_F(Recipes, ALoadGoesOnFromTheSaveAndABadFileLosesNothing) {
  const std::filesystem::path path = TWIXT_RECIPES_SAVE;
  auto level = std::make_unique<Level>();
  open_door(*level);
  level->anim.update(500ms);
  ASSERT_TRUE(save(*level, path));
  level->anim.update(1s);
  ASSERT_TRUE(load(level, path));
  EXPECT_EQ(level->door, 45);

  ASSERT_TRUE(io::save_file(path, R"({"twixt_animator": 1, "targ)"));
  EXPECT_FALSE(load(level, path));
  level->anim.update(500ms);
  EXPECT_EQ(level->door, 90);
  EXPECT_EQ(level->chimes, 1);
}

TEST_F(Recipes, AKeptDoorIsSavedAtRestAndDoesNotChimeAgain) {
  auto level = std::make_unique<Level>();
  open_door(*level);
  level->anim.update(2s);
  ASSERT_TRUE(save(*level, TWIXT_RECIPES_SAVE));
  ASSERT_TRUE(load(level, TWIXT_RECIPES_SAVE));
  level->anim.update(1s);
  EXPECT_EQ(level->door, 90);
  EXPECT_EQ(level->chimes, 0);
}

}  // namespace
