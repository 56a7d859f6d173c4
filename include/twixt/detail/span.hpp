#pragma once

#include <twixt/mix.hpp>
#include <twixt/timing.hpp>

#include <cstdint>

namespace twixt::detail {

// Where the cycles of a Timing lie, in ticks.
struct Span {
  static constexpr std::int64_t endless = INT64_MAX;

  std::int64_t delay = 0;
  std::int64_t duration = 0;
  std::int64_t gap = 0;
  std::int64_t cycles = 1;
  std::int64_t end = 0;  // of the last cycle; negative if a negative delay skips them all
  double inverse = 0;    // of the duration
  Repeat repeat = Repeat::restart;
};

// How far between its ends a tween is. On the way back of a mirror the ends are swapped.
struct Weight {
  float value = 0;
  bool swapped = false;
  std::int64_t laps = 0;  // the cycles before this one, if they accumulate
};

// Where an accumulating tween is after that many cycles. The amount of a `by` is more exact than the
// difference of its ends; it may be null.
template <class T>
T after_laps(const T& from, const T& to, const T* amount, std::int64_t laps) {
  if (laps <= 1) return laps == 0 ? from : to;
  return amount ? Kind<T>::repeat(from, Kind<T>::zero(*amount), *amount, laps)
                : Kind<T>::repeat(from, from, to, laps);
}

// The value of a tween.
template <class T>
T mix_ends(const T& from, const T& to, Weight weight, ColorSpace space,
           [[maybe_unused]] const T* amount = nullptr) {
  if constexpr (Differentiable<T>) {
    if (weight.laps != 0) {
      return mix(after_laps(from, to, amount, weight.laps), after_laps(from, to, amount, weight.laps + 1),
                 weight.value, space);
    }
  }
  return weight.swapped ? mix(to, from, weight.value, space) : mix(from, to, weight.value, space);
}

inline constexpr const char* cannot_accumulate =
    "Repeat::accumulate needs differences, and this type only mixes";

// Null, or what is wrong with the timing. `distance` matters only if it has a speed.
const char* timing_fault(const Timing& timing, double distance = 0);

// The timing must have no fault.
Span make_span(const Timing& timing, double distance);

Weight weight_at(const Span& span, const Ease& ease, Time time);

// The change of weight a second, from the first end toward the second.
double slope_at(const Span& span, const Ease& ease, Time time);

// Weight::laps at a time.
std::int64_t laps_at(const Span& span, Time time);

// True from the start of a cycle that comes back until the start of the next.
bool returning_at(const Span& span, Time time);

// Whether a speed is set, judged by the library: under -ffast-math NaN may compare equal to zero.
bool has_speed(const Timing& timing);

}  // namespace twixt::detail
