#include "rig/figures.hpp"

namespace twixt::rig::test {
namespace {

struct Cues : testing::Test {
  Skeleton skeleton = chain(1);
  Mixer mixer{skeleton};

  Animation with(Wrap wrap, std::initializer_list<Cue> cues, Time length = 1s) const {
    return slide(skeleton, 1, length, wrap).with_cues(cues);
  }
  Animation marked(Wrap wrap) const { return with(wrap, {{0s, "a"}, {500ms, "b"}, {1s, "c"}}); }

  std::string heard(Time dt, int steps = 1) {
    std::string names;
    for (int i = 0; i < steps; ++i) {
      EXPECT_TRUE(mixer.update(dt * (i + 1) / steps - dt * i / steps));
      for (const Cue* cue : mixer.cues()) names += cue->name;
    }
    return names;
  }

  // The same whatever the steps.
  void expect_heard(Time dt, const std::string& names) {
    const Mixer start = mixer;
    for (const int steps : {1, 2, 7, 20, 333}) {
      mixer = start;
      EXPECT_EQ(heard(dt, steps), names) << "in " << steps << " steps";
    }
  }
};

TEST_F(Cues, ComeOnceForEachCrossing) {
  mixer.play(marked(Wrap::clamp));
  EXPECT_EQ(heard(0s), "");
  expect_heard(5s, "abc");
  mixer.play(marked(Wrap::loop));
  expect_heard(2500ms, "abcabcab");
  mixer.play(marked(Wrap::ping_pong));
  expect_heard(2500ms, "abcab");
}

TEST_F(Cues, ComeInReverseOrderBackwards) {
  mixer.play(marked(Wrap::clamp), {.rate = -1});
  expect_heard(5s, "cba");
  mixer.play(marked(Wrap::loop), {.rate = -2});
  mixer.seek(900ms);
  expect_heard(1s, "bacbac");
}

TEST_F(Cues, AreSkippedByASeekAndHeardAgainAfterOne) {
  mixer.play(marked(Wrap::clamp));
  mixer.seek(600ms);
  EXPECT_EQ(heard(100ms), "");
  mixer.seek(0s);
  EXPECT_EQ(heard(600ms), "ab");
}

TEST_F(Cues, ComeOnlyFromDestinationsAndMergeAcrossLayers) {
  mixer.play(with(Wrap::loop, {{100ms, "old"}}));
  mixer.play(with(Wrap::loop, {{300ms, "a"}, {600ms, "b"}}), {.fade = 5s});
  mixer.play(with(Wrap::loop, {{400ms, "x"}}), {.rate = 2, .layer = mixer.add_layer()});
  expect_heard(1300ms, "xabxxa");
}

TEST_F(Cues, FollowAQueueWithoutBeginningAnotherCycle) {
  mixer.play(marked(Wrap::loop), {.rate = 3});
  mixer.queue(*Animation::make(skeleton, {}, {.cues = {{0s, "-"}}}));
  mixer.queue(with(Wrap::clamp, {{0s, "x"}, {1s, "y"}}));
  expect_heard(3s, "abc-xy");
}

TEST_F(Cues, ComeOnceFromAnAnimationOfNoLength) {
  mixer.play(*Animation::make(skeleton, {}, {.wrap = Wrap::loop, .cues = {{0s, "a"}}}));
  expect_heard(1s, "a");
}

TEST_F(Cues, ComeFromTheHeaviestOfABlendSpaceThoughItsPositionMoves) {
  mixer.play(*BlendSpace::make(
      {{with(Wrap::loop, {{1s, "w"}}, 2s), {0, 0}}, {with(Wrap::loop, {{500ms, "r"}}), {1, 0}}}));
  EXPECT_EQ(heard(1s), "w");
  for (const float x : {0.1f, 0.3f, 0.f}) {
    mixer.set_position({x, 0});
    EXPECT_EQ(heard(Time::from_ticks(1)), "");
  }
  mixer.set_position({0.75f, 0});
  expect_heard(2600ms, "rr");
}

TEST_F(Cues, OutliveTheirAnimationUntilTheNextUpdate) {
  mixer.play(with(Wrap::loop, {{100ms, "a name that is too long to lie inside a string"}}));
  mixer.update(3s);
  int count = 0;
  for (const Cue* cue : mixer.cues()) {
    mixer.play(marked(Wrap::loop));
    count += cue->name.ends_with("string");
  }
  EXPECT_EQ(count, 3);
}

TEST_F(Cues, StopAtTheirLimitAndSaySo) {
  mixer.play(with(Wrap::loop, {{1ms, "a"}}, 2ms));
  EXPECT_THAT(refusal_of(mixer.update(100'000h)), HasSubstr("only 1000000"));
  EXPECT_EQ(mixer.cues().size(), Mixer::max_cues);
  EXPECT_EQ(mixer.time(), Time{100'000h});
}

}  // namespace
}  // namespace twixt::rig::test
