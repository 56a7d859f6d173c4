#pragma once

#include <twixt/accessor.hpp>
#include <twixt/callback.hpp>
#include <twixt/detail/offset.hpp>
#include <twixt/detail/site.hpp>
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
  /// If set, the items form a grid, row by row. Each waits `each` times its straight distance from the
  /// origin, in cells, less the smallest such distance.
  int columns = 0;
  Time total{};  ///< From the first start to the last, in place of `each`.
  Ease ease{};   ///< Spreads the starts between the first and the last.
};

namespace detail {

// Works out when each item of a stagger starts.
class StaggerTimes {
 public:
  StaggerTimes(const Stagger& stagger, std::size_t count);

  // Null, or what is wrong with the stagger.
  const char* fault() const;
  Time start_of(std::size_t index) const;

 private:
  double distance_of(std::size_t index) const;

  const Stagger& stagger_;
  std::size_t count_;
  double nearest_ = 0;
  double furthest_ = 0;
};

// An item's target: a member of it or of what it points to, or what a function gives for it.
template <class Item, class T, class Class>
T* target_in(Item& item, T Class::* member) {
  if constexpr (std::is_convertible_v<Item&, Class&>) {
    return &(static_cast<Class&>(item).*member);
  } else {
    return item ? &((*item).*member) : nullptr;
  }
}
template <class Item, class F>
auto target_in(Item& item, const F& function) -> decltype(function(item)) {
  return function(item);
}

template <class Items, class Select>
using ItemValue =
    ValueOf<decltype(target_in(*std::begin(std::declval<Items&>()), std::declval<const Select&>()))>;

template <class F, class Items>
concept ItemFunction = requires(const F& function, Items& items) {
  function(*std::begin(items));
} || requires(const F& function, Items& items) { function(*std::begin(items), std::size_t{}); };

}  // namespace detail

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
/// A target is a pointer or an accessor(), a bare duration will do for a Timing, and `site` is to be left
/// out, all as in an Animator.
///
/// A step that makes no sense is not added. validate() gives the first such error, and an Animator
/// refuses to play a timeline that has one.
class Timeline {
 public:
  /// How many timelines deep add() may nest.
  static constexpr int max_depth = 32;

  /// Empty.
  constexpr Timeline() noexcept {
    // At run time, GCC would clear all of the storage for this.
    if (std::is_constant_evaluated()) unused_ = 0;
  }
  ~Timeline();
  /// @name Copying and moving
  /// @{
  Timeline(const Timeline& other);
  Timeline(Timeline&& other) noexcept;
  Timeline& operator=(const Timeline& other);
  Timeline& operator=(Timeline&& other) noexcept;
  /// @}

  /// @name A tween from what the timeline gives at that time
  /// It cannot have a speed.
  /// @{
  template <class T, detail::TimingOrDuration When = Timing>
  Timeline& to(T* target, const std::type_identity_t<T>& to, const When& timing, const At& at = {},
               detail::Site site = detail::here()) {
    return tween(target, detail::Ends::to, to, to, detail::timing_of(timing), at, site);
  }
  template <detail::AnAccessor Target, detail::TimingOrDuration When = Timing>
  Timeline& to(const Target& target, const detail::ValueOf<Target>& to, const When& timing, const At& at = {},
               detail::Site site = detail::here()) {
    return tween(target, detail::Ends::to, to, to, detail::timing_of(timing), at, site);
  }
  /// @}
  /// @cond
  template <class F, class When = Timing>
  Timeline& to(const F&, const detail::SetterValue<F>&, const When&, const At& = {}) {
    detail::refuse_setter<F>();
    return *this;
  }
  /// @endcond

  /// A tween to what the timeline gives at that time. As the first step on its target, it shows its start
  /// from the timeline's beginning. It cannot have a speed.
  template <class Target, detail::TimingOrDuration When = Timing>
  Timeline& from(const Target& target, const detail::ValueOf<Target>& from, const When& timing,
                 const At& at = {}, detail::Site site = detail::here()) {
    return tween(target, detail::Ends::from, from, from, detail::timing_of(timing), at, site);
  }

  /// @name A tween by an amount from what the timeline gives at that time
  /// It cannot have a speed.
  /// @{
  template <class T, detail::TimingOrDuration When = Timing>
  Timeline& by(T* target, const std::type_identity_t<T>& amount, const When& timing, const At& at = {},
               detail::Site site = detail::here()) {
    return tween_by(target, amount, detail::timing_of(timing), at, site);
  }
  template <detail::AnAccessor Target, detail::TimingOrDuration When = Timing>
  Timeline& by(const Target& target, const detail::ValueOf<Target>& amount, const When& timing,
               const At& at = {}, detail::Site site = detail::here()) {
    return tween_by(target, amount, detail::timing_of(timing), at, site);
  }
  /// @}

