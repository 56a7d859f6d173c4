#pragma once

#include <twixt/detail/config.hpp>
#include <twixt/detail/ticks.hpp>

#include <compare>
#include <cstdint>
#include <type_traits>

// libstdc++ keeps durations and their literals in a header that compiles six times as fast as <chrono>.
#if defined(__GLIBCXX__) && __has_include(<bits/chrono.h>)
#include <bits/chrono.h>
#else
#include <chrono>
#endif

namespace twixt {

/// An instant or a span of time: a signed 64-bit count of 1/705,600,000 s, which reaches 414 years.
///
/// The tick divides a millisecond and a frame at 24, 25, 30, 50, 60, 90, 120, 144 or 240 Hz exactly.
/// Arithmetic saturates at plus or minus endless(), and an operand that is not valid() gives a result
/// that is not.
class Time {
 public:
  /// Ticks in one second.
  static constexpr std::int64_t ticks_per_second = 705'600'000;

  /// Zero.
  TWIXT_INLINE constexpr Time() = default;

  /// From any `std::chrono::duration`, to the nearest tick.
  template <class Rep, class Period>
  TWIXT_INLINE constexpr Time(std::chrono::duration<Rep, Period> duration) {
    using Ticks = std::ratio_multiply<Period, std::ratio<ticks_per_second>>;
    if constexpr (!std::is_integral_v<Rep>) {
      ticks_ = detail::scale_ticks(static_cast<double>(duration.count()), Ticks::num, Ticks::den);
    } else if constexpr (Ticks::den == 1) {
      constexpr std::int64_t most = detail::endless_ticks / Ticks::num;
      const std::int64_t count = detail::saturate(duration.count());
      ticks_ = count > most    ? detail::endless_ticks
               : count < -most ? -detail::endless_ticks
                               : count * Ticks::num;
    } else {
      const std::int64_t count = detail::saturate(duration.count());
      const std::int64_t part = count % Ticks::den * Ticks::num;
      const std::int64_t rounded = (part + (part < 0 ? -Ticks::den : Ticks::den) / 2) / Ticks::den;
      ticks_ = (from_ticks(Ticks::num) * (count / Ticks::den) + from_ticks(rounded)).ticks_;
    }
  }

  /// From a count of ticks.
  TWIXT_INLINE static constexpr Time from_ticks(std::int64_t ticks) {
    Time time;
    time.ticks_ = ticks;
    return time;
  }
  /// Later than every other time.
  static constexpr Time endless() { return from_ticks(detail::endless_ticks); }

  /// The count of ticks.
  TWIXT_INLINE constexpr std::int64_t ticks() const { return ticks_; }
  /// In seconds: infinity if endless, and NaN if not valid.
  double seconds() const;
  /// False for a time made from NaN, and for `endless() - endless()`.
  constexpr bool valid() const { return ticks_ != detail::invalid_ticks; }

  /// @name Comparison and arithmetic
  /// A product or quotient is rounded to the nearest tick.
  /// @{
  friend constexpr bool operator==(Time, Time) = default;
  friend constexpr std::strong_ordering operator<=>(Time a, Time b) { return a.ticks_ <=> b.ticks_; }

  constexpr Time operator-() const { return valid() ? from_ticks(-ticks_) : *this; }
  friend constexpr Time operator+(Time a, Time b) {
    if (!a.finite() || !b.finite()) {
      if (!a.valid() || !b.valid() || a == -b) return from_ticks(detail::invalid_ticks);
      return a.finite() ? b : a;
    }
    if (b.ticks_ > 0 && a.ticks_ > detail::endless_ticks - b.ticks_) return endless();
    if (b.ticks_ < 0 && a.ticks_ < -detail::endless_ticks - b.ticks_) return -endless();
    return from_ticks(a.ticks_ + b.ticks_);
  }
  friend constexpr Time operator-(Time a, Time b) { return a + -b; }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  constexpr Time operator*(Number factor) const {
    if (!valid()) return *this;
    if constexpr (std::is_integral_v<Number>) {
      return from_ticks(detail::multiply_ticks(ticks_, detail::saturate(factor)));
    } else {
      return scaled(factor, 1);
    }
  }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  friend constexpr Time operator*(Number factor, Time time) {
    return time * factor;
  }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  constexpr Time operator/(Number divisor) const {
    return valid() ? scaled(1, divisor) : *this;
  }

  constexpr Time& operator+=(Time other) { return *this = *this + other; }
  constexpr Time& operator-=(Time other) { return *this = *this - other; }
  /// @}

 private:
  constexpr bool finite() const { return ticks_ > -detail::endless_ticks && ticks_ < detail::endless_ticks; }

  constexpr Time scaled(detail::Factor times, detail::Factor per) const {
    // Any part of an endless time is endless, so it is scaled as if it were vast.
    constexpr double vast = 1e150;
    const auto amount = finite() ? detail::Factor(ticks_) : detail::Factor(ticks_ > 0 ? vast : -vast);
    return from_ticks(detail::scale_ticks(amount, times, per));
  }

  std::int64_t ticks_ = 0;
};

/// A number of seconds, to the nearest tick. Infinity gives Time::endless(); NaN is not valid.
constexpr Time seconds(double count) {
  return Time::from_ticks(detail::scale_ticks(count, Time::ticks_per_second, 1));
}

/// A number of frames at a frame rate, to the nearest tick. Not valid unless the rate is above zero.
constexpr Time frames(std::int64_t count, double per_second) {
  if (!(per_second > 0)) return Time::from_ticks(detail::invalid_ticks);
  return Time::from_ticks(detail::scale_ticks(count, Time::ticks_per_second, per_second));
}

}  // namespace twixt
