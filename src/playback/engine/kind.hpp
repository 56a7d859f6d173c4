#pragma once

// What the engine asks of a kind of animation. A kind is a constant of this type, and functions that keep
// their state in Record::state. Every function but the first may be null.

#include <twixt/animation_info.hpp>

#include <optional>

#include "playback/rows/table.hpp"
#include "playback/targets/claims.hpp"

namespace twixt::detail {

class Engine;
class Endings;

// A position at which something happens that the user can see.
struct Event {
  enum class Type : unsigned char {
    begin,  // the delay is over: it reads its start and replaces older ones
    start,  // on_start
    cycle,
    call,  // of a timeline, or a task's waking
    complete,
  };

  Ticks position;
  Type type;
};

// How an animation has come to a position, which decides whether the calls right there fire.
enum class Arrival : unsigned char {
  seek,  // they are all to come
  turn,  // it has turned round there
  skip,  // they have had their turn
};

// For a kind that has calls of its own: a timeline or a task.
struct Sequencer {
  Event (*next_event)(const Record& record) = nullptr;
  // Acts on an Event::Type::call.
  void (*call)(Engine& engine, Record& record) = nullptr;
  // The record has gone on to its next cycle.
  void (*enter_cycle)(Record& record) = nullptr;
  // It has come to a position other than by playing, and is to set its cycle too.
  void (*arrive)(Record& record, Ticks position, Arrival how) = nullptr;
  // Whether an update that is out of budget may skip its calls. If not, they wait for the next update.
  bool (*may_skip_calls)(const Record& record) = nullptr;
  // Where finishing takes it from a position, if not to the end of a cycle.
  std::optional<Phase> (*last_phase)(const Record& record, Ticks position) = nullptr;
  // Makes the calls that are left, as it is finished.
  void (*hurry)(Engine& engine, Record& record) = nullptr;
  // It has just died. This runs none of the user's code.
  void (*detach)(Engine& engine, Record& record, Endings& endings) = nullptr;
  // An animation that it waits for has ended. Only a task has this.
  void (*wake)(Engine& engine, Record& record, Waiter& waiter, bool at_once) = nullptr;
};

// For a kind with many outputs. It gets its rows just before a sweep, and not at each event.
struct Channels {
  // A newer animation or cancel_target takes a target from it.
  void (*lose)(Engine& engine, Record& record, OutputId channel) = nullptr;
  // The next write includes that channel, even if its value has not changed.
  void (*rewrite)(Engine& engine, Record& record, OutputId channel) = nullptr;
  void (*drop_rows)(Engine& engine, Record& record) = nullptr;
  // Fetches what new rows will touch, or an event, once AnimationKind::prefetch has had time.
  void (*prefetch)(const Engine& engine, const Record& record, bool for_event) = nullptr;
  // The next write is for a seek, which `stays` if it is to where the record was.
  void (*before_seek)(Record& record, bool stays) = nullptr;
  // Calls `visit(target, size)` for each target that it has not lost.
  void (*each_target)(const Record& record, const Callback<void(const void*, std::size_t)>& visit) = nullptr;
  // It was queued. One of its targets is free; the first gives true if it was the last to be.
  bool (*take_turn)(Record& record, WaitingChannel& channel) = nullptr;
  // The second claims them all, as it begins.
  void (*claim)(Engine& engine, Record& record, Endings& endings) = nullptr;
};

struct AnimationKind {
  // Fills in AnimationInfo::kind and ::call. It is the one function that every kind must have.
  void (*name)(const Record& record, AnimationInfo& info) = nullptr;
  // Writes its value. Only Engine::write calls this.
  void (*write)(Engine& engine, Record& record, const Phase& phase) = nullptr;
  // Writes what its targets held before it. Only Engine::write_back calls this.
  void (*write_back)(Engine& engine, Record& record) = nullptr;
  // Takes the rows that write its value from a position on, and gives the positions for which they are right.
  // Nothing for want of memory.
  std::optional<Stretch> (*place)(Engine& engine, Record& record, Ticks position) = nullptr;
  // The same for a record with Flag::steady, for all of its life. False for want of memory. Without this,
  // `place` serves.
  bool (*place_steady)(Engine& engine, Record& record) = nullptr;
  // Writes its value for a row of RowJob::weight, or with no weight for one of RowJob::owner.
  void (*sweep)(Engine& engine, Record& record, const float* weight) = nullptr;

  // The value and the velocity that it gives one of its outputs. They do nothing for another type.
  void (*sample)(const Engine& engine, const Record& record, OutputId output, Ticks position, Type type,
                 void* out) = nullptr;
  void (*probe)(const Engine& engine, const Record& record, OutputId output, Ticks position, Type type,
                const VelocityProbe& probe) = nullptr;

  // These two give null, or what is wrong. The first reads what was left to be read when its delay ends;
  // `found` is what Claims has for its target. The second leaves the record with a block of options.
  const char* (*read_start)(Engine& engine, Record& record, Claims::Claimants found) = nullptr;
  const char* (*retarget)(Engine& engine, Record& record, Type type, const void* to,
                          const double* number) = nullptr;

  // These two are called only for a record with Flag::holds_memory. The first fetches what its state points
  // to.
  void (*prefetch)(const Storage& storage, const Record& record) = nullptr;
  // Drops what its state holds. A start that fails may have left the rest of that zero.
  void (*release)(Engine& engine, Record& record) = nullptr;

  const Sequencer* sequencer = nullptr;
  const Channels* channels = nullptr;

  constexpr bool is_task() const { return sequencer && sequencer->wake; }
};

}  // namespace twixt::detail
