#pragma once

#include "scene.hpp"

namespace determinism {

// Plays a character through every kind of key, blend and solver. Like play_scene, it leaves all rounding
// to Twixt.
Outcome play_characters(twixt::Kernel kernel);

// The same for a state machine under random inputs.
Outcome play_machine(twixt::Kernel kernel);

}  // namespace determinism
