#pragma once

// Sorts every type into a kind, which says how its values mix. A kind has:
//   mix(a, b, t, space)   for any t but 0 and 1
//   finite(a), equal(a, b)
//   layout()              if the library knows its bytes; else describe(a, list) may name its members
//   size                  how many coordinates a difference has; 0 if it has none
// With coordinates it also has add(a, b), difference(a, b, out), offset(a, in) and conform(value, a, b),
// which gives a value on the way from a to b the form that their mix has. If `linear`, a value can
// stand for a difference, and read(a, out) and write(a, in) convert between the two.
// With differences of any sort it has:
//   zero(a)                      the amount that adds nothing
//   repeat(a, from, to, count)   a moved that many times as far as from one to the other
//   adopt(base, now, last)       `base`, but with those components of `now` that differ from `last`

#include <twixt/detail/arithmetic.hpp>
#include <twixt/detail/parts.hpp>
#include <twixt/traits.hpp>
#include <twixt/types.hpp>

#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace twixt::detail {

template <class T>
constexpr auto choose_kind();

template <class T>
using Kind = decltype(choose_kind<std::remove_cv_t<T>>());

template <class T>
concept Mixes = !std::is_void_v<Kind<T>>;

template <class T>
T mix_values(const T& a, const T& b, float t, ColorSpace space) {
  // Bits are compared, since -ffast-math would take NaN for either end.
  std::uint32_t bits = 0;
  std::memcpy(&bits, &t, sizeof bits);
  constexpr std::uint32_t one = 0x3f800000;
  if (bits << 1 == 0) return a;
  if (bits == one) return b;
  return Kind<T>::mix(a, b, t, space);
}

template <class T>
void describe(const T& value, PartList& list) {
  if constexpr (requires { Kind<T>::describe(value, list); }) {
    Kind<T>::describe(value, list);
  } else {
    list.add(&reinterpret_cast<const char&>(value), sizeof value, Kind<T>::layout());
  }
}

// For a type with no padding.
template <class T>
bool same_bytes(const T& a, const T& b) {
  return std::memcmp(&a, &b, sizeof(T)) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
}

template <class T, int Size, Layout Bytes>
struct BuiltInKind {
  static constexpr int size = Size;
  static constexpr bool linear = Size == 1;
  static constexpr Layout layout() { return Bytes; }

  static T mix(const T& a, const T& b, float t, [[maybe_unused]] ColorSpace space) {
    if constexpr (Bytes == Layout::color || Bytes == Layout::angle) {
      return interpolate(a, b, t, space);
    } else {
      return interpolate(a, b, t);
    }
  }
  static bool finite(const T& a) { return is_finite(a); }
  static bool equal(const T& a, const T& b) { return a == b; }
  static T add(const T& a, const T& b) { return sum(a, b); }
  static T zero(const T&) {
    if constexpr (std::is_same_v<T, Color>) {
      return {0, 0, 0, 0};
    } else {
      return {};
    }
  }
  static T repeat(const T& a, const T& from, const T& to, std::int64_t count) {
    return accumulate(a, from, to, count);
  }
  static T adopt(T base, const T& now, const T& last) {
    if constexpr (std::is_same_v<T, Color>) {
      float Color::* const channels[] = {&Color::r, &Color::g, &Color::b, &Color::a};
      for (const auto channel : channels) {
        if (!same_bytes(now.*channel, last.*channel)) base.*channel = now.*channel;
      }
      return base;
    } else {
      return same_bytes(now, last) ? base : now;
    }
  }
  static void difference(const T& a, const T& b, double* out) { subtract(a, b, out); }
  static T offset(const T& a, const double* in) { return displace(a, in); }
  static T conform(const T& value, [[maybe_unused]] const T& a, [[maybe_unused]] const T& b) {
    if constexpr (std::is_same_v<T, Angle>) {
      return in_range_of(value, a, b);
    } else {
      return value;
    }
  }
  static void read(const T& a, double* out) {
    if constexpr (std::is_same_v<T, Angle>) {
      *out = exact_degrees(a);
    } else {
      *out = static_cast<double>(a);
    }
  }
  static void write(T& a, const double* in) {
    if constexpr (std::is_same_v<T, Angle>) {
      a = degrees(*in);
    } else {
      a = static_cast<T>(*in);
    }
  }
};

