#include <twixt/io/model.hpp>
#include <twixt/rig.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/clips.hpp"
#include "io/gltf_builder.hpp"
#include "support/table.hpp"

namespace twixt::test {
namespace {

namespace fs = std::filesystem;

/// Children come before parents. A sheared Stand at (0, 2, 0) holds Shoulder and then Elbow, each 1 further
/// along x. Skin 0 binds those two as they would be with no Stand, and skin 1 has Shoulder with no inverse
/// bind. Over 1 s, Bend turns Elbow half a turn about z, and Puff takes Sleeve's weights from 0 to (1, 0.5).
std::string arm() { return sample_text("gltf/arm.gltf"); }

rig::Pose posed(const rig::Animation& animation, Time time) {
  rig::Pose pose(animation.skeleton());
  EXPECT_TRUE(sample(animation, time, pose));
  return pose;
}

std::vector<rig::Mat4> palette_of(const rig::Skin& skin, const rig::Pose& pose) {
  std::vector<rig::Mat4> matrices(pose.skeleton().size());
  std::vector<rig::Mat4> palette(skin.joints.size());
  EXPECT_TRUE(to_model(pose, matrices));
  EXPECT_TRUE(skin_matrices(skin, matrices, palette));
  return palette;
}

Numbers moved(const rig::Mat4& matrix, Vec3 point) {
  const Vec3 result = matrix.transform_point(point);
  return {result.x, result.y, result.z};
}

TEST(Model, SkinningMatricesAgreeWithThreeJs) {
  const fs::path models = TWIXT_TEST_DIR "/../../shared/reference/gltf";
  if (!fs::exists(models)) GTEST_SKIP() << "the reference models are not in " << models;
  std::map<std::string, io::Model> loaded;
  for (const Row& row : read_table(reference("skin.tsv"))) {
    const std::string& file = row.text("file");
    if (!loaded.contains(file)) loaded.emplace(file, value_of(io::load_model(models / file)));
    const io::Model& model = loaded.at(file);
    const auto index = [&](const char* column) { return static_cast<std::size_t>(row.number(column)); };

    rig::Pose pose = posed(model.animations.at(index("animation")), seconds(row.number("time")));
    if (row.number("other") >= 0) {
      ASSERT_TRUE(blend(pose, posed(model.animations.at(index("other")), seconds(row.number("other_time"))),
                        row.real("weight"), pose));
    }
    Numbers expected;
    float largest = 1;
    for (const std::string& number : split(row.text("matrix"), ' ')) {
      expected.push_back(static_cast<float>(std::stod(number)));
      largest = std::max(largest, std::abs(expected.back()));
    }
    ASSERT_THAT(palette_of(model.skins.at(index("skin")), pose).at(index("joint")).m,
                near_to(expected, 1e-3f * largest))
        << row.line;
  }
  EXPECT_EQ(loaded.size(), 2U);
}

TEST(Model, JointsAreTheNodesAndSkinsFollowThem) {
  const io::Model model = value_of(io::load_model(TWIXT_TEST_DIR "/io/samples/gltf/arm.gltf"));
  EXPECT_EQ(model.skeleton.find("Shoulder"), 1);
  EXPECT_EQ(model.skeleton.joints()[0].parent, 1);
  EXPECT_EQ(model.find("Puff"), &model.animations[1]);
  EXPECT_EQ(model.find("Wave"), nullptr);
  EXPECT_EQ(model.skins[0].name, "Arm");

  const rig::Pose rest(model.skeleton);
  EXPECT_EQ(moved(palette_of(model.skins[0], rest)[0], {1, 0, 0}), (Numbers{1, 2, 0}));
  EXPECT_EQ(moved(palette_of(model.skins[1], rest)[0], {1, 0, 0}), (Numbers{2, 2, 0}));
  EXPECT_EQ(moved(palette_of(model.skins[0], rest)[0], {1, 0, 2}), (Numbers{2, 2, 2})) << "the shear is kept";
  EXPECT_THAT(moved(palette_of(model.skins[0], posed(*model.find("Bend"), 500ms))[1], {3, 0, 0}),
              near_to({2, 3, 0}, 1e-4f));
}

TEST(Model, MorphWeightsAreNamedChannelsWithTheirRestValues) {
  const io::Model model = value_of(io::parse_model(arm()));
  ASSERT_EQ(model.morphs.size(), 1U);
  EXPECT_EQ((std::array{model.morphs[0].joint, model.morphs[0].first_channel, model.morphs[0].count}),
            (std::array{3, 0, 2}));
  EXPECT_EQ(model.skeleton.find_channel("Sleeve.crease"), 1);
  EXPECT_EQ(posed(*model.find("Bend"), 1s).channel(0), 0.25f);
  EXPECT_NEAR(posed(*model.find("Puff"), 500ms).channel(1), 0.25f, 1e-4f);

  const io::Model own = value_of(io::parse_model(
      replaced(replaced(arm(), "targetNames", "x"), "\"mesh\": 0", R"("mesh": 0, "weights": [0.75, 1])")));
  EXPECT_EQ(own.skeleton.channels()[0].name, "Sleeve.0");
  EXPECT_EQ(own.skeleton.channels()[0].rest, 0.75f);
  EXPECT_EQ(value_of(io::parse_model(replaced(arm(), "\"mesh\": 0, ", ""))).skeleton.channels().size(), 2U);
}

TEST(Model, EveryKindOfKeySamplesAsItsClipDoes) {
  GltfBuilder builder;
  builder.channel(GltfBuilder::node(0, "translation"), {-0.125f, 1},
                  builder.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 3, 0, 2, 0, 1, 0, 1, 2, 0, 0, 0}),
                  "CUBICSPLINE");
  builder.channel(GltfBuilder::pointer("/nodes/0/scale"), {0.5f, 1, 2},
                  builder.floats("VEC3", {-1, 1, 1, -2, 1, 1, -3, 1, 1}), "STEP");
  builder.channel(GltfBuilder::pointer("/nodes/1/weights/1"), {0, 2}, builder.floats("SCALAR", {0, 1}));
  builder.channel(GltfBuilder::pointer("/cameras/0/perspective/yfov"), {0}, builder.floats("SCALAR", {1}));
  builder.end_animation("Mixed");
  builder.channel(GltfBuilder::node(1, "scale"), {0}, builder.floats("VEC3", {2, 2, 2}));
  builder.end_animation("Still");
  builder.end_animation("Empty");
  const std::string text = builder.text(
      R"("nodes": [{"name": "Twin"}, {"name": "Twin", "mesh": 0}], "meshes": [{"primitives": [{"targets": [{}, {}]}]}])");

