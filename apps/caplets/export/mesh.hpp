#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "caplets/model/pose.hpp"

// A figure as a game engine has it: joints, and triangles that are skinned to them.
namespace twixt::caplets {

struct Node {
  enum class Role {
    joint,     ///< The root or a caplet.
    radius,    ///< Scales a caplet's sphere, which the joint could not do without scaling its children.
    link_end,  ///< Carries the rim where a limb meets a sphere, if that limb can stretch.
  };

  std::string name{};
  std::optional<std::size_t> parent{};
  Role role = Role::joint;
  std::size_t caplet = root_index;
  float mesh_radius = 1;  ///< The radius at which it has a scale of 1.
  Link link{};            ///< For a link end; `caplet` is one of the two.
  Frame bind{};           ///< In the world, where the mesh was made.
};

struct NodeTransform {
  Frame frame{};
  float scale = 1;
};

struct Vertex {
  glm::vec3 position{};
  glm::vec3 normal{};
  Color color{};
  std::size_t node = 0;  ///< Limbs meet in spheres, so one is enough.
};

struct Mesh {
  std::vector<Node> nodes;  ///< The root, then the caplets in their order, and then the others.
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< Three for each triangle, anticlockwise from outside.
};

/// In the shape at rest, and able to follow every animation of the figure.
Mesh make_mesh(const Figure& figure);

/// Relative to the node's parent.
NodeTransform transform_at(const Figure& figure, const Node& node, const Moment& moment);

}  // namespace twixt::caplets
