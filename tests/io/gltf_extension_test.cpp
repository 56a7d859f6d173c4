#include <array>
#include <cmath>

#include "io/clips.hpp"
#include "io/gltf_builder.hpp"

#ifdef TWIXT_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

namespace twixt::test {
namespace {

std::string requiring(const std::string& extension) {
  return replaced(sample_text("gltf/robot.gltf"), "\"nodes\"",
                  R"("extensionsRequired": [")" + extension + R"("], "nodes")");
}

TEST(GltfPointer, ChannelsBecomeTracksNamedByTheirPointers) {
  GltfBuilder model;
  const std::string color = "/materials/1/pbrMetallicRoughness/baseColorFactor";
  const std::string texture = "/materials/0/normalTexture/extensions/KHR_texture_transform";
  const std::string light = "/extensions/KHR_lights_punctual/lights/0/color";
  model.channel(GltfBuilder::pointer(color), {0, 2}, model.floats("VEC4", {0, 0, 0, 1, 1, 0.5f, 0, 1}));
  model.channel(GltfBuilder::pointer(texture + "/rotation"), {0, 2}, model.floats("SCALAR", {0, 6}));
  model.channel(GltfBuilder::pointer(texture + "/scale"), {0, 2}, model.floats("VEC2", {1, 1, 3, 5}));
  model.channel(GltfBuilder::pointer(light), {0, 2}, model.floats("VEC3", {0, 0, 0, 2, 2, 2}));
  model.channel(GltfBuilder::pointer("/nodes/0/rotation"), {0, 2},
                model.floats("VEC4", {0, 0, 0, 1, 0, 0, 1, 0}));
  model.channel(GltfBuilder::pointer("/nodes/0/weights"), {0, 2}, model.floats("SCALAR", {0, 1, 1, 1}));
  model.channel(GltfBuilder::pointer("/nodes/0/extensions/KHR_node_visibility/visible"), {0, 1},
                model.accessor<std::uint8_t>("SCALAR", {0, 1}, R"("componentType": 5121)"), "STEP");
  model.end_animation("All");
  const std::string text =
      model.text(R"("extensionsRequired": ["KHR_animation_pointer"], "nodes": [{"name": "Lamp"}],
      "materials": [{}, {"name": "Paint"}], "extensions": {"KHR_lights_punctual": {"lights": [{"name": "Sun"}]}})");

  io::Report report;
  const Clip clip = value_of(io::parse_clips(text, {}, &report))[0];
  EXPECT_THAT(report.warnings, IsEmpty());
  std::vector<std::string> tracks;
  for (const ClipTrack& track : clip.tracks())
    tracks.push_back(std::string(to_string(track.type)) + ' ' + track.options.label);
  EXPECT_THAT(tracks, ElementsAre("vec4 Paint", "float ", "vec2 ", "vec3 Sun", "quat Lamp", "floats Lamp",
                                  "float Lamp"));
  EXPECT_EQ(value_of(clip.sample(color, 1s)), (Numbers{0.5f, 0.25f, 0, 1}));
  EXPECT_EQ(value_of(clip.sample(texture + "/rotation", 1s)), Numbers{3});
  EXPECT_EQ(value_of(clip.sample(texture + "/scale", 1s)), (Numbers{2, 3}));
  EXPECT_THAT(value_of(clip.sample("/nodes/0/rotation", 1s)), near_to({0, 0, 0.70710678f, 0.70710678f}));
  EXPECT_EQ(value_of(clip.sample("/nodes/0/weights", 1s)), (Numbers{0.5f, 1}));

  const auto refusal = [&](const char* from, const char* to) {
    return io::parse_clips(replaced(text, from, to)).error().message;
  };
  EXPECT_THAT(refusal("/nodes/0/rotation", "/nodes/7/rotation"), HasSubstr("node 7 does not exist"));
  EXPECT_THAT(refusal("/nodes/0/rotation", "/nodes/0/scale"), HasSubstr("must have the type VEC3"));
  EXPECT_THAT(refusal("/nodes/0/rotation", "nodes/0/rotation"), HasSubstr("a JSON pointer"));
  EXPECT_THAT(refusal("/nodes/0/rotation", "/nodes/0/weights"), HasSubstr("must have the type SCALAR"));
}

TEST(GltfExtensions, ARequiredOneOnAnythingThatIsReadIsRefusedByName) {
  const std::string extension = R"("extensions": {"ACME_packing": {}}, )";
  for (const std::string place :
       {"\"componentType\": 5122", "\"byteStride\"", "\"byteLength\": 96", "\"output\": 2", "\"sampler\": 1",
        "\"path\": \"scale\"", "\"name\": \"Walk\"", "\"indices\""}) {
    const std::string text = replaced(requiring("ACME_packing"), place, extension + place);
    EXPECT_THAT(io::parse_clips(text).error().message, HasSubstr("\"ACME_packing\"")) << place;
    EXPECT_TRUE(io::parse_clips(replaced(text, "extensionsRequired", "extensionsUsed"))) << place;
  }
  const std::string no_data = replaced(requiring("ACME_packing"), "\"bufferView\": 1, ", "");
  EXPECT_THAT(io::parse_clips(no_data).error().message, HasSubstr("\"ACME_packing\""));
}

TEST(GltfExtensions, ThoseThatCannotAffectAnimationLoad) {
  for (const char* name :
       {"KHR_draco_mesh_compression", "KHR_texture_basisu", "KHR_materials_unlit", "KHR_mesh_quantization"}) {
    io::Report report;
    EXPECT_TRUE(io::parse_clips(requiring(name), {}, &report)) << name;
    EXPECT_THAT(report.warnings, IsEmpty()) << name;
  }
  io::Report report;
  EXPECT_TRUE(io::parse_clips(
      replaced(requiring("ACME_fur"), "\"attributes\"", R"("extensions": {"ACME_fur": {}}, "attributes")"),
      {}, &report));
  EXPECT_THAT(listed(report.warnings), ElementsAre(HasSubstr("\"ACME_fur\"")));
}

TEST(GltfExtensions, ANewerVersionLoadsUnlessItIsTheLeastThatWillDo) {
  const auto with = [](const char* version) {
    return io::parse_clips(replaced(sample_text("gltf/robot.gltf"), "\"2.0\"", version));
  };
  EXPECT_TRUE(with(R"("2.1")"));
  EXPECT_TRUE(with(R"("2.1", "minVersion": "2.0")"));
  EXPECT_THAT(with(R"("2.1", "minVersion": "2.1")").error().message, HasSubstr(R"("minVersion" is "2.1")"));
}

/// A node whose keys are in a view that has only the compressed `bytes`.
std::string compressed_model(const std::string& path, const std::string& accessor, const std::string& bytes,
                             const std::string& layout) {
  GltfBuilder model;
  model.channel(GltfBuilder::node(0, path), {0, 2}, "1");
  model.end_animation("Packed");
  const std::string offset = std::to_string(model.bytes.size());
  model.bytes += bytes;
  const std::string view =
      R"({"buffer": 1, "byteLength": 24, "extensions": {"EXT_meshopt_compression": {"buffer": 0, "count": 2, "byteOffset": )" +
      offset + R"(, "byteLength": )" + std::to_string(bytes.size()) + R"(, "mode": "ATTRIBUTES", )" + layout +
      "}}}";
  std::string text = model.text(R"("extensionsRequired": ["EXT_meshopt_compression"], "nodes": [{}])");
  text = replaced(text, "],\n\"bufferViews\"",
                  R"(, {"bufferView": 1, "count": 2, )" + accessor + "}],\n\"bufferViews\"");
  text = replaced(text, "],\n\"buffers\"", ", " + view + "],\n\"buffers\"");
  return replaced(text, "\"}]}\n", R"("}, {"byteLength": 24}]})");
}

