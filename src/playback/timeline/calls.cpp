#include "playback/timeline/calls.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace twixt::detail {

namespace {

// Whether a loop fires any call while its parent's steps run in a direction.
bool fires_in_any_cycle(const Span& span, const bool (&fires)[2], bool backwards) {
  return fires[backwards] || (span.repeat == Repeat::ping_pong && fires[!backwards]);
}

}  // namespace

bool Calls::make(Calls*& made, Storage& storage, const Script& script, std::size_t calls, std::size_t loops,
                 Index owner) {
  void* const block = storage.arena.allocate(bytes_for(calls, loops));
  if (!block) return false;
  std::memset(block, 0, bytes_for(calls, loops));
  made = ::new (block) Calls(calls, loops);
  Filled filled;
  if (!made->fill(made->loops()[0], storage, script, 0, script.steps.size(), owner, filled)) return false;
  made->seek(0, false);
  return true;
}

// The steps from `first` to `end` are those inside the loop.
bool Calls::fill(Loop& loop, Storage& storage, const Script& script, std::size_t first, std::size_t end,
                 Index owner, Filled& filled) {
  loop.first_call = filled.calls;
  loop.first_child = filled.loops;
  for (std::size_t i = first; i < end; ++i) {
    const Script::Step& step = script.steps[i];
    const auto order = static_cast<std::uint32_t>(i);
    if (step.type == Script::Step::Type::loop) {
      children()[filled.loops] = filled.loops;
      Loop& child = loops()[filled.loops++];
      child.start = step.start;
      child.span = step.span();
      child.order = order;
      i += step.inner_steps;
    } else if (step.type == Script::Step::Type::call) {
      Call& call = calls()[filled.calls++] = {step.start, order, step.skippable, {}};
      const auto& callback = *static_cast<const StoredCallback*>(script.at(step.callback));
      if (!storage.store(call.callback, callback.ops, callback.bytes, owner)) return false;
    }
  }
  loop.end_call = filled.calls;
  std::sort(calls() + loop.first_call, calls() + loop.end_call, [](const Call& a, const Call& b) {
    return std::tie(a.time, a.order) < std::tie(b.time, b.order);
  });

  loop.fires[0] = loop.end_call > loop.first_call;
  for (std::uint32_t number = loop.first_child, last = filled.loops; number < last; ++number) {
    Loop& child = loops()[number];
    const std::size_t inside = std::size_t{child.order} + 1;
    if (!fill(child, storage, script, inside, inside + script.steps[child.order].inner_steps, owner, filled))
      return false;
    // Only those with calls are kept.
    if (child.fires[0] || child.fires[1]) children()[loop.first_child + loop.child_count++] = number;
    for (const bool backwards : {false, true})
      loop.fires[backwards] |= fires_in_any_cycle(child.span, child.fires, backwards);
  }
  return true;
}

void Calls::release(Storage& storage) {
  for (const Call& call : std::span(calls(), call_count_)) storage.drop(call.callback);
  storage.arena.release(this, bytes_for(call_count_, loop_count_));
}

// The order of a loop's heap. At one time, the loop that was added first comes first.
auto Calls::later_in(const Loop& loop) const {
  return [each = loops(), backwards = loop.backwards](std::uint32_t a, std::uint32_t b) {
    return each[a].next != each[b].next ? (each[a].next > each[b].next) != backwards
                                        : each[a].order > each[b].order;
  };
}

Calls::Loop* Calls::leading_child(const Loop& loop) const {
  if (loop.heap_size == 0) return nullptr;
  Loop& child = loops()[children()[loop.first_child]];
  if (loop.next_call == loop.end_call) return &child;
  const Call& own = calls()[loop.next_call];
  return std::tie(child.next, child.order) < std::tie(own.time, own.order) ? &child : nullptr;
}

std::optional<Ticks> Calls::next_in(const Loop& loop) const {
  if (const Loop* child = leading_child(loop)) return child->next;
  return loop.next_call < loop.end_call ? std::optional(calls()[loop.next_call].time) : std::nullopt;
}

void Calls::seek(Ticks time, bool backwards) {
  written_for = taken_time_ = never;
  enter(loops()[0], time, backwards);
}

void Calls::seek_past(Ticks time, bool backwards, std::uint32_t count) {
  seek(count == all ? plus(time, backwards ? -1 : 1) : time, backwards);
  for (std::uint32_t i = 0; i < count && next_time() == time; ++i) take();
  taken_time_ = time;
  taken_count_ = count;
}

const Calls::Call& Calls::take() {
  const Ticks time = *next_time();
  taken_count_ = taken_at(time) + 1;
  taken_time_ = time;
  return take_from(loops()[0]);
}

// Puts a loop's cursor at a time of its own steps.
void Calls::enter(Loop& loop, Ticks time, bool backwards) {
  loop.backwards = backwards;
  const auto is_passed = [&](const Call& call) { return backwards || call.time < time; };
  loop.next_call = static_cast<std::uint32_t>(
      std::partition_point(calls() + loop.first_call, calls() + loop.end_call, is_passed) - calls());
  std::uint32_t* const heap = children() + loop.first_child;
  loop.heap_size = 0;
  for (std::uint32_t i = 0; i < loop.child_count; ++i) {
    Loop& child = loops()[heap[i]];
    if (seek_child(child, plus(time, -child.start), backwards)) std::swap(heap[i], heap[loop.heap_size++]);
  }
  std::make_heap(heap, heap + loop.heap_size, later_in(loop));
}

bool Calls::seek_child(Loop& loop, Ticks time, bool backwards) {
  const Span& span = loop.span;
  if (!fires_in_any_cycle(span, loop.fires, backwards) || (backwards ? time < 0 : time > span.end))
    return false;
  time = std::clamp<Ticks>(time, 0, span.end);
  // A time between two cycles lies in both, and the one that is passed first comes first.
  if (span.duration == 0) {
    loop.cycle = backwards ? span.cycles - 1 : 0;
  } else {
    loop.cycle = backwards ? std::min(time / span.duration, span.cycles - 1)
                           : std::max<Ticks>(time - 1, 0) / span.duration;
  }
  enter(loop, local_time(span, {loop.cycle, time - cycle_start(span, loop.cycle)}),
        backwards != runs_backwards(span, loop.cycle));
  return settle(loop, backwards);
}

// Goes on to the first cycle that has a call left. It is at most two away.
bool Calls::settle(Loop& loop, bool backwards) {
  const Span& span = loop.span;
  std::optional<Ticks> time = next_in(loop);
  while (!time) {
    if (loop.cycle == (backwards ? 0 : span.cycles - 1)) return false;
    loop.cycle += backwards ? -1 : 1;
    const bool steps_backwards = backwards != runs_backwards(span, loop.cycle);
    if (!loop.fires[steps_backwards]) continue;
    enter(loop, steps_backwards ? span.duration : 0, steps_backwards);
    time = next_in(loop);
  }
  loop.next = plus(loop.start, plus(cycle_start(span, loop.cycle), local_time(span, {loop.cycle, *time})));
  return true;
}

const Calls::Call& Calls::take_from(Loop& loop) {
  Loop* const child = leading_child(loop);
  if (!child) return calls()[loop.next_call++];
  std::uint32_t* const heap = children() + loop.first_child;
  std::pop_heap(heap, heap + loop.heap_size, later_in(loop));
  const Call& call = take_from(*child);
  if (settle(*child, loop.backwards)) {
    std::push_heap(heap, heap + loop.heap_size, later_in(loop));
  } else {
    --loop.heap_size;
  }
  return call;
}

}  // namespace twixt::detail
