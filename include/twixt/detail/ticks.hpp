#pragma once

// Arithmetic on counts of ticks, for Time.

#include <twixt/detail/config.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace twixt::detail {

inline constexpr std::int64_t endless_ticks = INT64_MAX;
inline constexpr std::int64_t invalid_ticks = INT64_MIN;

template <std::integral Count>
TWIXT_INLINE constexpr std::int64_t saturate(Count count) {
  if constexpr (std::is_unsigned_v<Count> && sizeof(Count) >= sizeof(std::int64_t)) {
    if (count > static_cast<Count>(endless_ticks)) return endless_ticks;
  }
  return static_cast<std::int64_t>(count);
}

constexpr std::int64_t multiply_ticks(std::int64_t a, std::int64_t b) {
  if (a == 0 || b == 0) return 0;
  const bool negative = (a < 0) != (b < 0);
  if (a == invalid_ticks || b == invalid_ticks || (a < 0 ? -a : a) > endless_ticks / (b < 0 ? -b : b)) {
    return negative ? -endless_ticks : endless_ticks;
  }
  return a * b;
}

// An operand of scale_ticks. A double cannot hold every 64-bit integer, so an integer is kept too.
struct Factor {
  double real = 0;
  std::int64_t whole = 0;  // 0 unless it was given as an integer

  template <class Number>
    requires std::is_arithmetic_v<Number>
  TWIXT_INLINE constexpr Factor(Number number) : real(static_cast<double>(number)) {
    if constexpr (std::is_integral_v<Number>) whole = saturate(number);
  }
};

// The float arithmetic below could round differently under a user's flags. So the library runs
// instances of its own, which `Caller` keeps the linker from replacing.

// The nearest count, ties to even.
template <class Caller>
constexpr std::int64_t nearest_ticks(double ticks) {
  if (ticks >= 0x1p63) return endless_ticks;
  if (ticks <= -0x1p63) return -endless_ticks;
  if (!(ticks < 0x1p63)) return invalid_ticks;
  if (ticks >= 0x1p52 || ticks <= -0x1p52) return static_cast<std::int64_t>(ticks);
  const double shift = ticks < 0 ? -0x1p52 : 0x1p52;
  return static_cast<std::int64_t>((ticks + shift) - shift);
}

// The magnitude of a finite Factor other than zero, as digits * 2^exponent.
template <class Caller>
struct BinaryNumber {
  std::uint64_t digits = 0;
  int exponent = 0;

  explicit constexpr BinaryNumber(Factor factor) : digits(static_cast<std::uint64_t>(factor.whole)) {
    if (factor.whole < 0) digits = 0 - digits;
    if (factor.whole != 0) return;
    double size = factor.real < 0 ? -factor.real : factor.real;
    for (; size < 0x1p52; exponent -= 10) size *= 0x1p10;
    for (; size >= 0x1p63; exponent += 10) size *= 0x1p-10;
    digits = static_cast<std::uint64_t>(size);
  }
};

// The count nearest to a * b / c, ties to even, by long division of the 128-bit product.
template <class Number>
constexpr std::int64_t divide_exactly(Number a, Number b, Number c) {
  constexpr std::uint64_t half = UINT32_MAX;
  const std::uint64_t lower =
      (a.digits >> 32) * (b.digits & half) + ((a.digits & half) * (b.digits & half) >> 32);
  const std::uint64_t middle = (a.digits & half) * (b.digits >> 32) + (lower & half);
  std::uint64_t high = (a.digits >> 32) * (b.digits >> 32) + (lower >> 32) + (middle >> 32);
  std::uint64_t low = a.digits * b.digits;

  std::uint64_t halves = 0;
  std::uint64_t rest = 0;
  for (int bits = 128 + a.exponent + b.exponent - c.exponent + 1; bits > 0; --bits) {
    if (halves >> 63 != 0) return endless_ticks;
    rest = rest << 1 | high >> 63;
    high = high << 1 | low >> 63;
    low <<= 1;
    const bool fits = rest >= c.digits;
    rest -= fits ? c.digits : 0;
    halves = halves << 1 | std::uint64_t{fits};
  }
  const bool up = (halves & 1) != 0 && (rest | high | low | (halves & 2)) != 0;
  return saturate((halves >> 1) + std::uint64_t{up});
}

template <class Caller>
constexpr std::int64_t nearest_product(Factor amount, Factor times, Factor per) {
  // Up to 36 days a double is finer than a tick. There its result stands, since the kernels compute the same.
  constexpr double short_time = 0x1p51;
  constexpr double relative_error = 0x1p-50;
  const double estimate = per.real == 1 ? amount.real * times.real : amount.real * times.real / per.real;
  const std::int64_t ticks = nearest_ticks<Caller>(estimate);
  const double size = estimate < 0 ? -estimate : estimate;
  if (!(size >= short_time && size < 0x1p64)) return ticks;
  const double off = estimate - static_cast<double>(ticks);
  if ((off < 0 ? -off : off) + size * relative_error < 0.5) return ticks;

  using Number = BinaryNumber<Caller>;
  const std::int64_t exact = divide_exactly(Number(amount), Number(times), Number(per));
  return estimate < 0 ? -exact : exact;
}

std::int64_t scale_ticks_at_run_time(Factor amount, Factor times, Factor per);

// The count nearest to amount * times / per.
constexpr std::int64_t scale_ticks(Factor amount, Factor times, Factor per) {
  if (std::is_constant_evaluated()) return nearest_product<void>(amount, times, per);
  return scale_ticks_at_run_time(amount, times, per);
}

}  // namespace twixt::detail
