#pragma once

// What sets the pace of an animation: its own rate, pause and direction, its subclock, and reduced motion.
// Each command gives false after refusing the call.

#include "playback/engine/engine.hpp"

namespace twixt::detail {

bool set_paused(Engine& engine, Record& record, bool paused);
bool set_rate(Engine& engine, Record& record, double rate);
bool reverse(Engine& engine, Record& record);

bool set_clock(Engine& engine, std::uint64_t number, ClockState state, const char* call);
void set_reduced_motion(Engine& engine, bool reduced);

// Its playhead under all that has a say in it, and at the same position now.
Playhead paced_head(const Engine& engine, const Record& record, double own_rate);

inline bool is_in_its_setter(const Engine& engine, const Record& record) {
  return record.is(Flag::writing) || engine.tables.is_calling(record.index);
}

}  // namespace twixt::detail
