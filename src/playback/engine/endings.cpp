#include "playback/engine/endings.hpp"

namespace twixt::detail {

void mark_waiters(const Record& record, End why) {
  Waiter* const first = first_waiter(record);
  if (!first) return;
  Waiter* waiter = first;
  do {
    if (!std::exchange(waiter->woken, true)) waiter->why = why;
    waiter = waiter->next;
  } while (waiter != first);
}

void Engine::wake_waiters(Record& record, bool at_once) {
  for (Waiter* waiter = first_waiter(record); waiter && waiter->woken; waiter = first_waiter(record)) {
    Record& task = records[waiter->task];
    task.kind->sequencer->wake(*this, task, *waiter, at_once);
  }
}

void Engine::kill(Record& record, End why, Endings& endings) {
  die(record, why, endings);
  // With no one to tell, it is freed at once, unless that may run the user's destructors.
  const bool is_unheard = record.hooks == 0 && !first_waiter(record) && !record.kind->sequencer;
  if (is_unheard && !record.is(Flag::pinned | Flag::ending) && storage.objects.empty() &&
      !storage.objects.any_dropped())
    return release(record);
  enlist(record, endings);
}

void Engine::conclude(Record& record, Endings& endings) {
  record.set(Flag::owes_complete);
  record.set(Flag::owes_action, !record.backwards());
  if (!record.is(Flag::keep)) return kill(record, End::completed, endings);
  record.move_to(record.position(now_), now_);
  record.set_resting(true);
  ++record.options->revision;
  schedule(record);
  mark_waiters(record, End::completed);
  enlist(record, endings);
}

void Engine::end_output(OutputId id, End why, Endings& endings) {
  Record& owner = records.owner_of(id);
  Records::is_channel(id) ? owner.kind->channels->lose(*this, owner, id) : kill(owner, why, endings);
}

void Engine::clear_target(Claims::Claimants found, Endings& endings, Index spared) {
  if (found.begun != none) end_output(found.begun, End::replaced, endings);
  for (Index next = found.waiting; next != none && next != spared;) {
    Record& older = records[next];
    next = next_in_ring<Option::delay>(records, next, next);
    kill(older, End::replaced, endings);
  }
}

void Engine::notify_all(Endings& endings) {
  EndingList& list = endings.list_;
  if (!may_nest()) return report_runaway();
  if (!std::exchange(endings.sorted_, true)) ending_links_.sort(list, records);

  const UsersCode inside(*this);
  do {
    Record& record = records[ending_links_.pop_front(list)];
    record.clear(Flag::ending);
    const Pin pin(*this, record);
    pay_callbacks(record, endings);
  } while (!list.empty());
}

void Engine::end_scope(ScopeState& scope) {
  scopes.remove(scope);
  Endings endings(*this);
  while (scope.first_member != none) {
    Record& member = records[scope.first_member];
    scopes.leave(member);
    member.set(Flag::silenced);
    member.clear(owed_callbacks);
    if (member.alive()) kill(member, End::gone, endings);
  }
  notify(endings);
}

void Engine::release_options(Record& record) {
  tables.forget(record.index);
  scopes.leave(record);
  if (record.has_any(set_of(Option::callbacks, Option::ease, Option::setter))) {
    if (StoredCallback* const more = record.get_or<Option::callbacks>(nullptr)) {
      const unsigned count = Record::count_hooks(record.hooks) - 1;
      for (unsigned i = 0; i < count; ++i) storage.drop(more[i]);
      storage.arena.release(more, count * sizeof(StoredCallback));
    }
    if (record.has(Option::ease)) storage.drop(record.get<Option::ease>());
    if (record.has(Option::setter)) storage.drop(record.get<Option::setter>(), record.type());
  }
  storage.arena.release(record.options, Options::bytes(record.options->set));
}

}  // namespace twixt::detail
