#pragma once

// What the files of a motion share. motion.cpp plays any, and spring.cpp starts a spring of floats.

#include "playback/engine/before.hpp"
#include "playback/engine/draft.hpp"

namespace twixt::detail {

// What the record of a motion keeps.
struct MotionState {
  const MotionOps* ops;
  StoredValue motion;
};

void name_motion(const Record& record, AnimationInfo& info);
void write_motion(Engine& engine, Record& record, const Phase& phase);
void write_motion_back(Engine& engine, Record& record);
std::optional<Stretch> place_motion(Engine& engine, Record& record, Ticks position);
void sweep_motion(Engine& engine, Record& record, const float* weight);
void sample_motion(const Engine& engine, const Record& record, OutputId output, Ticks position, Type type,
                   void* out);
void probe_motion(const Engine& engine, const Record& record, OutputId output, Ticks position, Type type,
                  const VelocityProbe& probe);
// Of a spring that was queued.
const char* read_spring_start(Engine& engine, Record& record, Claims::Claimants found);
const char* retarget_motion(Engine& engine, Record& record, Type type, const void* to, const double* number);
void prefetch_motion(const Storage& storage, const Record& record);
void release_motion(Engine& engine, Record& record);

inline constexpr AnimationKind motion_kind{
    .name = name_motion,
    .write = write_motion,
    .write_back = write_motion_back,
    .place = place_motion,
    .sweep = sweep_motion,
    .sample = sample_motion,
    .probe = probe_motion,
    .read_start = read_spring_start,
    .retarget = retarget_motion,
    .prefetch = prefetch_motion,
    .release = release_motion,
};

inline bool is_motion(const Record& record) { return record.kind->name == name_motion; }

// The rest of a start, once the record has its motion. `first` is the motion's first value.
TWIXT_INLINE Handle launch_motion(Engine& engine, Draft& draft, Record& record, Type type, void* target,
                                  Claims::Claimants found, const void* first, bool is_skipped) {
  Opening opening = is_skipped ? Opening::completed : Opening::written;
  if (target && draft.queue_on(found)) {
    opening = Opening::unseen;
    if (record.ends() == Ends::to) record.clear(Flag::has_start);
  } else if (const char* fault = target && record.ends() != Ends::to
                                     ? read_before(engine, record, type, target, found, first, false)
                                     : nullptr) {
    return draft.refuse(fault);
  }
  if (!draft.admit()) return {};
  Endings endings(engine);
  return draft.launch(record, target, found, opening, endings);
}

}  // namespace twixt::detail
