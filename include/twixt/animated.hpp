#pragma once

#include <twixt/detail/course.hpp>
#include <twixt/detail/drag.hpp>
#include <twixt/detail/rate.hpp>
#include <twixt/detail/stopping.hpp>
#include <twixt/fling.hpp>
#include <twixt/mix.hpp>
#include <twixt/result.hpp>
#include <twixt/spring.hpp>
#include <twixt/timing.hpp>

#include <type_traits>

namespace twixt {

/// A value that carries its own animation.
///
/// It holds no pointer, needs no Animator and never allocates, so it may live in a `std::vector`, and
/// copying it saves its state. Only update(), set() and drag_to() change the value: a new target never makes
/// it jump. Asking for the target that it already has changes nothing, so that may be done every frame (a
/// type that brings its own `mix` needs `==` for that). A call that fails changes nothing.
template <class T>
class Animated {
  static constexpr bool usable = detail::require_mix<T>();
  using Algebra = detail::Algebra<T>;
  using Mode = detail::Course::Mode;

 public:
  /// At rest on `T{}`.
  Animated() : Animated(T{}) {}
  /// At rest on a value.
  Animated(const T& value) : value_(value), from_(value), target_(value), drift_(at_rest(value)) {}

  /// Tweens from the present value. Fails for a value that is not finite, or a bad Timing.
  Result<void> to(const T& target, const Timing& timing) {
    if constexpr (usable) {
      const double distance = measure(target, timing);
      if (const char* fault = fault_of(target, detail::Course::fault(Mode::tween, timing, distance))) {
        return Error{fault};
      }
      if (!Differentiable<T> && timing.repeat == Repeat::accumulate) return Error{detail::cannot_accumulate};
      if (detail::Kind<T>::equal(target, target_)) return {};
      aim(target);
      course_.start(Mode::tween, timing, distance);
    }
    return {};
  }

  /// Keeps the present velocity and curves toward the target, so it may overshoot, but lands on time.
  /// With no ease it comes to rest gently; with one, it blends into that ease. Fails as to() does, and
  /// for more than one cycle or a negative delay.
  Result<void> steer_to(const T& target, const Timing& timing) {
    if constexpr (detail::require_differences<T>()) {
      const double distance = measure(target, timing);
      if (const char* fault = fault_of(target, detail::Course::fault(Mode::steer, timing, distance))) {
        return Error{fault};
      }
      if (detail::Kind<T>::equal(target, target_)) return {};
      release(target);
      course_.start(Mode::steer, timing, distance);
    }
    return {};
  }

  /// Keeps the present velocity and moves as a Spring. Fails for a value that is not finite, or bad settings.
  Result<void> spring_to(const T& target, const SpringSettings& settings = {}) {
    if constexpr (detail::require_differences<T>()) {
      if (const char* fault = fault_of(target, detail::spring_fault(settings))) return Error{fault};
      if (detail::Kind<T>::equal(target, target_)) return {};
      release(target);
      course_.start(settings, Algebra::zero(drift_.displacement) && Algebra::zero(drift_.velocity));
      if (settings.stop_at_target) {
        detail::prepare_to_stop<T>(course_.oscillator(), drift_.displacement, drift_.velocity);
      }
    }
    return {};
  }

  /// Tweens from the present value to the target that it already has. It changes nothing unless that ends
  /// sooner, so it may be called every frame. Fails for a bad Timing.
  Result<void> hurry(const Timing& timing) {
    if constexpr (usable) {
      const double distance = measure(target_, timing);
      if (const char* fault = fault_of(target_, detail::Course::fault(Mode::tween, timing, distance))) {
        return Error{fault};
      }
      if (done() || course_.mode() == Mode::drag) return {};
      detail::Course quicker;
      quicker.start(Mode::tween, timing, distance);
      if (quicker.left() >= course_.left()) return {};
      from_ = value_;
      course_ = quicker;
    }
    return {};
  }

  /// Jumps to where a finger is, `dt` after the last such call, and measures its velocity over the last 50 ms
  /// or so. A fling(), spring_to() or steer_to() goes on with that velocity. update() may be called as well:
  /// the drag ends, at rest, when it has let `dt` and 100 ms more pass.
  /// Fails for a value that is not finite, or a `dt` that update() would refuse.
  Result<void> drag_to(const T& value, Time dt) {
    if constexpr (detail::require_differences<T>()) {
      if (const char* fault = fault_of(value, detail::Course{}.advance(dt))) return Error{fault};
      const bool goes_on = course_.mode() == Mode::drag;
      detail::DragMeter meter = meter_;
      const detail::DragMeter::Update next = goes_on ? meter.step(dt) : meter.start(dt);
      const Drift before = goes_on ? drift_ : at_rest(value_);
      const auto sum = [&](const detail::DragMeter::Weights& weights) {
        const detail::Delta<T> change =
            Algebra::combine(weighed(before, weights), 1, Algebra::difference(value_, value), weights.step);
        return detail::transferred(change, value_, value);
      };
      const Drift after{sum(next.recent), sum(next.earlier)};
      if (!Algebra::finite(after.displacement) || !Algebra::finite(after.velocity)) {
        return Error{"the drag's velocity is not finite"};
      }
      drift_ = after;
      meter_ = meter;
      target_ = value;
      value_ = target_;
      course_.start_drag(dt + detail::DragMeter::memory);
    }
    return {};
  }

