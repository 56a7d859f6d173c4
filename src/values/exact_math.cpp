#include "values/exact_math.hpp"

#include <cmath>

namespace twixt::detail {

double arc_tangent(double y, double x) {
  if (y == 0) return 0;
  // Adding its length to x halves a vector's angle.
  for (int i = 0; i < 3; ++i) x += std::sqrt(x * x + y * y);
  return 8 * odd_series(y / x, -1);
}

}  // namespace twixt::detail
