#include "io/model/parts.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "io/clip/packing.hpp"
#include "io/gltf/nodes.hpp"
#include "io/gltf/pointer.hpp"
#include "io/limits.hpp"

namespace twixt::io {
namespace {

using gltf::Document;
using gltf::Item;
using gltf::List;

constexpr std::size_t max_joints = rig::Skeleton::max_joints;
/// Of one channel's name. Each repeats the name of its node, and of a target that many nodes may share.
constexpr std::size_t longest_name = 1024;

template <class T>
void read_vector(Document& document, Json node, std::string_view name, T& value) {
  Packed<T> numbers{};
  if (document.numbers(document.member(node, name), numbers)) value = unpack<T>(numbers);
}

void read_transform(Document& document, Json node, rig::Joint& joint) {
  read_vector(document, node, "translation", joint.rest.translation);
  read_vector(document, node, "rotation", joint.rest.rotation);
  read_vector(document, node, "scale", joint.rest.scale);
  if (joint.rest.rotation == Quat{0, 0, 0, 0}) document.fail(node, "a rotation of four zeros is no rotation");
  // Some exporters write the identity beside the three parts.
  rig::Mat4 matrix{};
  if (document.numbers(document.member(node, "matrix"), matrix.m) && matrix != rig::Mat4::identity())
    joint.matrix = matrix;
}

/// A mesh's morph targets, which many nodes may share.
struct Targets {
  std::vector<float> weights;
  std::vector<std::optional<std::string>> names;
};

/// Leaves the weights that a list is too short for.
void read_weights(Document& document, Json owner, std::span<float> weights) {
  const std::optional<Json> list = document.member(owner, "weights");
  if (!list) return;
  std::vector<float> written(list->elements().count());
  if (document.numbers(list, written))
    std::copy_n(written.begin(), std::min(written.size(), weights.size()), weights.begin());
}

Targets read_targets(Document& document, Json mesh) {
  Targets targets{std::vector<float>(gltf::count_morph_targets(mesh)), {}};
  if (targets.weights.empty()) return targets;
  read_weights(document, mesh, targets.weights);
  // The names are no part of glTF, but exporters agree on where they go.
  const std::optional<Json> extras = mesh.find("extras");
  if (const std::optional<Json> names = extras ? extras->find("targetNames") : std::nullopt) {
    for (const Json name : names->elements())
      targets.names.push_back(name.is_string() ? document.text(name) : std::nullopt);
  }
  return targets;
}

std::vector<std::size_t> count_animated_weights(std::size_t nodes, std::span<const Clip> clips) {
  std::vector<std::size_t> counts(nodes);
  for (const Clip& clip : clips) {
    for (const TrackData* track : ClipAccess::data(clip).tracks.in_order()) {
      const std::optional<gltf::Pointer> pointer = gltf::Pointer::split(track->name);
      if (pointer && pointer->into_node() && pointer->property == "/weights")
        counts[pointer->index] = std::max(counts[pointer->index], track->components);
    }
  }
  return counts;
}

std::vector<rig::Mat4> read_inverse_binds(gltf::Reader& reader, Json skin, std::size_t joints,
                                          std::size_t& total) {
  const auto accessor =
      reader.accessors.describe(reader.document.member(skin, "inverseBindMatrices"), gltf::ElementType::mat4);
  total += accessor ? std::max(accessor->count, joints) : joints;
  if (total > max_skin_joints) {
    reader.document.fail(skin, past_limit(max_skin_joints, "joints over all its skins"));
    return {};
  }
  std::vector<rig::Mat4> matrices(joints, rig::Mat4::identity());
  if (accessor && accessor->count < joints) {
    reader.document.fail(skin, "its " + std::to_string(joints) +
                                   " joints need as many inverse bind matrices, and " +
                                   accessor->item.name() + " has " + std::to_string(accessor->count));
  } else if (const auto numbers = accessor ? reader.accessors.read(*accessor) : std::nullopt) {
    for (std::size_t i = 0; i < joints; ++i)
      matrices[i] = unpack<rig::Mat4>(std::span(*numbers).subspan(i * accessor->components()));
  }
  return matrices;
}

}  // namespace

std::vector<rig::Joint> read_joints(Document& document) {
  const std::vector<Json>& nodes = document.items(List::nodes);
  if (nodes.size() > max_joints) {
    document.fail(nodes[max_joints], past_limit(max_joints, "nodes"));
    return {};
  }
  std::vector<rig::Joint> joints(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    document.set_context("node " + std::to_string(i) + ": ");
    if (!document.expect(nodes[i].is_object(), nodes[i], "an object") || !document.understood(nodes[i]))
      continue;
    joints[i].name = document.text(document.member(nodes[i], "name")).value_or("");
    read_transform(document, nodes[i], joints[i]);
    for (const Json entry : document.list(nodes[i], "children")) {
      const std::optional<Item> child = document.follow(entry, List::nodes);
      if (!child) continue;
      int& parent = joints[child->index].parent;
      if (parent >= 0 && parent != static_cast<int>(i))
        document.fail(entry, child->name() + " is already a child of node " + std::to_string(parent));
      parent = static_cast<int>(i);
    }
  }
  document.set_context({});
  return joints;
}

MorphChannels read_morphs(Document& document, std::span<const rig::Joint> joints,
                          std::span<const Clip> clips) {
  MorphChannels found;
  const std::vector<Json>& nodes = document.items(List::nodes);
  const std::vector<std::size_t> animated = count_animated_weights(nodes.size(), clips);
  std::map<std::size_t, Targets> meshes;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    // A node whose mesh does not exist is still a good joint.
    const std::vector<Json>& all = document.items(List::meshes);
    const std::size_t mesh = gltf::whole_number(nodes[node].find("mesh")).value_or(all.size());
    if (!meshes.contains(mesh))
      meshes[mesh] = mesh < all.size() ? read_targets(document, all[mesh]) : Targets{};
    const Targets& targets = meshes[mesh];
    const std::size_t count = std::max(targets.weights.size(), animated[node]);
    if (count == 0) continue;
    if (found.channels.size() + count > max_joints) {
      document.fail(nodes[node], past_limit(max_joints, "morph weights"));
      break;
    }

    std::vector<float> weights = targets.weights;
    weights.resize(count);
    read_weights(document, nodes[node], weights);
    const int joint = static_cast<int>(node);
    found.morphs.push_back({joint, static_cast<int>(found.channels.size()), static_cast<int>(count)});
    for (std::size_t i = 0; i < count; ++i) {
      std::string name =
          joints[node].name + '.' +
          (i < targets.names.size() && targets.names[i] ? *targets.names[i] : std::to_string(i));
      if (name.size() > longest_name) {
        document.fail(nodes[node], past_limit(longest_name, "bytes in the name of a morph weight"));
        return found;
      }
      found.channels.push_back({std::move(name), weights[i], joint});
    }
  }
  return found;
}

std::vector<rig::Skin> read_skins(gltf::Reader& reader) {
  Document& document = reader.document;
  std::vector<rig::Skin> skins;
  std::size_t total = 0;
  for (const Json json : document.items(List::skins)) {
    document.set_context("skin " + std::to_string(skins.size()) + ": ");
    rig::Skin& skin = skins.emplace_back();
    if (total > max_skin_joints || !document.required(json, "joints") || !document.understood(json)) continue;
    skin.name = document.text(document.member(json, "name")).value_or("");
    for (const Json entry : document.list(json, "joints")) {
      if (const std::optional<Item> node = document.follow(entry, List::nodes))
        skin.joints.push_back(static_cast<int>(node->index));
    }
    skin.inverse_binds = read_inverse_binds(reader, json, skin.joints.size(), total);
  }
  document.set_context({});
  return skins;
}

}  // namespace twixt::io
