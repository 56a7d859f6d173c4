#include <utility>

#include "model/model.hpp"

namespace twixt::model {

bool Model::refuse() {
  audience_.refused();
  return false;
}

template <class Chosen>
std::size_t Model::cancel_if(Chosen chosen) {
  Ended ended;
  const std::vector<Animation*> members = living(chosen);
  for (Animation* a : members) {
    if (a->alive) kill(*a, End::cancelled, ended);
  }
  tell(ended);
  return members.size();
}

std::size_t Model::run(const Command& command) {
  const auto index = static_cast<std::size_t>(command.subject);
  switch (command.verb) {
    case Verb::cancel_group:
      return cancel_if([&](const Animation& a) { return a.order.group == command.subject; });
    case Verb::finish_group:
    case Verb::pause_group:
    case Verb::resume_group:
    case Verb::set_group_rate:
    case Verb::revert_group: return run_on_group(command);
    case Verb::skip_group: return skip(command.subject);
    case Verb::skip_all: return skip({});
    case Verb::set_clock_rate:
      return set_subclock(command.subject, {command.amount, subclocks_[index].paused});
    case Verb::pause_clock:
    case Verb::resume_clock:
      return set_subclock(command.subject, {subclocks_[index].rate, command.verb == Verb::pause_clock});
    case Verb::reduce_motion: reduce_motion(command.subject == 1); return 1;
    case Verb::cancel_target: return cancel_target(index);
    case Verb::cancel_followers: return cancel_if([](const Animation& a) { return a.is(Kind::follow); });
    case Verb::cancel_all: return cancel_if([](const Animation&) { return true; });
    case Verb::end_scope: end_scope(index); return 1;
    case Verb::reserve: return 1;
    case Verb::store: values_[index] = value_for(target_types[index], command.amount); return 1;
    case Verb::update:
      std::erase_if(animations_, [](const auto& entry) { return !entry.second.alive; });
      update(command.time);
      return 1;
    case Verb::save: return save(index);
    case Verb::restore: return restore(index);
    default: return elapsed(command.subject) ? run_on_one(animations_.at(command.subject), command) : 0;
  }
}

std::size_t Model::run_on_one(Animation& a, const Command& command) {
  switch (command.verb) {
    case Verb::pause: return set_paused(a, true);
    case Verb::resume: return set_paused(a, false);
    case Verb::set_rate: return set_rate(a, command.amount);
    case Verb::reverse: {
      if (a.is(Kind::task)) return refuse();
      Clock turned = a.clock;
      turned.move_to(a.position());
      turned.reversed = !turned.reversed;
      set_clock(a, turned);
      return 1;
    }
    case Verb::seek: return seek(a, command.time);
    case Verb::seek_label: return a.is(Kind::timeline) ? seek(a, label_time) : refuse();
    case Verb::set_progress:
      if (a.total() == Time::endless()) return refuse();
      return seek(a, command.amount >= 1 ? Time::endless() : a.total() * command.amount);
    case Verb::retarget: return retarget(a, value_for(command.type, command.amount));
    case Verb::reload: return reload(a, command.timeline, command.time);
    default: {
      Ended ended;
      command.verb == Verb::revert ? revert(a, ended) : stop(a, command.stop, ended);
      tell(ended);
      return 1;
    }
  }
}

std::size_t Model::run_on_group(const Command& command) {
  Ended ended;
  std::size_t count = 0;
  std::vector<Animation*> members =
      living([&](const Animation& member) { return member.order.group == command.subject; });
  if (command.verb == Verb::revert_group) std::ranges::reverse(members);
  for (Animation* a : members) {
    if (command.verb == Verb::finish_group || command.verb == Verb::revert_group) {
      if (a->alive) command.verb == Verb::finish_group ? stop(*a, {true, true}, ended) : revert(*a, ended);
      ++count;
    } else if (command.verb == Verb::set_group_rate) {
      count += a->alive && set_rate(*a, command.amount);
    } else {
      count += a->alive && set_paused(*a, command.verb == Verb::pause_group);
    }
  }
  tell(ended);
  return count;
}

std::size_t Model::cancel_target(std::size_t target) {
  Ended ended;
  std::size_t count = 0;
  for (const std::size_t lane : {target, target + target_count}) {
    for (Animation* a : living([&](const Animation& other) { return other.claims[lane].has_value(); })) {
      take_target(*a, lane, End::cancelled, ended);
      ++count;
    }
  }
  tell(ended);
  return count;
}

void Model::end_scope(std::size_t scope) {
  ++scope_lives_[scope];
  Ended ended;
  for (auto& [id, a] : animations_) {
    if (a.order.scope != scope) continue;
    a.order.scope.reset();
    a.silenced = true;
    if (a.alive) kill(a, End::gone, ended);
  }
  tell(ended);
}

bool Model::save(std::size_t snapshot) {
  if (!living([](const Animation& a) { return a.is(Kind::task); }).empty()) return refuse();
  saved_[snapshot] = {animations_, values_, scope_lives_, subclocks_, reduces_motion_, sum_lags_};
  return true;
}

bool Model::restore(std::size_t snapshot) {
  const std::optional<Saved>& saved = saved_[snapshot];
  if (!saved) return refuse();
  for (const auto& [id, a] : saved->animations) {
    const std::optional<std::size_t> scope = a.order.scope;
    if (a.alive && scope && scope_lives_[*scope] != saved->scope_lives[*scope]) return refuse();
  }
  animations_ = saved->animations;
  values_ = saved->values;
  subclocks_ = saved->subclocks;
  reduces_motion_ = saved->reduces_motion;
  sum_lags_ = saved->sum_lags;
  return true;
}

void Model::stop(Animation& a, StopOptions options, Ended& ended) {
  if (options.catch_up && !options.jump_to_end && updating_ && a.begun && a.clock.moving())
    write_at(a, a.position());
  if (!a.alive || (a.finishing && options.complete)) return;
  if (options.jump_to_end || options.complete) leave_queue(a);
  if (a.is(Kind::task) && options.complete) {
    if (a.own_pause) set_paused(a, false);
    if (a.alive && a.own_rate == 0) set_rate(a, 1);
    if (!a.alive) return;
  }
  const bool was_resting = a.clock.resting;
  if (options.jump_to_end && !a.finishing) {
    a.finishing = true;
    const bool arrived = jump_to_end(a, options.complete, ended);
    a.finishing = false;
    if (!arrived) return;
  }
  if (!options.complete) return kill(a, End::cancelled, ended);
  if (!was_resting) complete(a, ended);
}

void Model::revert(Animation& a, Ended& ended) {
  const auto descends = [&](const Animation& other) {
    const Animation* ancestor = &other;
    while (ancestor->parent && ancestor->parent != a.order.id) ancestor = &animations_.at(*ancestor->parent);
    return ancestor->parent.has_value();
  };
  std::vector<Animation*> family =
      living([&](const Animation& other) { return &other == &a || descends(other); });
  std::ranges::reverse(family);
  for (Animation* member : family) {
    if (member->alive) revert_one(*member, ended);
  }
}

void Model::revert_one(Animation& a, Ended& ended) {
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    if (!a.claims[lane] ||
        !(lane >= target_count || (a.is(Kind::timeline) ? a.has_start : a.before.has_value())))
      continue;
    put(a, lane, lane >= target_count ? Value{} : a.is(Kind::timeline) ? a.initial[lane] : *a.before);
    sum_lags_[lane % target_count] = updating_ && is_about_to_jump(lane % target_count);
  }
  if (a.is(Kind::setter) && (a.begun || a.has_set)) call_setter(a, a.before.value_or(a.curve.from));
  if (a.alive) kill(a, End::cancelled, ended);
}

