#pragma once

// The parts of a playing timeline, for people.

#include "playback/engine/engine.hpp"

namespace twixt::detail {

void for_each_step(const Engine& engine, const Record& timeline,
                   const Callback<void(const AnimationInfo::Step&)>& visit);

// Of the step that has one of its outputs now, or else of the first that will.
Site site_of_step(const Engine& engine, const Record& timeline, OutputId id);

}  // namespace twixt::detail