constexpr const char* float_vectors = R"("type": "VEC3", "componentType": 5126)";

#ifdef TWIXT_HAS_MESHOPT

std::string compressed(const void* elements, std::size_t stride) {
  std::string bytes(meshopt_encodeVertexBufferBound(2, stride), '\0');
  bytes.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(),
                                          elements, 2, stride));
  return bytes;
}

TEST(GltfMeshopt, CompressedAndFilteredKeysAreRead) {
  const auto halfway = [](const std::string& text) {
    const Clip clip = value_of(io::parse_clips(text))[0];
    return value_of(clip.sample(clip.tracks()[0].name, 1s));
  };
  const std::array<float, 6> places{0, 0, 0, 2, 4, -6};
  const std::string plain =
      compressed_model("translation", float_vectors, compressed(places.data(), 12), R"("byteStride": 12)");
  EXPECT_EQ(halfway(plain), (Numbers{1, 2, -3}));
  EXPECT_EQ(halfway(replaced(plain, "EXT_meshopt", "KHR_meshopt")), (Numbers{1, 2, -3}));

  // The top byte is a power of two, and the rest is a signed integer.
  const std::array<std::uint32_t, 6> exponential{0, 0, 0, 0x01000001, 0xFF000008, 0x01FFFFFD};
  EXPECT_EQ(halfway(compressed_model("translation", float_vectors, compressed(exponential.data(), 12),
                                     R"("byteStride": 12, "filter": "EXPONENTIAL")")),
            (Numbers{1, 2, -3}));

  const std::array<float, 8> turns{0, 0, 0, 1, 0, 0.8660254f, 0, 0.5f};
  std::array<std::int16_t, 8> packed{};
  meshopt_encodeFilterQuat(packed.data(), 2, 8, 16, turns.data());
  EXPECT_THAT(
      halfway(compressed_model("rotation", R"("type": "VEC4", "componentType": 5122, "normalized": true)",
                               compressed(packed.data(), 8), R"("byteStride": 8, "filter": "QUATERNION")")),
      near_to({0, 0.5f, 0, 0.8660254f}, 1e-4f));
}