  io::Report report;
  const io::Model model = value_of(io::parse_model(text, {}, &report));
  EXPECT_THAT(listed(report.warnings), ElementsAre(HasSubstr("yfov\" is left out")));
  const Clip clip = value_of(io::parse_clips(text))[0];
  for (Time time; time <= 2s; time += 125ms) {
    const rig::Pose pose = posed(model.animations[0], time);
    const auto [place, turn, size] = pose.get(0);
    EXPECT_THAT((Numbers{place.x, place.y, place.z}),
                near_to(value_of(clip.sample("/nodes/0/translation", time)), 3e-4f));
    EXPECT_THAT((Numbers{size.x, size.y, size.z}),
                near_to(value_of(clip.sample("/nodes/0/scale", time)), 3e-4f));
    EXPECT_NEAR(pose.channel(1), time.seconds() / 2, 1e-4);
  }
  EXPECT_EQ(model.animations[1].length(), Time{});
  EXPECT_EQ(posed(model.animations[1], 1s).get(1).scale, (Vec3{2, 2, 2}));
  EXPECT_EQ(model.animations[2].name(), "Empty");
}

TEST(Model, BrokenOnesAreRefusedWithTheCauseAndItsPlace) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"\"children\": [0]", "\"children\": [9]", "node 1: node 9 does not exist"},
      {"\"children\": [1]", "\"children\": [1, 0]", "node 0 is already a child of node 1"},
      {"\"Elbow\"", R"("Elbow", "children": [2])", "the nodes make no skeleton"},
      {"\"Sleeve\"", R"("Sleeve", "children": [3])", "the nodes make no skeleton"},
      {"[1, 0, 0], \"children\"", "[1, 0], \"children\"", "a list of 3 numbers"},
      {"[1, 0, 0], \"children\"", "[1, NaN, 0], \"children\"", "a finite number"},
      {"\"Elbow\"", R"("Elbow", "rotation": [0, 0, 0, 0])", "four zeros"},
      {"\"joints\": [1, 0]", "\"joints\": [1, 4]", "skin 0: node 4 does not exist"},
      {"\"joints\": [1, 0]", "\"joints\": [1, 0, 2]", "need as many inverse bind matrices"},
      {"\"inverseBindMatrices\": 3", "\"inverseBindMatrices\": 1", "must have the type MAT4"},
      {"{\"joints\": [1]}", "{}", "needs \"joints\""},
      {R"("count": 2, "type": "MAT4")", R"("count": 2000000000, "type": "MAT4")", "past the limit"}};
  for (const auto& [from, to, cause] : cases) {
    const std::string text = replaced(arm(), from, to);
    EXPECT_THAT(io::parse_model(text).error().message, HasSubstr(cause));
    EXPECT_GT(io::parse_model(text).error().line, 1) << to;
    EXPECT_TRUE(io::parse_clips(text)) << to;
  }
  EXPECT_THAT(io::parse_model(sample_text("clips/version-1.json")).error().message,
              HasSubstr("not a glTF model"));
}

