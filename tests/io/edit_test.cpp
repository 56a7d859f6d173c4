#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "io/clips.hpp"

namespace twixt::test {
namespace {

template <class T>
std::vector<Key<T>> keys_of(const Clip& clip, const char* name) {
  const Track<T> track = value_of(clip.track<T>(name));
  return {track.keys().begin(), track.keys().end()};
}

Clip with_cues(Wrap wrap, std::vector<Cue> cues) {
  Clip clip;
  EXPECT_TRUE(clip.set_wrap(wrap) && clip.set_length(2s) && clip.set_cues(std::move(cues)));
  return clip;
}

std::string crossed(const Clip& clip, Time from, Time to, std::size_t limit = 100) {
  std::string text;
  for (const CueHit& hit : clip.cues_between(from, to, limit))
    text += clip.cues()[hit.index].name + io::format_seconds(hit.time) + ' ';
  return text;
}

TEST(ClipSave, AFileThatWasNotEditedIsSavedByteForByte) {
  for (const char* name : {"clips/version-1.json", "clips/commented.json"}) {
    const std::string text = sample_text(name);
    EXPECT_EQ(parsed(text).to_json(), text);
    EXPECT_EQ(parsed(replaced(text, "\n", "\r\n")).to_json(), replaced(text, "\n", "\r\n"));
  }
}

TEST(ClipSave, ABuiltClipIsWrittenInTheShortestNumbers) {
  Clip clip;
  ASSERT_TRUE(clip.set_cues({{frames(1, 60), "go", "say \"hi\"\n"}}));
  ASSERT_TRUE(clip.set_track<Vec2>("at", {{300ms, {1e-7f, 16777216}}, {0s, {0.1f, -2}, ease::out_cubic}},
                                   {.wrap = Wrap::loop}));
  ASSERT_TRUE(clip.set_hermite_track<Numbers>("face", {{0s, {1}, {2}, {3}}}));
  ASSERT_TRUE(clip.set_extra("own", "{\"a\": [1,2,], /* no */}"));
  ASSERT_TRUE(clip.set_length(1s));
  ASSERT_TRUE(clip.set_name("new"));
  const Scratch scratch;
  ASSERT_TRUE(clip.save(scratch / "клип.json"));
  EXPECT_EQ(contents(scratch / "клип.json"), R"({
  "twixt": 1,
  "own": {"a": [1, 2]},
  "name": "new",
  "length": 1,
  "tracks": {
    "at": {"type": "vec2", "wrap": "loop", "keys": [
      {"time": 0, "value": [0.1, -2], "ease": "out_cubic"},
      {"time": 0.3, "value": [1e-07, 16777216]}
    ]},
    "face": {"type": "floats", "interpolation": "hermite", "keys": [
      {"time": 0, "value": [1], "in": [2], "out": [3]}
    ]}
  },
  "cues": [
    {"time": 0.016666667, "name": "go", "data": "say \"hi\"\n"}
  ]
}
)");
}

TEST(ClipSave, AnyFloatAndAnyTickComeBackWithTheSameBits) {
  std::mt19937_64 random(1);
  std::vector<Key<float>> keys{
      {0s, -0.f}, {0s, std::numeric_limits<float>::denorm_min()}, {0s, std::numeric_limits<float>::max()}};
  Time time;
  while (keys.size() < 5000) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    time +=
        Time::from_ticks(static_cast<std::int64_t>(random() % (std::uint64_t{380} * Time::ticks_per_second)));
    if (std::isfinite(value)) keys.push_back({time, value});
  }
  // The first key's unit is taken by all the new ones.
  for (const std::string zero : {"0", "\"0ms\""}) {
    Clip clip = parsed(R"({"twixt": 1, "tracks": {"a": {"type": "float", "keys": [{"value": 0, "time": )" +
                       zero + "}]}}}");
    ASSERT_TRUE(clip.set_track("a", keys));
    const std::vector<Key<float>> read = keys_of<float>(parsed(clip.to_json()), "a");
    ASSERT_EQ(read.size(), keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      ASSERT_EQ(read[i].time.ticks(), keys[i].time.ticks());
      ASSERT_EQ(std::bit_cast<std::uint32_t>(read[i].value), std::bit_cast<std::uint32_t>(keys[i].value));
    }
  }
}

