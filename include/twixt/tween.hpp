#pragma once

#include <twixt/detail/rate.hpp>
#include <twixt/detail/span.hpp>
#include <twixt/mix.hpp>
#include <twixt/result.hpp>
#include <twixt/timing.hpp>

namespace twixt {

/// The motion from one value to another under a Timing. It holds its ends before and after.
///
/// With a Timing that fails its `validate()`, it holds `to` and takes no time.
template <class T>
class Tween {
  static_assert(detail::require_mix<T>() || true);  // NOLINT(readability-simplify-boolean-expr)

 public:
  /// Holds `T{}`.
  Tween() = default;

  /// From `from` to `to`.
  Tween(const T& from, const T& to, const Timing& timing) : from_(from), to_(to), timing_(timing) {
    const double distance = measure();
    valid_ = fault(distance) == nullptr;
    if (valid_) span_ = detail::make_span(timing, distance);
  }

  /// The value at a time.
  T at(Time time) const {
    if (!valid_) return to_;
    return detail::mix_ends(from_, to_, detail::weight_at(span_, timing_.ease, time), timing_.color_space);
  }

  /// The change a second at a time: zero while it holds, and for steps.
  Velocity<T> velocity_at(Time time) const {
    if constexpr (detail::require_differences<T>()) {
      using Algebra = detail::Algebra<T>;
      const double slope = detail::slope_at(span_, timing_.ease, time);
      const std::int64_t laps = detail::laps_at(span_, time);
      return Algebra::to_velocity(detail::mix_rate(detail::after_laps<T>(from_, to_, nullptr, laps),
                                                   detail::after_laps<T>(from_, to_, nullptr, laps + 1),
                                                   slope, [&] { return at(time); }),
                                  to_);
    } else {
      return to_;
    }
  }

  /// When it ends, delays included. Its end value is `at(total())`.
  Time total() const { return Time::from_ticks(span_.end > 0 ? span_.end : 0); }

  /// Fails for a bad Timing, or for an end that is not finite.
  Result<void> validate() const {
    if constexpr (Interpolable<T>) {
      if (!detail::Kind<T>::finite(from_)) return Error{"the start value is not finite"};
      if (!detail::Kind<T>::finite(to_)) return Error{"the end value is not finite"};
    }
    if (const char* why = fault(measure())) return Error{why};
    return {};
  }

  /// @name What it was made from
  /// @{
  const T& from() const { return from_; }
  const T& to() const { return to_; }
  const Timing& timing() const { return timing_; }
  /// @}

 private:
  const char* fault(double distance) const {
    if (!Differentiable<T> && timing_.repeat == Repeat::accumulate) return detail::cannot_accumulate;
    return detail::timing_fault(timing_, distance);
  }

  double measure() const {
    if constexpr (Interpolable<T>) {
      if (detail::has_speed(timing_)) return detail::distance(from_, to_);
    }
    return 0;
  }

  T from_{};
  T to_{};
  Timing timing_;
  detail::Span span_;
  bool valid_ = true;
};

}  // namespace twixt
