#include "playback/engine/steering.hpp"

#include <cmath>
#include <limits>

namespace twixt::detail {

namespace {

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
  const bool missed =
      engine.updating() && was_moving && (!record.moving() || engine.sweeping()) && !in_its_setter;
  if (record.is(Flag::begun) && (record.is(Flag::reduced) ? turns : missed)) engine.write_now(record);
}

void repace(Engine& engine, Record& record, double own_rate) {
  if (record.has(Option::clock)) record.get<Option::clock>().own_rate = own_rate;
  if (const Playhead head = paced_head(engine, record, own_rate); head != record.head())
    retime(engine, record, head);
}

bool pause_one(Engine& engine, Record& record, bool paused) {
  if (record.is(Flag::paused_itself) == paused) return true;
  if (!engine.add_options(record, Options::head_only, "pause")) return false;
  record.set(Flag::paused_itself, paused);
  repace(engine, record, record.own_rate());
  return true;
}

bool rate_one(Engine& engine, Record& record, double rate) {
  if (record.own_rate() == rate) return true;
  if (!engine.add_options(record, set_of(Option::base, Option::rate), "set_rate")) return false;
  repace(engine, record, rate);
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

// Makes a change that all the members of a list must then follow. False, and nothing has changed, if there is
// no memory to go through them.
template <Option list, class Change, class Visit>
bool change_then_visit(Engine& engine, std::uint64_t key, Change change, Visit visit) {
  if (engine.lists.first(list, key) == none) {
    change();
    return true;
  }
  bool has_changed = false;
  engine.for_each_member<list>(key, [&](Handle handle) {
    if (!std::exchange(has_changed, true)) change();
    if (Record* const member = engine.edit(handle)) visit(*member);
    return true;
  });
  return has_changed;
}

// It is finite, and zero only if the first is, so that it keeps the animation's direction.
double combined_rate(double own, double clock) {
  using Limits = std::numeric_limits<double>;
  return own == 0 ? own
                  : std::copysign(std::clamp(std::fabs(own) * clock, Limits::min(), Limits::max()), own);
}

}  // namespace

Playhead paced_head(const Engine& engine, const Record& record, double own_rate) {
  const ClockState clock =
      record.has(Option::clock) ? engine.lists.clock(record.get<Option::clock>().key) : ClockState{};
  Playhead head = record.head();
  // A rate of 0 holds it as a pause does.
  const double rate = clock.rate == 1 || clock.rate == 0 ? own_rate : combined_rate(own_rate, clock.rate);
  if (rate != head.rate) {
    head.move_to(record.position(engine.now()), engine.now());
    head.rate = rate;
  }
  head.set_paused(record.is(Flag::paused_itself | Flag::queued) || clock.stands_still(), engine.now());
  return head;
}

bool set_paused(Engine& engine, Record& record, bool paused) {
  return command_family(engine, record, [&](Record& member) { return pause_one(engine, member, paused); });
}

bool set_rate(Engine& engine, Record& record, double rate) {
  if (!std::isfinite(rate)) return engine.refuse(record, "set_rate", "the rate is not finite");
  if (record.kind->is_task() && rate < 0)
    return engine.refuse(record, "set_rate", "a task cannot run backwards");
  return command_family(engine, record, [&](Record& member) { return rate_one(engine, member, rate); });
}

bool reverse(Engine& engine, Record& record) {
  if (record.kind->is_task()) return engine.refuse(record, "reverse", "a task cannot run backwards");
  if (!engine.add_options(record, set_of(Option::base), "reverse")) return false;
  Playhead head = record.head();
  head.move_to(record.position(engine.now()), engine.now());
  head.reversed = !head.reversed;
  retime(engine, record, head);
  return true;
}

bool set_clock(Engine& engine, std::uint64_t number, ClockState state, const char* call) {
  if (!engine.may_change()) return false;
  if (!std::isfinite(state.rate)) return engine.refuse(call, "the rate is not finite");
  if (state.rate < 0) return engine.refuse(call, "a subclock cannot run backwards");
  if (state == engine.lists.clock(number)) return true;
  if (!engine.lists.reserve(1)) return engine.refuse(call, no_memory);
  const auto change = [&] { engine.lists.set_clock(number, state); };
  const auto follow = [&](Record& member) { repace(engine, member, member.own_rate()); };
  if (engine.updating()) return change_then_visit<Option::clock>(engine, number, change, follow);

  // Between updates this writes nothing, so the list stays as it is.
  change();
  const Index first = engine.lists.first(Option::clock, number);
  for (Index member = first; member != none;
       member = next_in_ring<Option::clock>(engine.records, first, member))
    follow(engine.records[member]);
  return true;
}

void set_reduced_motion(Engine& engine, bool reduced) {
  if (!engine.may_change()) return;
  const auto catch_up = [&](Record& record) {
    if (record.is_live()) engine.write_now(record);
  };
  const auto change = [&] {
    engine.reduces_motion = reduced;
    const Index first = engine.lists.first(Option::decorative, 0);
    for (Index next = first; next != none;
         next = next_in_ring<Option::decorative>(engine.records, first, next)) {
      Record& record = engine.records[next];
      record.set(Flag::reduced, reduced);
      record.clear(Flag::steady);
      engine.note_off_curve(record);
      engine.schedule(record);
    }
  };
  const auto show = [&](Record& record) {
    if (record.is(Flag::begun) && !record.is(Flag::resting)) engine.write_now(record);
  };
  FirstException thrown;
  bool has_room = true;
  // An endless one is to hold the value of this instant, and not that of the last update.
  if (reduced && engine.updating())
    thrown.attempt([&] { has_room = change_then_visit<Option::decorative>(engine, 0, [] {}, catch_up); });
  if (has_room && engine.reduces_motion != reduced)
    thrown.attempt([&] { change_then_visit<Option::decorative>(engine, 0, change, show); });
  thrown.rethrow();
}

}  // namespace twixt::detail
