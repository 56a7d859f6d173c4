// A saved timeline is played as a reload of one that has read the same values and lost the same targets.

#include "playback/engine/queues.hpp"
#include "playback/saving/importer.hpp"
#include "playback/timeline/calls.hpp"
#include "playback/timeline/claims.hpp"
#include "playback/timeline/plan_builder.hpp"
#include "playback/timeline/playing.hpp"

namespace twixt::detail::saving {

namespace {

// Has each channel go on from what it last wrote. `lanes` are by channel, and may be null.
void resume_channels(const Engine& engine, const Record& record, const SavedTimeline& timeline,
                     const std::vector<const Lane*>& lanes) {
  Plan& plan = *plan_of(record);
  const Span span = record.span();
  const Phase phase = record.phase(engine.now());
  if (plan.extras) plan.extras->laps = timeline.shows_cycle.value_or(laps_of(span, phase.cycle));
  for (std::uint32_t number = 0; number < plan.channel_count; ++number) {
    Channel& channel = plan.channels()[number];
    const Lane* const lane = lanes[number];
    if (channel.lost || !lane) continue;
    const Ticks time = lane->shows ? lane->shows->ticks() : local_time(span, phase);
    const ChannelPlace place = plan.locate(channel.segments, channel.initial, time);
    plan.set_stretch(number, lane->unwritten ? Stretch{never, -never} : place.stretch);
    if (!place.moves && lane->turn == 0) continue;
    channel.active = channel.stale = channel.moves = true;
    plan.active()[plan.active_count++] = number;
  }
  std::sort(plan.active(), plan.active() + plan.active_count, [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(lanes[a]->turn, a) < std::pair(lanes[b]->turn, b);
  });
}

void resume_calls(Record& record, const SavedTimeline& timeline) {
  Calls* const calls = plan_of(record)->calls;
  if (!calls) return;
  const Span span = record.span();
  record.set(Flag::silent_cycle, timeline.sought);
  record.kind->sequencer->enter_cycle(record);
  if (const std::optional<Fired>& fired = timeline.fired) {
    const bool backwards = record.backwards() != runs_backwards(span, record.get_or<Option::cycle>(0));
    calls->seek_past(fired->at.ticks(), backwards, fired->count);
  }
  for (const bool backwards : {false, true}) {
    if (const std::optional<SavedTurn>& turn = timeline.turns[backwards])
      calls->turns[backwards] = {turn->at.ticks(), std::min(turn->cycle, span.cycles - 1), turn->count,
                                 turn->sought};
  }
}

// Once it is in line for all its targets.
void resume_waiting(const Plan& plan, const std::vector<const Lane*>& lanes) {
  Waiting& waiting = *plan.waiting();
  for (std::uint32_t number = 0; number < plan.channel_count; ++number) {
    WaitingChannel& channel = waiting.channels()[number];
    if (channel.id != none && lanes[number] && !lanes[number]->waits &&
        !std::exchange(channel.is_ready, true))
      --waiting.unready;
  }
}

}  // namespace

bool Importer::add_step(Timeline& timeline, const SavedStep& step) {
  const At at = At::time(step.at);
  if (step.call == Call::call) {
    const std::optional<HandlerCall> call = call_of(step.event, step.place);
    if (call) timeline.call(as_callback(*call), at, {step.skippable});
    return call.has_value();
  }
  if (!is_there(step.target)) return !fault_;
  const std::optional<Outlet> outlet = outlet_of(step);
  if (!outlet) return false;
  if (step.call == Call::play) {
    const MadeMotion* const motion = motion_of(step, *outlet);
    if (!motion) return false;
    MotionRef ref = motion->ref;
    const Object first = outlet->make({});
    ref.ops->sample(ref.motion, {}, first.get());
    ref.first = first.get();
    Access::Saving::add_motion(timeline, outlet->sink(), ref, at, site_of(step));
    return true;
  }
  const Object to = outlet->make(step.call == Call::by     ? step.amount
                                 : step.call == Call::from ? step.from
                                                           : step.to);
  const Object from = step.call == Call::from_to ? outlet->make(step.from) : to;
  Timing timing = step.timing;
  if (step.whole_turns) timing.color_space = with_whole_turns(timing.color_space);
  Access::Saving::add_tween(timeline, outlet->sink(), static_cast<Ends>(step.call), from.get(), to.get(),
                            timing, at, site_of(step));
  return true;
}

bool Importer::add_steps(Timeline& timeline, const Timing& timing, std::span<const SavedStep> steps,
                         Place place) {
  const auto is_sound = [&](Place where) {
    const char* const fault = Access::script(timeline)->fault();
    return !fault || fail(where, fault);
  };
  timeline.wait(timing.duration);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const SavedStep& step = steps[i];
    if (step.call == Call::loop) {
      Timeline inner;
      if (!add_steps(inner, step.timing, steps.subspan(i + 1, step.inner_steps), step.place)) return false;
      timeline.add(inner, At::time(step.at));
      i += step.inner_steps;
    } else if (!add_step(timeline, step)) {
      return false;
    }
    if (!is_sound(step.place)) return false;
    if (Access::script(timeline)->length != timing.duration.ticks())
      return fail(step.place, "this step ends after its timeline does");
  }
  timeline.cycles(timing.cycles, timing.repeat);
  return is_sound(place);
}

