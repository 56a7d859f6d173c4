#include "model/model.hpp"

#include <utility>

namespace twixt::model {

std::unique_ptr<Player> make_model(Audience& audience) { return std::make_unique<Model>(audience); }

std::optional<Time> Model::elapsed(Id id) const {
  const auto found = animations_.find(id);
  if (found == animations_.end() || !found->second.alive) return {};
  return found->second.position();
}

std::size_t Model::size() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(animations_, [](auto& entry) { return entry.second.alive; }));
}

bool Model::animating(std::size_t target) const {
  return std::ranges::any_of(animations_, [&](const auto& entry) {
    const Animation& a = entry.second;
    return a.alive && !a.clock.resting && (a.claims[target] || a.claims[target + target_count]);
  });
}

Value Model::base(std::size_t target, Value real) {
  if (std::exchange(is_unknown_[target], false)) values_[target] = real;
  if (may_lag_[target] && !updating_ && has_offsets(target)) {
    values_[target] = real;
    may_lag_[target] = false;
  }
  return outgoing_ || (may_lag_[target] && !updating_) ? real : updating_ ? read(target) : values_[target];
}

Value Model::look(std::size_t target, Value real) {
  had_offsets_[target] = true;
  if (has_offsets(target)) return sum_lags_[target] || may_lag_[target] || outgoing_ ? real : sum_on(target);
  seen_[target] = real;
  had_offsets_[target] = false;
  // An accessor gets its value after the setters, but what they start on it reads that value already.
  const bool is_ahead = has_accessor(target) && is_fresh_[target];
  if (outgoing_ && may_lag_[target] && !is_ahead && real == (*outgoing_)[target]) values_[target] = real;
  if (!may_lag_[target]) return values_[target];
  if (!updating_) {
    values_[target] = real;
    may_lag_[target] = false;
  }
  return real;
}

void Model::start(const Order& order) {
  if (order.queue && !may_queue(order)) return audience_.refused();
  const bool has_target = order.kind <= Kind::spring && order.kind != Kind::setter && !order.is_offset();
  const Animation* const runner = has_target ? runner_on(order.target) : nullptr;
  Animation& a = animations_.emplace(order.id, order).first->second;
  if (running_task_) {
    a.parent = running_task_->order.id;
    a.adopted = ++adoptions_;
    if (!order.group) a.order.group = running_task_->order.group;
    if (!order.scope) a.order.scope = running_task_->order.scope;
    if (!order.subclock) a.order.subclock = running_task_->order.subclock;
    a.own_rate = running_task_->own_rate;
    a.own_pause = running_task_->own_pause;
  }
  for (std::size_t target = 0; order.queue && target < target_count; ++target) {
    a.has_turn[target] = !touches(order, target) || !last_in_line(target, {});
    a.in_queue = a.in_queue || !a.has_turn[target];
  }
  a.reduced = order.decorative && reduces_motion_;
  a.clock = paced_clock(a);
  if (!a.is(Kind::task)) note_for_skip(a);

  const bool delayed = order.timing.delay > Time{};
  const bool waits_its_turn = a.in_queue || (delayed && runner);
  const Value present = has_target ? read(order.target) : Value{};
  bool is_still = false;
  if (a.is_tween()) {
    a.read_start(present);
    a.has_start = a.in_queue ? a.is(Kind::from_to) : a.has_own_start() || !delayed;
    is_still = a.curve.from == a.curve.to && !a.is(Kind::follow) && !waits_its_turn;
  } else if (a.is(Kind::spring)) {
    const bool moving = runner && runner->is_live();
    const Sample state =
        moving ? runner->sample(order.target, runner->position()).scaled(runner->clock.speed()) : Sample{};
    a.curve = spring_curve(order.type(), read(order.target), a.goal, order.spring, state.velocity);
    is_still = a.curve.total == Time{} && !a.in_queue;
    a.has_start = !a.in_queue;
  } else if (a.is(Kind::timeline)) {
    Values initial{};
    for (std::size_t target = 0; target < target_count; ++target) initial[target] = read(target);
    a.set_timeline(order, initial);
    a.has_start = !a.in_queue;
  }
  if (has_target && a.has_start && !waits_its_turn) a.before = present;
  a.enter_cycle(0);
  if (order.timing.delay < Time{}) a.arrive_at({});

  Ended ended;
  claim(a, ended);
  if (!delayed && !a.in_queue) begin(a, ended);
  if (a.is(Kind::task)) {
    run_task(a);
  } else if (order.skip_if_equal && is_still) {
    a.order.keep = false;
    stop(a, {true, true}, ended);
  } else if (a.has_start && !waits_its_turn) {
    // A write that changes nothing may be left out.
    const std::array<bool, target_count> lagged = sum_lags_;
    const bool opens = order.timing.delay == Time{};
    write(
        a,
        [&](std::size_t lane) {
          if (a.is(Kind::timeline)) return sample_in_cycle(a.order, lane, a.initial[lane], 0, {}).value;
          return opens && a.is_tween() ? a.curve.from : a.sample(lane, {}).value;
        },
        opens);
    for (std::size_t target = 0; target < target_count; ++target) sum_lags_[target] |= lagged[target];
  }
  tell(ended);
}

