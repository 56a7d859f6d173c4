#include "playback/engine/prefetching.hpp"

namespace twixt::detail {

namespace {

// An event or a command touches its record, and then what the record points to, all at random places in memory.
// These are the three steps, of which each needs what the one before has fetched.

TWIXT_INLINE void prefetch_record(const Engine& engine, Index index) {
  engine.records.prefetch(index);
  engine.due.prefetch_time(index);
  prefetch(&engine.records.sequence_of(index));
}

TWIXT_INLINE void prefetch_near(const Engine& engine, const Record& record) {
  prefetch_parts(engine, record);
  if (!record.target) return;
  prefetch(record.target);
  engine.claims.prefetch_chain(record.target);
}

TWIXT_INLINE void prefetch_far(const Engine& engine, const Record& record) {
  if (!record.options) return;
  if (const Channels* channels = record.kind->channels) channels->prefetch(engine, record, true);
  prefetch_any(Scopes::scope_of(record));
  if (!record.has_any(set_of(Option::callbacks, Option::bound))) return;
  prefetch_any(record.get_or<Option::callbacks>({}).block, 2 * Arena::cache_line);
  const Bound bound = record.get_or<Option::bound>({});
  prefetch_any(bound.offset);
  if (!bound.accessor) return;
  prefetch_bytes(&bound.accessor->details(), sizeof(Proxy::Details));
  // Proxies lie at no regular steps, so they share their chains.
  engine.claims.prefetch_first(bound.accessor);
}

// Each step is taken for a batch, `lead` ahead of the next. `for_each(distance, visit)` visits a batch.
template <class ForEach>
TWIXT_INLINE void prefetch_batches(const Engine& engine, std::size_t lead, ForEach for_each) {
  for_each(2 * lead, [&](Index index) TWIXT_LAMBDA { prefetch_record(engine, index); });
  for_each(lead, [&](Index index) TWIXT_LAMBDA {
    if (const Record& record = engine.records[index]; record.alive()) prefetch_near(engine, record);
  });
  for_each(0, [&](Index index) TWIXT_LAMBDA {
    if (const Record& record = engine.records[index]; record.alive()) prefetch_far(engine, record);
  });
}

}  // namespace

void prefetch_events(const Engine& engine, const Agenda& agenda) {
  constexpr std::size_t lead = 4;
  prefetch_batches(engine, lead, [&](std::size_t distance, auto visit) TWIXT_LAMBDA {
    for (const Agenda::Entry entry : agenda.ahead(distance, prefetch_batch)) visit(static_cast<Index>(entry));
  });
}

void prefetch_commands(Engine& engine, const Record& met, Record& left) {
  // The game may pass over a few.
  constexpr std::uint32_t longest_step = 8;
  constexpr std::size_t lead = 2;
  Revisits& revisits = engine.revisits;
  if (!revisits.reserve(engine.records.capacity())) return;
  const std::uint32_t step = revisits.visit(met, left);
  if (step == 0 || step > longest_step) {
    prefetch_record(engine, met.index);
    return prefetch_parts(engine, met);
  }
  if (!revisits.completes_batch(prefetch_batch)) return;
  prefetch_batches(engine, lead, [&](std::size_t distance, auto visit) TWIXT_LAMBDA {
    for (std::size_t i = 1; i <= prefetch_batch; ++i) {
      if (const Index index = revisits.ahead(distance + i); index < engine.records.used()) visit(index);
    }
  });
}

}  // namespace twixt::detail