  /// Lets go: it moves as a Fling from the present value and velocity, and target() is where it will rest.
  /// Fails as that Fling's validate() does.
  template <class = void>  // so that an explicit instantiation for a type that cannot be flung leaves it out
  Result<void> fling(const FlingSettings<T>& settings = {}) {
    if constexpr (detail::require_flingable<T>()) {
      const detail::Delta<T> velocity = rate();
      if (const char* fault = axes_.fault(value_, velocity, settings)) return Error{fault};
      course_.start_fling(axes_.solve(value_, velocity, settings));
      aim(axes_.value(course_.oscillator(), detail::endless_ticks, value_));
    }
    return {};
  }

  /// Jumps to a value and rests there. Fails if it is not finite.
  Result<void> set(const T& value) {
    if constexpr (usable) {
      if (!detail::Kind<T>::finite(value)) return Error{"the value is not finite"};
    }
    target_ = value;
    value_ = target_;
    course_.stop();
    return {};
  }

  /// Lets time pass. Fails for a `dt` that is negative, endless or not valid.
  Result<void> update(Time dt) {
    if (const char* fault = course_.advance(dt)) return Error{fault};
    if (done()) return {};
    if constexpr (usable) value_ = sample();
    if (!course_.ended()) return {};
    // After going there and back it rests where it began, and may be sent there again.
    if constexpr (usable) {
      if (course_.accumulates() || detail::Kind<T>::equal(value_, from_)) target_ = value_;
    }
    course_.stop();
    return {};
  }

  /// The present value.
  const T& value() const { return value_; }
  /// The target that was last asked for; once a ping-pong has come back, where it rests.
  const T& target() const { return target_; }
  /// True while at rest, and not being dragged. Even an animation of no length ends only in an update().
  bool done() const { return course_.mode() == Mode::still; }

  /// The present change a second.
  Velocity<T> velocity() const {
    if constexpr (detail::require_differences<T>()) {
      return Algebra::to_velocity(rate(), value_);
    } else {
      return value_;
    }
  }

 private:
  friend struct detail::Access;

  // How a steer or a spring began, relative to its target. In a drag, the meter's `recent` and `earlier`.
  struct Drift {
    detail::Delta<T> displacement;
    detail::Delta<T> velocity;
  };
  struct NoDrift {};

  static auto at_rest([[maybe_unused]] const T& value) {
    if constexpr (Differentiable<T>) {
      const detail::Delta<T> zero = Algebra::difference(value, value);
      return Drift{zero, zero};
    } else {
      return NoDrift{};
    }
  }

  double measure(const T& target, const Timing& timing) const {
    return detail::has_speed(timing) ? detail::distance(value_, target) : 0;
  }

  const char* fault_of(const T& target, const char* other_fault) const {
    if (!detail::Kind<T>::finite(target)) return "the target is not finite";
    return detail::Kind<T>::finite(value_) ? other_fault : "the present value is not finite";
  }

  void aim(const T& target) {
    from_ = value_;
    target_ = target;
  }

  void release(const T& target) {
    Drift drift{Algebra::difference(target, value_), detail::transferred(rate(), value_, target)};
    if constexpr (std::is_integral_v<T>) {
      // The fraction that value_ has rounded away must go on too, or a target that moves every frame is lost.
      if (drifting()) {
        drift.displacement =
            Algebra::combine(Algebra::difference(target, target_), 1, respond(course_.response()), 1);
      }
    }
    drift_ = drift;
    aim(target);
  }

  bool drifting() const { return course_.mode() == Mode::steer || course_.mode() == Mode::spring; }

  detail::Delta<T> respond(detail::Response response) const {
    if (course_.mode() == Mode::spring && course_.oscillator().stops) {
      return detail::stopping_response<T>(drift_.displacement, drift_.velocity, response, course_.response());
    }
    return Algebra::combine(drift_.displacement, response.displacement, drift_.velocity, response.velocity);
  }

  static detail::Delta<T> weighed(const Drift& drag, const detail::DragMeter::Weights& weights) {
    return Algebra::combine(drag.displacement, weights.recent, drag.velocity, weights.earlier);
  }

  T sample() const {
    if (course_.mode() == Mode::drag) return value_;
    if constexpr (detail::Flingable<T>) {
      if (course_.mode() == Mode::fling) {
        if (!course_.begun() && !course_.ended()) return from_;
        return axes_.value(course_.oscillator(), course_.elapsed(), from_);
      }
    }
    if constexpr (Differentiable<T>) {
      if (drifting()) {
        if (course_.ended()) return target_;
        if (!course_.begun()) return from_;
        return detail::Kind<T>::conform(Algebra::offset(target_, respond(course_.response())), from_,
                                        target_);
      }
    }
    return detail::mix_ends(from_, target_, course_.weight(), course_.color_space());
  }

  detail::Delta<T> rate() const {
    if (done()) return Algebra::difference(value_, value_);
    if (course_.mode() == Mode::drag) return weighed(drift_, meter_.velocity());
    if constexpr (detail::Flingable<T>) {
      if (course_.mode() == Mode::fling) return axes_.rate(course_.oscillator(), course_.elapsed());
    }
    if (!drifting()) return detail::mix_rate(from_, target_, course_.slope(), [&] { return value_; });
    const detail::Delta<T> change = detail::offset_rate(target_, respond(course_.response_rate()),
                                                        [&] { return respond(course_.response()); });
    return course_.begun() ? change : detail::transferred(change, target_, value_);
  }

  T value_;
  T from_;
  T target_;
  std::conditional_t<Differentiable<T>, Drift, NoDrift> drift_;
  detail::Course course_;
  detail::DragMeter meter_;
  detail::FlingAxes<T> axes_;
};

}  // namespace twixt
