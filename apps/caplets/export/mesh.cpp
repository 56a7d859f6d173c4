#include "caplets/export/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_set>

namespace twixt::caplets {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
/// A limb that is steeper than this lies within its larger sphere, and is kept there.
constexpr float steepest_slope = 0.98f;
/// A sphere that rests smaller than this part of its largest size is built at the largest.
constexpr float least_rest_ratio = 0.01f;

/// A figure of no more can afford rounder ones.
constexpr std::size_t few_caplets = 24;

float radius_at(const Figure& figure, std::size_t caplet, const Moment& moment) {
  return std::max(std::get<float>(value_at(figure, {caplet, Property::radius}, moment)), min_radius);
}

/// The circle in which a limb touches a sphere. The limb runs along the frame's y.
struct Rim {
  Frame frame;
  float radius;
  float slope;
};

Frame local_frame(const Figure& figure, std::size_t joint, const Moment& moment) {
  return {to_glm(std::get<Vec3>(value_at(figure, {joint, Property::position}, moment))),
          to_glm(std::get<Quat>(value_at(figure, {joint, Property::rotation}, moment)))};
}

/// A link's second end, seen from its first. Neighbours in the tree need no walk to the root.
Frame far_end(const Figure& figure, const Link& link, const Moment& moment) {
  if (figure.at(link.b).parent == link.a) return local_frame(figure, link.b, moment);
  if (figure.at(link.a).parent == link.b) return local_frame(figure, link.a, moment).inverse();
  return frame_at(figure, link.a, moment).inverse() * frame_at(figure, link.b, moment);
}

/// At `caplet`, which is an end of `link`, and in its space.
Rim rim_at(const Figure& figure, const Link& link, std::size_t caplet, const Moment& moment) {
  const Frame b = far_end(figure, link, moment);
  // Both rims turn with the first end, the shortest way from how the limb rests, so that it is not wrung.
  const glm::vec3 up{0, 1, 0};
  const glm::quat resting = turn_between(up, far_end(figure, link, {}).origin);
  glm::quat rotation = turn_between(resting * up, b.origin) * resting;
  if (caplet == link.b) rotation = glm::conjugate(b.rotation) * rotation;

  const float gain = radius_at(figure, link.b, moment) - radius_at(figure, link.a, moment);
  const float length = std::max(glm::length(b.origin), min_radius);
  const float slope = std::clamp(gain / length, -steepest_slope, steepest_slope);
  const float radius = radius_at(figure, caplet, moment);
  return {{rotation * up * (-slope * radius), rotation}, radius * std::sqrt(1 - slope * slope), slope};
}

class MeshMaker {
 public:
  explicit MeshMaker(const Figure& figure)
      : figure_{figure},
        rest_{pose_at(figure, {})},
        slides_(rest_.spheres.size()),
        swells_(rest_.spheres.size()),
        largest_(rest_.spheres.size()) {
    for (std::size_t i = 0; i < largest_.size(); ++i) largest_[i] = rest_.spheres[i].radius;
    for (std::size_t i = 0; i < figure.animation_count(); ++i) {
      for (const auto& [id, row] : figure.animation(i).rows) note(id, row);
    }
    for (const float radius : largest_) widest_ = std::max(widest_, radius);
  }

  Mesh make() {
    add_node({.name = std::string{root_name}, .bind = rest_.root});
    for (std::size_t i = 0; i < rest_.spheres.size(); ++i) {
      add_node({.name = figure_.at(i).name,
                .parent = node_of(figure_.at(i).parent),
                .caplet = i,
                .bind = rest_.frame(i)});
    }
    for (std::size_t i = 0; i < rest_.spheres.size(); ++i) add_sphere(i);
    for (const Link& link : figure_.links()) add_limb(link);
    return std::move(mesh_);
  }

 private:
  static std::size_t node_of(std::size_t caplet) { return caplet == root_index ? 0 : caplet + 1; }

  void note(RowId id, const Row& row) {
    if (id.caplet == root_index) return;
    const Value rest = figure_.at(id.caplet).rest.get(id.property);
    const bool varies = row.playback().interpolation == Interpolation::hermite ||
                        std::ranges::any_of(row.keys(), [&](const RowKey& key) { return key.value != rest; });
    if (varies && id.property == Property::position) slides_[id.caplet] = true;
    if (!varies || id.property != Property::radius) return;
    swells_[id.caplet] = true;
    for (const RowKey& key : row.keys())
      largest_[id.caplet] = std::max(largest_[id.caplet], std::get<float>(key.value));
  }

  std::size_t add_node(Node node) {
    while (!names_.insert(node.name).second) node.name += '_';
    mesh_.nodes.push_back(std::move(node));
    return mesh_.nodes.size() - 1;
  }

  /// How much larger than at rest a caplet is built.
  [[nodiscard]] float enlargement(std::size_t caplet) const {
    const float ratio = largest_[caplet] / rest_.spheres[caplet].radius;
    return ratio * least_rest_ratio > 1 ? ratio : 1;
  }

  /// Corners round a circle: fewer for what is small.
  [[nodiscard]] int segments_for(float radius) const {
    const int segments = radius > widest_ / 2 ? 20 : radius > widest_ / 5 ? 12 : 8;
    return rest_.spheres.size() <= few_caplets ? segments * 3 / 2 : segments;
  }

