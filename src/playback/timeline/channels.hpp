#pragma once

// The values of a playing timeline. A channel that moves has an ordinary row; one that has come to rest is
// written once, and then costs nothing.

#include <optional>

#include "playback/engine/engine.hpp"
#include "playback/timeline/plan.hpp"

namespace twixt::detail {

TWIXT_INLINE Plan*& plan_of(const Record& record) { return record.as<Plan*>(); }

// There must be room for them; see Engine::make_room_for_channels. Gives whether it replaced anything.
bool claim_channels(Engine& engine, const Plan& plan, Endings& endings);
void release_claims(Engine& engine, const Plan& plan);

// The functions of its AnimationKind.
void write_channels(Engine& engine, Record& record, const Phase& phase);
std::optional<Stretch> place_channels(Engine& engine, Record& record, Ticks position);
void sweep_channels(Engine& engine, Record& record, const float* weight);
void sample_channel(const Engine& engine, const Record& record, OutputId id, Ticks position, Type type,
                    void* out);
void probe_channel(const Engine& engine, const Record& record, OutputId id, Ticks position, Type type,
                   const VelocityProbe& probe);
void lose_channel(Engine& engine, Record& record, OutputId id);
void prefetch_channels(const Engine& engine, const Record& record);
void drop_channel_rows(Engine& engine, Record& record);

}  // namespace twixt::detail