template <class T>
struct IntegerKind {
  static constexpr int size = 1;
  static constexpr bool linear = false;
  static constexpr Layout layout() {
    constexpr int doublings = sizeof(T) == 8 ? 3 : sizeof(T) / 2;
    return static_cast<Layout>(static_cast<int>(Layout::int8) + 2 * doublings +
                               (std::is_signed_v<T> ? 0 : 1));
  }

  static constexpr std::uint64_t top = UINT64_MAX >> (64 - 8 * sizeof(T));
  static constexpr std::uint64_t zero_rank = std::is_signed_v<T> ? top / 2 + 1 : 0;
  // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign extension is undone by the sum.
  static std::uint64_t rank(T a) { return static_cast<std::uint64_t>(a) + zero_rank; }
  static T unrank(std::uint64_t a) { return static_cast<T>(a - zero_rank); }

  static T mix(T a, T b, float t, ColorSpace) {
    return unrank(interpolate_integer(rank(a), rank(b), t, top));
  }
  static bool finite(T) { return true; }
  static bool equal(T a, T b) { return a == b; }
  static T add(T a, T b) { return unrank(sum_integer(rank(a), rank(b), zero_rank, top)); }
  static T zero(T) { return 0; }
  static T repeat(T a, T from, T to, std::int64_t count) {
    return unrank(accumulate_integer(rank(a), rank(from), rank(to), count, top));
  }
  static T adopt(T base, T now, T last) { return now == last ? base : now; }
  static void difference(T a, T b, double* out) { *out = subtract_integer(rank(a), rank(b)); }
  static T offset(T a, const double* in) { return unrank(displace_integer(rank(a), *in, top)); }
  static T conform(T value, T, T) { return value; }
};

// Ways to reach a member. By name, a member of an anonymous union or struct can be reached too.
template <auto Member>
struct ByPointer {
  static constexpr auto& of(auto& object) { return object.*Member; }
};
struct ByNameX {
  static constexpr auto& of(auto& object) { return object.x; }
};
struct ByNameY {
  static constexpr auto& of(auto& object) { return object.y; }
};
struct ByNameZ {
  static constexpr auto& of(auto& object) { return object.z; }
};
struct ByNameW {
  static constexpr auto& of(auto& object) { return object.w; }
};

template <class T, class Field>
using FieldType = std::remove_cvref_t<decltype(Field::of(*static_cast<T*>(nullptr)))>;

// True if T is nothing but these floats, in this order. An optimiser folds it to a constant.
template <class T, class... Field>
bool packed_floats() {
  if constexpr (std::is_trivially_copyable_v<T> && sizeof(T) == sizeof(float) * sizeof...(Field) &&
                (std::is_same_v<FieldType<T, Field>, float> && ...)) {
    union Probe {
      Probe() : floats{} {}
      float floats[sizeof...(Field)];
      T object;
    } probe;
    const float* expected = probe.floats;
    return ((&Field::of(probe.object) == expected++) && ...);
  } else {
    return false;
  }
}

template <class T, class... Field>
struct FieldsKind {
  template <class F>
  using Of = Kind<FieldType<T, F>>;

  static constexpr int size = ((Of<Field>::size > 0) && ...) ? (Of<Field>::size + ... + 0) : 0;
  static constexpr bool linear = (Of<Field>::linear && ...);
  static Layout layout() {
    constexpr Layout by_count[] = {Layout::other, Layout::float1, Layout::float2, Layout::float3,
                                   Layout::float4};
    if constexpr (sizeof...(Field) <= 4) {
      if (packed_floats<T, Field...>()) return by_count[sizeof...(Field)];
    }
    return Layout::other;
  }
  static void describe(const T& a, PartList& list) { (detail::describe(Field::of(a), list), ...); }

