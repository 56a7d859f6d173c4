#include "caplets/export/gltf.hpp"

#include <bit>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "caplets/export/baking.hpp"
#include "caplets/model/loop.hpp"
#include "caplets/model/tones.hpp"

namespace twixt::caplets {
namespace {

using Json = nlohmann::ordered_json;
static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied from memory");

// glTF's codes.
template <class T>
constexpr int component_type = std::is_same_v<T, float> ? 5126
                               : sizeof(T) == 4         ? 5125
                               : sizeof(T) == 2         ? 5123
                                                        : 5121;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;
constexpr std::array path_words{"translation", "rotation", "scale"};

constexpr float roughness = 0.55f;
constexpr std::size_t most_names_listed = 4;

class GlbWriter {
 public:
  explicit GlbWriter(const Figure& figure) : figure_{figure}, mesh_{make_mesh(figure)} {
    json_["asset"] = {{"version", "2.0"}, {"generator", "Twixt Caplets"}};
    json_["scene"] = 0;
    json_["scenes"][0]["nodes"] = {0};
    add_nodes();
    if (!mesh_.vertices.empty()) add_mesh();
  }

  Result<void> add_animation(const Animation& animation) {
    const auto channels = bake(figure_, animation, mesh_.nodes);
    if (!channels) return channels.error();
    Json json{{"name", animation.name}};
    for (const Channel& channel : *channels) {
      const std::size_t times = add_accessor(channel.times, 1);
      json_["accessors"][times]["min"] = {channel.times.front()};
      json_["accessors"][times]["max"] = {channel.times.back()};
      const int width = channel.path == Path::rotation ? 4 : 3;
      std::vector<float> numbers;
      for (const glm::vec4& value : channel.values)
        numbers.insert(numbers.end(), glm::value_ptr(value), glm::value_ptr(value) + width);
      const std::size_t sampler = json["samplers"].size();
      json["samplers"].push_back({{"input", times}, {"output", add_accessor(numbers, width)}});
      json["channels"].push_back(
          {{"sampler", sampler},
           {"target", {{"node", channel.node}, {"path", path_words[std::size_t(channel.path)]}}}});
    }
    json["extras"]["loop"] = animation.wrap == Wrap::loop;
    for (const SoundEvent& event : animation.sounds_between({}, animation.length)) {
      json["extras"]["cues"].push_back({{"time", event.time.seconds()}, {"name", sound_label(event.sound)}});
    }
    json_["animations"].push_back(std::move(json));
    return {};
  }

  std::string finish() {
    json_["buffers"][0]["byteLength"] = binary_.size();
    std::string text = json_.dump();
    text.resize(padded(text.size()), ' ');
    constexpr std::size_t headers = 12 + 8 + 8;
    std::string bytes = "glTF";
    const auto put = [&](std::size_t number) {
      for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(char(number >> shift));
    };
    put(2);
    put(headers + text.size() + binary_.size());
    put(text.size());
    bytes.append("JSON").append(text);
    put(binary_.size());
    return bytes.append("BIN\0", 4).append(binary_);
  }

 private:
  static std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

  /// `width` numbers make an element.
  template <class T>
  std::size_t add_accessor(const std::vector<T>& numbers, int width, int target = 0,
                           bool normalized = false) {
    const std::size_t size = numbers.size() * sizeof(T);
    const char* type = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    // Keys share one view, which keeps the JSON short.
    if (target != 0 || !shared_view_) {
      Json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", size}};
      if (target != 0) view["target"] = target;
      json_["bufferViews"].push_back(std::move(view));
      shared_view_ = target == 0 ? std::optional{binary_.size()} : std::nullopt;
    }
    const std::size_t offset = shared_view_ ? binary_.size() - *shared_view_ : 0;
    json_["bufferViews"].back()["byteLength"] = offset + size;
    Json accessor{{"bufferView", json_["bufferViews"].size() - 1},
                  {"byteOffset", offset},
                  {"componentType", component_type<T>},
                  {"count", numbers.size() / std::size_t(width)},
                  {"type", type}};
    if (normalized) accessor["normalized"] = true;
    binary_.append(reinterpret_cast<const char*>(numbers.data()), size);
    binary_.resize(padded(binary_.size()));
    json_["accessors"].push_back(std::move(accessor));
    return json_["accessors"].size() - 1;
  }

  void add_nodes() {
    for (const Node& node : mesh_.nodes) {
      const auto [frame, scale] = transform_at(figure_, node, {});
      const Quat q = from_glm(frame.rotation);
      Json json{{"name", node.name}, {"translation", {frame.origin.x, frame.origin.y, frame.origin.z}}};
      if (q != Quat{}) json["rotation"] = {q.x, q.y, q.z, q.w};
      if (scale != 1) json["scale"] = {scale, scale, scale};
      json_["nodes"].push_back(std::move(json));
    }
    for (std::size_t i = 1; i < mesh_.nodes.size(); ++i)
      json_["nodes"][*mesh_.nodes[i].parent]["children"].push_back(i);
  }

