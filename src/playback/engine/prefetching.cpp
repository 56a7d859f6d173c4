#include "playback/engine/prefetching.hpp"

namespace twixt::detail {

namespace {

// What is kept of a record apart from it, and is written as it ends and as the next takes its place.
TWIXT_INLINE void prefetch_times(const Engine& engine, Index index) {
  engine.due.prefetch_time(index);
  prefetch(&engine.records.sequence_of(index));
}

}  // namespace

// An event touches its record, and then what the record points to, all at random places in memory. Each is
// fetched a batch of events after what points to it. A prefetch holds up the CPU until it has looked up the
// page, so many are made together, for those look-ups to overlap.
void prefetch_events(const Engine& engine, const Agenda& agenda) {
  const Records& records = engine.records;
  for (const Agenda::Entry entry : agenda.ahead(2 * event_batch, event_batch)) {
    records.prefetch(static_cast<Index>(entry));
    prefetch_times(engine, static_cast<Index>(entry));
  }
  for (const Agenda::Entry entry : agenda.ahead(event_batch, event_batch)) {
    const Record& record = records[static_cast<Index>(entry)];
    if (!record.alive()) continue;
    prefetch_parts(engine, record);
    if (!record.target) continue;
    prefetch(record.target);
    engine.claims.prefetch_chain(record.target);
  }
  for (const Agenda::Entry entry : agenda.ahead(0, event_batch)) {
    const Record& record = records[static_cast<Index>(entry)];
    if (!record.alive() || !record.options) continue;
    if (const Channels* channels = record.kind->channels) channels->prefetch(engine, record, true);
    prefetch_any(Scopes::scope_of(record));
    if (!record.has_any(set_of(Option::callbacks, Option::bound))) continue;
    prefetch_any(record.get_or<Option::callbacks>({}).block, 2 * Arena::cache_line);
    const Bound bound = record.get_or<Option::bound>({});
    prefetch_any(bound.offset);
    prefetch_any(bound.accessor, sizeof(Proxy));
    // Proxies lie at no regular steps, so they share their chains.
    if (bound.accessor) engine.claims.prefetch_first(bound.accessor);
  }
}

// Each step of the chain of loads is started two commands before the next.
void prefetch_commands(Engine& engine, const void* target) {
  const Claims& claims = engine.claims;
  const Records& records = engine.records;
  Index chain = claims.chain_number(target);
  const auto move_on = [&] { chain = engine.revisits.after(engine.revisits.after(chain)); };
  // A chain that is empty gives none, which is no record either.
  const auto has_record = [&] { return !Records::is_channel(claims.first_in_chain(chain)); };
  const bool is_foreseen = engine.revisits.visit(chain, claims.chain_count());
  if (is_foreseen) {
    chain = engine.revisits.after(chain);
    if (has_record()) prefetch_any(Scopes::scope_of(records[claims.first_in_chain(chain)]));
    move_on();
  }
  if (has_record()) {
    const Record& record = records[claims.first_in_chain(chain)];
    prefetch_parts(engine, record);
    prefetch(record.target);
    prefetch_times(engine, claims.first_in_chain(chain));
  }
  if (!is_foreseen) return;
  move_on();
  if (has_record()) records.prefetch(claims.first_in_chain(chain));
  chain = engine.revisits.after(chain);
  prefetch(&claims.first_in_chain(chain));
  prefetch(&engine.revisits.after(chain));
}

}  // namespace twixt::detail
