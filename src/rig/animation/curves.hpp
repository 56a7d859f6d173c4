#pragma once

// What packing needs to know of a single Curve.

#include "rig/animation/frames.hpp"

namespace twixt::rig::detail {

// A frame's place among the times: twice the time, plus one for the far side of a jump. In this form a
// union of the frames of several curves is a union of sets.
using Stamp = std::int64_t;

inline Ticks time_of(Stamp stamp) { return stamp >> 1; }

// Normalises rotations where that changes no sample, and leaves one point if the value never changes.
void simplify(Curve& curve);

// Where the curve needs frames, in order: at its keys, and inside wide turns.
std::vector<Stamp> stamps_of(const Curve& curve);

// The curve at each of the stamps, which must include its own. Interpolating these gives the same curve.
std::vector<Curve::Point> resample(const Curve& curve, const std::vector<Stamp>& stamps);

}  // namespace twixt::rig::detail
