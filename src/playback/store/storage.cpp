#include "playback/store/storage.hpp"

namespace twixt::detail {

void copy_closure(void* to, const ClosureOps* ops, const unsigned char* bytes) {
  auto* const copy = ::new (to) StoredCallback;
  copy->ops = ops;
  ops->copy(copy->bytes, bytes);
}

constinit const ObjectOps owning_callback_ops{
    sizeof(StoredCallback), alignof(StoredCallback),
    [](void* to, const void* from) {
      const auto& original = *static_cast<const StoredCallback*>(from);
      copy_closure(to, original.ops, original.bytes);
    },
    [](void* object) {
      const auto& callback = *static_cast<const StoredCallback*>(object);
      callback.ops->destroy(callback.bytes);
    }};

bool Storage::store(StoredValue& stored, const ObjectOps& ops, const void* source, Index owner) {
  const ValuePlace place = place_for(ops);
  if (place == ValuePlace::object) {
    stored.object = objects.add(ops, owner, source);
    return stored.object != 0;
  }
  if (place == ValuePlace::block) {
    stored.block = arena.allocate(ops.size);
    if (!stored.block) return false;
  }
  std::memcpy(get(stored, ops), source, ops.size);
  return true;
}

bool Storage::store_owning(StoredCallback& stored, const ClosureOps* ops, const unsigned char* bytes,
                           Index owner) {
  const ObjectId id =
      objects.emplace(owning_callback_ops, owner, [&](void* to) { copy_closure(to, ops, bytes); });
  stored.ops = ops;
  save(stored.bytes, 0, id);
  return id != 0;
}

bool Storage::store(PackedCallbacks& stored, std::span<const ClosureRef> closures, Index owner) {
  std::size_t bytes = 0;
  for (const ClosureRef& closure : closures) bytes += PackedCallbacks::bytes_for(*closure.ops);
  stored.block = static_cast<unsigned char*>(arena.allocate(bytes));
  if (!stored.block) return false;
  // All can be dropped before the first copy is made that may throw.
  constexpr std::size_t head = offsetof(StoredCallback, bytes);
  unsigned char* next = stored.block;
  for (const ClosureRef& closure : closures) {
    const std::size_t size = PackedCallbacks::bytes_for(*closure.ops);
    save(next, 0, closure.ops);
    for (std::size_t i = 0; head + i * sizeof(std::uint32_t) < size; ++i)
      save(next + head, i, closure.ops->copy ? 0 : load<std::uint32_t>(closure.bytes, i));
    next += size;
  }
  next = stored.block;
  for (const ClosureRef& closure : closures) {
    if (closure.ops->copy &&
        !store_owning(*reinterpret_cast<StoredCallback*>(next), closure.ops, closure.bytes, owner))
      return false;
    next += PackedCallbacks::bytes_for(*closure.ops);
  }
  return true;
}

void Storage::drop(PackedCallbacks stored, unsigned count) {
  if (!stored.block) return;
  for (unsigned number = 0; number < count; ++number) drop(stored[number]);
  arena.release(stored.block, stored.offset_of(count));
}

bool Storage::store(StoredEase& stored, const Ease& ease, Index owner) {
  stored.data = Access::data(ease);
  if (Access::curve(ease) < Curve::first_shared) return true;
  static constexpr ObjectOps ease_ops = object_ops<Ease>();
  stored.object = objects.add(ease_ops, owner, &ease);
  return stored.object != 0;
}

bool Storage::store(StoredSetter*& stored, const Sink& sink, const void* seed, Index owner) {
  if (!store(stored, Access::ops(*sink.setter), Access::storage(*sink.setter), resolved(sink.type), seed,
             owner))
    return false;
  stored->loop = sink.loop;
  stored->words = sink.words;
  return true;
}

bool Storage::store(StoredSetter*& stored, const ClosureOps* ops, const unsigned char* bytes, Type type,
                    const void* seed, Index owner) {
  StoredSetter* const setter = stored = arena.make<StoredSetter>();
  return setter && store(setter->callback, ops, bytes, owner) && store(setter->value, type, seed, owner);
}

void Storage::drop(StoredSetter* stored, Type type) {
  if (!stored) return;
  drop(stored->callback);
  drop(stored->value, type.ops->object);
  arena.release(stored, sizeof *stored);
}

}  // namespace twixt::detail
