#pragma once

// Arithmetic written once over a lane type F: `float`, or the Floats of an instruction set. See scalar.hpp
// for what such code may use.

#include "lanes/scalar.hpp"

namespace twixt::detail {

template <class F>
TWIXT_LANE F splat(float value) {
  return F(value);
}

// Calls `step(i)` for each i below `count`. A compiler may keep a loop, and with it the lanes in memory.
template <unsigned count, class Step>
TWIXT_LANE void repeat(Step step) {
  if constexpr (count > 0) {
    repeat<count - 1>(step);
    step(count - 1);
  }
}

// Gives `low` for NaN.
template <class F>
TWIXT_LANE F between(F x, float low, float high) {
  return at_most(at_least(x, low), high);
}

// Adding one of these pushes the fraction out of a number, and so rounds it to even.
inline constexpr float float_rounder = 0x1.8p23f;   // for sizes below 2^22
inline constexpr double double_rounder = 0x1.8p52;  // for sizes below 2^51

// Exactly `a` at 0 and `b` at 1. It is monotonic: below 1 the product is at least one unit in the last
// place short of b - a, which covers the rounding of b - a itself. That difference must be finite.
template <class F>
TWIXT_LANE F with_ends(F a, F b, F t, F inside) {
  return select(t == 1.f, b, select(t == 0.f, a, inside));
}
template <class F>
TWIXT_LANE F lerp(F a, F b, F t) {
  return with_ends(a, b, t, a + (b - a) * t);
}

// The sine of a number of turns within a quarter turn of zero; relative error about 1e-7.
template <class F>
TWIXT_LANE F small_sine(F x) {
  const F s = x * x;
  return x * (6.28318528f + s * (-41.3416806f + s * (81.6024764f + s * (-76.5811726f + s * 39.7598271f))));
}

template <class F>
TWIXT_LANE F fraction_of_turn(F turns) {
  return turns - ((turns + float_rounder) - float_rounder);
}

template <class F>
TWIXT_LANE F sine(F turns) {
  const F x = fraction_of_turn(turns);
  return small_sine(select(x > 0.25f, 0.5f - x, select(x < -0.25f, -0.5f - x, x)));
}

template <class F>
TWIXT_LANE F cosine(F turns) {
  return small_sine(0.25f - absolute(fraction_of_turn(turns)));
}

// 2^x for x in [-125, 126]; relative error about 1e-7.
template <class F>
TWIXT_LANE F power_of_two(F x) {
  const F shifted = x + float_rounder;
  const F f = x - (shifted - float_rounder);
  const F s = f * f;
  const F series = (0.693147188f + f * 0.240226508f) +
                   s * ((0.0555035711f + f * 0.00961808256f) + s * (0.00133908634f + f * 0.000154531629f));
  // The low bits of `shifted` hold the whole part, which goes into the exponent.
  return from_bits(to_bits(1.f + f * series) + (to_bits(shifted) << 23));
}

// log2(x) for a positive normal x.
template <class F>
TWIXT_LANE F logarithm(F x) {
  constexpr std::uint32_t root_half = 0x3f3504f3;
  constexpr std::uint32_t one = 0x3f800000;
  constexpr std::uint32_t two_to_23 = 0x4b000000;
  // Split x into 2^whole times a number between sqrt(1/2) and sqrt(2).
  const auto moved = to_bits(x) + (one - root_half);
  const F whole = from_bits((moved >> 23) | two_to_23) - (0x1p23f + 127.f);
  const F m = from_bits((moved & 0x7fffffU) + root_half);
  const F z = (m - 1.f) / (m + 1.f);
  const F s = z * z;
  return whole + z * (2.88539008f + s * (0.961798853f + s * (0.576713603f + s * 0.431760723f)));
}

// e^-x for x >= 0. It stops shrinking at 2^-60, so that products of it stay clear of denormals.
template <class F>
TWIXT_LANE F fade(F x) {
  constexpr float log2_e = 1.44269504f;
  return power_of_two(at_least(x * -log2_e, -60.f));
}

}  // namespace twixt::detail
