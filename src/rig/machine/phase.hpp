#pragma once

// When the `at_phase` of a transition is met.

#include "rig/mixer/playback.hpp"

namespace twixt::rig::detail {

// A phase of a playback that has a length. All is measured in the direction of play, so that a state that
// plays backwards also ends at phase 1.
class PhaseMark {
 public:
  PhaseMark(const Playback& playback, double phase)
      : playback_(playback), mark_(playback.progress_at(phase)) {}

  // A state that ends meets its mark from that instant on. A loop meets it only in the tick that crosses it,
  // so it needs to know whether time has just passed.
  bool is_met(bool time_passed) const {
    if (playback_.ends()) return played(0) >= mark_;
    return (mark_ == 0 && playback_.fresh()) || (time_passed && next_after(played(-1)) <= played(0));
  }

  // The ticks until it is next met; `never` if that is more than `most`.
  Ticks ticks_until_met(Ticks most) const {
    if (is_met(false)) return 0;
    const Ticks goal = next_goal();
    if (played(most) < goal) return never;
    return first_tick(0, most, [&](Ticks shift) { return played(shift) >= goal; });
  }

  // A quick bound on that.
  Ticks ticks_unmet() const { return playback_.ticks_short_of(next_goal() - played(0)); }

  bool ends_a_cycle() const { return mark_ % playback_.cycle() == 0; }

 private:
  Ticks played(Ticks shift) const {
    const Ticks progress = playback_.progress(shift);
    return playback_.rate() >= 0 ? progress : (playback_.ends() ? playback_.cycle() : 0) - progress;
  }

  Ticks next_goal() const { return playback_.ends() ? mark_ : next_after(played(0)); }

  // A mark beyond the first cycle waits for its own.
  Ticks next_after(Ticks progress) const {
    const Ticks cycle = playback_.cycle();
    if (mark_ > cycle && progress < mark_) return mark_;
    return progress + cycle - divide(progress - mark_, cycle).rest;
  }

  const Playback& playback_;
  Ticks mark_;
};

}  // namespace twixt::rig::detail
