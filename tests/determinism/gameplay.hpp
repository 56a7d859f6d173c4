#pragma once

#include "scene.hpp"

namespace determinism {

// Plays offsets, accessors, queues, accumulating cycles, staggers, subclocks, reduced motion and skipping.
// Like play_scene, it leaves all rounding to Twixt.
Outcome play_gameplay(twixt::Kernel kernel);

}  // namespace determinism
