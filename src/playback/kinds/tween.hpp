#pragma once

// What the files of a tween share. tween.cpp starts, writes and places one, and tween_bend.cpp retargets it.

#include <optional>

#include "playback/engine/engine.hpp"
#include "playback/rows/tween_rows.hpp"

namespace twixt::detail {

using TweenState = StoredPair;

// `type` is the record's own, from a caller that may know it as a constant.
TWIXT_INLINE TweenEnds ends_of(const Storage& storage, const Record& record, Type type) {
  const TweenState& state = record.as<TweenState>();
  return {type, storage.get(state.from, type), storage.get(state.to, type),
          record.ends() == Ends::by ? with_whole_turns(record.color_space()) : record.color_space()};
}

// Null unless it is a `by` that has kept its amount.
inline const void* amount_of(const Storage& storage, const Record& record) {
  return record.has(Option::amount) ? storage.get(record.get<Option::amount>(), record.type()) : nullptr;
}

// Null for a named curve.
TWIXT_INLINE const CurveData* parameters_of(const Record& record) {
  return record.curve >= Curve::first_unnamed ? &record.get<Option::ease>().data : nullptr;
}

// The stretch of a cycle from a retarget's knot to one of the cycle's ends, as offsets.
struct Bend {
  Ticks knot;
  Ticks edge;
};

// Nothing if no knot bends the curve there. `span` is the record's own, here and below.
TWIXT_INLINE std::optional<Bend> bend_at(const Record& record, const Span& span, const Phase& phase) {
  const Ticks position = record.has(Option::knot) ? record.get<Option::knot>().position : -1;
  if (position < 0 || phase.part == Phase::Part::delay) return {};
  const Phase knot = phase_at(span, position);
  const bool between_cycles = knot.offset >= span.duration;
  if (phase.cycle == knot.cycle) {
    const bool is_ahead = phase.offset == knot.offset ? !between_cycles : phase.offset > knot.offset;
    return Bend{knot.offset, is_ahead ? span.duration : 0};
  }
  // From a knot between cycles, the way back starts where the last cycle was left.
  const bool leads_on = between_cycles && phase.cycle == knot.cycle + 1 && comes_back(span.repeat);
  return leads_on ? std::optional(Bend{0, span.duration}) : std::nullopt;
}

void probe_bent(const Storage& storage, const Record& record, const Span& span, const Phase& phase, Bend bend,
                const VelocityProbe& probe);
// Changes what a row would be given without the bend. False if no row can give these values.
bool bend_row(const Storage& storage, const Record& record, const Span& span, const Phase& phase, Bend bend,
              RowWeight& weight, TweenEnds& ends, Stretch& stretch);

void sample_tween(const Storage& storage, const Record& record, const Span& span, const Phase& phase,
                  void* out);

const char* retarget_tween(Engine& engine, Record& record, Type type, const void* to, const double* number);

}  // namespace twixt::detail
