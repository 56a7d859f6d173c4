// Both solvers work in the space of the first joint's parent, where that joint's rotation is rigid even if
// its ancestors are stretched or mirrored.

#include <twixt/rig/ik.hpp>

#include "lanes/lane_math.hpp"
#include "rig/data.hpp"
#include "values/exact_math.hpp"

namespace twixt::rig {

namespace detail {

namespace {

// A sine below this is rounding: the two directions lie on one line.
constexpr double collinear = 1e-5;

// What is left of `v` at a right angle to a unit vector, at unit length, or zero.
Vector across(Vector v, Vector axis) {
  const Vector rest = v - axis * dot(v, axis);
  return length(rest) > collinear * length(v) ? unit(rest) : Vector{};
}

// The shortest turn between two directions. If they are opposite it is about `fallback`, where that will do.
Rotation turn_between(Vector from, Vector to, Vector fallback = {}) {
  const Vector a = unit(from), b = unit(to);
  if (dot(a, b) > 0 || length(cross(a, b)) > collinear * collinear)
    return unit(Rotation{cross(a, b), 1 + dot(a, b)});
  if (dot(a, b) == 0) return {};
  const Vector axis = across(fallback, a);
  return {length(axis) > 0 ? axis : perpendicular(a), 0};
}

// A pose's joints, for turning.
class Limb {
 public:
  explicit Limb(Pose& pose) : skeleton_(skeleton_of(pose)), blocks_(RigAccess::blocks(pose).data()) {}

  int parent(int joint) const { return skeleton_.joint(joint).parent; }
  Affine within(int joint, int ancestor) const { return relative_to(skeleton_, blocks_, joint, ancestor); }
  Rotation rotation(int joint) const {
    return widen(read_slot(blocks_, skeleton_.joint_slot(joint)).rotation);
  }

  void set_rotation(int joint, const Rotation& rotation) {
    Transform transform = read_slot(blocks_, skeleton_.joint_slot(joint));
    transform.rotation = narrow(unit(rotation));
    write_slot(blocks_, skeleton_.joint_slot(joint), transform);
  }
  // `by` is in the space of the joint's parent.
  void turn(int joint, const Rotation& by) { set_rotation(joint, by * rotation(joint)); }

  void blend_from(int joint, const Rotation& old, double weight) {
    const Rotation now = rotation(joint);
    const double share = dot(old, now) < 0 ? -weight : weight;
    set_rotation(joint, {old.v * (1 - weight) + now.v * share, old.w * (1 - weight) + now.w * share});
  }

  bool lies_beneath(int joint, int ancestor) const {
    while (joint != -1 && parent(joint) != ancestor) joint = parent(joint);
    return joint != -1;
  }

