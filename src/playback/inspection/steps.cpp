#include "playback/inspection/steps.hpp"

#include "playback/kinds/arguments.hpp"
#include "playback/timeline/claims.hpp"

namespace twixt::detail {

namespace {

using StepVisitor = Callback<void(const AnimationInfo::Step&)>;

void visit_segments(const Engine& engine, const Plan& plan, const Channel& channel, SegmentRange range,
                    Ticks start, const StepVisitor& visit) {
  for (const Segment& segment : plan.segments(range)) {
    const bool is_loop = segment.type == Script::Step::Type::loop;
    const Site site = engine.sites[segment.site];
    const Ticks origin = plus(start, plan.origin_of(segment));
    const Ticks begin = is_loop ? origin : plus(start, segment.begin);
    visit({.kind = is_loop                                     ? "loop"
                   : channel.is_offset                         ? "offset"
                   : segment.type == Script::Step::Type::tween ? "tween"
                                                               : name_of(*plan.details(segment).motion),
           .file = site.file,
           .line = site.line,
           .start = Time::from_ticks(begin),
           .length = Time::from_ticks(plus(total_of(plan.span_of(segment)), origin - begin)),
           .lane = static_cast<std::size_t>(&channel - plan.channels().data()),
           .target = channel.has_setter || channel.is_accessor ? nullptr : channel.address,
           .lost = channel.lost});
    if (is_loop) visit_segments(engine, plan, channel, plan.details(segment).inner, origin, visit);
  }
}

}  // namespace

void for_each_step(const Engine& engine, const Record& timeline, const StepVisitor& visit) {
  const Plan& plan = *plan_of(timeline);
  for (const Channel& channel : plan.channels())
    visit_segments(engine, plan, channel, channel.segments, 0, visit);
  if (plan.calls)
    plan.calls->for_each([&](Ticks time) {
      visit({.kind = "call", .start = Time::from_ticks(time), .lane = plan.channel_count});
    });
  if (!plan.labels()) return;
  plan.labels()->for_each([&](std::string_view name, Ticks time) {
    visit({.kind = "label", .name = name, .start = Time::from_ticks(time), .lane = plan.channel_count});
  });
}

Site site_of_step(const Engine& engine, const Record& timeline, OutputId id) {
  const Plan& plan = *plan_of(timeline);
  const Channel& channel = channel_of(engine, timeline, id);
  const Ticks time = local_time(timeline.span(), timeline.phase(engine.now()));
  const Segment* segment = plan.locate(channel.segments, channel.initial, time).segment;
  if (!segment) segment = &plan.segments()[channel.segments.first];
  while (segment->type == Script::Step::Type::loop)
    segment = &plan.segments()[plan.details(*segment).inner.first];
  return engine.sites[segment->site];
}

}  // namespace twixt::detail
