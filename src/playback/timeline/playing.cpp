#include "playback/timeline/playing.hpp"

#include <algorithm>
#include <string>

#include "playback/engine/draft.hpp"
#include "playback/timeline/channels.hpp"
#include "playback/timeline/claims.hpp"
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
  const std::optional<Ticks> time = calls_ahead && record.is(Flag::begun) && event.type != Event::Type::start
                                        ? plan_of(record)->calls->next_time()
                                        : std::nullopt;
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
  // If it throws, the next call comes only after whatever the user does meanwhile.
  struct Attempt {
    Calls& calls;
    bool is_over = false;
    ~Attempt() {
      if (!is_over) calls.written_for = never;
    }
  } attempt{calls};
  engine.storage.call<void()>(call.callback);
  attempt.is_over = true;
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

// The plan that a reload or the end of a queue makes, and then the one that it replaces.
struct SparePlan {
  Engine& engine;
  Plan* plan = nullptr;
  ~SparePlan() {
    if (plan) release_plan(engine, *plan);
  }
};

// Its channels come out in the same order, so they keep their places in line.
const char* read_after_queue(Engine& engine, Record& record, Claims::Claimants) {
  Plan& old = *plan_of(record);
  const auto& script = *static_cast<const Script*>(engine.storage.objects[old.waiting()->script]);
  SparePlan spare{engine};
  if (const char* fault = build_plan(spare.plan, engine, script, record.index, &old, Reading::after_queue))
    return fault;
  if (!spare.plan->make_extras(engine.storage.arena) || !engine.make_room_for_channels(old.channel_count))
    return no_memory;
  spare.plan->extras->waiting = std::exchange(old.extras->waiting, nullptr);
  release_claims(engine, old, false);
  std::swap(plan_of(record), spare.plan);
  connect_offsets(engine, *plan_of(record));
  engine.storage.objects.drop(std::exchange(plan_of(record)->waiting()->script, 0));
  if (record.backwards()) jump_to(record, record.position(engine.now()), Arrival::seek);
  record.set(Flag::has_start);
  return nullptr;
}

constexpr Sequencer timeline_sequencer{
    .next_event = next_timeline_event,
    .call = [](Engine& engine, Record& record) { fire_call(engine, record, false); },
    .enter_cycle = enter_cycle,
    .arrive = arrive,
    .may_skip_calls = repeats_calls,
    .last_phase = last_timeline_phase,
    .hurry = hurry_calls,
    .detach = [](Engine& engine, Record& record,
                 Endings&) { release_claims(engine, *plan_of(record), record.end() == End::completed); },
};

constexpr Channels timeline_channels{.lose = lose_channel,
                                     .rewrite = rewrite_channel,
                                     .drop_rows = drop_channel_rows,
                                     .prefetch = prefetch_channels,
                                     .before_seek = before_seek,
                                     .each_target = for_each_channel_target,
                                     .take_turn = take_turn,
                                     .claim = claim_in_turn};

constexpr AnimationKind timeline_kind{
    .name =
        [](const Record&, AnimationInfo& info) {
          info.kind = "timeline";
          info.call = "play";
        },
    .write = write_channels,
    .write_back = write_channels_back,
    .place = place_channels,
    .sweep = sweep_channels,
    .sample = sample_channel,
    .probe = probe_channel,
    .read_start = read_after_queue,
    .prefetch = [](const Storage&,
                   const Record& record) { prefetch_bytes(plan_of(record), 8 * Arena::cache_line); },
    .release =
        [](Engine& engine, Record& record) {
          if (plan_of(record)) release_plan(engine, *plan_of(record));
        },
    .sequencer = &timeline_sequencer,
    .channels = &timeline_channels,
};

OptionSet timeline_options(const Span& span) {
  return Options::head_only | (span.cycles != 1 ? set_of(Option::cycles, Option::cycle) : 0);
}

