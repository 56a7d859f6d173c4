#include "playback/engine/events.hpp"

namespace twixt::detail {

void pass_cycle(Record& record) {
  record.get<Option::cycle>() += record.backwards() ? -1 : 1;
  record.clear(Flag::silent_cycle);
  const Sequencer* const sequencer = record.kind->sequencer;
  if (sequencer && sequencer->enter_cycle) sequencer->enter_cycle(record);
}

std::int64_t cycle_at(const Record& record, Ticks position) {
  return inner_ends_by(record.span(), record.backwards() ? position - 1 : position);
}

void jump_to(Record& record, Ticks position, Arrival how) {
  const Sequencer* const sequencer = record.kind->sequencer;
  if (sequencer && sequencer->arrive) return sequencer->arrive(record, position, how);
  if (record.has(Option::cycle)) record.get<Option::cycle>() = cycle_at(record, position);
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
