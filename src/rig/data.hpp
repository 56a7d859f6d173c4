#pragma once

// What lies behind Skeleton, Mask and Pose.

#include <twixt/rig/pose.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "rig/geometry.hpp"
#include "rig/kernels/kernels.hpp"

namespace twixt::rig::detail {

struct RigAccess {
  static const auto& data(const auto& handle) { return *handle.data_.operator->(); }
  static const MaskData* weights(const Mask& mask) { return mask.data_ ? mask.data_->operator->() : nullptr; }
  static auto& blocks(auto& pose) { return pose.blocks_; }
  static auto& state(auto& player) { return player.state_; }
  template <class Handle, class Data>
  static Handle make(Data data) {
    return Handle(std::move(data));
  }
};

struct SkeletonData {
  const RigKernels* kernels = nullptr;
  std::uint64_t fingerprint = 0;  // of the joints and channels
  std::vector<Block> rest;
  std::vector<Link> links;
  std::vector<ExactMatrix> exact;
  std::vector<std::uint32_t> slots;  // by joint
  std::vector<Joint> joints;
  std::vector<FloatChannel> channels;

  std::uint32_t joint_slot(int joint) const { return slots[static_cast<std::size_t>(joint)]; }
  std::uint32_t channel_slot(int channel) const {
    const std::size_t joint_blocks = (joints.size() + block_lanes - 1) / block_lanes;
    return static_cast<std::uint32_t>(joint_blocks * block_lanes) + static_cast<std::uint32_t>(channel);
  }
  const Joint& joint(int index) const { return joints[static_cast<std::size_t>(index)]; }
  bool has_joint(int joint) const { return joint >= 0 && static_cast<std::size_t>(joint) < joints.size(); }
  bool has_channel(int index) const {
    return index >= 0 && static_cast<std::size_t>(index) < channels.size();
  }

  // The sizes are compared too, so that no collision of fingerprints can lead to an overrun.
  bool matches(const SkeletonData& other) const {
    return this == &other || (fingerprint == other.fingerprint && joints.size() == other.joints.size() &&
                              channels.size() == other.channels.size());
  }
};

struct MaskData {
  Skeleton skeleton;
  std::vector<float> weights{};  // by slot
  std::string fault{};
};

// Up to chunk_blocks blocks of a pose.
struct Chunk {
  std::size_t index;
  std::size_t first;
  std::size_t count;
};

template <class Body>
void for_each_chunk(const SkeletonData& skeleton, Body body) {
  const std::size_t blocks = skeleton.rest.size();
  for (std::size_t first = 0; first < blocks; first += chunk_blocks) {
    body(Chunk{first / chunk_blocks, first, std::min<std::size_t>(chunk_blocks, blocks - first)});
  }
}

inline const SkeletonData& skeleton_of(const Pose& pose) { return RigAccess::data(pose.skeleton()); }

// False also for a pose that was moved from.
inline bool fits(const Pose& pose, const SkeletonData& skeleton) {
  return skeleton_of(pose).matches(skeleton) && RigAccess::blocks(pose).size() == skeleton.rest.size();
}

inline Influence influence_of(float weight, const Mask& mask, std::size_t first_block) {
  const MaskData* data = RigAccess::weights(mask);
  return {weight, data ? data->weights.data() + first_block * block_lanes : nullptr};
}

Transform read_slot(const Block* blocks, std::size_t slot);
void write_slot(Block* blocks, std::size_t slot, const Transform& transform);

// The transform of a joint in the space of an ancestor, or of the model for -1.
Affine relative_to(const SkeletonData& skeleton, const Block* blocks, int joint, int ancestor);

// Errors name the call that was refused.
Error refusal(const char* call, const std::string& cause);
Error wrong_pose(const char* call, const Pose& pose);
Error wrong_index(const char* call, const char* kind, std::optional<int> index, std::size_t count);
Result<void> check_mask(const char* call, const Mask& mask, const SkeletonData& skeleton);

// For a call that has no Result to put it in.
void print_refusal(const Error& error);

}  // namespace twixt::rig::detail
