#include "playback/engine/draft.hpp"

#include "playback/engine/queues.hpp"
#include "playback/engine/steering.hpp"

namespace twixt::detail {

bool Draft::store_callbacks(Storage& storage, Record& record, const Play& play,
                            const Callback<void()>* action) {
  Storage::ClosureRef closures[5];
  std::size_t count = 0;
  const auto add = [&](const auto& callback) {
    if (callback) closures[count++] = {Access::ops(callback), Access::storage(callback)};
  };
  if (action) add(*action);
  add(play.on_complete);
  add(play.on_end);
  add(play.on_start);
  add(play.on_cycle);
  return storage.store(record.first_callback, closures[0].ops, closures[0].bytes, record.index) &&
         (count == 1 ||
          storage.store(record.get<Option::callbacks>(), {closures + 1, count - 1}, record.index));
}

Draft::Extras Draft::all_extras(const Engine& engine, const AnimationKind& kind, const Play& play,
                                const Callback<void()>* action, OptionSet options) {
  const auto bit = [](const auto& callback, Hook hook) { return callback ? bit_of(hook) : 0; };
  const unsigned cycle_hooks = (action ? bit(*action, Hook::action) : 0) | bit(play.on_cycle, Hook::on_cycle);
  const unsigned hooks = cycle_hooks | bit(play.on_complete, Hook::on_complete) |
                         bit(play.on_end, Hook::on_end) | bit(play.on_start, Hook::on_start);
  // Coming to rest and completing at once both move the playhead, and may not fail.
  OptionSet more = set_if(play.keep || play.skip_if_equal, Option::base) |
                   set_if(Access::is_set(play.group), Option::group) |
                   set_if(play.scope != nullptr, Option::scope) |
                   set_if((hooks & (hooks - 1)) != 0, Option::callbacks) |
                   set_if(cycle_hooks != 0 && (options & set_of(Option::cycles)) != 0, Option::cycle) |
                   set_if(play.queue, Option::delay) | set_if(play.decorative, Option::decorative) |
                   set_if(!play.name.empty(), Option::name);
  // So a command on a subclock cannot fail half-way.
  if (Access::is_set(play.clock) || (engine.task_ && in_ring<Option::clock>(*engine.task_)))
    more |= set_of(Option::clock, Option::base, Option::rate);
  if (const Record* task = engine.task_) {
    more |= set_of(Option::parent, Option::rate) | set_if(in_ring<Option::group>(*task), Option::group) |
            set_if(in_ring<Option::scope>(*task), Option::scope);
  }
  return {more, hooks,
          flag_if(play.keep && !kind.is_task(), Flag::keep) |
              flag_if(static_cast<bool>(play.on_start), Flag::owes_start)};
}

Draft::Turn Draft::turn_on(const Engine& engine, Claims::Claimants found) {
  const Record* const last = last_in_line(engine, found);
  return !last ? Turn::now : last->is_endless() ? Turn::behind_endless : Turn::later;
}

const char* Draft::prepare_extras(Engine& engine, Record& record, const Play& play, Turn turn) {
  if (play.queue && turn == Turn::no_target && !record.kind->channels)
    return "a setter, an offset, a timer or a task has no target to queue on";
  if (turn == Turn::behind_endless) return "it would queue behind an endless animation";
  if (!engine.lists.reserve(Lists::most)) return no_memory;
  if (play.name.empty()) return nullptr;
  auto* const text = static_cast<char*>(engine.storage.arena.allocate(play.name.size()));
  if (!text) return no_memory;
  record.get<Option::name>() = {text, play.name.copy(text, play.name.size())};
  return nullptr;
}

// What a task starts has its group, its scope, its subclock, its rate and its pause.
void Draft::join_extras(Engine& engine, Record& record, const Play& play, bool is_queued) {
  const Record* const task = record.has(Option::parent) ? engine.task_ : nullptr;
  Lists& lists = engine.lists;
  if (record.has(Option::group))
    lists.join<Option::group>(
        record, Access::is_set(play.group) ? Access::number(play.group) : task->get<Option::group>().key);
  if (play.decorative) lists.join<Option::decorative>(record, 0);
  if (play.decorative && engine.reduces_motion) {
    record.set(Flag::reduced);
    record.clear(Flag::steady);
  }
  if (!task && !is_queued && !record.has(Option::clock)) return;

  const double rate = task ? task->own_rate() : 1;
  if (task) {
    if (ScopeState* scope = Scopes::scope_of(*task); scope && !play.scope && record.has(Option::scope))
      engine.scopes.join(record, *scope);
    lists.join<Option::parent>(record, task->index);
    record.set(Flag::paused_itself, task->is(Flag::paused_itself));
  }
  if (record.has(Option::clock)) {
    lists.join<Option::clock>(
        record, Access::is_set(play.clock) ? Access::number(play.clock) : task->get<Option::clock>().key);
    record.get<Option::clock>().own_rate = rate;
  }
  record.set(Flag::queued, is_queued);
  engine.queued += is_queued ? 1 : 0;
  record.put<Option::rate>(1);
  if (const Playhead head = paced_head(engine, record, rate); head != record.head()) record.set_head(head);
}

}  // namespace twixt::detail
