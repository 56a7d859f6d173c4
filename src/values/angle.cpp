#include <twixt/detail/access.hpp>
#include <twixt/detail/arithmetic.hpp>

#include <cmath>
#include <limits>

#include "values/exact_math.hpp"
#include "values/pairs.hpp"

namespace twixt {

float Angle::radians() const { return static_cast<float>(degrees_ * (detail::pi / 180)); }

Angle radians(double amount) { return degrees(amount * (180 / detail::pi)); }

namespace detail {

namespace {

constexpr double full_turn = 360;
constexpr double half_turn = 180;

// Half a turn goes the way that the numbers do.
double short_way(double from, double to) {
  const double part = std::fabs(to - from) < full_turn ? to - from : std::fmod(to - from, full_turn);
  return part > half_turn ? part - full_turn : part < -half_turn ? part + full_turn : part;
}

// Into [low, low + 360), also once it is rounded to a float.
double wrap(double angle, double low) {
  const double wrapped = angle - full_turn * std::floor((angle - low) / full_turn);
  return static_cast<float>(wrapped) >= static_cast<float>(low + full_turn) ? low : wrapped;
}

// The range that two ends are both in, which their mix keeps to.
enum class AngleRange : unsigned char { from_zero, about_zero, any };

// Pi as a float is a little over half a turn.
constexpr double signed_limit = half_turn + 1e-4;

AngleRange range_of(double from, double to) {
  if (from >= 0 && from < full_turn && to >= 0 && to < full_turn) return AngleRange::from_zero;
  return std::fabs(from) <= signed_limit && std::fabs(to) <= signed_limit ? AngleRange::about_zero
                                                                          : AngleRange::any;
}

}  // namespace

double exact_degrees(Angle a) { return Access::degrees(a); }

Angle in_range_of(Angle value, Angle a, Angle b) {
  const AngleRange range = range_of(exact_degrees(a), exact_degrees(b));
  const double mixed = exact_degrees(value);
  if (range == AngleRange::from_zero) return degrees(wrap(mixed, 0));
  return degrees(range == AngleRange::about_zero && std::fabs(mixed) > signed_limit ? wrap(mixed, -half_turn)
                                                                                    : mixed);
}

AnglePair make_pair(Angle from, Angle to, ColorSpace space) {
  constexpr float lows[] = {0, -180, -std::numeric_limits<float>::infinity()};
  const double a = exact_degrees(from);
  const double b = exact_degrees(to);
  return {a, b, has_whole_turns(space) ? b - a : short_way(a, b),
          lows[static_cast<unsigned>(range_of(a, b))]};
}

double careful_degrees(double from, double to, double way, float t) {
  if (t == 0 || t == 1) return t == 0 ? from : to;
  return exact_degrees(in_range_of(degrees(from + way * static_cast<double>(t)), degrees(from), degrees(to)));
}

Angle interpolate(Angle a, Angle b, float t, ColorSpace space) {
  const auto [from, to, way, low] = make_pair(a, b, space);
  const auto quick = quick_degrees<double>(from, to, way, low, upper_bound_of(low), t);
  return degrees(std::isnan(quick) ? careful_degrees(from, to, way, t) : quick);
}

bool is_finite(Angle a) { return std::isfinite(exact_degrees(a)); }
Angle sum(Angle a, Angle b) { return degrees(exact_degrees(a) + exact_degrees(b)); }
void subtract(Angle a, Angle b, double* out) { *out = short_way(exact_degrees(a), exact_degrees(b)); }
Angle displace(Angle a, const double* by) { return degrees(exact_degrees(a) + *by); }
Angle accumulate(Angle a, Angle from, Angle to, std::int64_t count) {
  return degrees(accumulate(exact_degrees(a), exact_degrees(from), exact_degrees(to), count));
}

}  // namespace detail

}  // namespace twixt
