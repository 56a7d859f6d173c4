#include "playback/timeline/playing.hpp"

#include <algorithm>
#include <string>

#include "playback/engine/draft.hpp"
#include "playback/timeline/channels.hpp"
#include "playback/timeline/plan_builder.hpp"

namespace twixt::detail {

namespace {

std::int64_t cycle_of(const Record& record) { return record.get_or<Option::cycle>(0); }

bool steps_run_backwards(const Record& record) {
  return record.backwards() != runs_backwards(record.span(), cycle_of(record));
}

bool has_calls(const Record& record, bool backwards) {
  const Calls* const calls = plan_of(record)->calls;
  const bool both_ways = record.repeat() == Repeat::ping_pong && record.get_or<Option::cycles>(1) > 1;
  return calls && (calls->any(backwards) || (both_ways && calls->any(!backwards)));
}

Event next_timeline_event(const Record& record) {
  if (!plan_of(record)->calls) return next_common_event(record, listens_to_cycles(record));
  const bool calls_ahead = has_calls(record, record.backwards());
  const Event event = next_common_event(record, calls_ahead || listens_to_cycles(record));
  const std::optional<Ticks> time =
      calls_ahead && event.type != Event::Type::start ? plan_of(record)->calls->next_time() : std::nullopt;
  if (!time) return event;
  const Span span = record.span();
  const std::int64_t cycle = cycle_of(record);
  return {plus(cycle_start(span, cycle), local_time(span, {cycle, *time})), Event::Type::call};
}

// The time of its steps at a position in its present cycle.
Ticks time_in_cycle(const Record& record, Ticks position) {
  const Span span = record.span();
  const std::int64_t cycle = cycle_of(record);
  return local_time(span, {cycle, plus(position, -cycle_start(span, cycle))});
}

void enter_cycle(Record& record) {
  const bool backwards = steps_run_backwards(record);
  if (Calls* const calls = plan_of(record)->calls) calls->seek(backwards ? record.duration : 0, backwards);
}

void arrive(Record& record, Ticks position, Arrival how) {
  Calls* const calls = plan_of(record)->calls;
  const bool backwards = record.backwards();
  Calls::Turn place{position, cycle_at(record, position), how == Arrival::skip ? Calls::all : 0, false};
  if (calls && how == Arrival::turn) {
    // Turned round twice on one spot, it goes on as if it had not turned.
    if (calls->turns[backwards].position == position) place = calls->turns[backwards];
    calls->turns[!backwards] = {has_calls(record, !backwards) ? position : never, cycle_of(record),
                                calls->taken_at(time_in_cycle(record, position)),
                                record.is(Flag::silent_cycle)};
  } else if (calls) {
    calls->turns[0] = calls->turns[1] = {};
  }
  if (how == Arrival::seek && has_calls(record, backwards) && record.duration > 0) {
    // Between two cycles, the calls that close the first are to come as well.
    const std::int64_t before = inner_ends_by(record.span(), backwards ? position : position - 1);
    place.silent_cycle = std::exchange(place.cycle, before) != before;
  }
  record.put<Option::cycle>(place.cycle);
  record.set(Flag::silent_cycle, place.silent_cycle);
  if (calls) calls->seek_past(time_in_cycle(record, position), steps_run_backwards(record), place.taken);
}

void fire_call(Engine& engine, Record& record, bool hurried) {
  Calls& calls = *plan_of(record)->calls;
  const Ticks time = *calls.next_time();
  const Calls::Call& call = calls.take();
  if (hurried && call.skippable) return;
  engine.schedule(record);
  const std::uint32_t revision = record.revision();
  // Calls at one instant share one write.
  if (std::exchange(calls.written_for, time) != time) {
    const std::int64_t cycle = cycle_of(record);
    engine.write(record, {cycle, local_time(record.span(), {cycle, time})});
  }
  if (!record.alive() || record.revision() != revision) return;
  const Engine::UsersCode inside(engine);
  engine.storage.call<void()>(call.callback);
}

bool repeats_calls(const Record& record) {
  return record.get_or<Option::cycles>(1) > 1 || plan_of(record)->has_loops;
}

std::optional<Phase> last_timeline_phase(const Record& record, Ticks position) {
  if (record.duration != never) return {};
  return Phase{0, std::max(position, plan_of(record)->horizon), Phase::Part::hold};
}

void hurry_calls(Engine& engine, Record& record) {
  if (!plan_of(record)->calls) return;
  const bool backwards = record.backwards();
  const Phase last = last_phase(record, record.position(engine.now()));
  const Ticks end_position = backwards ? 0 : record.position_of(last);
  const std::uint32_t revision = record.revision();
  for (std::uint32_t calls = 0; record.alive() && record.revision() == revision;) {
    const Event event = next_timeline_event(record);
    if (event.type == Event::Type::cycle && (backwards || cycle_of(record) < last.cycle)) {
      pass_cycle(record);
      // A cycle with no call in it counts too, or there would be no bound on those.
      if (next_timeline_event(record).type == Event::Type::call) continue;
    } else if (event.type == Event::Type::call && (backwards || event.position <= end_position)) {
      record.move_to(event.position, engine.now());
      fire_call(engine, record, true);
    } else {
      return;
    }
    if (repeats_calls(record) && ++calls > engine.max_callbacks()) return engine.report_runaway();
  }
}

// A seek also undoes what the user has stored in the targets. In a large timeline that would make scrubbing
// cost its whole size at each step, so there only a seek to where it already is does so.
void before_seek(Record& record, bool stays) {
  constexpr std::uint32_t most_rewritten_channels = 256;
  Plan& plan = *plan_of(record);
  plan.writes_all = stays || plan.channel_count <= most_rewritten_channels;
  // At the edge of a cycle it writes the next one, which a call of the last must not see.
  if (plan.calls) plan.calls->written_for = never;
}

constexpr Sequencer timeline_sequencer{
    .next_event = next_timeline_event,
    .call = [](Engine& engine, Record& record) { fire_call(engine, record, false); },
    .enter_cycle = enter_cycle,
    .arrive = arrive,
    .may_skip_calls = repeats_calls,
    .last_phase = last_timeline_phase,
    .hurry = hurry_calls,
    .detach = [](Engine& engine, Record& record, Endings&) { release_claims(engine, *plan_of(record)); },
};

constexpr Channels timeline_channels{.lose = lose_channel,
                                     .drop_rows = drop_channel_rows,
                                     .prefetch = prefetch_channels,
                                     .before_seek = before_seek};

constexpr AnimationKind timeline_kind{
    .write = write_channels,
    .place = place_channels,
    .sweep = sweep_channels,
    .sample = sample_channel,
    .probe = probe_channel,
    .prefetch = [](const Record& record) { prefetch_bytes(plan_of(record), 8 * Arena::cache_line); },
    .release =
        [](Engine& engine, Record& record) {
          if (plan_of(record)) plan_of(record)->release(engine.storage);
        },
    .sequencer = &timeline_sequencer,
    .channels = &timeline_channels,
};

OptionSet timeline_options(const Span& span) {
  return Options::head_only | (span.cycles != 1 ? set_of(Option::cycles, Option::cycle) : 0);
}

bool has_setters(const Plan& plan) {
  return plan.is_ordered &&
         std::ranges::any_of(plan.channels(), [](const Channel& channel) { return channel.has_setter; });
}

// Whether the calls at its present position have had their turn, so that a reload must not bring them again.
bool has_passed_calls(const Record& record, Ticks position) {
  const Calls* const calls = plan_of(record)->calls;
  if (!calls) return position > 0;
  const Event next = next_timeline_event(record);
  const bool is_owed =
      next.type == Event::Type::call || (next.type == Event::Type::cycle && record.is(Flag::silent_cycle));
  if (is_owed && next.position == position) return false;
  return position > 0 || calls->taken_at(time_in_cycle(record, position)) > 0;
}

// The plan that a reload makes, and then the one that it replaces.
struct SparePlan {
  Engine& engine;
  Plan* plan = nullptr;
  ~SparePlan() {
    if (plan) plan->release(engine.storage);
    engine.destroy_dropped();
  }
};

// A Timeline with no step has no script.
template <class Use>
auto with_script(const Timeline& timeline, Use use) {
  return Access::script(timeline) ? use(*Access::script(timeline)) : use(Script());
}

Handle start_script(Engine& engine, const Script& script, const Play& play) {
  Draft draft(engine, timeline_kind, play, "play");
  if (const char* fault = script.fault()) return draft.refuse(fault);
  const Span span = script.span();
  Record* const record = draft.open({}, span, timeline_options(span));
  if (!record) return {};
  record->set(Flag::holds_memory);
  if (const char* fault = build_plan(plan_of(*record), engine, script, record->index, nullptr))
    return draft.refuse(fault);
  Plan& plan = *plan_of(*record);
  if (!engine.make_room_for_channels(plan.channel_count)) return draft.refuse(no_memory);
  if (!draft.admit()) return {};

  record->set(Flag::calls_out, has_setters(plan));
  Endings endings(engine);
  const bool replaces = claim_channels(engine, plan, endings);
  // What it replaces in an update may not have written the value that was read.
  plan.writes_all = replaces && engine.updating();
  return draft.launch(*record, nullptr, {}, Opening::written, endings);
}

bool reload_script(Engine& engine, Record& record, const Script& script, Time elapsed) {
  const auto refuse = [&](const char* why) { return engine.refuse("reload", why); };
  const Span span = script.span();
  if (record.kind != &timeline_kind) return refuse("the animation is not a timeline");
  if (!elapsed.valid()) return refuse("the time is not valid (NaN)");
  if (record.is(Flag::pinned)) return refuse("the timeline is in one of its own callbacks");
  if (const char* fault = script.fault()) return refuse(fault);
  if (elapsed == Time::endless() && span.end == never)
    return refuse("an endless timeline has no end to seek");
  if (!engine.add_options(record, timeline_options(span) | set_of(Option::base), "reload")) return false;

  SparePlan spare{engine};
  if (const char* fault = build_plan(spare.plan, engine, script, record.index, plan_of(record)))
    return refuse(fault);
  if (!engine.make_room_for_channels(spare.plan->channel_count)) return refuse(no_memory);
  const Ticks position = std::clamp<Ticks>(elapsed.ticks(), 0, total_of(span));
  const bool has_passed = position == record.position(engine.now()) && has_passed_calls(record, position);
  const Engine::Pin pin(engine, record);
  release_claims(engine, *plan_of(record));
  std::swap(plan_of(record), spare.plan);
  record.set_span(span);
  record.set(Flag::calls_out, has_setters(*plan_of(record)));
  Endings endings(engine);
  claim_channels(engine, *plan_of(record), endings);

  if (position != (record.backwards() ? 0 : record.total())) record.set_resting(false);
  record.move_to(position, engine.now());
  jump_to(record, position, has_passed ? Arrival::skip : Arrival::seek);
  ++record.options->revision;
  engine.schedule(record);
  seek(engine, record, position, "reload");
  engine.notify(endings);
  return true;
}

}  // namespace

Handle start_timeline(Engine& engine, const Timeline& timeline, const Play& play) {
  return with_script(timeline, [&](const Script& script) { return start_script(engine, script, play); });
}

bool reload_timeline(Engine& engine, Record& record, const Timeline& timeline, Time elapsed) {
  return with_script(timeline,
                     [&](const Script& script) { return reload_script(engine, record, script, elapsed); });
}

bool seek_label(Engine& engine, Record& record, std::string_view label) {
  if (record.kind != &timeline_kind) return engine.refuse("seek", "the animation is not a timeline");
  const Labels* const labels = plan_of(record)->labels;
  const std::optional<Ticks> time = labels ? labels->find(label) : std::nullopt;
  return time ? seek(engine, record, *time, "seek")
              : engine.refuse("seek", "unknown label \"" + std::string(label) + "\"");
}

}  // namespace twixt::detail
