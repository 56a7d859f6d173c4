#include <twixt/timeline.hpp>

#include <algorithm>
#include <utility>

#include "playback/kinds/arguments.hpp"
#include "playback/timeline/script.hpp"

namespace twixt {

using detail::Access;
using detail::Script;
using detail::Site;
using detail::Ticks;

namespace {

TWIXT_INLINE Script::Step make_step(Script::Step::Type type, Ticks start, const detail::Span& span) {
  return {.start = start,
          .delay = span.delay,
          .duration = span.duration,
          .gap = span.gap,
          .cycles = span.cycles,
          .type = type,
          .repeat = span.repeat};
}

// What a sink that is no plain address leaves in a script.
struct SinkItems {
  Script::Item callback = 0;
  Script::Item binding = 0;
};

SinkItems add_sink(Script& script, const detail::Sink& sink) {
  static constexpr detail::ObjectOps binding_ops = detail::object_ops<detail::Binding>();
  const detail::Binding* const binding = sink.binding;
  if (!binding) return {script.add(Access::ops(*sink.setter), Access::storage(*sink.setter))};
  const Script::Item item = script.add(binding_ops, binding);
  return {binding->accessor ? script.add(binding->accessor->object, binding->reach) : 0, item};
}

// Adds a tween or a motion, for the caller to complete with nothing that can throw.
TWIXT_INLINE Script::Step& add_step(Script& script, Script::Step::Type kind, Ticks start,
                                    const detail::Span& span, const detail::Sink& sink, Site site) {
  const SinkItems items = sink.setter || sink.binding ? add_sink(script, sink) : SinkItems{};
  const detail::Type type = resolved(sink.type);
  Script::Step& step = *::new (script.steps.extend(1)) Script::Step;
  step.start = start;
  step.delay = span.delay;
  step.duration = span.duration;
  step.gap = span.gap;
  step.cycles = span.cycles;
  step.target = sink.address;
  step.ops = type.ops;
  step.file = site.file;
  step.line = site.line;
  step.callback = items.callback;
  step.binding = items.binding;
  step.type = kind;
  step.layout = type.layout;
  step.repeat = span.repeat;
  step.is_bound = sink.binding != nullptr;
  step.is_offset = sink.binding && sink.binding->offset;
  return step;
}

TWIXT_INLINE void add_tween_step(Script& script, const detail::Sink& sink, detail::Ends ends,
                                 const void* from, const void* to, const Timing& timing,
                                 const detail::Span& span, Ticks start, Script::Item ease, Site site) {
  const detail::Type type = resolved(sink.type);
  const Script::Item second = script.add(type, to);
  const Script::Item first = from == to ? second : script.add(type, from);
  Script::Step& step = add_step(script, Script::Step::Type::tween, start, span, sink, site);
  step.first = first;
  step.second = second;
  step.ease = ease;
  step.curve = Access::curve(timing.ease);
  step.color_space = timing.color_space;
  step.ends = ends;
  script.extend(start, total_of(span), span.delay);
}

TWIXT_NO_INLINE void add_any_tween(Script& script, const detail::Sink& sink, detail::Ends ends,
                                   const void* from, const void* to, const Timing& timing, const At& at,
                                   Site site) {
  const char* const call = name_of(sink, name_of(ends));
  if (const char* fault = tween_fault(sink, ends, from, to, timing)) return script.fail(call, fault, site);
  if (timing.speed != 0 && ends != detail::Ends::from_to)
    return script.fail(call, "a speed needs both ends; use from_to", site);
  const Ticks start = script.place(at, call, site);
  if (start < 0) return;
  const bool has_parameters = Access::curve(timing.ease) >= detail::Curve::first_unnamed;
  add_tween_step(script, sink, ends, from, to, timing,
                 detail::make_span(timing, distance_for(timing, resolved(sink.type), from, to)), start,
                 has_parameters ? script.add(timing.ease) : 0, site);
}

}  // namespace

Timeline::~Timeline() {
  if (script_) script_->~Script();
}

Timeline::Timeline(const Timeline& other) {
  if (other.script_) script_ = ::new (static_cast<void*>(&storage_)) Script(*other.script_);
}

Timeline::Timeline(Timeline&& other) noexcept { *this = std::move(other); }

Timeline& Timeline::operator=(const Timeline& other) {
  if (this != &other) *this = Timeline(other);
  return *this;
}

Timeline& Timeline::operator=(Timeline&& other) noexcept {
  if (this == &other) return *this;
  // The old steps end last, since one of their callbacks may own `other`.
  std::optional<Script> old;
  if (script_) {
    old.emplace(std::move(*script_));
    std::exchange(script_, nullptr)->~Script();
  }
  if (other.script_) {
    script_ = ::new (static_cast<void*>(&storage_)) Script(std::move(*other.script_));
    std::exchange(other.script_, nullptr)->~Script();
  }
  return *this;
}

Script& Timeline::script() {
  static_assert(sizeof(Script) <= sizeof storage_ && alignof(Script) <= alignof(Timeline));
  if (!script_) script_ = ::new (static_cast<void*>(&storage_)) Script;
  return *script_;
}

Timeline& Timeline::fail(const char* call, const char* why, Site site) {
  script().fail(call, why, site);
  return *this;
}

void Timeline::add_tween(const detail::Sink& sink, detail::Ends ends, const void* from, const void* to,
                         const Timing& timing, const At& at, Site site) {
  Script& self = script();
  // What most steps are is compiled for each count of floats.
  const auto add_usual = [&](detail::Type type) TWIXT_LAMBDA {
    if (!is_finite(type, from) || !is_finite(type, to)) return false;
    const Ticks start = self.is_end(at) ? self.length : self.place(at, name_of(ends), site);
    const Ticks delay = timing.delay.ticks();
    const Ticks duration = timing.duration.ticks();
    if (start >= 0) {
      add_tween_step(self, {type, sink.address}, ends, from, to, timing,
                     {delay, duration, 0, 1, delay + duration, 0, Repeat::restart}, start, 0, site);
    }
    return true;
  };
  if (!sink.address || !detail::is_usual(timing) || !with_known_type(resolved(sink.type), add_usual))
      [[unlikely]]
    add_any_tween(self, sink, ends, from, to, timing, at, site);
}

Timeline& Timeline::add_motion(const detail::Sink& sink, const detail::MotionRef& motion, const At& at,
                               Site site) {
  Script& self = script();
  const char* call = name_of(sink, "play");
  if (const char* fault = motion_fault(sink, motion)) {
    self.fail(call, fault, site);
  } else if (const Ticks start = self.place(at, call, site); start >= 0) {
    const Script::Item first = self.add(resolved(sink.type).ops->object, motion.first);
    const Script::Item second = self.add(motion.ops->object, motion.motion);
    Script::Step& step = add_step(self, Script::Step::Type::motion, start, span_of(motion), sink, site);
    step.motion = motion.ops;
    step.first = first;
    step.second = second;
    self.extend(start, motion.total.ticks(), 0);
  }
  return *this;
}

Timeline& Timeline::wait(Time duration, Site site) {
  Script& self = script();
  if (duration < Time{}) {
    self.fail("wait", "the duration is negative or not a valid time", site);
  } else if (const Ticks start = self.place({}, "wait", site); start >= 0) {
    self.extend(start, duration.ticks(), 0);
  }
  return *this;
}

Timeline& Timeline::label(std::string_view name, const At& at, Site site) {
  Script& self = script();
  if (const Ticks time = self.place(at, "label", site); time >= 0 && !self.add_label(name, time))
    self.fail("label", "there is a label \"" + std::string(name) + "\" already", site);
  return *this;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the released signature
Timeline& Timeline::call(Callback<void()> callback, const At& at, CallOptions options, Site site) {
  Script& self = script();
  if (!callback) {
    self.fail("call", "the callback is empty", site);
  } else if (const Ticks start = self.place(at, "call", site); start >= 0) {
    Script::Step step = make_step(Script::Step::Type::call, start, {});
    step.callback = self.add(Access::ops(callback), Access::storage(callback));
    step.skippable = options.skippable;
    *self.steps.extend(1) = step;
    self.extend(start, 0, 0);
  }
  return *this;
}

Timeline& Timeline::add(const Timeline& other, const At& at, Site site) {
  return add_steps(other, at, "add", 1, site);
}

Timeline& Timeline::add_steps(const Timeline& other, const At& at, const char* call, int levels, Site site) {
  // Each of these repeats is walked when their calls fire.
  constexpr std::int64_t most_instant_cycles = 1000;
  if (&other == this || !other.script_) {
    Timeline copy(other);
    copy.script();
    return add_steps(copy, at, call, levels, site);
  }
  const Script& nested = *other.script_;
  Script& self = script();
  const detail::Span span = nested.span();
  const std::int64_t instant_cycles =
      detail::times(nested.instant_cycles, nested.length == 0 ? span.cycles : 1);
  if (const char* fault = nested.fault()) {
    if (!self.error) {
      self.error = fault;
      self.error_site = nested.error ? nested.error_site : site;
    }
  } else if (nested.depth + levels > max_depth) {
    self.fail(call, "timelines are nested more than " + std::to_string(max_depth) + " deep", site);
  } else if (instant_cycles > most_instant_cycles) {
    self.fail(
        call,
        "a nested timeline of no length has more than " + std::to_string(most_instant_cycles) + " cycles",
        site);
  } else if (const Ticks start = self.place(at, call, site); start >= 0) {
    self.depth = std::max(self.depth, nested.depth + levels);
    self.instant_cycles = std::max(self.instant_cycles, instant_cycles);
    self.extend(start, total_of(span), nested.horizon);
    if (span.cycles == 1) {
      self.append_steps(nested, start);
    } else {
      // It holds no steps until they are all copied, which may throw.
      const std::size_t loop = self.steps.size();
      *self.steps.extend(1) = make_step(Script::Step::Type::loop, start, span);
      self.append_steps(nested, 0);
      self.steps[loop].inner_steps = static_cast<std::uint32_t>(nested.steps.size());
    }
  }
  return *this;
}

Timeline& Timeline::cycles(Cycles count, Repeat repeat, Site site) {
  Script& self = script();
  if (detail::cycle_count(count, repeat) < 1) {
    self.fail("cycles", "there are fewer cycles than one", site);
  } else if (repeat == Repeat::mirror) {
    self.fail("cycles", "a timeline has no one ease to mirror; use Repeat::ping_pong", site);
  } else {
    self.cycles = detail::cycle_count(count, repeat);
    self.repeat = repeat;
  }
  return *this;
}

Time Timeline::total() const { return script_ ? Time::from_ticks(total_of(script_->span())) : Time{}; }

Result<void> Timeline::validate() const {
  if (const char* fault = script_ ? script_->fault() : nullptr)
    return Error{fault, script_->error_site.line, 0, script_->error_site.file};
  return {};
}

}  // namespace twixt