  Json add_attributes() {
    constexpr std::uint8_t whole = 255;
    constexpr float brightest = 65535;
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<std::uint16_t> colors;
    std::vector<std::uint16_t> joints;
    std::vector<std::uint8_t> weights;
    glm::vec3 low = mesh_.vertices[0].position;
    glm::vec3 high = low;
    for (const auto& [position, normal, color, node] : mesh_.vertices) {
      low = glm::min(low, position);
      high = glm::max(high, position);
      positions.insert(positions.end(), {position.x, position.y, position.z});
      normals.insert(normals.end(), {normal.x, normal.y, normal.z});
      const glm::vec3 linear = glm::convertSRGBToLinear(glm::vec3{color.r, color.g, color.b});
      for (const float channel : {linear.r, linear.g, linear.b, 1.f})
        colors.push_back(std::uint16_t(std::lround(std::clamp(channel, 0.f, 1.f) * brightest)));
      joints.insert(joints.end(), {std::uint16_t(node), 0, 0, 0});
      weights.insert(weights.end(), {whole, 0, 0, 0});
    }
    const std::size_t position_accessor = add_accessor(positions, 3, vertex_buffer);
    json_["accessors"][position_accessor]["min"] = {low.x, low.y, low.z};
    json_["accessors"][position_accessor]["max"] = {high.x, high.y, high.z};
    return {{"POSITION", position_accessor},
            {"NORMAL", add_accessor(normals, 3, vertex_buffer)},
            {"COLOR_0", add_accessor(colors, 4, vertex_buffer, true)},
            {"JOINTS_0", add_accessor(joints, 4, vertex_buffer)},
            {"WEIGHTS_0", add_accessor(weights, 4, vertex_buffer, true)}};
  }

  void add_mesh() {
    const Json attributes = add_attributes();
    const bool short_indices = mesh_.vertices.size() < std::numeric_limits<std::uint16_t>::max();
    const std::size_t indices =
        short_indices ? add_accessor(std::vector<std::uint16_t>(mesh_.indices.begin(), mesh_.indices.end()),
                                     1, index_buffer)
                      : add_accessor(mesh_.indices, 1, index_buffer);
    json_["meshes"][0]["primitives"][0] = {{"attributes", attributes}, {"indices", indices}, {"material", 0}};
    json_["materials"][0] = {
        {"name", "caplets"},
        {"pbrMetallicRoughness", {{"metallicFactor", 0}, {"roughnessFactor", roughness}}}};

    std::vector<float> inverse_binds;
    Json skin{{"skeleton", 0}};
    for (const Node& node : mesh_.nodes) {
      const Frame inverse = node.bind.inverse();
      glm::mat4 matrix = glm::mat4_cast(glm::normalize(inverse.rotation));
      matrix[3] = {inverse.origin, 1};
      inverse_binds.insert(inverse_binds.end(), glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
      skin["joints"].push_back(&node - mesh_.nodes.data());
    }
    skin["inverseBindMatrices"] = add_accessor(inverse_binds, 16);
    shared_view_.reset();
    json_["skins"][0] = std::move(skin);
    json_["scenes"][0]["nodes"].push_back(mesh_.nodes.size());
    json_["nodes"].push_back({{"name", figure_.unused_name("mesh")}, {"mesh", 0}, {"skin", 0}});
  }

  const Figure& figure_;
  Mesh mesh_;
  Json json_;
  std::string binary_;
  std::optional<std::size_t> shared_view_;  ///< Where the last view begins, if more may join it.
};

/// " (a, b and 3 more)."
std::string listed(const std::vector<std::string>& names) {
  std::string text = " (";
  for (std::size_t i = 0; i < std::min(names.size(), most_names_listed); ++i)
    text += (i > 0 ? ", " : "") + names[i];
  if (names.size() > most_names_listed)
    text += " and " + std::to_string(names.size() - most_names_listed) + " more";
  return text + ").";
}

}  // namespace

Result<std::string> encode_glb(const Figure& figure, const std::vector<const Animation*>& animations,
                               const std::function<bool(double)>& progress) try {
  GlbWriter writer{figure};
  for (std::size_t i = 0; i < animations.size(); ++i) {
    if (!progress(double(i) / double(animations.size()))) return Error{"the export was cancelled"};
    if (const auto added = writer.add_animation(*animations[i]); !added) return added.error();
  }
  return writer.finish();
} catch (const Json::exception&) {
  return Error{"a name is not valid UTF-8"};
}

std::vector<std::string> lost_in_gltf(const Figure& figure, const std::vector<const Animation*>& animations) {
  std::vector<std::string> colored;
  std::vector<std::string> sounding;
  std::vector<std::string> looping;
  std::vector<std::string> cut;
  for (const Animation* animation : animations) {
    bool colors = false;
    bool sounds = false;
    for (const auto& [id, row] : animation->rows) {
      sounds |= id.property == Property::sound;
      if (id.property != Property::color) continue;
      for (const RowKey& key : row.keys()) colors |= key.value != figure.at(id.caplet).rest.get(id.property);
    }
    if (colors) colored.push_back(animation->name);
    if (sounds) sounding.push_back(animation->name);
    if (animation->wrap == Wrap::loop) looping.push_back(animation->name);
    if (misfit(*animation) > 0) cut.push_back(animation->name);
  }
  std::vector<std::string> notes;
  const auto note = [&](const char* text, const std::vector<std::string>& names) {
    if (!names.empty()) notes.push_back(text + listed(names));
  };
  note("glTF cannot animate the colours of a mesh, so colour keys are left out", colored);
  note(R"(glTF has no sounds, so their names and times are only in "extras")", sounding);
  note(R"(glTF does not say which animations loop, so that is only in "extras")", looping);
  note("glTF has no rows with lengths of their own, so those that do not fit are cut off at the end", cut);
  return notes;
}

}  // namespace twixt::caplets
