#include <twixt/spring.hpp>

#include <algorithm>
#include <cmath>

#include "motions/oscillators.hpp"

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
  if (is_sound(settings)) [[likely]]
    return nullptr;
  if (!std::isfinite(settings.stiffness)) return "the spring's stiffness is not finite";
  if (!std::isfinite(settings.damping)) return "the spring's damping is not finite";
  if (!std::isfinite(settings.mass)) return "the spring's mass is not finite";
  if (!std::isfinite(settings.rest)) return "the spring's rest is not finite";
  if (settings.stiffness <= 0) return "the spring's stiffness must be above zero";
  if (settings.mass <= 0) return "the spring's mass must be above zero";
  if (settings.damping < 0) return "the spring's damping is negative";
  if (settings.rest < 0 || settings.rest > 1) return "the spring's rest must lie between 0 and 1";
  return settings.stiffness < least_spring_ratio * settings.mass ||
                 settings.stiffness > most_spring_ratio * settings.mass
             ? "the spring's stiffness must lie between 1e-12 and 1e15 times its mass"
             : "the spring's damping is above 1e15 times its mass";
}

Oscillator make_oscillator(const SpringSettings& settings, bool still) { return solve(settings, still); }

Response displacement_response(const Oscillator& oscillator, std::int64_t ticks) {
  return displacement_at(oscillator, ticks);
}

Response velocity_response(const Oscillator& oscillator, std::int64_t ticks) {
  return velocity_at(oscillator, ticks);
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
