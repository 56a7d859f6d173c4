#include <twixt/io/clip.hpp>

#include "caplets/fixtures.hpp"
#include "caplets/model/loop.hpp"
#include "io/scratch.hpp"

namespace twixt::caplets {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string sample_with(const std::string& from, const std::string& to, const char* path = version_1_path) {
  return replaced(test::contents(path), from, to);
}

Result<Figure> parsed(const std::string& text) {
  std::vector<Error> warnings;
  return parse_figure(text, "/figures", warnings);
}

std::string written(const Figure& figure) { return *write_figure(figure, "/figures"); }

void expect_same_animation(const Figure& a, const Figure& b) {
  ASSERT_EQ(a.caplets().size(), b.caplets().size());
  EXPECT_EQ(a.links(), b.links());
  ASSERT_EQ(a.animation_count(), b.animation_count());
  for (std::size_t i = 0; i < a.caplets().size(); ++i) ASSERT_EQ(a.at(i).rest, b.at(i).rest) << a.at(i).name;
  for (std::size_t k = 0; k < a.animation_count(); ++k) {
    EXPECT_EQ(a.animation(k).length, b.animation(k).length);
    EXPECT_EQ(a.animation(k).sounds_between({}, 9s), b.animation(k).sounds_between({}, 9s));
    for (Time time{}; time < 9s; time += 770ms) {
      const Pose first = shown_pose(a, {&a.animation(k), time});
      const Pose second = shown_pose(b, {&b.animation(k), time});
      for (std::size_t i = 0; i < first.spheres.size(); ++i) {
        ASSERT_EQ(first.spheres[i].center, second.spheres[i].center) << a.at(i).name;
        ASSERT_EQ(first.spheres[i].radius, second.spheres[i].radius) << a.at(i).name;
        ASSERT_EQ(first.spheres[i].color, second.spheres[i].color) << a.at(i).name;
      }
    }
  }
}

TEST(FigureFile, Version1OpensWhole) {
  const Figure figure = loaded(version_1_path);
  ASSERT_EQ(figure.caplets().size(), 3U);
  EXPECT_THAT(figure.links(), ElementsAre(Link{0, 1}));
  const Pose pose = posed(figure, 500ms);
  EXPECT_THAT(pose.spheres[0].center, IsAt(0.25, 2, 0));
  EXPECT_EQ(pose.spheres[0].radius, 0.375f);
  EXPECT_EQ(pose.spheres[0].color, (Color{1, 0, 0}));
  EXPECT_THAT(pose.spheres[1].center, IsAt(0.25, 1, 0));
  EXPECT_THAT(pose.spheres[2].center, IsAt(0.25, 4, 0));
  EXPECT_EQ(posed(figure, 1500ms).spheres[0].radius, 0.375f);
  EXPECT_EQ(figure.animation().length, Time{4s});
  EXPECT_THAT(figure.animation().sounds_between({}, 4s),
              ElementsAre(SoundEvent{500ms, "chime"}, SoundEvent{2500ms, "chime"}, SoundEvent{3s, "pop"}));
}

TEST(FigureFile, Version2OpensWhole) {
  const Figure figure = loaded(version_2_path);
  EXPECT_THAT(figure.links(), ElementsAre(Link{1, 2}, Link{2, 0}));
  EXPECT_THAT(pose_at(figure, {}).spheres[0].center, IsAt(1, 3, 1));
  EXPECT_EQ(pose_at(figure, {}).spheres[0].color, (Color{0, 1, 0}));
  const Animation& swing = named(figure, "swing");
  EXPECT_THAT(pose_at(figure, {&swing, 1s}).spheres[0].center, IsAt(0, 3, 2));
  EXPECT_THAT(shown_pose(figure, {&swing, 1s}).spheres[0].center, IsAt(0, 3, 0));
  EXPECT_EQ(pose_at(figure, {&swing, 750ms}).spheres[0].radius, 0.375f);
  EXPECT_THAT(swing.sounds_between({}, 2s), ElementsAre(SoundEvent{500ms, "whoosh"}));
  EXPECT_THAT(pose_at(figure, {&named(figure, "main"), 5s}).spheres[0].center, IsAt(1, 4, 1.5));
  EXPECT_EQ(named(figure, "still").length, Time{500ms});
}

TEST(FigureFile, Version1SavedAsVersion2KeepsItsTracksForTheGamesThatPlayThem) {
  const Clip before = *Clip::load(version_1_path);
  const Clip after = *Clip::parse(written(loaded(version_1_path)));
  EXPECT_THAT(*after.extra("figure"), HasSubstr("\"version\": 2"));
  EXPECT_EQ(after.tracks().size(), before.tracks().size());
  for (const ClipTrack& track : before.tracks())
    EXPECT_EQ(*after.sample(track.name, 5700ms), *before.sample(track.name, 5700ms)) << track.name;
}

TEST(FigureFile, WhatMeantNothingInVersion1IsKeptAndStillMeansNothing) {
  std::string text =
      sample_with(R"("tracks": {)",
                  R"("tracks": {"top.rotation": {"type": "float", "keys": [{"time": 0, "value": 7}]},)");
  const Figure figure = *parsed(replaced(text, R"("version": 1,)", R"("version": 1, "root": "mine",)"));
  EXPECT_THAT(written(figure), testing::AllOf(HasSubstr("top.rotation (unused)"), HasSubstr("\"mine\"")));
  expect_same_animation(*parsed(written(figure)), loaded(version_1_path));
}

TEST(FigureFile, SavingAndLoadingGivesTheSameBitsAndThenTheSameText) {
  for (const Figure& figure :
       {the_man(), loaded(version_2_path), loaded(version_1_path), Figure{},
        loaded(FIGURES_DIR "/octopus.json"), loaded(FIGURES_DIR "/caterpillar.json")}) {
    const std::string text = written(figure);
    const Figure again = *parsed(text);
    expect_same_animation(figure, again);
    EXPECT_EQ(written(again), text);
  }
}

TEST(FigureFile, AGamePlaysItAsAClip) {
  Figure figure = figure_of(
      {{"ball"}}, {},
      {{0, {{{0s, Vec3{}}, {2s, Vec3{0, 4, 0}}}, {3s}}}, {0, pulse(2s)}, {0, sound_at(250ms, "thud")}});
  figure.rename_animation(0, "roll");
  const Clip clip = *Clip::parse(written(figure));
  EXPECT_THAT(clip.track<Vec3>("roll/ball.position")->at(5500ms), IsAt(0, 2, 0));
  EXPECT_EQ(clip.track<float>("roll/ball.radius")->at(5s), 2);
  std::vector<Time> thuds;
  for (const CueHit& hit : clip.cues_between({}, 7s)) thuds.push_back(hit.time);
  EXPECT_THAT(thuds, ElementsAre(250ms, 2250ms, 4250ms, 6250ms));
}

TEST(FigureFile, IsReadAsPeopleSaveIt) {
  std::string text = sample_with(R"("figure": {)", "// the shape\r\n\"Figure\": {");
  text = replaced(text, R"("version": 1)", R"("VERSION": "1")");
  text = replaced(text, R"("clapper"]])", R"("clapper",],],)");
  text = replaced(text, "top.radius", "top.Radius");
  text = replaced(text, "chime", "Chime");
  const Figure figure = *parsed("\xEF\xBB\xBF" + text);
  expect_same_animation(figure, loaded(version_1_path));
  expect_same_animation(*parsed(written(figure)), figure);
}

TEST(FigureFile, WhatIsWrongIsRefusedWithItsLineAndCause) {
  struct Case {
    const char* from;
    const char* to;
    int line;
    const char* cause;
    const char* path = version_1_path;
  };
  for (const Case& bad : std::vector<Case>{
           {R"("version": 1)", R"("version": 3)", 7, "newer"},
           {R"("version": 1,)", "", 6, "version"},
           {R"("figure")", R"("shape")", 1, "not a figure"},
           {R"("spark"])", R"("top"])", 8, "already a caplet called \"top\""},
           {R"("spark"])", R"("root"])", 8, "root"},
           {R"("spark"])", "7]", 8, "text"},
           {R"("clapper"]])", R"("clap"]])", 9, "\"clap\""},
           {R"("clapper"]])", R"("top"]])", 9, "itself"},
           {R"([["top", "clapper"]])", R"(["top", "clapper"])", 9, "two names"},
           {"0.25", "-0.25", 16, "radius"},
           {"[0, 2, 0]", "[0, 2e9, 0]", 15, "within 10000"},
           {"[0, 2, 0]", "[0, 2]", 15, "3"},
           {"top.position", "spark.radius", 15, "\"float\""},
           {R"("length": 2, "keys")", R"("length": 2000, "keys")", 22, "twenty minutes"},
           {"chime", "chyme", 29, "chime"},
           {R"("parent": "elbow")", R"("parent": "knee")", 7, "\"knee\"", version_2_path},
           {R"("name": "shoulder",)", R"("name": "shoulder", "parent": "hand",)", 9, "hangs from",
            version_2_path},
           {R"("name": "hand", )", "", 7, "name", version_2_path},
           {"[1, 0, 0]", "[1, 0]", 7, "3 numbers", version_2_path},
           {"#00ff00", "#00ff0", 7, "colour", version_2_path},
           {"0.70710677, 0.70710677]", "0, 0]", 9, "unit length", version_2_path},
           {R"("still")", R"("swing")", 15, "already an animation", version_2_path},
           {R"("length": 0.5)", R"("length": 0)", 15, "above 0", version_2_path},
           {R"("clamp"})", R"("ping_pong"})", 14, "\"loop\" or", version_2_path},
       }) {
    const Result<Figure> figure = parsed(sample_with(bad.from, bad.to, bad.path));
    ASSERT_FALSE(figure) << bad.to;
    EXPECT_EQ(figure.error().line, bad.line) << figure.error().message;
    EXPECT_THAT(figure.error().message, HasSubstr(bad.cause));
  }
}

TEST(FigureFile, AMisspeltNameGetsAWarning) {
  for (const auto& [from, to] : {std::pair{"top.radius", "top.raduis"},
                                 {"top.radius", "tip.radius"},
                                 {"top.sound", "tip.sound"},
                                 {"links", "lnks"}}) {
    std::vector<Error> warnings;
    ASSERT_TRUE(parse_figure(sample_with(from, to), "/", warnings));
    ASSERT_EQ(warnings.size(), 1U) << to;
    EXPECT_THAT(warnings[0].message, HasSubstr(to));
    EXPECT_GT(warnings[0].line, 1);
  }
}

TEST(FigureFile, ASaveKeepsWhatTheEditorHasNoUseFor) {
  Figure figure = *parsed(test::contents(TWIXT_TEST_DIR "/caplets/samples/hand-edited.json"));
  figure.edit_animation().rows.emplace(RowId{*figure.add({"slow"}), Property::radius}, pulse(12s));
  figure.edit_animation().set_end(12s, Wrap::loop);
  const Clip clip = *Clip::parse(written(figure));
  EXPECT_THAT(written(figure), HasSubstr("// What the editor"));
  expect_same_animation(*parsed(written(figure)), figure);
  EXPECT_THAT(*clip.extra("game"), HasSubstr("hp"));
  EXPECT_THAT(*clip.extra("figure"), HasSubstr("artist"));
  EXPECT_EQ(clip.track<float>("glow")->at(5s), 4);
  EXPECT_EQ(std::ranges::count(clip.cues(), "hit", &Cue::name), 1);
}

TEST(FigureFile, TracksFollowRenamedCopiedAndDeletedCapletsAndAnimations) {
  Figure figure = loaded(version_1_path);
  ASSERT_TRUE(figure.rename(0, "other") && figure.rename(2, "top") && figure.rename(0, "spark"));
  ASSERT_TRUE(figure.rename_animation(0, "ring"));
  Animation copy = figure.animation();
  copy.name = main_name;
  copy.name_in_file.clear();
  figure.add_animation(copy);
  figure.remove(1);
  const std::string text = written(figure);
  EXPECT_THAT(text, Not(HasSubstr("clapper")));
  expect_same_animation(*parsed(text), figure);
}

TEST(FigureFile, NamesInAnyScriptAndWithDotsAndSlashesSurvive) {
  const Figure figure =
      figure_of({{"голова.radius", {{1, 2, 3}}}, {"頭 \"big\"", {{4, 5, 6}}, 0}, {"main/голова.radius"}},
                {{0, 1}}, {{0, pulse(1s)}, {1, pulse(2s)}, {2, pulse(500ms)}});
  const Figure again = *parsed(written(figure));
  EXPECT_EQ(again.at(1).name, "頭 \"big\"");
  expect_same_animation(again, figure);
}

TEST(FigureFile, AWavIsFoundFromTheFilesFolderWhereverItIsSaved) {
  const Figure figure = *parsed(sample_with("chime", R"(sounds\\bell.WAV)"));
  EXPECT_EQ(figure.animation().sounds_between({}, 1s).at(0).sound, "/figures/sounds/bell.WAV");
  EXPECT_THAT(*write_figure(figure, "/figures/old"), HasSubstr("\"../sounds/bell.WAV\""));
}

TEST(FigureFile, TheShippedFiguresLoopExactlyAndMakeSound) {
  for (const char* path : {FIGURES_DIR "/octopus.json", FIGURES_DIR "/caterpillar.json"}) {
    const Figure figure = loaded(path);
    const Animation& first = figure.animation();
    EXPECT_TRUE(first.wrap == Wrap::loop && !ends_elsewhere(first) && misfit(first) == 0) << path;
    EXPECT_FALSE(first.sounds_between({}, first.length).empty()) << path;
    EXPECT_GT(std::ranges::max(figure.tree(), {}, &TreeEntry::depth).depth, 4) << path;
  }
}

}  // namespace
}  // namespace twixt::caplets
