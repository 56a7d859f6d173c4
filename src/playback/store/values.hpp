#pragma once

// Operations on values whose type is erased. Those of the built-in types need no call.

#include <twixt/detail/erased.hpp>

#include <cmath>
#include <cstddef>
#include <cstring>

#include "motions/cycles.hpp"

namespace twixt::detail {

// A public header leaves out the operations of `float`.
TWIXT_INLINE Type resolved(Type type) { return type.ops ? type : Type{&value_ops<float>, type.layout}; }

// Types with one known layout are interchangeable, as Vec2 and a user's own are.
inline bool same_type(Type a, Type b) {
  return a.layout == b.layout && (a.layout != Layout::other || a.ops == b.ops);
}

// How many floats a value is, if it is nothing else and they mix one by one; or 0.
TWIXT_INLINE unsigned float_count(Layout layout) {
  static_assert(static_cast<unsigned>(Layout::other) == 0 && static_cast<unsigned>(Layout::float4) == 4);
  return layout <= Layout::float4 ? static_cast<unsigned>(layout) : 0;
}

// The same, however they mix.
TWIXT_INLINE unsigned stored_floats(Layout layout) {
  return layout == Layout::color || layout == Layout::quat ? 4 : float_count(layout);
}

TWIXT_INLINE std::size_t size_of(Type type) {
  return stored_floats(type.layout) != 0 ? stored_floats(type.layout) * sizeof(float) : type.ops->object.size;
}

// What every start and end runs is compiled once more for each count of floats, with the type a constant.
// `floats` is 0 for any type.
template <unsigned floats>
TWIXT_INLINE Type known_type(Type type) {
  return floats == 0 ? type : Type{type.ops, static_cast<Layout>(floats)};
}

// Calls `use(type)`, which should be inlined, with such a constant if there is one.
template <class Use>
TWIXT_INLINE auto with_known_type(Type type, Use use) {
  if (type.layout == Layout::float1) return use(known_type<1>(type));
  if (type.layout == Layout::float2) return use(known_type<2>(type));
  if (type.layout == Layout::float3) return use(known_type<3>(type));
  return use(type);
}

// Item `index` of an array of T that may be unaligned.
template <class T>
TWIXT_INLINE T load(const void* bytes, std::size_t index = 0) {
  T value;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): it may well be a pointer
  std::memcpy(&value, static_cast<const unsigned char*>(bytes) + index * sizeof value, sizeof value);
  return value;
}

template <class T>
TWIXT_INLINE void save(void* bytes, std::size_t index, const T& value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): it may well be a pointer
  std::memcpy(static_cast<unsigned char*>(bytes) + index * sizeof value, &value, sizeof value);
}

// Float by float, since a wider load would have to wait for the narrow stores that made the value.
TWIXT_INLINE void assign(Type type, void* out, const void* value) {
  switch (type.layout) {
    case Layout::color:
    case Layout::quat:
    case Layout::float4: save(out, 3, load<float>(value, 3)); [[fallthrough]];
    case Layout::float3: save(out, 2, load<float>(value, 2)); [[fallthrough]];
    case Layout::float2: save(out, 1, load<float>(value, 1)); [[fallthrough]];
    case Layout::float1: return save(out, 0, load<float>(value, 0));
    default: return type.ops->assign(out, value);
  }
}

// Into raw memory, for a type that bytes can stand in for.
TWIXT_INLINE void copy_bytes(Type type, void* out, const void* value) {
  if (stored_floats(type.layout) != 0) return assign(type, out, value);
  std::memcpy(out, value, size_of(type));
}

TWIXT_INLINE bool is_finite(Type type, const void* value) {
  const unsigned floats = stored_floats(type.layout);
  if (floats == 0) return type.ops->finite(value);
  for (unsigned i = 0; i < floats; ++i) {
    if (!std::isfinite(load<float>(value, i))) return false;
  }
  return true;
}

TWIXT_INLINE void mix_into(Type type, void* out, const void* from, const void* to, Weight weight,
                           ColorSpace space) {
  if (weight.laps != 0) [[unlikely]]
    return type.ops->mix_laps(out, from, to, nullptr, weight, space);
  if (weight.swapped) std::swap(from, to);
  if (weight.value == 1) return assign(type, out, to);
  if (weight.value == 0) return assign(type, out, from);
  type.ops->mix(out, from, to, weight.value, space);
}

}  // namespace twixt::detail
