#include "values/exact_math.hpp"

#include <cmath>

namespace twixt::detail {

double arc_tangent(double y, double x) {
  if (y == 0) return 0;
  // Adding its length to x halves a vector's angle.
  for (int i = 0; i < 3; ++i) x += std::sqrt(x * x + y * y);
  return 8 * odd_series(y / x, -1);
}

double natural_exp(double x) {
  if (!(x > -700)) return 0;
  // The logarithm of two in two parts, of which the first times `halvings` is exact.
  constexpr double log_high = 0x1.62e42feep-1;
  constexpr double log_low = 0x1.a39ef35793c76p-33;
  const auto halvings = static_cast<int>(0.5 - x * (1 / (log_high + log_low)));
  const double rest = (x + halvings * log_high) + halvings * log_low;

  // 1/13!, 1/12! and so on to 1/0!.
  static constexpr auto terms = [] {
    std::array<double, 14> inverses{};
    double factorial = 1;
    for (std::size_t i = 0; i < inverses.size(); factorial *= static_cast<double>(++i))
      inverses[inverses.size() - 1 - i] = 1 / factorial;
    return inverses;
  }();
  double total = 0;
  for (const double term : terms) total = total * rest + term;
  return total * std::bit_cast<double>(static_cast<std::uint64_t>(1023 - halvings) << 52);
}

}  // namespace twixt::detail