  /// @name A tween with both ends
  /// A setter is first called when its step begins.
  /// @{
  template <class T, detail::TimingOrDuration When = Timing>
  Timeline& from_to(T* target, const std::type_identity_t<T>& from, const std::type_identity_t<T>& to,
                    const When& timing, const At& at = {}, detail::Site site = detail::here()) {
    return tween(target, detail::Ends::from_to, from, to, detail::timing_of(timing), at, site);
  }
  template <detail::AnAccessor Target, detail::TimingOrDuration When = Timing>
  Timeline& from_to(const Target& target, const detail::ValueOf<Target>& from,
                    const detail::ValueOf<Target>& to, const When& timing, const At& at = {},
                    detail::Site site = detail::here()) {
    return tween(target, detail::Ends::from_to, from, to, detail::timing_of(timing), at, site);
  }
  template <class F, detail::TimingOrDuration When = Timing>
  Timeline& from_to(F setter, const detail::SetterValue<F>& from, const detail::SetterValue<F>& to,
                    const When& timing, const At& at = {}, detail::Site site = detail::here()) {
    if constexpr (detail::require_mix<detail::SetterValue<F>>()) {
      add_tween(detail::SetterSink<F>(setter).sink(), detail::Ends::from_to, &from, &to,
                detail::timing_of(timing), at, site);
    }
    return *this;
  }
  /// @}

  /// @name Any motion, which is copied in
  /// @{
  template <class T, Motion<T> M>
    requires std::is_object_v<T>
  Timeline& play(T* target, const M& motion, const At& at = {}, detail::Site site = detail::here()) {
    return play_on<T>({detail::type_of<T>(), target}, motion, at, site);
  }
  template <detail::AnAccessor Target, Motion<detail::ValueOf<Target>> M>
  Timeline& play(const Target& target, const M& motion, const At& at = {},
                 detail::Site site = detail::here()) {
    return play_on<detail::ValueOf<Target>>(detail::binding_of(target).sink(), motion, at, site);
  }
  template <class F, Motion<detail::SetterValue<F>> M>
  Timeline& play(F setter, const M& motion, const At& at = {}, detail::Site site = detail::here()) {
    return play_on<detail::SetterValue<F>>(detail::SetterSink<F>(setter).sink(), motion, at, site);
  }
  /// @}

  /// A motion on top of whatever else moves the target; see Animator::offset. It adds nothing until it
  /// begins, and its last value afterwards.
  template <class Target, Motion<detail::ValueOf<Target>> M>
  Timeline& offset(const Target& target, const M& motion, const At& at = {},
                   detail::Site site = detail::here()) {
    using T = detail::ValueOf<Target>;
    if constexpr (detail::require_differences<T>()) {
      using Amount = detail::OffsetValue<T>;
      play_on<Amount>(detail::offset_binding(target).sink(detail::type_of<Amount>()),
                      detail::as_offset<T>(motion), at, site);
    }
    return *this;
  }

  /// @name A `to` on each of many items, as one step
  /// The target is a member of each item, which may be an object or a pointer; or it is the pointer or
  /// accessor that a function gives for the item. The end is a value, or a function of the item and, if it
  /// likes, its index.
  /// @{
  template <class Items, class Item, class T, detail::TimingOrDuration When = Timing>
  Timeline& stagger(Items&& items, T Item::* member, const std::type_identity_t<T>& to, const When& timing,
                    const Stagger& stagger, const At& at = {}, detail::Site site = detail::here()) {
    return add_stagger<T>(
        items, member, detail::Ends::to, [&](auto&) { return to; }, detail::timing_of(timing), stagger, at,
        site);
  }
  template <class Items, detail::ItemFunction<Items> Select, detail::TimingOrDuration When = Timing>
  Timeline& stagger(Items&& items, const Select& target, const detail::ItemValue<Items, Select>& to,
                    const When& timing, const Stagger& stagger, const At& at = {},
                    detail::Site site = detail::here()) {
    return add_stagger<detail::ItemValue<Items, Select>>(
        items, target, detail::Ends::to, [&](auto&) { return to; }, detail::timing_of(timing), stagger, at,
        site);
  }
  template <class Items, class Select, detail::ItemFunction<Items> F, detail::TimingOrDuration When = Timing>
  Timeline& stagger(Items&& items, const Select& target, const F& to, const When& timing,
                    const Stagger& stagger, const At& at = {}, detail::Site site = detail::here()) {
    return add_stagger<detail::ItemValue<Items, Select>>(items, target, detail::Ends::to, to,
                                                         detail::timing_of(timing), stagger, at, site);
  }
  /// @}

