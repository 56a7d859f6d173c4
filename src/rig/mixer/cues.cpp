#include "rig/mixer/cues.hpp"

#include <tuple>

namespace twixt::rig::detail {

namespace {

// What one step passes of an animation's time, in one direction. `low` and `high` are both included.
struct Sweep {
  const Playback& playback;
  const AnimationData& animation;
  Ticks step;
  Ticks from;
  Ticks to;
  Ticks low;
  Ticks high;

  bool forwards() const { return to >= from; }

  // The shortest step that would have reported a cue at this time, so that their order among the layers does
  // not depend on the steps.
  Ticks instant_of(Ticks time) const {
    if (time == from) return first_tick(0, step, [&](Ticks shift) { return playback.moves_in(shift); });
    const auto reached = [&](Ticks shift) {
      const Ticks now = playback.time_of(animation, shift);
      return forwards() ? now >= time : now <= time;
    };
    if (animation.wrap == Wrap::clamp) return first_tick(0, step, reached);

    // A loop may have a great many crossings, but its even pace nearly gives each instant away.
    const double pace = static_cast<double>(step) / std::fabs(static_cast<double>(to - from));
    const double guess = std::fabs(static_cast<double>(time - from)) * pace;
    const double blur = 4 + 4 * pace + guess * 0x1p-40;
    const auto within_step = [&](double shift) {
      return static_cast<Ticks>(std::clamp(shift, 0.0, static_cast<double>(step)));
    };
    return first_tick(within_step(guess - blur), within_step(guess + blur), reached);
  }
};

// For the cycle that begins at `start`. False once the log is full.
bool note_cycle(CueLog& log, const std::vector<Cue>& cues, Ticks start, const Sweep& sweep) {
  const auto first = std::partition_point(
      cues.begin(), cues.end(), [&](const Cue& cue) { return start + cue.time.ticks() < sweep.low; });
  const auto end = std::partition_point(
      first, cues.end(), [&](const Cue& cue) { return start + cue.time.ticks() <= sweep.high; });
  for (std::ptrdiff_t i = 0; i < end - first; ++i) {
    if (log.cues.size() + log.crossings.size() == Mixer::max_cues) {
      log.overflowed = true;
      return false;
    }
    const Cue& cue = sweep.forwards() ? first[i] : end[-1 - i];
    log.crossings.push_back({sweep.instant_of(start + cue.time.ticks()), log.crossings.size(), &cue});
  }
  return true;
}

void note_cycles(CueLog& log, const Sweep& sweep, bool fresh, bool leaving) {
  const AnimationData& animation = sweep.animation;
  if (animation.wrap == Wrap::clamp || animation.length == 0) {
    note_cycle(log, animation.cues, 0, sweep);
    return;
  }
  // A cue at the length shares its time with the next cycle's beginning, so the range has a cycle to spare.
  const Ticks period = animation.wrap == Wrap::loop ? animation.length : 2 * animation.length;
  Ticks first = divide(sweep.low - 1, period).whole;
  Ticks last = divide(sweep.high, period).whole;
  const Ticks half = (animation.length + 1) / 2;
  if (sweep.forwards()) {
    if (fresh) first = divide(sweep.low, period).whole;
    if (leaving) last = divide(sweep.high - half, period).whole;
  } else if (leaving) {
    first = divide(sweep.low + half, period).whole;
  }
  for (Ticks i = 0; i <= last - first; ++i) {
    if (!note_cycle(log, animation.cues, (sweep.forwards() ? first + i : last - i) * period, sweep)) return;
  }
}

const Animation& heaviest_animation(const Playback& playback) {
  const Animation* heaviest = &first_animation(playback.source());
  double most = 0;
  playback.for_each_animation([&](const Animation& animation, double weight) {
    if (weight <= most) return;
    heaviest = &animation;
    most = weight;
  });
  return *heaviest;
}

}  // namespace

void note_crossings(CueLog& log, const Playback& playback, Ticks step, bool leaving) {
  const Animation& owner = heaviest_animation(playback);
  const AnimationData& animation = RigAccess::data(owner);
  if (animation.cues.empty()) return;

  // A cue belongs to the step that reaches it, and one at the beginning to the step that leaves it.
  const bool departs = playback.fresh() && (leaving || playback.moves_in(step));
  const Ticks from = playback.time_of(animation, 0);
  const Ticks to = playback.time_of(animation, step);
  if (from == to && !departs) return;
  const Ticks gap = departs ? 0 : 1;
  const Sweep sweep{
      playback, animation, step, from, to, to >= from ? from + gap : to, to >= from ? to : from - gap};

  const std::size_t before = log.crossings.size();
  note_cycles(log, sweep, departs, leaving);
  const auto is_owner = [&](const Animation& known) { return &RigAccess::data(known) == &animation; };
  if (log.crossings.size() > before && std::none_of(log.owners.begin(), log.owners.end(), is_owner)) {
    log.owners.push_back(owner);
  }
}

void publish_crossings(CueLog& log) {
  std::sort(log.crossings.begin(), log.crossings.end(), [](const Crossing& a, const Crossing& b) {
    return std::tie(a.instant, a.order) < std::tie(b.instant, b.order);
  });
  for (const Crossing& crossing : log.crossings) log.cues.push_back(crossing.cue);
  log.crossings.clear();
}

}  // namespace twixt::rig::detail
