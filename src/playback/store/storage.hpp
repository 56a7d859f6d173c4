#pragma once

// How the user's values, motions, callbacks and eases are kept in state that is copied as bytes.
// All zero bits are an empty one of each, which may be dropped.

#include <twixt/detail/erased.hpp>
#include <twixt/ease.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "lanes/scalar.hpp"
#include "playback/store/objects.hpp"
#include "playback/store/values.hpp"

namespace twixt::detail {

// The number of an animation's record.
using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

inline constexpr const char* no_memory = "there is no memory for it";

// A value or a motion. Which member holds it follows from its type; see place_for.
union StoredValue {
  alignas(8) mutable unsigned char bytes[8];
  void* block;
  ObjectId object;
};

struct StoredPair {
  StoredValue from;
  StoredValue to;
};

// If `ops->copy` is set, the bytes begin with the ObjectId of another StoredCallback, which owns the closure.
struct StoredCallback {
  const ClosureOps* ops;
  alignas(Closure::alignment) mutable unsigned char bytes[Closure::capacity];
};

// Callbacks that lie one after another, each cut short after what it uses of its bytes.
struct PackedCallbacks {
  unsigned char* block;

  TWIXT_INLINE static std::size_t bytes_for(const ClosureOps& ops) {
    constexpr std::size_t word = Closure::alignment;
    return offsetof(StoredCallback, bytes) + (ops.copy ? word : (ops.size + word - 1) / word * word);
  }
  // Where a callback begins, or where they all end.
  TWIXT_INLINE std::size_t offset_of(unsigned number) const {
    std::size_t offset = 0;
    for (; number > 0; --number) offset += bytes_for(*load<const ClosureOps*>(block + offset));
    return offset;
  }
  TWIXT_INLINE const StoredCallback& operator[](unsigned number) const {
    return *reinterpret_cast<const StoredCallback*>(block + offset_of(number));
  }
};

// The parameters of an ease that has any. `object` keeps a shared curve alive.
struct StoredEase {
  CurveData data;
  ObjectId object;
};

// A setter, and the value that it is handed.
struct StoredSetter {
  StoredCallback callback;
  StoredValue value;
  SetterLoop loop;  // see Sink
  unsigned words;
};

enum class ValuePlace : unsigned char { in_place, block, object };

inline ValuePlace place_for(const ObjectOps& ops) {
  if (ops.copy || ops.alignment > Arena::alignment) return ValuePlace::object;
  return ops.size <= sizeof(StoredValue) ? ValuePlace::in_place : ValuePlace::block;
}

TWIXT_INLINE ValuePlace place_for(Type type) {
  if (type.layout == Layout::other) return place_for(type.ops->object);
  return type.layout >= Layout::float3 && type.layout <= Layout::quat ? ValuePlace::block
                                                                      : ValuePlace::in_place;
}

// An Ease that borrows its parameters, and so costs nothing to make and end.
inline Ease borrowed_ease(Curve curve, const CurveData* data) {
  Ease ease(curve);
  if (data) Access::data(ease) = *data;
  if (curve >= Curve::first_shared) Access::data(ease).shared.home = nullptr;
  return ease;
}

// Copies and destroys a StoredCallback that holds its closure in place.
extern const ObjectOps owning_callback_ops;

// Makes such a StoredCallback in raw memory.
void copy_closure(void* to, const ClosureOps* ops, const unsigned char* bytes);

// Each `store` gives false for want of memory. `owner` is the animation that the thing belongs to, or none.
class Storage {
 public:
  explicit Storage(const Heap& heap) : arena(heap), objects(heap) {}

  Arena arena;
  Objects objects;

