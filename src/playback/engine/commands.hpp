#pragma once

// The Animator's commands. Each gives false, or a count of 0, after refusing the call.

#include <twixt/settings.hpp>

#include <string_view>

#include "playback/engine/engine.hpp"

namespace twixt::detail {

bool stop(Engine& engine, Record& record, StopOptions options, Endings& endings);
bool set_paused(Engine& engine, Record& record, bool paused);
bool set_rate(Engine& engine, Record& record, double rate);
bool reverse(Engine& engine, Record& record);
bool seek(Engine& engine, Record& record, Ticks position, std::string_view call);
bool retarget(Engine& engine, Record& record, Type type, const void* to, const double* number);

std::size_t cancel_group(Engine& engine, std::uint64_t number);
// A size of 0 matches any.
std::size_t cancel_target(Engine& engine, const void* target, std::size_t size);
std::size_t cancel_all(Engine& engine);

}  // namespace twixt::detail
