#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <iomanip>
#include <string>

#include "io/scratch.hpp"

namespace twixt::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the program in a folder that holds the sample files.
class Cli : public testing::Test {
 protected:
  Cli() {
    for (const char* kind : {"clips", "gltf", "machines", "saves"})
      fs::copy(fs::path(TWIXT_TEST_DIR "/io/samples") / kind, scratch_.folder());
    scratch_.write("ramp.json", R"({"twixt": 1, "tracks": {
      "a": {"type": "vec2", "keys": [{"time": 0, "value": [0, 0.1]}, {"time": 1, "value": [8, 0.1]}]},
      "<b>\t&波": {"type": "float", "keys": [{"time": 0, "value": 3}]}}})");
  }

  Outcome shell(const std::string& command) const {
    const int status =
        std::system(("cd '" + scratch_.folder().string() + "' && (" + command + ") >.out 2>.err").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
  }

  Outcome run(const std::string& arguments) const { return shell("'" TWIXT_PROGRAM "' " + arguments); }

  /// The output of a call that must succeed with nothing to say on stderr.
  std::string output(const std::string& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_EQ(outcome.err, "") << arguments;
    return outcome.out;
  }

  void expect_failure(int status, const std::string& arguments, const std::string& cause) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
  }

  std::string read(const std::string& name) const { return contents(scratch_ / name); }

  Scratch scratch_;
};

