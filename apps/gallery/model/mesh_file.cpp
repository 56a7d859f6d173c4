// Meshes are no part of Twixt's public interface. This one file reaches into twixt::io for its glTF reader,
// so that the viewer takes exactly the files that load_model takes, and no second parser is needed.

#include "gallery/model/mesh_file.hpp"

#include <twixt/io/file.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>

#include "io/gltf/nodes.hpp"
#include "io/limits.hpp"
#include "io/parsed_file.hpp"

namespace twixt::gallery {
namespace {

using io::Json;
using io::gltf::ElementType;
using io::gltf::Item;
using io::gltf::List;

/// Over all attributes and indices of all nodes. Indices are read as floats, which are exact this far.
constexpr std::size_t max_elements = std::size_t{1} << 24U;

/// glTF's codes.
enum class Mode { triangles = 4, strip = 5, fan = 6 };

float to_srgb(float linear) {
  linear = std::clamp(linear, 0.f, 1.f);
  return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

std::vector<std::uint32_t> to_triangles(std::vector<std::uint32_t> vertices, Mode mode) {
  if (mode == Mode::triangles) {
    vertices.resize(vertices.size() / 3 * 3);
    return vertices;
  }
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 2; i < vertices.size(); ++i) {
    triangles.insert(triangles.end(),
                     {vertices[mode == Mode::fan ? 0 : i - 2], vertices[i - 1], vertices[i]});
    if (mode == Mode::strip && i % 2 == 1) std::swap(triangles.back(), triangles[triangles.size() - 2]);
  }
  return triangles;
}

/// Puts a joint in place of a vertex's lightest, if it is heavier.
void add_influence(Primitive& primitive, std::size_t vertex, std::uint32_t joint, float weight) {
  std::array<float, 4>& weights = primitive.weights[vertex];
  const auto lightest = static_cast<std::size_t>(std::ranges::min_element(weights) - weights.begin());
  if (weight <= weights[lightest]) return;
  weights[lightest] = weight;
  primitive.joints[vertex][lightest] = joint;
}

void normalize(std::array<float, 4>& weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (float& weight : weights) weight = sum > 0 ? static_cast<float>(weight / sum) : 0;
  if (sum <= 0) weights[0] = 1;
}

class MeshReader {
 public:
  explicit MeshReader(io::gltf::Reader& reader) : document_(reader.document), accessors_(reader.accessors) {}

  std::vector<Primitive> read() {
    std::vector<Primitive> primitives;
    if (!document_.check_header()) return primitives;
    for (const Item& node : scene_nodes()) {
      const std::optional<Item> mesh = document_.follow(document_.member(node.json, "mesh"), List::meshes);
      if (!mesh) continue;
      document_.set_context(mesh->name() + ": ");
      const std::optional<Item> skin = document_.follow(document_.member(node.json, "skin"), List::skins);
      const std::size_t targets = io::gltf::count_morph_targets(mesh->json);
      for (const Json json : document_.list(mesh->json, "primitives")) {
        Primitive primitive{.node = static_cast<int>(node.index)};
        if (read_primitive(json, skin, targets, primitive)) primitives.push_back(std::move(primitive));
        if (document_.failures() > 0) return {};
      }
    }
    return primitives;
  }

 private:
  /// Those of the default scene, or all if the file has no scene.
  std::vector<Item> scene_nodes() {
    const std::vector<Json>& all = document_.items(List::nodes);
    const std::vector<Json>& scenes = document_.items(List::scenes);
    std::vector<Item> found;
    if (scenes.empty()) {
      for (const Json node : all) found.push_back({node, List::nodes, found.size()});
      return found;
    }
    const std::optional<Item> chosen =
        document_.follow(document_.member(document_.root(), "scene"), List::scenes);
    std::vector<bool> seen(all.size());
    const auto add = [&](Json parent, std::string_view member) {
      for (const Json entry : document_.list(parent, member)) {
        const std::optional<Item> node = document_.follow(entry, List::nodes);
        if (!node || seen[node->index]) continue;
        seen[node->index] = true;
        found.push_back(*node);
      }
    };
    add(chosen ? chosen->json : scenes.front(), "nodes");
    for (std::size_t next = 0; next < found.size();) add(found[next++].json, "children");
    return found;
  }

  /// False for one that has no triangles.
  bool read_primitive(Json json, const std::optional<Item>& skin, std::size_t targets, Primitive& primitive) {
    const std::optional<Json> attributes = document_.required(json, "attributes");
    const auto mode = static_cast<Mode>(
        document_.size(document_.member(json, "mode")).value_or(static_cast<std::size_t>(Mode::triangles)));
    if (!attributes || !document_.understood(json) || mode < Mode::triangles || mode > Mode::fan)
      return false;
    primitive.positions = vectors(*attributes, "POSITION", std::nullopt);
    const std::size_t count = primitive.positions.size();
    if (count == 0) return false;
    primitive.normals = vectors(*attributes, "NORMAL", count);
    primitive.indices = to_triangles(read_indices(json, count), mode);
    if (skin) read_influences(*attributes, *skin, primitive);
    for (const Json target : document_.list(json, "targets")) {
      if (primitive.targets.size() < targets)
        primitive.targets.push_back({vectors(target, "POSITION", count), vectors(target, "NORMAL", count)});
    }
    read_colors(*attributes, read_material(json, primitive), primitive);
    return true;
  }

