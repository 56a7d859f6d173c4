#pragma once

// An animation's keys as they are sampled.
//
// Joints of one block that have keys at about the same times share whole frames, so a sample is a search
// and a sweep, and needs no cache for each character. A joint for which that would be mostly padding has
// frames of its own, one float wide, which keeps memory linear in the keys.

#include <twixt/track.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "rig/layout.hpp"

namespace twixt::rig::detail {

using Ticks = std::int64_t;
using Components = std::array<float, 4>;

// Frames at a list of times. A time that is there twice is a jump.
struct FrameTable {
  std::size_t first_time;
  std::size_t first_value;
  std::uint32_t count;
  std::uint32_t frame_floats;
  unsigned width;  // of a row: block_lanes, or 1
};

// The strips of one chunk that lie in one table.
struct Run {
  FrameTable table;
  std::uint32_t first_strip;
  std::uint32_t strip_count;
};

// Keys with eases, or a smooth spline. Frames could only approximate these, so they stay a Track.
struct EasedCurve {
  std::uint32_t slot;
  Part part;
  std::variant<Track<float>, Track<Vec3>, Track<Quat>> track;
};

struct Frames {
  struct alignas(32) Row {
    float lanes[block_lanes];
  };
  struct ChunkStart {
    std::uint32_t run;
    std::uint32_t eased;
  };

  std::vector<ChunkStart> chunks;  // up to the last that has keys, and one more
  std::vector<Run> runs;
  std::vector<Strip> strips;
  std::vector<Ticks> times;
  std::vector<Row> rows;
  std::vector<EasedCurve> eased;

  const float* values() const { return reinterpret_cast<const float*>(rows.data()); }

  std::span<const Run> runs_of(std::size_t chunk) const {
    if (chunk + 1 >= chunks.size()) return {};
    return {runs.data() + chunks[chunk].run, runs.data() + chunks[chunk + 1].run};
  }
  std::span<const EasedCurve> eased_of(std::size_t chunk) const {
    if (chunk + 1 >= chunks.size()) return {};
    return {eased.data() + chunks[chunk].eased, eased.data() + chunks[chunk + 1].eased};
  }
  std::span<const Strip> strips_of(const Run& run) const {
    return {strips.data() + run.first_strip, run.strip_count};
  }
};

// The keys of one part of one slot, before they are packed. They are in order of time.
struct Curve {
  struct Point {
    Ticks time;
    Components value;
    Components in;
    Components out;
  };

  std::uint32_t slot;
  Part part;
  Mode mode;
  std::vector<Point> points;
};

inline unsigned components_of(Part part) { return component_counts[static_cast<unsigned>(part)]; }

inline Components components(float x) { return {x}; }
inline Components components(Vec3 a) { return {a.x, a.y, a.z}; }
inline Components components(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 as_vec3(const Components& c) { return {c[0], c[1], c[2]}; }
inline Quat as_quat(const Components& c) { return {c[0], c[1], c[2], c[3]}; }

// No two of the curves may have the same slot and part.
Frames pack(std::vector<Curve> curves, std::vector<EasedCurve> eased);

// Curves that give the same values as the strips do.
std::vector<Curve> unpack(const Frames& frames);

struct RigKernels;

void sample_chunk(const Frames& frames, const RigKernels& kernels, Ticks time, std::size_t chunk,
                  const Sink& sink);

// One part of one slot, for reading it alone.
class PartReader {
 public:
  PartReader(const Frames& frames, std::uint32_t slot, Part part);

  bool has_keys() const { return strip_ || eased_; }
  // It must have keys.
  Components at(Ticks time) const;

 private:
  const Frames& frames_;
  const Run* run_ = nullptr;
  const Strip* strip_ = nullptr;
  const EasedCurve* eased_ = nullptr;
  unsigned lane_;
};

}  // namespace twixt::rig::detail
