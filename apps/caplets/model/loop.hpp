#pragma once

#include "caplets/model/animation.hpp"

// How rows with lengths of their own fit into one animation.
namespace twixt::caplets {

struct Loop {
  Time length = default_length;
  /// Whether any row repeats.
  bool repeats = false;
};

/// The least common multiple of the rows' periods. Where that is over a minute, it is the length of up to
/// 20 seconds (or the longest period) that they all come nearest to fitting. It is repeated as often as it
/// takes for the rows that play once to finish.
Loop common_loop(const Animation& animation);

/// The speed at which a row of `period` plays a whole number of times in `fit`; 1 if `period` is zero.
double fitting_rate(Time period, Time fit);

/// How much some row must be sped up or slowed to fit a looping animation: 0 when all fit as they are.
double misfit(const Animation& animation);

/// Whether the animation, or a row of it, plays once and ends on another value than it began with.
bool ends_elsewhere(const Animation& animation);

}  // namespace twixt::caplets