void Model::claim(Animation& a, Ended& ended) {
  for (std::size_t target = 0; target < lane_count; ++target) {
    const bool has_target = a.order.kind <= Kind::spring ? !a.is(Kind::setter) : a.is(Kind::timeline);
    const bool wanted = has_target && touches(a.order, target) && !a.lost[target];
    a.claims[target] = wanted ? std::optional(++claims_made_) : std::nullopt;
  }
  if (a.begun) replace_older(a, ended);
}

void Model::read_start(Animation& a) {
  const bool had_start = std::exchange(a.has_start, true);
  if (a.is(Kind::timeline)) {
    for (std::size_t target = 0; !had_start && target < target_count; ++target) {
      a.initial[target] = read_late(target);
      // Its offsets count as made now.
      if (std::optional<int>& offset = a.claims[target + target_count]) offset = ++claims_made_;
    }
  } else if (!a.order.is_offset() && a.claims[a.order.target]) {
    if (!had_start) a.read_start(read_late(a.order.target));
    if (!a.before) a.before = read_late(a.order.target);
  }
}

void Model::begin(Animation& a, Ended& ended) {
  read_start(a);
  a.begun = true;
  replace_older(a, ended);
}

void Model::replace_older(const Animation& a, Ended& ended) {
  for (std::size_t target = 0; target < target_count; ++target) {
    const auto is_older = [&](const Animation& other) {
      return other.claims[target] && other.claims[target] < a.claims[target];
    };
    for (Animation* older : living(is_older)) take_target(*older, target, End::replaced, ended);
  }
}

const Animation* Model::runner_on(std::size_t target) const {
  for (const auto& [id, a] : animations_) {
    if (a.alive && a.claims[target] && a.begun && !a.clock.resting) return &a;
  }
  return nullptr;
}

// At the end of a delay, whatever runs on the target is first brought to this instant.
Value Model::read_late(std::size_t target) const {
  const Animation* runner = updating_ ? runner_on(target) : nullptr;
  return runner && runner->is_live() ? runner->sample(target, runner->position()).value : values_[target];
}

void Model::put(Animation& a, std::size_t lane, Value value) {
  const std::size_t target = lane % target_count;
  ++offset_changes_;
  if (has_offsets(target)) had_offsets_[target] = true;
  // A timeline writes only what has changed, and an offset's event that nobody hears may write nothing.
  const bool is_heard = a.order.on_start || a.order.on_cycle || a.order.on_complete || a.order.on_end;
  if (lane == target) {
    values_[target] = value;
    is_fresh_[target] = true;
    may_lag_[target] = is_unknown_[target] = false;
  } else {
    a.amounts[target] = value;
  }
  if (!a.is(Kind::timeline)) sum_lags_[target] = false;
  sum_lags_[target] |= updating_ && ((lane != target && !is_heard) || is_about_to_jump(target));
}

void Model::call_setter(Animation& a, Value value) {
  a.has_set = true;
  Animation* const outer = std::exchange(running_task_, nullptr);
  audience_.set(a.order.id, as<float>(value));
  running_task_ = outer;
}

