#include "model/steps.hpp"

#include <algorithm>
#include <map>

namespace twixt::model {

namespace {

bool returns(const Step& timeline, int cycle) {
  return timeline.repeat == Repeat::ping_pong && cycle % 2 == 1;
}

// `before` is what its target has as it begins.
Curve curve_of(const Step& step, Value before) {
  const Type type = step.type();
  if (step.kind == Kind::track) return step.played_curve();
  if (step.kind == Kind::spring)
    return spring_curve(type, step.from_value(), step.to_value(), step.spring, {});
  if (step.kind == Kind::from) return tween_curve(type, step.from_value(), before, step.timing);
  return tween_curve(type, step.kind == Kind::from_to ? step.from_value() : before,
                     step.kind == Kind::by ? sum(type, before, step.to_value()) : step.to_value(),
                     step.timing);
}

Time length_of(const Step& step) {
  if (step.kind == Kind::timeline) return cycle_length(step) * *step.cycles;
  return step.kind == Kind::call ? Time{} : curve_of(step, {}).total;
}

// When a step that touches the target first does so.
Time begin_of(const Step& step, std::size_t target) {
  if (step.kind != Kind::timeline) return step.start + std::max(step.timing.delay, Time{});
  Time first = Time::endless();
  for (const Step& inner : step.steps) {
    if (touches(inner, target)) first = std::min(first, begin_of(inner, target));
  }
  return step.start + first;
}

Sample sample_step(const Step& step, std::size_t target, Value before, Time time, bool is_first) {
  if (step.kind == Kind::timeline) return sample_at(step, target, before, time - step.start, is_first);
  return curve_of(step, before).at(time - step.start);
}

// The steps that touch the target, each with its beginning, in that order.
std::vector<std::pair<Time, const Step*>> steps_on(const Step& timeline, std::size_t target) {
  std::vector<std::pair<Time, const Step*>> steps;
  for (const Step& step : timeline.steps) {
    if (touches(step, target)) steps.emplace_back(begin_of(step, target), &step);
  }
  std::ranges::sort(steps);
  return steps;
}

const Step& first_on(const Step& step, std::size_t target) {
  return step.kind == Kind::timeline ? first_on(*steps_on(step, target).front().second, target) : step;
}

// At a time of its steps, in the first cycle.
Sample sample_steps(const Step& timeline, std::size_t target, Value initial, Time time, bool is_first) {
  std::vector<std::pair<Time, const Step*>> begun = steps_on(timeline, target);
  std::erase_if(begun, [&](const auto& step) { return step.first > time; });
  const Step& first = first_on(timeline, target);
  if (begun.empty()) return {is_first && first.kind == Kind::from ? first.from_value() : initial};

  // Each step hands over to the next as that begins.
  Sample sample{initial};
  for (std::size_t i = 0; i < begun.size(); ++i) {
    sample = sample_step(*begun[i].second, target, sample.value,
                         i + 1 < begun.size() ? begun[i + 1].first : time, is_first && i == 0);
  }
  return sample;
}

}  // namespace

Step flattened(const Step& timeline) {
  Step result = timeline;
  result.steps.clear();
  for (const Step& step : timeline.steps) {
    const Step flat = flattened(step);
    if (step.kind != Kind::timeline || step.cycles != 1) {
      result.steps.push_back(flat);
      continue;
    }
    for (const Step& inner : flat.steps) result.steps.emplace_back(inner).start += step.start;
  }
  return result;
}

Time cycle_length(const Step& timeline) {
  Time length;
  for (const Step& step : timeline.steps) length = std::max(length, step.start + length_of(step));
  return length;
}

bool touches(const Step& step, std::size_t target) {
  if (step.kind != Kind::timeline) return step.kind != Kind::call && step.target == target;
  return std::ranges::any_of(step.steps, [&](const Step& inner) { return touches(inner, target); });
}

Sample sample_in_cycle(const Step& timeline, std::size_t target, Value initial, int cycle, Time offset,
                       bool is_first) {
  const Time length = cycle_length(timeline);
  Sample sample =
      sample_steps(timeline, target, initial, returns(timeline, cycle) ? length - offset : offset, is_first);
  if (timeline.repeat == Repeat::accumulate) {
    const Step& first = first_on(timeline, target);
    const Curve curve = curve_of(first, initial);
    sample.value =
        moved(first.type(), sample.value,
              first.kind == Kind::track || first.kind == Kind::spring ? curve.at({}).value : curve.from,
              sample_steps(timeline, target, initial, length, is_first).value, cycle);
  }
  return sample.scaled(returns(timeline, cycle) ? -1 : 1);
}

Sample sample_at(const Step& timeline, std::size_t target, Value initial, Time time, bool is_first) {
  const Time length = cycle_length(timeline);
  if (timeline.cycles && time >= length * *timeline.cycles) {
    return {sample_in_cycle(timeline, target, initial, *timeline.cycles - 1, length, is_first).value};
  }
  const auto cycle = static_cast<int>(time.ticks() / length.ticks());
  return sample_in_cycle(timeline, target, initial, cycle, time - length * cycle, is_first);
}

std::vector<Cue> cues_in_cycle(const Step& timeline, int cycle, bool backwards) {
  const bool steps_backwards = backwards != returns(timeline, cycle);
  std::vector<Cue> cues;
  for (const Step& step : timeline.steps) {
    if (step.kind == Kind::call && !steps_backwards) cues.push_back({step.start, step.call, step.skippable});
    for (int i = 0; step.kind == Kind::timeline && i < *step.cycles; ++i) {
      const int inner = steps_backwards ? *step.cycles - 1 - i : i;
      for (const Cue& cue : cues_in_cycle(step, inner, steps_backwards)) {
        cues.emplace_back(cue).time += step.start + cycle_length(step) * inner;
      }
    }
  }
  if (returns(timeline, cycle)) {
    for (Cue& cue : cues) cue.time = cycle_length(timeline) - cue.time;
  }
  // Ties keep their order.
  std::multimap<Time, Cue> sorted;
  for (const Cue& cue : cues) sorted.emplace(backwards ? -cue.time : cue.time, cue);
  cues.clear();
  for (const auto& [time, cue] : sorted) cues.push_back(cue);
  return cues;
}

}  // namespace twixt::model
