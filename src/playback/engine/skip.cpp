#include "playback/engine/skip.hpp"

#include <algorithm>
#include <cmath>

#include "playback/engine/commands.hpp"

namespace twixt::detail {

void Skip::note(const Record& record) {
  for (Skip* skip = this; skip; skip = skip->outer_) {
    if (skip->lists_.noted.reserve(skip->lists_.noted.size() + 1)) {
      skip->lists_.noted.push(Records::handle_of(record));
    } else {
      skip->short_of_memory_ = true;
    }
  }
}

std::optional<Ticks> Skip::time_left(Record& record) const {
  if (group_ && !(in_ring<Option::group>(record) && record.get<Option::group>().key == *group_)) return {};
  if (record.is(Flag::resting | Flag::finishing)) return {};
  Ticks end = record.backwards() ? 0 : record.total();
  if (record.kind->is_task()) {
    if (record.take(Flag::owes_start)) engine_.schedule(record);
    end = next_event(record, *record.kind).position;
  }
  if (end == never) return {};
  // It is entered again when its turn comes.
  if (record.is(Flag::queued)) return never;
  // One that stands still counts as if it were set going now.
  Playhead head = record.head();
  head.set_paused(false, engine_.now());
  if (head.rate == 0) {
    head.move_to(record.position(engine_.now()), engine_.now());
    head.rate = 1;
  }
  return std::max<Ticks>(plus(record.event_time(head, end), -engine_.now()), 0);
}

void Skip::enter(Record& record, std::uint32_t round, Ticks start, std::uint32_t chain) {
  const std::optional<Ticks> left = time_left(record);
  if (!left) return;
  if (!lists_.heap.reserve(lists_.heap.size() + 1) || !lists_.spent.reserve(lists_.spent.size() + 1)) {
    short_of_memory_ = true;
    return;
  }
  if (chain == none) {
    chain = static_cast<std::uint32_t>(lists_.spent.size());
    lists_.spent.push(0);
  }
  lists_.heap.push({round, plus(start, *left), engine_.records.sequence_of(record.index),
                    Records::handle_of(record), chain});
  std::push_heap(lists_.heap.begin(), lists_.heap.end());
}

void Skip::enter_noted(const Entry& cause, std::uint64_t first_new) {
  for (const Handle handle : lists_.noted) {
    Record* const record = engine_.edit(handle);
    if (!record) continue;
    // What was only queued is no callback's doing.
    if (engine_.records.sequence_of(record->index) < first_new && !record->kind->is_task()) {
      enter(*record, cause.round, cause.time, cause.chain);
    } else if (++lists_.spent[cause.chain] < engine_.max_callbacks()) {
      enter(*record, cause.round + 1, cause.time, cause.chain);
    } else if (time_left(*record)) {
      engine_.report_runaway();
    }
  }
  lists_.noted.set_size(0);
}

// False for a task that goes on.
bool Skip::finish(Record& record) {
  const Engine::Pin pin(engine_, record);
  if (record.kind->is_task()) {
    record.kind->sequencer->call(engine_, record);
    return !record.alive();
  }
  Endings endings(engine_);
  bool stopped = false;
  thrown_.attempt([&] { stopped = stop(engine_, record, {true, true}, endings); });
  engine_.notify(endings);
  return stopped;
}

std::size_t Skip::run() {
  if (!engine_.may_change()) return 0;
  if (!engine_.may_nest()) {
    engine_.report_runaway();
    return 0;
  }
  // So that a runaway is reported once.
  const Engine::UsersCode inside(engine_);
  const Records& records = engine_.records;
  if (group_) {
    const Index first = engine_.lists.first(Option::group, *group_);
    for (Index member = first; member != none; member = next_in_ring<Option::group>(records, first, member))
      enter(records[member], 0, 0, none);
  } else {
    for (Index index = 0; index < records.used(); ++index) {
      if (records[index].alive()) enter(records[index], 0, 0, none);
    }
  }
  if (short_of_memory_) lists_.heap.set_size(0);

  std::size_t count = 0;
  while (!lists_.heap.empty()) {
    std::pop_heap(lists_.heap.begin(), lists_.heap.end());
    const Entry entry = lists_.heap.pop();
    Record* const record = engine_.edit(entry.handle);
    if (!record || !time_left(*record)) continue;
    const std::uint64_t first_new = engine_.next_sequence();
    count += finish(*record) ? 1U : 0U;
    enter_noted(entry, first_new);
  }
  if (short_of_memory_) engine_.refuse("skip", no_memory);
  thrown_.rethrow();
  return count;
}

}  // namespace twixt::detail
