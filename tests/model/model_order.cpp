#include <utility>

#include "model/model.hpp"

namespace twixt::model {

// The newest that is not at rest, among those whose claim is older than `newer`.
const Animation* Model::last_in_line(std::size_t target, std::optional<int> newer) const {
  const Animation* last = nullptr;
  for (const auto& [id, a] : animations_) {
    const std::optional<int> claim = a.claims[target];
    if (claim && !a.clock.resting && (!newer || claim < newer) && (!last || claim > last->claims[target]))
      last = &a;
  }
  return last;
}

bool Model::may_queue(const Order& order) const {
  const bool has_target = order.kind <= Kind::spring && order.kind != Kind::setter && !order.is_offset();
  if (!has_target && order.kind != Kind::timeline) return false;
  for (std::size_t target = 0; target < target_count; ++target) {
    const Animation* const last = touches(order, target) ? last_in_line(target, {}) : nullptr;
    if (last && last->is_endless()) return false;
  }
  return true;
}

void Model::advance_queues() {
  for (Animation* a : living([](const Animation& other) { return other.in_queue; })) {
    for (std::size_t target = 0; target < target_count; ++target)
      a->has_turn[target] |= !a->claims[target] || !last_in_line(target, a->claims[target]);
    if (std::ranges::count(a->has_turn, false) == 0) leave_queue(*a);
  }
}

void Model::leave_queue(Animation& a) {
  if (!std::exchange(a.in_queue, false)) return;
  a.clock = paced_clock(a);
  note_for_skip(a);
}

Clock Model::paced_clock(const Animation& a) const {
  const SubclockState subclock =
      a.order.subclock ? subclocks_.at(static_cast<std::size_t>(*a.order.subclock)) : SubclockState{};
  Clock clock = a.clock;
  clock.rate = a.own_rate * (subclock.rate == 0 ? 1 : subclock.rate);
  clock.is_scaled = clock.rate != a.own_rate;
  if (clock.rate != a.clock.rate) clock.move_to(a.position());
  clock.paused = a.own_pause || a.in_queue || subclock.paused || subclock.rate == 0;
  return clock;
}

bool Model::set_subclock(int number, SubclockState state) {
  if (state.rate < 0) return refuse();
  subclocks_.at(static_cast<std::size_t>(number)) = state;
  for (Animation* a : living([&](const Animation& other) { return other.order.subclock == number; })) {
    if (a->alive) set_clock(*a, paced_clock(*a));
  }
  return true;
}

void Model::reduce_motion(bool reduced) {
  for (Animation* a :
       living([&](const Animation& other) { return reduced && updating_ && other.order.decorative; })) {
    if (a->is_live()) write_at(*a, a->position());
  }
  if (std::exchange(reduces_motion_, reduced) == reduced) return;
  const std::vector<Animation*> members = living([](const Animation& a) { return a.order.decorative; });
  for (Animation* a : members) a->reduced = reduced;
  for (Animation* a : members) {
    if (a->alive && a->begun && !a->clock.resting) write_at(*a, a->position());
  }
}

std::optional<Time> Model::time_left(Animation& a, const Skip& skip) {
  if (!a.alive || (skip.group && a.order.group != skip.group) || a.clock.resting || a.finishing) return {};
  if (a.is(Kind::task)) a.start_is_due = false;
  const Time end = a.is(Kind::task) ? a.wakes_at : a.clock.backwards() ? Time{} : a.total();
  if (end == Time::endless()) return {};
  if (a.in_queue) return Time::endless();
  Clock going = a.clock;
  going.paused = false;
  if (going.rate == 0) {
    going.move_to(a.position());
    going.rate = 1;
  }
  return going.time_to(end, std::chrono::hours{1});
}

void Model::note_for_skip(const Animation& a) {
  for (Skip* skip : skips_) skip->noted.push_back(a.order.id);
}

std::size_t Model::skip(std::optional<int> group) {
  Skip own{group};
  skips_.push_back(&own);
  Animation* const outer = std::exchange(running_task_, nullptr);
  const auto enter = [&](Animation& a, int round, Time start) {
    if (const std::optional<Time> left = time_left(a, own))
      own.entries.emplace(round, start + *left, a.order.id);
  };
  for (auto& [id, a] : animations_) enter(a, 0, {});
  std::size_t count = 0;
  while (!own.entries.empty()) {
    const auto [round, time, id] = own.entries.extract(own.entries.begin()).value();
    Animation& a = animations_.at(id);
    if (!time_left(a, own)) continue;
    const Id newest = animations_.rbegin()->first;
    Ended ended;
    a.is(Kind::task) ? run_task(a) : stop(a, {true, true}, ended);
    tell(ended);
    count += !a.is(Kind::task) || !a.alive;
    for (const Id noted : std::exchange(own.noted, {})) {
      Animation& next = animations_.at(noted);
      enter(next, noted <= newest && !next.is(Kind::task) ? round : round + 1, time);
    }
  }
  running_task_ = outer;
  skips_.pop_back();
  return count;
}

}  // namespace twixt::model
