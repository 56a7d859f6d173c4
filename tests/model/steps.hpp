#pragma once

// What a timeline means, worked out from scratch each time that it is asked.

#include "model/player.hpp"

namespace twixt::model {

struct Cue {
  Time time;
  int call = 0;
  bool skippable = false;
};

/// The same timeline with the steps of those nested ones that play once made its own.
Step flattened(const Step& timeline);

Time cycle_length(const Step& timeline);
bool touches(const Step& step, std::size_t target);

/// What a target has at a time from the start of one cycle, if it had `initial` when it was read.
/// With `is_first`, no step comes before this timeline on the target.
Sample sample_in_cycle(const Step& timeline, std::size_t target, Value initial, int cycle, Time offset,
                       bool is_first = true);
/// The same at a time from the start of the first.
Sample sample_at(const Step& timeline, std::size_t target, Value initial, Time time, bool is_first = true);

/// The calls that fire in one cycle, in order, with their times from its start.
std::vector<Cue> cues_in_cycle(const Step& timeline, int cycle, bool backwards);

}  // namespace twixt::model
