#pragma once

// What the kinds with one output share.

#include "playback/engine/proxying.hpp"

namespace twixt::detail {

// After a value has gone to destination_of().
TWIXT_INLINE void call_any_setter(const Storage& storage, const Record& record) {
  if (record.has(Option::setter)) call_setter(*record.get<Option::setter>(), record.type(), storage);
}

// For AnimationKind::write_back. `before` is null if it has not touched its target.
inline void write_back(Engine& engine, Record& record, const void* before) {
  if (Offset* const offset = record.offset()) {
    offset->proxy->details().offset_ops->clear(write_to(engine, *offset));
    return deliver(engine, *offset->proxy);
  }
  if (!before) return;
  assign(record.type(), destination_of(engine, record), before);
  call_any_setter(engine.storage, record);
  deliver(engine, record);
}

}  // namespace twixt::detail