  /// A circle about the frame's y, whose normals rise by `rise`. With no radius it is one vertex.
  std::uint32_t add_ring(const Frame& frame, float height, float radius, float rise, int segments,
                         Vertex like) {
    const auto first = std::uint32_t(mesh_.vertices.size());
    for (int i = 0; i < segments; ++i) {
      const float angle = 2 * pi * float(i) / float(segments);
      const glm::vec3 out{std::sin(angle), 0, std::cos(angle)};
      like.position = frame.origin + frame.rotation * (out * radius + glm::vec3{0, height, 0});
      like.normal =
          glm::normalize(frame.rotation * (out * std::sqrt(1 - rise * rise) + glm::vec3{0, rise, 0}));
      mesh_.vertices.push_back(like);
    }
    return first;
  }

  /// Joins two rings that were added one after the other. Either may be a single vertex.
  void join(std::uint32_t low, std::uint32_t high) {
    const std::uint32_t low_count = high - low;
    const std::uint32_t high_count = std::uint32_t(mesh_.vertices.size()) - high;
    for (std::uint32_t i = 0; i < std::max(low_count, high_count); ++i) {
      const std::array corners{low + i % low_count, low + (i + 1) % low_count, high + (i + 1) % high_count,
                               high + i % high_count};
      if (low_count > 1) mesh_.indices.insert(mesh_.indices.end(), {corners[0], corners[1], corners[2]});
      if (high_count > 1) mesh_.indices.insert(mesh_.indices.end(), {corners[0], corners[2], corners[3]});
    }
  }

  void add_sphere(std::size_t caplet) {
    const Sphere& sphere = rest_.spheres[caplet];
    const float radius = sphere.radius * enlargement(caplet);
    std::size_t node = node_of(caplet);
    if (swells_[caplet]) {
      node = add_node({figure_.at(caplet).name + "_radius",
                       node,
                       Node::Role::radius,
                       caplet,
                       radius,
                       {},
                       rest_.frame(caplet)});
    }
    const int segments = segments_for(largest_[caplet]);
    const int bands = segments / 2;
    std::uint32_t last = 0;
    for (int i = 0; i <= bands; ++i) {
      const bool pole = i == 0 || i == bands;
      const float rise = -std::cos(pi * float(i) / float(bands));
      const std::uint32_t ring =
          add_ring(rest_.frame(caplet), radius * rise, radius * std::sqrt(1 - rise * rise), rise,
                   pole ? 1 : segments, {.color = sphere.color, .node = node});
      if (i > 0) join(last, ring);
      last = ring;
    }
  }

  /// The joint in whose space a limb never changes.
  [[nodiscard]] std::optional<std::size_t> carrier_of(const Link& link) const {
    if (swells_[link.a] || swells_[link.b]) return std::nullopt;
    for (const std::size_t joint : {link.a, link.b, figure_.at(link.a).parent}) {
      const auto fixed = [&](std::size_t end) {
        return end == joint || (figure_.at(end).parent == joint && !slides_[end]);
      };
      if (fixed(link.a) && fixed(link.b)) return joint;
    }
    return std::nullopt;
  }

  void add_limb(const Link& link) {
    const std::optional<std::size_t> carrier = carrier_of(link);
    const int segments = segments_for(std::max(largest_[link.a], largest_[link.b]));
    const std::array ends{link.a, link.b};
    std::array rims{rim_at(figure_, link, link.a, {}), rim_at(figure_, link, link.b, {})};
    std::array<std::size_t, 2> nodes{};
    for (std::size_t i = 0; i < ends.size(); ++i) {
      rims[i].frame = rest_.frame(ends[i]) * rims[i].frame;
      rims[i].radius *= enlargement(ends[i]);
      nodes[i] =
          carrier
              ? node_of(*carrier)
              : add_node({figure_.at(ends[i]).name + "_to_" + figure_.at(ends[1 - i]).name, node_of(ends[i]),
                          Node::Role::link_end, ends[i], rims[i].radius, link, rims[i].frame});
    }
    const Color from = rest_.spheres[link.a].color;
    const Color to = rest_.spheres[link.b].color;
    // Engines mix colours in another space than Twixt does, so a limb of two colours gets a ring in its
    // middle, unless it stretches.
    const int bands = from == to || !carrier ? 1 : 2;
    std::uint32_t last = 0;
    for (int i = 0; i <= bands; ++i) {
      const float along = float(i) / float(bands);
      const std::uint32_t ring =
          add_ring({glm::mix(rims[0].frame.origin, rims[1].frame.origin, along), rims[0].frame.rotation}, 0,
                   mix(rims[0].radius, rims[1].radius, along), -rims[0].slope, segments,
                   {.color = mix(Color{from.r, from.g, from.b}, Color{to.r, to.g, to.b}, along),
                    .node = nodes[i == 0 ? 0 : 1]});
      if (i > 0) join(last, ring);
      last = ring;
    }
  }

  const Figure& figure_;
  Pose rest_;
  std::vector<bool> slides_;
  std::vector<bool> swells_;
  std::vector<float> largest_;
  float widest_ = 0;
  std::unordered_set<std::string> names_;
  Mesh mesh_;
};

}  // namespace

Mesh make_mesh(const Figure& figure) { return MeshMaker{figure}.make(); }

NodeTransform transform_at(const Figure& figure, const Node& node, const Moment& moment) {
  if (node.role == Node::Role::radius) return {{}, radius_at(figure, node.caplet, moment) / node.mesh_radius};
  if (node.role == Node::Role::link_end) {
    const Rim rim = rim_at(figure, node.link, node.caplet, moment);
    return {rim.frame, rim.radius / node.mesh_radius};
  }
  return {local_frame(figure, node.caplet, moment)};
}

}  // namespace twixt::caplets