template <class ValueAt>
void Model::write(Animation& a, ValueAt value_at, bool is_opening) {
  const bool is_reduced = a.reduced && a.begun;
  if (is_reduced && a.is_endless() && !is_opening && !a.finishing) return;
  const auto shown = [&](std::size_t lane) {
    if (!is_reduced || a.is_endless()) return value_at(lane);
    return a.clock.backwards() ? a.sample(lane, {}).value : a.value_at_end_of(lane, *a.order.cycles - 1);
  };
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    if (a.claims[lane]) put(a, lane, shown(lane));
  }
  if (a.is(Kind::setter)) call_setter(a, shown(0));
}

void Model::write_at(Animation& a, Time position) {
  write(a, [&](std::size_t target) { return a.sample(target, position).value; });
}

void Model::write_end_of(Animation& a, int cycle) {
  write(a, [&](std::size_t target) { return a.value_at_end_of(target, cycle); });
}

void Model::update(Time dt) {
  updating_ = true;
  is_fresh_.fill(true);
  for (;;) {
    Animation* next = nullptr;
    Time soonest = Time::endless();
    for (auto& [id, a] : animations_) {
      const std::optional<Time> due = a.alive ? a.time_to_next_mark(dt) : std::nullopt;
      if (!due || *due >= soonest) continue;
      next = &a;
      soonest = *due;
    }
    if (!next) break;
    advance(soonest);
    dt -= soonest;
    happen(*next, next->next_mark());
  }
  advance(dt);

  write_last_values();
  updating_ = false;
}

void Model::write_last_values() {
  const auto playing = [](const Animation& a) { return a.is_live(); };
  outgoing_ = values_;
  const std::array<bool, target_count> was_fresh = is_fresh_;
  for (Animation* a : living(playing)) {
    if (a->is(Kind::setter)) continue;
    write_at(*a, a->position());
    for (std::size_t target = 0; target < target_count; ++target)
      may_lag_[target] |= a->claims[target].has_value();
  }
  is_fresh_ = was_fresh;
  sum_lags_.fill(true);
  const std::array<bool, target_count> had_offsets = had_offsets_;
  const int changes = offset_changes_;
  for (Animation* a : living(playing)) {
    if (a->is(Kind::setter) && playing(*a)) write_at(*a, a->position());
  }
  outgoing_.reset();
  for (Animation* a :
       living([](const Animation& other) { return other.is(Kind::follow) && other.reduced; })) {
    if (a->begun && a->clock.moving()) write_at(*a, a->position());
  }
  sum_lags_.fill(offset_changes_ != changes);
  // What those setters have set going may or may not get a write of its own.
  for (std::size_t target = 0; target < target_count; ++target)
    may_lag_[target] =
        read_late(target) != values_[target] || (had_offsets[target] && offset_changes_ != changes);
}

void Model::advance(Time dt) {
  if (dt == Time{}) return;
  is_fresh_.fill(false);
  sum_lags_.fill(true);
  for (auto& [id, a] : animations_) {
    if (!a.clock.paused) a.clock.run += dt;
    for (std::size_t target = 0; a.is_live() && target < target_count; ++target) {
      if (const std::size_t lane = target + target_count; a.claims[lane])
        a.amounts[target] = a.sample(lane, a.position()).value;
      if (!a.claims[target]) continue;
      values_[target] = a.sample(target, a.position()).value;
      may_lag_[target] = true;
    }
  }
}

void Model::happen(Animation& a, Mark mark) {
  Ended ended;
  const int moves = a.moves;
  switch (mark.what) {
    case Mark::What::begin:
      begin(a, ended);
      if (!a.is(Kind::setter) || a.reduced) write_at(a, a.position());
      break;
    case Mark::What::start:
      a.start_is_due = false;
      if (a.is(Kind::setter) && a.begin_position() > Time{}) write_at(a, a.position());
      if (a.alive) hear(a, Event::start);
      break;
    case Mark::What::cycle: {
      const bool is_silent = a.silent_cycle;
      a.enter_cycle(a.cycle + (a.clock.backwards() ? -1 : 1));
      if (is_silent) break;
      if (a.order.on_cycle) write_at(a, mark.position);
      if (a.is(Kind::every) && !a.clock.backwards()) hear(a, Event::ring);
      if (a.alive && a.order.on_cycle) hear(a, Event::cycle);
      break;
    }
    case Mark::What::call: fire_call(a, false); break;
    case Mark::What::wake: run_task(a); break;
    case Mark::What::complete:
      if (a.begun) write_at(a, mark.position);
      if (!a.alive || a.moves != moves) break;
      a.clock.move_to(mark.position);
      complete(a, ended);
  }
  tell(ended);
}

