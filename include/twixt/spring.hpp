#pragma once

#include <twixt/detail/oscillator.hpp>
#include <twixt/detail/rate.hpp>
#include <twixt/detail/stopping.hpp>
#include <twixt/mix.hpp>
#include <twixt/result.hpp>
#include <twixt/time.hpp>

namespace twixt {

/// What a spring is made of.
struct SpringSettings {
  float stiffness = 170;  ///< The pull toward the target; above zero.
  float damping = 26;     ///< The drag; zero swings for ever.
  float mass = 1;         ///< Above zero.
  /// It is put at rest when its envelope has shrunk to this part of its first size; never with 0.
  float rest = 0.001f;
  /// Each coordinate stops where it first reaches its target, and so never passes it. The spring ends when
  /// the last has arrived. A type that mixes through its operators then starts at rest.
  bool stop_at_target = false;

  /// A spring by feel. `duration` is the length of one swing without damping, and about the time that
  /// it seems to take. `bounce` lies between -1 and 1: 0 is the fastest that does not overshoot, more
  /// bounces, and less creeps.
  static SpringSettings from_duration(Time duration, float bounce = 0);

  /// Fails for a setting that is not finite or is out of its range.
  Result<void> validate() const;

  /// True if all are the same.
  friend constexpr bool operator==(const SpringSettings&, const SpringSettings&) = default;
};

/// The motion of a damped spring. It is solved in closed form, so any step is stable.
///
/// With settings that fail their `validate()`, it holds `to` and takes no time.
template <class T>
class Spring {
  static constexpr bool usable = detail::require_differences<T>();
  using Algebra = detail::Algebra<T>;

 public:
  /// Holds `T{}`.
  Spring() : Spring(T{}, T{}) {}

  /// Released from `from` at rest.
  Spring(const T& from, const T& to, const SpringSettings& settings = {})
      : from_(from),
        to_(to),
        displacement_(between(to, from)),
        velocity_(between(to, to)),
        settings_(settings) {
    solve();
  }

  /// Released from `from` with a velocity, in units a second.
  Spring(const T& from, const T& to, const SpringSettings& settings, const Velocity<T>& velocity)
      : from_(from),
        to_(to),
        displacement_(between(to, from)),
        velocity_(detail::transferred(Algebra::from_velocity(velocity), from, to)),
        settings_(settings) {
    solve();
  }

  /// The value at a time: `from` until 0, and exactly `to` from total() on.
  T at(Time time) const {
    if constexpr (usable) {
      if (oscillator_.settles > 0 && time.ticks() <= 0) return from_;
      if (moving(time)) {
        return detail::Kind<T>::conform(Algebra::offset(to_, offset_at(time)), from_, to_);
      }
    }
    return to_;
  }

  /// The change a second at a time: zero before 0, and from total() on.
  Velocity<T> velocity_at(Time time) const {
    if (!moving(time)) return Algebra::to_velocity(between(to_, to_), to_);
    const detail::Delta<T> rate =
        detail::offset_rate(to_, respond(detail::velocity_response(oscillator_, time.ticks()), time),
                            [&] { return offset_at(time); });
    return Algebra::to_velocity(time.ticks() > 0 ? rate : detail::transferred(rate, to_, from_), to_);
  }

  /// When it is put at rest; see SpringSettings::rest and SpringSettings::stop_at_target.
  Time total() const { return Time::from_ticks(oscillator_.settles); }

  /// Fails for bad settings, or for a value that is not finite.
  Result<void> validate() const {
    if constexpr (usable) {
      if (!detail::Kind<T>::finite(from_)) return Error{"the start value is not finite"};
      if (!detail::Kind<T>::finite(to_)) return Error{"the end value is not finite"};
      if (!Algebra::finite(velocity_)) return Error{"the velocity is not finite"};
    }
    return settings_.validate();
  }

  /// @name What it was made from
  /// @{
  const T& from() const { return from_; }
  const T& to() const { return to_; }
  const SpringSettings& settings() const { return settings_; }
  /// @}

 private:
  friend struct detail::Access;

  static detail::Delta<T> between(const T& a, [[maybe_unused]] const T& b) {
    if constexpr (usable) {
      return Algebra::difference(a, b);
    } else {
      return a;
    }
  }

  void solve() {
    if constexpr (usable) {
      if (detail::spring_fault(settings_)) return;
      oscillator_ =
          detail::make_oscillator(settings_, Algebra::zero(displacement_) && Algebra::zero(velocity_));
      if (oscillator_.stops) detail::prepare_to_stop<T>(oscillator_, displacement_, velocity_);
    }
  }

  bool moving(Time time) const { return time.ticks() >= 0 && time.ticks() < oscillator_.settles; }

  detail::Delta<T> offset_at(Time time) const {
    return respond(detail::displacement_response(oscillator_, time.ticks()), time);
  }

  detail::Delta<T> respond([[maybe_unused]] detail::Response response, [[maybe_unused]] Time time) const {
    if constexpr (usable) {
      if (oscillator_.stops) {
        return detail::stopping_response<T>(displacement_, velocity_, response,
                                            detail::displacement_response(oscillator_, time.ticks()));
      }
      return Algebra::combine(displacement_, response.displacement, velocity_, response.velocity);
    } else {
      return velocity_;
    }
  }

  // The Animator lays these out itself for a spring of floats.
  T from_;
  T to_;
  detail::Delta<T> displacement_;
  detail::Delta<T> velocity_;
  SpringSettings settings_;
  detail::Oscillator oscillator_;
};

}  // namespace twixt
