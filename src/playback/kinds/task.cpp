// Runs a Task. Its playhead is the clock that the task's own waits go by.

#include <twixt/task.hpp>

#include "playback/engine/draft.hpp"
#include "playback/kinds/kinds.hpp"

namespace twixt::detail {

namespace {

// It is one of the user's objects, since it owns the coroutine; but it is never copied, as save is refused.
class TaskRunner : public TaskLink {
 public:
  TaskRunner(Engine& engine, Record& record, Task task)
      : engine_(engine), record_(record), task_(std::move(task)), suspended_(Access::frame(task_)) {
    Access::frame(task_).promise().link = this;
  }

  void run();
  // It runs as soon as an update can have it do so.
  void put_off() { wake_at(0); }
  void wait(std::coroutine_handle<> waiter, Time time);
  void wait(std::coroutine_handle<> waiter, HandleRange range);
  void wake(Waiter& waiter, bool at_once);
  void hurry();
  void detach(Endings& endings);
  void free_waits(Arena& arena) const;

  Event next_event() const {
    return record_.is(Flag::owes_start) ? Event{0, Event::Type::start} : Event{wakes_at_, Event::Type::call};
  }

 private:
  Ticks position() const { return record_.position(engine_.now()); }
  void wake_at(Ticks position) {
    wakes_at_ = position;
    engine_.schedule(record_);
    if (position != never) note_for_skip(engine_, record_);
  }
  bool reserve_waits(std::size_t count);
  void start_waiting(Record& awaited);
  void leave_ring(Waiter& waiter) const;
  void count_ending(End why);
  void stop_waiting();
  void finish_children();
  void end_children(Endings& endings);

