#pragma once

// The mix of integers, inline for the loop over rows. See detail/arithmetic.hpp for their ranks.

#include <cmath>
#include <cstdint>

namespace twixt::detail {

std::uint64_t mix_far_ranks(std::uint64_t a, std::uint64_t b, float t, std::uint64_t top);

inline std::uint64_t mix_ranks(std::uint64_t a, std::uint64_t b, float t, std::uint64_t top) {
  // Between ends this near, the product and the half that rounds it are exact in a double.
  constexpr std::uint64_t close = std::uint64_t{1} << 28;
  constexpr std::uint64_t distant = std::uint64_t{1} << 50;
  const double way = static_cast<double>(static_cast<std::int64_t>(b - a)) * static_cast<double>(t);
  // Ranks of 64 bits could wrap, unless they are well away from their limits.
  const bool may_wrap = top > UINT32_MAX && a + 2 * distant < 4 * distant;
  if (b - a + close < 2 * close && std::fabs(way) < static_cast<double>(distant) && !may_wrap) [[likely]] {
    const std::uint64_t mixed =
        a + static_cast<std::uint64_t>(static_cast<std::int64_t>(way + std::copysign(0.5, way)));
    if (mixed <= top) [[likely]]
      return mixed;
  }
  return mix_far_ranks(a, b, t, top);
}

}  // namespace twixt::detail
