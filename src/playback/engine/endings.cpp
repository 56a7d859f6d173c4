#include "playback/engine/endings.hpp"

#include "playback/engine/proxying.hpp"
#include "playback/engine/queues.hpp"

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

void Engine::after_leaving(const Output& output, const void* target, std::size_t size) {
  if (Proxy* const proxy = proxies.find(target, size)) {
    if (proxy->details().runner == &output) {
      proxy->details().runner = nullptr;
      proxy->is_running = false;
    }
    if (proxy->writer == &output) proxy->writer = nullptr;
    if (!proxy->details().runner && !proxy->writer && !proxy->first_offset) proxies.deactivate(*proxy);
  }
  if (queued != 0) advance_queue(*this, target, size);
}

void Engine::leave_rare_places(Record& record) {
  lists.leave<Option::group>(record);
  lists.leave<Option::parent>(record);
  lists.leave<Option::followed>(record);
  lists.leave<Option::clock>(record);
  lists.leave<Option::decorative>(record);
  if (record.take(Flag::queued)) --queued;
  if (record.offset())
    remove_offset(*this, *std::exchange(record.get<Option::bound>().offset, nullptr),
                  record.end() == End::completed);
}

void Engine::kill(Record& record, End why, Endings& endings) {
  die(record, why, endings);
  // With no one to tell, it is freed at once. The destructors of its objects wait for notify().
  const bool is_unheard = record.hooks == 0 && !first_waiter(record) && !record.kind->sequencer;
  if (is_unheard && !record.is(Flag::pinned | Flag::ending) && !endings.is_unordered_)
    return free_record(record);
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
  if (queued != 0)
    for_each_target(record,
                    [this](const void* target, std::size_t size) { advance_queue(*this, target, size); });
  mark_waiters(record, End::completed);
  enlist(record, endings);
}

void Engine::end_output(OutputId id, End why, Endings& endings) {
  Record& owner = records.owner_of(id);
  Records::is_channel(id) ? owner.kind->channels->lose(*this, owner, id) : kill(owner, why, endings);
}

void Engine::clear_target(Claims::Claimants found, const Record& newer, Endings& endings, OutputId spared) {
  if (history.is_kept()) history.replacer = site_of(newer);
  if (found.begun != none) end_output(found.begun, End::replaced, endings);
  for (OutputId next = found.waiting; next != none && next != spared;) {
    const OutputId older = std::exchange(next, claims.neighbours(next).next);
    if (next == older) next = none;
    end_output(older, End::replaced, endings);
  }
}

std::size_t Engine::end_target(const void* target, std::size_t size, End why, Endings& endings) {
  Proxy* const proxy = proxies.find(target, size);
  std::optional<ProxyHold> hold;
  if (proxy) hold.emplace(proxies, *proxy);
  std::size_t count = 0;
  for (Claims::Claimants found; (found = claimants_of(target, size)).any(); ++count)
    end_output(found.begun != none ? found.begun : found.waiting, why, endings);
  // An offset has no output while its start is being refused, and those are the newest.
  for (; proxy && proxy->first_offset && proxy->first_offset->output != none; ++count)
    end_output(proxy->first_offset->output, why, endings);
  return count;
}

void Engine::notify_all(Endings& endings) {
  EndingList& list = endings.list_;
  if (!may_nest()) return report_runaway();
  if (!std::exchange(endings.sorted_, true)) list.sort(records);

  const UsersCode inside(*this);
  do {
    Record& record = list.pop_front(records);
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
  if (record.has_any(set_of(Option::callbacks, Option::ease, Option::setter, Option::bound, Option::name))) {
    if (record.has(Option::callbacks))
      storage.drop(record.get<Option::callbacks>(), Record::count_hooks(record.hooks) - 1);
    if (record.has(Option::ease)) storage.drop(record.get<Option::ease>());
    if (record.has(Option::setter)) storage.drop(record.get<Option::setter>(), record.type());
    const Bound bound = record.get_or<Option::bound>({});
    if (bound.offset) remove_offset(*this, *bound.offset, false);
    if (bound.accessor) proxies.let_go(*bound.accessor);
    if (const StoredName name = record.get_or<Option::name>({}); name.text)
      storage.arena.release(name.text, name.size);
  }
  storage.arena.release(record.options, Options::bytes(record.options->set));
}

}  // namespace twixt::detail
