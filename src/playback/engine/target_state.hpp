#pragma once

// Questions about all that is on one target.

#include "playback/engine/engine.hpp"

namespace twixt::detail {

// Calls `visit(output)` for the one that has begun, those that wait, and the offsets, until it gives false.
void for_each_output(const Engine& engine, const Binding& target, const Callback<bool(OutputId)>& visit);

bool is_animated(const Engine& engine, const Binding& target);

// Reads the target into `value`, and hands the probe the velocity of each thing that moves it, with a call of
// `add` after each.
void read_velocity(Engine& engine, const Binding& target, void* value, const VelocityProbe& probe,
                   const Callback<void()>& add);

}  // namespace twixt::detail
