#pragma once

#include "rig/layout.hpp"

namespace twixt::rig::detail {

// The inner loops for characters, built for one instruction set. Matrices are 16 floats each.
struct RigKernels {
  void (*sample)(const Strip* strips, std::size_t count, const Cursor& cursor, const Sink& sink);

  void (*blend)(const Block* a, const Block* b, Influence influence, Block* out, std::size_t count);
  void (*clear)(Sum* sums, std::size_t count);
  // Adds `weight` times a blend in progress to another.
  void (*merge)(const Sum* from, float weight, Sum* sums, std::size_t count);
  // These two finish a blend: over what lies beneath, or on top of it as differences.
  void (*cover)(const Sum* sums, Influence influence, const Block* beneath, Block* out, std::size_t count);
  void (*add)(const Sum* sums, Influence influence, const Block* beneath, Block* out, std::size_t count);
  // Puts `start` times each offset, plus `velocity` times its velocity, on top of the blocks.
  void (*displace)(const Offset* offsets, float start, float velocity, Block* blocks, std::size_t count);

  void (*to_model)(const Block* blocks, const Hierarchy& hierarchy, float* matrices);
  void (*skin)(const float* matrices, const int* joints, const float* binds, float* palette,
               std::size_t count);

  static const RigKernels scalar, simd128, avx2;
};

// RigKernels::sample in two halves for a single joint, with the same bits. The cursor points at the
// lane, and `width` is that of the strip's rows.
void sample_lane(const Strip& strip, const Cursor& cursor, unsigned width, float* value);
void put_lane(Part part, unsigned slot_in_chunk, const float* value, const Sink& sink);

}  // namespace twixt::rig::detail