TEST_F(Cli, HelpHasExamplesAndVersionANumber) {
  EXPECT_THAT(output("--help"), AllOf(HasSubstr("Examples:"), HasSubstr("twixt plot ")));
  EXPECT_THAT(output("sample --help"), HasSubstr("twixt sample "));
  EXPECT_THAT(output("--version"), ContainsRegex("^twixt [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Cli, SamplePrintsEachTrackAtEachTimeInTheOrderGiven) {
  EXPECT_EQ(output("sample ramp.json --at=0.5,-1,250ms"),
            "track\ttime\tvalue\n"
            "a\t0.5\t4 0.1\na\t-1\t0 0.1\na\t0.25\t2 0.1\n"
            "<b>\\t&波\t0.5\t3\n<b>\\t&波\t-1\t3\n<b>\\t&波\t0.25\t3\n");
}

TEST_F(Cli, SampleWritesNoNameThatASpreadsheetWouldRun) {
  for (const std::string name : {"=1+1", "+1", "-x", "@SUM(A1)", " =1", "\"=1\""}) {
    std::ostringstream clip;
    clip << R"({"tracks": {)" << std::quoted(name)
         << R"(: {"type": "float", "keys": [{"time": 0, "value": -3}]}}, "twixt": 1})";
    scratch_.write("formula.json", clip.str());
    EXPECT_EQ(output("sample formula.json --at=0"), "track\ttime\tvalue\n'" + name + "\t0\t-3\n");
  }
}

TEST_F(Cli, SampleAtAFrameRateIncludesBothEnds) {
  EXPECT_EQ(output("sample ramp.json --fps 2"), output("sample ramp.json --at 0,0.5 --at 1"));
  EXPECT_EQ(output("sample ramp.json --fps 2.5"), output("sample ramp.json --at 0,0.4,0.8"));
}

TEST_F(Cli, AClipIsChosenByIndexOrNameAndAFileByItsContents) {
  const std::string smile = "track\ttime\tvalue\n/nodes/1/weights\t2\t1\n/nodes/1/scale\t2\t3 3 3\n";
  EXPECT_EQ(output("sample robot.glb --clip 1 --at=2"), smile);
  EXPECT_EQ(output("sample robot.gltf --clip Smile --at=2"), smile);
  fs::rename(scratch_ / "robot.gltf", scratch_ / "робот");
  EXPECT_THAT(output("sample робот --at=2"), HasSubstr("/nodes/0/translation\t2\t2 4 6\n"));
}

TEST_F(Cli, InfoListsClipsTracksKeysAndCues) {
  EXPECT_EQ(output("info commented.json"),
            "clip 0: 1.5 s, clamp, 1 track, 2 keys, 1 cue\n"
            "  door  angle  linear  2 keys  0 to 1.5 s\n"
            "  cue at 0.1 s  creak  http://example//a.wav\n");
  EXPECT_THAT(output("info robot.glb"),
              AllOf(HasSubstr("clip 1 \"Smile\""), ContainsRegex("floats.1. +hermite .*\"Face\"")));
}

TEST_F(Cli, InfoAlignsNamesInAnyScript) {
  const std::string track = R"({"type": "float", "keys": [{"time": 0, "value": 0}]})";
  // Each name takes two columns: a wide character, and two letters with an accent on the first.
  scratch_.write("a.json", R"({"twixt": 1, "tracks": {"ab": )" + track + ", \"波\": " + track +
                               ", \"e\u0301x\": " + track + "}}");
  EXPECT_THAT(output("info a.json"),
              AllOf(HasSubstr("  ab  float"), HasSubstr("  波  float"), HasSubstr("\u0301x  float")));
}

TEST_F(Cli, InfoShowsAModelsJointTreeAndSkins) {
  EXPECT_THAT(output("info arm.gltf"), testing::EndsWith(R"(
skeleton: 4 joints, 2 skins, 2 morph weights
  2 "Stand"
    1 "Shoulder"  (skins 0, 1)
      0 "Elbow"  (skin 0)
  3 "Sleeve"  (2 morph weights)

skin 0 "Arm": 2 joints
skin 1: 1 joint
)"));
  scratch_.write("loop.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"children": [0]}]})");
  const Outcome outcome = run("info loop.gltf");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning: no skeleton is shown"));
}

TEST_F(Cli, CheckReportsEveryFaultOfEveryFile) {
  scratch_.write("bad.json", "{\"twixt\": 1, \"warp\": 1,\n\"length\": \"1,5\",\n\"tracks\": 3}");
  const Outcome outcome = run("check bad.json absent.json ramp.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "ramp.json: ok\n");
  EXPECT_THAT(outcome.err,
              testing::MatchesRegex(
                  "bad.json:1:14: warning: .*\nbad.json:2:11: .*\nbad.json:3:11: .*\nabsent.json: .*\n"));

  scratch_.write("doubtful.json", R"({"twixt": 1, "tracks": {}, "lenght": 1})");
  EXPECT_EQ(run("check doubtful.json").status, 0);
}

TEST_F(Cli, ConvertWritesAClipThatSamplesTheSame) {
  EXPECT_EQ(output("convert robot.glb smile.json --clip Smile"), "");
  EXPECT_EQ(output("sample smile.json --fps 7"), output("sample robot.glb --clip Smile --fps 7"));
}

TEST_F(Cli, ArgumentsAndPathsMayBeInAnyScript) {
  scratch_.write("данные/波 🌊.json", read("ramp.json"));
  output("convert 'данные/波 🌊.json' данные/é波.json");
  EXPECT_THAT(read("данные/é波.json"), HasSubstr("\"keys\""));
  EXPECT_EQ(output("check данные/é波.json"), "данные/é波.json: ok\n");
  output("plot данные/é波.json --track 波 -o график.svg");
  EXPECT_THAT(read("график.svg"), HasSubstr("波"));
  expect_failure(1, "info нет.json", "нет.json: cannot read");
}

TEST_F(Cli, ConvertDropsCommentsOnlyFromACopy) {
  const std::string original = read("commented.json");
  output("convert commented.json copy.json");
  output("convert commented.json ./commented.json");
  EXPECT_THAT(read("copy.json"), AllOf(HasSubstr("door"), Not(HasSubstr("Shut"))));
  EXPECT_EQ(read("commented.json"), original);
}

TEST_F(Cli, TheSchemaTakesWhatIsWrittenAndRefusesWhatIsWrong) {
  if (shell("command -v jsonschema").status != 0) GTEST_SKIP() << "jsonschema is not installed";
  const std::string validate = "jsonschema '" TWIXT_TEST_DIR "/../schema/clip-1.schema.json' -o pretty ";
  output("convert robot.glb smile.json --clip Smile");
  const Outcome good =
      shell(validate + "-i version-1.json -i smile.json -i '" TWIXT_TEST_DIR "/../examples/bounce.json'");
  EXPECT_EQ(good.status, 0) << good.err;

  scratch_.write(
      "short.json",
      R"({"twixt": 1, "tracks": {"a": {"type": "vec3", "keys": [{"time": 0, "value": [1, 2]}]}}})");
  scratch_.write("comma.json", R"({"twixt": 1, "tracks": {}, "length": "1,5"})");
  EXPECT_THAT(shell(validate + "-i short.json -i comma.json").err,
              AllOf(HasSubstr("[1, 2] is too short"), HasSubstr("'1,5' does not match")));
}

TEST_F(Cli, TheSchemasOfMachinesAndSavesTakeTheSamplesAndRefuseWhatIsWrong) {
  if (shell("command -v jsonschema").status != 0) GTEST_SKIP() << "jsonschema is not installed";
  const std::string validate = "jsonschema -o pretty '" TWIXT_TEST_DIR "/../schema/";
  shell("sed s/at_phase/phase/ machine-1.json >a.json; sed s/begun/on/ mixer-1.json >b.json");
  const Outcome machines = shell(validate + "machine-1.schema.json' -i machine-1.json -i a.json");
  EXPECT_THAT(machines.out, HasSubstr("[SUCCESS]===(machine-1.json)"));
  EXPECT_THAT(machines.err, HasSubstr("'phase' does not match"));
  const Outcome saves =
      shell(validate + "rig-state-1.schema.json' -i mixer-1.json -i controller-1.json -i b.json");
  EXPECT_THAT(saves.out,
              AllOf(HasSubstr("[SUCCESS]===(mixer-1.json)"), HasSubstr("[SUCCESS]===(controller-1.json)")));
  EXPECT_THAT(saves.err, HasSubstr("'begun' is a required property"));
}

TEST_F(Cli, CheckInfoAndTheSchemaTakeASavedGame) {
  EXPECT_THAT(output("check animator-1.json animated-1.json"),
              AllOf(StartsWith("animator-1.json: ok"), HasSubstr("\nanimated-1.json: ok")));
  EXPECT_THAT(output("info animator-1.json"), AllOf(StartsWith("a saved Animator with 31 animations"),
                                                    HasSubstr("to \"door\" on \"reals[0]\"")));
  shell("sed s/paused/pause/ animator-1.json >a.json; head -n 20 animator-1.json >cut.json");
  expect_failure(1, "check a.json", "\"pause\" is not a key");
  expect_failure(1, "info a.json", "\"pause\" is not a key");
  expect_failure(1, "check cut.json", "cut.json:2");

  if (shell("command -v jsonschema").status != 0) GTEST_SKIP() << "jsonschema is not installed";
  const Outcome saves =
      shell("jsonschema -o pretty '" TWIXT_TEST_DIR
            "/../schema/state-1.schema.json' -i animator-1.json -i animated-1.json -i a.json");
  EXPECT_THAT(saves.out,
              AllOf(HasSubstr("[SUCCESS]===(animator-1.json)"), HasSubstr("[SUCCESS]===(animated-1.json)")));
  EXPECT_THAT(saves.err, HasSubstr("'pause' does not match"));
}

TEST_F(Cli, CheckAndInfoTakeASavedCharacter) {
  EXPECT_THAT(output("check mixer-1.json controller-1.json"),
              AllOf(StartsWith("mixer-1.json: ok"), HasSubstr("\ncontroller-1.json: ok")));
  EXPECT_THAT(output("info mixer-1.json"), StartsWith("a saved Mixer with 3 layers"));
  shell("sed 's/\"rate\": 2/\"rate\": 2e10/' controller-1.json >a.json");
  expect_failure(1, "check a.json", "a.json:22:");
}

TEST_F(Cli, CheckTakesAMachineWithItsModel) {
  EXPECT_EQ(output("check machine-1.json --model robot.glb"), "machine-1.json: ok\n");
  shell(
      "sed 's/\"Smile\", \"at\": 0/\"Smlie\", \"at\": 0/' machine-1.json >a.json; sed 's/jump and/jmup and/' "
      "a.json >b.json");
  EXPECT_THAT(output("check a.json"), HasSubstr("only a --model can check"));
  expect_failure(1, "check b.json", R"(b.json:22:48: unknown parameter "jmup"; did you mean "jump"?)");
  expect_failure(1, "check a.json --model absent.glb", "absent.glb: cannot read");
  const Outcome both = run("check a.json robot.glb");
  EXPECT_EQ(both.status, 1);
  EXPECT_EQ(both.err, "a.json:12:20: unknown animation \"Smlie\"; did you mean \"Smile\"?\n");
}

TEST_F(Cli, PlotDrawsAMachineInWhichNamesStayText) {
  EXPECT_THAT(output("plot machine-1.json robot.glb"),
              HasSubstr("  plain (start) plays nothing\n    → smile: when greet, fade 0.1 s\n"));
  shell("sed 's/\"leap\"/\"<b>\"/g' machine-1.json >a.json");
  output("plot a.json -o a.svg");
  EXPECT_THAT(read("a.svg"),
              AllOf(HasSubstr(">&lt;b&gt;</text>"), Not(HasSubstr("<b>")), Not(HasSubstr("nan")),
                    HasSubstr("slide → move: when speed &lt;= 3, at phase 1")));
  expect_failure(2, "plot a.json linear", "plotted alone");
}

TEST_F(Cli, PlotWritesAnSvgInWhichNamesStayText) {
  output("plot ramp.json out_bounce -o plot.SVG");
  EXPECT_THAT(read("plot.SVG"),
              AllOf(StartsWith("<svg "), HasSubstr("&lt;b&gt;\\t&amp;波</text>"), Not(HasSubstr("<b>")),
                    HasSubstr(">out_bounce</text>"), HasSubstr(">time (s)</text>"), HasSubstr("<circle ")));
}

TEST_F(Cli, PlotWritesAPngThatShowsTheCurve) {
  output("plot in_quad -o a.png");
  output("plot in_quad -o b.png");
  output("plot version-1.json --track 手 -o c.png");
  EXPECT_THAT(read("a.png"), StartsWith("\x89PNG"));
  EXPECT_EQ(read("a.png"), read("b.png"));
  EXPECT_NE(read("a.png"), read("c.png"));
}

TEST_F(Cli, PlotDrawsInTheTerminalWithAxesKeysAndALegend) {
  const std::string text = output("plot linear 'steps(2)'");
  EXPECT_THAT(text, AllOf(HasSubstr("   0 ┤●"), ContainsRegex("   1 ┤ +[^\n]*●\n"),
                          ContainsRegex("0 +0.2 +0.4 +0.6 +0.8 +1\n"), HasSubstr("A linear   B steps(2)\n"),
                          Not(HasSubstr("\x1B"))));
}

TEST_F(Cli, PlotCopesWithExtremeValues) {
  scratch_.write("far.json", R"({"twixt": 1, "tracks": {
      "huge": {"type": "float", "keys": [{"time": 0, "value": -3e38, "ease": "out_back"}, {"time": 1e-9, "value": 3e38}]},
      "tiny": {"type": "float", "length": 1000000, "keys": [{"time": -5, "value": 0}, {"time": 1, "value": 1e-45}]}}})");
  EXPECT_THAT(output("plot far.json"), HasSubstr("2e+38 ┤"));
  output("plot far.json -o far.svg");
  EXPECT_THAT(read("far.svg"), AllOf(HasSubstr("tiny"), Not(HasSubstr("nan")), Not(HasSubstr("inf"))));
}

TEST_F(Cli, BadInputExitsWith1AndLosesNothing) {
  scratch_.write("broken.json", "{");
  scratch_.write("still.gltf", R"({"asset": {"version": "2.0"}})");
  const std::string ramp = read("ramp.json");
  expect_failure(1, "sample absent.json --at=0", "absent.json: cannot read the file");
  expect_failure(1, "info .", "it is a folder");
  expect_failure(1, "sample still.gltf --at=0", "has no animations");
  expect_failure(1, "sample robot.glb --clip 2 --at=0", "0  Walk\n  1  Smile");
  expect_failure(1, "convert broken.json ramp.json", "broken.json:1:2: ");
  expect_failure(1, "convert ramp.json no/out.json", "folder does not exist");
  expect_failure(1, "plot out_cubik", "out_cubic");
  expect_failure(1, "plot absent.json", "cannot read the file");
  expect_failure(1, "plot ramp.json --track zzz", "no track");
  EXPECT_EQ(read("ramp.json"), ramp);
}

TEST_F(Cli, AWrongCallExitsWith2) {
  expect_failure(2, "", "--help");
  expect_failure(2, "dance", "dance");
  expect_failure(2, "check", "FILE");
  expect_failure(2, "sample ramp.json", "--at");
  expect_failure(2, "sample ramp.json --at=1,,2", "is not a time");
  expect_failure(2, "sample ramp.json --at=nan", "is not a time");
  expect_failure(2, "sample ramp.json --fps 0", "--fps");
  expect_failure(2, "sample ramp.json --fps 30 --at=1", "excludes");
  expect_failure(2, "convert ramp.json robot.glb", "clip files only");
  expect_failure(2, "plot linear -o a.jpg", ".svg or .png");
}

}  // namespace
}  // namespace twixt::test
