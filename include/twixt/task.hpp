#pragma once

#include <twixt/detail/task_promise.hpp>
#include <twixt/handle.hpp>

#include <concepts>
#include <coroutine>
#include <span>
#include <utility>

namespace twixt {

/// A coroutine that waits for animations and for time. It does nothing until Animator::spawn gets it
/// or another Task awaits it.
///
/// It can `co_await` a Handle of its own Animator, all() or any() of several (each gives an End), a
/// Time or a `std::chrono::duration`, and another Task. It resumes exactly once for each wait, at the
/// instant of the event. A dead Handle gives End::gone at once; one that a Scope drops gives End::gone
/// at the Animator's next chance, never inside the Scope's destructor.
///
/// An exception passes to the Task that awaits this one, or else cancels it and leaves the Animator
/// call that resumed it.
class [[nodiscard("a Task does nothing until it is given to Animator::spawn, or awaited")]] Task {
 public:
  /// @cond
  using promise_type = detail::TaskPromise;
  /// @endcond

  /// Takes over the coroutine.
  Task(Task&& other) noexcept : frame_(std::exchange(other.frame_, {})) { hold(); }
  /// Takes over the coroutine.
  Task& operator=(Task&& other) noexcept {
    Task old(std::move(other));
    std::swap(frame_, old.frame_);
    hold();
    return *this;
  }
  ~Task() {
    if (frame_) detail::TaskPromise::destroy(frame_);
  }

 private:
  friend struct detail::Access;
  friend class detail::TaskPromise;

  explicit Task(std::coroutine_handle<detail::TaskPromise> frame) : frame_(frame) {}

  void hold() {
    if (frame_) frame_.promise().holder = &frame_;
  }

  std::coroutine_handle<detail::TaskPromise> frame_;
};

/// To be awaited until every one has ended. It gives End::completed, or else the first other reason:
/// End::gone, if one was dead before the wait.
template <std::same_as<Handle>... Handles>
detail::HandleList<1 + sizeof...(Handles)> all(Handle first, Handles... rest) {
  return {{first, rest...}, detail::Quorum::all};
}
/// The same for any number of handles.
inline detail::HandleRange all(std::span<const Handle> handles) { return {handles, detail::Quorum::all}; }

/// To be awaited until one has ended. It gives that one's reason, and leaves the others running.
template <std::same_as<Handle>... Handles>
detail::HandleList<1 + sizeof...(Handles)> any(Handle first, Handles... rest) {
  return {{first, rest...}, detail::Quorum::any};
}
/// The same for any number of handles.
inline detail::HandleRange any(std::span<const Handle> handles) { return {handles, detail::Quorum::any}; }

/// @cond
inline Task detail::TaskPromise::get_return_object() {
  return Task(std::coroutine_handle<TaskPromise>::from_promise(*this));
}
inline detail::TaskPromise::ForTask detail::TaskPromise::await_transform(Task& task) {
  task.hold();
  return {task.frame_};
}
inline detail::TaskPromise::ForTask detail::TaskPromise::await_transform(Task&& task) {
  return await_transform(task);
}
/// @endcond

}  // namespace twixt
