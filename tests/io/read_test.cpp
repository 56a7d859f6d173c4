#include <clocale>
#include <cstdlib>

#include "io/clips.hpp"

namespace twixt::test {
namespace {

using ::testing::StartsWith;

std::string with_keys(const std::string& type, const std::string& keys) {
  return R"({"twixt": 1, "tracks": {"a": {"type": ")" + type + R"(", "keys": [)" + keys + "]}}}";
}

std::string with_value(const std::string& type, const std::string& value) {
  return with_keys(type, R"({"time": 0, "value": )" + value + "}");
}

std::string with_time(const std::string& time) {
  return with_keys("float", R"({"value": 0, "time": )" + time + "}");
}

std::string with_top(const std::string& members) { return R"({"twixt": 1, "tracks": {}, )" + members + "}"; }

/// All that a clip gives to a game.
std::string behaviour(const Clip& clip) {
  std::ostringstream text;
  text << std::hexfloat << clip.name() << clip.length().ticks();
  for (const ClipTrack& track : clip.tracks()) {
    text << track.name << track.options.label;
    for (const Time time : {100ms, 700ms, 2500ms, 3300ms}) {
      for (const float number : value_of(clip.sample(track.name, time))) text << ' ' << number;
    }
  }
  for (const CueHit& hit : clip.cues_between(0s, 5s)) text << hit.time.ticks() << clip.cues()[hit.index].data;
  return text.str();
}

template <class Unit>
std::string encoded(std::basic_string_view<Unit> text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t i = 0; i < sizeof unit; ++i)
      bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof unit - 1 - i : i));
  }
  return bytes;
}

TEST(ClipFile, TheSampleOfVersion1OpensWhole) {
  io::Report report;
  const Clip clip = value_of(Clip::load(TWIXT_TEST_DIR "/io/samples/clips/version-1.json", &report));
  EXPECT_THAT(listed(report.warnings), IsEmpty());
  EXPECT_EQ(clip.name(), "wave");
  EXPECT_EQ(clip.length(), Time(3s));
  EXPECT_EQ(clip.wrap(), Wrap::loop);
  ASSERT_EQ(clip.tracks().size(), 9U);
  EXPECT_EQ(clip.tracks()[7].options.label, "手");
  EXPECT_EQ(clip.extra("AUTHOR"), R"({"name": "Ада", "tools": ["pen", 2.50]})");
  EXPECT_THAT(clip.cues(),
              ElementsAre(Cue{250ms, "tick", R"({"gain": 0.5})", {}, 2s}, Cue{500ms, "sound", "step.wav"}));

  const auto at = [&](const char* name, Time time) { return value_of(clip.sample(name, time)); };
  EXPECT_EQ(value_of(clip.track<Vec3>("hand.position")).at(4500ms), (Vec3{0, 2, 0}));
  EXPECT_THAT(at("hand.position", 500ms), near_to({0, 1 + 7.f / 27, 0}));  // smoothstep of a third
  EXPECT_EQ(at("hand.color", 0s), (Numbers{1, 136.f / 255, 0, 1}));
  EXPECT_THAT(at("hand.tint", 500ms), near_to({0.5f, 0.25f, 0, 1}));
  EXPECT_EQ(at("hand.tint", 3100ms), (Numbers{1, 0.5f, 0, 1}));
  EXPECT_THAT(at("hand.size", 1500ms), near_to({1.1f}));
  EXPECT_EQ(at("hand.uv", 240ms), (Numbers{0, 0}));
  EXPECT_THAT(at("hand.rect", 500ms), near_to({1, 1, 2, 2}));
  EXPECT_THAT(at("hand.heading", 500ms), near_to({10}));
  EXPECT_THAT(at("/nodes/3/rotation", 500ms), near_to({0, 0, 0.70710678f, 0.70710678f}));
  EXPECT_THAT(at("face", 2s), near_to({0.5f, 0.5f, 0, 1, 1}));  // gliding back to the first key
  EXPECT_EQ(value_of(clip.floats("face"))[4].at(250ms), 0.5f);
}

