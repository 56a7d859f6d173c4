#include <twixt/detail/access.hpp>
#include <twixt/detail/delta.hpp>
#include <twixt/timing.hpp>

#include <algorithm>
#include <cmath>

#include "motions/cycles.hpp"
#include "values/ease_data.hpp"

namespace twixt {

Result<void> Timing::validate() const {
  if (const char* fault = detail::timing_fault(*this)) return Error{fault};
  return {};
}

namespace detail {

namespace {

Time duration_of(const Timing& timing, double distance) {
  return timing.speed == 0 ? timing.duration : seconds(distance / static_cast<double>(timing.speed));
}

}  // namespace

bool has_speed(const Timing& timing) { return timing.speed != 0; }

const char* timing_fault(const Timing& timing, double distance) {
  if (!timing.duration.valid()) return "the duration is not a valid time (NaN)";
  if (timing.duration < Time{}) return "the duration is negative";
  if (timing.duration == Time::endless()) return "the duration is endless; for that use endless cycles";
  if (!timing.delay.valid()) return "the delay is not a valid time (NaN)";
  if (timing.delay == Time::endless() || timing.delay == -Time::endless()) return "the delay is endless";
  if (!timing.cycle_delay.valid()) return "the cycle delay is not a valid time (NaN)";
  if (timing.cycle_delay < Time{}) return "the cycle delay is negative";
  if (timing.cycle_delay == Time::endless()) return "the cycle delay is endless";
  if (!std::isfinite(timing.speed)) return "the speed is not finite";
  if (timing.speed < 0) return "the speed is negative";

  const std::int64_t cycles = cycle_count(timing.cycles, timing.repeat);
  if (cycles < 1) return "there are fewer cycles than one";
  if (timing.speed != 0) {
    if (distance == no_distance)
      return "a speed needs a distance, and this type cannot give one; declare its Fields";
    const Time duration = duration_of(timing, distance);
    if (!duration.valid() || duration == Time::endless()) return "at this speed the distance takes for ever";
  } else if (cycles == Span::endless && timing.duration == Time{} && timing.cycle_delay == Time{}) {
    return "there are endless cycles of no length; give a duration";
  }
  return ease_fault(timing.ease);
}

Span make_span(const Timing& timing, double distance) {
  const Ticks duration = duration_of(timing, distance).ticks();
  const Ticks gap = timing.cycle_delay.ticks();
  const std::int64_t cycles = cycle_count(timing.cycles, timing.repeat);
  // A speed over no distance has nothing to repeat for ever.
  const bool empty = cycles == Span::endless && duration == 0 && gap == 0;
  return make_span(timing.delay.ticks(), duration, gap, empty ? 1 : cycles, timing.repeat);
}

std::int64_t inner_ends_by(const Span& span, Ticks time) {
  const Ticks first = cycle_end(span, 0);
  if (time < first || span.cycles == 1) return 0;
  const Ticks period = period_of(span);
  return period == 0 ? span.cycles - 1 : std::min(plus(plus(time, -first) / period, 1), span.cycles - 1);
}

Weight weight_at(const Span& span, const Ease& ease, Phase phase) {
  const bool backwards = runs_backwards(span, phase.cycle);
  const bool swapped = swaps_ends(span, phase.cycle);
  const std::int64_t laps = laps_of(span, phase.cycle);
  switch (phase.part) {
    case Phase::Part::delay: return {eased(ease, 0, true), false};
    case Phase::Part::hold: return {eased(ease, backwards ? 0.f : 1.f, backwards), swapped, laps};
    default: return {eased(ease, progress_of(local_time(span, phase), span.inverse), false), swapped, laps};
  }
}

Weight weight_at(const Span& span, const Ease& ease, Time time) {
  const Phase phase = phase_at(span, time.ticks());
  // Under a negative delay the cycles reach back before time 0, where the before flag is set too.
  if (time < Time{} && phase.part == Phase::Part::cycle && !runs_backwards(span, phase.cycle)) {
    return {eased(ease, progress_of(phase.offset, span.inverse), true), swaps_ends(span, phase.cycle),
            laps_of(span, phase.cycle)};
  }
  return weight_at(span, ease, phase);
}

std::int64_t laps_at(const Span& span, Time time) {
  return span.repeat == Repeat::accumulate ? phase_at(span, time.ticks()).cycle : 0;
}

bool returning_at(const Span& span, Time time) {
  return comes_back(span.repeat) && phase_at(span, time.ticks()).cycle % 2 == 1;
}

double slope_at(const Span& span, const Ease& ease, Time time) {
  const Phase phase = phase_at(span, time.ticks());
  if (phase.part != Phase::Part::cycle || Access::curve(ease) == Curve::steps) return 0;

  double slope = 1;
  if (Access::curve(ease) != Curve::linear) {
    // The slope of the parabola through three samples, which stay off the ends: expo and elastic jump there.
    constexpr float step = 0x1p-9f;
    constexpr float margin = 0x1p-20f;
    const float progress = progress_of(local_time(span, phase), span.inverse);
    const float middle = std::clamp(progress, step + margin, 1 - step - margin);
    const double before = eased(ease, middle - step, false);
    const double here = eased(ease, middle, false);
    const double after = eased(ease, middle + step, false);
    slope = ((after - before) / 2 + (after - 2 * here + before) * ((progress - middle) / step)) / step;
  }
  const bool returning = comes_back(span.repeat) && phase.cycle % 2 == 1;
  return (returning ? -slope : slope) * span.inverse * Time::ticks_per_second;
}

}  // namespace detail

}  // namespace twixt
