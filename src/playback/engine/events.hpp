#pragma once

// Which event of an animation comes next, and when.

#include "playback/engine/kind.hpp"

namespace twixt::detail {

// Without a listener, cycles are not events, and an update costs the same however many it spans.
TWIXT_INLINE bool listens_to_cycles(const Record& record) {
  return (record.hooks & (bit_of(Hook::on_cycle) | bit_of(Hook::action))) != 0;
}

// The next of the events that every kind has.
TWIXT_INLINE Event next_common_event(const Record& record, bool counts_cycles) {
  const bool backwards = record.backwards();
  if (!record.is(Flag::begun) || record.is(Flag::owes_start)) {
    const Ticks position = backwards ? record.head().base : record.begin_position();
    if (record.is(Flag::begun)) return {position, Event::Type::start};
    // Turned round inside its delay, it goes back to its start and never begins.
    if (position >= record.begin_position()) return {position, Event::Type::begin};
  } else if (counts_cycles) {
    const Span span = record.span();
    const std::int64_t cycle = record.get_or<Option::cycle>(0);
    if (backwards ? cycle > 0 : cycle < span.cycles - 1) {
      const Ticks position = cycle_end(span, backwards ? cycle - 1 : cycle);
      if (!backwards || position >= 0) return {position, Event::Type::cycle};
    }
  }
  return {backwards ? 0 : record.total(), Event::Type::complete};
}

TWIXT_INLINE Event::Type next_steady_event(const Record& record) {
  return !record.is(Flag::begun)       ? Event::Type::begin
         : record.is(Flag::owes_start) ? Event::Type::start
                                       : Event::Type::complete;
}

TWIXT_INLINE Ticks steady_event_time(const Record& record) {
  return next_steady_event(record) == Event::Type::complete ? record.steady_end() : record.steady_begin();
}

// `kind` is the record's own, here and elsewhere: a caller that knows it lets the compiler drop what it
// lacks.
TWIXT_INLINE Event next_event(const Record& record, const AnimationKind& kind) {
  return kind.sequencer ? kind.sequencer->next_event(record)
                        : next_common_event(record, listens_to_cycles(record));
}

TWIXT_INLINE Ticks due_time(const Record& record, const AnimationKind& kind, Event event, Ticks now) {
  // One that was sought past its delay begins even if it stands still, or an older animation would go on
  // writing over it.
  if (event.type == Event::Type::begin && !record.moving() && !record.is(Flag::queued) &&
      record.position(now) >= event.position)
    return now;
  const Ticks time = record.event_time(event.position);
  // Under a slow rate a task may have come to the position that it wakes at a tick ago.
  return kind.is_task() ? std::max(time, now) : time;
}

// Goes on to the next cycle in its direction.
void pass_cycle(Record& record);

// The cycle that it is in at a position, if a cycle's end right there counts as passed.
std::int64_t cycle_at(const Record& record, Ticks position);

// Takes a position as reached.
void jump_to(Record& record, Ticks position, Arrival how);

// Where finishing takes it from a position.
Phase last_phase(const Record& record, Ticks position);

}  // namespace twixt::detail
