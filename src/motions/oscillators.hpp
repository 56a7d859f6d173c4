#pragma once

// The bodies of the functions of detail/oscillator.hpp that every start of a spring calls. Inline, their long
// chains of arithmetic overlap with each other and with the rest of the start.

#include <twixt/spring.hpp>

#include <cmath>

#include "lanes/blends.hpp"
#include "lanes/instruction_sets.hpp"
#include "values/exact_math.hpp"

#if defined(TWIXT_SIMD128_IS_BASELINE)
#include "lanes/simd128.hpp"
#endif

namespace twixt::detail {

// Within these the solution's terms all fit a float.
inline constexpr double least_spring_ratio = 1e-12;
inline constexpr double most_spring_ratio = 1e15;

TWIXT_LANE bool is_sound(const SpringSettings& settings) {
  const double mass = settings.mass;
  return mass > 0 && std::isfinite(mass) && settings.stiffness >= least_spring_ratio * mass &&
         settings.stiffness <= most_spring_ratio * mass && settings.damping >= 0 &&
         settings.damping <= most_spring_ratio * mass && settings.rest >= 0 && settings.rest <= 1;
}

TWIXT_LANE Oscillator solve(const SpringSettings& settings, bool still) {
  const double stiffness = static_cast<double>(settings.stiffness) / settings.mass;
  const double damping = static_cast<double>(settings.damping) / settings.mass;
  const double half = damping / 2;
  const double excess = half * half - stiffness;
  const double root = std::sqrt(std::fabs(excess));
  // The slower decay of a heavy spring is half - root; this form does not cancel.
  const double decay = excess < 0 ? half : stiffness / (half + root);

  std::int64_t settles = 0;
  if (settings.rest == 0 || (decay == 0 && !still)) {
    settles = endless_ticks;
  } else if (!still) {
    // The logarithm is most of the work, and few change the rest.
    constexpr float default_rest = SpringSettings{}.rest;
    constexpr double default_log = natural_log(default_rest);
    const double lasts = -(settings.rest == default_rest ? default_log : natural_log(settings.rest)) / decay;
    // Below 36 days, that is all that seconds() does.
    const double ticks = lasts * Time::ticks_per_second;
    settles = ticks < 0x1p51 ? static_cast<std::int64_t>((ticks + 0x1p52) - 0x1p52) : seconds(lasts).ticks();
  }
  return {.settles = settles,
          .turns = excess < 0 ? root / (2 * pi) * seconds_per_tick : 0,
          .decay = static_cast<float>(decay),
          .spread = static_cast<float>(excess < 0 ? 1 / root : 2 * root),
          .stiffness = static_cast<float>(stiffness),
          .stops = settings.stop_at_target};
}

TWIXT_LANE Response displacement_at(const Oscillator& oscillator, std::int64_t ticks) {
  // One lane of a vector has the bits of a float, and takes no branch on the phase.
#if defined(TWIXT_SIMD128_IS_BASELINE)
  using Simd = Simd128;
#else
  using Simd = Scalar;
#endif
  using F = Simd::Floats;
  const auto first_lane = [](F value) TWIXT_LAMBDA {
    float lanes[Simd::width];
    Simd::store(lanes, value);
    return lanes[0];
  };
  const auto elapsed = static_cast<double>(ticks);
  const F time = static_cast<float>(elapsed * seconds_per_tick);
  LaneResponse<F> response;
  if (oscillator.turns == 0) {
    response = creeping_response<F>(time, oscillator.decay, oscillator.spread);
  } else {
    // Whole turns come off in double, so that a spring without damping keeps its phase for years.
    const double turns = elapsed * oscillator.turns;
    const F fraction = static_cast<float>(turns - ((turns + double_rounder) - double_rounder));
    response = swinging_response<F>(time, fraction, oscillator.decay, oscillator.spread);
  }
  return {first_lane(response.displacement), first_lane(response.velocity)};
}

TWIXT_LANE Response velocity_at(const Oscillator& oscillator, std::int64_t ticks) {
  const Response at = displacement_at(oscillator, ticks);
  const double from_displacement = -static_cast<double>(oscillator.stiffness) * at.velocity;
  // The damping of one that swings is twice its decay.
  if (oscillator.turns != 0) return {from_displacement, at.displacement - 2 * oscillator.decay * at.velocity};
  // The same, but with the fast decay on its own: for a heavy spring the terms above nearly cancel.
  const auto time = static_cast<float>(static_cast<double>(ticks) * seconds_per_tick);
  const double fast = fade((oscillator.decay + oscillator.spread) * time);
  return {from_displacement, fast - oscillator.decay * at.velocity};
}

}  // namespace twixt::detail
