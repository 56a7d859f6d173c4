#pragma once

// The checks on the arguments of a start or of a timeline's step. Each gives null, or what is wrong.

#include "playback/engine/engine.hpp"
#include "playback/store/temporary_value.hpp"

namespace twixt::detail {

TWIXT_INLINE const char* sink_fault(const Sink& sink) {
  return sink.address || sink.setter || (sink.binding && sink.binding->key.form != TargetKey::Form::null)
             ? nullptr
             : null_target;
}

inline double distance_for(const Timing& timing, Type type, const void* from, const void* to) {
  return timing.speed != 0 ? type.ops->distance(from, to) : 0;
}

// True for a duration, a named ease and perhaps a delay. Such a timing has no fault, and needs no other
// option.
TWIXT_INLINE bool is_usual(const Timing& timing) {
  return fits_a_row(timing.duration.ticks() | timing.delay.ticks() | timing.cycle_delay.ticks()) &&
         timing.cycles == Cycles{} && timing.repeat == Repeat::restart && to_bits(timing.speed) == 0 &&
         Access::curve(timing.ease) < Curve::first_unnamed;
}

const char* tween_fault(const Sink& sink, Ends ends, const void* from, const void* to, const Timing& timing);
const char* motion_fault(const Sink& sink, const MotionRef& motion);

inline const char* name_of(Ends ends) {
  static constexpr const char* names[] = {"to", "from", "from_to", "by"};
  return names[static_cast<unsigned>(ends)];
}

// The function that a sink was given to, if that is not `usual`.
TWIXT_INLINE const char* name_of(const Sink& sink, const char* usual) {
  return sink.binding && sink.binding->offset ? "offset" : usual;
}

inline const char* name_of(const MotionOps& motion) {
  return motion.view ? "spring" : motion.polyline ? "track" : "motion";
}

TWIXT_INLINE OptionSet options_for(const Sink& sink) {
  return set_if(sink.setter != nullptr, Option::setter) | set_if(sink.binding != nullptr, Option::bound);
}

TWIXT_INLINE Span span_of(const MotionRef& motion) {
  const bool repeats =
      motion.total == Time::endless() && motion.period > Time{} && motion.period != Time::endless();
  return make_span(0, (repeats ? motion.period : motion.total).ticks(), 0, repeats ? Span::endless : 1,
                   Repeat::restart);
}

// The new end of a retarget, as a value of the animation's type.
class NewEnd {
 public:
  NewEnd(Type type, Type given, const void* value, const double* number);
  NewEnd(const NewEnd&) = delete;
  NewEnd& operator=(const NewEnd&) = delete;

  const char* fault() const { return fault_; }
  const void* get() const { return value_; }

 private:
  alignas(8) unsigned char number_[8]{};  // room for any number
  const void* value_;
  const char* fault_ = nullptr;
};

}  // namespace twixt::detail
