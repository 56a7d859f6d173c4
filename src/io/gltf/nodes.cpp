#include "io/gltf/nodes.hpp"

#include <functional>
#include <map>
#include <string>

namespace twixt::io::gltf {
namespace {

std::uint64_t combine(std::uint64_t hash, std::uint64_t more) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  return (hash ^ hash >> 29U) * golden_ratio + more;
}

/// Each node's children, of which none has two parents.
std::vector<std::vector<std::size_t>> find_children(const std::vector<Json>& nodes,
                                                    std::vector<bool>& has_parent) {
  std::vector<std::vector<std::size_t>> children(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::optional<Json> list = nodes[i].find("children");
    if (!list) continue;
    for (const Json entry : list->elements()) {
      const std::size_t child = whole_number(entry).value_or(nodes.size());
      if (child >= nodes.size() || has_parent[child]) continue;
      has_parent[child] = true;
      children[i].push_back(child);
    }
  }
  return children;
}

}  // namespace

std::size_t count_morph_targets(Json mesh) {
  const std::optional<Json> primitives = mesh.find("primitives");
  if (!primitives || primitives->elements().empty()) return 0;
  const std::optional<Json> targets = (*primitives->elements()).find("targets");
  return targets ? targets->elements().count() : 0;
}

NodeOutline::NodeOutline(Document& document) {
  std::vector<std::size_t> morph_targets;
  if (const std::optional<Json> meshes = document.root().find("meshes")) {
    for (const Json mesh : meshes->elements()) morph_targets.push_back(count_morph_targets(mesh));
  }
  const std::vector<Json>& all = document.items(List::nodes);
  std::vector<std::uint64_t> names;
  for (const Json json : all) {
    Node& node = nodes.emplace_back();
    if (const std::optional<Json> name = json.find("name"); name && name->is_string()) node.name = name;
    names.push_back(std::hash<std::string>{}(node.name ? node.name->text() : ""));
    const std::size_t mesh = whole_number(json.find("mesh")).value_or(morph_targets.size());
    if (mesh < morph_targets.size()) node.morph_targets = morph_targets[mesh];
  }

  std::vector<std::uint64_t> lineages = names;
  std::vector<bool> has_parent(all.size());
  const auto children = find_children(all, has_parent);
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!has_parent[i]) pending.push_back(i);
  }
  while (!pending.empty()) {
    const std::size_t parent = pending.back();
    pending.pop_back();
    for (const std::size_t child : children[parent]) {
      lineages[child] = combine(lineages[parent], names[child]);
      pending.push_back(child);
    }
  }

  std::map<std::uint64_t, std::size_t> name_counts;
  std::map<std::uint64_t, std::size_t> lineage_counts;
  for (std::size_t i = 0; i < all.size(); ++i) {
    ++name_counts[names[i]];
    ++lineage_counts[lineages[i]];
    layout = combine(layout, lineages[i]);
  }
  for (std::size_t i = 0; i < all.size(); ++i)
    nodes[i].identity = {name_counts[names[i]] > 1, lineage_counts[lineages[i]] > 1 ? 0 : lineages[i]};
  layout = layout << 1U | 1U;
}

}  // namespace twixt::io::gltf
