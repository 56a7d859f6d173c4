#pragma once

#include <twixt/rig/mixer.hpp>

#include "rig/mixer/playback.hpp"

namespace twixt::rig::detail {

struct Crossing {
  Ticks instant;  // from the start of the step
  std::size_t order;
  const Cue* cue;
};

// Notes the cues that the playback crosses in the next `step` ticks. If something else takes its place when
// the step ends, it does not begin another cycle there.
void note_crossings(CueLog& log, const Playback& playback, Ticks step, bool leaving);

// Adds what all layers noted in one step to the cues, in order of time and then of layers.
void publish_crossings(CueLog& log);

}  // namespace twixt::rig::detail
