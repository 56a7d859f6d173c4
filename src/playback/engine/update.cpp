#include "playback/engine/before.hpp"
#include "playback/engine/endings.hpp"
#include "playback/engine/prefetching.hpp"
#include "playback/engine/proxying.hpp"

namespace twixt::detail {

namespace {

// How many of the user's functions an event will run.
TWIXT_INLINE std::uint32_t cost_of(const Record& record, Event::Type type) {
  const auto among = [&](auto... hooks) { return Record::count_hooks(record.hooks & (bit_of(hooks) | ...)); };
  switch (type) {
    case Event::Type::complete: {
      const std::uint32_t count = among(Hook::action, Hook::on_complete, Hook::on_end);
      return count == 0 && (record.is(Flag::calls_out) || first_waiter(record)) ? 1 : count;
    }
    // Beginning replaces others, whose on_end may start more of the same.
    case Event::Type::begin: return among(Hook::on_end);
    case Event::Type::cycle: return among(Hook::action, Hook::on_cycle);
    default: return 1;
  }
}

// What an animation shows in place of a phase under reduced motion. An endless one stays as it is.
std::optional<Phase> reduced_phase(const Record& record, const Phase& phase) {
  if (!record.is(Flag::begun)) return phase;
  // A timeline with an endless step still has an end for its other steps.
  if (!record.is_endless() || (record.kind->channels && record.duration == never))
    return last_phase(record, 0);
  return phase.part == Phase::Part::opening || record.is(Flag::finishing) ? std::optional(phase)
                                                                          : std::nullopt;
}

}  // namespace

bool Engine::update(Time dt) {
  if (depth_ != 0) return refuse("update", "it cannot be called from a callback, a setter or a task");
  if (!dt.valid()) return refuse("update", "dt is not a valid time (NaN)");
  if (dt < Time{}) return refuse("update", "dt is negative");
  if (dt == Time::endless()) return refuse("update", "dt is endless");
  if (time_scale != 1) dt = std::min(dt * time_scale, Time::from_ticks(never - 1));

  // The clock is put back so that this update ends at zero.
  if (dt.ticks() > 2 * row_time_limit - now_) {
    shift_times(-now_);
    shift_times(-dt.ticks());
  }
  goal_ = now_ + dt.ticks();
  if (tables.empty() && !due.any_due(goal_) && deferred_.empty() && needing_rows_.empty() &&
      !proxies.any_active()) {
    history.pass(dt.ticks());
    frame_start_ = now_ = goal_;
    return true;
  }

  // If a callback throws, the clock still gets there. The events that are left stay due.
  struct Finish {
    Engine& engine;
    ~Finish() {
      engine.history.pass(engine.goal_ - engine.frame_start_);
      engine.frame_start_ = engine.now_ = engine.goal_;
      engine.stage_ = Stage::idle;
    }
  } const finish{*this};
  const UsersCode inside(*this);
  ran_away_ = false;

  if (!deferred_.empty()) {
    Endings endings(*this);
    endings.list_ = std::exchange(deferred_, {});
    notify(endings);
  }
  if (due.any_due(goal_)) handle_events();
  now_ = goal_;
  sweep();
  if (std::exchange(short_of_memory_, false))
    refuse("update", "there is no memory for some events, which wait for the next");
  return true;
}

void Engine::shift_times(Ticks by) {
  frame_start_ = now_ += by;
  for (Index index = 0; index < records.used(); ++index) {
    Record& record = records[index];
    if (!record.alive()) continue;
    record.clear(Flag::steady);
    if (!record.is(Flag::paused)) record.anchor = plus(record.anchor, by);
    due.set(index, plus(due[index], by), due.is_expiry(index));
    if (record.options) record.options->stamp = plus(record.options->stamp, by);
    drop_rows(record, *record.kind);
    if (record.is(Flag::begun) && record.moving()) request_rows(record);
  }
}

void Engine::schedule(Record& record) { schedule(record, *record.kind); }

inline Ticks Engine::next_event_time(const Record& record) const {
  return record.is(Flag::steady) ? steady_event_time(record)
                                 : due_time(record, *record.kind, next_event(record, *record.kind), now_);
}

// For one whose rows may expire before its next event.
inline void Engine::schedule_in_stretches(Record& record, Ticks event_time) {
  const AnimationKind& kind = *record.kind;
  Ticks time = event_time;
  // Rows are only ever swept at the end of a frame, so they are made for that, and what lies between costs
  // nothing. If an event comes first, they are made after it.
  const bool is_this_update = stage_ == Stage::events && time <= goal_;
  if (!record.is(Flag::begun) || !record.moving()) {
    drop_rows(record, kind);
  } else if (record.is(Flag::reduced)) {
    // It has written its end. Only a follower's goes on moving.
    record.has(Option::leader) ? go_without_rows(record) : drop_rows(record, kind);
  } else if (kind.channels && stage_ != Stage::placing) {
    request_rows(record);
  } else if (kind.place && !is_this_update) {
    const Ticks swept = stage_ == Stage::events ? goal_ : now_;
    record.clear(Flag::needs_rows | Flag::lacks_rows);
    if (const std::optional<Stretch> stretch = kind.place(*this, record, record.position(swept))) [[likely]] {
      const Ticks stale =
          record.time_of(record.backwards() ? plus(stretch->first, -1) : plus(stretch->last, 1));
      time = std::min(time, std::max(stale, swept + 1));
    } else {
      go_without_rows(record);
    }
  }
  due.set(record.index, time, time < event_time);
  if (is_this_update) join_agenda(record);
}

void Engine::schedule_in_stretches(Record& record) { schedule_in_stretches(record, next_event_time(record)); }

// The sweep will write its value the slow way, and try again for rows.
void Engine::go_without_rows(Record& record) {
  drop_rows(record, *record.kind);
  request_rows(record);
  record.set(Flag::lacks_rows);
}

void Engine::join_agenda(Record& record) {
  if (agenda_.add(record.index)) return;
  // Its rows would be swept past their end.
  drop_rows(record, *record.kind);
  short_of_memory_ = true;
}

void Engine::write(Record& record, const Phase& phase) {
  const AnimationKind& kind = *record.kind;
  const std::optional<Phase> reduced = record.is(Flag::reduced) ? reduced_phase(record, phase) : std::nullopt;
  if (!kind.write || (record.is(Flag::reduced) && !reduced)) return;
  // It is not copied: that would wait for the stores that have just made it, and for all before them.
  const Phase& shown = reduced ? *reduced : phase;
  note_write(record);
  const auto write = [&] {
    kind.write(*this, record, shown);
    if (!proxies.empty()) deliver(*this, record, shown);
  };
  record.is(Flag::calls_out) ? call_out(record, write) : write();
}

void Engine::write_back(Record& record) {
  if (!record.kind->write_back) return;
  call_out(record, [&] { record.kind->write_back(*this, record); });
}

void Engine::note_off_curve(Record& record) const {
  record.set(Flag::off_curve);
  if (record.options && std::exchange(record.options->stamp, now_) != now_) record.clear(Flag::written);
}

void Engine::fire(Record& record, Hook hook) {
  if (!record.has(hook)) return;
  const UsersCode inside(*this);
  storage.call<void()>(record.callback(hook));
}

const char* Engine::read_start(Record& record, Claims::Claimants found) {
  if (!record.is(Flag::has_start)) {
    if (const char* fault = record.kind->read_start(*this, record, found)) return fault;
  }
  const bool has_own_start = record.ends() == Ends::from || record.ends() == Ends::from_to;
  if (!has_own_start || !record.target || record.is(Flag::has_before)) [[likely]]
    return nullptr;
  const Type type = record.type();
  const Proxy* const proxy = proxies.find(record.target, size_of(type));
  return read_before(*this, record, type, record.target, found,
                     proxy ? proxies.base_of(*proxy) : record.target, true);
}

inline bool Engine::begin(Record& record, Claims::Claimants found, Endings& endings) {
  // If a getter throws, the same event would hold up every update to come.
  struct Attempt {
    Engine& engine;
    Record& record;
    Endings& endings;
    bool is_over = false;
    ~Attempt() {
      if (!is_over) engine.kill(record, End::cancelled, endings);
    }
  } attempt{*this, record, endings};
  const char* const fault = read_start(record, found);
  attempt.is_over = true;
  if (fault) [[unlikely]] {
    kill(record, fault == null_target ? End::gone : End::cancelled, endings);
    const char* const what = record.delay() > 0 ? "a delayed tween was cancelled as it began"
                                                : "a queued animation was cancelled as it began";
    return fault != null_target && refuse(record, what, fault);
  }
  if (record.target) {
    if (found.begun != none || found.waiting != record.index)
      clear_target(found, record, endings, record.index);
    claims.promote(record);
  } else if (record.kind->channels) {
    record.kind->channels->claim(*this, record, endings);
  }
  record.set(Flag::begun);
  return true;
}

bool Engine::begin(Record& record, Endings& endings) { return begin(record, claimants_of(record), endings); }

// An event that its chain cannot afford. Gives true if it may happen all the same.
bool Engine::handle_overspent(Record& record, Event event) {
  const auto [spent, may_complete] = agenda_.budget();
  if (event.type == Event::Type::complete && may_complete == record.index) {
    agenda_.set_budget({spent, Agenda::Budget::used_up});
    return true;
  }
  const Sequencer* const sequencer = record.kind->sequencer;
  const bool skips =
      event.type == Event::Type::cycle ||
      (event.type == Event::Type::call && sequencer->may_skip_calls && sequencer->may_skip_calls(record));
  if (skips) jump_to(record, record.position(goal_), Arrival::skip);
  const Event next = next_event(record, *record.kind);
  if (skips && (next.type == Event::Type::complete || record.time_of(next.position) > goal_)) {
    if (may_complete == none) agenda_.set_budget({spent, record.index});
    schedule(record);
  } else {
    // It stays due, and off this update's agenda.
    drop_rows(record, *record.kind);
  }
  report_runaway();
  return false;
}

// Any event but a completion.
void Engine::pass_event(Record& record, Event event) {
  const Pin pin(*this, record);
  // These write the value on the event, which under a rate the clock may have passed.
  if (event.type == Event::Type::cycle || event.type == Event::Type::call) note_off_curve(record);
  switch (event.type) {
    case Event::Type::begin: {
      Endings endings(*this);
      const Claims::Claimants found = claimants_of(record);
      // A tween that starts from its target, with nothing running there and no offset, has nothing new to
      // write.
      const bool is_there = record.is(Flag::steady) && !record.is(Flag::has_start | Flag::off_curve) &&
                            record.ends() == Ends::to && found.begun == none &&
                            record.steady_begin() == now_ && proxies.empty();
      if (begin(record, found, endings)) {
        schedule(record, *record.kind);
        if (is_there) return notify(endings);
        // A setter gets its first value with on_start, or in the sweep.
        if (!record.is(Flag::calls_out) || record.has(Option::bound) || record.is(Flag::reduced) ||
            record.kind->channels)
          write_now(record);
      }
      return notify(endings);
    }
    case Event::Type::start:
      record.clear(Flag::owes_start);
      schedule(record);
      if (record.is(Flag::calls_out) && !record.has(Option::bound) && !record.kind->channels &&
          !(record.is(Flag::written) && record.options->stamp == now_))
        write_now(record);
      if (record.alive()) fire(record, Hook::on_start);
      return;
    case Event::Type::cycle: {
      const bool is_heard = listens_to_cycles(record) && !record.is(Flag::silent_cycle);
      pass_cycle(record);
      schedule(record);
      if (!is_heard) return;
      write(record, phase_at(record.span(), event.position));
      if (record.alive() && !record.backwards()) fire(record, Hook::action);
      if (record.alive()) fire(record, Hook::on_cycle);
      return;
    }
    default: return record.kind->sequencer->call(*this, record);
  }
}

inline void Engine::complete(Record& record, Ticks position, const Phase& phase) {
  const Pin pin(*this, record);
  Endings endings(*this);
  {
    // Also if its setter throws, or the same event would hold up every update to come.
    struct Completion {
      Engine& engine;
      Record& record;
      Endings& endings;
      Ticks position;
      std::uint32_t revision = record.revision();
      bool dies_alone = false;
      TWIXT_INLINE bool is_on_course() const { return record.alive() && record.revision() == revision; }
      TWIXT_INLINE ~Completion() {
        if (dies_alone || !is_on_course()) return;
        if (record.is(Flag::keep)) record.move_to(position, engine.now_);
        engine.conclude(record, endings);
      }
    } completion{*this, record, endings, position};
    if (record.is(Flag::begun)) write(record, *record.kind, phase);
    // A task never comes here, so its death is the only one, and needs no list.
    completion.dies_alone = completion.is_on_course() && !record.is(Flag::keep);
    if (completion.dies_alone) {
      record.set(Flag::owes_complete | flag_if(!record.backwards(), Flag::owes_action));
      revisits.note_completion(record);
      die(record, End::completed, endings);
      return pay_callbacks(record, endings);
    }
  }
  notify(endings);
}

inline void Engine::handle_event(Record& record) {
  const AnimationKind& kind = *record.kind;
  const bool is_steady = record.is(Flag::steady);
  // The position of a steady record's event matters only if that is its end.
  const Event event = is_steady ? Event{record.delay() + record.duration, next_steady_event(record)}
                                : next_event(record, kind);
  // A command that ended early, or that an exception cut short, may have left it due for an event that is
  // past. Where an exception has made events late, this one still waits its turn.
  const Ticks time = is_steady ? steady_event_time(record) : due_time(record, kind, event, now_);
  if (time > (is_steady || !kind.is_task() ? due[record.index] : now_)) [[unlikely]]
    return schedule(record);
  const Agenda::Budget budget = agenda_.budget();
  const std::uint32_t cost = cost_of(record, event.type);
  if (cost == 0 || budget.spent == 0 || budget.spent + cost <= max_callbacks_) [[likely]] {
    agenda_.set_budget({budget.spent + cost, budget.may_complete});
  } else if (!handle_overspent(record, event)) {
    return;
  }
  if (event.type != Event::Type::complete) return pass_event(record, event);
  complete(
      record, event.position,
      is_steady ? Phase{0, record.duration, Phase::Part::hold} : phase_at(record.span(), event.position));
}

// No one can see this happen, so it needs no place in the order of events.
void Engine::renew_rows(std::span<const Agenda::Entry> expired) {
  constexpr std::size_t record_lead = 16;
  constexpr std::size_t parts_lead = 8;
  const std::size_t fetched = outgrows_caches(*this) ? expired.size() : 0;
  const auto index_at = [expired](std::size_t i) { return static_cast<Index>(expired[i]); };
  for (std::size_t i = 0; i < expired.size(); ++i) {
    if (i + record_lead < fetched) records.prefetch(index_at(i + record_lead));
    if (i + parts_lead < fetched) {
      const Record& ahead = records[index_at(i + parts_lead)];
      ahead.is(Flag::steady) ? prefetch_any(ahead.options) : prefetch_parts(*this, ahead);
    }
    Record& record = records[index_at(i)];
    if (const Ticks time = next_event_time(record); time > goal_) {
      schedule_in_stretches(record, time);
    } else {
      due.set(record.index, time);
      agenda_.include(record.index);
    }
  }
}

void Engine::handle_events() {
  stage_ = Stage::events;
  renew_rows(agenda_.collect(tables.kernels(), goal_));
  agenda_.open();
  std::size_t next_batch = outgrows_caches(*this) ? 0 : SIZE_MAX;
  for (Index index = agenda_.next(); index != none; index = agenda_.next()) {
    if (agenda_.position() > next_batch) {
      prefetch_events(*this, agenda_);
      next_batch += prefetch_batch;
    }
    now_ = std::max(now_, due[index]);
    Record& record = records[index];
    if (!proxies.empty()) proxies.expect(record);
    handle_event(record);
  }
}

// They are taken in batches, so that what each will touch can be fetched step by step.
void Engine::place_rows(FirstException& thrown) {
  stage_ = Stage::placing;
  constexpr std::size_t parts_lead = 3;
  constexpr std::size_t channels_lead = 1;
  const bool fetches = outgrows_caches(*this);
  Record* batch[64];
  std::size_t count = 0;
  bool any_left = false;
  const auto needs_rows = [](const Record& record) { return record.alive() && record.is(Flag::needs_rows); };
  const auto place_batch = [&] {
    for (std::size_t i = 0; fetches && i < std::min(parts_lead, count); ++i) {
      if (batch[i]->alive()) prefetch_parts(*this, *batch[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (fetches && i + parts_lead < count && batch[i + parts_lead]->alive())
        prefetch_parts(*this, *batch[i + parts_lead]);
      if (fetches && i + channels_lead < count) {
        const Record& ahead = *batch[i + channels_lead];
        if (ahead.alive() && ahead.kind->channels) ahead.kind->channels->prefetch(*this, ahead, false);
      }
      if (Record& record = *batch[i]; needs_rows(record)) {
        record.clear(Flag::needs_rows);
        if (!thrown.attempt([&] { schedule(record); })) go_without_rows(record);
        any_left = any_left || record.is(Flag::needs_rows);
      }
    }
    count = 0;
  };
  needing_rows_.for_each([&](Index index) {
    records.prefetch(index);
    batch[count++] = &records[index];
    if (count == std::size(batch)) place_batch();
  });
  place_batch();
  if (!any_left) return needing_rows_.clear();
  needing_rows_.remove_if([&](Index index) { return !needs_rows(records[index]); });
}

void Engine::sweep() {
  FirstException thrown;
  if (!needing_rows_.empty()) place_rows(thrown);
  stage_ = Stage::sweep;
  const auto write_own = [](void* context, Record& record, const float* weight) {
    Engine& engine = *static_cast<Engine*>(context);
    const auto write = [&] { record.kind->sweep(engine, record, weight); };
    if (!weight && record.is(Flag::calls_out)) return engine.call_out(record, write);
    const Pin pin(engine, record);
    write();
  };
  const auto pass_on = [](void* context, FirstException& first) {
    if (Engine& engine = *static_cast<Engine*>(context); engine.proxies.any_active())
      deliver_all(engine, first);
  };
  const auto fetch_own = [](void* context, const Record& record) {
    if (record.kind->prefetch) record.kind->prefetch(static_cast<Engine*>(context)->storage, record);
  };
  tables.sweep(now_, {write_own, fetch_own, pass_on, this}, thrown);
  needing_rows_.for_each([&](Index index) {
    if (records[index].alive() && records[index].is(Flag::lacks_rows))
      thrown.attempt([&] { write_now(records[index]); });
  });
  destroy_dropped();
  thrown.rethrow();
}

}  // namespace twixt::detail
