#pragma once

/// @file
/// Saved games: what is playing, as JSON that any process on any machine can go on from.

#include <twixt/animator.hpp>
#include <twixt/detail/saved_type.hpp>
#include <twixt/io/rig_state.hpp>
#include <twixt/timeline.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace twixt::detail::saving {
struct Names;
struct Handler;
}  // namespace twixt::detail::saving

namespace twixt::io {

/// An event of a Catalog with its argument. It goes wherever an Animator or a Timeline takes a callback.
class EventCall {
 public:
  /// For a timer, a timeline's call, `on_start`, `on_cycle` and `on_complete`.
  operator Callback<void()>() const;
  /// For `on_end`.
  operator Callback<void(End)>() const;

 private:
  friend class Catalog;
  EventCall(std::shared_ptr<const detail::saving::Handler> handler, std::int64_t argument)
      : handler_(std::move(handler)), argument_(argument) {}

  std::shared_ptr<const detail::saving::Handler> handler_;
  std::int64_t argument_;
};

/// Names for what a file cannot hold: targets, callbacks and scopes. The process that loads makes its own.
///
/// A name that is given again takes its new meaning. Nothing that is playing refers to the catalog, so it may
/// be made anew for each save or load. It touches a target only then, and only if that is animated.
class Catalog {
 public:
  /// With no names.
  Catalog();
  ~Catalog();
  /// A copy of its names.
  Catalog(const Catalog& other);
  /// The same.
  Catalog& operator=(const Catalog& other);

  /// Names a pointer or an accessor(). Its type must be built in or have Fields, or its animations cannot be
  /// saved. What a `follow` goes to needs a name as well.
  template <class Target, class = detail::ValueOf<Target>>
  void target(std::string_view name, const Target& target) {
    add_target(std::string(name), detail::saving::named_target(target));
  }

  /// Names a target in each of many items, as `name[0]`, `name[1]` and so on. As in Timeline::stagger, that
  /// is a member of the item, or the pointer or accessor that a function gives for it.
  template <class Items, class Select>
  void targets(std::string_view name, Items&& items, const Select& select) {
    std::uint64_t index = 0;
    for (auto& item : items)
      add_target(indexed(name, index++), detail::saving::named_target(detail::target_in(item, select)));
  }
  /// The same for the items themselves.
  template <class Items>
  void targets(std::string_view name, Items&& items) {
    targets(name, items, [](auto& item) { return &item; });
  }

  /// Names one channel or member for every id, as `name[id]`. `make(id)` gives the accessor() with that id.
  /// It is called with 0 now, to learn the channel or the member; that accessor's functions are not called.
  template <class Make>
    requires detail::AnAccessor<std::invoke_result_t<const Make&, std::uint64_t>>
  void accessors(std::string_view name, Make make) {
    add_accessors(name, [make](std::uint64_t id) { return detail::saving::named_target(make(id)); });
  }

  /// Names a Scope of the Animator that is saved or loaded.
  void scope(std::string_view name, Scope* scope);

  /// Names a Track or a Path, so that the file need not hold its keys or points.
  template <class M>
    requires requires(const M& motion) { detail::saving::MotionForm<M>::identity(motion); }
  void motion(std::string_view name, const M& motion) {
    using Form = detail::saving::MotionForm<M>;
    add_motion(name, Form::identity(motion), detail::saving::made_motion<typename Form::Of>(motion));
  }

  /// Names a function that takes nothing, or the `std::int64_t` that was given to call(), or that and an End.
  /// The End is End::completed except in `on_end`.
  template <class F>
  void event(std::string_view name, F function) {
    if constexpr (std::is_invocable_v<F&, std::int64_t>) {
      add_event(name, [function](std::int64_t argument, End) mutable { function(argument); });
    } else if constexpr (std::is_invocable_v<F&>) {
      add_event(name, [function](std::int64_t, End) mutable { function(); });
    } else {
      add_event(name, std::move(function));
    }
  }

  /// A callback that can be saved. Name the event first: if it has no function, the callback only prints that
  /// to stderr, and save_state refuses it.
  EventCall call(std::string_view name, std::int64_t argument = 0) const;

 private:
  friend struct CatalogAccess;

  static std::string indexed(std::string_view name, std::uint64_t index);
  void add_target(std::string name, detail::saving::NamedTarget target);
  void add_accessors(std::string_view name, const Callback<detail::saving::NamedTarget(std::uint64_t)>& make);
  void add_motion(std::string_view name, const void* identity, detail::saving::MadeMotion motion);
  void add_event(std::string_view name, Callback<void(std::int64_t, End)> function);

  std::unique_ptr<detail::saving::Names> names_;
};

/// What save_state leaves out. After a load those are dead, as if they had been cancelled with no callback.
struct SaveOptions {
  bool leave_out_unsavable = false;       ///< Whatever would otherwise be an error.
  std::vector<Group> leave_out_groups{};  ///< The members of these.
};

/// What load_state may do without.
struct LoadOptions {
  /// A target or a scope that the game no longer has is not an error. Its animations are dead, with no
  /// callback, and a timeline loses that one target.
  bool leave_out_missing = false;
};

/// All that an Animator is playing, and what the targets of that hold. Call it between updates.
///
/// The error has a line for each animation that cannot be saved, with the call that started it: a task, a
/// setter, a target, callback or scope with no name, or a custom ease, motion or type.
[[nodiscard]] Result<std::string> save_state(const Animator& animator, const Catalog& names,
                                             const SaveOptions& options = {});

/// Goes on from such a text, in an Animator with nothing alive. It fires nothing, and gives each animated
/// target the value that it had. Subclocks and reduced motion are as they were saved, and so is every Handle.
/// A load that fails changes nothing, and its error has the cause and the line.
[[nodiscard]] Result<void> load_state(Animator& animator, std::string_view text, const Catalog& names,
                                      const LoadOptions& options = {});

/// Checks what any save_state wrote, as far as that is possible without the game's Catalog, animations or
/// machine, and tells what it holds. The text is for people, and its wording may change.
[[nodiscard]] Result<std::string> describe_state(std::string_view text);

/// An Animated, in the middle of whatever it does. It fails for a custom ease.
template <class T>
[[nodiscard]] Result<std::string> save_state(const Animated<T>& animated) {
  return detail::saving::write_animated(detail::saving::state_of(animated));
}

/// Replaces all of its state. A load that fails changes nothing.
template <class T>
[[nodiscard]] Result<void> load_state(Animated<T>& animated, std::string_view text) {
  const auto state = detail::saving::read_animated(text, detail::saving::parts_of<T>());
  if (!state) return state.error();
  detail::saving::assign_state(animated, *state);
  return {};
}

}  // namespace twixt::io
