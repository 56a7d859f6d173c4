#pragma once

// The steps of a death that every completion takes, inline so that the loop over events is one piece.

#include "playback/engine/facts.hpp"

namespace twixt::detail {

inline constexpr Flag owed_callbacks = Flag::owes_action | Flag::owes_complete | Flag::owes_end;

TWIXT_INLINE Waiter* first_waiter(const Record& record) { return record.get_or<Option::waiters>(nullptr); }

// Tells the tasks that wait for it why it has ended. They are woken after its callbacks.
void mark_waiters(const Record& record, End why);

inline void Engine::enlist(Record& record, Endings& endings) {
  if (record.is(Flag::ending)) return;
  record.set(Flag::ending);
  endings.list_.append(records, {record.index, record.index});
  // The order shows only in those that have someone to tell.
  if (record.is(Flag::silenced) || (record.hooks == 0 && !first_waiter(record))) return;
  const std::uint64_t sequence = records.sequence_of(record.index);
  if (std::exchange(endings.newest_, sequence) > sequence) endings.sorted_ = false;
}

// All of a death but joining `endings`. It is silent if the record has Flag::silenced.
inline void Engine::die(Record& record, End why, Endings& endings) {
  if (history.is_kept()) [[unlikely]]
    note_ending(*this, record, why);
  record.clear(Flag::alive | Flag::unchanged);
  record.set(Flag::owes_end);
  record.set_mode(why);
  ++record.generation;
  --size_;
  due.clear(record.index);
  tables.remove(record);
  const void* const target = record.target;
  if (target) {
    record.is(Flag::begun) ? claims.remove(record.index, record)
                           : claims.remove_waiting(record.index, record);
    leave_target(record, target);
  }

  if (record.is(Flag::silenced)) record.clear(owed_callbacks);
  // Tasks and timelines have options too.
  if (!record.options) return;
  if (first_waiter(record)) {
    mark_waiters(record, why);
    if (record.is(Flag::silenced)) wake_waiters(record, false);
  }
  if (record.kind->sequencer) record.kind->sequencer->detach(*this, record, endings);
  // It stays in its Scope, which must be able to silence it until the last of its callbacks.
  if (record.has_any(Lists::options) || record.is(Flag::queued) || (!target && record.has(Option::bound)))
    leave_rare_places(record);
}

// The record must be pinned.
inline void Engine::pay_callbacks(Record& record, Endings& endings) {
  // If a callback throws, the record goes to the front of the list with what it still owes.
  struct Turn {
    EndingList& list;
    Record& record;
    bool is_over = false;
    TWIXT_INLINE ~Turn() {
      if (is_over || record.is(Flag::ending)) return;
      const Waiter* const waiter = first_waiter(record);
      if (!record.is(owed_callbacks) && !(waiter && waiter->woken)) return;
      record.set(Flag::ending);
      list.push_front(record);
    }
  } turn{endings.list_, record};
  if (record.take(Flag::owes_action) && record.has(Hook::action))
    storage.call<void()>(record.callback(Hook::action));
  if (record.take(Flag::owes_complete) && record.has(Hook::on_complete))
    storage.call<void()>(record.callback(Hook::on_complete));
  if (record.take(Flag::owes_end) && record.has(Hook::on_end))
    storage.call<void(End)>(record.callback(Hook::on_end), record.end());
  if (first_waiter(record)) wake_waiters(record, true);
  turn.is_over = true;
}

}  // namespace twixt::detail
