#pragma once

#include "playback/engine/engine.hpp"
#include "playback/timeline/plan.hpp"

namespace twixt::detail {

// Compiles a script, and reads its targets. `old` is the plan that a reload replaces, or null.
// Gives null, or what is wrong; what it has made by then is in `plan`, for the caller to release.
const char* build_plan(Plan*& plan, Engine& engine, const Script& script, Index owner, const Plan* old);

}  // namespace twixt::detail
