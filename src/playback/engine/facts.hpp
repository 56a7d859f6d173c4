#pragma once

// What can be told of an animation.

#include "playback/engine/engine.hpp"

namespace twixt::detail {

AnimationInfo info_of(const Engine& engine, const Record& record);

// Calls `visit(target, size)` for each target that it has, as Claims knows them.
void for_each_target(const Record& record, const Callback<void(const void*, std::size_t)>& visit);

// As the user knows it.
TargetKey key_of_target(const Engine& engine, const void* target, std::size_t size);

// Adds it to the history, which must be kept, just before it dies.
void note_ending(Engine& engine, const Record& record, End why);

}  // namespace twixt::detail
