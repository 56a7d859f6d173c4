#pragma once

#include <twixt/time.hpp>

#include <cstdint>

namespace twixt {

struct SpringSettings;

namespace detail {

// A spring's settings, solved. It does not depend on the values, so any type can use it.
struct Oscillator {
  std::int64_t settles = 0;  // ticks until it is put at rest
  double turns = 0;          // of the swing, a tick; 0 if it does not swing
  float decay = 0;           // of the envelope, a second
  float spread = 0;          // if it swings, 1 / its angular frequency; else the gap between its two decays
  float stiffness = 0;       // over the mass
  bool stops = false;        // each coordinate stays on its target once it gets there
};

// What the first displacement and the first velocity each count for, at some later time.
struct Response {
  double displacement = 0;
  double velocity = 0;
};

// Null, or what is wrong with the settings.
const char* spring_fault(const SpringSettings& settings);

// The settings must have no fault. A `still` spring starts at rest on its target.
Oscillator make_oscillator(const SpringSettings& settings, bool still);

Response displacement_response(const Oscillator& oscillator, std::int64_t ticks);
Response velocity_response(const Oscillator& oscillator, std::int64_t ticks);

// These are for one that `stops`, and take the coordinates of its first displacement and velocity.

// Makes it settle when the last coordinate reaches its target, if that is sooner.
void settle_on_arrival(Oscillator& oscillator, const double* displacement, const double* velocity, int count);
// Zeroes the values of the coordinates that have arrived by the time of a displacement_response.
void zero_arrived(double* values, const double* displacement, const double* velocity, Response at, int count);

}  // namespace detail

}  // namespace twixt
