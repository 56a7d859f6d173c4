#include "caplets/model/mirror.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>

#include "caplets/model/reshaping.hpp"

namespace twixt::caplets {
namespace {

/// In radii: how far a caplet may be from a place, and still count as being there.
constexpr float slack = 0.25f;

glm::vec3 flipped(glm::vec3 v) { return {0 - v.x, v.y, v.z}; }
glm::quat flipped(glm::quat q) { return {q.w, q.x, 0 - q.y, 0 - q.z}; }

/// Empty if it names no side.
std::string other_side(std::string name) {
  for (const auto& [left, right] :
       {std::pair<std::string, std::string>{"left", "right"}, {"Left", "Right"}}) {
    if (const std::size_t at = name.find(left); at != std::string::npos)
      return name.replace(at, left.size(), right);
    if (const std::size_t at = name.find(right); at != std::string::npos)
      return name.replace(at, right.size(), left);
  }
  return {};
}

/// Where the root is, seen from the mirror.
Frame root_from_mirror(const Figure& figure, const std::vector<std::size_t>& tops) {
  std::set<std::size_t> trunks;
  for (const Caplet& caplet : figure.caplets()) {
    if (caplet.parent != root_index && figure.at(caplet.parent).parent == root_index)
      trunks.insert(caplet.parent);
  }
  // A limb that hangs from the root is no trunk.
  if (trunks.size() != 1 || std::ranges::count(tops, *trunks.begin()) > 0) return {};
  return {{-figure.at(*trunks.begin()).rest.position.x, 0, 0}};
}

/// At rest, with the mirror at x = 0.
Pose upright_pose(const Figure& figure, const std::vector<std::size_t>& tops = {}) {
  Stance stance = stance_at(figure, {});
  stance.root = {from_glm(root_from_mirror(figure, tops).origin)};
  return pose_of(figure, stance);
}

bool on_mirror(const Sphere& sphere) { return std::abs(sphere.center.x) < slack * sphere.radius; }

}  // namespace

std::vector<std::size_t> counterparts(const Figure& figure) {
  const std::vector<Sphere> spheres = upright_pose(figure).spheres;
  std::vector<std::size_t> others(spheres.size());
  std::iota(others.begin(), others.end(), 0);
  const auto pair_up = [&](std::size_t a, std::size_t b) {
    if (others[a] == a && others[b] == b) std::swap(others[a], others[b]);
  };
  std::unordered_map<std::string_view, std::size_t> indices;
  for (std::size_t i = 0; i < spheres.size(); ++i) indices[figure.at(i).name] = i;
  for (std::size_t i = 0; i < spheres.size(); ++i) {
    if (const auto found = indices.find(other_side(figure.at(i).name)); found != indices.end())
      pair_up(i, found->second);
  }
  for (std::size_t i = 0; i < spheres.size(); ++i) {
    if (others[i] != i || on_mirror(spheres[i])) continue;
    std::size_t nearest = i;
    float least = slack * spheres[i].radius;
    for (std::size_t k = i + 1; k < spheres.size(); ++k) {
      const float distance = glm::distance(flipped(spheres[i].center), spheres[k].center) +
                             std::abs(spheres[i].radius - spheres[k].radius);
      if (distance >= least || others[k] != k) continue;
      least = distance;
      nearest = k;
    }
    pair_up(i, nearest);
  }
  return others;
}

Stance mirrored(const Figure& figure, const Stance& stance) {
  const Pose upright = upright_pose(figure);
  Stance result = stance;
  const auto mirror = [&](std::size_t to, std::size_t from) {
    // The difference from rest is flipped in the root's space, since the parents may rest at any angle.
    const auto axes = [&](std::size_t index) {
      return index == root_index ? glm::conjugate(to_glm(figure.at(index).rest.rotation))
                                 : upright.frame(figure.at(index).parent).rotation;
    };
    const Shape& rest = figure.at(from).rest;
    const Shape& now = stance.at(from);
    const Shape& own_rest = figure.at(to).rest;
    const glm::vec3 moved = flipped(axes(from) * to_glm(now.position - rest.position));
    const glm::quat turned = flipped(axes(from) * to_glm(now.rotation) *
                                     glm::conjugate(to_glm(rest.rotation)) * glm::conjugate(axes(from)));
    Shape& shape = result.at(to);
    shape.set(bounded(own_rest.position + from_glm(glm::conjugate(axes(to)) * moved)));
    shape.set(from_glm(glm::conjugate(axes(to)) * turned * axes(to) * to_glm(own_rest.rotation)));
    shape.set(shifted(now.radius, rest.radius, own_rest.radius));
  };
  mirror(root_index, root_index);
  const std::vector<std::size_t> others = counterparts(figure);
  for (std::size_t i = 0; i < others.size(); ++i) mirror(i, others[i]);
  return result;
}

Result<std::vector<std::size_t>> mirror_limbs(Figure& figure, const std::vector<std::size_t>& tops) {
  const Pose upright = upright_pose(figure, tops);
  std::vector<std::size_t> others = counterparts(figure);
  std::vector<bool> in_limb(others.size());
  std::vector<bool> done(others.size());
  std::vector<std::size_t> made;
  for (const auto& [index, depth] : figure.tree()) {
    const Caplet caplet = figure.at(index);
    const bool top_level = caplet.parent == root_index;
    in_limb[index] = std::ranges::count(tops, index) > 0 ||
                     (top_level ? std::ranges::count(tops, root_index) > 0 : bool(in_limb[caplet.parent]));
    const Sphere& sphere = upright.spheres[index];
    if (!in_limb[index] || done[others[index]] || (others[index] == index && on_mirror(sphere))) continue;
    if (others[index] == index) {
      const std::string name = other_side(caplet.name);
      const auto added = figure.add({figure.unused_name(name.empty() ? caplet.name : name), caplet.rest,
                                     top_level ? root_index : others[caplet.parent]});
      if (!added) return added.error();
      others[index] = *added;
    }
    const std::size_t other = others[index];
    const Frame parent = upright.root * frame_at(figure, root_index, {}).inverse() *
                         frame_at(figure, figure.at(other).parent, {});
    const Frame local = parent.inverse() * Frame{flipped(sphere.center), flipped(sphere.rotation)};
    const Shape shape{from_glm(local.origin), caplet.rest.radius, caplet.rest.color,
                      from_glm(local.rotation)};
    for (const Property property : shape_properties) reshape(figure, other, bounded(shape.get(property)));
    done[index] = true;
    made.push_back(other);
  }
  if (made.empty()) return Error{"what is in the middle of the figure has no other side"};
  for (const Link& link : upright.links) {
    if (!done[link.a] && !done[link.b]) continue;
    if (const auto linked = figure.link(others[link.a], others[link.b]); !linked) return linked.error();
  }
  return made;
}

}  // namespace twixt::caplets
