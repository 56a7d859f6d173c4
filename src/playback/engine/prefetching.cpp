#include "playback/engine/prefetching.hpp"

#include "lanes/lane_math.hpp"

namespace twixt::detail {

namespace {

// An event or a command touches its record, and then what the record points to, all at random places in
// memory. These are the three steps, of which each needs what the one before has fetched.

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
  // Pages of proxies lie at no regular steps, so proxies share their chains.
  engine.claims.prefetch_first(bound.accessor);
}

// Each step is taken for a batch, `lead` ahead of the next. `index_at(distance)` gives a record that is to
// come.
template <class IndexAt>
TWIXT_INLINE void prefetch_batches(const Engine& engine, std::size_t lead, IndexAt index_at) {
  repeat<prefetch_batch>([&](unsigned i) TWIXT_LAMBDA { prefetch_record(engine, index_at(2 * lead + i)); });
  repeat<prefetch_batch>([&](unsigned i) TWIXT_LAMBDA {
    if (const Record& record = engine.records[index_at(lead + i)]; record.alive())
      prefetch_near(engine, record);
  });
  repeat<prefetch_batch>([&](unsigned i) TWIXT_LAMBDA {
    if (const Record& record = engine.records[index_at(i)]; record.alive()) prefetch_far(engine, record);
  });
}

}  // namespace

void prefetch_events(const Engine& engine, const Agenda& agenda) {
  constexpr std::size_t lead = 4;
  const std::span<const Agenda::Entry> ahead = agenda.ahead();
  if (ahead.empty()) return;
  prefetch_batches(engine, lead, [ahead](std::size_t distance) TWIXT_LAMBDA {
    return static_cast<Index>(ahead[std::min(distance, ahead.size() - 1)]);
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
  prefetch_batches(engine, lead, [&](std::size_t distance) TWIXT_LAMBDA {
    const Index index = revisits.ahead(distance + 1);
    return index < engine.records.used() ? index : met.index;
  });
}

}  // namespace twixt::detail
