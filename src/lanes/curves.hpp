#pragma once

// The eases, over a lane type; see lane_math.hpp. Progress is in [0, 1].

#include <twixt/detail/curve.hpp>

#include "lanes/lane_math.hpp"

namespace twixt::detail {

inline constexpr int named_curve_count = static_cast<int>(Curve::first_unnamed);

inline constexpr float back_overshoot = 1.70158f;
// In and out each have half the distance, so they pull harder to overshoot by as much.
inline constexpr float back_in_out_factor = 1.525f;
inline constexpr float elastic_period = 0.3f;
inline constexpr float elastic_in_out_period = 0.45f;

template <class F>
TWIXT_LANE F pin_ends(F t, F y) {
  return with_ends(t, t, t, y);
}

template <class F>
TWIXT_LANE F back_in(F t, float overshoot) {
  return pin_ends(t, t * t * ((overshoot + 1.f) * t - overshoot));
}

template <class F>
TWIXT_LANE F elastic_in(F t, float amplitude, float period, float phase) {
  const F left = 1.f - t;
  return pin_ends(t, amplitude * power_of_two(left * -10.f) * sine(left * (1.f / period) + phase));
}

// Four parabolas, each with a quarter of the depth of the one before.
template <class F>
TWIXT_LANE F bounce_out(F t) {
  const F x = t * 2.75f;
  const F centre = select(x < 1.f, 0.f, select(x < 2.f, 1.5f, select(x < 2.5f, 2.25f, 2.625f)));
  const F depth = select(x < 1.f, 0.f, select(x < 2.f, 0.75f, select(x < 2.5f, 0.9375f, 0.984375f)));
  return (x - centre) * (x - centre) + depth;
}

// The `in` curve of a family; `halved` when it is to be one half of in_out.
template <Curve family, bool halved, class F>
TWIXT_LANE F ease_in(F t) {
  if constexpr (family == Curve::in_sine) {
    const F half = small_sine(t * 0.125f);
    return pin_ends(t, at_most(2.f * half * half, 1.f));
  } else if constexpr (family == Curve::in_quad) {
    return t * t;
  } else if constexpr (family == Curve::in_cubic) {
    return t * t * t;
  } else if constexpr (family == Curve::in_quart) {
    return (t * t) * (t * t);
  } else if constexpr (family == Curve::in_quint) {
    return (t * t) * (t * t) * t;
  } else if constexpr (family == Curve::in_expo) {
    return select(t == 0.f, t, power_of_two((t - 1.f) * 10.f));
  } else if constexpr (family == Curve::in_circ) {
    return 1.f - square_root((1.f - t) * (1.f + t));
  } else if constexpr (family == Curve::in_back) {
    return back_in(t, halved ? back_overshoot * back_in_out_factor : back_overshoot);
  } else if constexpr (family == Curve::in_elastic) {
    return elastic_in(t, 1.f, halved ? elastic_in_out_period : elastic_period, 0.25f);
  } else {
    static_assert(family == Curve::in_bounce);
    return 1.f - bounce_out(1.f - t);
  }
}

// in_out is `in` of the folded progress, unfolded.
template <class F>
TWIXT_LANE F fold(F t) {
  return 2.f * at_most(t, 1.f - t);
}
template <class F>
TWIXT_LANE F unfold(F t, F y) {
  return select(t < 0.5f, 0.5f * y, 1.f - 0.5f * y);
}

template <Curve curve, class F>
TWIXT_LANE F named_curve(F t) {
  constexpr int index = static_cast<int>(curve) - 1;
  constexpr auto family = static_cast<Curve>(index / 3 * 3 + 1);
  if constexpr (curve == Curve::linear) {
    return t;
  } else if constexpr (curve == Curve::out_circ) {
    // Not through 1 - t, whose rounding the vertical start would magnify.
    return square_root(t * (2.f - t));
  } else if constexpr (curve == Curve::out_bounce) {
    return bounce_out(t);
  } else if constexpr (index % 3 == 0) {
    return ease_in<family, false>(t);
  } else if constexpr (index % 3 == 1) {
    return 1.f - ease_in<family, false>(1.f - t);
  } else {
    return unfold(t, ease_in<family, true>(fold(t)));
  }
}

// One coordinate of a Bézier curve from 0 to 1, as a polynomial.
template <class F>
TWIXT_LANE F bezier_value(F first, F second, F u) {
  const F c = 3.f * first;
  const F b = 3.f * (second - first) - c;
  return (((1.f - c - b) * u + b) * u + c) * u;
}
template <class F>
TWIXT_LANE F bezier_slope(F first, F second, F u) {
  const F c = 3.f * first;
  const F b = 3.f * (second - first) - c;
  return (3.f * (1.f - c - b) * u + 2.f * b) * u + c;
}

// Solves x(u) = t by bisection and then by Newton's method inside the bracket. A lane that has
// settled stops changing, so its result does not depend on how long its neighbours take.
template <class F>
TWIXT_LANE F solve_bezier(F t, F x1, F x2) {
  constexpr int bisections = 4;
  constexpr int most_steps = 24;
  constexpr float settled_step = 0x1p-15f;  // Newton's error is about the square of its last step
  constexpr float settled_bracket = 0x1p-22f;

  F low{};
  float width = 1.f;
  for (int i = 0; i < bisections; ++i) {
    width *= 0.5f;
    low = select(bezier_value(x1, x2, low + width) <= t, low + width, low);
  }
  F high = low + width;
  const F x_low = bezier_value(x1, x2, low);
  F u = low + width * between((t - x_low) / at_least(bezier_value(x1, x2, high) - x_low, 1e-9f), 0.f, 1.f);

  auto settled = t == 0.f;
  for (int i = 0; i < most_steps && !all_set(settled); ++i) {
    const F error = bezier_value(x1, x2, u) - t;
    low = select(error < 0.f, u, low);
    high = select(error < 0.f, high, u);
    const F step = error / at_least(bezier_slope(x1, x2, u), 1e-12f);
    const F newton = u - step;
    const auto inside = (newton >= low) & (newton <= high);
    u = select(settled, u, select(inside, newton, 0.5f * (low + high)));
    settled = settled | (inside & (absolute(step) < settled_step)) | (high - low < settled_bracket);
  }
  return u;
}

// The second half is solved on the curve turned end for end: floats are too coarse near 1 for a
// vertical tangent there.
template <class F>
TWIXT_LANE F bezier_curve(F t, F x1, F y1, F x2, F y2) {
  const auto late = t > 0.5f;
  const F u = solve_bezier(select(late, 1.f - t, t), select(late, 1.f - x2, x1), select(late, 1.f - x1, x2));
  const F y = bezier_value(select(late, 1.f - y2, y1), select(late, 1.f - y1, y2), u);
  return pin_ends(t, select(late, 1.f - y, y));
}

}  // namespace twixt::detail
