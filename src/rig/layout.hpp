#pragma once

// The plain data that the kernels read and write. It has no functions, as kernels/avx2.cpp includes it.
//
// A pose keeps its joints in *slots*, with parents before children, eight to a Block. After them come the
// skeleton's channels, each as the x of a translation, so that everything that blends joints blends them too.

#include <twixt/detail/rig_block.hpp>

#include <cstddef>
#include <cstdint>

namespace twixt::rig::detail {

// Work that needs scratch memory goes a chunk of blocks at a time, so that the scratch fits on the stack.
inline constexpr unsigned chunk_blocks = 8;
inline constexpr unsigned chunk_slots = chunk_blocks * block_lanes;

// What one list of keys animates.
enum class Part : unsigned char { translation, rotation, scale, number };

inline constexpr unsigned translation_row = 0;
inline constexpr unsigned rotation_row = 3;
inline constexpr unsigned scale_row = 7;

// By Part.
inline constexpr unsigned first_rows[] = {translation_row, rotation_row, scale_row, translation_row};
inline constexpr unsigned component_counts[] = {3, 4, 3, 1};
inline constexpr unsigned coverage_rows[] = {0, 1, 2, 0};

// A weight below this counts as none, which keeps its square clear of underflow.
inline constexpr float least_weight = 1e-9f;

// A blend in progress. Translations and scales are weighted means, and rotations are weighted sums. The
// coverage is the total weight of the animations that had each part.
struct Sum {
  Block values;
  float coverage[3][block_lanes];
};

// What an inertial transition adds to a block, and its change a second: a translation, a rotation in
// modified Rodrigues parameters, and a scale.
inline constexpr unsigned offset_rows = 9;
struct Offset {
  float start[offset_rows][block_lanes];
  float velocity[offset_rows][block_lanes];
};

enum class Mode : unsigned char { step, linear, cubic };

// Where each frame has one part of some joints of a block. A frame has a row for each component; a cubic one
// has them again for the arriving tangent, and again for the leaving one.
struct Strip {
  float lanes[block_lanes];  // 1 for the joints that it has, and 0 for the others
  std::uint32_t offset;      // of its rows in a frame, in floats
  unsigned char block;       // within the chunk
  Part part;
  Mode mode;
  bool full;           // all of `lanes` are 1
  unsigned char lane;  // the only one, if its rows are one float wide
};

// An instant between two frames.
struct Cursor {
  const float* from;
  const float* to;
  float part;     // of the way, from 0 to 1
  float seconds;  // between the frames
};

// Where samples go, for one chunk: over `blocks`, or else into `sums` with a weight.
struct Sink {
  Block* blocks;
  Sum* sums;
  float weight;
  const Block* reference;  // if set, samples are differences from this
};

// How much of a blend reaches each slot.
struct Influence {
  float weight;
  const float* mask;  // null for all 1
};

// By slot, the indices of a joint and of its parent.
struct Link {
  std::int32_t joint;
  std::int32_t parent;
};

// The top three rows of Joint::matrix, by columns.
struct ExactMatrix {
  std::uint32_t slot;
  float columns[12];
};

struct Hierarchy {
  const Link* links;
  std::size_t count;
  const Block* rest;
  const ExactMatrix* exact;  // in order of slots, ending with one past them all
};

}  // namespace twixt::rig::detail