TEST(ClipSave, TangentsOfColoursAndRotationsSurvive) {
  const std::vector<HermiteKey<Color>> colors{{0s, {1, 0, 0}, {}, {{0.5, -0.25, 0.125, -1}}},
                                              {1s, {0, 0, 1}}};
  const std::vector<HermiteKey<Quat>> turns{{0s, {}, {}, {{1, 2, 3, 4}}}, {1s, {0, 1, 0, 0}}};
  Clip clip;
  ASSERT_TRUE(clip.set_hermite_track("color", colors) && clip.set_hermite_track("turn", turns));
  const Clip again = parsed(clip.to_json());
  EXPECT_EQ(value_of(again.track<Color>("color")).at(300ms), Track<Color>::make_hermite(colors)->at(300ms));
  EXPECT_EQ(value_of(again.track<Quat>("turn")).at(300ms), Track<Quat>::make_hermite(turns)->at(300ms));
}

TEST(ClipEdit, ChangingAKeyChangesOneLineAndKeepsWhatIsUnknown) {
  const std::string text = sample_text("clips/version-1.json");
  Clip clip = parsed(text);
  std::vector<Key<float>> sizes = keys_of<float>(clip, "hand.size");
  sizes[0].time = 125ms;
  ASSERT_TRUE(clip.set_track("hand.size", sizes, clip.tracks()[3].options));
  std::string expected = replaced(text, R"("time": 0, "value": 0.1)", R"("time": 0.125, "value": 0.1)");
  EXPECT_EQ(clip.to_json(), expected);

  std::vector<Key<Color>> colors = keys_of<Color>(clip, "hand.color");
  colors[0].value = {0, 1, 0};
  ASSERT_TRUE(clip.set_track("hand.color", colors));
  expected = replaced(expected, "#ff8800", "#00ff00");
  EXPECT_EQ(clip.to_json(), expected);

  std::vector<Cue> cues(clip.cues().begin(), clip.cues().end());
  cues[1].time = 750ms;
  ASSERT_TRUE(clip.set_cues(cues) && clip.rename_track("hand.size", "grip"));
  EXPECT_EQ(clip.to_json(), replaced(replaced(expected, R"("time": 0.5, "name")", R"("time": 0.75, "name")"),
                                     "hand.size", "grip"));
}

TEST(ClipEdit, CommentsStayWithTheirKeysOrAreAllRemoved) {
  const std::string text = sample_text("clips/commented.json");
  Clip clip = parsed(text);
  std::vector<Key<Angle>> keys = keys_of<Angle>(clip, "door");
  keys.push_back({1s, degrees(95)});
  ASSERT_TRUE(clip.set_track("door", keys));
  EXPECT_EQ(clip.to_json(),
            replaced(text, R"({"time": "1.5s")", "{\"time\": 1, \"value\": 95},\n      {\"time\": \"1.5s\""));
  clip.remove_comments();
  EXPECT_THAT(replaced(clip.to_json(), "http://example//a.wav", ""), Not(HasSubstr("/")));
}

TEST(ClipEdit, TracksFollowTheClipsLengthAndWrapAndCopiesDoNot) {
  Clip clip;
  ASSERT_TRUE(clip.set_track<float>("a", {{0s, 0}, {1s, 10}}) && clip.set_wrap(Wrap::loop));
  const Clip before = clip;
  EXPECT_EQ(value_of(clip.sample("a", 1250ms)), Numbers{2.5f});
  ASSERT_TRUE(clip.set_track<float>("b", {{2s, 0}}));
  EXPECT_EQ(value_of(clip.sample("a", 1250ms)), Numbers{7.5f});
  EXPECT_EQ(value_of(before.sample("a", 1250ms)), Numbers{2.5f});

  ASSERT_TRUE(clip.set_length(5s) && clip.set_length(std::nullopt) &&
              clip.set_track<float>("b", {{1500ms, 7}}));
  EXPECT_EQ(clip.length(), Time(1500ms));
  EXPECT_TRUE(clip.remove_track("a"));
  EXPECT_FALSE(clip.remove_track("a"));
  EXPECT_EQ(value_of(clip.sample("b", 0s)), Numbers{7});
  EXPECT_TRUE(clip.remove_track("b"));
  EXPECT_EQ(clip.length(), Time{});
}