  /// Empty if the member is absent.
  std::vector<float> numbers(Json owner, std::string_view name, ElementType type,
                             std::optional<std::size_t> count) {
    const auto accessor = accessors_.describe(document_.member(owner, name), type);
    if (!accessor) return {};
    elements_ += accessor->count;
    if (elements_ > max_elements) {
      document_.fail(owner, io::past_limit(max_elements, "vertex attributes and indices"));
    } else if (count && accessor->count != *count) {
      document_.fail(owner, std::string(name) + " has " + std::to_string(accessor->count) + " elements for " +
                                std::to_string(*count) + " vertices");
    } else if (std::optional<std::vector<float>> read = accessors_.read(*accessor)) {
      return std::move(*read);
    }
    return {};
  }

  std::vector<Vec3> vectors(Json owner, std::string_view name, std::optional<std::size_t> count) {
    const std::vector<float> all = numbers(owner, name, ElementType::vec3, count);
    std::vector<Vec3> vectors(all.size() / 3);
    for (std::size_t i = 0; i < vectors.size(); ++i)
      vectors[i] = {all[3 * i], all[3 * i + 1], all[3 * i + 2]};
    return vectors;
  }

  /// 0 after an error.
  std::uint32_t index_below(float number, std::size_t count, Json where, const char* what) {
    if (number >= 0 && number < static_cast<float>(count)) return static_cast<std::uint32_t>(number);
    document_.fail(where, std::string("it refers to a ") + what + " past the last");
    return 0;
  }

  std::vector<std::uint32_t> read_indices(Json json, std::size_t vertices) {
    const std::vector<float> written = numbers(json, "indices", ElementType::scalar, std::nullopt);
    std::vector<std::uint32_t> indices(written.empty() ? vertices : written.size());
    std::iota(indices.begin(), indices.end(), 0U);
    for (std::size_t i = 0; i < written.size(); ++i)
      indices[i] = index_below(written[i], vertices, json, "vertex");
    return indices;
  }

  void read_influences(Json attributes, const Item& skin, Primitive& primitive) {
    const std::size_t count = primitive.positions.size();
    const std::size_t skin_size = document_.list(skin.json, "joints").size();
    for (int set = 0; skin_size > 0; ++set) {
      const std::vector<float> joints =
          numbers(attributes, "JOINTS_" + std::to_string(set), ElementType::vec4, count);
      const std::vector<float> weights =
          numbers(attributes, "WEIGHTS_" + std::to_string(set), ElementType::vec4, count);
      if (joints.empty() || weights.empty()) break;
      primitive.skin = static_cast<int>(skin.index);
      primitive.joints.resize(count);
      primitive.weights.resize(count);
      for (std::size_t i = 0; i < joints.size(); ++i) {
        // A joint with no weight may hold any number.
        if (weights[i] > 0)
          add_influence(primitive, i / 4, index_below(joints[i], skin_size, attributes, "joint"), weights[i]);
      }
    }
    for (std::array<float, 4>& weights : primitive.weights) normalize(weights);
  }

  void read_colors(Json attributes, Vec3 factor, Primitive& primitive) {
    const std::size_t count = primitive.positions.size();
    const auto accessor = accessors_.describe(document_.member(attributes, "COLOR_0"), std::nullopt);
    if (!accessor) return;
    const bool has_alpha = accessor->type == ElementType::vec4;
    const std::vector<float> all =
        numbers(attributes, "COLOR_0", has_alpha ? ElementType::vec4 : ElementType::vec3, count);
    for (std::size_t i = 0; i < all.size(); i += has_alpha ? 4 : 3)
      primitive.colors.push_back(
          {to_srgb(all[i] * factor.x), to_srgb(all[i + 1] * factor.y), to_srgb(all[i + 2] * factor.z)});
  }

  /// Gives its factor in linear RGB. A material that is wrong leaves the primitive white.
  Vec3 read_material(Json json, Primitive& primitive) {
    const std::vector<Json>& materials = document_.items(List::materials);
    const std::size_t index = io::gltf::whole_number(json.find("material")).value_or(materials.size());
    constexpr Vec3 white{1, 1, 1};
    if (index >= materials.size()) return white;
    const std::optional<Json> sides = materials[index].find("doubleSided");
    primitive.double_sided = sides && sides->text() == "true";
    const std::optional<Json> shading = materials[index].find("pbrMetallicRoughness");

    io::Faults ignored;
    std::array<float, 4> linear{};
    if (!shading || !io::gltf::Document(*shading, ignored).numbers(shading->find("baseColorFactor"), linear))
      return white;
    primitive.base_color = {to_srgb(linear[0]), to_srgb(linear[1]), to_srgb(linear[2]),
                            std::clamp(linear[3], 0.f, 1.f)};
    return {linear[0], linear[1], linear[2]};
  }

  io::gltf::Document& document_;
  io::gltf::Accessors& accessors_;
  std::size_t elements_ = 0;
};

Result<std::vector<Primitive>> parse(std::string_view bytes, const io::gltf::Location& location) {
  io::ParsedFile file;
  if (const Result<void> parsed = file.parse(bytes, io::Format::gltf, location); !parsed)
    return parsed.error();
  return file.conclude(MeshReader(*file.model).read(), nullptr);
}

}  // namespace

Result<std::vector<Primitive>> load_meshes(const std::filesystem::path& path) {
  const Result<std::string> bytes = io::read_file(path);
  if (!bytes) return bytes.error();
  return parse(*bytes, io::gltf::Location::of_file(path));
}

Result<std::vector<Primitive>> parse_meshes(std::string_view bytes) { return parse(bytes, {}); }

}  // namespace twixt::gallery
