#include "playback/kinds/arguments.hpp"

namespace twixt::detail {

const char* tween_fault(const Sink& sink, Ends ends, const void* from, const void* to, const Timing& timing) {
  if (const char* fault = sink_fault(sink)) return fault;
  const Type type = resolved(sink.type);
  if (!is_finite(type, to)) {
    return ends == Ends::by     ? "the amount is not finite"
           : ends == Ends::from ? "the start value is not finite"
                                : "the end value is not finite";
  }
  if (ends == Ends::from_to && !is_finite(type, from)) return "the start value is not finite";
  if (timing.repeat == Repeat::accumulate && !type.ops->repeat) return cannot_accumulate;
  return is_usual(timing) ? nullptr : timing_fault(timing, distance_for(timing, type, from, to));
}

const char* motion_fault(const Sink& sink, const MotionRef& motion) {
  if (const char* fault = sink_fault(sink)) return fault;
  if (!motion.valid) return motion.valid.error().message.c_str();
  if (motion.total < Time{}) return "the motion's total is negative or not a valid time";
  const Type type = resolved(sink.type);
  return type.ops->finite && !is_finite(type, motion.first) ? "the motion's first value is not finite"
                                                            : nullptr;
}

NewEnd::NewEnd(Type type, Type given, const void* value, const double* number) : value_(value) {
  given = resolved(given);
  if (is_finite(given, value) && !same_type(type, given)) {
    if (!number || !type.ops->from_number) {
      fault_ = "the value is not of the animation's type";
      return;
    }
    type.ops->from_number(&number_, *number);
    value_ = &number_;
    given = type;
  }
  if (!is_finite(given, value_)) fault_ = "the end value is not finite";
}

}  // namespace twixt::detail
