#pragma once

// A Timeline as a kind of animation. Each of these gives a dead Handle or false after refusing the call.

#include <twixt/settings.hpp>
#include <twixt/timeline.hpp>

#include <string_view>

#include "playback/engine/engine.hpp"

namespace twixt::detail {

Handle start_timeline(Engine& engine, const Timeline& timeline, const Play& play, Site site);
bool seek_label(Engine& engine, Record& record, std::string_view label);
bool reload_timeline(Engine& engine, Record& record, const Timeline& timeline, Time elapsed);

// For a saved game, which fills in records itself.
const AnimationKind& kind_of_timelines();

}  // namespace twixt::detail