 private:
  const SkeletonData& skeleton_;
  Block* blocks_;
};

// Two bones, in the space of the root's parent.
struct Bones {
  Vector start;
  Vector upper;
  Vector lower;
};

Bones bones_of(const Limb& joints, const ReachSettings& limb) {
  const int space = joints.parent(limb.root);
  const Vector start = joints.within(limb.root, space).origin;
  const Vector middle = joints.within(limb.middle, space).origin;
  return {start, middle - start, joints.within(limb.tip, space).origin - middle};
}

// Turns the middle joint alone, until the tip is `distance` from the root or as near to that as it gets.
void bend(Limb& joints, const ReachSettings& limb, double distance, Vector pole) {
  const Bones bones = bones_of(joints, limb);
  const double a = length(bones.upper), b = length(bones.lower);
  const std::optional<Affine> to_middle =
      inverse(joints.within(joints.parent(limb.middle), joints.parent(limb.root)));
  if (a == 0 || b == 0 || !to_middle) return;

  // The knee keeps its hinge. A straight one has none yet, and bends so that it points at the pole.
  const Vector along = unit(bones.upper);
  Vector side = across(bones.lower, along);
  if (length(side) == 0) side = across(pole, along) * -1;
  if (length(side) == 0) side = perpendicular(along);
  const double cosine = std::clamp((distance * distance - a * a - b * b) / (2 * a * b), -1.0, 1.0);
  const Vector lower = along * cosine + side * std::sqrt(1 - cosine * cosine);
  joints.turn(limb.middle, turn_between(to_middle->direction(bones.lower), to_middle->direction(lower),
                                        to_middle->direction(cross(along, side))));
}

// Turns the root alone: toward the goal, and then about that line toward the pole.
void swing(Limb& joints, const ReachSettings& limb, Vector goal, Vector pole) {
  const Bones bones = bones_of(joints, limb);
  Rotation turn = turn_between(bones.upper + bones.lower, goal, cross(bones.upper, bones.lower));
  const Vector axis = unit(goal);
  turn = turn_between(across(turn * bones.upper, axis), across(pole, axis), axis) * turn;
  joints.turn(limb.root, turn);
}

// With bones that are scaled unevenly, a turn changes their lengths, and each round comes nearer.
void solve_reach(Limb& joints, const ReachSettings& limb, const Affine& from_model) {
  constexpr int most_rounds = 16;
  constexpr double near_enough = 1e-6;
  const Vector start = bones_of(joints, limb).start;
  const Vector goal = from_model.point(widen(limb.target)) - start;
  const Vector pole = limb.pole.point ? from_model.point(widen(*limb.pole.point)) - start : Vector{};
  for (int round = 0; round < most_rounds; ++round) {
    bend(joints, limb, length(goal), pole);
    const Bones bones = bones_of(joints, limb);
    const double a = length(bones.upper), b = length(bones.lower);
    const double wanted = std::clamp(length(goal), std::fabs(a - b), a + b);
    if (std::fabs(length(bones.upper + bones.lower) - wanted) <= near_enough * (a + b)) break;
  }
  swing(joints, limb, goal, pole);
}

Result<void> check_solver(const char* call, const Pose& pose, std::initializer_list<int> joints,
                          std::initializer_list<Vec3> points, float weight) {
  const SkeletonData& skeleton = skeleton_of(pose);
  if (!fits(pose, skeleton)) return wrong_pose(call, pose);
  for (const int joint : joints) {
    if (!skeleton.has_joint(joint)) return wrong_index(call, "joint", joint, skeleton.joints.size());
  }
  for (const Vec3 point : points) {
    if (!usable(point)) return refusal(call, std::string("a point or a direction") + not_usable);
  }
  if (!std::isfinite(weight)) return refusal(call, "the weight is not finite");
  return {};
}

}  // namespace

}  // namespace detail

Result<void> reach(Pose& pose, const ReachSettings& limb) {
  Result<void> checked = detail::check_solver("reach", pose, {limb.root, limb.middle, limb.tip},
                                              {limb.target, limb.pole.point.value_or(Vec3{})}, limb.weight);
  if (!checked) return checked;
  detail::Limb joints(pose);
  if (!joints.lies_beneath(limb.middle, limb.root) || !joints.lies_beneath(limb.tip, limb.middle)) {
    return detail::refusal("reach",
                           "the middle joint must lie beneath the root, and the tip beneath the middle");
  }
  // A limb that is scaled to nothing has nowhere to turn.
  const std::optional<detail::Affine> from_model = inverse(joints.within(joints.parent(limb.root), -1));
  if (limb.weight <= 0 || !from_model) return {};

  const detail::Rotation old_root = joints.rotation(limb.root);
  const detail::Rotation old_middle = joints.rotation(limb.middle);
  detail::solve_reach(joints, limb, *from_model);
  if (limb.weight < 1) {
    joints.blend_from(limb.root, old_root, limb.weight);
    joints.blend_from(limb.middle, old_middle, limb.weight);
  }
  return {};
}

Result<void> aim(Pose& pose, const AimSettings& look) {
  if (Result<void> checked =
          detail::check_solver("aim", pose, {look.joint}, {look.target, look.forward}, look.weight);
      !checked) {
    return checked;
  }
  if (look.forward == Vec3{}) return detail::refusal("aim", "the forward direction is zero");
  if (!(look.limit.degrees() >= 0)) return detail::refusal("aim", "the limit is negative or not a number");
  detail::Limb joints(pose);
  const int parent = joints.parent(look.joint);
  const std::optional<detail::Affine> from_model = inverse(joints.within(parent, -1));
  if (look.weight <= 0 || !from_model) return {};

  const detail::Affine local = joints.within(look.joint, parent);
  const detail::Rotation whole =
      detail::turn_between(local.direction(detail::widen(look.forward)),
                           from_model->point(detail::widen(look.target)) - local.origin, local.y);
  constexpr double full_turn = 2 * twixt::detail::pi;
  const double half_angle = twixt::detail::arc_tangent(length(whole.v), std::max(whole.w, 0.0)) / full_turn;
  const auto turns =
      static_cast<float>(std::min(half_angle, look.limit.degrees() / 720.0) * std::min(look.weight, 1.f));
  if (turns > 0)
    joints.turn(look.joint, {unit(whole.v) * twixt::detail::sine(turns), twixt::detail::cosine(turns)});
  return {};
}

}  // namespace twixt::rig
