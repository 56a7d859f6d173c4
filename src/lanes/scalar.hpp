#pragma once

// The lane types with one lane: plain float, double, std::uint32_t and bool. This file is also the reference
// for the headers of the other instruction sets, which give each operation here for their own types.
//
// Code over lanes uses these functions, `+ - * /` and the comparisons on Floats and Doubles, `+ - & | ^ <<
// >>` and `==` on Ints, and `& | !` on masks. A plain number converts to a vector of that number. Each lane
// goes through the same IEEE operations in the same order, which is why all widths give the same bits.
//
// Everything in src/lanes has internal linkage and calls no inline function from elsewhere. A file built for
// AVX2 must not offer the linker a copy of a function that the other files use.

#include <math.h>  // NOLINT(modernize-deprecated-headers): std::sqrt is an inline function.

#include <cstdint>
#include <cstring>
#include <twixt/detail/config.hpp>
#include <type_traits>

// TWIXT_INLINE is for members and for functions in an unnamed namespace, and TWIXT_LANE for other functions.
// TWIXT_LAMBDA follows the parameters of a lambda.
// The public headers force no inlining on MSVC, which would warn users wherever it fails. Here all must.
#undef TWIXT_INLINE
#if defined(__GNUC__) || defined(__clang__)
#define TWIXT_INLINE [[gnu::always_inline]] inline
#define TWIXT_LANE [[gnu::always_inline]] static inline
#define TWIXT_LAMBDA __attribute__((always_inline))
#define TWIXT_COLD [[gnu::cold]]
#define TWIXT_NO_INLINE [[gnu::noinline]]
#elif defined(_MSC_VER)
// Before Visual Studio 2022, /fp:precise fuses a multiplication and an addition wherever the CPU can.
#pragma fp_contract(off)
#define TWIXT_INLINE __forceinline
#define TWIXT_LANE static __forceinline
#define TWIXT_LAMBDA [[msvc::forceinline]]
#define TWIXT_COLD
#define TWIXT_NO_INLINE __declspec(noinline)
#else
#define TWIXT_INLINE inline
#define TWIXT_LANE static inline
#define TWIXT_LAMBDA
#define TWIXT_COLD
#define TWIXT_NO_INLINE
#endif

namespace twixt::detail {

// What converts to Ints. Were a float to do so too, select(mask, 1.f, 2.f) would be ambiguous.
template <class T>
concept Integer = std::is_integral_v<T>;

template <class To, class From>
TWIXT_LANE To reinterpret(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// `mask ? a : b` in each lane.
TWIXT_LANE float select(bool mask, float a, float b) { return mask ? a : b; }
TWIXT_LANE double select(bool mask, double a, double b) { return mask ? a : b; }
TWIXT_LANE std::uint32_t select(bool mask, std::uint32_t a, std::uint32_t b) { return mask ? a : b; }

// Bit i is lane i of the mask.
TWIXT_LANE unsigned lane_bits(bool mask) { return mask ? 1 : 0; }
TWIXT_LANE bool any_set(bool mask) { return mask; }
TWIXT_LANE bool all_set(bool mask) { return mask; }

// These give `limit` for NaN.
TWIXT_LANE float at_least(float x, float limit) { return x > limit ? x : limit; }
TWIXT_LANE double at_least(double x, double limit) { return x > limit ? x : limit; }
TWIXT_LANE float at_most(float x, float limit) { return x < limit ? x : limit; }
TWIXT_LANE double at_most(double x, double limit) { return x < limit ? x : limit; }

TWIXT_LANE float absolute(float x) { return fabsf(x); }
TWIXT_LANE double absolute(double x) { return fabs(x); }
TWIXT_LANE float square_root(float x) { return sqrtf(x); }
TWIXT_LANE double square_root(double x) { return sqrt(x); }

TWIXT_LANE std::uint32_t to_bits(float x) { return reinterpret<std::uint32_t>(x); }
TWIXT_LANE float from_bits(std::uint32_t x) { return reinterpret<float>(x); }

// These three take Ints as signed. `truncated` rounds toward zero, and its result must fit.
TWIXT_LANE bool signed_less(std::uint32_t a, std::uint32_t b) {
  return static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b);
}
TWIXT_LANE float to_floats(std::uint32_t x) { return static_cast<float>(static_cast<std::int32_t>(x)); }
TWIXT_LANE std::uint32_t truncated(float x) {
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(x));
}

namespace {

// A kernel is a template over one of these structs: Scalar, Simd128 or Avx2.
struct Scalar {
  using Floats = float;
  // In the other sets as many bytes as Floats, and so half as many lanes.
  using Doubles = double;
  using Ints = std::uint32_t;
  using Mask = bool;  // from comparing Floats or Ints
  using DoubleMask = bool;
  static constexpr unsigned width = 1;

  // No address needs any alignment.
  TWIXT_LANE Floats load_floats(const void* from) { return load<Floats>(from); }
  TWIXT_LANE Doubles load_doubles(const void* from) { return load<Doubles>(from); }
  TWIXT_LANE Ints load_ints(const void* from) { return load<Ints>(from); }
  TWIXT_LANE void store(void* to, Floats x) { std::memcpy(to, &x, sizeof x); }
  TWIXT_LANE void store(void* to, Doubles x) { std::memcpy(to, &x, sizeof x); }
  TWIXT_LANE void store(void* to, Ints x) { std::memcpy(to, &x, sizeof x); }

  // Two Doubles rounded into one Floats, and half 0 or 1 of a Floats widened. One lane has no second half.
  TWIXT_LANE Floats join(Doubles low, Doubles) { return static_cast<float>(low); }
  TWIXT_LANE Doubles half(Floats x, unsigned) { return x; }

  // `address(lane)` points at a group of four floats, and four[i] holds float i of every lane's group.
  // The first `count` floats of each group are stored, in the order of the lanes.
  template <class Address>
  TWIXT_LANE void load_groups(Address address, Floats* four) {
    std::memcpy(four, address(0U), 4 * sizeof(float));
  }
  template <unsigned count = 4, class Address>
  TWIXT_LANE void store_groups(Address address, const Floats* four) {
    std::memcpy(address(0U), four, count * sizeof(float));
  }

 private:
  template <class T>
  TWIXT_LANE T load(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
  }
};

}  // namespace

}  // namespace twixt::detail
