// Plays any motion. Springs and tracks of floats have rows; the rest are sampled one by one.

#include "playback/kinds/motion.hpp"

#include "playback/engine/before.hpp"
#include "playback/engine/draft.hpp"
#include "playback/engine/proxying.hpp"
#include "playback/kinds/arguments.hpp"
#include "playback/kinds/kinds.hpp"
#include "playback/kinds/single_target.hpp"
#include "playback/rows/motion_rows.hpp"
#include "playback/rows/tween_rows.hpp"

namespace twixt::detail {

namespace {

const MotionOps& motion_ops_of(const Record& record) { return *record.as<MotionState>().ops; }

void* motion_of(const Storage& storage, const Record& record) {
  return storage.get(record.as<MotionState>().motion, motion_ops_of(record).object);
}

// A spring starts from what its target held, until it is retargeted. Null if that has not been read.
const void* held_before(const Engine& engine, const Record& record) {
  if (record.is(Flag::has_before)) return before_of(engine, record, record.type());
  if (record.ends() != Ends::to || !record.is(Flag::has_start)) return nullptr;
  return motion_ops_of(record).view(motion_of(engine.storage, record)).from;
}

// A spring that starts on its target still has somewhere to go if it starts with a velocity.
bool is_still_spring(const MotionRef& motion, Type type) {
  if (!motion.ops->view) return false;
  const SpringView spring = motion.ops->view(motion.motion);
  return spring.oscillator->settles == 0 && type.ops->equal(spring.from, spring.to);
}

}  // namespace

void write_motion(Engine& engine, Record& record, const Phase& phase) {
  const Storage& storage = engine.storage;
  // A spring that would never come to rest is finished on its target all the same.
  const bool at_rest = motion_ops_of(record).view && phase.part == Phase::Part::hold;
  const Ticks time = at_rest ? never : phase.cycle == 0 ? phase.offset : record.position_of(phase);
  motion_ops_of(record).sample(motion_of(storage, record), Time::from_ticks(time),
                               destination_of(engine, record));
  call_any_setter(storage, record);
}

void write_motion_back(Engine& engine, Record& record) {
  if (record.has(Option::setter)) return write_motion(engine, record, {});
  write_back(engine, record, held_before(engine, record));
}

const char* read_spring_start(Engine& engine, Record& record, Claims::Claimants found) {
  const MotionOps& ops = motion_ops_of(record);
  const Type type = record.type();
  void* const spring = motion_of(engine.storage, record);
  if (const char* fault = read_before(engine, record, type, record.target, found, ops.view(spring).to, true))
    return fault;
  if (!is_finite(type, before_of(engine, record, type))) {
    drop_before(engine, record);
    return "the target's value is not finite";
  }
  ops.restart(spring, before_of(engine, record, type));
  record.duration = ops.view(spring).oscillator->settles;
  record.set(Flag::has_start);
  return nullptr;
}

std::optional<Stretch> place_motion(Engine& engine, Record& record, Ticks position) {
  Stretch stretch;
  const MotionView motion{&motion_ops_of(record), motion_of(engine.storage, record), record.layout};
  const Placement placement = record.has(Option::setter)
                                  ? Placement::unsuited
                                  : place_motion_row(engine.tables, row_owner(engine, record), motion,
                                                     record.head(), position, stretch);
  if (placement == Placement::placed) return stretch;
  if (placement == Placement::unsuited && place_owner_row(engine.tables, record, SweepStage::owners, nullptr))
    return Stretch{};
  return {};
}

void sweep_motion(Engine& engine, Record& record, const float*) {
  write_motion(engine, record, record.phase(engine.now()));
}

void sample_motion(const Engine& engine, const Record& record, OutputId, Ticks position, Type type,
                   void* out) {
  if (same_type(type, record.type()))
    motion_ops_of(record).sample(motion_of(engine.storage, record), Time::from_ticks(position), out);
}

void probe_motion(const Engine& engine, const Record& record, OutputId, Ticks position, Type type,
                  const VelocityProbe& probe) {
  if (!same_type(type, record.type()) || !motion_ops_of(record).velocity) return;
  motion_ops_of(record).velocity(motion_of(engine.storage, record), Time::from_ticks(position),
                                 record.head().velocity(), probe.delta);
}

const char* retarget_motion(Engine& engine, Record& record, Type type, const void* to, const double* number) {
  const MotionOps& ops = motion_ops_of(record);
  if (!ops.retarget) return "only a tween or a spring has an end to change";
  if (record.backwards()) return "a spring that plays backwards has no end to change";
  const NewEnd end(record.type(), type, to, number);
  if (end.fault()) return end.fault();
  const void* const before = record.is(Flag::has_before) ? nullptr : held_before(engine, record);
  if (!ensure_options(record, Options::head_only, engine.storage.arena) ||
      (before && !keep_before(engine, record, record.type(), before)))
    return no_memory;
  void* const spring = motion_of(engine.storage, record);
  ops.retarget(spring, Time::from_ticks(record.position(engine.now())), end.get());
  record.duration = ops.view(spring).oscillator->settles;
  record.set_resting(false);
  record.move_to(0, engine.now());
  return nullptr;
}

void name_motion(const Record& record, AnimationInfo& info) {
  info.kind = name_of(motion_ops_of(record));
  info.call = record.ends() == Ends::to ? "spring" : "play";
}

void prefetch_motion(const Storage& storage, const Record& record) {
  const ObjectOps& ops = motion_ops_of(record).object;
  const StoredValue& motion = record.as<MotionState>().motion;
  // To its last line, wherever in a line it starts.
  const std::size_t size = std::min(ops.size, 3 * Arena::cache_line) + Arena::cache_line - Arena::alignment;
  if (place_for(ops) == ValuePlace::block) prefetch_bytes(motion.block, size);
  if (place_for(ops) == ValuePlace::object) storage.objects.prefetch(motion.object, size);
}

void release_motion(Engine& engine, Record& record) {
  engine.storage.drop(record.as<MotionState>().motion, motion_ops_of(record).object);
  drop_before(engine, record);
}

Handle start_motion(Engine& engine, const Sink& sink, const MotionRef& motion, Ends ends, const Play& play,
                    Site site) {
  Draft draft(engine, motion_kind, play, name_of(sink, ends == Ends::to ? "spring" : "play"), site,
              sink.address, sink.binding);
  if (const char* fault = motion_fault(sink, motion)) return draft.refuse(fault);
  const Type type = resolved(sink.type);
  Record* const record = draft.open(type, span_of(motion), options_for(sink));
  if (!record) return {};

  MotionState& state = record->as<MotionState>() = {motion.ops, {}};
  record->set(Flag::holds_memory);
  record->set_mode(ends);
  if (!engine.storage.store(state.motion, motion.ops->object, motion.motion, record->index))
    return draft.refuse(no_memory);
  if (sink.setter) {
    record->set(Flag::calls_out);
    if (!engine.storage.store(record->get<Option::setter>(), sink, motion.first, record->index))
      return draft.refuse(no_memory);
  }
  void* target = sink.address;
  if (const char* fault = sink.binding ? bind(engine, *record, *sink.binding, motion.first, target) : nullptr)
    return draft.refuse(fault);

  return launch_motion(engine, draft, *record, type, target, draft.claimants_of(target, type), motion.first,
                       play.skip_if_equal && is_still_spring(motion, type));
}

}  // namespace twixt::detail
