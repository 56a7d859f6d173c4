#include "gallery/model/mesh_file.hpp"

#include "io/clips.hpp"

namespace twixt::test {
namespace {

using gallery::Primitive;

/// The sample arm, with one change.
Result<std::vector<Primitive>> arm_with(std::string_view from, std::string_view to) {
  const Scratch scratch;
  return gallery::load_meshes(scratch.write("arm.gltf", replaced(sample_text("gltf/arm.gltf"), from, to)));
}

TEST(MeshFile, ReadsAllThatTheViewerDraws) {
  const std::vector<Primitive> all =
      value_of(gallery::load_meshes(TWIXT_TEST_DIR "/io/samples/gltf/arm.gltf"));
  ASSERT_EQ(all.size(), 1U);
  const Primitive& sleeve = all[0];
  EXPECT_EQ(sleeve.node, 3);
  EXPECT_EQ(sleeve.skin, 0);
  EXPECT_EQ(sleeve.positions.at(3), (Vec3{3, 1, 0}));
  EXPECT_EQ(sleeve.normals.at(3), (Vec3{0, 0, 1}));
  EXPECT_THAT(sleeve.indices, ElementsAre(0, 1, 2, 2, 1, 3));
  EXPECT_THAT(sleeve.joints.at(2), ElementsAre(0, 1, 0, 0));
  EXPECT_THAT(sleeve.weights.at(2), near_to({0.8f, 0.2f, 0, 0}));
  EXPECT_EQ(sleeve.targets.at(0).positions.at(2), (Vec3{0, 1, 0}));
  EXPECT_THAT(sleeve.targets.at(1).positions, IsEmpty());
  const Color color = sleeve.base_color;
  EXPECT_THAT((Numbers{color.r, color.g, color.b, color.a}), near_to({1, 0.5f, 0, 0.5f}));
  EXPECT_TRUE(sleeve.double_sided);
}

TEST(MeshFile, StripsAndFansBecomeTrianglesAndLinesAndOtherScenesAreLeftOut) {
  EXPECT_THAT(value_of(arm_with("\"indices\": 6", "\"mode\": 5"))[0].indices, ElementsAre(0, 1, 2, 1, 3, 2));
  EXPECT_THAT(value_of(arm_with("\"indices\": 6", "\"mode\": 6"))[0].indices, ElementsAre(0, 1, 2, 0, 2, 3));
  EXPECT_THAT(value_of(arm_with("\"indices\": 6", "\"mode\": 1")), IsEmpty());
  EXPECT_THAT(value_of(arm_with("\"nodes\": [2, 3]", "\"nodes\": [2]")), IsEmpty());
  EXPECT_EQ(value_of(arm_with("\"JOINTS_0\"", "\"_OTHER\""))[0].skin, -1);
}

TEST(MeshFile, WhatWouldOverrunIsRefused) {
  EXPECT_THAT(arm_with("\"joints\": [1, 0]", "\"joints\": [1]").error().message,
              HasSubstr("a joint past the last"));
  EXPECT_THAT(arm_with(R"("count": 4, "type": "VEC3")", R"("count": 3, "type": "VEC3")").error().message,
              HasSubstr("a vertex past the last"));
  EXPECT_THAT(arm_with("\"JOINTS_0\": 7", "\"JOINTS_0\": 1").error().message,
              HasSubstr("2 elements for 4 vertices"));
  EXPECT_THAT(arm_with("\"count\": 4", "\"count\": 2000000000").error().message, HasSubstr("past the limit"));
}

}  // namespace
}  // namespace twixt::test