  /// @name The same with a `from` on each
  /// @{
  template <class Items, class Select, detail::TimingOrDuration When = Timing>
  Timeline& stagger_from(Items&& items, const Select& target, const detail::ItemValue<Items, Select>& from,
                         const When& timing, const Stagger& stagger, const At& at = {},
                         detail::Site site = detail::here()) {
    return add_stagger<detail::ItemValue<Items, Select>>(
        items, target, detail::Ends::from, [&](auto&) { return from; }, detail::timing_of(timing), stagger,
        at, site);
  }
  template <class Items, class Select, detail::ItemFunction<Items> F, detail::TimingOrDuration When = Timing>
  Timeline& stagger_from(Items&& items, const Select& target, const F& from, const When& timing,
                         const Stagger& stagger, const At& at = {}, detail::Site site = detail::here()) {
    return add_stagger<detail::ItemValue<Items, Select>>(items, target, detail::Ends::from, from,
                                                         detail::timing_of(timing), stagger, at, site);
  }
  /// @}

  /// Time in which nothing happens, at the end.
  Timeline& wait(Time duration, detail::Site site = detail::here());

  /// Names a time, for At::label and Animator::seek. A name may be given once, and is not seen by a
  /// timeline that nests this one.
  Timeline& label(std::string_view name, const At& at = {}, detail::Site site = detail::here());

  /// A callback, which fires whenever playback runs forwards over it, at 0 and at the very end too.
  Timeline& call(Callback<void()> callback, const At& at = {}, CallOptions options = {},
                 detail::Site site = detail::here());

  /// A copy of another timeline, as one step.
  Timeline& add(const Timeline& other, const At& at = {}, detail::Site site = detail::here());

  /// Repeats the whole. Repeat::mirror is for tweens only. With Repeat::accumulate, each cycle moves
  /// every target on by as much as the first did.
  Timeline& cycles(Cycles count, Repeat repeat = Repeat::restart, detail::Site site = detail::here());

  /// How long it plays, with all its cycles.
  Time total() const;

  /// The first error among the calls above.
  Result<void> validate() const;

 private:
  friend struct detail::Access;

  template <class Target, class T>
  Timeline& tween(const Target& target, detail::Ends ends, const T& from, const T& to, const Timing& timing,
                  const At& at, detail::Site site) {
    if constexpr (!detail::require_mix<T>()) {
      return *this;
    } else if constexpr (detail::AnAccessor<Target>) {
      add_tween(detail::binding_of(target).sink(), ends, &from, &to, timing, at, site);
    } else {
      add_tween({detail::type_of<T>(), target}, ends, &from, &to, timing, at, site);
    }
    return *this;
  }

  template <class Target, class T>
  Timeline& tween_by(const Target& target, const T& amount, const Timing& timing, const At& at,
                     detail::Site site) {
    if constexpr (detail::require_differences<T>())
      tween(target, detail::Ends::by, amount, amount, timing, at, site);
    return *this;
  }

  template <class T, class M>
  Timeline& play_on(const detail::Sink& sink, const M& motion, const At& at, detail::Site site) {
    if constexpr (std::is_same_v<M, Tween<T>>) {
      add_tween(sink, detail::Ends::from_to, &motion.from(), &motion.to(), motion.timing(), at, site);
      return *this;
    } else {
      const T first = detail::value_at<T>(motion, Time{});
      return add_motion(sink, detail::refer_to(motion, first), at, site);
    }
  }

  template <class T, class Items, class Select, class F>
  Timeline& add_stagger(Items& items, const Select& target, detail::Ends ends, const F& value_of,
                        const Timing& timing, const Stagger& stagger, const At& at, detail::Site site) {
    std::size_t count = 0;
    for ([[maybe_unused]] auto& item : items) ++count;
    const detail::StaggerTimes times(stagger, count);
    if (count > 0 && times.fault()) return fail("stagger", times.fault(), site);
    Timeline steps;
    std::size_t index = 0;
    for (auto& item : items) {
      const T value = [&] {
        if constexpr (std::is_invocable_v<const F&, decltype(item), std::size_t>) {
          return static_cast<T>(value_of(item, index));
        } else {
          return static_cast<T>(value_of(item));
        }
      }();
      steps.tween(detail::target_in(item, target), ends, value, value, timing,
                  At::time(times.start_of(index++)), site);
    }
    return add_steps(steps, at, "stagger", 0, site);
  }

  detail::Script& script();
  Timeline& fail(const char* call, const char* why, detail::Site site);
  void add_tween(const detail::Sink& sink, detail::Ends ends, const void* from, const void* to,
                 const Timing& timing, const At& at, detail::Site site);
  Timeline& add_motion(const detail::Sink& sink, const detail::MotionRef& motion, const At& at,
                       detail::Site site);
  Timeline& add_steps(const Timeline& other, const At& at, const char* call, int levels, detail::Site site);

  // The Script is made here by the first step, and has room for a few, so that a short timeline allocates
  // nothing.
  union {
    char unused_;
    alignas(16) unsigned char storage_[2560];
  };
  detail::Script* script_ = nullptr;
};

}  // namespace twixt
