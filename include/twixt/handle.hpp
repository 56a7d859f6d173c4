#pragma once

#include <twixt/detail/config.hpp>

#include <cstdint>
#include <type_traits>

namespace twixt {

namespace detail {
struct Access;
}

/// Names one animation of the Animator that made it. The default one is dead.
///
/// A dead one never comes back to life, however often its slot is reused, except through
/// Animator::restore. To another Animator it is dead; see AnimatorSettings::identity.
class Handle {
 public:
  /// True if both name the same animation.
  friend constexpr bool operator==(Handle, Handle) = default;

 private:
  friend struct detail::Access;

  std::uint32_t slot_ = 0;
  std::uint32_t generation_ = 0;
};

/// A label for commands on many animations at once.
class Group {
 public:
  /// No group: it has no members.
  TWIXT_INLINE constexpr Group() = default;

  /// The group with this number, which may be an enumerator.
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  constexpr explicit Group(Number number) : number_(static_cast<std::uint64_t>(number)), set_(true) {}

  /// True for the same group.
  friend constexpr bool operator==(Group, Group) = default;

 private:
  friend struct detail::Access;

  std::uint64_t number_ = 0;
  bool set_ = false;
};

/// A label for animations that slow down and pause together, on top of their own rates and pauses.
class Subclock {
 public:
  /// None: the Animator's own clock.
  TWIXT_INLINE constexpr Subclock() = default;

  /// The subclock with this number, which may be an enumerator. It has nothing to do with that Group.
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  constexpr explicit Subclock(Number number) : number_(static_cast<std::uint64_t>(number)), set_(true) {}

  /// True for the same subclock.
  friend constexpr bool operator==(Subclock, Subclock) = default;

 private:
  friend struct detail::Access;

  std::uint64_t number_ = 0;
  bool set_ = false;
};

/// Why an animation ended.
enum class End : unsigned char {
  completed,  ///< It reached its end, or was finished.
  cancelled,  ///< It was cancelled.
  replaced,   ///< A newer one began on its target.
  /// Its accessor no longer finds its object. For a Task also: the Handle was dead, a Scope dropped it, or
  /// `finish` ended the wait.
  gone,
};

}  // namespace twixt
