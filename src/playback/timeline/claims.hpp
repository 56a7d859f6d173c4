#pragma once

// How a playing timeline holds its targets: by claims, by offsets, or while it is queued by a place in line.

#include "playback/engine/engine.hpp"
#include "playback/timeline/plan.hpp"

namespace twixt::detail {

// For these three there must be room; see Engine::make_room_for_channels.
// Gives its offsets their outputs.
void connect_offsets(Engine& engine, const Plan& plan);
// Gives whether it replaced anything.
bool claim_channels(Engine& engine, const Record& record, Endings& endings);
// In place of that, for a record with a Waiting.
void line_up_channels(Engine& engine, Record& record);

// False for want of memory.
bool make_waiting(Engine& engine, const Record& record, const Script& script);

// With `completed`, its offsets stay in their targets.
void release_claims(Engine& engine, const Plan& plan, bool completed);
// It must hold no claim.
void release_plan(Engine& engine, Plan& plan);

// The functions of its AnimationKind.
void lose_channel(Engine& engine, Record& record, OutputId id);
bool take_turn(Record& record, WaitingChannel& waiting);
void claim_in_turn(Engine& engine, Record& record, Endings& endings);
void for_each_channel_target(const Record& record, const Callback<void(const void*, std::size_t)>& visit);

// The channel that an output of the record stands for.
Channel& channel_of(const Engine& engine, const Record& record, OutputId id);

}  // namespace twixt::detail
