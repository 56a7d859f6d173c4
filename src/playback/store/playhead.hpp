#pragma once

#include <twixt/time.hpp>

#include "lanes/lane_math.hpp"
#include "motions/cycles.hpp"

namespace twixt::detail {

// How far a playhead gets in a run of the clock. For the first 36 days that is the product in doubles,
// rounded to a tick, which is what the kernels compute.
TWIXT_INLINE Ticks travel_at(Ticks run, double velocity) {
  constexpr double limit = 0x1p51;
  const double product = static_cast<double>(run) * velocity;
  if (!(product > -limit && product < limit)) return scale_ticks_at_run_time(run, velocity, 1);
  return static_cast<Ticks>((product + double_rounder) - double_rounder);
}

// Turns the Animator's clock into an animation's own time. It counts from the last change of rate and
// rounds once, so nothing accumulates.
struct Playhead {
  // It was at `base` when the clock read `anchor`. While it is paused, `anchor` is how long it had run since.
  Ticks anchor = 0;
  Ticks base = 0;
  // A change of these three takes effect from the last move_to().
  double rate = 1;
  bool reversed = false;
  bool paused = false;
  bool resting = false;  // kept at an end

  TWIXT_INLINE Ticks position(Ticks now) const {
    return plus(base, travel(paused ? anchor : plus(now, -anchor)));
  }

  // When it reaches a position in the direction that it moves; never, if it stands still.
  TWIXT_INLINE Ticks time_of(Ticks position) const {
    const double speed = backwards() ? -velocity() : velocity();
    if (speed == 0 || position == never) return never;
    const Ticks distance = backwards() ? plus(base, -position) : plus(position, -base);
    if (distance <= 0) return anchor;
    return plus(anchor, speed == 1 ? distance : time_to_cover(distance, speed));
  }

  // Ticks of its own for each of the clock's.
  TWIXT_INLINE double velocity() const { return paused ? 0 : unpaused_velocity(); }
  TWIXT_INLINE bool moving() const { return velocity() != 0; }
  TWIXT_INLINE bool backwards() const { return reversed != (rate < 0); }

  void move_to(Ticks position, Ticks now) {
    base = position;
    anchor = paused ? 0 : now;
  }

  void set_paused(bool pause, Ticks now) {
    if (pause == paused) return;
    anchor = plus(now, -anchor);
    paused = pause;
  }

  // The playhead of a time that is `shift` plus this one's, or `shift` less this one's if `mirrored`.
  Playhead mapped(bool mirrored, Ticks shift) const {
    return {anchor, plus(mirrored ? -base : base, shift), rate, reversed != mirrored, paused, resting};
  }

  friend bool operator==(const Playhead&, const Playhead&) = default;

 private:
  static Ticks time_to_cover(Ticks distance, double speed);

  TWIXT_INLINE double unpaused_velocity() const { return resting ? 0 : reversed ? -rate : rate; }

  TWIXT_INLINE Ticks travel(Ticks run) const {
    const double velocity = unpaused_velocity();
    return velocity == 1 ? run : velocity == -1 ? -run : travel_at(run, velocity);
  }
};

}  // namespace twixt::detail