// False if the user's code ended it or sent it elsewhere on the way.
bool Model::jump_to_end(Animation& a, bool completing, Ended& ended) {
  const int moves = ++a.moves;
  const auto on_course = [&] { return a.alive && a.moves == moves; };
  const bool backwards = a.clock.backwards();
  if (!a.begun && !backwards) begin(a, ended);
  if (a.begun) a.start_is_due = false;
  if (a.is(Kind::task)) {
    hurry_task(a);
    return on_course();
  }
  if (a.clock.resting && !a.order.cycles) return true;

  const int last = a.order.cycles ? *a.order.cycles - 1 : a.cycle_at(a.position());
  if (completing && !a.clock.resting && a.is(Kind::timeline)) hurry_calls(a, last);
  if (!on_course()) return false;
  const Time end = backwards ? Time{} : a.order.cycles ? a.total() : std::max(a.cycle_end(last), Time{});
  a.clock.move_to(end);
  a.arrive_at(end);
  a.pass_calls_here();
  if (a.begun) backwards ? write_at(a, end) : write_end_of(a, last);
  return on_course();
}

void Model::hurry_calls(Animation& a, int last_cycle) {
  const bool backwards = a.clock.backwards();
  for (const int moves = a.moves; a.alive && a.moves == moves;) {
    if (!a.cues.empty()) {
      a.clock.move_to(a.next_mark().position);
      fire_call(a, true);
    } else if (backwards ? a.cycle > 0 : a.cycle < last_cycle) {
      a.enter_cycle(a.cycle + (backwards ? -1 : 1));
    } else {
      return;
    }
  }
}

