#pragma once

#include <twixt/detail/fling_axis.hpp>
#include <twixt/mix.hpp>
#include <twixt/result.hpp>
#include <twixt/spring.hpp>
#include <twixt/time.hpp>

#include <cstdint>

namespace twixt {

namespace detail {

template <class T>
concept Flingable = HasCoordinates<T> && Kind<T>::linear;

template <class T>
constexpr bool require_flingable() {
  constexpr bool flies = !Interpolable<T> || Flingable<T>;
  static_assert(flies,
                "twixt: a fling needs a float, a double, an Angle, a vector, or Fields of those. "
                "For whole numbers, fling a float and round it");
  return require_mix<T>() && Flingable<T>;
}

// A T with this number in every coordinate.
template <class T>
T filled_with([[maybe_unused]] double number) {
  if constexpr (Flingable<T>) {
    Delta<T> all;
    for (double& value : all.values) value = number;
    return Algebra<T>::to_velocity(all, T{});
  } else {
    return T{};
  }
}

template <class T>
class FlingRulesOf;

}  // namespace detail

/// How a Fling slows down, and where it may rest. Each coordinate has its own bounds and snap.
template <class T>
struct FlingSettings {
  /// In this time it loses all but 1/e of its speed, so it travels `velocity * decay` in all. Above zero.
  Time decay = std::chrono::milliseconds{325};
  T low = detail::filled_with<T>(-detail::no_bound);  ///< The lower bound; none by default, or if infinite.
  T high = detail::filled_with<T>(detail::no_bound);  ///< The upper bound; none by default, or if infinite.
  T snap = detail::filled_with<T>(0);                 ///< It rests on a multiple of this; 0 for anywhere.
  /// What takes over at a bound. With `stop_at_target` the bounds are walls.
  SpringSettings spring{.rest = 0.0001f};

  /// Fails for a decay that is not above zero and finite, a bound that is NaN, `low` above `high`,
  /// a snap that is negative or not finite, or a bad spring.
  Result<void> validate() const {
    if constexpr (detail::require_flingable<T>()) {
      if (const char* fault = detail::fling_fault(detail::FlingRulesOf<T>(*this).rules()))
        return Error{fault};
    }
    return {};
  }
};

namespace detail {

template <class T>
class FlingRulesOf {
 public:
  explicit FlingRulesOf(const FlingSettings<T>& settings)
      : settings_(settings),
        low_(Algebra<T>::from_velocity(settings.low)),
        high_(Algebra<T>::from_velocity(settings.high)),
        snap_(Algebra<T>::from_velocity(settings.snap)) {}

  FlingRules rules() const {
    return {settings_.decay, &settings_.spring, low_.values, high_.values, snap_.values, Algebra<T>::size};
  }

 private:
  const FlingSettings<T>& settings_;
  Delta<T> low_;
  Delta<T> high_;
  Delta<T> snap_;
};

// The axes of a fling, for Fling and Animated. It is empty for a type that cannot be flung.
template <class T>
struct FlingAxes {};

template <Flingable T>
struct FlingAxes<T> {
  static constexpr int size = Algebra<T>::size;

  static const char* fault(const T& from, const Delta<T>& velocity, const FlingSettings<T>& settings) {
    return fling_fault(FlingRulesOf<T>(settings).rules(), Algebra<T>::from_velocity(from).values,
                       velocity.values);
  }

  Oscillator solve(const T& from, const Delta<T>& velocity, const FlingSettings<T>& settings) {
    return solve_fling(axes, FlingRulesOf<T>(settings).rules(), Algebra<T>::from_velocity(from).values,
                       velocity.values);
  }

  // `like` gives the members that are not animated.
  T value(const Oscillator& spring, std::int64_t ticks, const T& like) const {
    Delta<T> out;
    fling_values(out.values, axes, size, spring, ticks);
    return Algebra<T>::to_velocity(out, like);
  }

  Delta<T> rate(const Oscillator& spring, std::int64_t ticks) const {
    Delta<T> out;
    fling_rates(out.values, axes, size, spring, ticks);
    return out;
  }

  FlingAxis axes[static_cast<unsigned>(size)];
};

}  // namespace detail

/// The coasting of something that was thrown, such as a list under a finger.
///
/// Each coordinate moves as `from + velocity * decay * (1 - e^(-t / decay))`. At a bound, or from a start
/// beyond one, a spring takes over with its velocity and rests on that bound.
/// If it fails its validate(), it holds `from` and takes no time.
template <class T>
class Fling {
  static constexpr bool usable = detail::require_flingable<T>();
  using Algebra = detail::Algebra<T>;

 public:
  /// Holds `T{}`.
  Fling() : Fling(T{}, detail::filled_with<T>(0)) {}

  /// Thrown from `from` with a velocity, in units a second.
  Fling(const T& from, const T& velocity, const FlingSettings<T>& settings = {})
      : from_(from), velocity_(velocity), to_(from), settings_(settings) {
    if constexpr (usable) {
      if (fault()) return;
      spring_ = axes_.solve(from, Algebra::from_velocity(velocity), settings);
      to_ = axes_.value(spring_, detail::endless_ticks, from);
    }
  }

  /// The value at a time: `from` until 0, and exactly to() from total() on.
  T at(Time time) const {
    if constexpr (usable) {
      if (spring_.settles > 0 && time.ticks() <= 0) return from_;
      if (moving(time)) return axes_.value(spring_, time.ticks(), from_);
    }
    return to_;
  }

  /// The change a second at a time: zero before 0, and from total() on.
  T velocity_at([[maybe_unused]] Time time) const {
    if constexpr (usable) {
      return Algebra::to_velocity(moving(time) ? axes_.rate(spring_, time.ticks()) : detail::Delta<T>{},
                                  from_);
    } else {
      return velocity_;
    }
  }

  /// When it is put at rest: after about nine decays, with 1/10,000 of its way left, or when its spring is.
  Time total() const { return Time::from_ticks(spring_.settles); }

  /// Where it comes to rest.
  const T& to() const { return to_; }

  /// Fails for bad settings, or for a start, a velocity or a resting point that is not finite or beyond 1e30.
  Result<void> validate() const {
    if constexpr (usable) {
      if (const char* why = fault()) return Error{why};
    }
    return {};
  }

  /// @name What it was made from
  /// @{
  const T& from() const { return from_; }
  const T& velocity() const { return velocity_; }
  const FlingSettings<T>& settings() const { return settings_; }
  /// @}

 private:
  const char* fault() const { return axes_.fault(from_, Algebra::from_velocity(velocity_), settings_); }
  bool moving(Time time) const { return time.ticks() >= 0 && time.ticks() < spring_.settles; }

  T from_;
  T velocity_;
  T to_;
  FlingSettings<T> settings_;
  detail::FlingAxes<T> axes_;
  detail::Oscillator spring_;
};

}  // namespace twixt
