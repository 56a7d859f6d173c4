#pragma once

// What an animation's target held before it, which `revert` puts back; see BeforeValue.

#include "playback/engine/engine.hpp"

namespace twixt::detail {

TWIXT_INLINE bool fits_in_place(Type type) {
  if (type.layout != Layout::other) return type.layout < Layout::float4 || type.layout > Layout::quat;
  return !type.ops->object.copy && type.ops->object.size <= sizeof(BeforeValue);
}

// A value of eight bytes may need them aligned, and there is room for that.
TWIXT_INLINE unsigned char* bytes_before(const Engine& engine, const Record& record, Type type) {
  unsigned char* const bytes = engine.records.before_of(record.index).bytes;
  return size_of(type) == 8 ? bytes + reinterpret_cast<std::uintptr_t>(bytes) % 8 : bytes;
}

// It must have Flag::has_before.
TWIXT_INLINE void* before_of(const Engine& engine, const Record& record, Type type) {
  unsigned char* const bytes = bytes_before(engine, record, type);
  if (fits_in_place(type)) return bytes;
  const auto stored = load<StoredValue>(bytes);
  return place_for(type) == ValuePlace::block ? stored.block : engine.storage.objects[stored.object];
}

// False for want of memory.
TWIXT_INLINE bool keep_before(Engine& engine, Record& record, Type type, const void* value) {
  unsigned char* const bytes = bytes_before(engine, record, type);
  if (fits_in_place(type)) {
    copy_bytes(type, bytes, value);
  } else {
    StoredValue stored{};
    if (!engine.storage.store(stored, type, value, record.index)) return false;
    save(bytes, 0, stored);
  }
  record.set(Flag::has_before);
  return true;
}

// For its kind's `release`.
TWIXT_INLINE void drop_before(Engine& engine, Record& record) {
  if (record.take(Flag::has_before) && !fits_in_place(record.type()))
    engine.storage.drop(load<StoredValue>(bytes_before(engine, record, record.type())), record.ops->object);
}

// Keeps what the target holds now. `seed` is any value of its type. Null, or what is wrong.
TWIXT_INLINE const char* read_before(Engine& engine, Record& record, Type type, const void* target,
                                     Claims::Claimants found, const void* seed, bool always) {
  if (!keep_before(engine, record, type, seed)) return no_memory;
  // Also if a getter throws, or the seed would pass for what was read.
  struct Reading {
    Engine& engine;
    Record& record;
    bool is_read = false;
    TWIXT_INLINE ~Reading() {
      if (!is_read) drop_before(engine, record);
    }
  } reading{engine, record};
  reading.is_read = engine.read_target(target, found, type, before_of(engine, record, type), always);
  return reading.is_read ? nullptr : null_target;
}

}  // namespace twixt::detail
