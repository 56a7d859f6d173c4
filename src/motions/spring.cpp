#include <twixt/spring.hpp>

#include <algorithm>
#include <cmath>

#include "lanes/blends.hpp"
#include "values/exact_math.hpp"

namespace twixt {

SpringSettings SpringSettings::from_duration(Time duration, float bounce) {
  const double frequency = 2 * detail::pi / duration.seconds();
  const double ratio = bounce >= 0 ? 1.0 - bounce : 1 / (1.0 + bounce);
  return {static_cast<float>(frequency * std::fabs(frequency)), static_cast<float>(2 * ratio * frequency)};
}

Result<void> SpringSettings::validate() const {
  if (const char* fault = detail::spring_fault(*this)) return Error{fault};
  return {};
}

namespace detail {

namespace {

// Ticks until a coordinate first reaches its target, or endless_ticks.
std::int64_t arrival_ticks(const Oscillator& oscillator, double displacement, double velocity) {
  if (displacement == 0) return 0;
  // How fast it closes in, beyond what the envelope does.
  const double closing = -(velocity / displacement + oscillator.decay);
  double ticks = 0;
  if (oscillator.turns != 0) {
    const double angle = arc_tangent(1, std::fabs(closing) * oscillator.spread);
    ticks = (closing < 0 ? pi - angle : angle) / (2 * pi * oscillator.turns);
  } else {
    if (!(closing > oscillator.spread)) return endless_ticks;
    const double part = oscillator.spread / closing;
    constexpr double negligible = 1e-8;
    ticks = (part < negligible ? 1 / closing : -natural_log(1 - part) / oscillator.spread) / seconds_per_tick;
  }
  return ticks < 0x1p62 ? static_cast<std::int64_t>(ticks) + 1 : endless_ticks;
}

}  // namespace

static_assert(seconds_per_tick == 1.0 / Time::ticks_per_second);

const char* spring_fault(const SpringSettings& settings) {
  // Within these the solution's terms all fit a float.
  constexpr double least_ratio = 1e-12;
  constexpr double most_ratio = 1e15;
  const double mass = settings.mass;
  if (mass > 0 && std::isfinite(mass) && settings.stiffness >= least_ratio * mass &&
      settings.stiffness <= most_ratio * mass && settings.damping >= 0 &&
      settings.damping <= most_ratio * mass && settings.rest >= 0 && settings.rest <= 1) [[likely]]
    return nullptr;
  if (!std::isfinite(settings.stiffness)) return "the spring's stiffness is not finite";
  if (!std::isfinite(settings.damping)) return "the spring's damping is not finite";
  if (!std::isfinite(settings.mass)) return "the spring's mass is not finite";
  if (!std::isfinite(settings.rest)) return "the spring's rest is not finite";
  if (settings.stiffness <= 0) return "the spring's stiffness must be above zero";
  if (settings.mass <= 0) return "the spring's mass must be above zero";
  if (settings.damping < 0) return "the spring's damping is negative";
  if (settings.rest < 0 || settings.rest > 1) return "the spring's rest must lie between 0 and 1";
  return settings.stiffness < least_ratio * mass || settings.stiffness > most_ratio * mass
             ? "the spring's stiffness must lie between 1e-12 and 1e15 times its mass"
             : "the spring's damping is above 1e15 times its mass";
}

Oscillator make_oscillator(const SpringSettings& settings, bool still) {
  const double stiffness = static_cast<double>(settings.stiffness) / settings.mass;
  const double damping = static_cast<double>(settings.damping) / settings.mass;
  const double half = damping / 2;
  const double excess = half * half - stiffness;
  const double root = std::sqrt(std::fabs(excess));
  // The slower decay of a heavy spring is half - root; this form does not cancel.
  const double decay = excess < 0 ? half : stiffness / (half + root);

  Oscillator oscillator;
  oscillator.turns = excess < 0 ? root / (2 * pi) * seconds_per_tick : 0;
  oscillator.decay = static_cast<float>(decay);
  oscillator.spread = static_cast<float>(excess < 0 ? 1 / root : 2 * root);
  oscillator.stiffness = static_cast<float>(stiffness);
  oscillator.stops = settings.stop_at_target;
  if (settings.rest == 0 || (decay == 0 && !still)) {
    oscillator.settles = endless_ticks;
  } else if (!still) {
    // The logarithm is most of the work, and few change the rest.
    constexpr float default_rest = SpringSettings{}.rest;
    constexpr double default_log = natural_log(default_rest);
    oscillator.settles =
        seconds(-(settings.rest == default_rest ? default_log : natural_log(settings.rest)) / decay).ticks();
  }
  return oscillator;
}

Response displacement_response(const Oscillator& oscillator, std::int64_t ticks) {
  const auto elapsed = static_cast<double>(ticks);
  const auto time = static_cast<float>(elapsed * seconds_per_tick);
  if (oscillator.turns == 0) {
    const auto response = creeping_response(time, oscillator.decay, oscillator.spread);
    return {response.displacement, response.velocity};
  }
  // Whole turns come off in double, so that a spring without damping keeps its phase for years.
  const double turns = elapsed * oscillator.turns;
  const auto fraction = static_cast<float>(turns - ((turns + double_rounder) - double_rounder));
  const auto response = swinging_response(time, fraction, oscillator.decay, oscillator.spread);
  return {response.displacement, response.velocity};
}

Response velocity_response(const Oscillator& oscillator, std::int64_t ticks) {
  const Response at = displacement_response(oscillator, ticks);
  const double from_displacement = -static_cast<double>(oscillator.stiffness) * at.velocity;
  // The damping of one that swings is twice its decay.
  if (oscillator.turns != 0) return {from_displacement, at.displacement - 2 * oscillator.decay * at.velocity};
  // The same, but with the fast decay on its own: for a heavy spring the terms above nearly cancel.
  const auto time = static_cast<float>(static_cast<double>(ticks) * seconds_per_tick);
  const double fast = fade((oscillator.decay + oscillator.spread) * time);
  return {from_displacement, fast - oscillator.decay * at.velocity};
}

void settle_on_arrival(Oscillator& oscillator, const double* displacement, const double* velocity,
                       int count) {
  std::int64_t last = 0;
  for (int i = 0; i < count; ++i)
    last = std::max(last, arrival_ticks(oscillator, displacement[i], velocity[i]));
  oscillator.settles = std::min(oscillator.settles, last);
}

// The side of the target tells. A coordinate would come back to its first side only after half a swing, and
// by then all have arrived.
void zero_arrived(double* values, const double* displacement, const double* velocity, Response at,
                  int count) {
  for (int i = 0; i < count; ++i) {
    const double now = displacement[i] * at.displacement + velocity[i] * at.velocity;
    const bool is_short = (displacement[i] > 0 && now > 0) || (displacement[i] < 0 && now < 0);
    if (!is_short) values[i] = 0;
  }
}

}  // namespace detail

}  // namespace twixt
