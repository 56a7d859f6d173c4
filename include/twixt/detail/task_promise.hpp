#pragma once

#include <twixt/handle.hpp>
#include <twixt/time.hpp>

#include <coroutine>
#include <cstddef>
#include <exception>
#include <span>
#include <utility>

namespace twixt {

class Task;

namespace detail {

enum class Quorum : unsigned char { all, any };

template <std::size_t Count>
struct HandleList {
  Handle handles[Count];
  Quorum quorum;
};

struct HandleRange {
  std::span<const Handle> handles;
  Quorum quorum;
};

// What the coroutines of one spawned task share with the Animator.
struct TaskLink {
  // The coroutine to resume. They hand over through this and not by symmetric transfer, which grows
  // the stack in GCC's debug builds.
  std::coroutine_handle<> next;
  End result = End::gone;
};

// Both are called as the coroutine suspends, and see to it that it is resumed.
void wait_for(TaskLink& task, std::coroutine_handle<> waiter, HandleRange range);
void wait_for(TaskLink& task, std::coroutine_handle<> waiter, Time time);

class TaskPromise {
 public:
  using Frame = std::coroutine_handle<TaskPromise>;

  template <class Handles>
  struct ForHandles : std::suspend_always {
    Handles list;
    TaskLink* link;

    void await_suspend(Frame frame) const { wait_for(*link, frame, HandleRange{list.handles, list.quorum}); }
    End await_resume() const { return link->result; }
  };

  struct ForTime : std::suspend_always {
    Time time;

    void await_suspend(Frame frame) const { wait_for(*frame.promise().link, frame, time); }
  };

  struct ForTask {
    Frame child;

    bool await_ready() const { return !child || child.done(); }
    void await_suspend(Frame frame) const {
      frame.promise().awaited_ = child;
      child.promise().link = frame.promise().link;
      child.promise().parent_ = frame;
      frame.promise().link->next = child;
    }
    void await_resume() const {
      if (child && child.promise().parent_)
        std::exchange(child.promise().parent_, {}).promise().awaited_ = {};
      if (child && child.promise().exception_) std::rethrow_exception(child.promise().exception_);
    }
  };

  Task get_return_object();
  std::suspend_always initial_suspend() const { return {}; }
  std::suspend_always final_suspend() const noexcept {
    link->next = parent_;
    return {};
  }
  void return_void() const {}
  void unhandled_exception() { exception_ = std::current_exception(); }

  ForHandles<HandleList<1>> await_transform(Handle handle) const {
    return {{}, {{handle}, Quorum::all}, link};
  }
  template <std::size_t Count>
  ForHandles<HandleList<Count>> await_transform(const HandleList<Count>& list) const {
    return {{}, list, link};
  }
  ForHandles<HandleRange> await_transform(HandleRange range) const { return {{}, range, link}; }
  ForTime await_transform(Time time) const { return {{}, time}; }
  ForTask await_transform(Task& task);
  ForTask await_transform(Task&& task);

  const std::exception_ptr& exception() const { return exception_; }

  // Destroys a coroutine and those that it is awaiting, innermost first, so that their depth costs no stack.
  static void destroy(Frame frame);

  TaskLink* link = nullptr;
  Frame* holder = nullptr;  // in the Task that owns it, once that has been awaited

 private:
  Frame parent_;
  Frame awaited_;
  std::exception_ptr exception_;
};

}  // namespace detail

}  // namespace twixt
