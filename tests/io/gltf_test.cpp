#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>

#include "io/clips.hpp"
#include "io/gltf_builder.hpp"
#include "support/table.hpp"

namespace twixt::test {
namespace {

namespace fs = std::filesystem;

/// Two animations over 2 s. Walk has a strided translation from 0 to (2, 4, 6) and a stepped rotation in
/// normalised shorts. Smile has a cubic weight from 0 to 1 that leaves at 4 a second, and a sparse scale.
std::string robot() { return sample_text("gltf/robot.gltf"); }

std::string robot_buffer() {
  const std::string glb = sample_text("gltf/robot.glb");
  return glb.substr(glb.size() - 96);
}

std::string with_uri(const std::string& uri) {
  const std::string text = robot();
  const std::size_t begin = text.find("data:");
  return text.substr(0, begin) + uri + text.substr(text.find('"', begin));
}

/// The robot with other times, in a file of its own.
Result<std::vector<Clip>> with_times(float first, float second) {
  std::string buffer = robot_buffer();
  const float times[]{first, second};
  std::memcpy(buffer.data(), times, sizeof times);
  const Scratch scratch;
  scratch.write("a.bin", buffer);
  return io::parse_clips(with_uri("a.bin"), scratch.folder());
}

void expect_robot(const std::vector<Clip>& clips) {
  ASSERT_EQ(clips.size(), 2U);
  EXPECT_EQ(clips[0].name(), "Walk");
  EXPECT_EQ(clips[0].length(), Time(2s));
  EXPECT_EQ(clips[0].tracks()[0].options.label, "Hips");
  EXPECT_EQ(value_of(clips[0].sample("/nodes/0/translation", 1s)), (Numbers{1, 2, 3}));
  EXPECT_EQ(value_of(clips[0].sample("/nodes/0/rotation", 1999ms)), (Numbers{0, 0, 0, 1}));
  EXPECT_EQ(value_of(clips[0].sample("/nodes/0/rotation", 2s)), (Numbers{0, 0, -1, 0}));
  EXPECT_THAT(value_of(clips[1].sample("/nodes/1/weights", 1s)), near_to({0.5f + 0.125f * 2 * 4}));
  EXPECT_EQ(value_of(clips[1].sample("/nodes/1/scale", 1s)), (Numbers{1.5f, 1.5f, 1.5f}));
}

Numbers normalised(Numbers quat) {
  const float length = std::sqrt(std::inner_product(quat.begin(), quat.end(), quat.begin(), 0.f));
  for (float& component : quat) component /= length;
  return quat;
}

void expect_row(const Row& row, const Clip& clip) {
  Numbers actual = value_of(
      clip.sample("/nodes/" + row.text("node") + "/" + row.text("path"), seconds(row.number("time"))));
  Numbers expected;
  for (const std::string& number : split(row.text("values"), ' '))
    expected.push_back(static_cast<float>(std::stod(number)));
  ASSERT_EQ(actual.size(), expected.size()) << row.line;
  float tolerance = 1e-5f;
  float sign = 1;
  if (row.text("path") == "rotation") {
    actual = normalised(actual);
    expected = normalised(expected);
    sign = std::copysign(1.f, std::inner_product(actual.begin(), actual.end(), expected.begin(), 0.f));
    // Their keys are not of unit length.
    if (row.text("file") == "Animation_SamplerType_01.gltf") tolerance = 1e-3f;
    if (row.text("file") == "AnimatedTriangle.gltf") tolerance = 1e-4f;
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    ASSERT_NEAR(sign * actual[i], expected[i], tolerance * std::max(1.f, std::abs(expected[i]))) << row.line;
  }
}

TEST(Gltf, AgreesWithThreeJsAlsoAfterASaveAsAClip) {
  const fs::path reference = TWIXT_TEST_DIR "/../../shared/reference";
  if (!fs::exists(reference / "gltf.tsv")) GTEST_SKIP() << "the reference models are not in " << reference;
  std::map<std::string, std::vector<Clip>> imported;
  std::map<std::string, std::vector<Clip>> saved;
  for (const Row& row : read_table((reference / "gltf.tsv").string())) {
    const std::string& file = row.text("file");
    if (!imported.contains(file)) {
      imported[file] = value_of(io::load_clips(reference / "gltf" / file));
      for (const Clip& clip : imported[file]) saved[file].push_back(parsed(clip.to_json()));
    }
    const auto animation = static_cast<std::size_t>(row.number("animation"));
    expect_row(row, imported[file].at(animation));
    expect_row(row, saved[file].at(animation));
  }
  EXPECT_EQ(imported.size(), 13U);
}

TEST(Gltf, StridesNormalisedIntegersSplinesAndSparseAccessorsAreRead) {
  expect_robot(value_of(io::parse_clips(robot())));
  expect_robot(value_of(io::load_clips(TWIXT_TEST_DIR "/io/samples/gltf/robot.glb")));
}

TEST(Gltf, OtherSpellingsAndFaultsOutsideTheAnimationsChangeNothing) {
  const std::vector<std::pair<const char*, const char*>> changes{
      {"{\n  \"asset\"", "\xEF\xBB\xBF{\"asset\""},
      {"\"byteOffset\": 8,", "\"byteOffset\": 8.0,"},
      {"\"node\": 1", "\"node\": 1e0"},
      {"\"images\"",
       R"("materials": [{"name": "a", "name": "b", "extras": [NaN, -Infinity, nan, 1e999]}], "images")"},
      {"absent.png", "textures\\\xE9t\xE9\t\\ud800.png"},
      {"\"name\": \"Hips\"", R"("name": "Hips", "name": "Hips", "children": [-1, 0], "scale": NaN)"},
      {"5}}}", R"(5}}}, {"count": -1, "type": "VEC9"}, 7)"},
      {"\"byteLength\": 12}", R"("byteLength": 12}, {"buffer": 8, "byteStride": 3})"},
      {"\"STEP\"}", R"("STEP"}, {"input": "none"})"},
      {"application/octet-stream", "application/x-any"},
      {"\"byteLength\": 96", "\"byteLength\": 96, \"name\": 7"},
      {"AEBA\"}", R"(AEBA"}, {"byteLength": 4, "uri": "unused.bin"})"},
      {R"({"uri": "absent.png"})", R"({"bufferView": 99}, {"uri": "data:image/png;base64,AAAA"})"},
  };
  for (const auto& [from, to] : changes) {
    SCOPED_TRACE(to);
    expect_robot(value_of(io::parse_clips(replaced(robot(), from, to))));
  }
}

TEST(Gltf, AChannelOfAnExtensionIsLeftOutWithAWarning) {
  io::Report report;
  const std::string text = replaced(robot(), R"("node": 0, "path": "translation")", R"("path": "pointer")");
  const Clip walk = value_of(io::parse_clips(text, {}, &report))[0];
  ASSERT_EQ(walk.tracks().size(), 1U);
  EXPECT_EQ(walk.tracks()[0].name, "/nodes/0/rotation");
  EXPECT_THAT(listed(report.warnings), ElementsAre(HasSubstr("animation 0, channel 0: it is left out")));
}

TEST(Gltf, BrokenModelsAreRefusedWithTheCause) {
  struct Case {
    const char* from;
    const char* to;
    const char* cause;
  };
  const std::vector<Case> cases{
      {"\"2.0\"", "\"1.0\"", "only 2 is read"},
      {"\"output\": 1", "\"output\": 9", "accessor 9 does not exist"},
      {"\"sampler\": 1", "\"sampler\": 2", "sampler 2 does not exist"},
      {"\"node\": 1", "\"node\": 2", "node 2 does not exist"},
      {"\"node\": 1", "\"node\": 4294967296", "must be a whole number"},
      {"\"sampler\": 0, ", "", R"(needs "sampler")"},
      {"\"bufferView\": 1", "\"bufferView\": 6", "buffer view 6 does not exist"},
      {"\"bufferView\": 1", R"("byteOffset": 8, "bufferView": 1)", "runs past the end of buffer view 1"},
      {"\"buffer\": 0", "\"buffer\": 1", "buffer 1 does not exist"},
      {"\"byteOffset\": 8,", "\"byteOffset\": -8,", "must be a whole number"},
      {"\"byteOffset\": 84", "\"byteOffset\": 88", "runs past the end of buffer 0"},
      {"\"byteLength\": 96", "\"byteLength\": 97", "has 96 of its 97 bytes"},
      {"\"byteStride\": 16", "\"byteStride\": 8", "less than one element"},
      {"\"byteStride\": 16", "\"byteStride\": 18", "multiple of 4"},
      {"\"count\": 6", "\"count\": 6, \"count\": 3", "\"count\" is repeated"},
      {"\"count\": 6", "\"count\": NaN", "must be a whole number"},
      {"\"byteOffset\": 8,", "\"byteOffset\": nan,", "must be a whole number"},
      {"Hips", "H\xEFps", "not UTF-8"},
      {"base64,AA", "base64,A!", "not base64"},
      {"\"count\": 2", "\"count\": 0", "is empty"},
      {"\"count\": 2", "\"count\": 2000000000", "past the limit"},
      {"\"count\": 6", "\"count\": 4", "its 2 times need 6 outputs"},
      {"[{}]", "[{}, {}]", "its 2 times need 12 outputs"},
      {"\"count\": 1", "\"count\": 3", "more elements than it has"},
      {R"("bufferView": 4, "componentType": 5121)", R"("bufferView": 5, "componentType": 5125)",
       "past its last element"},
      {"VEC4", "VEC2", "must have the type VEC4"},
      {"5122", "5124", "unknown componentType"},
      {"STEP", "BEZIER", "unknown interpolation"},
      {"\"rotation\"", "\"translation\"", "an earlier channel also animates"},
  };
  for (const auto& [from, to, cause] : cases) {
    const Error error = io::parse_clips(replaced(robot(), from, to)).error();
    EXPECT_THAT(error.message, HasSubstr(cause));
    EXPECT_GT(error.line, 1) << to;
  }
  EXPECT_THAT(with_times(2, 1).error().message, HasSubstr("go backwards"));
  EXPECT_THAT(with_times(0, std::nanf("")).error().message, HasSubstr("not finite"));
  EXPECT_THAT(Clip::parse(robot()).error().message, HasSubstr("io::load_clips"));
}

TEST(Gltf, AFaultThatAllChannelsShareIsReportedOnce) {
  io::Report report;
  EXPECT_FALSE(io::parse_clips(replaced(robot(), "\"byteLength\": 96", "\"byteLength\": 97"), {}, &report));
  EXPECT_THAT(listed(report.errors), ElementsAre(HasSubstr("buffer 0 has 96 of its 97 bytes")));
}

TEST(Gltf, AGlbCutAnywhereIsRefused) {
  const std::string glb = sample_text("gltf/robot.glb");
  for (std::size_t size = 4; size < glb.size(); ++size) {
    std::string cut = glb.substr(0, size);
    ASSERT_THAT(io::parse_clips(cut).error().message, HasSubstr("cut short"));
    // Also when its header agrees.
    if (const auto length = static_cast<std::uint32_t>(size); size >= 12)
      std::memcpy(&cut[8], &length, sizeof length);
    ASSERT_FALSE(io::parse_clips(cut));
  }
}

TEST(Gltf, BuffersAreReadOnlyAtOrBelowTheModelsFolder) {
  const Scratch scratch;
  const fs::path outside = scratch.write("model-other/a.bin", robot_buffer());
  scratch.write("model/данные/a+b c.bin", robot_buffer() + "padding");
  const auto load = [&](const std::string& uri) {
    return io::load_clips(scratch.write("model/m.gltf", with_uri(uri)));
  };

  expect_robot(value_of(load("данные/a+b%20c.bin")));
  expect_robot(value_of(load("./данные/../данные/a+b c.bin")));
  for (const std::string& uri :
       {outside.generic_string(), "file://" + outside.generic_string(), std::string("../model-other/a.bin"),
        std::string("%2e%2e%2fmodel-other/a.bin")}) {
    EXPECT_THAT(load(uri).error().message, HasSubstr("outside the model's folder")) << uri;
  }
  EXPECT_THAT(load("absent.bin").error().message, HasSubstr(R"(cannot read "absent.bin")"));
  EXPECT_THAT(load("данные").error().message, HasSubstr("not an ordinary file"));
  EXPECT_THAT(io::parse_clips(with_uri("a.bin")).error().message, HasSubstr("outside"));
}

// MinGW's standard library has no symbolic links.
#ifndef _WIN32
TEST(Gltf, ALinkedBufferIsFollowedOnlyWithItsLinkedModel) {
  const auto load = [](const char* model, const char* buffer, bool link_buffer = true) {
    const Scratch scratch;
    fs::create_directory(scratch / "game");
    const fs::path real = scratch.write(model, with_uri("a.bin"));
    if (real != scratch / "game/m.gltf") fs::create_symlink(real, scratch / "game/m.gltf");
    scratch.write(buffer, robot_buffer());
    if (link_buffer) fs::create_symlink(scratch / buffer, scratch / "game/a.bin");
    return io::load_clips(scratch / "game/m.gltf");
  };
  expect_robot(value_of(load("store/m.gltf", "store/a.bin")));
  expect_robot(value_of(load("store/m.gltf", "store/a.bin", false)));
  expect_robot(value_of(load("cache/12/34", "cache/56/78")));
  expect_robot(value_of(load("source/m.gltf", "built/a.bin")));
  EXPECT_THAT(load("store/m.gltf", "home/secret").error().message, HasSubstr("outside the model's folder"));
  EXPECT_THAT(load("game/m.gltf", "other/a.bin").error().message, HasSubstr("outside the model's folder"));
}
#endif

TEST(Gltf, AShortChannelHoldsItsEndsInALoopAndAClipFilesTrackGlides) {
  GltfBuilder model;
  model.channel(GltfBuilder::node(0, "translation"), {0, 4}, model.floats("VEC3", {0, 0, 0, 1, 1, 1}));
  model.channel(GltfBuilder::node(0, "scale"), {1, 2}, model.floats("VEC3", {1, 1, 1, 3, 3, 3}));
  model.channel(GltfBuilder::node(0, "weights"), {1, 2}, model.floats("SCALAR", {9, 1, 0, 0, 3, 9}),
                "CUBICSPLINE");
  model.end_animation("Short");
  const Clip imported = value_of(io::parse_clips(model.text(R"("nodes": [{}])")))[0];
  for (Clip clip : {imported, parsed(imported.to_json())}) {
    ASSERT_TRUE(clip.set_wrap(Wrap::loop));
    for (const char* track : {"/nodes/0/scale", "/nodes/0/weights"}) {
      Numbers values;
      for (const Time time : {500ms, 1500ms, 3000ms, 3999ms, 4000ms, 4500ms, 7000ms})
        values.push_back(value_of(clip.sample(track, time))[0]);
      EXPECT_EQ(values, (Numbers{1, 2, 3, 3, 1, 1, 3})) << track;
    }
  }
  Clip gliding = parsed(replaced(imported.to_json(), R"(, "hold_ends": true)", ""));
  ASSERT_TRUE(gliding.set_wrap(Wrap::loop));
  EXPECT_EQ(value_of(gliding.sample("/nodes/0/scale", 3500ms)), (Numbers{2, 2, 2}));
}

TEST(Gltf, ARotationHasUnitLengthAtItsKeys) {
  GltfBuilder model;
  const std::string bytes = R"("componentType": 5120, "normalized": true)";
  const std::vector<std::int8_t> keys{0, 90, 0, 90, 64, 64, 64, 64};
  model.channel(GltfBuilder::node(0, "rotation"), {0, 1}, model.accessor("VEC4", keys, bytes));
  model.channel(GltfBuilder::node(1, "rotation"), {0, 1}, model.accessor("VEC4", keys, bytes), "STEP");
  model.channel(GltfBuilder::node(2, "rotation"), {0},
                model.accessor<std::int8_t>("VEC4", {0, 0, 0, 0, 0, 90, 0, 90, 0, 0, 0, 0}, bytes),
                "CUBICSPLINE");
  model.channel(GltfBuilder::node(3, "rotation"), {0}, model.floats("VEC4", {0, 0.707f, 0, 0.707f}));
  model.end_animation("Turn");
  const Clip clip = value_of(io::parse_clips(model.text(R"("nodes": [{}, {}, {}, {}])")))[0];
  for (const ClipTrack& track : clip.tracks())
    EXPECT_THAT(value_of(clip.sample(track.name, 0s)), near_to({0, 0.70710678f, 0, 0.70710678f}))
        << track.name;
  EXPECT_THAT(value_of(clip.sample("/nodes/0/rotation", 1s)), near_to({0.5f, 0.5f, 0.5f, 0.5f}));
}

TEST(Gltf, TimesAreThoseThatTheArtistMeantAndStepsAreNeverLate) {
  EXPECT_THAT(value_of(with_times(0, 0.1f))[0].to_json(), Not(HasSubstr("0.1000")));
  EXPECT_EQ(value_of(with_times(0, 1.f / 24))[0].length(), frames(1, 24));
  const Clip walk = value_of(with_times(0, 0.7f))[0];
  EXPECT_EQ(value_of(walk.sample("/nodes/0/rotation", seconds(0.7f))), (Numbers{0, 0, -1, 0}));
}

}  // namespace
}  // namespace twixt::test
