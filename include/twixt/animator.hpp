#pragma once

#include <twixt/accessor.hpp>
#include <twixt/animation_info.hpp>
#include <twixt/callback.hpp>
#include <twixt/detail/offset.hpp>
#include <twixt/detail/site.hpp>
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
#include <string>
#include <string_view>
#include <type_traits>

namespace twixt {

class Timeline;

/// Plays animations on one clock, writes their values to targets, and fires their events in time order.
///
/// A target is a pointer, which must stay valid while it is animated, or an accessor(). When an animation
/// begins, it replaces the older ones on the same target. Callbacks and setters may do anything to the
/// Animator but update, save, restore or destroy it. A call that is refused changes nothing, gives a dead
/// Handle or `false`, and tells AnimatorSettings::on_error. Use an Animator on one thread at a time.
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
  /// Completion comes in an update and never in the call, but for Play::skip_if_equal. A bare duration will
  /// do for a Timing. Leave out `site`: it is the line of your call, for describe().
  /// @{

  /// A tween from where the target is when the delay ends.
  template <class T, detail::TimingOrDuration When = Timing>
  TWIXT_INLINE Handle to(T* target, const std::type_identity_t<T>& to, const When& timing,
                         const Play& play = {}, detail::Site site = detail::here()) {
    return tween(target, detail::Ends::to, &to, &to, detail::timing_of(timing), play, site);
  }
  template <detail::AnAccessor Target, detail::TimingOrDuration When = Timing>
  Handle to(const Target& target, const detail::ValueOf<Target>& to, const When& timing,
            const Play& play = {}, detail::Site site = detail::here()) {
    return tween(target, detail::Ends::to, &to, &to, detail::timing_of(timing), play, site);
  }
  /// @cond
  template <class F, class When = Timing>
  Handle to(const F&, const detail::SetterValue<F>&, const When&, const Play& = {}) {
    detail::refuse_setter<F>();
    return {};
  }
  /// @endcond

  /// A tween to where the target is now. It shows its start at once, as from_to does.
  template <class T, detail::TimingOrDuration When = Timing>
  Handle from(T* target, const std::type_identity_t<T>& from, const When& timing, const Play& play = {},
              detail::Site site = detail::here()) {
    return tween(target, detail::Ends::from, &from, &from, detail::timing_of(timing), play, site);
  }
  template <detail::AnAccessor Target, detail::TimingOrDuration When = Timing>
  Handle from(const Target& target, const detail::ValueOf<Target>& from, const When& timing,
              const Play& play = {}, detail::Site site = detail::here()) {
    return tween(target, detail::Ends::from, &from, &from, detail::timing_of(timing), play, site);
  }

  /// A tween with both ends. It shows its start at once, unless it is queued, or delayed while another
  /// animation runs on the target.
  template <class T, detail::TimingOrDuration When = Timing>
  TWIXT_INLINE Handle from_to(T* target, const std::type_identity_t<T>& from,
                              const std::type_identity_t<T>& to, const When& timing, const Play& play = {},
                              detail::Site site = detail::here()) {
    return tween(target, detail::Ends::from_to, &from, &to, detail::timing_of(timing), play, site);
  }
  template <detail::AnAccessor Target, detail::TimingOrDuration When = Timing>
  Handle from_to(const Target& target, const detail::ValueOf<Target>& from, const detail::ValueOf<Target>& to,
                 const When& timing, const Play& play = {}, detail::Site site = detail::here()) {
    return tween(target, detail::Ends::from_to, &from, &to, detail::timing_of(timing), play, site);
  }

