#pragma once

// Finding one's way in a Span.

#include <twixt/detail/access.hpp>
#include <twixt/detail/span.hpp>

#include <cstdint>

namespace twixt::detail {

using Ticks = std::int64_t;

inline constexpr Ticks never = endless_ticks;

// Sums and products that saturate, and in which `never` stays never.
TWIXT_INLINE constexpr Ticks plus(Ticks a, Ticks b) {
  // Nearly all times are within 100 years of zero, which one test shows for both.
  constexpr std::uint64_t far_off = std::uint64_t{1} << 61;
  if (((static_cast<std::uint64_t>(a) + far_off) | (static_cast<std::uint64_t>(b) + far_off)) < 2 * far_off)
      [[likely]]
    return a + b;
  if (a == never || b == never || (b > 0 && a > never - b)) return never;
  return b < 0 && a < -never - b ? -never : a + b;
}
constexpr Ticks times(Ticks a, std::int64_t count) {
  const bool is_small =
      static_cast<std::uint64_t>(a) >> 40 == 0 && static_cast<std::uint64_t>(count) >> 22 == 0;
  return is_small ? a * count : multiply_ticks(a, count);
}

inline bool comes_back(Repeat repeat) { return repeat == Repeat::ping_pong || repeat == Repeat::mirror; }

// The number of cycles that a setting means.
inline std::int64_t cycle_count(Cycles cycles, Repeat repeat) {
  return cycles != Cycles{} ? Access::count(cycles) : comes_back(repeat) ? 2 : 1;
}

TWIXT_INLINE Ticks period_of(const Span& span) { return plus(span.duration, span.gap); }
TWIXT_INLINE Ticks total_of(const Span& span) { return span.end > 0 ? span.end : 0; }
inline Ticks cycle_start(const Span& span, std::int64_t cycle) {
  return plus(span.delay, times(period_of(span), cycle));
}
inline Ticks cycle_end(const Span& span, std::int64_t cycle) {
  return plus(cycle_start(span, cycle), span.duration);
}

TWIXT_INLINE Span make_span(Ticks delay, Ticks duration, Ticks gap, std::int64_t cycles, Repeat repeat) {
  Span span{delay, duration, gap, cycles, never, duration > 0 ? 1 / static_cast<double>(duration) : 0,
            repeat};
  if (cycles != Span::endless) span.end = cycles == 1 ? plus(delay, duration) : cycle_end(span, cycles - 1);
  return span;
}

inline bool runs_backwards(const Span& span, std::int64_t cycle) {
  return span.repeat == Repeat::ping_pong && cycle % 2 == 1;
}
inline bool swaps_ends(const Span& span, std::int64_t cycle) {
  return span.repeat == Repeat::mirror && cycle % 2 == 1;
}

inline std::int64_t laps_of(const Span& span, std::int64_t cycle) {
  return span.repeat == Repeat::accumulate ? cycle : 0;
}

// How many cycles have ended by this time, the last one not counted.
std::int64_t inner_ends_by(const Span& span, Ticks time);

// A point of a Span. A hold belongs to the cycle before it, and the delay to the first.
struct Phase {
  std::int64_t cycle = 0;
  Ticks offset = 0;  // into the cycle, up to its duration
  // `opening` is how playback asks for the start value itself, before even a cycle of no length.
  enum class Part : unsigned char { delay, cycle, hold, opening } part = Part::cycle;
};

inline Phase end_phase(const Span& span, std::int64_t cycle) {
  return {cycle, span.duration, Phase::Part::hold};
}

TWIXT_INLINE Phase phase_at(const Span& span, Ticks time) {
  if (time < span.delay) return {0, 0, Phase::Part::delay};
  if (time >= span.end && span.end != never) return end_phase(span, span.cycles - 1);
  Phase phase{0, plus(time, -span.delay)};
  if (const Ticks period = period_of(span); phase.offset >= period) {
    phase = {phase.offset / period, phase.offset % period};
  }
  return phase.offset >= span.duration ? end_phase(span, phase.cycle) : phase;
}

// How far a phase is into its cycle, in the direction that the cycle runs.
inline Ticks local_time(const Span& span, Phase phase) {
  return runs_backwards(span, phase.cycle) ? span.duration - phase.offset : phase.offset;
}

// The one definition of progress, which the kernels repeat.
inline float progress_of(Ticks offset, double inverse) {
  return static_cast<float>(static_cast<double>(offset) * inverse);
}

Weight weight_at(const Span& span, const Ease& ease, Phase phase);

}  // namespace twixt::detail
