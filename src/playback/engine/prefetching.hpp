#pragma once

// With thousands of animations, an event or a command waits for memory longer than it computes. These fetch
// what it will touch. No result depends on them.

#include "playback/engine/engine.hpp"

namespace twixt::detail {

// So many records, and what they point to, stay in the caches anyway.
inline constexpr std::size_t cached_records = 1024;
// A prefetch holds up the CPU until it has looked up the page. Two in a row let those look-ups overlap, and
// many would wait for each other's lines.
inline constexpr std::size_t prefetch_batch = 2;

TWIXT_INLINE bool outgrows_caches(const Engine& engine) { return engine.records.used() > cached_records; }

// What a record points to.
TWIXT_INLINE void prefetch_parts(const Engine& engine, const Record& record) {
  if (record.is(Flag::holds_memory) && record.kind->prefetch) record.kind->prefetch(engine.storage, record);
  prefetch_any(record.options, 2 * Arena::cache_line);
  if (record.row != none) engine.tables.prefetch_row(record.row);
}

// Once for each `prefetch_batch` events.
void prefetch_events(const Engine& engine, const Agenda& agenda);

// A command is about to replace `met` with `left`, or to retarget it if they are one. This fetches for the
// commands that are likely to follow, or for this one if it was not foreseen.
void prefetch_commands(Engine& engine, const Record& met, Record& left);

}  // namespace twixt::detail
