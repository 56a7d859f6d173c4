#pragma once

// The work on two ends that is done once, before any number of blends.

#include <twixt/detail/arithmetic.hpp>
#include <twixt/types.hpp>

#include "lanes/blends.hpp"

namespace twixt::detail {

ColorPair<float> make_pair(const Color& from, const Color& to, ColorSpace space);
QuatPair<float> make_pair(const Quat& from, const Quat& to);

// In degrees. A mix between `low` and `high` is in the range of the ends as it stands.
struct AnglePair {
  double from;
  double to;
  double way;
  float low;
  float high;
};

AnglePair make_pair(Angle from, Angle to, ColorSpace space);

inline Angle blend(const AnglePair& pair, float t) {
  if (t == 0) return degrees(pair.from);
  if (t == 1) return degrees(pair.to);
  const double mixed = pair.from + pair.way * static_cast<double>(t);
  // Near the edges of the range, rounding decides. Elsewhere it is in range or a turn away, with no branch on
  // which.
  constexpr double edge = 0.02;
  const double turned = mixed - 360.0 * (int{mixed > pair.high + edge} - int{mixed < pair.low - edge});
  if (turned > pair.low + edge && turned < pair.high - edge) [[likely]]
    return degrees(turned);
  return in_range_of(degrees(mixed), degrees(pair.from), degrees(pair.to));
}

}  // namespace twixt::detail
