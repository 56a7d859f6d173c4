// A timer: an animation of nothing, whose action fires at the end of each cycle.

#include "playback/engine/draft.hpp"
#include "playback/kinds/kinds.hpp"

namespace twixt::detail {

namespace {

constexpr AnimationKind timer_kind{.name = [](const Record& record, AnimationInfo& info) {
  info.kind = "timer";
  info.call = record.total() == never ? "every" : "after";
}};

}  // namespace

const AnimationKind& kind_of_timers() { return timer_kind; }

Handle start_timer(Engine& engine, Time time, bool repeats, const Callback<void()>& action, const Play& play,
                   Site site) {
  Draft draft(engine, timer_kind, play, repeats ? "every" : "after", site);
  if (!time.valid()) return draft.refuse("the time is not valid (NaN)");
  if (time < Time{}) return draft.refuse("the time is negative");
  if (time == Time::endless()) return draft.refuse("the time is endless");
  if (repeats && time == Time{}) return draft.refuse("there are endless cycles of no length; give a period");

  const Span span = make_span(0, time.ticks(), 0, repeats ? Span::endless : 1, Repeat::restart);
  Record* const timer = draft.open({}, span, 0, &action);
  if (!timer || !draft.admit()) return {};
  Endings endings(engine);
  return draft.launch(*timer, nullptr, {}, Opening::unseen, endings);
}

}  // namespace twixt::detail