  static T mix(const T& a, const T& b, float t, ColorSpace space) {
    T out(a);
    if (constexpr int count = sizeof...(Field); packed_floats<T, Field...>()) {
      interpolate_floats(&out, &a, &b, count, t);
    } else {
      ((Field::of(out) = Of<Field>::mix(Field::of(a), Field::of(b), t, space)), ...);
    }
    return out;
  }
  static bool finite(const T& a) { return (Of<Field>::finite(Field::of(a)) && ...); }
  static bool equal(const T& a, const T& b) { return (Of<Field>::equal(Field::of(a), Field::of(b)) && ...); }
  static T add(const T& a, const T& b) {
    T out(a);
    ((Field::of(out) = Of<Field>::add(Field::of(a), Field::of(b))), ...);
    return out;
  }
  static T zero(T a) {
    ((Field::of(a) = Of<Field>::zero(Field::of(a))), ...);
    return a;
  }
  static T repeat(T a, const T& from, const T& to, std::int64_t count) {
    ((Field::of(a) = Of<Field>::repeat(Field::of(a), Field::of(from), Field::of(to), count)), ...);
    return a;
  }
  static T adopt(const T& base, T now, const T& last) {
    ((Field::of(now) = Of<Field>::adopt(Field::of(base), Field::of(now), Field::of(last))), ...);
    return now;
  }
  static void difference(const T& a, const T& b, double* out) {
    if (packed_floats<T, Field...>()) return subtract_floats(&a, &b, size, out);
    ((Of<Field>::difference(Field::of(a), Field::of(b), out), out += Of<Field>::size), ...);
  }
  static T offset(const T& a, const double* in) {
    T out(a);
    ((Field::of(out) = Of<Field>::offset(Field::of(a), in), in += Of<Field>::size), ...);
    return out;
  }
  static T conform(const T& value, const T& a, const T& b) {
    T out(a);
    ((Field::of(out) = Of<Field>::conform(Field::of(value), Field::of(a), Field::of(b))), ...);
    return out;
  }
  static void read(const T& a, double* out) {
    ((Of<Field>::read(Field::of(a), out), out += Of<Field>::size), ...);
  }
  static void write(T& a, const double* in) {
    ((Of<Field>::write(Field::of(a), in), in += Of<Field>::size), ...);
  }
};

template <class T, class X, class Y, class Z, class W>
struct RotationKind {
  static constexpr int size = 4;
  static constexpr bool linear = false;
  static Layout layout() { return packed_floats<T, X, Y, Z, W>() ? Layout::quat : Layout::other; }
  static void describe(const T& a, PartList& list)
    requires(std::is_same_v<FieldType<T, X>, float> && std::is_same_v<FieldType<T, Y>, float> &&
             std::is_same_v<FieldType<T, Z>, float> && std::is_same_v<FieldType<T, W>, float>)
  {
    list.add_rotation(&X::of(a), &Y::of(a), &Z::of(a), &W::of(a));
  }

  static Quat quat(const T& a) {
    return {static_cast<float>(X::of(a)), static_cast<float>(Y::of(a)), static_cast<float>(Z::of(a)),
            static_cast<float>(W::of(a))};
  }
  static T with(T a, const Quat& q) {
    X::of(a) = q.x;
    Y::of(a) = q.y;
    Z::of(a) = q.z;
    W::of(a) = q.w;
    return a;
  }

  static T mix(const T& a, const T& b, float t, ColorSpace) {
    return with(a, interpolate(quat(a), quat(b), t));
  }
  static bool finite(const T& a) { return is_finite(quat(a)); }
  static bool equal(const T& a, const T& b) { return quat(a) == quat(b); }
  static T add(const T& a, const T& b) { return with(a, sum(quat(a), quat(b))); }
  static T zero(const T& a) { return with(a, {}); }
  static T repeat(const T& a, const T& from, const T& to, std::int64_t count) {
    return with(a, accumulate(quat(a), quat(from), quat(to), count));
  }
  static T adopt(const T& base, const T& now, const T& last) {
    return same_bytes(quat(now), quat(last)) ? with(now, quat(base)) : now;
  }
  static void difference(const T& a, const T& b, double* out) { subtract(quat(a), quat(b), out); }
  static T offset(const T& a, const double* in) { return with(a, displace(quat(a), in)); }
  static T conform(const T& value, const T& a, const T&) { return with(a, quat(value)); }
};

