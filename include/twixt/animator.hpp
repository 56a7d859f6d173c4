#pragma once

#include <twixt/callback.hpp>
#include <twixt/detail/erased.hpp>
#include <twixt/handle.hpp>
#include <twixt/motion.hpp>
#include <twixt/result.hpp>
#include <twixt/scope.hpp>
#include <twixt/settings.hpp>
#include <twixt/snapshot.hpp>
#include <twixt/spring.hpp>
#include <twixt/task.hpp>
#include <twixt/timing.hpp>
#include <twixt/tween.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <type_traits>

namespace twixt {

class Timeline;

/// Plays animations on one clock, writes their values to targets, and fires their events in time order.
///
/// A target must stay at its address while it is animated. When an animation begins, it replaces the
/// older ones on the same address and size. Callbacks and setters may do anything to the Animator but
/// update, save, restore or destroy it. A call that is refused changes nothing, gives a dead Handle or
/// `false`, and tells AnimatorSettings::on_error. Use an Animator on one thread at a time.
class Animator {
 public:
  /// With default settings. It allocates nothing until it is used.
  Animator();
  /// With these settings.
  explicit Animator(const AnimatorSettings& settings);
  /// Drops its animations, and calls none of their callbacks.
  ~Animator();

  Animator(const Animator&) = delete;
  Animator& operator=(const Animator&) = delete;

  /// Moves the clock on. `dt` is zero or more, and not endless.
  bool update(Time dt);

  /// @name Starting
  /// Completion comes in an update and never in the call, but for Play::skip_if_equal.
  /// @{

  /// A tween from where the target is when the delay ends.
  template <class T>
  TWIXT_INLINE Handle to(T* target, const std::type_identity_t<T>& to, const Timing& timing,
                         const Play& play = {}) {
    return tween(target, detail::Ends::to, &to, &to, timing, play);
  }

  /// A tween to where the target is now. It shows its start at once, as from_to does.
  template <class T>
  Handle from(T* target, const std::type_identity_t<T>& from, const Timing& timing, const Play& play = {}) {
    return tween(target, detail::Ends::from, &from, &from, timing, play);
  }

  /// A tween with both ends. It shows its start at once, unless it is delayed while another animation
  /// runs on the target.
  template <class T>
  TWIXT_INLINE Handle from_to(T* target, const std::type_identity_t<T>& from,
                              const std::type_identity_t<T>& to, const Timing& timing,
                              const Play& play = {}) {
    return tween(target, detail::Ends::from_to, &from, &to, timing, play);
  }

  /// The same through a setter, whose parameter fixes the type. Setters replace nothing.
  template <class F>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): by value, so that a function decays
  Handle from_to(F setter, const detail::SetterValue<F>& from, const detail::SetterValue<F>& to,
                 const Timing& timing, const Play& play = {}) {
    if constexpr (detail::require_mix<detail::SetterValue<F>>()) {
      return start_tween(detail::SetterSink<F>(setter).sink(), detail::Ends::from_to, &from, &to, timing,
                         play);
    } else {
      return {};
    }
  }

  /// A tween by an amount from where the target is when the delay ends. Integers saturate, colours add
  /// channel by channel, and a rotation is applied after the target's own.
  template <class T>
  Handle by(T* target, const std::type_identity_t<T>& amount, const Timing& timing, const Play& play = {}) {
    if constexpr (detail::require_differences<T>()) {
      return tween(target, detail::Ends::by, &amount, &amount, timing, play);
    } else {
      return {};
    }
  }

  /// Any motion, which is copied in. It shows its start at once.
  template <class T, Motion<T> M>
    requires std::is_object_v<T>
  Handle play(T* target, const M& motion, const Play& play = {}) {
    return play_on<T>({detail::type_of<T>(), target}, motion, play);
  }