TEST(ClipFile, AskingForTheWrongTrackSaysWhy) {
  const Clip clip = parsed(sample_text("clips/version-1.json"));
  EXPECT_THAT(clip.track<Color>("hand.colour").error().message, HasSubstr(R"(did you mean "hand.color"?)"));
  EXPECT_THAT(clip.track<Vec4>("hand.color").error().message, HasSubstr("its type is color, not vec4"));
  EXPECT_THAT(clip.track<float>("face").error().message, HasSubstr("its type is floats, not float"));
}

TEST(ClipFile, FilesAsPeopleSaveThemReadLikeACleanOne) {
  const std::string clean = sample_text("clips/version-1.json");
  const std::string expected = behaviour(parsed(clean));
  const std::vector<std::pair<const char*, const char*>> changes{
      {"{\n  \"twixt\"", "\xEF\xBB\xBF{\n  \"twixt\""},
      {"\n", "\r\n"},
      {"\n", " // it's \"a\" [note], \r"},
      {"\n", "/* } */\n"},
      {"  ", "\xC2\xA0"},
      {"}\n    ]}", "}, /* last */\n    ],}"},
      {"[0, 2, 0]", R"(["0", " +2.0 ", "0e0",])"},
      {"\"time\"", "\"TIME\""},
      {"\"tracks\"", "\"Tracks\""},
      {"\"vec3\"", "\"Vec3\""},
      {"ping_pong", "Ping-Pong"},
      {"ease-in-out", "Ease-In-Out"},
      {"\"twixt\": 1", R"("twixt": "1.0")"},
      {"1500ms", "1.5 s"},
      {"1500ms", "1500 MS"},
      {"#ff8800", "#F80"},
      {"#ff8800", "#FF8800ff"},
      {"[0, 0.5, 1, 1]", "[0, 0.5, 1]"},
      {"手", "\\u624b"},
      {R"("type": "angle")", R"("type": "angle", "wrap": null)"},
      {"{\"time\": 0, \"value\": 350},\n      {\"time\": 1, \"value\": 30}",
       R"({"value": 30, "time": 1}, {"value": 350, "time": 0})"},
  };
  for (const auto& [from, to] : changes)
    EXPECT_EQ(behaviour(parsed(replaced(clean, from, to))), expected) << to;
}

TEST(ClipFile, Utf16And32AreReadWithOrWithoutAMark) {
  constexpr std::u16string_view narrow = u"\uFEFF{\"twixt\": 1, \"name\": \"é波🌊\", \"tracks\": {}}";
  constexpr std::u32string_view wide = U"\uFEFF{\"twixt\": 1, \"name\": \"é波🌊\", \"tracks\": {}}";
  for (const bool big_endian : {false, true}) {
    for (const std::size_t skip : {0U, 1U}) {
      EXPECT_EQ(parsed(encoded(narrow.substr(skip), big_endian)).name(), "é波🌊");
      EXPECT_EQ(parsed(encoded(wide.substr(skip), big_endian)).name(), "é波🌊");
    }
  }
  EXPECT_THAT(Clip::parse(encoded(narrow, false) + 'x').error().message, HasSubstr("UTF-16 text is damaged"));
}

TEST(ClipFile, KeysWithOneTimeKeepTheirOrderAndTheTypeMayComeLast) {
  const Clip clip = parsed(R"({"tracks": {"a": {"keys": [{"time": 2, "value": 9}, {"time": 1, "value": 4},
      {"time": 1, "value": 5}, {"time": -1, "value": 0}], "type": "float"}}, "twixt": 1})");
  EXPECT_EQ(value_of(clip.sample("a", 0s)), Numbers{2});
  EXPECT_EQ(value_of(clip.sample("a", 1500ms)), Numbers{7});
  EXPECT_EQ(clip.length(), Time(2s));
}