bool Importer::make_plan(Record& record, const SavedAnimation& animation, const Script& script) {
  std::vector<const Lane*> lanes;
  for (const Lane& lane : animation.timeline->lanes) {
    if (targets_[lane.target].named) lanes.push_back(&lane);
  }
  struct Earlier {
    Storage& storage;
    Plan* plan;
    ~Earlier() {
      if (plan) plan->release(storage);
    }
  } const earlier{engine_.storage,
                  Plan::make(engine_.storage.arena, static_cast<std::uint32_t>(lanes.size()), 0, 0)};
  if (!earlier.plan) return fail({}, no_memory);
  for (std::size_t number = 0; number < lanes.size(); ++number) {
    const Lane& lane = *lanes[number];
    Target& target = targets_[lane.target];
    if (target.named->binding.accessor && !hold_proxy(target)) return false;
    const Codec& codec = target.codec(lane.is_offset);
    const Type type = resolved(codec.type());
    Channel& channel = earlier.plan->channels()[number];
    channel.ops = type.ops;
    channel.layout = type.layout;
    channel.size = size_of(target.type()) & ChannelOutput::largest;
    channel.address = target.address();
    channel.is_accessor = target.named->binding.accessor != nullptr;
    channel.is_offset = lane.is_offset;
    channel.lost = lane.lost;
    if (lane.is_offset && !lane.lost) channel.target = target.stand_in;
    const Object start = codec.make(lane.start, &codec == target.named->codec ? target.value.get() : nullptr);
    if (!engine_.storage.store(channel.initial, type, start.get(), none)) return fail({}, no_memory);
  }
  const char* const fault = build_plan(plan_of(record), engine_, script, record.index, earlier.plan);
  return !fault || fail(animation.place, fault);
}

// By channel. Offsets on one target are in the same order in both.
std::vector<const Lane*> Importer::lanes_of(const Plan& plan, const SavedTimeline& timeline) const {
  std::multimap<std::tuple<const void*, std::size_t, bool>, const Lane*> by_target;
  for (const Lane& lane : timeline.lanes) {
    if (const Target& target = targets_[lane.target]; target.named && !lane.lost)
      by_target.insert({{target.address(), size_of(target.type()), lane.is_offset}, &lane});
  }
  std::vector<const Lane*> lanes;
  for (const Channel& channel : plan.channels()) {
    const decltype(by_target)::key_type key{channel.address, std::size_t{channel.size},
                                            bool{channel.is_offset}};
    const auto found = by_target.lower_bound(key);
    const bool is_found = !channel.lost && found != by_target.end() && found->first == key;
    lanes.push_back(is_found ? found->second : nullptr);
    if (is_found) by_target.erase(found);
  }
  return lanes;
}

bool Importer::add_timeline(const SavedAnimation& animation, const Play& play) {
  const SavedTimeline& saved = *animation.timeline;
  Timeline timeline;
  if (!add_steps(timeline, animation.timing, saved.steps, animation.place)) return false;
  Script& script = *Access::script(timeline);
  for (const auto& [name, time] : saved.labels) script.add_label(name, time.ticks());
  if (script.length == never) script.horizon = saved.settles.ticks();

  const Span span = script.span();
  Draft draft(engine_, kind_of_timelines(), play, "load_state", site_of(animation));
  Record* const record =
      open(draft, animation, {}, span, Options::head_only | set_if(span.cycles != 1, Option::cycle));
  if (!record) return false;
  record->set(Flag::holds_memory);
  if (!make_plan(*record, animation, script)) return false;
  const Plan& plan = *plan_of(*record);
  const std::vector<const Lane*> lanes = lanes_of(plan, saved);
  const bool waits = animation.stage != SavedAnimation::Stage::playing;
  if (!engine_.make_room_for_channels(plan.channel_count) ||
      (waits && !make_waiting(engine_, *record, script)))
    return fail({}, no_memory);
  for (const Channel& channel : plan.channels()) {
    if (channel.is_accessor) record->set(Flag::calls_out);
    if (!channel.lost && !channel.is_offset && !check_claim(animation, channel.address, channel.size))
      return false;
  }
  if (!admit(draft, *record, animation)) return false;

  connect_offsets(engine_, plan);
  if (waits) {
    line_up_channels(engine_, *record);
    resume_waiting(plan, lanes);
    if (!animation.reads_start) engine_.storage.objects.drop(std::exchange(plan.waiting()->script, 0));
    // The only targets that it waited for may have been left out.
    if (plan.waiting()->unready == 0) leave_queue(engine_, *record);
  } else {
    Endings endings(engine_);
    claim_channels(engine_, *record, endings);
  }
  resume_channels(engine_, *record, saved, lanes);
  resume_calls(*record, saved);
  return true;
}

}  // namespace twixt::detail::saving
