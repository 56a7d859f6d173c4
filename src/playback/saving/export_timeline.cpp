// A playing timeline as steps. Once it has read its targets, each of its tweens has both ends.

#include <set>

#include "playback/engine/facts.hpp"
#include "playback/saving/exporter.hpp"
#include "playback/timeline/calls.hpp"
#include "playback/timeline/labels.hpp"
#include "playback/timeline/plan.hpp"

namespace twixt::detail {

struct CallsView {
  static const auto& loop(const Calls& calls, std::uint32_t number) { return calls.loops()[number]; }
  static const Calls::Call& call(const Calls& calls, std::uint32_t number) { return calls.calls()[number]; }
  static std::uint32_t child(const Calls& calls, std::uint32_t number) { return calls.children()[number]; }
  static std::optional<saving::Fired> fired(const Calls& calls) {
    if (calls.taken_time_ == never) return {};
    return saving::Fired{Time::from_ticks(calls.taken_time_), calls.taken_count_};
  }
};

namespace saving {

namespace {

constexpr std::string_view a_call = "one of its calls";
constexpr std::string_view a_setter = "it has a setter; give it a named accessor instead";

// Runs `add_inner()` to fill the loop.
template <class AddInner>
void add_loop(std::vector<SavedStep>& steps, Ticks start, const Timing& timing, AddInner add_inner) {
  const std::size_t place = steps.size();
  SavedStep& loop = steps.emplace_back();
  loop.call = Call::loop;
  loop.at = Time::from_ticks(start);
  loop.timing = timing;
  add_inner();
  steps[place].inner_steps = static_cast<std::uint32_t>(steps.size() - place - 1);
}

Site first_site(const Engine& engine, const Plan& plan, const Channel& channel) {
  if (channel.segments.count == 0) return {};
  const Segment* segment = &plan.segments()[channel.segments.first];
  while (segment->type == Script::Step::Type::loop)
    segment = &plan.segments()[plan.details(*segment).inner.first];
  return engine.sites[segment->site];
}

}  // namespace

// Sets `codec` unless the lane is refused.
Lane Exporter::lane_of(const Record& record, const Channel& channel, Ticks time, const Codec*& codec) {
  const Plan& plan = *plan_of(record);
  const auto number = static_cast<std::uint32_t>(&channel - plan.channels().data());
  Lane lane{.is_offset = channel.is_offset};
  if (channel.has_setter) {
    refuse(a_setter, first_site(engine_, plan, channel));
    return lane;
  }
  lane.target = find_target(channel.address, channel.size);
  codec = use(lane.target, channel.type(), channel.is_offset, first_site(engine_, plan, channel));
  if (!codec) return lane;
  if (!channel.is_offset) lane.start = codec->encode(engine_.storage.get(channel.initial, channel.type()));
  if (!record.is(Flag::begun)) {
    const WaitingChannel& waiting = plan.waiting()->channels()[number];
    lane.waits = waiting.id != none && !waiting.is_ready;
  }
  if (!record.is(Flag::has_start)) return lane;

  // A target that no step moves is not written again, so what the user has stored there stays.
  const Stretch stretch = plan.stretch_of(number);
  const bool is_current = time >= stretch.first && time <= stretch.last;
  if (channel.active && is_current && plan.locate(channel.segments, channel.initial, time).moves) return lane;
  lane.unwritten = channel.active || stretch.first > stretch.last || plan.writes_all;
  if (!lane.unwritten && !is_current)
    lane.shows = Time::from_ticks(std::clamp(time, stretch.first, stretch.last));
  return lane;
}

// They matter only to a reload, which cannot bring back one that has no name. They go in order of their
// names, since the plan may have them in order of address.
void Exporter::add_lost(const Plan& plan, std::vector<Lane>& lanes) {
  std::map<std::pair<std::string, bool>, const Channel*> by_name;
  for (const Channel& channel : plan.channels()) {
    if (!channel.lost) continue;
    std::string name;
    const std::optional<NamedTarget> named =
        names_.find(key_of_target(engine_, channel.address, channel.size), name);
    if (named && named->codec) by_name[{name, bool{channel.is_offset}}] = &channel;
  }
  for (const auto& [key, channel] : by_name)
    lanes.push_back(
        {.target = find_target(channel->address, channel->size), .is_offset = key.second, .lost = true});
}

void Exporter::add_segments(const Plan& plan, const Channel& channel, std::uint32_t first,
                            std::uint32_t count, const Lane& lane, const Codec& codec,
                            std::vector<SavedStep>& steps) {
  const Storage& storage = engine_.storage;
  for (const Segment& segment : plan.segments({first, count})) {
    const Span span = plan.span_of(segment);
    if (segment.type == Script::Step::Type::loop) {
      const SegmentRange inner = plan.details(segment).inner;
      add_loop(steps, plan.origin_of(segment), timing_of(span, {}, {}, {}),
               [&] { add_segments(plan, channel, inner.first, inner.count, lane, codec, steps); });
      continue;
    }
    const Site site = engine_.sites[segment.site];
    SavedStep& step = steps.emplace_back();
    step.at = Time::from_ticks(plan.origin_of(segment));
    step.target = lane.target;
    step.is_offset = lane.is_offset;
    describe_site(site, step);
    if (segment.type == Script::Step::Type::motion) {
      const MotionOps* const ops = plan.details(segment).motion;
      step.call = Call::play;
      step.motion = motion_of(ops, storage.get(segment.to, ops->object), codec, site);
      continue;
    }
    step.call = segment.shows_start ? Call::from : Call::from_to;
    step.from = codec.encode(storage.get(segment.from, channel.type()));
    if (!segment.shows_start) step.to = codec.encode(storage.get(segment.to, channel.type()));
    step.timing =
        timing_of(span, borrowed_ease(segment.curve, plan.parameters_of(segment)), segment.color_space, site);
    step.whole_turns = has_whole_turns(segment.color_space);
  }
}

void Exporter::add_calls(const Plan& plan, std::uint32_t loop, std::vector<SavedStep>& steps) {
  const Calls& calls = *plan.calls;
  const auto& outer = CallsView::loop(calls, loop);
  struct Member {
    std::uint32_t order;
    std::uint32_t number;
    bool is_loop;
  };
  std::vector<Member> members;
  for (std::uint32_t number = outer.first_call; number < outer.end_call; ++number)
    members.push_back({CallsView::call(calls, number).order, number, false});
  for (std::uint32_t i = 0; i < outer.child_count; ++i) {
    const std::uint32_t number = CallsView::child(calls, outer.first_child + i);
    members.push_back({CallsView::loop(calls, number).order, number, true});
  }
  std::ranges::sort(members, {}, &Member::order);
  for (const Member& member : members) {
    if (member.is_loop) {
      const auto& inner = CallsView::loop(calls, member.number);
      add_loop(steps, inner.start, timing_of(inner.span, {}, {}, {}),
               [&] { add_calls(plan, member.number, steps); });
      continue;
    }
    const Calls::Call& call = CallsView::call(calls, member.number);
    SavedStep& step = steps.emplace_back();
    step.call = Call::call;
    step.at = Time::from_ticks(call.time);
    step.event = event_of(holder_of(call.callback), a_call);
    step.skippable = call.skippable;
  }
}

// Of one that has yet to read its targets.
void Exporter::add_script(const Plan& plan, const Script& script, std::vector<SavedStep>& steps) {
  std::set<std::tuple<const void*, std::size_t, bool>> kept;
  for (const Channel& channel : plan.channels()) {
    if (!channel.lost) kept.emplace(channel.address, std::size_t{channel.size}, bool{channel.is_offset});
  }
  const auto add_move = [&](const Script::Step& source) {
    const Type values{source.ops, source.layout};
    const Binding binding =
        source.is_bound ? script.binding_of(source) : Binding{values, {}, nullptr, source.target};
    const void* const address = binding.accessor ? engine_.proxies.find(binding) : binding.reach;
    const std::size_t size = size_of(resolved(binding.type));
    if (!kept.contains({address, size, source.is_offset})) return;
    const Site site{source.file, source.line};
    SavedStep& step = steps.emplace_back();
    step.at = Time::from_ticks(source.start);
    step.target = find_target(address, size);
    step.is_offset = source.is_offset;
    describe_site(site, step);
    const Codec* const codec = use(step.target, values, step.is_offset, site);
    if (!codec) return;
    if (source.type == Script::Step::Type::motion) {
      step.call = Call::play;
      step.motion = motion_of(source.motion, script.at(source.second), *codec, site);
      return;
    }
    step.call = static_cast<Call>(source.ends);
    if (step.call == Call::from || step.call == Call::from_to)
      step.from = codec->encode(script.at(source.first));
    if (step.call != Call::from)
      (step.call == Call::by ? step.amount : step.to) = codec->encode(script.at(source.second));
    const void* const parameters = source.curve >= Curve::first_unnamed ? script.at(source.ease) : nullptr;
    step.timing =
        timing_of(source.span(), borrowed_ease(source.curve, static_cast<const CurveData*>(parameters)),
                  source.color_space, site);
  };
  const auto add_range = [&](const auto& self, std::size_t first, std::size_t end) -> void {
    for (std::size_t i = first; i < end; ++i) {
      const Script::Step& source = script.steps[i];
      if (source.type == Script::Step::Type::loop) {
        add_loop(steps, source.start, timing_of(source.span(), {}, {}, {}),
                 [&] { self(self, i + 1, i + 1 + source.inner_steps); });
        i += source.inner_steps;
      } else if (source.type == Script::Step::Type::call) {
        SavedStep& step = steps.emplace_back();
        step.call = Call::call;
        step.at = Time::from_ticks(source.start);
        step.event = event_of(*static_cast<const StoredCallback*>(script.at(source.callback)), a_call);
        step.skippable = source.skippable;
      } else {
        add_move(source);
      }
    }
  };
  add_range(add_range, 0, script.steps.size());
}

void Exporter::describe_timeline(const Record& record, SavedAnimation& animation) {
  const Plan& plan = *plan_of(record);
  const Span span = record.span();
  const Phase phase = record.phase(engine_.now());
  const bool has_read = record.is(Flag::has_start);
  animation.call = Call::timeline;
  animation.timing = timing_of(span, {}, {}, {});
  SavedTimeline& timeline = animation.timeline.emplace();
  timeline.settles = Time::from_ticks(span.duration == never ? plan.horizon : 0);

  std::vector<std::uint32_t> turns(plan.channel_count);
  for (std::uint32_t i = 0, turn = 0; i < plan.active_count; ++i) {
    if (plan.channels()[plan.active()[i]].overlaps) turns[plan.active()[i]] = ++turn;
  }
  for (std::uint32_t number = 0; number < plan.channel_count; ++number) {
    const Channel& channel = plan.channels()[number];
    if (channel.lost) continue;
    const Codec* codec = nullptr;
    Lane& lane = timeline.lanes.emplace_back(lane_of(record, channel, local_time(span, phase), codec));
    lane.turn = turns[number];
    if (codec && has_read)
      add_segments(plan, channel, channel.segments.first, channel.segments.count, lane, *codec,
                   timeline.steps);
  }
  add_lost(plan, timeline.lanes);
  if (!fault_.empty()) return;
  if (!has_read) {
    add_script(plan, *static_cast<const Script*>(engine_.storage.objects[plan.waiting()->script]),
               timeline.steps);
  } else if (plan.calls) {
    add_calls(plan, 0, timeline.steps);
  }
  if (const Labels* labels = plan.labels()) {
    labels->for_each([&](std::string_view name, Ticks time) {
      timeline.labels.emplace_back(name, Time::from_ticks(time));
    });
  }
  if (plan.extras && plan.extras->laps != laps_of(span, phase.cycle))
    timeline.shows_cycle = plan.extras->laps;

  if (!plan.calls) return;
  timeline.fired = CallsView::fired(*plan.calls);
  timeline.sought = record.is(Flag::silent_cycle);
  for (const bool backwards : {false, true}) {
    if (const Calls::Turn& turn = plan.calls->turns[backwards]; turn.position != never)
      timeline.turns[backwards] = {
          {Time::from_ticks(turn.position), turn.taken}, turn.cycle, turn.silent_cycle};
  }
}

}  // namespace saving
}  // namespace twixt::detail