TEST(ClipFile, ANumberTooSmallForAFloatIsZero) {
  for (const char* tiny :
       {"1e-50", "\"1e-999\"", "0.0000000000000000000000000000000000000000000000000001e2"}) {
    EXPECT_EQ(value_of(parsed(with_value("float", tiny)).sample("a", 0s)), Numbers{0}) << tiny;
  }
}

TEST(ClipFile, WhatIsWrongIsRefusedWithItsPlaceAndCause) {
  // The @ marks where the error must point.
  const std::vector<std::pair<std::string, const char*>> cases{
      {"@", "empty"},
      {"@[1]", "not a clip file"},
      {R"(@{"tracks": {}})", R"(needs "twixt")"},
      {R"({"tracks": 5, "twixt": @2})", "version 2, which is newer"},
      {R"({"tracks": {}, "twixt": @0})", "the format's version"},
      {R"({"twixt": 1, "tracks": @[]})", "must be an object"},
      {R"({"twixt": 1, "tracks": {}@)", "ends too early"},
      {R"({"twixt": 1, "tracks": {}} @{})", "more text after"},
      {std::string(R"({"twixt": 1, "tracks": {}}@)") + '\0' + "x", "more text after"},
      {R"({"twixt": 1 @"tracks": {}})", "expected a comma"},
      {R"({"twixt" @1})", "expected a colon"},
      {R"({@twixt: 1})", "name in double quotes"},
      {R"({@'twixt': 1})", "straight double quotes"},
      {R"({"twixt": 1, @/* open)", "never closed"},
      {with_top(R"("name": "é", @"name": "b")"), R"("name" is repeated)"},
      {with_top(R"("name": "a", @"n\u0061me": "b")"), "is repeated"},
      {with_top(R"("name": "a", @"Name": "b")"), "is repeated"},
      {with_top(R"("own": {"x": 1, @"x": 2})"), "is repeated"},
      {with_top(R"("own": [1,@,])"), "expected a value"},
      {with_top(R"("own": [@,])"), "expected a value"},
      {with_top("\"name\": @\"caf\xE9\""), "not UTF-8"},
      {with_top(R"("name": @"C:\sounds")"), "backslash"},
      {with_top("\"name\": @\"open\n"), "no closing quote"},
      {with_top("@<<<<<<< HEAD\n"), "merge conflict"},
      {with_top(R"("wrap": @"looop")"), R"(did you mean "loop"?)"},
      {with_top(R"("length": @-1)"), "negative"},
      {with_top(R"("cues": [@{"name": "x"}])"), R"(a cue needs "time")"},
      {with_time("@1,5"), R"("1,5" has a comma)"},
      {with_time(R"(@"1,5")"), R"("1,5" has a comma)"},
      {with_time("@1.5s"), "need double quotes"},
      {with_time(R"(@"3 frames")"), "is not a time"},
      {with_time("@true"), "must be a time"},
      {with_time("@1e9"), "past the limit"},
      {with_time("@1e300"), "too large"},
      {replaced(with_time("@-1"), "\"keys\"", R"("wrap": "loop", "keys")"),
       "negative, in a track that wraps"},
      {with_value("vec3", "@[1, 2]"), R"(track "a": a vec3 needs a list of 3 numbers, not a list of 2)"},
      {with_value("vec2", R"([1, @"x"])"), R"("x" is not a number)"},
      {with_value("float", "@null"), "not null"},
      {with_value("float", "@NaN"), "not a finite number"},
      {with_value("float", R"(@"inf")"), "not a number"},
      {with_value("float", "@1e39"), "too large"},
      {with_value("float", "@1e999"), "too large"},
      {with_value("color", R"(@"#12345")"), "not a colour"},
      {with_value("color", R"(@"#12g")"), "not a colour"},
      {with_value("quat", "@[0, 0, 0, 0]"), "not a rotation"},
      {with_value("float", R"(0, "ease": @"out_cubik")"), "out_cubic"},
      {with_keys("floats", R"({"time": 0, "value": [1]}, {"time": 1, "value": @[1, 2]})"),
       "as in the first key"},
      {with_keys("float", R"({"time": 0, @"vaule": 1})"), R"(did you mean "value"?)"},
      {replaced(with_keys("float", ""), "[", "@["), "at least one key"},
      {replaced(with_value("vec5", "0"), "\"vec5", "@\"vec5"), "unknown type"},
  };
  for (const auto& [marked, cause] : cases) {
    SCOPED_TRACE(marked);
    // Two lines down, and counted in characters: é is one column.
    const std::size_t column = marked.find('@') + 1 - (marked.find("é") != std::string::npos ? 1 : 0);
    const bool empty = marked == "@";
    io::Report report;
    ASSERT_FALSE(Clip::parse("/* ж */\r\n\n" + replaced(marked, "@", ""), &report));
    EXPECT_THAT(listed(report.errors),
                ElementsAre(testing::AllOf(StartsWith((empty ? "1:" : "3:") + std::to_string(column) + ": "),
                                           HasSubstr(cause))));
  }
}

TEST(ClipFile, EveryFaultIsReportedInTheOrderOfTheFile) {
  io::Report report;
  const Result<Clip> clip = Clip::parse(R"({"cues": [{"time": "soon"}],
"tracks": {"a": {"keys": [{"time": 0, "value": [1]},
{"time": 1, "time": 2, "value": [1, 2]}], "type": "vec2"},
"b": {"type": "bool", "keys": [{"value": true}]}},
"wrap": 7, "twixt": 1})",
                                        &report);
  EXPECT_THAT(listed(report.errors),
              ElementsAre(StartsWith("1:20: "), StartsWith("2:48: "), StartsWith("3:13: "),
                          StartsWith("4:15: "), StartsWith("4:32: "), StartsWith("5:9: ")));
  EXPECT_EQ(clip.error().column, 20);
}

TEST(ClipFile, ALikelySlipLoadsWithAWarning) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {with_top(R"("lenght": 2)"), R"(1:28: unknown key "lenght"; did you mean "length"?)"},
      {with_top(R"("warp": "loop")"), R"(did you mean "wrap"?)"},
      {with_top(R"("duration": 2)"), R"(did you mean "length"?)"},
      {with_top(R"("ease": "ease")"), "each key takes its own"},
      {with_top(R"("length": 1, "cues": [{"time": 2}])"), "never reached"},
      {with_value("float", R"(0, "eas": "ease")"), R"(did you mean "ease"?)"},
      {with_value("float", R"(0, "out": 1)"), "hermite"},
      {with_value("color", "[255, 128, 0]"), "from 0 to 1"},
      {replaced(with_time("0"), "\"keys\"", R"("interpolaton": "step", "keys")"),
       R"(did you mean "interpolation"?)"},
  };
  for (const auto& [text, warning] : cases) {
    io::Report report;
    EXPECT_TRUE(Clip::parse(text, &report)) << text;
    EXPECT_THAT(listed(report.warnings), ElementsAre(HasSubstr(warning)));
  }
}

