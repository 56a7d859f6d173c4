#pragma once

// The part of a Fling that does not depend on the type of its value.

#include <twixt/detail/oscillator.hpp>
#include <twixt/time.hpp>

#include <cstdint>

namespace twixt::detail {

// The largest float, which a fling never reaches.
inline constexpr double no_bound = 0x1.fffffep127;

// One coordinate, solved. It coasts as from - gap + (gap + pull t) e^(-t / decay), and may then spring to a
// bound.
struct FlingAxis {
  double from = 0;
  double gap = 0;             // from where the coast would end, to `from`
  double pull = 0;            // 0 unless a snap draws it further on, or back
  double decay = 0;           // seconds
  double rest = 0;            // the end of the coast, or a bound
  std::int64_t handover = 0;  // ticks until the spring takes over; `end` if none does
  std::int64_t end = 0;
};

// A FlingSettings as coordinates, `count` of each.
struct FlingRules {
  Time decay;
  const SpringSettings* spring;
  const double* low;
  const double* high;
  const double* snap;
  int count;
};

// Null, or what is wrong.
const char* fling_fault(const FlingRules& rules);
const char* fling_fault(const FlingRules& rules, const double* from, const double* velocity);

// Fills `axes`, and gives the spring that they share, which settles when the last of them ends.
// The arguments must have no fault.
Oscillator solve_fling(FlingAxis* axes, const FlingRules& rules, const double* from, const double* velocity);

// For `ticks` of 0 or more.
void fling_values(double* out, const FlingAxis* axes, int count, const Oscillator& spring,
                  std::int64_t ticks);
void fling_rates(double* out, const FlingAxis* axes, int count, const Oscillator& spring, std::int64_t ticks);

}  // namespace twixt::detail
