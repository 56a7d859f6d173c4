#pragma once

// The commands that end or move an animation. Each gives false, or a count of 0, after refusing the call.

#include <twixt/settings.hpp>

#include <string_view>

#include "playback/engine/engine.hpp"

namespace twixt::detail {

bool stop(Engine& engine, Record& record, StopOptions options, Endings& endings);
void revert(Engine& engine, Record& record, Endings& endings);
bool seek(Engine& engine, Record& record, Ticks position, std::string_view call);
bool retarget(Engine& engine, Record& record, Type type, const void* to, const double* number);

std::size_t cancel_group(Engine& engine, std::uint64_t number);
// A size of 0 matches any.
std::size_t cancel_target(Engine& engine, const void* target, std::size_t size);
std::size_t cancel_all(Engine& engine);

}  // namespace twixt::detail
