#pragma once

#include "scene.hpp"

namespace determinism {

// Plays flings, drags, springs that stop and a typewriter. Like play_scene, it leaves all rounding to Twixt.
Outcome play_gestures(twixt::Kernel kernel);

}  // namespace determinism