TEST(ClipEdit, WhatNoFileCouldHoldIsRefusedAndChangesNothing) {
  Clip clip = parsed(sample_text("clips/commented.json"));
  ASSERT_TRUE(clip.set_track<float>("early", {{-1s, 0}}));
  const std::string before = clip.to_json();
  const std::vector<std::pair<Result<void>, const char*>> refusals{
      {clip.set_track<float>("door", {}), "at least one key"},
      {clip.set_track<float>("door", {{0s, 0}, {1s, std::nanf("")}}), "keys[1]: the value is not finite"},
      {clip.set_track<float>("door", {{Time::endless(), 0}}), "past the limit"},
      {clip.set_track<float>("door", {{0s, 0, ease::custom([](float t) { return t; })}}), "custom ease"},
      {clip.set_track<float>("door", {{0s, 0, ease::steps(0)}}), "step"},
      {clip.set_track<float>("door", {{0s, 0}}, {.interpolation = Interpolation::hermite}), "tangents"},
      {clip.set_track<float>("\xFF", {{0s, 0}}), "not UTF-8"},
      {clip.set_track<Numbers>("door", {{0s, {1, 2}}, {1s, {1}}}), "count of numbers"},
      {clip.set_track<Quat>("door", {{0s, {0, 0, 0, 0}}}), "not a rotation"},
      {clip.rename_track("door", "early"), "already has"},
      {clip.rename_track("dor", "gate"), R"(did you mean "door")"},
      {clip.set_wrap(Wrap::loop), "negative"},
      {clip.set_length(-1s), "negative"},
      {clip.set_cues({{seconds(std::nan(""))}}), "not a number"},
      {clip.set_extra("Tracks", "1"), "a key of the clip format"},
      {clip.set_extra("own", "1, 2"), "not one JSON value"},
      {clip.set_extra("own", R"({"a": 1, "a": 2})"), "repeated"},
      {clip.set_extra("own", std::string(64, '[') + std::string(64, ']')), "levels"},
  };
  for (const auto& [result, cause] : refusals) EXPECT_THAT(result.error().message, HasSubstr(cause));
  EXPECT_EQ(clip.to_json(), before);
}

TEST(ClipEdit, ALongExtraTakesALineForEachItemAndCanBeRemoved) {
  const std::string item = '"' + std::string(60, 'x') + '"';
  Clip clip;
  ASSERT_TRUE(clip.set_extra("own", '[' + item + ",[" + item + "]]"));
  EXPECT_THAT(clip.to_json(), HasSubstr("  \"own\": [\n    " + item + ",\n    [" + item + "]\n  ],\n"));
  ASSERT_TRUE(clip.set_extra("OWN", std::nullopt));
  EXPECT_EQ(clip.to_json(), Clip().to_json());
}

TEST(ClipCues, AreCrossedInOrderOverLoopsAndBackwards) {
  const std::vector<Cue> cues{{2s, "end"}, {0s, "start"}, {500ms, "mid"}, {3s, "never"}};
  const Clip loop = with_cues(Wrap::loop, cues);
  EXPECT_EQ(crossed(loop, 0s, 2500ms), "start0 mid0.5 end2 start2 mid2.5 ");
  EXPECT_EQ(crossed(loop, 2500ms, 0s), "mid2.5 start2 end2 mid0.5 start0 ");
  EXPECT_EQ(crossed(loop, 86400s, 86401s), "mid86400.5 ");
  EXPECT_EQ(crossed(loop, 1s, Time::endless(), 2), "end2 start2 ");
  EXPECT_EQ(crossed(loop, -5s, 0s) + crossed(loop, 500ms, 500ms) + crossed(loop, seconds(std::nan("")), 1s),
            "");
  EXPECT_EQ(crossed(with_cues(Wrap::clamp, cues), 0s, Time::endless()), "start0 mid0.5 end2 ");
  EXPECT_EQ(crossed(with_cues(Wrap::ping_pong, cues), 1s, 5s), "end2 start4 mid4.5 ");
  EXPECT_EQ(crossed(with_cues(Wrap::clamp, {{250ms, "step", "", Wrap::loop, 1s}}), 0s, 3s),
            "step0.25 step1.25 step2.25 ");
}