  bool store(StoredValue& stored, const ObjectOps& ops, const void* source, Index owner);
  TWIXT_INLINE bool store(StoredValue& stored, Type type, const void* value, Index owner) {
    if (stored_floats(type.layout) == 0) return store(stored, type.ops->object, value, owner);
    if (place_for(type) == ValuePlace::block) {
      stored.block = arena.allocate(size_of(type));
      if (!stored.block) return false;
    }
    assign(type, get(stored, type), value);
    return true;
  }
  // Two values that are dropped together, and so may share a block.
  TWIXT_INLINE bool store(StoredPair& stored, Type type, const void* from, const void* to, Index owner) {
    if (place_for(type) != ValuePlace::block)
      return store(stored.from, type, from, owner) && store(stored.to, type, to, owner);
    const std::size_t size = size_of(type);
    stored.from.block = arena.allocate(2 * size);
    if (!stored.from.block) return false;
    stored.to.block = static_cast<unsigned char*>(stored.from.block) + size;
    copy_bytes(type, stored.from.block, from);
    copy_bytes(type, stored.to.block, to);
    return true;
  }
  TWIXT_INLINE void drop(const StoredPair& stored, Type type) {
    const ValuePlace place = place_for(type);
    if (place == ValuePlace::block && stored.from.block) arena.release(stored.from.block, 2 * size_of(type));
    if (place != ValuePlace::object) return;
    objects.drop(stored.from.object);
    objects.drop(stored.to.object);
  }
  // `type` is a Type or an ObjectOps.
  TWIXT_INLINE void* get(const StoredValue& stored, const auto& type) const {
    return get(stored, place_for(type));
  }
  TWIXT_INLINE void* get(const StoredValue& stored, ValuePlace place) const {
    if (place == ValuePlace::in_place) [[likely]]
      return stored.bytes;
    return place == ValuePlace::block ? stored.block : objects[stored.object];
  }
  TWIXT_INLINE void drop(const StoredValue& stored, const ObjectOps& ops) {
    const ValuePlace place = place_for(ops);
    if (place == ValuePlace::object) objects.drop(stored.object);
    if (place == ValuePlace::block && stored.block) arena.release(stored.block, ops.size);
  }

  TWIXT_INLINE bool store(StoredCallback& stored, const ClosureOps* ops, const unsigned char* bytes,
                          Index owner) {
    if (ops->copy) [[unlikely]]
      return store_owning(stored, ops, bytes, owner);
    stored.ops = ops;
    // The caller has only just built the closure, member by member. A load that spans several such stores
    // waits for every store in flight, so it is read in small pieces that the compiler may not merge.
    [&]<std::size_t... piece>(std::index_sequence<piece...>) TWIXT_LAMBDA {
      ((save(stored.bytes, piece, load<std::uint32_t>(bytes, piece)),
        std::atomic_signal_fence(std::memory_order_seq_cst)),
       ...);
    }(std::make_index_sequence<Closure::capacity / sizeof(std::uint32_t)>{});
    return true;
  }
  template <class Signature>
  TWIXT_INLINE bool store(StoredCallback& stored, const Callback<Signature>& callback, Index owner) {
    return store(stored, Access::ops(callback), Access::storage(callback), owner);
  }
  template <class Signature, class... Args>
  TWIXT_INLINE void call(const StoredCallback& stored, Args... args) const {
    const StoredCallback& holder =
        stored.ops->copy ? *static_cast<const StoredCallback*>(objects[load<ObjectId>(stored.bytes)])
                         : stored;
    Access::call<Callback<Signature>>(holder.ops, holder.bytes, args...);
  }
  TWIXT_INLINE void drop(const StoredCallback& stored) {
    if (stored.ops && stored.ops->copy) objects.drop(load<ObjectId>(stored.bytes));
  }

  // There must be at least one. What it has made by the time that it fails is in `stored`.
  struct ClosureRef {
    const ClosureOps* ops;
    const unsigned char* bytes;
  };
  bool store(PackedCallbacks& stored, std::span<const ClosureRef> closures, Index owner);
  void drop(PackedCallbacks stored, unsigned count);

  bool store(StoredEase& stored, const Ease& ease, Index owner);
  void drop(const StoredEase& stored) { objects.drop(stored.object); }

  // `seed` is any value of the sink's type. What it has made by the time that it fails is in `stored`.
  bool store(StoredSetter*& stored, const Sink& sink, const void* seed, Index owner);
  bool store(StoredSetter*& stored, const ClosureOps* ops, const unsigned char* bytes, Type type,
             const void* seed, Index owner);
  void drop(StoredSetter* stored, Type type);

 private:
  bool store_owning(StoredCallback& stored, const ClosureOps* ops, const unsigned char* bytes, Index owner);
};

}  // namespace twixt::detail
