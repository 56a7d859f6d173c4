#include "playback/store/playhead.hpp"

namespace twixt::detail {

// The shortest run that covers the distance. The estimate is off by a few units in its last place.
Ticks Playhead::time_to_cover(Ticks distance, double speed) {
  const auto covers = [&](Ticks run) { return travel_at(run, speed) >= distance; };
  const Ticks estimate = nearest_ticks<Playhead>((static_cast<double>(distance) - 0.5) / speed);
  const Ticks margin = 2 + (estimate >> 48);
  Ticks enough = plus(estimate, margin);
  if (enough == never) return never;
  for (Ticks short_of = estimate > margin ? estimate - margin : 0; enough - short_of > 1;) {
    const Ticks middle = short_of + (enough - short_of) / 2;
    (covers(middle) ? enough : short_of) = middle;
  }
  return enough;
}

}  // namespace twixt::detail