  /// The same through a setter, whose parameter fixes the type. Setters replace nothing.
  template <class F, detail::TimingOrDuration When = Timing>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): by value, so that a function decays
  Handle from_to(F setter, const detail::SetterValue<F>& from, const detail::SetterValue<F>& to,
                 const When& timing, const Play& play = {}, detail::Site site = detail::here()) {
    if constexpr (detail::require_mix<detail::SetterValue<F>>()) {
      return start_tween(detail::SetterSink<F>(setter).sink(), detail::Ends::from_to, &from, &to,
                         detail::timing_of(timing), play, site);
    } else {
      return {};
    }
  }

  /// A tween by an amount from where the target is when the delay ends. Integers saturate, colours add
  /// channel by channel, and a rotation is applied after the target's own.
  template <class T, detail::TimingOrDuration When = Timing>
  Handle by(T* target, const std::type_identity_t<T>& amount, const When& timing, const Play& play = {},
            detail::Site site = detail::here()) {
    return tween_by(target, amount, detail::timing_of(timing), play, site);
  }
  template <detail::AnAccessor Target, detail::TimingOrDuration When = Timing>
  Handle by(const Target& target, const detail::ValueOf<Target>& amount, const When& timing,
            const Play& play = {}, detail::Site site = detail::here()) {
    return tween_by(target, amount, detail::timing_of(timing), play, site);
  }

  /// Any motion, which is copied in. It shows its start at once.
  template <class T, Motion<T> M>
    requires std::is_object_v<T>
  Handle play(T* target, const M& motion, const Play& play = {}, detail::Site site = detail::here()) {
    return play_on<T>({detail::type_of<T>(), target}, motion, play, site);
  }
  template <detail::AnAccessor Target, Motion<detail::ValueOf<Target>> M>
  Handle play(const Target& target, const M& motion, const Play& play = {},
              detail::Site site = detail::here()) {
    return play_on<detail::ValueOf<Target>>(detail::binding_of(target).sink(), motion, play, site);
  }

  /// The same through a setter.
  template <class F, Motion<detail::SetterValue<F>> M>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): by value, so that a function decays
  Handle play(F setter, const M& motion, const Play& play = {}, detail::Site site = detail::here()) {
    return play_on<detail::SetterValue<F>>(detail::SetterSink<F>(setter).sink(), motion, play, site);
  }

  /// A timeline, which is copied in. It claims all its targets now; a later claim takes that one from it.
  Handle play(const Timeline& timeline, const Play& play = {}, detail::Site site = detail::here());

  /// Any motion, added on top of whatever else moves the target. It replaces nothing and is never replaced.
  /// When it completes, its last value stays in the target. To take it back, use revert and not cancel.
  template <class Target, Motion<detail::ValueOf<Target>> M>
  Handle offset(const Target& target, const M& motion, const Play& play = {},
                detail::Site site = detail::here()) {
    using T = detail::ValueOf<Target>;
    if constexpr (detail::require_differences<T>()) {
      using Amount = detail::OffsetValue<T>;
      return play_on<Amount>(detail::offset_binding(target).sink(detail::type_of<Amount>()),
                             detail::as_offset<T>(motion), play, site);
    } else {
      return {};
    }
  }

  /// A spring from where the target is, with the velocity of the animation that it replaces.
  template <class T>
  Handle spring(T* target, const std::type_identity_t<T>& to, const SpringSettings& settings = {},
                const Play& play = {}, detail::Site site = detail::here()) {
    const detail::Sink sink{detail::type_of<T>(), target};
    if constexpr (detail::HasCoordinates<T>) {
      if (sink.type.layout >= detail::Layout::float1 && sink.type.layout <= detail::Layout::float4)
        return start_float_spring(sink, detail::motion_ops<Spring<T>, T>, &to, settings, play, site);
    }
    return spring_on(sink, to, settings, play, site);
  }
  template <detail::AnAccessor Target>
  Handle spring(const Target& target, const detail::ValueOf<Target>& to, const SpringSettings& settings = {},
                const Play& play = {}, detail::Site site = detail::here()) {
    return spring_on(detail::binding_of(target).sink(), to, settings, play, site);
  }

  /// A tween to a moving end, which it reaches on time. `end` must stay at its address too.
  template <class T, detail::TimingOrDuration When = Timing>
  Handle follow(T* target, const std::type_identity_t<T>* end, const When& timing, const Play& play = {},
                detail::Site site = detail::here()) {
    return follow_address({detail::type_of<T>(), target}, end, detail::timing_of(timing), play, site);
  }
  template <detail::AnAccessor Target, detail::TimingOrDuration When = Timing>
  Handle follow(const Target& target, const detail::ValueOf<Target>* end, const When& timing,
                const Play& play = {}, detail::Site site = detail::here()) {
    return follow_address(detail::binding_of(target).sink(), end, detail::timing_of(timing), play, site);
  }

  /// The same with a getter that gives the end.
  template <class T, class F, detail::TimingOrDuration When = Timing>
    requires std::is_invocable_r_v<T, F&>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): by value, so that a function decays
  Handle follow(T* target, F getter, const When& timing, const Play& play = {},
                detail::Site site = detail::here()) {
    return follow_getter({detail::type_of<T>(), target}, target, getter, detail::timing_of(timing), play,
                         site);
  }
  template <detail::AnAccessor Target, class F, detail::TimingOrDuration When = Timing>
    requires std::is_invocable_r_v<detail::ValueOf<Target>, F&>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): by value, so that a function decays
  Handle follow(const Target& target, F getter, const When& timing, const Play& play = {},
                detail::Site site = detail::here()) {
    const detail::ValueOf<Target> seed{};
    return follow_getter(detail::binding_of(target).sink(), &seed, getter, detail::timing_of(timing), play,
                         site);
  }

  /// Calls back once, after a time. Finishing it calls back now.
  Handle after(Time delay, const Callback<void()>& callback, const Play& play = {},
               detail::Site site = detail::here());
  /// Calls back at the end of each period, until it is stopped.
  Handle every(Time period, const Callback<void()>& callback, const Play& play = {},
               detail::Site site = detail::here());

  /// Runs a task up to its first wait. What the task starts inherits its scope, group, subclock and rate.
  ///
  /// Cancelling the task cancels those, and pausing it pauses them. Finishing it runs it to its end,
  /// finishing what it starts and skipping its waits. It cannot be sought or reversed.
  Handle spawn(Task task, const Play& play = {}, detail::Site site = detail::here());

  /// The same for a lambda that gives a Task. The lambda is kept alive for as long as the task is.
  template <class F>
    requires std::is_same_v<std::invoke_result_t<F&>, Task>
  Handle spawn(F function, const Play& play = {}, detail::Site site = detail::here()) {
    return spawn(keep_alive<F>(std::move(function)), play, site);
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
  /// Cancels it, and at once takes back what it did: its targets get what they held before it, and an offset
  /// leaves its target. A setter gets its start value, and a task reverts what it has running.
  bool revert(Handle handle);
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
  /// How long it plays, with its delay and cycles. It may be Time::endless().
  std::optional<Time> total(Handle handle) const;
  /// Its own rate, whatever its Subclock's.
  std::optional<double> rate(Handle handle) const;
  /// True if it is paused itself, whatever its Subclock.
  bool paused(Handle handle) const;
  /// True if it plays toward its start. So in its on_complete, a kept one can tell which end it has reached.
  bool backwards(Handle handle) const;

  /// Gives a tween a new end, with no jump and the same arrival time. A spring keeps its velocity.
  /// A tween that is kept at its end sets off again from there, for its own duration.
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
  /// This one goes from the newest to the oldest, so a target gets what it held before them all.
  std::size_t revert(Group group);

  /// Finishes every member that has an end, in the order that they would have ended in, and then those that
  /// their callbacks start in the group, until none is left. A task's waits are skipped. Endless ones play
  /// on.
  std::size_t skip(Group group);
  /// The same for all animations.
  std::size_t skip_all();

  /// Cancels the animations on a target, delayed ones too, its queue, its offsets and those that follow it.
  /// A timeline loses that one target. With a `void*`, any size at that address counts.
  template <class T>
  std::size_t cancel_target(const T* target) {
    if constexpr (std::is_void_v<T>) {
      return cancel_address(target, 0);
    } else {
      return cancel_address(target, sizeof(T));
    }
  }
  template <detail::AnAccessor Target>
  std::size_t cancel_target(const Target& target) {
    return cancel_binding(detail::binding_of(target));
  }
  /// @}

  /// @name Targets
  /// Each takes a pointer or an accessor. For one that is null or gone, a question gives `T{}` or `false`.
  /// @{

  /// What a target holds without its offsets.
  template <class Target, class T = detail::ValueOf<Target>>
  T base(const Target& target) const {
    T value{};
    read_base(detail::binding_of(target), &value);
    return value;
  }

  /// Sets that, and writes the target at once. What else animates the target goes on.
  template <class Target>
  bool set_base(const Target& target, const detail::ValueOf<Target>& value) {
    return write_base(detail::binding_of(target), &value);
  }

  /// True if it has an animation or an offset that has not come to rest, even a delayed or paused one.
  template <class Target, class = detail::ValueOf<Target>>
  bool animating(const Target& target) const {
    return is_animated(detail::binding_of(target));
  }

  /// How fast its animation and its offsets move it now, in units a second. It is zero at rest.
  template <class Target, class T = detail::ValueOf<Target>>
  Velocity<T> velocity(const Target& target) const {
    T value{};
    if constexpr (detail::require_differences<T>()) {
      using Algebra = detail::Algebra<T>;
      using Delta = detail::Delta<T>;
      Delta sum = Algebra::difference(value, value);
      Delta part = sum;
      read_velocity(detail::binding_of(target), &value, detail::probe_into(part, value), [&] {
        sum = Algebra::combine(sum, 1, std::exchange(part, Algebra::difference(value, value)), 1);
      });
      return Algebra::to_velocity(sum, value);
    } else {
      return value;
    }
  }
  /// @}

  /// @name Subclocks
  /// These hold for present and later members, and never change a member's own rate or pause.
  /// @{

  /// A rate of zero or more.
  bool set_rate(Subclock clock, double rate);
  bool pause(Subclock clock);
  bool resume(Subclock clock);
  double rate(Subclock clock) const;
  bool paused(Subclock clock) const;
  /// @}

  /// While it is on, an animation with Play::decorative shows its end from when it begins, and an endless one
  /// holds still. Their events keep their times.
  void set_reduced_motion(bool reduced);
  /// Whether it is on.
  bool reduced_motion() const;

  /// @name Seeing what runs
  /// The texts have a line for each animation. They are for people, and their wording may change.
  /// @{

  /// What it is, which line started it, and why it stands still; or, from the history, how it ended.
  std::string describe(Handle handle) const;
  /// All that is on a target, or was last.
  template <class Target, class = detail::ValueOf<Target>>
  std::string describe(const Target& target) const {
    return describe_target(detail::binding_of(target));
  }
  /// All that is alive, in order of creation.
  std::string dump() const;

  /// The same facts as data. `visit` may give commands.
  void inspect(const Callback<void(const AnimationInfo&)>& visit) const;
  /// For one animation.
  std::optional<AnimationInfo> inspect(Handle handle) const;
  /// For those in the history, oldest first; see AnimatorSettings::history. `visit` may only ask questions.
  void inspect_history(const Callback<void(const AnimationInfo&)>& visit) const;
  /// The steps, calls and labels of a timeline. `visit` may only ask questions.
  void inspect_steps(Handle handle, const Callback<void(const AnimationInfo::Step&)>& visit) const;

  /// Scales the `dt` of every update, to slow down or stop everything while debugging. It is zero or more,
  /// and is no part of a Snapshot.
  bool set_time_scale(double scale);
  /// That scale.
  double time_scale() const;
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
  friend struct detail::Access;

  template <class T>
  TWIXT_INLINE Handle tween(T* target, detail::Ends ends, const T* from, const T* to, const Timing& timing,
                            const Play& play, detail::Site site) {
    if constexpr (std::is_same_v<T, float>) {
      return start_float_tween(target, ends, *from, *to, timing, play, site);
    } else if constexpr (detail::require_mix<T>()) {
      return start_tween({detail::type_of<T>(), target}, ends, from, to, timing, play, site);
    } else {
      return {};
    }
  }

  template <class T, class Reach>
  Handle tween(const detail::Accessor<T, Reach>& target, detail::Ends ends, const T* from, const T* to,
               const Timing& timing, const Play& play, detail::Site site) {
    if constexpr (detail::require_mix<T>()) {
      return start_tween(detail::binding_of(target).sink(), ends, from, to, timing, play, site);
    } else {
      return {};
    }
  }

  template <class Target, class T>
  Handle tween_by(const Target& target, const T& amount, const Timing& timing, const Play& play,
                  detail::Site site) {
    if constexpr (detail::require_differences<T>()) {
      return tween(target, detail::Ends::by, &amount, &amount, timing, play, site);
    } else {
      return {};
    }
  }

  template <class T, class M>
  Handle play_on(const detail::Sink& sink, const M& motion, const Play& play, detail::Site site) {
    if constexpr (std::is_same_v<M, Tween<T>>) {
      return start_tween(sink, detail::Ends::from_to, &motion.from(), &motion.to(), motion.timing(), play,
                         site);
    } else {
      const T first = detail::value_at<T>(motion, Time{});
      return start_motion(sink, detail::refer_to(motion, first), detail::Ends::from_to, play, site);
    }
  }

  template <class T>
  Handle spring_on(const detail::Sink& sink, const T& to, const SpringSettings& settings, const Play& play,
                   detail::Site site) {
    if constexpr (detail::require_differences<T>()) {
      using Algebra = detail::Algebra<T>;
      T from(to);
      detail::Delta<T> velocity = Algebra::difference(to, to);
      const bool is_there = read_state(sink, &from, detail::probe_into(velocity, from), play);
      const Spring<T> motion(from, to, settings, Algebra::to_velocity(velocity, to));
      const detail::MotionRef erased = detail::refer_to(motion, from);
      return is_there ? start_motion(sink, erased, detail::Ends::to, play, site)
                      : start_motion({sink.type}, erased, detail::Ends::to, play, site);
    } else {
      return {};
    }
  }

  template <class T>
  Handle follow_address(const detail::Sink& sink, const T* end, const Timing& timing, const Play& play,
                        detail::Site site) {
    if constexpr (detail::require_mix<T>()) {
      return start_follow(sink, end, nullptr, timing, play, site);
    } else {
      return {};
    }
  }

  // `seed` is any value.
  template <class T, class F>
  Handle follow_getter(const detail::Sink& sink, const T* seed, const F& getter, const Timing& timing,
                       const Play& play, detail::Site site) {
    if constexpr (detail::require_mix<T>()) {
      detail::Getter erased;
      if (detail::is_callable(getter))
        erased = [call = getter](void* out) mutable { detail::Erased<T>::out(out) = call(); };
      return start_follow(sink, seed, &erased, timing, play, site);
    } else {
      return {};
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
                           const Play& play, detail::Site site);
  Handle start_tween(const detail::Sink& sink, detail::Ends ends, const void* from, const void* to,
                     const Timing& timing, const Play& play, detail::Site site);
  Handle start_float_spring(const detail::Sink& sink, const detail::MotionOps& ops, const void* to,
                            const SpringSettings& settings, const Play& play, detail::Site site);
  Handle start_motion(const detail::Sink& sink, const detail::MotionRef& motion, detail::Ends ends,
                      const Play& play, detail::Site site);
  Handle start_follow(const detail::Sink& sink, const void* end, const detail::Getter* getter,
                      const Timing& timing, const Play& play, detail::Site site);
  bool read_state(const detail::Sink& sink, void* value, const detail::VelocityProbe& velocity,
                  const Play& play);
  bool retarget_erased(Handle handle, detail::Type type, const void* to, const double* number);
  std::size_t cancel_address(const void* address, std::size_t size);
  std::size_t cancel_binding(const detail::Binding& target);
  void read_base(const detail::Binding& target, void* value) const;
  bool write_base(const detail::Binding& target, const void* value);
  bool is_animated(const detail::Binding& target) const;
  void read_velocity(const detail::Binding& target, void* value, const detail::VelocityProbe& probe,
                     const Callback<void()>& add) const;
  std::string describe_target(const detail::Binding& target) const;

  detail::Engine& engine();
  const detail::Engine& engine() const;

  // The Engine lives here, so that making an Animator cannot fail.
  alignas(16) unsigned char engine_[4608];
};

}  // namespace twixt
