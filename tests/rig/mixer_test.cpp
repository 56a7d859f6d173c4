#include <thread>

#include "rig/figures.hpp"
#include "support/allocations.hpp"

namespace twixt::rig::test {
namespace {

// Gives a mixer random commands of every kind.
class Director {
 public:
  Director() {
    Dice dice(17);
    for (int i = 0; i < 6; ++i) {
      clips_.push_back(random_animation(skeleton_, dice, Time{300ms} * (i + 1))
                           .with_wrap(static_cast<Wrap>(i % 3))
                           .with_cues({{0s, "a"}, {200ms, std::to_string(i)}}));
      differences_.push_back(clips_.back().additive());
    }
    spaces_.push_back(*BlendSpace::make({{clips_[1], {0, 0}}, {clips_[4], {1, 0}}, {clips_[2], {0, 1}}}));
  }

  Mixer start() const {
    Mixer mixer{skeleton_};
    mixer.add_layer({.mask = Mask::subtree(skeleton_, 10, 0.8f)});
    mixer.add_layer({.additive = true});
    mixer.set_root(0);
    return mixer;
  }

  void command(Mixer& mixer, Dice& dice) const {
    const PlaySettings settings{.fade = dice.one_in(5) ? Time{} : dice.up_to(1s),
                                .rate = dice.real(-1, 2),
                                .layer = dice.roll(0, 2),
                                .restart = dice.one_in(3),
                                .inertial = dice.one_in(5),
                                .keep_phase = dice.one_in(5)};
    const Animation& clip = dice.pick(settings.layer == 2 ? differences_ : clips_);
    switch (dice.roll(0, 8)) {
      case 0: mixer.queue(clip, settings); break;
      case 1: mixer.stop(settings); break;
      case 2: mixer.play(spaces_[0], {.fade = settings.fade}); break;
      case 3: mixer.set_position({dice.real(0, 1), dice.real(0, 1)}); break;
      case 4: mixer.set_layer_weight(settings.layer, dice.real(0, 1)); break;
      default: mixer.play(clip, settings);
    }
  }

  Mixer play(Mixer mixer, std::uint64_t seed, int frames) const {
    Dice dice(seed);
    for (int i = 0; i < frames; ++i) {
      command(mixer, dice);
      mixer.update(dice.up_to(100ms));
    }
    return mixer;
  }

