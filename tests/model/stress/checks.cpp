// What must hold after any commands, exceptions and failures of the allocator.

#include <twixt/detail/inspection.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "model/stress/stress.hpp"

namespace twixt::stress {

namespace {

bool is_moving(const AnimationInfo& info) {
  return !info.delayed && !info.queued && !info.paused && !info.subclock_paused && !info.resting &&
         !info.reduced && info.rate * info.subclock_rate != 0;
}

Numbers value_now(const Animator& anim, const AnimationInfo& info) {
  Numbers numbers(4);
  numbers.resize(detail::inspect_value(anim, info.handle, info.elapsed, numbers));
  return numbers;
}

}  // namespace

void Stress::expect(bool holds, const char* rule, int subject) {
  if (holds || !fault_.empty()) return;
  fault_ = std::string(rule) + " (" + std::to_string(subject) + ')';
  say("BROKEN: ", fault_);
}

std::vector<AnimationInfo> Stress::living() const {
  std::vector<AnimationInfo> all;
  anim().inspect([&](const AnimationInfo& info) { all.push_back(info); });
  return all;
}

void Stress::look() {
  const std::vector<AnimationInfo> all = living();
  expect(all.size() == anim().size(), "size counts the living");
  for (const AnimationInfo& info : all) {
    // Its start may have thrown, or be in progress.
    entry(info.line).handle = info.handle;
    expect(!entry(info.line).was_refused, "a refused start starts nothing", info.line);
    state_.seen.add_all(std::bit_cast<std::uint64_t>(info.handle), info.elapsed, info.queued);
  }
  for (const std::unique_ptr<Thing>& thing : world_->things) {
    if (!thing) continue;
    const Thing& t = *thing;
    state_.seen.add_all(t.x, t.place, t.count, t.turn, t.volume, t.gem, t.sprite.place);
    say("    ", t.x, " (", t.place.x, ' ', t.place.y, ") ", t.count, ' ', t.turn.w, ' ', t.volume, " (",
        t.gem.x, ' ', t.gem.y, ") ", t.sprite.place.x);
    expect(t.sprite.label == Sprite{}.label, "a member that is not animated stays as it is");
  }
  say("    ", all.size(), " alive; hash ", state_.seen.value() % 10'000);
}

// After an update that nothing has disturbed, each value is a function of time, and offsets add up.
void Stress::check_values() {
  const std::vector<AnimationInfo> all = living();
  const auto is_on = [&](int target) {
    return [this, target](const AnimationInfo& info) { return entry(info.line).target == target; };
  };
  const bool has_timelines = std::ranges::count(all, "timeline", &AnimationInfo::kind) > 0;
  is_asking_ = true;
  for (int target = 0; target < target_count; ++target) {
    const Thing* const thing = world_->things[thing_of(target)].get();
    const Part part = part_of(target);
    // The volume's setter rounds, and the last two overlap.
    if (!thing || thing->is_hidden || part == Part::volume || part == Part::place || part == Part::place_x ||
        std::ranges::none_of(all, is_on(target)))
      continue;
    Numbers sum = base_of(target);
    bool is_sum_known = !has_timelines && (part == Part::x || part == Part::gem);
    for (const AnimationInfo& info : all) {
      if (!is_on(target)(info)) continue;
      const Numbers value = value_now(anim(), info);
      if (!entry(info.line).is_offset) {
        // One that the sweep has started still shows its start value.
        expect(!is_moving(info) || value.empty() || info.call == "follow" || info.elapsed == Time{} ||
                   value == base_of(target),
               "a base is its animation's value", info.line);
        continue;
      }
      is_sum_known = is_sum_known && is_moving(info);
      for (std::size_t i = 0; is_sum_known && i < sum.size(); ++i)
        sum[i] = static_cast<float>(sum[i]) + static_cast<float>(value[i]);
    }
    expect(!is_sum_known || sum == (part == Part::x ? numbers_of(thing->x) : numbers_of(thing->gem)),
           "a target holds its base plus its offsets", target);
  }
  is_asking_ = false;
}

void Stress::check_queues() {
  const std::vector<AnimationInfo> all = living();
  for (auto info = all.begin(); info != all.end(); ++info) {
    const int target = entry(info->line).target;
    const auto is_ahead = [&](const AnimationInfo& older) {
      const Entry& other = entry(older.line);
      return !older.resting && !other.is_offset &&
             (older.kind == "timeline" || target < 0 || other.target == target);
    };
    expect(!info->queued || std::any_of(all.begin(), info, is_ahead), "what is queued waits for something",
           info->line);
  }
}

// Left alone, everything that has an end gets there, and each has been told once how it ended.
void Stress::settle() {
  using namespace std::chrono_literals;
  say("settles");
  fuel_ = 0;
  for (const int number : {0, 1}) {
    anim().resume(Subclock{number});
    anim().set_rate(Subclock{number}, 1);
  }
  for (const AnimationInfo& info : living()) {
    if (info.total == Time::endless()) anim().cancel(info.handle);
    anim().resume(info.handle);
    anim().set_rate(info.handle, 1);
  }
  // Each may be cut short by max_callbacks.
  for (int i = 0; i < 30; ++i) anim().update(1h);
  for (const AnimationInfo& info : living())
    expect(info.resting, "every animation gets to its end", info.line);
  anim().cancel_all();
  for (std::size_t number = 0; number < state_.entries.size(); ++number) {
    const Entry& each = state_.entries[number];
    expect(!each.has_on_end || each.may_be_silent || each.ends == 1, "on_end fires",
           static_cast<int>(number));
  }
}

}  // namespace twixt::stress
