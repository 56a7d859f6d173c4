#include <twixt/detail/fling_axis.hpp>
#include <twixt/spring.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "lanes/blends.hpp"
#include "values/exact_math.hpp"

namespace twixt::detail {

namespace {

// Within this, no spring can carry a value out of the range of a float.
constexpr double most_size = 1e30;
// A coast is put at rest with this part of its way left.
constexpr double decays_to_rest = -natural_log(0.0001);

struct Coasting {
  double value = 0;
  double velocity = 0;
};

Coasting coast(const FlingAxis& axis, std::int64_t ticks) {
  const double time = static_cast<double>(ticks) * seconds_per_tick;
  const double left = natural_exp(-time / axis.decay);
  const double pulled = axis.pull * time;
  // In this form it starts on exactly `from`, which may be a bound.
  return {axis.from + (axis.gap * (left - 1) + pulled * left),
          (axis.pull - (axis.gap + pulled) / axis.decay) * left};
}

double nearest_multiple(double value, double step) {
  const double count = value / step;
  // Adding zero turns -0 into 0.
  return std::fabs(count) < 0x1p52 ? std::round(count) * step + 0.0 : value;
}

double aim_of(double from, double travel, double snap) {
  return snap > 0 ? nearest_multiple(from + travel, snap) : from + travel;
}

// Every case sets out with the given velocity. A snap to a nearer point makes it slow down sooner. To one
// that is further on or behind, a longer decay could take minutes or not exist, so it is pulled there
// instead.
FlingAxis free_coast(double from, double velocity, double decay, double snap) {
  const double travel = velocity * decay;
  FlingAxis axis{.from = from, .gap = -travel, .decay = decay, .rest = aim_of(from, travel, snap)};
  if (axis.rest != from + travel) {
    axis.gap = from - axis.rest;
    const double shorter = velocity != 0 ? -axis.gap / velocity : 0;
    if (shorter >= seconds_per_tick && shorter < decay) {
      axis.decay = shorter;
    } else {
      axis.pull = velocity + axis.gap / decay;
    }
  }
  if (axis.gap != 0 || axis.pull != 0) axis.end = seconds(decays_to_rest * axis.decay).ticks();
  axis.handover = axis.end;
  return axis;
}

struct Crossing {
  std::int64_t ticks;  // the last within the bounds
  double bound;
};

// The coast must start within the bounds. It turns round once at most, and each leg is searched by halving.
std::optional<Crossing> first_crossing(const FlingAxis& axis, double low, double high) {
  const auto outside = [&](std::int64_t ticks) {
    const double value = coast(axis, ticks).value;
    return value < low || value > high;
  };
  const std::int64_t turn = axis.pull != 0 ? seconds(axis.decay - axis.gap / axis.pull).ticks() : 0;
  std::int64_t within = 0;
  for (std::int64_t beyond : {std::clamp<std::int64_t>(turn, 0, axis.end), axis.end}) {
    if (beyond == within || !outside(beyond)) {
      within = beyond;
      continue;
    }
    const double bound = coast(axis, beyond).value < low ? low : high;
    while (beyond - within > 1) {
      const std::int64_t middle = within + (beyond - within) / 2;
      (outside(middle) ? beyond : within) = middle;
    }
    return Crossing{within, bound};
  }
  return {};
}

void hand_over(FlingAxis& axis, Crossing crossing, Oscillator spring) {
  axis.handover = crossing.ticks;
  axis.rest = crossing.bound;
  const Coasting start = coast(axis, axis.handover);
  const double displacement = start.value - axis.rest;
  if (spring.stops) settle_on_arrival(spring, &displacement, &start.velocity, 1);
  axis.end = (Time::from_ticks(axis.handover) + Time::from_ticks(spring.settles)).ticks();
}

// What a response makes of the state in which the spring took over.
double spring_part(const FlingAxis& axis, const Oscillator& spring, Response at, Response wanted) {
  const Coasting start = coast(axis, axis.handover);
  const double displacement = start.value - axis.rest;
  double part = displacement * wanted.displacement + start.velocity * wanted.velocity;
  if (spring.stops) zero_arrived(&part, &displacement, &start.velocity, at, 1);
  return part;
}

}  // namespace

const char* fling_fault(const FlingRules& rules) {
  if (!rules.decay.valid()) return "the fling's decay is not a valid time (NaN)";
  if (rules.decay <= Time{}) return "the fling's decay must be above zero";
  if (rules.decay == Time::endless()) return "the fling's decay is endless";
  for (int i = 0; i < rules.count; ++i) {
    if (std::isnan(rules.low[i])) return "the fling's low is NaN";
    if (std::isnan(rules.high[i])) return "the fling's high is NaN";
    if (rules.low[i] > rules.high[i]) return "the fling's low is above its high";
    if (rules.low[i] > most_size) return "the fling's low is above 1e30";
    if (rules.high[i] < -most_size) return "the fling's high is below -1e30";
    if (!std::isfinite(rules.snap[i])) return "the fling's snap is not finite";
    if (rules.snap[i] < 0) return "the fling's snap is negative";
  }
  return spring_fault(*rules.spring);
}

const char* fling_fault(const FlingRules& rules, const double* from, const double* velocity) {
  if (const char* fault = fling_fault(rules)) return fault;
  for (int i = 0; i < rules.count; ++i) {
    if (!std::isfinite(from[i])) return "the start value is not finite";
    if (!std::isfinite(velocity[i])) return "the velocity is not finite";
    if (std::fabs(from[i]) > most_size) return "the start value is beyond 1e30";
    if (std::fabs(velocity[i]) > most_size) return "the velocity is beyond 1e30";
    if (std::fabs(aim_of(from[i], velocity[i] * rules.decay.seconds(), rules.snap[i])) > most_size)
      return "the fling would coast beyond 1e30";
  }
  return nullptr;
}

Oscillator solve_fling(FlingAxis* axes, const FlingRules& rules, const double* from, const double* velocity) {
  Oscillator spring = make_oscillator(*rules.spring, false);
  const double decay = rules.decay.seconds();
  std::int64_t end = 0;
  for (int i = 0; i < rules.count; ++i) {
    FlingAxis& axis = axes[i];
    const double low = rules.low[i];
    const double high = rules.high[i];
    if (from[i] < low || from[i] > high) {
      axis = {.from = from[i], .pull = velocity[i], .decay = decay};
      hand_over(axis, {0, std::clamp(from[i], low, high)}, spring);
    } else {
      axis = free_coast(from[i], velocity[i], decay, rules.snap[i]);
      axis.rest = std::clamp(axis.rest, low, high);
      if (const auto crossing = first_crossing(axis, low, high)) hand_over(axis, *crossing, spring);
    }
    end = std::max(end, axis.end);
  }
  spring.settles = end;
  return spring;
}

void fling_values(double* out, const FlingAxis* axes, int count, const Oscillator& spring,
                  std::int64_t ticks) {
  for (int i = 0; i < count; ++i) {
    const FlingAxis& axis = axes[i];
    if (ticks >= axis.end) {
      out[i] = axis.rest;
    } else if (ticks < axis.handover) {
      out[i] = coast(axis, ticks).value;
    } else {
      const Response at = displacement_response(spring, ticks - axis.handover);
      out[i] = axis.rest + spring_part(axis, spring, at, at);
    }
  }
}

void fling_rates(double* out, const FlingAxis* axes, int count, const Oscillator& spring,
                 std::int64_t ticks) {
  for (int i = 0; i < count; ++i) {
    const FlingAxis& axis = axes[i];
    if (ticks >= axis.end) {
      out[i] = 0;
    } else if (ticks <= axis.handover) {
      out[i] = coast(axis, ticks).velocity;
    } else {
      const std::int64_t since = ticks - axis.handover;
      out[i] =
          spring_part(axis, spring, displacement_response(spring, since), velocity_response(spring, since));
    }
  }
}

}  // namespace twixt::detail
