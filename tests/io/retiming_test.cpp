#include "io/clips.hpp"

namespace twixt::test {
namespace {

TEST(Shift, MakesALateOrEarlyTakeLoop) {
  Clip late;
  ASSERT_TRUE(late.set_track<float>("x", {{8s, 0}, {9500ms, 3}}) && late.set_cues({{9s, "step"}}));
  ASSERT_TRUE(late.shift(-8s) && late.set_wrap(Wrap::loop));
  EXPECT_EQ(late.length(), Time(1500ms));
  EXPECT_EQ(value_of(late.sample("x", 2s)), Numbers{1});
  EXPECT_EQ(late.cues()[0].time, Time(1s));

  Clip early;
  ASSERT_TRUE(early.set_track<float>("x", {{-125ms, 0}, {875ms, 8}}) && early.set_length(2s));
  EXPECT_FALSE(early.set_wrap(Wrap::loop));
  ASSERT_TRUE(early.shift(125ms) && early.set_wrap(Wrap::loop));
  EXPECT_EQ(early.length(), Time(2125ms));
  EXPECT_EQ(value_of(early.sample("x", 500ms)), Numbers{4});
}

TEST(Shift, WhatIsRefusedChangesNothing) {
  Clip clip;
  ASSERT_TRUE(clip.set_track<float>("x", {{2s, 0}, {3s, 3}}) && clip.set_cues({{1s, "step"}}));
  const std::string before = clip.to_json();
  EXPECT_THAT(clip.shift(-2s).error().message, HasSubstr(R"(cue "step")"));
  EXPECT_THAT(clip.shift(Time::endless()).error().message, HasSubstr("past the limit"));
  EXPECT_THAT(clip.trim(2s, 2s).error().message, HasSubstr("after its start"));
  EXPECT_EQ(clip.to_json(), before);
  ASSERT_TRUE(clip.set_track<float>("own", {{0s, 0}}, {.wrap = Wrap::loop}));
  EXPECT_THAT(clip.trim(0s, 1s).error().message, HasSubstr("of its own"));
}

TEST(Trim, KeepsEveryCurveBetweenTheCuts) {
  Clip whole;
  const Quat quarter{0, 0.70710678f, 0, 0.70710678f};
  const std::vector<Key<float>> keys{{0s, 0}, {1s, 4}, {2s, 5}, {2s, 1}, {3s, 2}, {4s, 8}};
  const std::vector<Key<float>> eased{
      {0s, 0, ease::in_quad}, {2s, 1, ease::out_sine}, {3s, 0, ease::in_cubic}, {4s, 1}};
  ASSERT_TRUE(whole.set_track("linear", keys) &&
              whole.set_track("step", keys, {.interpolation = Interpolation::step}) &&
              whole.set_track("smooth", keys, {.interpolation = Interpolation::smooth}) &&
              whole.set_track("~eased", eased) &&
              whole.set_track("~both", eased, {.interpolation = Interpolation::smooth}));
  ASSERT_TRUE(
      whole.set_hermite_track<Vec2>("cubic", {{1s, {0, 1}, {9, 9}, {3, 0}}, {3s, {2, 0}, {0, -4}, {9, 9}}}));
  ASSERT_TRUE(whole.set_track<Quat>("turn", {{0s, {}}, {4s, quarter}}) &&
              whole.set_track<Quat>("~spline", {{0s, {}}, {2s, quarter}, {4s, {0, 1, 0, 0}}},
                                    {.interpolation = Interpolation::smooth}));
  ASSERT_TRUE(whole.set_track<Numbers>("many", {{0s, {0, 1}}, {2s, {1, 3}}, {4s, {4, 0}}},
                                       {.interpolation = Interpolation::smooth}));
  ASSERT_TRUE(whole.set_track<Color>("~tint",
                                     {{0s, {1, 0, 0, 1}}, {2s, {0.5f, 0.5f, 0.5f, 1}}, {4s, {0, 0, 1, 1}}},
                                     {.interpolation = Interpolation::smooth}));
  ASSERT_TRUE(whole.set_cues({{0s, "a"}, {2s, "b"}, {4s, "c"}}));

  for (const auto& [from, to] : {std::pair<Time, Time>{500ms, 3500ms},
                                 {1s, 2s},
                                 {2s, 2500ms},
                                 {2250ms, 2750ms},
                                 {-1s, 500ms},
                                 {5s, 6s}}) {
    Clip part = whole;
    ASSERT_TRUE(part.trim(from, to));
    part = parsed(part.to_json());
    EXPECT_EQ(part.length(), to - from);
    for (const ClipTrack& track : whole.tracks()) {
      for (int i = 0; i <= 50; ++i) {
        const Time time = (to - from) * i / 50;
        ASSERT_THAT(
            value_of(part.sample(track.name, time)),
            near_to(value_of(whole.sample(track.name, from + time)), track.name[0] == '~' ? 1e-3f : 1e-5f))
            << track.name << " from " << from.seconds() << " at " << time.seconds();
      }
    }
  }
  ASSERT_TRUE(whole.trim(500ms, 3500ms));
  EXPECT_THAT(whole.cues(), ElementsAre(Cue{1500ms, "b"}));
}

}  // namespace
}  // namespace twixt::test