// A type that the library cannot see into.
template <class T>
struct OpaqueKind {
  static constexpr int size = 0;
  static constexpr bool linear = false;
  static constexpr Layout layout() { return Layout::other; }

  static bool finite(const T&) { return true; }
  static bool equal([[maybe_unused]] const T& a, [[maybe_unused]] const T& b) {
    if constexpr (requires { static_cast<bool>(a == b); }) {
      return static_cast<bool>(a == b);
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false "unequal" is harmless.
      return std::memcmp(&a, &b, sizeof(T)) == 0;
    } else {
      return false;
    }
  }
};

template <class T>
struct OperatorKind : OpaqueKind<T> {
  static T mix(const T& a, const T& b, float t, ColorSpace) { return a + (b - a) * t; }
  static T add(const T& a, const T& b) { return a + b; }
  static T zero(const T& a) { return a - a; }  // NOLINT(misc-redundant-expression)
  static T repeat(const T& a, const T& from, const T& to, std::int64_t count) {
    return a + (to - from) * static_cast<float>(count);
  }
  static T adopt(const T& base, const T& now, const T& last) {
    return OpaqueKind<T>::equal(now, last) ? base : now;
  }
  static T conform(const T& value, const T&, const T&) { return value; }
};

template <class T>
struct CustomKind : OpaqueKind<T> {
  static T mix(const T& a, const T& b, float t, ColorSpace) { return Traits<T>::mix(a, b, t); }
};

template <class T, auto... Members>
  requires(Mixes<FieldType<T, ByPointer<Members>>> && ...)
FieldsKind<T, ByPointer<Members>...> declared_kind(const Fields<Members...>*);
template <class T, auto X, auto Y, auto Z, auto W>
RotationKind<T, ByPointer<X>, ByPointer<Y>, ByPointer<Z>, ByPointer<W>> declared_kind(
    const RotationFields<X, Y, Z, W>*);

template <class T>
concept HasXy = std::same_as<decltype(T::x), float> && std::same_as<decltype(T::y), float>;
template <class T>
concept HasXyz = HasXy<T> && std::same_as<decltype(T::z), float>;
template <class T>
concept HasXyzw = HasXyz<T> && std::same_as<decltype(T::w), float>;

template <class T>
concept HasOperators = requires(const T& a, const T& b, float t) {
  { a + b } -> std::convertible_to<T>;
  { a - b } -> std::convertible_to<T>;
  { a* t } -> std::convertible_to<T>;
};

template <class T>
constexpr auto choose_kind() {
  if constexpr (std::is_same_v<T, float>) {
    return BuiltInKind<T, 1, Layout::float1>{};
  } else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, Angle>) {
    return BuiltInKind<T, 1, std::is_same_v<T, Angle> ? Layout::angle : Layout::real>{};
  } else if constexpr (std::is_same_v<T, Color>) {
    return BuiltInKind<T, 5, Layout::color>{};
  } else if constexpr (std::is_same_v<T, Quat>) {
    return RotationKind<T, ByNameX, ByNameY, ByNameZ, ByNameW>{};
  } else if constexpr (std::is_same_v<T, Vec4>) {
    return FieldsKind<T, ByNameX, ByNameY, ByNameZ, ByNameW>{};
  } else if constexpr (requires(const T& a) { Traits<T>::mix(a, a, 0.f); }) {
    return CustomKind<T>{};
  } else if constexpr (requires(const Traits<T>* traits) { declared_kind<T>(traits); }) {
    return decltype(declared_kind<T>(static_cast<const Traits<T>*>(nullptr))){};
  } else if constexpr (std::is_same_v<T, bool> || HasXyzw<T> || !std::is_object_v<T>) {
    return;
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(std::uint64_t)) {
    return IntegerKind<T>{};
  } else if constexpr (HasXyz<T> && sizeof(T) == 3 * sizeof(float)) {
    return FieldsKind<T, ByNameX, ByNameY, ByNameZ>{};
  } else if constexpr (HasXy<T> && sizeof(T) == 2 * sizeof(float)) {
    return FieldsKind<T, ByNameX, ByNameY>{};
  } else if constexpr (HasOperators<T> && !std::is_enum_v<T>) {
    return OperatorKind<T>{};
  }
}

}  // namespace twixt::detail
