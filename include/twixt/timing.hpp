#pragma once

#include <twixt/ease.hpp>
#include <twixt/result.hpp>
#include <twixt/time.hpp>
#include <twixt/types.hpp>

#include <cstdint>
#include <type_traits>

namespace twixt {

/// How many times something plays in all: an `int`, or twixt::endless. Left unset it is once, or
/// there and back if the Repeat comes back.
class Cycles {
 public:
  /// Unset.
  TWIXT_INLINE constexpr Cycles() = default;
  /// That many, one or more.
  constexpr Cycles(int count) : count_(count) {}
  /// @cond
  struct Endless {};
  constexpr explicit Cycles(Endless) : count_(INT64_MAX) {}
  /// @endcond

  /// True for the same count, or if both are endless or both unset.
  friend constexpr bool operator==(Cycles, Cycles) = default;

 private:
  friend struct detail::Access;

  static constexpr std::int64_t unset = INT64_MIN;
  std::int64_t count_ = unset;
};

/// Cycles without end.
inline constexpr Cycles endless{Cycles::Endless{}};

/// What the cycles after the first do.
enum class Repeat : unsigned char {
  restart,     ///< The same as the first.
  ping_pong,   ///< Every second one runs time backwards.
  mirror,      ///< Every second one comes back with the same ease as it went.
  accumulate,  ///< Each starts where the last one ended. The type must be Differentiable.
};

/// How a tween spends its time. It follows the Web Animations model, with both fills.
struct Timing {
  Time duration{};                  ///< Of one cycle.
  Ease ease{};                      ///< Within each cycle.
  Time delay{};                     ///< Once, before the first cycle. If negative, it starts part-way in.
  Cycles cycles{};                  ///< Plays in all. One leg of a ping-pong is one cycle.
  Repeat repeat = Repeat::restart;  ///< What the cycles after the first do.
  Time cycle_delay{};               ///< Holds between cycles.
  /// Units a second (degrees for an Angle or a Quat). If set, the duration is distance / speed.
  float speed = 0;
  ColorSpace color_space = ColorSpace::oklab;  ///< Where colours mix.

  /// Fails for a time that is invalid or endless, a negative duration, cycle delay or speed, fewer than
  /// one cycle, endless cycles of no length, or a bad ease.
  Result<void> validate() const;
};

namespace detail {

// A bare duration will do for a Timing.
template <class When>
concept TimingOrDuration =
    std::is_convertible_v<const When&, Timing> || std::is_convertible_v<const When&, Time>;

TWIXT_INLINE const Timing& timing_of(const Timing& timing) {
  return timing;  // NOLINT(bugprone-return-const-ref-from-parameter): it is used within the caller's
                  // expression
}
inline Timing timing_of(Time duration) { return {duration}; }

}  // namespace detail

}  // namespace twixt
