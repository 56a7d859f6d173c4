#pragma once

// The row of a tween, or of a tween in a timeline. It is good for one cycle, or for one hold between cycles.

#include <cmath>
#include <optional>

#include "playback/rows/formats.hpp"
#include "playback/rows/mixers.hpp"
#include "playback/rows/tables.hpp"

namespace twixt::detail {

// How a row gets its weight. The members are its columns; see RowClock.
struct RowWeight {
  RowClock clock = RowClock::steady;
  Curve curve = Curve::linear;
  const CurveData* parameters = nullptr;
  double start = 0;
  double per_tick = 0;
  double offset = 0;
  double rate = 1;
  float held = 0;
  // If it has a rise, the weight is measured from `bend_from` in units of that.
  float bend_from = 0;
  float bend_rise = 0;
};

struct TweenEnds {
  Type type;
  const void* from;
  const void* to;
  ColorSpace color_space;
};

// Room for the ends of one cycle of a tween that accumulates.
class LapEnds {
 public:
  // Points `ends` at those after so many cycles; see after_laps. False for a type that no row could hold.
  bool move(TweenEnds& ends, std::int64_t laps, const void* amount);

 private:
  alignas(Arena::alignment) unsigned char from_[RowFormat::most_bytes / 2];
  alignas(Arena::alignment) unsigned char to_[RowFormat::most_bytes / 2];
};

// How far a tween goes, for a speed.
double distance_of(const TweenEnds& ends);
// Hands on the velocity of a tween whose weight changes by `slope` a second.
void probe_ends(const TweenEnds& ends, double slope, const VelocityProbe& probe);

// The cycle, hold or delay that a phase is in.
TWIXT_INLINE Stretch stretch_of(const Span& span, const Phase& phase) {
  if (phase.part == Phase::Part::delay) return {-never, span.delay - 1};
  const Ticks start = phase.cycle == 0 ? span.delay : cycle_start(span, phase.cycle);
  const Ticks end = plus(start, span.duration);
  if (phase.part == Phase::Part::cycle) return {start, plus(end, -1)};
  return {end, phase.cycle == span.cycles - 1 ? never : plus(plus(end, span.gap), -1)};
}

// The weight at a phase. Named and Bézier curves are exactly 0 and 1 at their ends, which saves calling them.
TWIXT_INLINE Weight weight_of(const Span& span, Curve curve, const CurveData* parameters,
                              const Phase& phase) {
  const bool is_inside =
      phase.part == Phase::Part::cycle && (phase.offset != 0 || runs_backwards(span, phase.cycle));
  if (is_inside || curve > Curve::bezier) return weight_at(span, borrowed_ease(curve, parameters), phase);
  const bool at_end = phase.part == Phase::Part::hold && !runs_backwards(span, phase.cycle);
  return {at_end ? 1.f : 0.f, swaps_ends(span, phase.cycle), laps_of(span, phase.cycle)};
}

// Sets a clock that counts ticks from `origin`, a position of the playhead, and multiplies them by
// `per_tick`. False if the times are too large for doubles.
TWIXT_INLINE bool set_clock(RowWeight& weight, const Playhead& head, Ticks origin, double per_tick) {
  const Ticks lead = plus(head.base, -origin);
  const double velocity = head.velocity();
  const auto is_exact = [](Ticks time) { return time > -4 * row_time_limit && time < 4 * row_time_limit; };
  if (weight.clock == RowClock::steady && std::fabs(velocity) == 1) {
    const Ticks start = plus(head.anchor, velocity > 0 ? -lead : lead);
    weight.start = static_cast<double>(start);
    weight.per_tick = velocity > 0 ? per_tick : -per_tick;
    return is_exact(start);
  }
  if (weight.clock == RowClock::steady) weight.clock = RowClock::rated;
  weight.start = static_cast<double>(head.anchor);
  weight.per_tick = per_tick;
  weight.offset = static_cast<double>(lead);
  weight.rate = velocity;
  return is_exact(head.anchor) && std::abs(lead) < row_time_limit;
}

// For the stretch that a phase is in. False if no row can give it.
TWIXT_INLINE bool set_weight(RowWeight& weight, const Span& span, Curve curve, const CurveData* parameters,
                             const Playhead& head, const Phase& phase) {
  if (phase.part != Phase::Part::cycle) {
    weight.clock = RowClock::held;
    weight.held = weight_of(span, curve, parameters, phase).value;
    return true;
  }
  weight.curve = curve;
  weight.parameters = parameters;
  const Stretch stretch = stretch_of(span, phase);
  const bool backwards = runs_backwards(span, phase.cycle);
  return fits_a_row(span.duration) && stretch.last != never &&
         set_clock(weight, head, backwards ? stretch.last + 1 : stretch.first,
                   backwards ? -span.inverse : span.inverse);
}

// The shape of a row with that weight.
TWIXT_INLINE RowShape weighed(RowShape shape, const RowWeight& weight) {
  return {shape.stage,  shape.job,    shape.layout,         shape.variant,
          weight.clock, weight.curve, weight.bend_rise != 0};
}

// Gives the column of the row's ends.
TWIXT_INLINE unsigned fill_weight(const Row& row, RowShape shape, const RowWeight& weight) {
  const TweenColumns columns(shape);
  if (weight.clock == RowClock::held) {
    row.set(columns.clock, weight.held);
    return columns.ends;
  }
  row.set(columns.clock + clock_column::start, weight.start);
  row.set(columns.clock + clock_column::per_tick, weight.per_tick);
  if (weight.clock != RowClock::steady) {
    row.set(columns.clock + clock_column::offset, weight.offset);
    row.set(columns.clock + clock_column::rate, weight.rate);
  }
  if (shape.has_parameters())
    row.set_narrows(columns.parameters, weight.parameters, TweenColumns::parameter_cells);
  if (shape.bent) {
    row.set(columns.bend, weight.bend_from);
    row.set(columns.bend + narrow, weight.bend_rise);
  }
  return columns.ends;
}

// For a type with no layout of its own, part by part.
Placement place_struct_row(Tables& tables, RowOwner owner, SweepStage stage, const RowWeight& weight,
                           const TweenEnds& ends);

// A row that writes a value. With `same_ends`, any row that the output has is for these ends.
TWIXT_INLINE Placement place_tween_row(Tables& tables, RowOwner owner, SweepStage stage,
                                       const RowWeight& weight, const TweenEnds& ends,
                                       bool same_ends = false) {
  Output& output = owner.output;
  if (same_ends && output.row != none) {
    // Only its clock is new, as at the start of each cycle.
    if (const RowShape& shape = tables.shape_of(output);
        shape.key() == weighed(shape, weight).key() && shape.job == RowJob::mix) {
      fill_weight(tables.row_of(output), shape, weight);
      return Placement::placed;
    }
  }
  const Layout layout = ends.type.layout;
  if (layout == Layout::other)
    return place_struct_row(tables, owner, stage, RowWeight(weight), TweenEnds(ends));
  if (!can_mix(layout, ends.from, ends.to)) return Placement::unsuited;
  const auto space =
      static_cast<unsigned char>(layout == Layout::color ? without_turns(ends.color_space) : ColorSpace{});
  const RowShape shape = weighed({stage, RowJob::mix, layout, space}, weight);
  const Row row = tables.place(owner, shape);
  if (!row) return Placement::out_of_memory;
  const unsigned column = fill_weight(row, shape, weight);
  set_ends(tables.new_colors(), row, column, whole_part(layout), ends.from, ends.to, ends.color_space);
  return Placement::placed;
}

// A row that calls a setter.
Placement place_setter_row(Tables& tables, OutputId id, Output& output, const StoredSetter& setter,
                           const RowWeight& weight, const TweenEnds& ends);

// A row that hands its weight to the record, or with none has it do all the work. False for want of memory.
bool place_owner_row(Tables& tables, Record& record, SweepStage stage, const RowWeight* weight);

}  // namespace twixt::detail
