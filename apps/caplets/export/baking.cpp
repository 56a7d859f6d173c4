#include "caplets/export/baking.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <twixt/rig/animation.hpp>

namespace twixt::caplets {
namespace {

constexpr float tolerance = 2e-4f;
/// Of the limbs' rims, which place no joint.
constexpr float rim_tolerance = 2e-3f;
/// As a part of a value: what a float cannot hold in any case.
constexpr float rounding = 1e-6f;
/// A jump takes this long, in seconds, unless floats are coarser at that time.
constexpr float shortest_piece = 2e-5f;
/// Where a piece is compared with its curve. They are uneven, so that a wobble cannot hide between them.
constexpr std::array probes{0.5f, 0.21f, 0.77f, 0.06f, 0.95f, 0.37f, 0.62f};
constexpr std::size_t most_keys = rig::Animation::max_keys;

glm::quat as_rotation(glm::vec4 v) { return {v.w, v.x, v.y, v.z}; }
glm::vec4 as_numbers(glm::quat q) { return {q.x, q.y, q.z, q.w}; }

/// The rows that a channel depends on.
std::vector<const Row*> sources_of(const Figure& figure, const Animation& animation, const Node& node,
                                   Path path) {
  std::vector<const Row*> rows;
  const auto take = [&](std::size_t caplet, Property property) {
    if (const Row* row = animation.find({caplet, property})) rows.push_back(row);
  };
  if (node.role == Node::Role::joint && path != Path::scale)
    take(node.caplet, path == Path::rotation ? Property::rotation : Property::position);
  if (node.role == Node::Role::radius && path == Path::scale) take(node.caplet, Property::radius);
  if (node.role != Node::Role::link_end) return rows;
  for (const auto& [end, other] : {std::pair{node.link.a, node.link.b}, {node.link.b, node.link.a}}) {
    take(end, Property::radius);
    for (std::size_t joint = end; !figure.is_under(other, joint); joint = figure.at(joint).parent) {
      take(joint, Property::position);
      take(joint, Property::rotation);
    }
  }
  return rows;
}

class Baker {
 public:
  Baker(const Figure& figure, const Animation& animation, const Node& node, Channel& channel,
        std::size_t room)
      : figure_{figure}, animation_{animation}, node_{node}, channel_{channel}, room_{room} {}

  /// False if it takes more keys than there is room for.
  bool bake(const std::vector<const Row*>& sources) {
    std::set<float> corners{std::max(float(animation_.length.seconds()), shortest_piece)};
    for (const Row* row : sources) {
      if (!row->animated()) continue;
      const auto keys = row->keys_until(animation_.length, room_);
      if (!keys) return false;
      for (const RowKey& key : *keys) corners.insert(float(key.time.seconds()));
    }
    corners.erase(0);
    append(0, value_at(0));
    for (const float corner : corners) extend_to(corner, value_at(corner));
    return channel_.times.size() <= room_;
  }

 private:
  [[nodiscard]] glm::vec4 value_at(float second) const {
    // The float that stands for a key's time may be a little before it, and must not miss a jump there.
    const Time time = std::min(seconds(second * (1 + 0x1p-23)), animation_.length);
    const NodeTransform transform = transform_at(figure_, node_, Moment{&animation_, time}.closing());
    if (channel_.path == Path::rotation) return as_numbers(glm::normalize(transform.frame.rotation));
    return {channel_.path == Path::scale ? glm::vec3{transform.scale} : transform.frame.origin, 0};
  }

  [[nodiscard]] bool is_near(glm::vec4 from, glm::vec4 to, float part, glm::vec4 exact) const {
    const float allowed = node_.role == Node::Role::link_end ? rim_tolerance : tolerance;
    if (channel_.path != Path::rotation) {
      const float unit =
          node_.role == Node::Role::link_end && channel_.path != Path::scale ? node_.mesh_radius : 1;
      return glm::distance(glm::mix(from, to, part), exact) <= allowed * unit + rounding * glm::length(exact);
    }
    const glm::vec4 between =
        as_numbers(glm::normalize(glm::slerp(as_rotation(from), as_rotation(to), part)));
    return 2 * std::min(glm::distance(between, exact), glm::distance(between, -exact)) <= allowed;
  }

  /// Halves the way from the last key until each piece is near enough to the curve.
  void extend_to(float end, glm::vec4 value) {
    const float start = channel_.times.back();
    const glm::vec4 from = channel_.values.back();
    const float middle = (start + end) / 2;
    const auto strays = [&](float part) {
      const float time = glm::mix(start, end, part);
      return !is_near(from, value, (time - start) / (end - start), value_at(time));
    };
    const bool divisible = end - start > shortest_piece && start < middle && middle < end;
    if (divisible && channel_.times.size() <= room_ && std::ranges::any_of(probes, strays)) {
      extend_to(middle, value_at(middle));
      extend_to(end, value);
    } else {
      append(end, value);
    }
  }

  void append(float time, glm::vec4 value) {
    std::vector<glm::vec4>& values = channel_.values;
    // Not every engine takes the short way between rotations by itself.
    if (channel_.path == Path::rotation && !values.empty() && glm::dot(values.back(), value) < 0)
      value = -value;
    if (values.size() > 1 && value == values.back() && value == values[values.size() - 2]) {
      channel_.times.back() = time;
      return;
    }
    channel_.times.push_back(time);
    values.push_back(value);
  }

  const Figure& figure_;
  const Animation& animation_;
  const Node& node_;
  Channel& channel_;
  std::size_t room_;
};

}  // namespace

Result<std::vector<Channel>> bake(const Figure& figure, const Animation& animation,
                                  const std::vector<Node>& nodes) {
  std::vector<Channel> channels;
  std::size_t room = most_keys;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const Path path : {Path::translation, Path::rotation, Path::scale}) {
      const std::vector<const Row*> sources = sources_of(figure, animation, nodes[node], path);
      if (sources.empty()) continue;
      Channel& channel = channels.emplace_back(Channel{node, path});
      if (!Baker{figure, animation, nodes[node], channel, room}.bake(sources)) {
        return Error{"the animation \"" + animation.name + "\" would take more than " +
                     std::to_string(most_keys) + " keys in glTF"};
      }
      room -= channel.times.size();
    }
  }
  // glTF has no empty animation, and gives one no length but that of its channels.
  if (channels.empty()) Baker{figure, animation, nodes[0], channels.emplace_back(), room}.bake({});
  return channels;
}

}  // namespace twixt::caplets