  /// The same through a setter.
  template <class F, Motion<detail::SetterValue<F>> M>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): by value, so that a function decays
  Handle play(F setter, const M& motion, const Play& play = {}) {
    return play_on<detail::SetterValue<F>>(detail::SetterSink<F>(setter).sink(), motion, play);
  }

  /// A timeline, which is copied in. It claims all its targets now; a later claim takes that one from it.
  Handle play(const Timeline& timeline, const Play& play = {});

  /// A spring from where the target is, with the velocity of the animation that it replaces.
  template <class T>
  Handle spring(T* target, const std::type_identity_t<T>& to, const SpringSettings& settings = {},
                const Play& play = {}) {
    if constexpr (detail::require_differences<T>()) {
      using Algebra = detail::Algebra<T>;
      const detail::Sink sink{detail::type_of<T>(), target};
      T from(to);
      detail::Delta<T> velocity = Algebra::difference(to, to);
      if (target) read_state(sink, &from, detail::probe_into(velocity, from), play);
      const Spring<T> motion(from, to, settings, Algebra::to_velocity(velocity, to));
      return start_motion(sink, detail::refer_to(motion, from), play, "spring");
    } else {
      return {};
    }
  }

  /// A tween to a moving end, which it reaches on time. `end` must stay at its address too.
  template <class T>
  Handle follow(T* target, const std::type_identity_t<T>* end, const Timing& timing, const Play& play = {}) {
    if constexpr (detail::require_mix<T>()) {
      return start_follow({detail::type_of<T>(), target}, end, nullptr, timing, play);
    } else {
      return {};
    }
  }

  /// The same with a getter that gives the end.
  template <class T, class F>
    requires std::is_invocable_r_v<T, F&>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): by value, so that a function decays
  Handle follow(T* target, F getter, const Timing& timing, const Play& play = {}) {
    if constexpr (detail::require_mix<T>()) {
      detail::Getter erased;
      if (detail::is_callable(getter))
        erased = [getter](void* out) mutable { detail::Erased<T>::out(out) = getter(); };
      return start_follow({detail::type_of<T>(), target}, nullptr, &erased, timing, play);
    } else {
      return {};
    }
  }

  /// Calls back once, after a time. Finishing it calls back now.
  Handle after(Time delay, const Callback<void()>& callback, const Play& play = {});
  /// Calls back at the end of each period, until it is stopped.
  Handle every(Time period, const Callback<void()>& callback, const Play& play = {});

  /// Runs a task up to its first wait. What the task starts inherits its scope, group and rate.
  ///
  /// Cancelling the task cancels those, and pausing it pauses them. Finishing it runs it to its end,
  /// finishing what it starts and skipping its waits. It cannot be sought or reversed.
  Handle spawn(Task task, const Play& play = {});

  /// The same for a lambda that gives a Task. The lambda is kept alive for as long as the task is.
  template <class F>
    requires std::is_same_v<std::invoke_result_t<F&>, Task>
  Handle spawn(F function, const Play& play = {}) {
    return spawn(keep_alive<F>(std::move(function)), play);
  }
  /// @}

  /// @name Commands on one animation
  /// Each gives `false` on a dead Handle. Their callbacks fire inside the call.
  /// @{

  /// True until it ends.
  bool alive(Handle handle) const;
  /// Ends it. Nothing touches its target afterwards.
  bool cancel(Handle handle);
  /// Jumps to its end and completes it. An endless one jumps to the end of its current cycle.
  bool finish(Handle handle);
  /// Ends it: cancel is `{false, false}` and finish is `{true, true}`.
  bool stop(Handle handle, StopOptions options = {});
  /// Stops its clock.
  bool pause(Handle handle);
  /// Starts its clock again.
  bool resume(Handle handle);
  /// Scales its clock: 1 is normal, 0 stands still, and a negative rate runs the other way.
  bool set_rate(Handle handle, double rate);
  /// Turns it round. Played backwards, it completes at its start.
  bool reverse(Handle handle);
  /// Moves it to a time within its total, and writes the value. It fires nothing and ends nothing.
  /// One that was kept at its end plays on from there.
  bool seek(Handle handle, Time time);
  /// A bare number is not a time; and 0 would pass for a null label.
  bool seek(Handle handle, int) = delete;
  /// Seeks a timeline to one of its labels.
  bool seek(Handle handle, std::string_view label);
  /// Seeks to a part of its total, which must not be endless.
  bool set_progress(Handle handle, double progress);
  /// How far it is, delay included.
  std::optional<Time> elapsed(Handle handle) const;
  /// elapsed() over its total; 0 if that is endless.
  std::optional<float> progress(Handle handle) const;

  /// Gives a tween a new end, with no jump and the same arrival time. A spring keeps its velocity.
  /// The value must be of the animation's type, though any number will do for a number.
  template <class T>
  bool retarget(Handle handle, const T& to) {
    if constexpr (!detail::require_mix<T>()) {
      return false;
    } else if constexpr (std::is_arithmetic_v<T>) {
      const auto number = static_cast<double>(to);
      return retarget_erased(handle, detail::type_of<T>(), &to, &number);
    } else {
      return retarget_erased(handle, detail::type_of<T>(), &to, nullptr);
    }
  }

  /// Makes a playing timeline play another from `elapsed`, as silently as seek. All else stays as it
  /// is, and so do targets that it has lost. Its own callbacks cannot do this.
  bool reload(Handle handle, const Timeline& timeline, Time elapsed);
  /// @}

  /// @name Commands on many
  /// Each acts on the present members, in order of creation, and gives their count.
  /// @{
  std::size_t cancel(Group group);
  std::size_t finish(Group group);
  std::size_t pause(Group group);
  std::size_t resume(Group group);
  std::size_t set_rate(Group group, double rate);
  std::size_t cancel_all();

  /// Cancels the animations on a target, delayed ones too, and those that follow it. A timeline loses
  /// that one target. With a `void*`, any size at that address counts.
  template <class T>
  std::size_t cancel_target(const T* target) {
    if constexpr (std::is_void_v<T>) {
      return cancel_address(target, 0);
    } else {
      return cancel_address(target, sizeof(T));
    }
  }
  /// @}

  /// How many animations are alive.
  std::size_t size() const;
  /// Makes room for this many, so that tweens of the built-in types allocate nothing from the first.
  bool reserve(std::size_t count);
  /// The kernel that it updates with; never Kernel::automatic.
  Kernel kernel() const;

  /// Copies its state into a snapshot, whose memory it reuses. It is refused while a Task is alive.
  Result<void> save(Snapshot& snapshot);
  /// Goes back to a snapshot of its own. It fires nothing and writes no target: every target of the
  /// snapshot must still be at its address. It is refused if a Scope with animations in it has ended.
  Result<void> restore(const Snapshot& snapshot);

 private:
  friend class Scope;

  template <class T>
  TWIXT_INLINE Handle tween(T* target, detail::Ends ends, const T* from, const T* to, const Timing& timing,
                            const Play& play) {
    if constexpr (std::is_same_v<T, float>) {
      return start_float_tween(target, ends, *from, *to, timing, play);
    } else if constexpr (detail::require_mix<T>()) {
      return start_tween({detail::type_of<T>(), target}, ends, from, to, timing, play);
    } else {
      return {};
    }
  }

  template <class T, class M>
  Handle play_on(const detail::Sink& sink, const M& motion, const Play& play) {
    if constexpr (std::is_same_v<M, Tween<T>>) {
      return start_tween(sink, detail::Ends::from_to, &motion.from(), &motion.to(), motion.timing(), play);
    } else {
      const T first = motion.at(Time{});
      return start_motion(sink, detail::refer_to(motion, first), play, "play");
    }
  }

// GCC takes the frame of this coroutine for a class with a field of a local type.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif
  template <class F>
  static Task keep_alive(F function) {
    co_await function();
  }
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

  Handle start_float_tween(float* target, detail::Ends ends, float from, float to, const Timing& timing,
                           const Play& play);
  Handle start_tween(const detail::Sink& sink, detail::Ends ends, const void* from, const void* to,
                     const Timing& timing, const Play& play);
  Handle start_motion(const detail::Sink& sink, const detail::MotionRef& motion, const Play& play,
                      const char* call);
  Handle start_follow(const detail::Sink& sink, const void* end, const detail::Getter* getter,
                      const Timing& timing, const Play& play);
  void read_state(const detail::Sink& sink, void* value, const detail::VelocityProbe& velocity,
                  const Play& play);
  bool retarget_erased(Handle handle, detail::Type type, const void* to, const double* number);
  std::size_t cancel_address(const void* address, std::size_t size);

  detail::Engine& engine();
  const detail::Engine& engine() const;

  // The Engine lives here, so that making an Animator cannot fail.
  alignas(16) unsigned char engine_[3584];
};

}  // namespace twixt