bool calls_out(const Plan& plan) {
  return (plan.is_ordered || plan.is_bound) &&
         std::ranges::any_of(plan.channels(), [](const Channel& channel) {
           return channel.has_setter || channel.is_accessor;
         });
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

// A Timeline with no step has no script.
template <class Use>
auto with_script(const Timeline& timeline, Use use) {
  return Access::script(timeline) ? use(*Access::script(timeline)) : use(Script());
}

Handle start_script(Engine& engine, const Script& script, const Play& play, Site site) {
  Draft draft(engine, timeline_kind, play, "play", site);
  if (const char* fault = script.fault())
    return draft.refuse(fault, script.error_site.line != 0 ? script.error_site : site);
  const Span span = script.span();
  Record* const record = draft.open({}, span, timeline_options(span));
  if (!record) return {};
  record->set(Flag::holds_memory);
  if (const char* fault = build_plan(plan_of(*record), engine, script, record->index, nullptr))
    return draft.refuse(fault);
  Plan& plan = *plan_of(*record);
  if (!engine.make_room_for_channels(plan.channel_count)) return draft.refuse(no_memory);
  record->set(Flag::steady, !plan.calls && span.cycles == 1 && fits_a_row(span.duration));
  for (const Channel& channel : play.queue ? plan.channels() : std::span<Channel>{}) {
    if (!channel.lost && !channel.has_setter && !channel.is_offset)
      draft.queue_on(engine.claims.find(channel.address, channel.size));
  }
  if (draft.is_queued() && !make_waiting(engine, *record, script)) return draft.refuse(no_memory);
  if (!draft.admit()) return {};

  record->set(Flag::calls_out, calls_out(plan));
  Endings endings(engine);
  connect_offsets(engine, plan);
  if (draft.is_queued()) {
    record->clear(Flag::has_start);
    line_up_channels(engine, *record);
    return draft.launch(*record, nullptr, {}, Opening::unseen, endings);
  }
  const bool replaces = claim_channels(engine, *record, endings);
  // What it replaces in an update may not have written the value that was read.
  plan.writes_all = replaces && engine.updating();
  const bool shows_anything = plan.opens_anew || plan.writes_all || !engine.proxies.empty();
  return draft.launch(*record, nullptr, {}, shows_anything ? Opening::written : Opening::unseen, endings);
}

bool reload_script(Engine& engine, Record& record, const Script& script, Time elapsed) {
  const auto refuse = [&](const char* why) { return engine.refuse(record, "reload", why); };
  const Span span = script.span();
  if (record.kind != &timeline_kind) return refuse("the animation is not a timeline");
  if (!elapsed.valid()) return refuse("the time is not valid (NaN)");
  if (!record.is(Flag::begun)) return refuse("the timeline is still in its queue");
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
  release_claims(engine, *plan_of(record), false);
  std::swap(plan_of(record), spare.plan);
  record.clear(Flag::steady);
  record.set_span(span);
  record.set(Flag::calls_out, calls_out(*plan_of(record)));
  Endings endings(engine);
  connect_offsets(engine, *plan_of(record));
  claim_channels(engine, record, endings);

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

const AnimationKind& kind_of_timelines() { return timeline_kind; }

Handle start_timeline(Engine& engine, const Timeline& timeline, const Play& play, Site site) {
  return with_script(timeline,
                     [&](const Script& script) { return start_script(engine, script, play, site); });
}

bool reload_timeline(Engine& engine, Record& record, const Timeline& timeline, Time elapsed) {
  const bool reloaded = with_script(
      timeline, [&](const Script& script) { return reload_script(engine, record, script, elapsed); });
  engine.destroy_dropped();
  return reloaded;
}

bool seek_label(Engine& engine, Record& record, std::string_view label) {
  if (record.kind != &timeline_kind) return engine.refuse(record, "seek", "the animation is not a timeline");
  const Labels* const labels = plan_of(record)->labels();
  const std::optional<Ticks> time = labels ? labels->find(label) : std::nullopt;
  return time ? seek(engine, record, *time, "seek")
              : engine.refuse(record, "seek", "unknown label \"" + std::string(label) + "\"");
}

}  // namespace twixt::detail