  Engine& engine_;
  Record& record_;
  Task task_;
  std::coroutine_handle<> suspended_;
  Waiter* waits_ = nullptr;  // in the engine's arena
  std::size_t wait_count_ = 0;
  std::size_t wait_capacity_ = 0;
  std::size_t waits_left_ = 0;
  Ticks wakes_at_ = never;
  std::uint32_t empty_waits_ = 0;  // in this run
  bool running_ = false;
};

struct TaskState {
  TaskRunner* runner;
  ObjectId object;
};

TaskRunner& runner_of(const Record& record) { return *record.as<TaskState>().runner; }

void TaskRunner::run() {
  const Engine::Pin pin(engine_, record_);
  wake_at(never);
  {
    const Engine::UsersCode inside(engine_, &record_);
    const Assignment running(running_, true);
    empty_waits_ = 0;
    for (next = std::exchange(suspended_, {}); next;) std::exchange(next, {}).resume();
  }

  const auto frame = Access::frame(task_);
  const std::exception_ptr thrown = frame.promise().exception();
  Endings endings(engine_);
  if (!record_.alive()) {
    end_children(endings);
  } else if (thrown) {
    engine_.kill(record_, End::cancelled, endings);
  } else if (frame.done() && !record_.is(Flag::finishing)) {
    engine_.conclude(record_, endings);
  }
  engine_.notify(endings);
  if (thrown) std::rethrow_exception(thrown);
}

void TaskRunner::wait(std::coroutine_handle<> waiter, Time time) {
  if (time < Time{}) {
    engine_.refuse(record_, "co_await", "the time is negative or not valid; it counts as zero");
    time = Time{};
  }
  if (!record_.alive()) return;
  suspended_ = waiter;
  time == Time{} ? put_off() : wake_at(plus(position(), time.ticks()));
}

void TaskRunner::free_waits(Arena& arena) const {
  if (waits_) arena.release(waits_, wait_capacity_ * sizeof(Waiter));
}

bool TaskRunner::reserve_waits(std::size_t count) {
  if (count <= wait_capacity_) return true;
  Arena& arena = engine_.storage.arena;
  void* const block = arena.allocate(count * sizeof(Waiter));
  if (!block) return false;
  free_waits(arena);
  waits_ = static_cast<Waiter*>(block);
  wait_capacity_ = count;
  return true;
}

void TaskRunner::start_waiting(Record& awaited) {
  Waiter& waiter = waits_[wait_count_++] = {record_.index, awaited.index, nullptr, nullptr, false, End::gone};
  Waiter*& first = awaited.get<Option::waiters>();
  if (!first) first = waiter.previous = &waiter;
  waiter.previous = first->previous;
  waiter.next = first;
  waiter.previous->next = first->previous = &waiter;
}

void TaskRunner::leave_ring(Waiter& waiter) const {
  waiter.previous->next = waiter.next;
  waiter.next->previous = waiter.previous;
  Waiter*& first = engine_.records[std::exchange(waiter.awaited, none)].get<Option::waiters>();
  if (first == &waiter) first = waiter.next == &waiter ? nullptr : waiter.next;
}

void TaskRunner::wait(std::coroutine_handle<> waiter, HandleRange range) {
  // Refusals run on_error, which may do anything, so they all come before any link is made.
  const bool has_room = reserve_waits(range.handles.size()) || engine_.refuse(record_, "co_await", no_memory);
  for (const Handle handle : range.handles) {
    if (Record* awaited = engine_.edit(handle))
      engine_.add_options(*awaited, set_of(Option::waiters), "co_await");
  }
  if (!record_.alive()) return;

  result = range.handles.empty() && range.quorum == Quorum::any ? End::gone : End::completed;
  waits_left_ =
      range.quorum == Quorum::any ? std::min<std::size_t>(range.handles.size(), 1) : range.handles.size();
  for (const Handle handle : range.handles) {
    Record* const awaited = engine_.edit(handle);
    if (!has_room || !awaited || !awaited->has(Option::waiters)) {
      count_ending(End::gone);
    } else if (awaited->is(Flag::resting)) {
      count_ending(End::completed);
    } else {
      start_waiting(*awaited);
    }
  }
  if (waits_left_ > 0) {
    suspended_ = waiter;
    return;
  }

  stop_waiting();
  if (++empty_waits_ < engine_.max_callbacks()) {
    next = waiter;
    return;
  }
  // It is spinning on dead handles. It is due at once, but stays off this update's agenda.
  suspended_ = waiter;
  wakes_at_ = position();
  engine_.due.set(record_.index, record_.time_of(wakes_at_));
  engine_.report_runaway();
}

void TaskRunner::count_ending(End why) {
  if (waits_left_ == 0) return;
  --waits_left_;
  if (result == End::completed) result = why;
}

void TaskRunner::stop_waiting() {
  for (Waiter& waiter : std::span(waits_, wait_count_)) {
    if (waiter.awaited != none) leave_ring(waiter);
  }
  wait_count_ = waits_left_ = 0;
}

void TaskRunner::wake(Waiter& waiter, bool at_once) {
  leave_ring(waiter);
  count_ending(waiter.why);
  // It is dead if what it waited for was itself.
  if (waits_left_ > 0 || !record_.alive()) return;
  stop_waiting();
  at_once&& record_.moving() && !record_.is(Flag::finishing) ? run() : put_off();
}

// Finishes what it has started, gives up its wait, and runs on; again and again.
void TaskRunner::hurry() {
  if (running_) return;
  for (std::uint32_t waits = 0;; ++waits) {
    finish_children();
    if (!record_.alive() || Access::frame(task_).done()) return;
    if (waits == engine_.max_callbacks()) return engine_.report_runaway();
    // What it still waits for is not its own, and plays on.
    count_ending(End::gone);
    stop_waiting();
    run();
  }
}

void TaskRunner::finish_children() {
  // Each level takes some of the stack.
  constexpr unsigned deepest = 200;
  const Assignment level(engine_.finishing_tasks, engine_.finishing_tasks + 1);
  // After a callback has thrown, no more may fire.
  bool is_cut_short = false;
  engine_.for_each_member<Option::parent>(record_.index, [&](Handle handle) {
    Record* const child = engine_.edit(handle);
    if (!child || is_cut_short) return false;
    // An endless one that nothing waits for, such as an idle bob, is meant to outlast the task.
    if (child->total() == never && !child->kind->is_task() && !child->get_or<Option::waiters>(nullptr))
      return false;
    Endings endings(engine_);
    const bool is_too_deep = child->kind->is_task() && engine_.finishing_tasks >= deepest;
    stop(engine_, *child, {!is_too_deep, !is_too_deep}, endings);
    is_cut_short = true;
    engine_.notify(endings);
    is_cut_short = false;
    if (is_too_deep)
      engine_.refuse("finish", "tasks have started each other more than 200 deep; the rest were cancelled");
    return true;
  });
}

void TaskRunner::detach(Endings& endings) {
  stop_waiting();
  end_children(endings);
}

// A task that completes hands its children to its own parent.
void TaskRunner::end_children(Endings& endings) {
  Lists& lists = engine_.lists;
  const bool silenced = record_.is(Flag::silenced);
  for (Index first = none; (first = lists.first(Option::parent, record_.index)) != none;) {
    Record& child = engine_.records[first];
    const bool ends_too = silenced || record_.end() != End::completed;
    // Its own children are taken over first, so that a deep chain of tasks ends in this one loop.
    for (Index inner = none; ends_too && (inner = lists.first(Option::parent, first)) != none;) {
      lists.leave<Option::parent>(engine_.records[inner]);
      lists.join<Option::parent>(engine_.records[inner], record_.index);
    }
    lists.leave<Option::parent>(child);
    if (ends_too) {
      if (silenced) child.set(Flag::silenced);
      engine_.kill(child, silenced ? End::gone : End::cancelled, endings);
    } else if (in_ring<Option::parent>(record_)) {
      lists.join<Option::parent>(child, record_.get<Option::parent>().key);
    }
  }
}

constexpr Sequencer task_sequencer{
    .next_event = [](const Record& record) { return runner_of(record).next_event(); },
    .call = [](Engine&, Record& record) { runner_of(record).run(); },
    .hurry = [](Engine&, Record& record) { runner_of(record).hurry(); },
    .detach = [](Engine&, Record& record, Endings& endings) { runner_of(record).detach(endings); },
    .wake = [](Engine&, Record& record, Waiter& waiter,
               bool at_once) { runner_of(record).wake(waiter, at_once); },
};

constexpr AnimationKind task_kind{
    .name =
        [](const Record&, AnimationInfo& info) {
          info.kind = "task";
          info.call = "spawn";
        },
    .release =
        [](Engine& engine, Record& record) {
          runner_of(record).free_waits(engine.storage.arena);
          engine.storage.objects.drop(record.as<TaskState>().object);
          --engine.tasks;
        },
    .sequencer = &task_sequencer,
};

constexpr ObjectOps runner_ops{sizeof(TaskRunner), alignof(TaskRunner), nullptr,
                               [](void* runner) { static_cast<TaskRunner*>(runner)->~TaskRunner(); }};

}  // namespace

void TaskPromise::destroy(Frame frame) {
  Frame innermost = frame;
  while (innermost.promise().awaited_) innermost = innermost.promise().awaited_;
  for (bool is_last = false; !is_last;) {
    TaskPromise& promise = innermost.promise();
    const Frame parent = promise.parent_;
    is_last = innermost == frame;
    if (parent) parent.promise().awaited_ = {};
    if (!is_last) *promise.holder = {};
    std::exchange(innermost, parent).destroy();
  }
}

void wait_for(TaskLink& task, std::coroutine_handle<> waiter, HandleRange range) {
  static_cast<TaskRunner&>(task).wait(waiter, range);
}

void wait_for(TaskLink& task, std::coroutine_handle<> waiter, Time time) {
  static_cast<TaskRunner&>(task).wait(waiter, time);
}

Handle start_task(Engine& engine, Task task, const Play& play, Site site) {
  Draft draft(engine, task_kind, play, "spawn", site);
  const auto frame = Access::frame(task);
  if (!frame || frame.promise().link) return draft.refuse("the Task was moved from, or has run already");
  Record* const record = draft.open({}, make_span(0, never, 0, 1, Repeat::restart), Options::head_only);
  if (!record) return {};
  Objects& objects = engine.storage.objects;
  const ObjectId object = objects.emplace(runner_ops, record->index, [&](void* memory) {
    ::new (memory) TaskRunner(engine, *record, std::move(task));
  });
  if (object == 0) return draft.refuse(no_memory);
  record->as<TaskState>() = {static_cast<TaskRunner*>(objects[object]), object};
  record->set(Flag::holds_memory);
  ++engine.tasks;
  if (!draft.admit()) return {};

  record->set(Flag::begun);
  const Handle handle = Records::handle_of(*record);
  if (engine.may_nest()) {
    runner_of(*record).run();
  } else {
    runner_of(*record).put_off();
    engine.report_runaway();
  }
  return handle;
}

}  // namespace twixt::detail
