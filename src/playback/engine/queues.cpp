#include "playback/engine/queues.hpp"

#include "playback/engine/skip.hpp"
#include "playback/engine/steering.hpp"

namespace twixt::detail {

const Record* last_in_line(const Engine& engine, Claims::Claimants found) {
  for (OutputId id = found.waiting; id != none;) {
    id = engine.claims.neighbours(id).previous;
    if (const Record& owner = engine.records.owner_of(id); !owner.is(Flag::resting)) return &owner;
    if (id == found.waiting) break;
  }
  return engine.is_running(found) ? &engine.records.owner_of(found.begun) : nullptr;
}

void advance_queue(Engine& engine, const void* target, std::size_t size) {
  const Claims::Claimants found = engine.claimants_of(target, size);
  if (found.waiting == none || engine.is_running(found)) return;
  OutputId id = found.waiting;
  while (engine.records.owner_of(id).is(Flag::resting)) {
    id = engine.claims.neighbours(id).next;
    if (id == found.waiting) return;
  }
  Record& next = engine.records.owner_of(id);
  if (!next.is(Flag::queued)) return;
  if (!Records::is_channel(id) ||
      next.kind->channels->take_turn(next, static_cast<WaitingChannel&>(engine.records.channel(id))))
    leave_queue(engine, next);
}

void leave_queue(Engine& engine, Record& record) {
  if (!record.take(Flag::queued)) return;
  --engine.queued;
  record.set_head(paced_head(engine, record, record.own_rate()));
  engine.schedule(record);
  note_for_skip(engine, record);
}

}  // namespace twixt::detail
