#pragma once

// Springs that stop at their target, for Spring and Animated.

#include <twixt/detail/delta.hpp>
#include <twixt/detail/oscillator.hpp>

namespace twixt::detail {

// Readies a spring that `stops`. Nothing can tell when a type with no coordinates passes its target, unless
// it starts at rest, so that is how it starts.
template <class T>
void prepare_to_stop(Oscillator& oscillator, const Delta<T>& displacement, Delta<T>& velocity) {
  if constexpr (HasCoordinates<T>) {
    settle_on_arrival(oscillator, displacement.values, velocity.values, Algebra<T>::size);
  } else {
    velocity = Algebra<T>::difference(displacement, displacement);
    const double whole = Algebra<T>::zero(displacement) ? 0 : 1;
    const double none = 0;
    settle_on_arrival(oscillator, &whole, &none, 1);
  }
}

// What a response makes of the start of a spring that `stops`. `at` is its displacement_response at that
// time.
template <class T>
Delta<T> stopping_response(const Delta<T>& displacement, const Delta<T>& velocity, Response response,
                           Response at) {
  if constexpr (HasCoordinates<T>) {
    Delta<T> out = Algebra<T>::combine(displacement, response.displacement, velocity, response.velocity);
    zero_arrived(out.values, displacement.values, velocity.values, at, Algebra<T>::size);
    return out;
  } else {
    const double whole = 1;
    const double none = 0;
    zero_arrived(&response.displacement, &whole, &none, at, 1);
    return scaled<T>(displacement, response.displacement);
  }
}

}  // namespace twixt::detail
