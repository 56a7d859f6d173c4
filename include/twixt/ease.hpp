#pragma once

#include <twixt/callback.hpp>
#include <twixt/detail/config.hpp>
#include <twixt/detail/curve.hpp>
#include <twixt/result.hpp>

#include <string>
#include <string_view>

namespace twixt {

/// Where the jumps of ease::steps fall, as in CSS.
enum class Jump : unsigned char {
  start,  ///< At the start of each step.
  end,    ///< At the end of each step.
  none,   ///< Only between steps, so that both 0 and 1 are held.
  both,   ///< Between steps and at both ends.
};

/// Which end of an ease has its character.
enum class Side : unsigned char {
  in,      ///< The start.
  out,     ///< The end.
  in_out,  ///< Both.
};

/// A curve that turns even progress into eased progress. The functions and constants of twixt::ease make one.
///
/// It is a small value that owns what it needs, and copies may be used on different threads.
class Ease {
 public:
  /// The same as ease::linear.
  TWIXT_INLINE constexpr Ease() = default;
  /// @cond
  constexpr explicit Ease(detail::Curve curve) : curve_(curve) {}

  TWIXT_INLINE constexpr Ease(const Ease& other) : curve_(other.curve_), data_(other.data_) {
    if (curve_ >= detail::Curve::first_shared) share();
  }
  constexpr Ease& operator=(const Ease& other) {
    if (curve_ >= detail::Curve::first_shared || other.curve_ >= detail::Curve::first_shared) {
      assign_shared(other);
    } else {
      curve_ = other.curve_;
      data_ = other.data_;
    }
    return *this;
  }
  TWIXT_INLINE constexpr ~Ease() {
    if (curve_ >= detail::Curve::first_shared) release();
  }
  /// @endcond

  /// The eased progress at `t`, which is clamped to [0, 1]. NaN counts as 0.
  float operator()(float t) const;

  /// Fails for parameters that make no sense, such as zero steps. Such an ease acts as linear, and
  /// a Timing that holds it is refused.
  Result<void> validate() const;

  /// True for the same curve with the same parameters. A custom ease equals only its copies.
  bool operator==(const Ease& other) const;

 private:
  friend struct detail::Access;

  void share();
  void release();
  void assign_shared(const Ease& other);

  detail::Curve curve_ = detail::Curve::linear;
  detail::CurveData data_{};
};

/// Text that ease::parse turns back into the same ease; "custom" for one made by ease::custom.
std::string to_string(const Ease& ease);

/// The named eases, and the functions that make the others.
namespace ease {

/// Even progress.
inline constexpr Ease linear{};

/// @name The curves of easings.net
/// Each gives exactly 0 and 1 at its ends.
/// @{
inline constexpr Ease in_sine{detail::Curve::in_sine};
inline constexpr Ease out_sine{detail::Curve::out_sine};
inline constexpr Ease in_out_sine{detail::Curve::in_out_sine};
inline constexpr Ease in_quad{detail::Curve::in_quad};
inline constexpr Ease out_quad{detail::Curve::out_quad};
inline constexpr Ease in_out_quad{detail::Curve::in_out_quad};
inline constexpr Ease in_cubic{detail::Curve::in_cubic};
inline constexpr Ease out_cubic{detail::Curve::out_cubic};
inline constexpr Ease in_out_cubic{detail::Curve::in_out_cubic};
inline constexpr Ease in_quart{detail::Curve::in_quart};
inline constexpr Ease out_quart{detail::Curve::out_quart};
inline constexpr Ease in_out_quart{detail::Curve::in_out_quart};
inline constexpr Ease in_quint{detail::Curve::in_quint};
inline constexpr Ease out_quint{detail::Curve::out_quint};
inline constexpr Ease in_out_quint{detail::Curve::in_out_quint};
inline constexpr Ease in_expo{detail::Curve::in_expo};
inline constexpr Ease out_expo{detail::Curve::out_expo};
inline constexpr Ease in_out_expo{detail::Curve::in_out_expo};
inline constexpr Ease in_circ{detail::Curve::in_circ};
inline constexpr Ease out_circ{detail::Curve::out_circ};
inline constexpr Ease in_out_circ{detail::Curve::in_out_circ};
inline constexpr Ease in_back{detail::Curve::in_back};
inline constexpr Ease out_back{detail::Curve::out_back};
inline constexpr Ease in_out_back{detail::Curve::in_out_back};
inline constexpr Ease in_elastic{detail::Curve::in_elastic};
inline constexpr Ease out_elastic{detail::Curve::out_elastic};
inline constexpr Ease in_out_elastic{detail::Curve::in_out_elastic};
inline constexpr Ease in_bounce{detail::Curve::in_bounce};
inline constexpr Ease out_bounce{detail::Curve::out_bounce};
inline constexpr Ease in_out_bounce{detail::Curve::in_out_bounce};
/// @}

/// The CSS curve of that name. `x1` and `x2` lie in [0, 1].
Ease cubic_bezier(float x1, float y1, float x2, float y2);

/// The CSS staircase of that name. It needs one step or more, and two with Jump::none.
Ease steps(int count, Jump jump = Jump::end);

/// A back ease with a chosen pull. The named ones have 1.70158, which overshoots by a tenth.
Ease back(Side side, float overshoot);

/// An elastic ease with a chosen swing. `amplitude` is 1 or more, and `period` is the part of the
/// whole that one swing takes. The named ones have 1 and 0.3 (0.45 for in_out).
Ease elastic(Side side, float amplitude, float period);

/// Your own curve, which must be a pure function of `t`. Making it allocates; copies share it.
Ease custom(Callback<float(float)> curve);

/// Reads CSS Easing Level 2 without `calc()`; the named curves, spelt as `easeOutCubic`, `out_cubic`,
/// `out-cubic`, `OutCubic` or `cubicOut`; and `out_back(2.5)` or `out_elastic(1.2, 0.4)`.
/// It also reads the names of GSAP, DOTween, tween.js and Motion, such as `power2.out`, as the curves that
/// they are there. An unknown or ambiguous name is an error that suggests the nearest one.
Result<Ease> parse(std::string_view text);

}  // namespace ease

}  // namespace twixt