void Model::set_clock(Animation& a, Clock clock) {
  const Clock old = std::exchange(a.clock, clock);
  if (clock.backwards() != old.backwards()) {
    a.clock.resting = false;
    a.turn_round();
    ++a.moves;
  }
  const bool changed = clock.paused != old.paused || clock.rate != old.rate || clock.reversed != old.reversed;
  const bool missed = updating_ && changed && old.moving() && (!a.clock.moving() || outgoing_);
  if (changed) ++offset_changes_;
  if (a.begun && (a.reduced ? clock.backwards() != old.backwards() : missed)) write_at(a, a.position());
}

bool Model::set_paused(Animation& a, bool paused) {
  if (std::exchange(a.own_pause, paused) != paused) set_clock(a, paced_clock(a));
  for (Animation* child : children_of(a)) {
    if (child->alive) set_paused(*child, paused);
  }
  return true;
}

bool Model::set_rate(Animation& a, double rate) {
  if (a.is(Kind::task) && rate < 0) return refuse();
  if (std::exchange(a.own_rate, rate) != rate) set_clock(a, paced_clock(a));
  for (Animation* child : children_of(a)) {
    if (child->alive) set_rate(*child, rate);
  }
  return true;
}

bool Model::seek(Animation& a, Time position) {
  if (a.is(Kind::task)) return refuse();
  if (!a.begun && (a.has_start || position >= a.begin_position())) read_start(a);
  leave_queue(a);
  position = std::clamp(position, Time{}, a.total());
  if (position != a.position()) {
    a.clock.resting = false;
    a.clock.move_to(position);
    a.seek_to(position);
    ++a.moves;
  }
  if (a.has_start) write_at(a, position);
  return true;
}

bool Model::retarget(Animation& a, Value end) {
  if (a.is(Kind::spring) && !a.clock.backwards()) {
    const auto [value, velocity] = a.sample(a.order.target, a.position());
    a.curve = spring_curve(a.order.type(), value, end, a.order.spring, velocity);
    a.goal = end;
    a.clock.resting = false;
    a.clock.move_to({});
  } else if (a.is_tween() && !a.is(Kind::follow)) {
    const bool sets_off = a.clock.resting && !a.clock.backwards();
    if (sets_off && a.begun) {
      const bool has_target = !a.is(Kind::setter) && !a.order.is_offset();
      if (!a.before) a.before = a.curve.from;
      a.curve.from = has_target ? read(a.order.target) : a.sample(0, a.position()).value;
    }
    if (sets_off) {
      a.clock.move_to(a.begun ? a.begin_position() : a.position());
      a.clock.resting = false;
    }
    a.retarget_tween(end);
    if (sets_off) a.knot.reset();
  } else {
    return refuse();
  }
  ++a.moves;
  ++offset_changes_;
  sum_lags_[a.order.target % target_count] = true;
  if (a.begun && a.reduced) write_at(a, a.position());
  return true;
}

bool Model::reload(Animation& a, const Step& timeline, Time position) {
  if (!a.is(Kind::timeline) || !a.begun) return refuse();
  const Time old_position = a.position();
  const Mark next = a.next_mark();
  const bool is_owed = next.what == Mark::What::call || (next.what == Mark::What::cycle && a.silent_cycle);
  const bool had_calls = a.has_calls(false) || a.has_calls(true);
  const bool has_passed =
      !(is_owed && next.position == old_position) && (old_position > Time{} || (had_calls && a.passed_start));
  // The targets that it has keep what was read.
  Values initial = values_;
  for (std::size_t target = 0; target < target_count; ++target) {
    if (a.claims[target]) initial[target] = a.initial[target];
  }
  a.set_timeline(timeline, initial);
  for (std::size_t target = 0; target < target_count; ++target) {
    // What has been cancelled is never touched again, in either way.
    const std::size_t lane = target + target_count;
    if (a.lost[target] && !a.claims[lane] && touches(a.order, lane)) a.lost[lane] = true;
    if (a.lost[lane] && touches(a.order, target)) a.lost[target] = true;
    if (a.claims[lane] && !touches(a.order, lane)) drop_claim(a, lane, End::cancelled);
  }
  Ended ended;
  claim(a, ended);
  advance_queues();
  position = std::clamp(position, Time{}, a.total());
  if (position != (a.clock.backwards() ? Time{} : a.total())) a.clock.resting = false;
  a.clock.move_to(position);
  if (position == old_position && has_passed) {
    a.arrive_at(position);
    a.pass_calls_here();
  } else {
    a.seek_to(position);
  }
  write_at(a, position);
  tell(ended);
  return true;
}

}  // namespace twixt::model