 private:
  Skeleton skeleton_ = chain(20);
  std::vector<Animation> clips_, differences_;
  std::vector<BlendSpace> spaces_;
};

TEST(Mixer, RunsItsTimeAtItsRateAndStopsAtTheEnd) {
  const Skeleton skeleton = chain(1);
  Mixer mixer{skeleton};
  EXPECT_TRUE(mixer.done());
  mixer.play(slide(skeleton, 4, 4s), {.rate = 0.5});
  for (int i = 0; i < 120; ++i) mixer.update(frames(1, 60));
  EXPECT_EQ(mixer.time(), Time{1s});
  mixer.set_rate(4);
  mixer.update(500ms);
  EXPECT_EQ(x_of(mixer), 3);
  EXPECT_FALSE(mixer.done());
  mixer.update(9s);
  EXPECT_TRUE(mixer.done());
  EXPECT_EQ(mixer.time(), Time{4s});
  mixer.set_rate(-1);
  mixer.update(1s);
  EXPECT_EQ(x_of(mixer), 3);
  mixer.seek(2s);
  EXPECT_EQ(x_of(mixer), 2);
}

TEST(Mixer, ReachesTheSameStateInOneUpdateAsInMany) {
  const Director director;
  Dice dice(18);
  Mixer mixer = director.start();
  for (int round = 0; round < 600; ++round) {
    for (int i = dice.roll(1, 4); i > 0; --i) director.command(mixer, dice);
    Mixer stepped = mixer;
    Time total;
    Transform path;
    std::vector<std::string> cues, all_cues;
    for (int i = 0; i < 5; ++i) {
      const Time dt = dice.up_to(200ms);
      total += dt;
      stepped.update(dt);
      path = path.moved_by(stepped.root_motion());
      for (const Cue* cue : stepped.cues()) cues.push_back(cue->name);
    }
    mixer.update(total);
    for (const Cue* cue : mixer.cues()) all_cues.push_back(cue->name);
    ASSERT_TRUE(identical(mixer.pose(), stepped.pose())) << round;
    ASSERT_EQ(all_cues, cues) << round;
    ASSERT_TRUE(close(mixer.root_motion(), path, 1e-4)) << round;
  }
}

TEST(Mixer, RollsBackByCopying) {
  const Director director;
  const Mixer saved = director.play(director.start(), 1, 100);
  Mixer reused = director.play(director.start(), 2, 100);
  reused = saved;
  const Mixer first = director.play(saved, 3, 10), second = director.play(reused, 3, 10);
  EXPECT_TRUE(identical(first.pose(), second.pose()));
  EXPECT_FALSE(identical(first.pose(), saved.pose()));
  EXPECT_EQ(first.root_motion(), second.root_motion());
}

TEST(Mixer, SharesAnimationsWithOneOnAnotherThread) {
  const Director director;
  Mixer theirs = director.start();
  std::thread other([&] { theirs = director.play(theirs, 4, 500); });
  const Mixer ours = director.play(director.start(), 4, 500);
  other.join();
  EXPECT_TRUE(identical(ours.pose(), theirs.pose()));
}

TEST(Mixer, AllocatesNothingOnceWarm) {
  const Director director;
  const Mixer start = director.start();
  Mixer mixer = start, saved = start;
  const auto run = [&] {
    Dice dice(19);
    mixer = start;
    for (int i = 0; i < 1000; ++i) {
      director.command(mixer, dice);
      mixer.update(dice.up_to(50ms));
      saved = mixer;
    }
  };
  run();
  EXPECT_EQ(twixt::test::allocations_in(run), 0U);
}

TEST(Mixer, MakesRoomForItsQueueBeforeItsUpdates) {
  const Skeleton skeleton = chain(9);
  Mixer mixer{skeleton};
  mixer.play(hold(skeleton, 0));
  for (int i = 0; i < 40; ++i) {
    mixer.queue(hold(skeleton, 1).with_cues({{500ms, "step"}}), {.fade = 100s, .inertial = i == 30});
  }
  EXPECT_EQ(twixt::test::allocations_in([&] {
              while (!mixer.done()) mixer.update(100ms);
            }),
            0U);
}

TEST(Mixer, RefusesBadInputAndChangesNothing) {
  const Skeleton skeleton = chain(1);
  const Animation other = hold(skeleton, 5);
  Mixer mixer{skeleton};
  EXPECT_THAT(refusal_of(mixer.seek(1s)), HasSubstr("nothing is playing"));
  mixer.play(slide(skeleton, 1, 1s));
  EXPECT_THAT(refusal_of(mixer.play(hold(chain(2), 5))), HasSubstr("another skeleton"));
  EXPECT_THAT(refusal_of(mixer.play(other, {.fade = -1s})), HasSubstr("the fade is negative"));
  EXPECT_THAT(refusal_of(mixer.play(other, {.fade = Time::endless()})), HasSubstr("the fade is not finite"));
  EXPECT_THAT(refusal_of(mixer.play(other, {.rate = not_a_number})), HasSubstr("the rate is not finite"));
  EXPECT_THAT(refusal_of(mixer.queue(other, {.layer = 1})), HasSubstr("no layer 1"));
  EXPECT_THAT(refusal_of(mixer.stop({.ease = ease::steps(0)})), HasSubstr("stop: "));
  EXPECT_THAT(refusal_of(mixer.set_layer_weight(0, not_a_number)), HasSubstr("not finite"));
  EXPECT_THAT(refusal_of(mixer.seek(seconds(not_a_number))), HasSubstr("not valid"));
  EXPECT_EQ(refusal_of(mixer.update(-1s)), "update: dt is negative");
  EXPECT_THAT(refusal_of(mixer.update(seconds(not_a_number))), HasSubstr("not finite"));
  mixer.update(500ms);
  EXPECT_EQ(x_of(mixer), 0.5f);

  const Mixer taken = std::move(mixer);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  EXPECT_THAT(refusal_of(mixer.update(1s)), HasSubstr("moved from"));
}

TEST(Mixer, SaturatesAtTheEndOfItsRange) {
  const Skeleton skeleton = chain(1);
  const Animation brief = slide(skeleton, 1, Time::from_ticks(3), Wrap::loop);
  const Animation vast = slide(skeleton, 1, 800'000h, Wrap::ping_pong).with_cues({{1s, "a"}});
  for (const double rate : {1e9, -1e9, 1e-300}) {
    for (const BlendSpace& space :
         {*BlendSpace::make({{brief}, {vast, {1, 0}}}), *BlendSpace::make({{vast}})}) {
      Mixer mixer{skeleton};
      mixer.set_root(0);
      mixer.set_position({1e-12f, 0});
      mixer.play(brief, {.rate = rate});
      mixer.seek(-Time::endless());
      mixer.queue(space, {.rate = rate});
      mixer.queue(vast, {.rate = rate});
      for (int i = 0; i < 3; ++i) mixer.update(800'000h);
      EXPECT_TRUE(std::isfinite(x_of(mixer) + mixer.root_motion().translation.x));
    }
  }
}

}  // namespace
}  // namespace twixt::rig::test
