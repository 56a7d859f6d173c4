#include <twixt/rig/pose.hpp>

#include "rig/data.hpp"

namespace twixt::rig {

namespace detail {

Transform read_slot(const Block* blocks, std::size_t slot) {
  const auto at = [&](unsigned row) { return blocks[slot / block_lanes].rows[row][slot % block_lanes]; };
  return {{at(0), at(1), at(2)}, {at(3), at(4), at(5), at(6)}, {at(7), at(8), at(9)}};
}

void write_slot(Block* blocks, std::size_t slot, const Transform& transform) {
  const auto& [t, r, s] = transform;
  const float values[block_rows] = {t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z};
  for (unsigned row = 0; row < block_rows; ++row)
    blocks[slot / block_lanes].rows[row][slot % block_lanes] = values[row];
}

Affine relative_to(const SkeletonData& skeleton, const Block* blocks, int joint, int ancestor) {
  Affine result;
  for (; joint != ancestor; joint = skeleton.joint(joint).parent) {
    const Joint& given = skeleton.joint(joint);
    const Transform local = read_slot(blocks, skeleton.joint_slot(joint));
    result = (given.matrix && local == given.rest ? widen(*given.matrix) : widen(local)) * result;
  }
  return result;
}

namespace {

Result<void> check_joint(const char* call, const Pose& pose, int joint) {
  const SkeletonData& skeleton = skeleton_of(pose);
  if (!skeleton.has_joint(joint)) return wrong_index(call, "joint", joint, skeleton.joints.size());
  if (!fits(pose, skeleton)) return wrong_pose(call, pose);
  return {};
}

Result<void> check_channel(const char* call, const Pose& pose, int channel) {
  const SkeletonData& skeleton = skeleton_of(pose);
  if (!skeleton.has_channel(channel)) return wrong_index(call, "channel", channel, skeleton.channels.size());
  if (!fits(pose, skeleton)) return wrong_pose(call, pose);
  return {};
}

}  // namespace

}  // namespace detail

Pose::Pose(const Skeleton& skeleton) : skeleton_(skeleton), blocks_(detail::RigAccess::data(skeleton).rest) {}

Transform Pose::get(int joint) const {
  if (const Result<void> checked = detail::check_joint("Pose::get", *this, joint); !checked) {
    detail::print_refusal(checked.error());
    return {};
  }
  return detail::read_slot(blocks_.data(), detail::skeleton_of(*this).joint_slot(joint));
}

Result<void> Pose::set(int joint, const Transform& transform) {
  if (Result<void> checked = detail::check_joint("Pose::set", *this, joint); !checked) return checked;
  if (!detail::usable(transform))
    return detail::refusal("Pose::set", std::string("the transform") + detail::not_usable);
  detail::write_slot(blocks_.data(), detail::skeleton_of(*this).joint_slot(joint),
                     {transform.translation, detail::normalized(transform.rotation), transform.scale});
  return {};
}

float Pose::channel(int index) const {
  if (const Result<void> checked = detail::check_channel("Pose::channel", *this, index); !checked) {
    detail::print_refusal(checked.error());
    return 0;
  }
  return detail::read_slot(blocks_.data(), detail::skeleton_of(*this).channel_slot(index)).translation.x;
}

Result<void> Pose::set_channel(int index, float value) {
  if (Result<void> checked = detail::check_channel("Pose::set_channel", *this, index); !checked)
    return checked;
  if (!detail::usable(value))
    return detail::refusal("Pose::set_channel", std::string("the value") + detail::not_usable);
  detail::write_slot(blocks_.data(), detail::skeleton_of(*this).channel_slot(index),
                     {.translation = {value, 0, 0}});
  return {};
}

void Pose::reset() { blocks_ = detail::skeleton_of(*this).rest; }

Result<void> blend(const Pose& a, const Pose& b, float weight, Pose& out, const Mask& mask) {
  using detail::RigAccess;
  const detail::SkeletonData& skeleton = detail::skeleton_of(out);
  for (const Pose* pose : std::initializer_list<const Pose*>{&a, &b, &out}) {
    if (!detail::fits(*pose, skeleton)) return detail::wrong_pose("blend", *pose);
  }
  if (!std::isfinite(weight)) return detail::refusal("blend", "the weight is not finite");
  if (Result<void> checked = detail::check_mask("blend", mask, skeleton); !checked) return checked;
  skeleton.kernels->blend(RigAccess::blocks(a).data(), RigAccess::blocks(b).data(),
                          detail::influence_of(std::clamp(weight, 0.f, 1.f), mask, 0),
                          RigAccess::blocks(out).data(), skeleton.rest.size());
  return {};
}

Result<void> to_model(const Pose& pose, std::span<Mat4> matrices) {
  const detail::SkeletonData& skeleton = detail::skeleton_of(pose);
  if (!detail::fits(pose, skeleton)) return detail::wrong_pose("to_model", pose);
  if (matrices.size() < skeleton.joints.size()) {
    return detail::refusal("to_model", "there is room for " + std::to_string(matrices.size()) +
                                           " matrices, but the skeleton has " +
                                           std::to_string(skeleton.joints.size()) + " joints");
  }
  skeleton.kernels->to_model(
      detail::RigAccess::blocks(pose).data(),
      {skeleton.links.data(), skeleton.links.size(), skeleton.rest.data(), skeleton.exact.data()},
      reinterpret_cast<float*>(matrices.data()));
  return {};
}

}  // namespace twixt::rig