TEST(ClipCues, SmallStepsGiveTheSameCrossingsAsOneLargeOne) {
  const Clip clip = with_cues(Wrap::loop, {{0s, "a"}, {500ms, "b"}, {2s, "c"}, {100ms, "d", "", {}, 300ms}});
  std::string stepped;
  for (int frame = -3; frame < 300; ++frame)
    stepped += crossed(clip, frames(frame, 60), frames(frame + 1, 60));
  EXPECT_EQ(stepped, crossed(clip, 0s, 5s));
  EXPECT_EQ(clip.cues_between(0s, 5s).size(), 3U + 3 + 2 + 17);
}

TEST(ClipSave, KeepsHowColoursUnitsAndEasesAreSpelt) {
  const auto with_key = [](const std::string& key) {
    return parsed(R"({"twixt": 1, "tracks": {"c": {"type": "color", "keys": [)" + key + "]}}}");
  };
  for (const char* key : {R"({"time": "1.5 s", "value": "#FF8800"})", R"({"time": "20MS", "value": "#f80"})",
                          R"({"time": "2 Seconds", "value": "#F80f", "ease": "power2.out"})",
                          R"({"time": "1sec", "value": "#Ff8800fF", "ease": [0.17, 0.67, 0.83, 0.67]})"}) {
    EXPECT_THAT(with_key(key).to_json(), HasSubstr(key));
  }
  Clip clip = with_key(R"({"time": 0, "value": "#F80"})");
  ASSERT_TRUE(clip.set_track<Color>("c", {{0s, {0, 0, 1, 1}}, {1s, {0, 171.f / 255, 1, 0}}}));
  EXPECT_THAT(clip.to_json(), testing::AllOf(HasSubstr(R"("#00F")"), HasSubstr(R"("#00ABFF00")")));
}

TEST(ClipEdit, TracksKeepTheirOrderAndTheLengthFollowsAsTheyAreRemoved) {
  Clip clip;
  for (const int end : {3, 1, 3, 2})
    ASSERT_TRUE(clip.set_track<float>(std::to_string(clip.tracks().size()), {{seconds(end), 0}}));
  ASSERT_TRUE(clip.remove_track("0"));
  EXPECT_EQ(clip.length(), Time(3s));
  ASSERT_TRUE(clip.rename_track("2", "z") && clip.set_track<float>("0", {{0s, 0}}));
  std::string order;
  for (const ClipTrack& track : clip.tracks()) order += track.name;
  EXPECT_EQ(order, "1z30");
  ASSERT_TRUE(clip.remove_track("z"));
  EXPECT_EQ(clip.length(), Time(2s));
}

TEST(ClipCues, SmallStepsEitherWayGiveWhatOneLongStepGivesAlsoAfterAnEdit) {
  Clip clip;
  ASSERT_TRUE(clip.set_cues({{0s, "a"},
                             {300ms, "b"},
                             {1s, "c"},
                             {100ms, "d", "", Wrap::loop, 350ms},
                             {200ms, "e", "", Wrap::clamp}}));
  for (const auto& [wrap, count] : {std::pair{Wrap::clamp, 16U}, {Wrap::loop, 26U}, {Wrap::ping_pong, 20U}}) {
    ASSERT_TRUE(clip.set_wrap(wrap));
    const std::vector<CueHit> all = clip.cues_between(0s, 4s);
    EXPECT_EQ(all.size(), count);
    for (const int steps : {5, 40, 64}) {
      std::vector<CueHit> forwards;
      std::vector<CueHit> backwards;
      for (int i = 0; i < steps; ++i) {
        const Time step = Time(4s) / steps;
        for (const CueHit& hit : clip.cues_between(step * i, step * (i + 1))) forwards.push_back(hit);
        for (const CueHit& hit : clip.cues_between(4s - step * i, 4s - step * (i + 1)))
          backwards.insert(backwards.begin(), hit);
      }
      EXPECT_EQ(forwards, all);
      EXPECT_EQ(backwards, all);
    }
  }
  ASSERT_TRUE(clip.set_cues({{1s, "only"}}));
  EXPECT_EQ(clip.cues_between(0s, 4s).size(), 2U);
}

}  // namespace
}  // namespace twixt::test
