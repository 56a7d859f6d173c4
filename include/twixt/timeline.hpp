#pragma once

#include <twixt/callback.hpp>
#include <twixt/detail/erased.hpp>
#include <twixt/motion.hpp>
#include <twixt/result.hpp>
#include <twixt/timing.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

namespace twixt {

namespace detail {
struct Script;
}

/// Where a step goes in a Timeline. No step may go before time 0.
class At {
 public:
  /// At the end.
  At() = default;

  /// At the end of everything so far; a negative offset overlaps.
  static At end(Time offset = {}) { return {Base::end, offset, {}}; }
  /// With the start of the step that was added last. A wait or a call is a step; a label is not.
  static At previous(Time offset = {}) { return {Base::previous, offset, {}}; }
  /// At a label that was added earlier.
  static At label(std::string_view name, Time offset = {}) { return {Base::label, offset, name}; }
  /// At a time from the start.
  static At time(Time time) { return {Base::start, time, {}}; }

 private:
  friend struct detail::Script;

  enum class Base : unsigned char { end, previous, label, start };

  At(Base base, Time offset, std::string_view name) : base_(base), offset_(offset), label_(name) {}

  Base base_ = Base::end;
  Time offset_;
  std::string label_;
};

/// Which item of a Stagger goes first.
enum class Origin : unsigned char {
  first,   ///< The first, then the rest in order.
  last,    ///< The last, then the rest backwards.
  center,  ///< The middle one or two, then outwards.
};

/// How Timeline::stagger spreads its steps.
struct Stagger {
  Time each{};                  ///< From the start of one item to the start of the next.
  Origin from = Origin::first;  ///< Where it begins.
};

/// The options of Timeline::call.
struct CallOptions {
  bool skippable = false;  ///< Animator::finish leaves it out, as suits a sound.
};

/// A description of steps in time, to be copied, nested and played by an Animator any number of times.
///
/// Playing reads each target once. From then on the timeline is a pure function of time: a target
/// follows the step that began last (at a tie, the one added last), and holds the value that was read
/// until one has. A step begins when its own delay is over.
///
/// A step that makes no sense is not added. validate() gives the first such error, and an Animator
/// refuses to play a timeline that has one.
class Timeline {
 public:
  /// How many timelines deep add() may nest.
  static constexpr int max_depth = 32;

  /// Empty.
  constexpr Timeline() noexcept {}  // NOLINT(modernize-use-equals-default): that would clear its storage.
  ~Timeline();
  /// @name Copying and moving
  /// @{
  Timeline(const Timeline& other);
  Timeline(Timeline&& other) noexcept;
  Timeline& operator=(const Timeline& other);
  Timeline& operator=(Timeline&& other) noexcept;
  /// @}

  /// A tween from what the timeline gives at that time. It cannot have a speed.
  template <class T>
  Timeline& to(T* target, const std::type_identity_t<T>& to, const Timing& timing, const At& at = {}) {
    if constexpr (detail::require_mix<T>())
      add_tween({detail::type_of<T>(), target}, detail::Ends::to, &to, &to, timing, at);
    return *this;
  }

  /// A tween by an amount from what the timeline gives at that time. It cannot have a speed.
  template <class T>
  Timeline& by(T* target, const std::type_identity_t<T>& amount, const Timing& timing, const At& at = {}) {
    if constexpr (detail::require_differences<T>()) {
      add_tween({detail::type_of<T>(), target}, detail::Ends::by, &amount, &amount, timing, at);
    }
    return *this;
  }

  /// A tween with both ends.
  template <class T>
  Timeline& from_to(T* target, const std::type_identity_t<T>& from, const std::type_identity_t<T>& to,
                    const Timing& timing, const At& at = {}) {
    if constexpr (detail::require_mix<T>()) {
      add_tween({detail::type_of<T>(), target}, detail::Ends::from_to, &from, &to, timing, at);
    }
    return *this;
  }

  /// The same through a setter, which is first called when its step begins.
  template <class F>
  Timeline& from_to(F setter, const detail::SetterValue<F>& from, const detail::SetterValue<F>& to,
                    const Timing& timing, const At& at = {}) {
    if constexpr (detail::require_mix<detail::SetterValue<F>>()) {
      add_tween(detail::SetterSink<F>(setter).sink(), detail::Ends::from_to, &from, &to, timing, at);
    }
    return *this;
  }

  /// Any motion, which is copied in.
  template <class T, Motion<T> M>
    requires std::is_object_v<T>
  Timeline& play(T* target, const M& motion, const At& at = {}) {
    return play_on<T>({detail::type_of<T>(), target}, motion, at);
  }

  /// The same through a setter.
  template <class F, Motion<detail::SetterValue<F>> M>
  Timeline& play(F setter, const M& motion, const At& at = {}) {
    return play_on<detail::SetterValue<F>>(detail::SetterSink<F>(setter).sink(), motion, at);
  }

  /// A `to` on one member of each item, as one step. The items are objects or pointers to them.
  template <class Items, class Item, class T>
  Timeline& stagger(Items&& items, T Item::* member, const std::type_identity_t<T>& to, const Timing& timing,
                    const Stagger& stagger, const At& at = {}) {
    std::size_t count = 0;
    for ([[maybe_unused]] auto& item : items) ++count;
    Timeline steps;
    std::size_t index = 0;
    for (auto& item : items) {
      T* target = nullptr;
      if constexpr (std::is_convertible_v<decltype(item), Item&>) {
        target = &(static_cast<Item&>(item).*member);
      } else if (item) {
        target = &((*item).*member);
      }
      steps.to(target, to, timing, steps.place_item(stagger, index++, count));
    }
    return add_steps(steps, at, "stagger", 0);
  }

  /// Time in which nothing happens, at the end.
  Timeline& wait(Time duration);

  /// Names a time, for At::label and Animator::seek. A name may be given once, and is not seen by a
  /// timeline that nests this one.
  Timeline& label(std::string_view name, const At& at = {});

  /// A callback, which fires whenever playback runs forwards over it, at 0 and at the very end too.
  Timeline& call(Callback<void()> callback, const At& at = {}, CallOptions options = {});

  /// A copy of another timeline, as one step.
  Timeline& add(const Timeline& other, const At& at = {});

  /// Repeats the whole. Repeat::mirror is for tweens only.
  Timeline& cycles(Cycles count, Repeat repeat = Repeat::restart);

  /// How long it plays, with all its cycles.
  Time total() const;

  /// The first error among the calls above.
  Result<void> validate() const;

 private:
  friend struct detail::Access;

  template <class T, class M>
  Timeline& play_on(const detail::Sink& sink, const M& motion, const At& at) {
    if constexpr (std::is_same_v<M, Tween<T>>) {
      add_tween(sink, detail::Ends::from_to, &motion.from(), &motion.to(), motion.timing(), at);
      return *this;
    } else {
      const T first = motion.at(Time{});
      return add_motion(sink, detail::refer_to(motion, first), at);
    }
  }

  detail::Script& script();
  void add_tween(const detail::Sink& sink, detail::Ends ends, const void* from, const void* to,
                 const Timing& timing, const At& at);
  Timeline& add_motion(const detail::Sink& sink, const detail::MotionRef& motion, const At& at);
  Timeline& add_steps(const Timeline& other, const At& at, const char* call, int levels);
  At place_item(const Stagger& stagger, std::size_t index, std::size_t count);

  // The Script is made here by the first step, and has room for a few, so that a short timeline allocates
  // nothing.
  union {
    char unused_ = 0;
    alignas(16) unsigned char storage_[1536];
  };
  detail::Script* script_ = nullptr;
};

}  // namespace twixt