// The sample is arm.gltf after `gltfpack -cc -kn -ke`, of version 0.18.
TEST(GltfMeshopt, WhatGltfpackWritesIsRead) {
  const Clip bend = value_of(io::load_clips(TWIXT_TEST_DIR "/io/samples/gltf/arm-gltfpack.glb"))[0];
  // A quarter turn about z. Half a turn may go either way round.
  Numbers halfway = value_of(bend.sample(bend.tracks()[0].name, 500ms));
  for (float& component : halfway) component = std::abs(component);
  EXPECT_THAT(halfway, near_to({0, 0, 0.70710678f, 0.70710678f}, 1e-3f));
}

TEST(GltfMeshopt, DamagedDataIsRefused) {
  const std::array<float, 6> places{};
  const std::string bytes = compressed(places.data(), 12);
  const auto refusal = [](const std::string& data, const char* layout) {
    return io::parse_clips(compressed_model("translation", float_vectors, data, layout)).error().message;
  };
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THAT(refusal(bytes.substr(0, size), R"("byteStride": 12)"), HasSubstr("damaged"));
  EXPECT_THAT(refusal(bytes, R"("byteStride": 0)"), HasSubstr("do not go together"));
  EXPECT_THAT(refusal(bytes, R"("byteStride": 12, "filter": "QUATERNION")"), HasSubstr("do not go together"));
  EXPECT_THAT(refusal(bytes, R"("byteStride": 2000000000)"), HasSubstr("past the limit"));
}

#else

TEST(GltfMeshopt, WithoutTheLibraryTheErrorSaysSo) {
  EXPECT_THAT(io::parse_clips(compressed_model("translation", float_vectors, "data", R"("byteStride": 12)"))
                  .error()
                  .message,
              HasSubstr("built without libmeshoptimizer"));
}

#endif

}  // namespace
}  // namespace twixt::test
