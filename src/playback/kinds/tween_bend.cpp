// How a retarget bends a tween: its curve goes on from where it was, and arrives at the new end on time.

#include <cmath>

#include "playback/engine/before.hpp"
#include "playback/kinds/arguments.hpp"
#include "playback/kinds/tween.hpp"

namespace twixt::detail {

namespace {

// Less of an ease than this is too few floats to stretch.
constexpr float least_rise = 1e-3f;

// True if the ease never turns back, so that any stretch of it is an ease of its own.
bool is_monotonic(const Record& record) {
  if (record.curve != Curve::bezier) return record.curve < Curve::in_back || record.curve == Curve::steps;
  const CurveData::Bezier& bezier = parameters_of(record)->bezier;
  return bezier.y1 >= 0 && bezier.y1 <= 1 && bezier.y2 >= 0 && bezier.y2 <= 1;
}

TWIXT_INLINE Weight unbent_weight(const Record& record, const Span& span, std::int64_t cycle, Ticks offset) {
  const Phase phase = offset >= span.duration ? end_phase(span, cycle) : Phase{cycle, offset};
  return weight_of(span, record.curve, parameters_of(record), phase);
}

bool eases_forwards(const Span& span, std::int64_t cycle, Bend bend) {
  return (bend.edge > bend.knot) != runs_backwards(span, cycle);
}

// From 0 at the knot to 1 at the edge: what is left of the ease, or all of it again if it turns back.
float bent_weight(const Record& record, const Span& span, std::int64_t cycle, Bend bend, Ticks offset) {
  if (offset == bend.knot) return 0;
  if (offset == bend.edge) return 1;
  const auto along = static_cast<float>(static_cast<double>(offset - bend.knot) /
                                        static_cast<double>(bend.edge - bend.knot));
  if (!is_monotonic(record)) {
    const Ease ease = record.ease();
    return eases_forwards(span, cycle, bend) ? ease(along) : 1 - ease(1 - along);
  }
  const auto unbent = [&](Ticks at) { return unbent_weight(record, span, cycle, at).value; };
  const float at_knot = unbent(bend.knot);
  const float rise = unbent(bend.edge) - at_knot;
  return std::fabs(rise) < least_rise ? along : (unbent(offset) - at_knot) / rise;
}

TWIXT_INLINE const void* knot_value(const Storage& storage, const Record& record) {
  return storage.get(record.get<Option::knot>().value, record.type());
}

// Takes a tween that is kept at its end back to its start, which is now where its target is.
const char* set_off_again(Engine& engine, Record& record, const void* seed) {
  const Type type = record.type();
  Storage& storage = engine.storage;
  if (record.is(Flag::begun)) {
    const TemporaryValue present(storage, type, seed);
    if (!present) return no_memory;
    if (!record.target) {
      sample_tween(storage, record, record.span(), record.phase(engine.now()), present.get());
    } else if (!engine.read_target(record.target, type, present.get(), false)) {
      return null_target;
    }
    if (!is_finite(type, present.get())) return "the target's value is not finite";
    void* const from = storage.get(record.as<TweenState>().from, type);
    if (!record.is(Flag::has_before) && !keep_before(engine, record, type, from)) return no_memory;
    assign(type, from, present.get());
    record.move_to(record.begin_position(), engine.now());
    jump_to(record, record.begin_position(), Arrival::seek);
  } else {
    record.move_to(record.position(engine.now()), engine.now());
  }
  record.set_resting(false);
  return nullptr;
}

}  // namespace

void sample_tween(const Storage& storage, const Record& record, const Span& span, const Phase& phase,
                  void* out) {
  const TweenEnds ends = ends_of(storage, record, record.type());
  if (const std::optional<Bend> bend = bend_at(record, span, phase)) {
    mix_into(ends.type, out, ends.from, ends.to, unbent_weight(record, span, phase.cycle, bend->edge),
             ends.color_space);
    return record.ops->mix(out, knot_value(storage, record), out,
                           bent_weight(record, span, phase.cycle, *bend, phase.offset), ends.color_space);
  }
  const Weight weight = weight_of(span, record.curve, parameters_of(record), phase);
  if (weight.laps == 0) return mix_into(ends.type, out, ends.from, ends.to, weight, ends.color_space);
  record.ops->mix_laps(out, ends.from, ends.to, amount_of(storage, record), weight, ends.color_space);
}

void probe_bent(const Storage& storage, const Record& record, const Span& span, const Phase& phase, Bend bend,
                const VelocityProbe& probe) {
  constexpr Ticks step = Time::ticks_per_second / 1000;
  const Ticks low = std::max(phase.offset - step, std::min(bend.knot, bend.edge));
  const Ticks high = std::min(plus(phase.offset, step), std::max(bend.knot, bend.edge));
  if (phase.part != Phase::Part::cycle || low >= high) return;
  const double rise =
      bent_weight(record, span, phase.cycle, bend, high) - bent_weight(record, span, phase.cycle, bend, low);
  const bool returning = comes_back(record.repeat()) && phase.cycle % 2 == 1;
  const TweenEnds ends = ends_of(storage, record, record.type());
  probe.set(probe, knot_value(storage, record), (bend.edge > bend.knot) != returning ? ends.to : ends.from,
            rise / Time::from_ticks(high - low).seconds() * record.head().velocity());
}

bool bend_row(const Storage& storage, const Record& record, const Span& span, const Phase& phase, Bend bend,
              RowWeight& weight, TweenEnds& ends, Stretch& stretch) {
  if (phase.part != Phase::Part::cycle || record.curve > Curve::bezier) return false;
  const Ticks knot = stretch.first + bend.knot;
  (bend.edge > bend.knot ? stretch.first : stretch.last) = bend.edge > bend.knot ? knot : knot - 1;
  // These curves are exactly 0 or 1 at an edge, so the value there is one of the ends.
  const float at_edge = unbent_weight(record, span, phase.cycle, bend.edge).value;
  ends.to = at_edge == 1 ? ends.to : ends.from;
  ends.from = knot_value(storage, record);

  if (is_monotonic(record)) {
    const float at_knot = unbent_weight(record, span, phase.cycle, bend.knot).value;
    if (std::fabs(at_edge - at_knot) >= least_rise) {
      weight.bend_from = at_knot;
      weight.bend_rise = at_edge - at_knot;
      return true;
    }
    weight.curve = Curve::linear;
  } else if (!eases_forwards(span, phase.cycle, bend)) {
    return false;
  }
  weight.clock = RowClock::divided;
  return set_clock(weight, record.head(), knot, static_cast<double>(bend.edge - bend.knot));
}

const char* retarget_tween(Engine& engine, Record& record, Type type, const void* to, const double* number) {
  if (record.has(Option::leader)) return "it follows a moving end";
  if (record.repeat() == Repeat::accumulate && record.has(Option::cycles))
    return "its cycles accumulate, so it has no one end";
  const NewEnd end(record.type(), type, to, number);
  if (end.fault()) return end.fault();
  const bool sets_off = record.is(Flag::resting) && !record.backwards();
  if (const char* fault = sets_off ? set_off_again(engine, record, end.get()) : nullptr) return fault;

  Storage& storage = engine.storage;
  const Span span = record.span();
  const Ticks position = record.position(engine.now());
  const Phase phase = phase_at(span, position);
  const bool at_start = phase.cycle == 0 && phase.offset == 0;
  const bool at_end = phase.part == Phase::Part::hold && phase.cycle == span.cycles - 1;
  if (record.is(Flag::has_start) && !sets_off && !at_start && !at_end) {
    TemporaryValue present(storage, record.type(), end.get(), record.index);
    if (!present || !ensure_options(record, set_of(Option::knot), storage.arena)) return no_memory;
    sample_tween(storage, record, span, phase, present.get());
    Knot& knot = record.get<Option::knot>();
    knot.position = position;
    present.swap(knot.value);
    record.set(Flag::holds_memory);
    record.clear(Flag::steady);
  } else if (record.has(Option::knot)) {
    record.get<Option::knot>().position = -1;
  } else if (!ensure_options(record, Options::head_only, storage.arena)) {
    return no_memory;
  }
  assign(record.type(), storage.get(record.as<TweenState>().to, record.type()), end.get());
  // Without a knot, its row would be taken for one that has the right ends.
  if (!record.has(Option::knot)) engine.tables.remove(record);
  if (record.ends() == Ends::by) record.set_mode(Ends::to);
  return nullptr;
}

}  // namespace twixt::detail
