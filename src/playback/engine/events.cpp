#include "playback/engine/events.hpp"

namespace twixt::detail {

void pass_cycle(Record& record) {
  const bool backwards = record.backwards();
  record.get<Option::cycle>() += backwards ? -1 : 1;
  const Sequencer* const sequencer = record.kind->sequencer;
  if (sequencer && sequencer->enter) sequencer->enter(record, backwards ? record.duration : 0, false);
}

void jump_to(Record& record, Ticks position, bool skips) {
  const Sequencer* const sequencer = record.kind->sequencer;
  if (!sequencer && !record.has(Option::cycle)) return;
  const Span span = record.span();
  const std::int64_t cycle = inner_ends_by(span, record.backwards() ? position - 1 : position);
  record.put<Option::cycle>(cycle);
  if (sequencer && sequencer->enter)
    sequencer->enter(record, plus(position, -cycle_start(span, cycle)), skips);
}

Phase last_phase(const Record& record, Ticks position) {
  const Span span = record.span();
  if (record.backwards()) return phase_at(span, 0);
  if (const Sequencer* sequencer = record.kind->sequencer; sequencer && sequencer->last_phase) {
    if (const std::optional<Phase> own = sequencer->last_phase(record, position)) return *own;
  }
  if (span.end != never) return end_phase(span, span.cycles - 1);
  const Phase phase = phase_at(span, position);
  return span.duration == never ? Phase{0, phase.offset, Phase::Part::hold} : end_phase(span, phase.cycle);
}

}  // namespace twixt::detail