void Model::fire_call(Animation& a, bool hurried) {
  const Cue cue = a.cues.front();
  a.cues.pop_front();
  a.passed_start = a.cycle_start(a.cycle) + cue.time == Time{};
  if (hurried && cue.skippable) return;
  write(a, [&](std::size_t target) {
    return sample_in_cycle(a.order, target, a.initial[target], a.cycle, cue.time).value;
  });
  hear(a, Event::call, cue.call);
}

void Model::hear(const Animation& a, Event event, int detail) {
  Animation* const outer = std::exchange(running_task_, nullptr);
  audience_.hear(a.order.id, event, detail);
  running_task_ = outer;
}

void Model::let_go(const Animation& a, std::size_t target) {
  if (!a.begun || !a.claims[target] || !std::exchange(may_lag_[target], false)) return;
  values_[target] = seen_[target];
  is_unknown_[target] = had_offsets_[target];
  sum_lags_[target] = true;
}

void Model::drop_claim(Animation& a, std::size_t lane, End why) {
  if (lane < target_count) {
    let_go(a, lane);
  } else if (a.claims[lane]) {
    remove_offset(a, lane - target_count, why == End::completed);
  }
  a.claims[lane].reset();
}

void Model::take_target(Animation& a, std::size_t target, End why, Ended& ended) {
  if (!a.is(Kind::timeline)) return kill(a, why, ended);
  drop_claim(a, target, why);
  a.lost[target] = true;
  advance_queues();
}

// End::gone is the silent death of a Scope.
void Model::kill(Animation& a, End why, Ended& ended) {
  for (std::size_t lane = 0; lane < lane_count; ++lane) drop_claim(a, lane, why);
  a.alive = false;
  advance_queues();
  a.end = why;
  a.owes_end = true;
  enqueue(a, why, ended);
  if (why == End::gone) {
    a.silenced = true;
    while (!a.waiters.empty()) wake_first_waiter(a, false);
  }
  if (a.is(Kind::task)) {
    stop_waiting(a);
    part_with_children(a, ended);
  }
  a.order.group.reset();
  a.order.subclock.reset();
  a.parent.reset();
}

void Model::complete(Animation& a, Ended& ended) {
  a.owes_ring = (a.is(Kind::after) || a.is(Kind::every)) && !a.clock.backwards();
  a.owes_complete = true;
  if (!a.order.keep) return kill(a, End::completed, ended);
  for (std::size_t target = 0; target < target_count; ++target) let_go(a, target);
  a.clock.move_to(a.position());
  a.clock.resting = true;
  ++a.moves;
  advance_queues();
  enqueue(a, End::completed, ended);
}

void Model::enqueue(Animation& a, End why, Ended& ended) {
  for (Animation::Waiter& waiter : a.waiters) waiter.news = waiter.news.value_or(why);
  if (!std::exchange(a.queued, true)) ended.insert(a.order.id);
}

void Model::tell(Ended& ended) {
  for (const Id id : ended) {
    Animation& a = animations_.at(id);
    a.queued = false;
    const auto pay = [&](bool& debt) { return std::exchange(debt, false) && !a.silenced; };
    if (pay(a.owes_ring)) hear(a, Event::ring);
    if (pay(a.owes_complete) && a.order.on_complete) hear(a, Event::complete);
    if (pay(a.owes_end) && a.order.on_end) hear(a, Event::end, static_cast<int>(a.end));
    while (!a.waiters.empty() && a.waiters.front().news) wake_first_waiter(a, true);
  }
}

}  // namespace twixt::model
