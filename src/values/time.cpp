#include <twixt/time.hpp>

#include <limits>

namespace twixt {

namespace {
struct Library {};
}  // namespace

std::int64_t detail::scale_ticks_at_run_time(Factor amount, Factor times, Factor per) {
  return nearest_product<Library>(amount, times, per);
}

double Time::seconds() const {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
  if (!valid()) return not_a_number;
  if (!finite()) return ticks_ > 0 ? infinity : -infinity;
  return static_cast<double>(ticks_) / ticks_per_second;
}

}  // namespace twixt
