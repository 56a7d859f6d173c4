#pragma once

// Measures the velocity of a drag from its steps, for any type and in constant space.

#include <twixt/time.hpp>

#include <cstdint>

namespace twixt::detail {

// Time is cut into windows. Its owner keeps two differences: `earlier`, the velocity over the last whole
// window, and `recent`, the way gone since. The velocity is the mean over one window's length, made of both.
class DragMeter {
 public:
  static constexpr Time window = std::chrono::milliseconds{50};
  // A step older than this counts for nothing.
  static constexpr Time memory = window * 2;

  // Of `earlier`, `recent` and a step, in a sum.
  struct Weights {
    double earlier = 0;
    double recent = 0;
    double step = 0;
  };
  // The sums that give the next two differences.
  struct Update {
    Weights earlier;
    Weights recent;
  };

  // The first step may be a jump to the finger, so it counts only until there is another.
  Update start(Time dt);
  Update step(Time dt);
  Weights velocity() const;

 private:
  friend struct Access;

  std::int32_t filled_ = 0;  // ticks of the present window
  bool has_window_ = false;
};

}  // namespace twixt::detail
