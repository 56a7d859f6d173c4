#include "playback/engine/commands.hpp"

#include "playback/engine/prefetching.hpp"
#include "playback/engine/proxying.hpp"
#include "playback/engine/queues.hpp"
#include "playback/engine/steering.hpp"

namespace twixt::detail {

namespace {

// False if the user's code ended it or sent it elsewhere on the way.
bool jump_to_end(Engine& engine, Record& record, bool complete, Endings& endings) {
  const FlagGuard finishing(record, Flag::finishing);
  const std::uint32_t revision = ++record.options->revision;
  const auto on_course = [&] { return record.alive() && record.revision() == revision; };

  if (!record.is(Flag::begun) && !record.backwards() && !engine.begin(record, endings)) return false;
  if (record.is(Flag::begun)) record.clear(Flag::owes_start);
  // An endless one that was finished before is at the end of its cycle already.
  if (record.is(Flag::resting) && record.span().end == never) return true;
  const Phase last = last_phase(record, record.position(engine.now()));
  // A task has no way to its end but to run there.
  if ((complete || record.kind->is_task()) && !record.is(Flag::resting)) {
    if (!engine.may_nest()) {
      engine.report_runaway();
    } else if (record.kind->sequencer) {
      record.kind->sequencer->hurry(engine, record);
    }
    if (!on_course()) return false;
  }
  const Ticks position = record.backwards() ? 0 : record.position_of(last);
  record.move_to(position, engine.now());
  jump_to(record, position, Arrival::skip);
  // In order, should a setter throw.
  engine.schedule(record);
  if (record.is(Flag::begun)) engine.write(record, last);
  if (!engine.proxies.empty()) deliver_for_command(engine, record);
  return on_course();
}

// False if its setter ended it.
bool catch_up(Engine& engine, Record& record) {
  const Engine::Pin pin(engine, record);
  if (engine.updating() && record.is(Flag::begun) && record.moving() && !is_in_its_setter(engine, record))
    engine.write_now(record);
  return record.alive();
}

void revert_one(Engine& engine, Record& record, Endings& endings) {
  const Engine::Pin pin(engine, record);
  FirstException thrown;
  thrown.attempt([&] { engine.write_back(record); });
  const Assignment reverting(engine.history.is_reverting, true);
  if (record.alive()) engine.kill(record, End::cancelled, endings);
  thrown.rethrow();
}

}  // namespace

bool stop(Engine& engine, Record& record, StopOptions options, Endings& endings) {
  if (options.catch_up && !options.jump_to_end && !catch_up(engine, record)) return true;
  if (!options.jump_to_end && !options.complete) {
    engine.kill(record, End::cancelled, endings);
    return true;
  }
  if (record.is(Flag::finishing) && options.complete) return true;
  if (!engine.add_options(record, set_of(Option::base), "stop")) return false;

  const Engine::Pin pin(engine, record);
  leave_queue(engine, record);
  if (record.kind->is_task() && options.complete) {
    // What it leaves behind has no task to set it going again.
    if (record.is(Flag::paused_itself)) set_paused(engine, record, false);
    if (record.alive() && record.own_rate() == 0) set_rate(engine, record, 1);
    if (!record.alive()) return true;
  }
  const bool at_rest = record.is(Flag::resting);
  if (options.jump_to_end && !record.is(Flag::finishing) &&
      !jump_to_end(engine, record, options.complete, endings))
    return true;
  if (!options.complete) {
    engine.kill(record, End::cancelled, endings);
  } else if (!at_rest) {
    engine.conclude(record, endings);
  }
  return true;
}

void revert(Engine& engine, Record& record, Endings& endings) {
  const Engine::Pin pin(engine, record);
  FirstException thrown;
  if (record.kind->is_task()) {
    const auto revert_child = [&](Handle handle) {
      if (Record* const child = engine.edit(handle)) revert_one(engine, *child, endings);
      return true;
    };
    thrown.attempt(
        [&] { engine.for_each_descendant(record.index, revert_child, Engine::Order::newest_first); });
  }
  if (record.alive()) revert_one(engine, record, endings);
  thrown.rethrow();
}

bool seek(Engine& engine, Record& record, Ticks position, std::string_view call) {
  if (record.kind->is_task()) return engine.refuse(record, call, "a task cannot be sought");
  if (position == never && record.total() == never)
    return engine.refuse(record, call, "an endless animation has no end to seek");
  // One at the Animator's own pace, with nothing but its end to come, need only have started at another time.
  // Not in its delay, where a steady row would run on past the start value.
  const bool moves_anchor = !record.has(Option::base) && !record.is(Flag::steered | Flag::owes_start) &&
                            record.is(Flag::begun) && !record.kind->sequencer && !listens_to_cycles(record) &&
                            std::max<Ticks>(position, 0) >= record.delay() &&
                            fits_a_row(std::max<Ticks>(position, 0));
  if (!engine.add_options(record, moves_anchor ? Options::head_only : set_of(Option::base), call))
    return false;
  // It begins, and so replaces others, in the next update; but it needs its start now.
  if (!record.is(Flag::begun) && (record.is(Flag::has_start) || position >= record.begin_position())) {
    if (const char* fault = engine.read_start(record)) return engine.refuse(record, call, fault);
  }
  leave_queue(engine, record);
  position = std::clamp<Ticks>(position, 0, record.total());
  const bool stays = position == record.position(engine.now());
  if (!stays) {
    if (moves_anchor) {
      record.anchor = engine.now() - position;
    } else {
      record.set_resting(false);
      record.move_to(position, engine.now());
    }
    jump_to(record, position, Arrival::seek);
    ++record.options->revision;
    engine.schedule(record);
  }
  if (record.kind->channels) record.kind->channels->before_seek(record, stays);
  if (!record.is(Flag::has_start)) return true;
  if (engine.proxies.empty()) {
    engine.write_now(record);
  } else {
    const Engine::Pin pin(engine, record);
    engine.write_now(record);
    deliver_for_command(engine, record);
  }
  return true;
}

bool retarget(Engine& engine, Record& record, Type type, const void* to, const double* number) {
  if (!record.kind->retarget)
    return engine.refuse(record, "retarget", "only a tween or a spring has an end to change");
  if (outgrows_caches(engine)) prefetch_commands(engine, record, record);
  const Engine::Pin pin(engine, record);
  const bool in_its_setter = is_in_its_setter(engine, record);
  const char* const fault = record.kind->retarget(engine, record, type, to, number);
  if (!fault) {
    ++record.options->revision;
    engine.note_off_curve(record);
    engine.schedule(record);
    // The sweep will not come to its new row.
    const bool missed = engine.sweeping() && record.is(Flag::calls_out) && !record.has(Option::bound) &&
                        record.moving() && !in_its_setter;
    if (record.is(Flag::begun) && (missed || record.is(Flag::reduced))) engine.write_now(record);
  }
  engine.destroy_dropped();
  return !fault || engine.refuse(record, "retarget", fault);
}

std::size_t cancel_group(Engine& engine, std::uint64_t number) {
  if (!engine.may_change()) return 0;
  Endings endings(engine);
  // Counted first, since a task takes its children with it.
  std::size_t count = 0;
  Index first = engine.lists.first(Option::group, number);
  for (Index member = first; member != none;
       member = next_in_ring<Option::group>(engine.records, first, member))
    ++count;
  for (; first != none; first = engine.lists.first(Option::group, number))
    engine.kill(engine.records[first], End::cancelled, endings);
  engine.notify(endings);
  return count;
}

std::size_t cancel_target(Engine& engine, const void* target, std::size_t size) {
  if (!engine.may_change()) return 0;
  Endings endings(engine);
  std::size_t count = engine.end_target(target, size, End::cancelled, endings);
  const Index first = engine.lists.first(Option::followed, reinterpret_cast<std::uintptr_t>(target));
  const Index last = first == none ? none : link_of<Option::followed>(engine.records[first]).previous;
  for (Index next = first; next != none;) {
    Record& follower = engine.records[next];
    next = next == last ? none : link_of<Option::followed>(follower).next;
    if (size != 0 && size_of(follower.type()) != size) continue;
    engine.kill(follower, End::cancelled, endings);
    ++count;
  }
  engine.notify(endings);
  return count;
}

std::size_t cancel_all(Engine& engine) {
  if (!engine.may_change()) return 0;
  Endings endings(engine);
  const std::size_t count = engine.size();
  // Downwards, so that the next ones to start take the records in order again.
  for (Index index = engine.records.used(); engine.size() > 0 && index-- > 0;) {
    if (engine.records[index].alive()) engine.kill(engine.records[index], End::cancelled, endings);
  }
  engine.notify(endings);
  return count;
}

}  // namespace twixt::detail
