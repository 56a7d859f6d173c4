#pragma once

// The mix of integers, inline for the loop over rows. See detail/arithmetic.hpp for their ranks.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "lanes/scalar.hpp"

namespace twixt::detail {

std::uint64_t scale_wide(std::uint64_t distance, float size);

// distance * size to the nearest integer, exactly, saturating.
inline std::uint64_t scale_exactly(std::uint64_t distance, float size) {
  constexpr unsigned mantissa_bits = 24;
  const std::uint32_t bits = to_bits(size);
  // The product of the distance and the mantissa, shifted by this, has one bit after its point.
  const unsigned shift = 125 + mantissa_bits - (bits >> 23);
  if (distance >> (64 - mantissa_bits) != 0 || shift >= 64) return scale_wide(distance, size);
  return ((distance * ((bits & 0x7fffffU) | 0x800000U) >> shift) + 1) >> 1;
}

// By masks: the direction differs from row to row, so a branch would often be guessed wrong.
inline std::uint64_t step_from(std::uint64_t a, std::uint64_t step, bool up, std::uint64_t top) {
  const std::uint64_t down = std::uint64_t{up} - 1;
  const std::uint64_t room = (a & down) | ((top - a) & ~down);
  return a + ((std::min(step, room) ^ down) - down);
}

inline std::uint64_t mix_ranks(std::uint64_t a, std::uint64_t b, float t, std::uint64_t top) {
  const std::uint64_t falls = std::uint64_t{b > a} - 1;
  return step_from(a, scale_exactly(((b - a) ^ falls) - falls, std::fabs(t)), (b > a) == (t > 0), top);
}

}  // namespace twixt::detail
