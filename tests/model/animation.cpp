#include "model/animation.hpp"

#include <cmath>

namespace twixt::model {

std::optional<Time> Clock::time_to(Time position, Time limit) const {
  const auto reached = [&](std::int64_t ticks) {
    const Time at = base + Time::from_ticks(ticks) * speed();
    const double exact = static_cast<double>((position - base).ticks()) / speed();
    if (is_scaled && static_cast<double>(ticks) < std::nearbyint(exact)) return false;
    return backwards() ? at <= position : at >= position;
  };
  std::int64_t enough = (run + limit).ticks();
  if (!moving() || !reached(enough)) return {};
  for (std::int64_t too_few = run.ticks() - 1; enough - too_few > 1;) {
    const std::int64_t middle = too_few + (enough - too_few) / 2;
    (reached(middle) ? enough : too_few) = middle;
  }
  return Time::from_ticks(enough) - run;
}

Animation::Animation(const Order& its_order)
    : order(its_order), start_is_due(its_order.on_start), duration(its_order.timing.duration) {
  if (is(Kind::follow)) order.to = leader_number;
  if (is(Kind::track)) curve = order.played_curve();
  goal = order.to_value();
  if (is(Kind::task)) order.keep = false;
}

void Animation::read_start(Value present) {
  if (is(Kind::spring)) {
    curve = spring_curve(order.type(), present, goal, order.spring, {});
    return;
  }
  const Value from = has_own_start() ? order.from_value() : present;
  const Value to = is(Kind::from) ? present : is(Kind::by) ? sum(order.type(), present, goal) : goal;
  curve = tween_curve(order.type(), from, to, order.timing);
  if (order.timing.speed != 0) duration = curve.total - order.timing.delay;
}

void Animation::set_timeline(const Step& steps, const Values& present) {
  static_cast<Step&>(order) = flattened(steps);
  duration = cycle_length(order);
  initial = present;
}

// Only for a linear tween of one cycle.
void Animation::retarget_tween(Value end_value) {
  const Time at = position();
  const bool under_way = has_start && at > order.timing.delay && at < total();
  knot = under_way ? std::optional(std::pair(at, sample(order.target, at).value)) : std::nullopt;
  if (is(Kind::by)) order.kind = Kind::to;
  goal = end_value;
  curve = tween_curve(order.type(), curve.from, end_value, order.timing);
}

Time Animation::total() const {
  if (is(Kind::spring)) return curve.total;
  if (is(Kind::task) || !order.cycles) return Time::endless();
  return std::max(cycle_end(*order.cycles - 1), Time{});
}

Time Animation::cycle_start(int number) const {
  return order.timing.delay + (duration + order.timing.cycle_delay) * number;
}

int Animation::cycle_at(Time at) const {
  int number = 0;
  while (!is_last(number) && cycle_start(number + 1) <= at) ++number;
  return number;
}

Sample Animation::sample(std::size_t target, Time at) const {
  if (is(Kind::timeline)) return sample_at(order, target, initial[target], at);
  if (!knot || at < order.timing.delay) return curve.at(at);

  // Straight from the knot to either end.
  const auto [knot_time, knot_value] = *knot;
  if (at == knot_time) return {knot_value};
  const bool past = at > knot_time;
  const Tween<float> progress{0, 1, order.timing};
  const float rise = (past ? 1.f : 0.f) - progress.at(knot_time);
  const Time edge = past ? total() : order.timing.delay;
  // A sliver of the tween has too few floats of progress, so it goes by time.
  constexpr float sliver = 1e-3f;
  const auto by_time = static_cast<float>(static_cast<double>((at - knot_time).ticks()) /
                                          static_cast<double>((edge - knot_time).ticks()));
  const float weight = std::abs(rise) < sliver ? by_time : (progress.at(at) - progress.at(knot_time)) / rise;
  return {mixed(order.type(), knot_value, past ? curve.to : curve.from, weight)};
}

Value Animation::value_at_end_of(std::size_t target, int number) const {
  if (is(Kind::timeline)) return sample_in_cycle(order, target, initial[target], number, duration).value;
  if (order.cycles) return sample(target, total()).value;
  if (is(Kind::track)) return curve.at(cycle_end(number)).value;
  Timing timing = order.timing;
  timing.cycles = number + 1;
  return tween_curve(order.type(), curve.from, curve.to, timing).at(cycle_end(number)).value;
}

Mark Animation::next_mark() const {
  const bool backwards = clock.backwards();
  const Time beginning = backwards ? clock.base : begin_position();
  // Turned round within its delay, it never begins.
  if (!begun && beginning >= begin_position()) return {Mark::What::begin, beginning};
  if (begun && start_is_due) return {Mark::What::start, beginning};
  if (is(Kind::task)) return {Mark::What::wake, wakes_at};
  if (!cues.empty()) return {Mark::What::call, cycle_start(cycle) + cues.front().time};
  if (begun && !backwards && !is_last(cycle)) return {Mark::What::cycle, cycle_end(cycle)};
  if (begun && backwards && cycle > 0 && cycle_end(cycle - 1) >= Time{})
    return {Mark::What::cycle, cycle_end(cycle - 1)};
  return {Mark::What::complete, backwards ? Time{} : total()};
}

std::optional<Time> Animation::time_to_next_mark(Time limit) const {
  const Mark mark = next_mark();
  // One that was sought past its delay begins even while it stands still.
  if (mark.what == Mark::What::begin && !in_queue && position() >= mark.position) return Time{};
  return clock.time_to(mark.position, limit);
}

void Animation::arrive_at(Time at) {
  const bool backwards = clock.backwards();
  int number = 0;
  while (!is_last(number) && (backwards ? cycle_end(number) < at : cycle_end(number) <= at)) ++number;
  enter_cycle(number);
  const Time offset = at - cycle_start(cycle);
  std::erase_if(cues, [&](const Cue& cue) { return backwards ? cue.time > offset : cue.time < offset; });
}

void Animation::seek_to(Time at) {
  const bool backwards = clock.backwards();
  turns = {};
  arrive_at(at);
  const bool is_between =
      backwards ? !is_last(cycle) && cycle_end(cycle) == at : cycle > 0 && cycle_start(cycle) == at;
  if (!is_between || duration == Time{} || !has_calls(backwards)) return;
  enter_cycle(cycle + (backwards ? 1 : -1));
  std::erase_if(cues, [&](const Cue& cue) { return cycle_start(cycle) + cue.time != at; });
  silent_cycle = true;
}

void Animation::turn_round() {
  const bool backwards = clock.backwards();
  const Time at = position();
  turns[!backwards] =
      has_calls(!backwards) ? std::optional(Turn{at, cycle, cues, silent_cycle, passed_start}) : std::nullopt;
  const std::optional<Turn>& earlier = turns[backwards];
  if (!earlier || earlier->position != at) return arrive_at(at);
  cycle = earlier->cycle;
  cues = earlier->cues;
  silent_cycle = earlier->silent_cycle;
  passed_start = earlier->passed_start;
  std::erase_if(cues, [&](const Cue& cue) {
    return backwards ? cycle_start(cycle) + cue.time > at : cycle_start(cycle) + cue.time < at;
  });
}

bool Animation::has_calls(bool backwards) const {
  return !cues_in_cycle(order, 0, backwards).empty() ||
         (order.cycles != 1 && !cues_in_cycle(order, 1, backwards).empty());
}

void Animation::pass_calls_here() {
  std::erase_if(cues, [&](const Cue& cue) { return cycle_start(cycle) + cue.time == position(); });
  turns = {};
  passed_start = position() == Time{};
}

void Animation::enter_cycle(int number) {
  cycle = number;
  silent_cycle = passed_start = false;
  const std::vector<Cue> all = cues_in_cycle(order, cycle, clock.backwards());
  cues.assign(all.begin(), all.end());
}

}  // namespace twixt::model
