#include "playback/engine/draft.hpp"

namespace twixt::detail {

bool Draft::store_callbacks(Storage& storage, Record& record, const Play& play,
                            const Callback<void()>* action) {
  StoredCallback* more = nullptr;
  if (const unsigned count = Record::count_hooks(record.hooks) - 1; count > 0) {
    more = static_cast<StoredCallback*>(storage.arena.allocate(count * sizeof(StoredCallback)));
    if (!more) return false;
    for (unsigned i = 0; i < count; ++i) more[i].ops = nullptr;
    record.get<Option::callbacks>() = more;
  }
  StoredCallback* next = &record.first_callback;
  const auto store = [&](const auto& callback) {
    if (!callback) return true;
    StoredCallback& stored = *std::exchange(next, next == &record.first_callback ? more : next + 1);
    return storage.store(stored, callback, record.index);
  };
  return (!action || store(*action)) && store(play.on_complete) && store(play.on_end) &&
         store(play.on_start) && store(play.on_cycle);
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
                   set_if(cycle_hooks != 0 && (options & set_of(Option::cycles)) != 0, Option::cycle);
  if (const Record* task = engine.task_) {
    more |= set_of(Option::parent, Option::rate) | set_if(in_ring<Option::group>(*task), Option::group) |
            set_if(in_ring<Option::scope>(*task), Option::scope);
  }
  return {more, hooks,
          flag_if(play.keep && !kind.is_task(), Flag::keep) |
              flag_if(static_cast<bool>(play.on_start), Flag::owes_start)};
}

void Draft::inherit(Engine& engine, Record& record, const Play& play) {
  const Record& task = *engine.task_;
  if (!Access::is_set(play.group) && record.has(Option::group))
    engine.lists.join<Option::group>(record, task.get<Option::group>().key);
  if (ScopeState* scope = Scopes::scope_of(task); scope && !play.scope && record.has(Option::scope))
    engine.scopes.join(record, *scope);
  engine.lists.join<Option::parent>(record, task.index);
  record.get<Option::rate>() = 1;
  if (task.head().rate == 1 && !task.is(Flag::paused)) return;
  Playhead head = record.head();
  head.rate = task.head().rate;
  head.set_paused(task.is(Flag::paused), engine.now());
  record.set_head(head);
}

}  // namespace twixt::detail