TEST(ClipFile, OtherProgramsKeysDrawNoWarning) {
  io::Report report;
  const std::string text =
      replaced(with_value("float", R"(0, "id": 1, "base": 2, "note": "")"), "\"twixt\"",
               R"("$schema": "", "figure": {}, "game": 1, "version": 3, "comment": "", "twixt")");
  EXPECT_TRUE(Clip::parse(text, &report));
  EXPECT_THAT(listed(report.warnings), IsEmpty());
}

TEST(ClipFile, AProgramCanPointAtAValueOfItsOwn) {
  const std::string text = "{\"twixt\": 1,\n \"Figure\": {\"links\": [[1],\n   [2, 3]]}}";
  EXPECT_THAT(listed({io::error_at(text, {"figure", "links", "1", "1"}, "bad"),
                      io::error_at(text, {"figure", "nothing"}, "gone")}),
              ElementsAre("3:8: bad", "2:12: gone"));
}

TEST(ClipFile, TheLimitsAreEnforced) {
  const auto nested = [](std::size_t depth) {
    return with_top("\"own\": " + std::string(depth, '[') + std::string(depth, ']'));
  };
  EXPECT_TRUE(Clip::parse(nested(63)));
  EXPECT_THAT(Clip::parse(nested(64)).error().message, HasSubstr("limit of 64 levels"));
  EXPECT_THAT(Clip::parse(std::string(1'000'000, '[')).error().message, HasSubstr("limit of 64 levels"));

  std::string keys;
  for (int i = 0; i < 5'000'000; ++i) keys += "{},";
  EXPECT_THAT(Clip::parse(with_keys("float", keys)).error().message, HasSubstr("limit of 5000000 keys"));

  io::Report report;
  EXPECT_FALSE(Clip::parse(with_keys("float", keys.substr(0, std::size_t{3} * 6'000)), &report));
  EXPECT_EQ(report.errors.size(), 10'001U);
  EXPECT_EQ(report.errors.back().message, "2000 more are not listed");

  const Scratch scratch;
  std::filesystem::resize_file(scratch.write("huge.json", "{"), io::max_file_bytes + 1);
  EXPECT_THAT(Clip::load(scratch / "huge.json").error().message, HasSubstr("limit of 536870912 bytes"));
}

TEST(TimeText, LongTimesKeepEveryTick) {
  EXPECT_EQ(value_of(io::parse_time("10000000000.5")), Time(10'000'000'000s) + 500ms);
  EXPECT_EQ(value_of(io::parse_time("-9000000000001ms")), -Time(9'000'000'000'001ms));
  EXPECT_EQ(io::format_seconds(-Time(9'000'000'000'001ms)), "-9000000000.001");
  for (std::int64_t ticks = 1; ticks < INT64_MAX / 3; ticks = ticks * 3 - 1) {
    for (const Time time : {Time::from_ticks(ticks), Time::from_ticks(-ticks)})
      EXPECT_EQ(value_of(io::parse_time(io::format_seconds(time))), time);
  }
}

// It makes its locales with glibc's localedef.
#ifdef __GLIBC__
TEST(ClipFile, TheLocaleChangesNothingAndIsNotChanged) {
  const std::string text = sample_text("clips/version-1.json");
  const std::string expected = behaviour(parsed(text));
  const Scratch scratch;
  setenv("LOCPATH", scratch.folder().c_str(), 1);
  // A comma, and the Arabic separator, which takes two bytes.
  for (const std::string point : {"002C", "066B"}) {
    const std::string source =
        scratch.write("source", "LC_NUMERIC\ndecimal_point \"<U" + point +
                                    ">\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    std::ostringstream command;
    command << "localedef -c -f UTF-8 -i " << source << ' ' << scratch / point << " >/dev/null 2>&1";
    // It warns of the missing categories, so its status says nothing.
    [[maybe_unused]] const int status = std::system(command.str().c_str());
    if (std::setlocale(LC_NUMERIC, point.c_str()) == nullptr)
      GTEST_SKIP() << "localedef could not make a locale";
    const Clip clip = parsed(text);
    const std::string saved = clip.to_json();
    const Numbers walked = value_of(
        value_of(io::parse_clips(sample_text("gltf/robot.gltf")))[0].sample("/nodes/0/translation", 500ms));
    EXPECT_STRNE(std::localeconv()->decimal_point, ".");
    std::setlocale(LC_NUMERIC, "C");
    EXPECT_EQ(behaviour(clip), expected);
    EXPECT_EQ(saved, text);
    EXPECT_EQ(walked, (Numbers{0.5f, 1, 1.5f}));
  }
  unsetenv("LOCPATH");
}
#endif

}  // namespace
}  // namespace twixt::test
