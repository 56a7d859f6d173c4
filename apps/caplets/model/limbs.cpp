#include "caplets/model/limbs.hpp"

#include <optional>

#include <twixt/rig/ik.hpp>

namespace twixt::caplets {
namespace {

/// What is stuck on and at least this large, for the size of its host, is a hand and not an eye.
constexpr float least_hand_ratio = 0.7f;
/// The sine of the angle below which a limb counts as straight, whatever kink it was drawn with.
constexpr float least_bend = 0.35f;
/// As a part of a limb's length: how far its middle must rest in front or behind for that to be meant.
constexpr float least_lead = 0.02f;

class Bones {
 public:
  Bones(const Figure& figure, const Pose& pose)
      : figure_{figure}, pose_{pose}, is_bone_(pose.spheres.size()), branches_(pose.spheres.size()) {
    for (const Link& link : figure.links()) {
      for (const auto& [child, other] : {std::pair{link.a, link.b}, {link.b, link.a}}) {
        if (parent(child) != other) continue;
        is_bone_[child] = true;
        ++branches_[other];
      }
    }
  }

  [[nodiscard]] std::vector<Change> pull(std::size_t caplet, glm::vec3 target) const {
    const std::size_t body = host_of(caplet);
    // A toe takes the foot with it.
    const bool is_toe = is_bone(body) && !is_bone(parent(body));
    if (const std::size_t end = is_toe ? host_of(parent(body)) : body; ends_limb(end))
      return bend(end, caplet, target);
    if (!is_bone(body)) return {slide(figure_, pose_, body, target + (place(body) - place(caplet)))};
    const glm::vec3 pivot = place(parent(body));
    return swing(body, turn_between(place(caplet) - pivot, target - pivot));
  }

 private:
  [[nodiscard]] std::size_t parent(std::size_t caplet) const { return figure_.at(caplet).parent; }
  [[nodiscard]] glm::vec3 place(std::size_t caplet) const { return pose_.spheres[caplet].center; }
  [[nodiscard]] bool is_bone(std::size_t caplet) const { return caplet != root_index && is_bone_[caplet]; }
  /// Whether it is a shoulder, which may turn for its one bone, and not a body that carries other things.
  [[nodiscard]] bool is_pivot(std::size_t caplet) const {
    return branches_[caplet] == 1 && parent(caplet) != root_index;
  }

  /// What a large caplet is stuck on, and so is a part of. Any other is its own host.
  [[nodiscard]] std::size_t host_of(std::size_t caplet) const {
    while (!is_bone(caplet) && parent(caplet) != root_index &&
           pose_.spheres[caplet].radius >= least_hand_ratio * pose_.spheres[parent(caplet)].radius) {
      caplet = parent(caplet);
    }
    return caplet;
  }

  /// Whether it is a wrist or an ankle.
  [[nodiscard]] bool ends_limb(std::size_t end) const {
    if (!is_bone(end) || !is_bone(parent(end)) || !is_pivot(parent(end))) return false;
    return is_pivot(parent(parent(end))) || branches_[end] == 0;
  }

  /// Turns a bone about its parent, and then about its own centre by `then`.
  [[nodiscard]] std::vector<Change> swing(std::size_t bone, glm::quat by,
                                          std::optional<glm::quat> then = {}) const {
    const std::size_t pivot = parent(bone);
    if (is_pivot(pivot)) {
      std::vector changes{turn(figure_, pose_, pivot, by)};
      if (then) changes.push_back(turn(figure_, pose_, bone, *then));
      return changes;
    }
    return {slide(figure_, pose_, bone, place(pivot) + by * (place(bone) - place(pivot))),
            turn(figure_, pose_, bone, by * then.value_or(no_turn))};
  }

  /// Where the middle of a straight limb goes: as it leans at rest, or else knees forwards and elbows back.
  [[nodiscard]] glm::vec3 usual_side(std::size_t end) const {
    const Frame from_root = frame_at(figure_, root_index, {}).inverse();
    const Frame start = from_root * frame_at(figure_, parent(parent(end)), {});
    const glm::vec3 middle = (from_root * frame_at(figure_, parent(end), {})).origin;
    const glm::vec3 tip = (from_root * frame_at(figure_, end, {})).origin;
    const float length = glm::distance(start.origin, tip);
    const float lead = middle.z - (start.origin.z + tip.z) / 2;
    const bool forwards =
        std::abs(lead) > least_lead * length ? lead > 0 : tip.y < std::min(length / 2, middle.y);
    return pose_.spheres[parent(parent(end))].rotation * glm::conjugate(start.rotation) *
           glm::vec3{0, 0, forwards ? length : -length};
  }

  [[nodiscard]] std::vector<Change> bend(std::size_t end, std::size_t tip, glm::vec3 target) const {
    const std::size_t middle = parent(end);
    const glm::vec3 start = place(parent(middle));
    const glm::vec3 upper = place(middle) - start;
    const glm::vec3 lower = place(tip) - place(middle);
    // With no rotations of their own, the joints come back with the turns that the limb makes in the world.
    const auto limb = rig::Skeleton::make(
        {{"", -1, {from_glm(start)}}, {"", 0, {from_glm(upper)}}, {"", 1, {from_glm(lower)}}});
    if (!limb) return {};
    rig::ReachSettings settings{.root = 0, .middle = 1, .tip = 2, .target = from_glm(target)};
    const glm::vec3 onward = place(end) - place(middle);
    const bool straight =
        glm::dot(upper, onward) > 0 &&
        glm::length(glm::cross(upper, onward)) < least_bend * glm::length(upper) * glm::length(onward);
    if (straight) settings.pole = from_glm((start + place(end)) / 2.f + usual_side(end));
    rig::Pose bent{*limb};
    if (!rig::reach(bent, settings)) return {};
    const glm::quat first = to_glm(bent.get(0).rotation);
    const glm::quat second = to_glm(bent.get(1).rotation);
    // Each bone takes the shortest way there. Turning a kink round to the pole would twist the foot.
    const glm::quat swung = turn_between(upper, first * upper);
    return swing(middle, swung, turn_between(lower, glm::conjugate(swung) * first * second * lower));
  }

  const Figure& figure_;
  const Pose& pose_;
  std::vector<bool> is_bone_;
  std::vector<int> branches_;  ///< How many bones each caplet has beneath it.
};

Frame parent_frame(const Figure& figure, const Pose& pose, std::size_t caplet) {
  return caplet == root_index ? Frame{} : pose.frame(figure.at(caplet).parent);
}

}  // namespace

Change slide(const Figure& figure, const Pose& pose, std::size_t caplet, glm::vec3 target) {
  const Frame parent = parent_frame(figure, pose, caplet);
  return {caplet, bounded(from_glm(glm::conjugate(parent.rotation) * (target - parent.origin)))};
}

Change turn(const Figure& figure, const Pose& pose, std::size_t caplet, glm::quat by) {
  const glm::quat parent = parent_frame(figure, pose, caplet).rotation;
  return {caplet, bounded(from_glm(glm::conjugate(parent) * by * pose.frame(caplet).rotation))};
}

std::vector<Change> pull(const Figure& figure, const Pose& pose, std::size_t caplet, glm::vec3 target) {
  return Bones{figure, pose}.pull(caplet, target);
}

}  // namespace twixt::caplets
