#include <utility>

#include "model/model.hpp"

namespace twixt::model {

namespace {

void count_ending(Animation& task, End why) {
  if (task.waits_left == 0) return;
  --task.waits_left;
  if (task.result == End::completed) task.result = why;
}

}  // namespace

void Model::run_task(Animation& task) {
  task.wakes_at = Time::endless();
  task.running = true;
  Animation* const outer = std::exchange(running_task_, &task);
  for (;;) {
    const Wait wait = audience_.resume(task.order.id, std::exchange(task.result, End::completed));
    task.returned = wait.what == Wait::For::nothing;
    if (task.returned || !task.alive || suspend(task, wait)) break;
  }
  running_task_ = outer;
  task.running = false;

  Ended ended;
  if (!task.alive) {
    part_with_children(task, ended);
  } else if (task.returned && !task.finishing) {
    complete(task, ended);
  }
  tell(ended);
}

// False if there is nothing to wait for.
bool Model::suspend(Animation& task, const Wait& wait) {
  if (wait.what == Wait::For::time) {
    task.wakes_at = wait.time == Time{} ? Time{} : task.position() + wait.time;
    note_for_skip(task);
    return true;
  }
  task.waits_left = wait.what == Wait::For::all ? wait.ids.size() : 1;
  for (const Id id : wait.ids) {
    if (!elapsed(id)) {
      count_ending(task, End::gone);
    } else if (Animation& awaited = animations_.at(id); awaited.clock.resting) {
      count_ending(task, End::completed);
    } else {
      awaited.waiters.push_back({task.order.id});
    }
  }
  if (task.waits_left == 0) stop_waiting(task);
  return task.waits_left > 0;
}

void Model::stop_waiting(Animation& task) {
  task.waits_left = 0;
  for (auto& [id, a] : animations_) {
    std::erase_if(a.waiters, [&](const Animation::Waiter& waiter) { return waiter.task == task.order.id; });
  }
}

void Model::wake_first_waiter(Animation& a, bool at_once) {
  const Animation::Waiter waiter = a.waiters.front();
  a.waiters.pop_front();
  Animation& task = animations_.at(waiter.task);
  count_ending(task, *waiter.news);
  if (task.waits_left > 0) return;
  stop_waiting(task);
  if (at_once && task.clock.moving() && !task.finishing) return run_task(task);
  task.wakes_at = {};
  note_for_skip(task);
}

void Model::hurry_task(Animation& task) {
  if (task.running) return;
  for (;;) {
    for (Animation* child : children_of(task)) {
      // An endless one that nothing waits for outlasts the task.
      if (!child->alive || (!child->order.cycles && child->waiters.empty())) continue;
      Ended ended;
      stop(*child, {true, true}, ended);
      tell(ended);
    }
    if (!task.alive || task.returned) return;
    count_ending(task, End::gone);
    stop_waiting(task);
    run_task(task);
  }
}

void Model::part_with_children(const Animation& task, Ended& ended) {
  for (Animation* child : children_of(task)) {
    if (task.silenced || task.end != End::completed) {
      child->parent.reset();
      kill(*child, task.silenced ? End::gone : End::cancelled, ended);
    } else {
      child->parent = task.parent;
      child->adopted = ++adoptions_;
    }
  }
}

}  // namespace twixt::model
