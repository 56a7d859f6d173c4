#pragma once

// The values of a playing timeline. A channel that moves has an ordinary row; one that has come to rest is
// written once, and then costs nothing.

#include <optional>

#include "playback/engine/engine.hpp"
#include "playback/timeline/plan.hpp"

namespace twixt::detail {

// A channel's value at a position of the record.
void sample_channel_at(const Engine& engine, const Record& record, const Channel& channel, Ticks position,
                       void* out);

// The functions of its AnimationKind.
void write_channels(Engine& engine, Record& record, const Phase& phase);
void write_channels_back(Engine& engine, Record& record);
std::optional<Stretch> place_channels(Engine& engine, Record& record, Ticks position);
void sweep_channels(Engine& engine, Record& record, const float* weight);
void sample_channel(const Engine& engine, const Record& record, OutputId id, Ticks position, Type type,
                    void* out);
void probe_channel(const Engine& engine, const Record& record, OutputId id, Ticks position, Type type,
                   const VelocityProbe& probe);
void rewrite_channel(Engine& engine, Record& record, OutputId id);
void prefetch_channels(const Engine& engine, const Record& record, bool for_event);
void drop_channel_rows(Engine& engine, Record& record);

}  // namespace twixt::detail
