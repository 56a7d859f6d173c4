#include "playback/engine/commands.hpp"

#include <cmath>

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
  return on_course();
}

bool is_in_its_setter(const Engine& engine, const Record& record) {
  return record.is(Flag::writing) || engine.tables.is_calling(record.index);
}

// Gives it a playhead that is at the same position now.
void retime(Engine& engine, Record& record, const Playhead& head) {
  const bool in_its_setter = is_in_its_setter(engine, record);
  const bool was_moving = record.moving();
  const bool turns = head.backwards() != record.backwards();
  const Ticks position = record.position(engine.now());
  record.set_head(head);
  engine.note_off_curve(record);
  if (turns) {
    record.set_resting(false);
    jump_to(record, position, Arrival::turn);
    ++record.options->revision;
  }
  engine.schedule(record);
  // The sweep will pass it by, or may have passed its new table, so it gets this instant's value now.
  const bool missed = !record.moving() || engine.sweeping();
  if (engine.updating() && was_moving && missed && record.is(Flag::begun) && !in_its_setter)
    engine.write_now(record);
}

// Its playhead, counting from this instant.
Playhead head_from_now(const Engine& engine, const Record& record) {
  Playhead head = record.head();
  head.move_to(record.position(engine.now()), engine.now());
  return head;
}

// False if its setter ended it.
bool catch_up(Engine& engine, Record& record) {
  const Engine::Pin pin(engine, record);
  if (engine.updating() && record.is(Flag::begun) && record.moving() && !is_in_its_setter(engine, record))
    engine.write_now(record);
  return record.alive();
}

bool pause_one(Engine& engine, Record& record, bool paused) {
  if (record.is(Flag::paused) == paused) return true;
  if (!engine.add_options(record, Options::head_only, "pause")) return false;
  Playhead head = record.head();
  head.set_paused(paused, engine.now());
  retime(engine, record, head);
  return true;
}

bool rate_one(Engine& engine, Record& record, double rate) {
  if (record.head().rate == rate) return true;
  if (!engine.add_options(record, set_of(Option::base, Option::rate), "set_rate")) return false;
  Playhead head = head_from_now(engine, record);
  head.rate = rate;
  retime(engine, record, head);
  return true;
}

// Gives a command to an animation and, if it is a task, to all that that has started.
template <class Command>
bool command_family(Engine& engine, Record& record, Command command) {
  const Index task = record.kind->is_task() ? record.index : none;
  if (!command(record)) return false;
  if (task == none) return true;
  engine.for_each_descendant(task, [&](Handle handle) {
    Record* const descendant = engine.edit(handle);
    return descendant && command(*descendant);
  });
  return true;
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
  if (record.kind->is_task() && options.complete) {
    // What it leaves behind has no task to set it going again.
    if (record.is(Flag::paused)) set_paused(engine, record, false);
    if (record.alive() && record.head().rate == 0) set_rate(engine, record, 1);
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

bool set_paused(Engine& engine, Record& record, bool paused) {
  return command_family(engine, record, [&](Record& member) { return pause_one(engine, member, paused); });
}

bool set_rate(Engine& engine, Record& record, double rate) {
  if (!std::isfinite(rate)) return engine.refuse("set_rate", "the rate is not finite");
  if (record.kind->is_task() && rate < 0) return engine.refuse("set_rate", "a task cannot run backwards");
  return command_family(engine, record, [&](Record& member) { return rate_one(engine, member, rate); });
}

bool reverse(Engine& engine, Record& record) {
  if (record.kind->is_task()) return engine.refuse("reverse", "a task cannot run backwards");
  if (!engine.add_options(record, set_of(Option::base), "reverse")) return false;
  Playhead head = head_from_now(engine, record);
  head.reversed = !head.reversed;
  retime(engine, record, head);
  return true;
}

bool seek(Engine& engine, Record& record, Ticks position, std::string_view call) {
  if (record.kind->is_task()) return engine.refuse(call, "a task cannot be sought");
  if (position == never && record.total() == never)
    return engine.refuse(call, "an endless animation has no end to seek");
  if (!engine.add_options(record, set_of(Option::base), call)) return false;
  // It begins, and so replaces others, in the next update; but it needs its start now.
  if (!record.is(Flag::has_start) && position >= record.begin_position()) {
    if (const char* fault = record.kind->read_start(engine, record)) return engine.refuse(call, fault);
  }
  position = std::clamp<Ticks>(position, 0, record.total());
  const bool stays = position == record.position(engine.now());
  if (!stays) {
    record.set_resting(false);
    record.move_to(position, engine.now());
    jump_to(record, position, Arrival::seek);
    ++record.options->revision;
    engine.schedule(record);
  }
  if (record.kind->channels) record.kind->channels->before_seek(record, stays);
  if (record.is(Flag::has_start)) engine.write_now(record);
  return true;
}

bool retarget(Engine& engine, Record& record, Type type, const void* to, const double* number) {
  if (!record.kind->retarget)
    return engine.refuse("retarget", "only a tween or a spring has an end to change");
  if (!engine.add_options(record, Options::head_only, "retarget")) return false;
  const Engine::Pin pin(engine, record);
  const bool in_its_setter = is_in_its_setter(engine, record);
  const char* const fault = record.kind->retarget(engine, record, type, to, number);
  if (!fault) {
    ++record.options->revision;
    engine.note_off_curve(record);
    engine.schedule(record);
    // The sweep will not come to its new row.
    if (engine.sweeping() && record.is(Flag::calls_out) && record.is(Flag::begun) && record.moving() &&
        !in_its_setter)
      engine.write_now(record);
  }
  engine.destroy_dropped();
  return !fault || engine.refuse("retarget", fault);
}

std::size_t cancel_group(Engine& engine, std::uint64_t number) {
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
  Endings endings(engine);
  std::size_t count = 0;
  for (; !engine.claims.empty(); ++count) {
    const Claims::Claimants found = engine.claims.find(target, size);
    if (!found.any()) break;
    engine.end_output(found.begun != none ? found.begun : found.waiting, End::cancelled, endings);
  }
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
