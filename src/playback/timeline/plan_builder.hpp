#pragma once

#include "playback/engine/engine.hpp"
#include "playback/timeline/plan.hpp"

namespace twixt::detail {

// When a plan's targets are read.
enum class Reading : unsigned char { at_call, after_queue };

// Reads the script's targets and works out every step's ends. Null, or what is wrong; what has been made by
// then is in `plan`, for release_plan. `old` is the plan that it is to replace, if any: what that has lost
// stays lost, and unless it was queued, what it has read is not read again.
const char* build_plan(Plan*& plan, Engine& engine, const Script& script, Index owner, const Plan* old,
                       Reading reading = Reading::at_call);

}  // namespace twixt::detail
