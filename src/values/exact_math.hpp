#pragma once

// Functions that give the same bits everywhere, as those of libm do not. They are for setting things
// up; what runs each frame is in lanes/lane_math.hpp.

#include <array>
#include <bit>
#include <cstdint>

namespace twixt::detail {

inline constexpr double pi = 3.14159265358979323846;

// 1/23, 1/21 and so on to 1.
inline constexpr auto odd_inverses = [] {
  std::array<double, 12> inverses{};
  for (std::size_t i = 0; i < inverses.size(); ++i)
    inverses[i] = 1.0 / static_cast<double>(2 * (inverses.size() - i) - 1);
  return inverses;
}();

// x + sign x^3 / 3 + x^5 / 5 + ..., to full precision for sizes up to 0.2.
constexpr double odd_series(double x, double sign) {
  const double square = sign * x * x;
  double total = 0;
  for (const double inverse : odd_inverses) total = total * square + inverse;
  return x * total;
}

// The angle of (x, y) in radians, for x >= 0 and y >= 0.
double arc_tangent(double y, double x);

// e^x for x <= 0; 0 from -700 down.
double natural_exp(double x);

// For x > 0 that is no denormal.
constexpr double natural_log(double x) {
  constexpr double log_of_two = 0.69314718055994530942;
  constexpr double root_half = 0.70710678118654752440;
  constexpr std::uint64_t half_exponent = 1022;
  const auto bits = std::bit_cast<std::uint64_t>(x);
  int exponent = static_cast<int>(bits >> 52) - static_cast<int>(half_exponent);
  auto mantissa = std::bit_cast<double>((bits << 12 >> 12) | half_exponent << 52);
  if (mantissa < root_half) {
    mantissa *= 2;
    --exponent;
  }
  return exponent * log_of_two + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

}  // namespace twixt::detail
