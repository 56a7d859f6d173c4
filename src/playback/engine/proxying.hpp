#pragma once

// How values reach a target that has a Proxy. An animation asks where to write, and is given the proxy's base
// or its own offset. Each sweep passes those on; outside the sweep, whoever wrote calls deliver().

#include "playback/engine/engine.hpp"

namespace twixt::detail {

// Where an output is to write its next value, and where its row is to. For a target with no proxy, the
// target.
void* write_to(Engine& engine, const Output& output, void* target, std::size_t size);
void* row_to(Engine& engine, OutputId id, const Output& output, void* target, std::size_t size);
inline void* write_to(const Engine& engine, Offset& offset) {
  offset.is_fresh = true;
  return engine.proxies.get(offset);
}

// The same for an animation with one output. A setter's value goes to where the setter takes it from.
TWIXT_INLINE void* destination_of(Engine& engine, const Record& record) {
  if (record.target) [[likely]]
    return engine.proxies.empty() ? record.target
                                  : write_to(engine, record, record.target, size_of(record.type()));
  if (Offset* const offset = record.offset()) return write_to(engine, *offset);
  return engine.storage.get(record.get<Option::setter>()->value, record.type());
}
// It must have no setter.
TWIXT_INLINE RowOwner row_owner(Engine& engine, Record& record) {
  if (engine.proxies.empty()) [[likely]]
    return {record.index, record, record.target};
  return {record.index, record,
          record.target ? row_to(engine, record.index, record, record.target, size_of(record.type()))
                        : engine.proxies.get(*record.offset())};
}

// These write the target, and so may run an accessor's setter.
void deliver(Engine& engine, Proxy& proxy);
// For an animation with one output, which has just written its value for a phase.
void deliver(Engine& engine, const Record& record, const Phase& phase = {});
// That leaves some writes of an offset to the sweep. This makes up for it after a command, which writes at
// once.
void deliver_for_command(Engine& engine, const Record& record);
void deliver_all(Engine& engine, FirstException& thrown);
bool set_base(Engine& engine, const Binding& binding, const void* value);

// What its target holds without offsets, as of the last write. Null if its accessor finds nothing.
const void* read_base(Engine& engine, Proxy& proxy);

// The base and the offsets, as their animations would give them at a time.
void sum_at(Engine& engine, Proxy& proxy, Ticks time, void* out);

// Puts an offset of zero on a target. Null, or what is wrong. `seed` is any value of the offset.
const char* add_offset(Engine& engine, const Binding& binding, const void* seed, Offset*& made);
// It writes nothing. With `stays`, its value is left in the base.
void remove_offset(Engine& engine, Offset& offset, bool stays);

// Fills in a record's Option::bound, and sets `target` for an accessor. Null, or what is wrong.
const char* bind(Engine& engine, Record& record, const Binding& binding, const void* seed, void*& target);

}  // namespace twixt::detail