TEST(Model, AChainAtTheLimitLoadsAndALongerOneIsRefused) {
  std::string nodes;
  for (std::size_t i = 1; i < rig::Skeleton::max_joints; ++i)
    nodes += R"({"children": [)" + std::to_string(i) + "]},";
  const auto parse = [&](const char* last) {
    return io::parse_model(R"({"asset": {"version": "2.0"}, "nodes": [)" + nodes + last + "]}");
  };
  EXPECT_EQ(value_of(parse("{}")).skeleton.size(), 65'536U);
  EXPECT_THAT(parse("{}, {}").error().message, HasSubstr("65536 nodes"));
}

TEST(Model, AnAnimationFromAnotherFileBindsByNameAndListsTheRest) {
  GltfBuilder builder;
  builder.channel(GltfBuilder::node(0, "scale"), {0}, builder.floats("VEC3", {5, 5, 5}));
  builder.channel(GltfBuilder::node(1, "translation"), {0, 2}, builder.floats("VEC3", {0, 0, 0, 0, 4, 0}));
  builder.channel(GltfBuilder::node(2, "weights"), {0}, builder.floats("SCALAR", {0.5f, 1}));
  builder.end_animation("Lift");
  const std::string other =
      builder.text(R"("nodes": [{"name": "Tail"}, {"name": "Elbow"}, {"name": "Sleeve"}])");
  const rig::Skeleton skeleton = value_of(io::parse_model(arm())).skeleton;

  std::vector<std::string> unbound;
  const rig::Pose pose =
      posed(value_of(io::make_animation(value_of(io::parse_clips(other))[0], skeleton, &unbound)), 1s);
  EXPECT_THAT(unbound, ElementsAre("/nodes/0/scale"));
  EXPECT_NEAR(pose.get(0).translation.y, 2, 1e-3f);
  EXPECT_EQ(pose.get(0).scale, (Vec3{1, 1, 1}));
  EXPECT_EQ(pose.channel(1), 1);

  unbound.clear();
  EXPECT_NEAR(posed(value_of(io::parse_model(other)).animations[0].rebind(skeleton, &unbound), 1s)
                  .get(0)
                  .translation.y,
              2, 1e-3f);
  EXPECT_THAT(unbound, testing::Contains("Tail"));
}

TEST(Model, AClipFileBecomesAnAnimation) {
  const rig::Skeleton skeleton = value_of(io::parse_model(arm())).skeleton;
  Clip clip;
  ASSERT_TRUE(clip.set_track<Vec3>("Elbow.position", {{0s, {}, ease::in_quad}, {2s, {4, 0, 0}}}) &&
              clip.set_track<float>("Sleeve.crease", {{0s, 0.5f}}) &&
              clip.set_track<float>("glow", {{0s, 1}}) && clip.set_cues({{1s, "step"}}) &&
              clip.set_wrap(Wrap::loop) && clip.set_name("Reach"));
  std::vector<std::string> unbound;
  const rig::Animation animation = value_of(io::make_animation(clip, skeleton, &unbound));
  EXPECT_THAT(unbound, ElementsAre("glow"));
  EXPECT_EQ(animation.name(), "Reach");
  EXPECT_EQ(animation.cues().size(), 1U);
  EXPECT_NEAR(posed(animation, 3s).get(0).translation.x, 1, 4e-4f);
  EXPECT_EQ(posed(animation, 3s).channel(1), 0.5f);

  ASSERT_TRUE(clip.set_track<float>("Elbow.rotation", {{0s, 1}}));
  EXPECT_THAT(io::make_animation(clip, skeleton).error().message, HasSubstr("its type is float, not quat"));
}

}  // namespace
}  // namespace twixt::test
