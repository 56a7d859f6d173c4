#pragma once

// Play::queue. A queued animation waits in Claims as a delayed one does, with its playhead held until all
// that is older on its targets has ended or come to rest.

#include "playback/engine/engine.hpp"

namespace twixt::detail {

// What a new animation would queue behind: the newest on a target that is not at rest, or null.
const Record* last_in_line(const Engine& engine, Claims::Claimants found);

// Something on a target has ended or come to rest, which may be the turn of the next.
void advance_queue(Engine& engine, const void* target, std::size_t size);

// Sets its playhead going, so that it begins after its delay. Does nothing unless it is queued.
void leave_queue(Engine& engine, Record& record);

}  // namespace twixt::detail
