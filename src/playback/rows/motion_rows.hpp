#pragma once

// The rows of springs and tracks of floats, on their own or in a timeline.

#include "lanes/lane_math.hpp"
#include "playback/rows/tables.hpp"

namespace twixt::detail {

struct MotionView {
  const MotionOps* ops;
  const void* motion;
  Layout layout;
};

// A row that writes its values, from `time` on. If it is placed, `stretch` is how long it is
// right.
Placement place_motion_row(Tables& tables, RowOwner owner, const MotionView& motion, const Playhead& head,
                           Ticks time, Stretch& stretch);

// For a spring whose time was 0 when the clock read `start`.
template <unsigned floats>
TWIXT_INLINE Placement place_spring_row(Tables& tables, RowOwner owner, const SpringView& spring,
                                        Ticks start) {
  const auto oscillator = load<Oscillator>(spring.oscillator);
  if (oscillator.stops) return Placement::unsuited;
  // The kernel has no special case for time 0, at which a Spring gives the very bits of its start.
  for (unsigned i = 0; i < floats; ++i) {
    const auto at_start =
        static_cast<float>(load<float>(spring.to, i) +
                           (load<double>(spring.displacement, i) + load<double>(spring.velocity, i) * 0));
    if (to_bits(at_start) != load<std::uint32_t>(spring.from, i)) return Placement::unsuited;
  }

  const RowJob job = oscillator.turns == 0 ? RowJob::creeping : RowJob::swinging;
  const bool in_timeline = Records::is_channel(owner.id);
  const Row row = tables.place(
      owner, {in_timeline ? SweepStage::sequences : SweepStage::springs, job, static_cast<Layout>(floats)});
  if (!row) return Placement::out_of_memory;
  constexpr SpringColumns column{floats};
  constexpr unsigned first = row_column::rest;
  row.set(first + column.start, static_cast<double>(start));
  row.set(first + column.turns, oscillator.turns);
  row.set(first + column.decay, oscillator.decay);
  row.set(first + column.spread, oscillator.spread);
  for (unsigned i = 0; i < floats; ++i) {
    row.set(first + column.rest + i * narrow, load<float>(spring.to, i));
    row.set(first + column.displacement + i * wide, load<double>(spring.displacement, i));
    // It was given as a float.
    row.set(first + column.velocity + i * narrow, static_cast<float>(load<double>(spring.velocity, i)));
  }
  return Placement::placed;
}

// A track's row moves on from key to key and wraps by itself: keys come too often to be events.
void sweep_tracks(const Kernels& kernels, RowPage& page, unsigned rows, Ticks now);

}  // namespace twixt::detail
