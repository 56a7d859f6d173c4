#include "playback/timeline/channels.hpp"

#include <algorithm>
#include <tuple>

#include "playback/engine/proxying.hpp"
#include "playback/rows/motion_rows.hpp"
#include "playback/rows/tween_rows.hpp"

namespace twixt::detail {

namespace {

TWIXT_INLINE void activate(Plan& plan, std::uint32_t number) {
  Channel& channel = plan.channels()[number];
  channel.stale = true;
  if (!channel.active) plan.active()[plan.active_count++] = number;
  channel.active = true;
}

TWIXT_INLINE void* destination_of(Engine& engine, const Channel& channel) {
  if (engine.proxies.empty()) [[likely]]
    return channel.address;
  return channel.is_offset ? write_to(engine, *channel.offset())
                           : write_to(engine, channel, channel.address, channel.size);
}

TWIXT_INLINE RowOwner row_owner(Engine& engine, Channel& channel) {
  if (engine.proxies.empty()) [[likely]]
    return {channel.id, channel, channel.address};
  return {channel.id, channel,
          channel.is_offset ? engine.proxies.get(*channel.offset())
                            : row_to(engine, channel.id, channel, channel.address, channel.size)};
}

// Passes on what the channel has written, unless another channel on its target has done so.
void deliver(Engine& engine, const Channel& channel) {
  if (channel.lost || channel.has_setter) return;
  if (const Offset* const offset = channel.offset()) {
    if (offset->is_fresh) deliver(engine, *offset->proxy);
  } else if (Proxy* const proxy = engine.proxies.find(channel.address, channel.size);
             proxy && proxy->writer) {
    deliver(engine, *proxy);
  }
}

// `laps` are the cycles of the whole timeline that have accumulated.
TWIXT_INLINE void sample(const Storage& storage, const Plan& plan, const Channel& channel,
                         const ChannelPlace& place, std::int64_t laps, void* out) {
  const Type type = channel.type();
  plan.sample(storage, type, place, out);
  if (laps == 0) [[likely]]
    return;
  type.ops->repeat(out, storage.get(plan.first_value(channel.segments), type),
                   storage.get(plan.extras->lap_ends[&channel - plan.channels().data()], type), laps);
}

// `first` is the first of the channels that have just been activated.
void order_changed(Plan& plan, Ticks time, std::uint32_t* first) {
  const auto went_back = [&](std::uint32_t number) { return time < plan.stretch_of(number).first; };
  if (plan.is_ordered) {
    // In the order that they change in, so that of two setters on one thing the right one has the last word.
    const auto key = [&](std::uint32_t number) {
      const Stretch& stretch = plan.stretch_of(number);
      return went_back(number) ? std::tuple(0, -stretch.first, ~number) : std::tuple(1, stretch.last, number);
    };
    std::sort(first, plan.active() + plan.active_count,
              [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
  }
  if (!std::exchange(plan.writes_all, false)) return;

  // The channels lie in the order that they begin in, which is then the order of those that did not go back.
  while (plan.active() + plan.active_count > first && !went_back(plan.active()[plan.active_count - 1]))
    plan.channels()[plan.active()[--plan.active_count]].active = false;
  for (std::uint32_t number = 0; number < plan.channel_count; ++number) {
    const Channel& channel = plan.channels()[number];
    if (channel.stale || !channel.has_setter || plan.segments()[channel.segments.first].begin <= time)
      activate(plan, number);
  }
}

// Activates the channels that change between the time that they were last right for and this one.
TWIXT_INLINE void activate_changed(Plan& plan, Ticks time, std::int64_t laps) {
  if (plan.extras && std::exchange(plan.extras->laps, laps) != laps) {
    for (std::uint32_t number = 0; number < plan.channel_count; ++number) activate(plan, number);
  }
  std::uint32_t* const first = plan.active() + plan.active_count;
  plan.for_each_left(time, [&plan](std::uint32_t number) TWIXT_LAMBDA { activate(plan, number); });
  if (plan.is_ordered || plan.writes_all) order_changed(plan, time, first);
}

// Finishing takes an endless step to the end of its cycle, wherever in that it is.
void activate_endless(Plan& plan) {
  for (std::uint32_t number = 0; number < plan.channel_count; ++number) {
    const auto is_endless = [&](const Segment& segment) { return plan.span_of(segment).end == never; };
    if (std::ranges::any_of(plan.segments(plan.channels()[number].segments), is_endless))
      activate(plan, number);
  }
}

// Keeps the active channels that still move. Gives whether any of those has no row.
TWIXT_INLINE bool retire_still_channels(Plan& plan, Tables& tables) {
  bool any_by_hand = false;
  std::uint32_t* const active = plan.active();
  std::uint32_t kept = 0;
  for (const std::uint32_t number : std::span(active, plan.active_count)) {
    Channel& channel = plan.channels()[number];
    if (channel.moves) {
      active[kept++] = number;
      any_by_hand = any_by_hand || channel.by_hand;
    } else {
      tables.remove(channel);
      channel.active = channel.stale = channel.by_hand = false;
    }
  }
  plan.active_count = kept;
  return any_by_hand;
}

// Writes the active channels. False if a setter has ended the timeline, or has had all of it written again.
bool write_active(Engine& engine, Record& record, Ticks time, std::int64_t laps, bool ending,
                  bool only_by_hand) {
  const Storage& storage = engine.storage;
  Plan& plan = *plan_of(record);
  const std::uint32_t write = ++plan.writes;
  FirstException thrown;
  bool is_whole = true;
  for (std::uint32_t i = 0; is_whole && i < plan.active_count; ++i) {
    const std::uint32_t number = plan.active()[i];
    Channel& channel = plan.channels()[number];
    if (channel.lost || (only_by_hand && !channel.by_hand)) continue;
    const bool is_too_early = channel.has_setter && !channel.written && laps == 0 &&
                              time < plan.segments()[channel.segments.first].begin;
    void* const out = channel.has_setter ? storage.get(channel.setter->value, channel.type())
                                         : destination_of(engine, channel);
    plan.at_place(channel.segments, channel.initial, time, ending,
                  [&](const ChannelPlace& place) TWIXT_LAMBDA {
                    // What an ending writes is right for no time at all.
                    if (channel.stale || ending)
                      plan.set_stretch(number, ending ? Stretch{never, -never} : place.stretch);
                    channel.moves = place.moves;
                    if (!is_too_early) sample(storage, plan, channel, place, laps, out);
                  });
    if (!channel.has_setter || is_too_early) continue;
    channel.written = true;
    thrown.attempt([&] { call_setter(*channel.setter, channel.type(), storage); });
    is_whole = plan.writes == write && record.alive();
  }
  // After the sweep's own write the proxies are about to have their turn. Until then, a channel that has come
  // to rest may be waiting for that too.
  const bool has_all = engine.sweeping();
  const std::uint32_t count = only_by_hand || engine.proxies.empty() ? 0
                              : has_all                              ? plan.channel_count
                                                                     : plan.active_count;
  for (std::uint32_t i = 0; is_whole && i < count; ++i) {
    thrown.attempt([&] { deliver(engine, plan.channels()[has_all ? i : plan.active()[i]]); });
    is_whole = plan.writes == write && record.alive();
  }
  thrown.rethrow();
  return is_whole;
}

// `head` gives the time of the timeline's steps.
Placement place_any_row(Engine& engine, const Plan& plan, Channel& channel, const Playhead& head,
                        ChannelPlace& place) {
  const Storage& storage = engine.storage;
  const Segment& segment = *place.segment;
  const Playhead own_head = head.mapped(place.mirrored, place.shift);
  if (segment.type == Script::Step::Type::motion) {
    const MotionOps* const ops = plan.details(segment).motion;
    Stretch stretch;
    const Placement placement = place_motion_row(engine.tables, row_owner(engine, channel),
                                                 {ops, storage.get(segment.to, ops->object), channel.layout},
                                                 own_head, place.time, stretch);
    place.narrow_to(stretch);
    return placement;
  }
  RowWeight weight;
  const Span span = plan.span_of(segment);
  if (!set_weight(weight, span, segment.curve, plan.parameters_of(segment), own_head, place.phase))
    return Placement::unsuited;
  const Type type = channel.type();
  TweenEnds ends{type, storage.get(segment.from, type), storage.get(segment.to, type), segment.color_space};
  if (swaps_ends(span, place.phase.cycle)) std::swap(ends.from, ends.to);
  LapEnds lap;
  if (const std::int64_t laps = laps_of(span, place.phase.cycle); laps != 0 && !lap.move(ends, laps, nullptr))
    return Placement::unsuited;
  return place_tween_row(engine.tables, row_owner(engine, channel), SweepStage::sequences, weight, ends);
}

Placement place_steady_row(Engine& engine, Channel& channel, const Segment& segment, Ticks anchor) {
  // One with parameters would have details.
  if (segment.curve >= Curve::first_unnamed) return Placement::unsuited;
  const RowWeight weight{RowClock::steady, segment.curve, nullptr,
                         static_cast<double>(anchor + segment.begin),
                         1 / static_cast<double>(segment.duration)};
  const RowOwner owner = row_owner(engine, channel);
  return with_known_type(channel.type(), [&](Type type) TWIXT_LAMBDA {
    const TweenEnds ends{type, engine.storage.get(segment.from, type), engine.storage.get(segment.to, type),
                         segment.color_space};
    return place_tween_row(engine.tables, owner, SweepStage::sequences, weight, ends);
  });
}

// The time of the timeline's steps, and where that falls among its cycles.
struct StepClock {
  Playhead head;
  Ticks time;
  std::int64_t laps;
  bool is_steady;  // the time is that since the anchor
};

// A tween with no details, on a steady clock, needs no more than a steady record does.
TWIXT_INLINE Placement place_row(Engine& engine, const Plan& plan, Channel& channel, const StepClock& clock,
                                 const ChannelPlace& place, Stretch& stretch) {
  const Segment& segment = *place.segment;
  if (segment.details != none || place.shift != -segment.begin || place.mirrored || !clock.is_steady ||
      !fits_a_row(segment.duration | segment.begin)) {
    ChannelPlace narrowed = place;
    const Placement placement = place_any_row(engine, plan, channel, clock.head, narrowed);
    stretch = narrowed.stretch;
    return placement;
  }
  return place_steady_row(engine, channel, segment, clock.head.anchor);
}

TWIXT_INLINE void place_channel(Engine& engine, const Plan& plan, std::uint32_t number,
                                const StepClock& clock) {
  Channel& channel = plan.channels()[number];
  channel.stale = false;
  plan.at_place(
      channel.segments, channel.initial, clock.time, false, [&](const ChannelPlace& place) TWIXT_LAMBDA {
        Stretch stretch = place.stretch;
        if (channel.has_setter || channel.overlaps) {
          // It stays active until the sweep has written it, in its turn.
          channel.by_hand = channel.moves = true;
        } else if (place.moves) {
          channel.moves = true;
          channel.by_hand = clock.laps != 0 || place.lapping ||
                            place_row(engine, plan, channel, clock, place, stretch) != Placement::placed;
          if (channel.by_hand) engine.tables.remove(channel);
        } else {
          sample(engine.storage, plan, channel, place, clock.laps, destination_of(engine, channel));
          channel.moves = false;
        }
        plan.set_stretch(number, stretch);
      });
}

// False for want of memory.
TWIXT_INLINE bool place_active(Engine& engine, Record& record, const StepClock& clock) {
  Plan& plan = *plan_of(record);
  const Playhead& head = clock.head;
  const double velocity = clock.is_steady ? 1 : head.velocity();
  if (head.anchor != plan.rows_anchor || head.base != plan.rows_base || velocity != plan.rows_velocity) {
    for (const std::uint32_t number : std::span(plan.active(), plan.active_count))
      plan.channels()[number].stale = true;
    plan.rows_anchor = head.anchor;
    plan.rows_base = head.base;
    plan.rows_velocity = velocity;
  }
  activate_changed(plan, clock.time, clock.laps);
  // A custom ease may throw here, so the list changes only afterwards.
  for (const std::uint32_t number : std::span(plan.active(), plan.active_count)) {
    if (const Channel& channel = plan.channels()[number]; channel.stale && !channel.lost)
      place_channel(engine, plan, number, clock);
  }
  if (retire_still_channels(plan, engine.tables))
    return record.row != none || place_owner_row(engine.tables, record, SweepStage::owners, nullptr);
  engine.tables.remove(record);
  return true;
}

}  // namespace

void rewrite_channel(Engine& engine, Record& record, OutputId id) {
  const Plan& plan = *plan_of(record);
  const auto& channel = static_cast<const Channel&>(engine.records.channel(id));
  plan.set_stretch(static_cast<std::uint32_t>(&channel - plan.channels().data()), {never, -never});
  if (plan.calls) plan.calls->written_for = never;
  if (record.moving()) engine.request_rows(record);
}

void prefetch_channels(const Engine& engine, const Record& record, bool for_event) {
  const Plan& plan = *plan_of(record);
  if (plan.active_count > 0) {
    const Channel& channel = plan.channels()[plan.active()[0]];
    if (channel.row != none) engine.tables.prefetch_row(channel.row);
    prefetch_any(channel.address);
  }
  // It may be its end, which gives up every claim.
  constexpr std::size_t most_channels = 4;
  for (const Channel& channel :
       plan.channels().first(for_event ? std::min<std::size_t>(plan.channel_count, most_channels) : 0)) {
    if (channel.id == none) continue;
    engine.claims.prefetch_chain(channel.address);
    engine.records.prefetch_channel(channel.id);
  }
}

void drop_channel_rows(Engine& engine, Record& record) {
  const Plan& plan = *plan_of(record);
  for (const std::uint32_t number : std::span(plan.active(), plan.active_count)) {
    engine.tables.remove(plan.channels()[number]);
    plan.channels()[number].stale = true;
  }
}

void write_channels(Engine& engine, Record& record, const Phase& phase) {
  Plan& plan = *plan_of(record);
  const Ticks time = phase.cycle == 0 ? phase.offset : local_time(record.span(), phase);
  const bool ending = phase.part == Phase::Part::hold && record.duration == never;
  if (record.moving()) engine.request_rows(record);
  const std::int64_t laps = record.repeat() == Repeat::accumulate ? phase.cycle : 0;
  activate_changed(plan, time, laps);
  if (ending) activate_endless(plan);
  if (write_active(engine, record, time, laps, ending, false)) retire_still_channels(plan, engine.tables);
}

void write_channels_back(Engine& engine, Record& record) {
  if (!record.is(Flag::has_start)) return;
  const Storage& storage = engine.storage;
  const Plan& plan = *plan_of(record);
  for (const Channel& channel : plan.channels()) {
    if (!channel.lost && !channel.has_setter)
      assign(channel.type(), destination_of(engine, channel), storage.get(channel.initial, channel.type()));
  }
  FirstException thrown;
  // The last to begin goes first, so that of two setters on one thing the earlier has the last word.
  for (std::uint32_t number = plan.channel_count; record.alive() && number-- > 0;) {
    const Channel& channel = plan.channels()[number];
    thrown.attempt([&] { deliver(engine, channel); });
    if (!channel.has_setter || !channel.written) continue;
    assign(channel.type(), storage.get(channel.setter->value, channel.type()),
           storage.get(channel.initial, channel.type()));
    thrown.attempt([&] { call_setter(*channel.setter, channel.type(), storage); });
  }
  thrown.rethrow();
}

void sweep_channels(Engine& engine, Record& record, const float*) {
  const Span span = record.span();
  const Phase phase = phase_at(span, record.position(engine.now()));
  if (write_active(engine, record, local_time(span, phase), laps_of(span, phase.cycle), false, true) &&
      !retire_still_channels(*plan_of(record), engine.tables))
    engine.tables.remove(record);
}

namespace {

TWIXT_NO_INLINE std::optional<Stretch> place_steered_channels(Engine& engine, Record& record,
                                                              Ticks position) {
  const Plan& plan = *plan_of(record);
  const Span span = record.span();
  const Phase phase = phase_at(span, position);
  // From the timeline's position to the time of its steps.
  ChannelPlace steps;
  steps.stretch = stretch_of(span, phase);
  Playhead head = record.head();
  if (phase.cycle > 0) {
    steps.mirrored = runs_backwards(span, phase.cycle);
    steps.shift = steps.mirrored ? cycle_end(span, phase.cycle) : -cycle_start(span, phase.cycle);
    head = head.mapped(steps.mirrored, steps.shift);
  }
  const bool is_steady = head.base == 0 && head.velocity() == 1 && fits_a_row(head.anchor / 2);
  if (!place_active(engine, record, {head, local_time(span, phase), laps_of(span, phase.cycle), is_steady}))
    return {};
  if (plan.channel_count > 0) steps.narrow_to(plan.common_stretch());
  return steps.stretch;
}

}  // namespace

std::optional<Stretch> place_channels(Engine& engine, Record& record, Ticks position) {
  if (!record.is(Flag::steady) || position >= record.duration || !fits_a_row(record.anchor / 2))
    return place_steered_channels(engine, record, position);
  if (!place_active(engine, record, {{record.anchor}, position, 0, true})) return {};
  return plan_of(record)->common_stretch();
}

void sample_channel_at(const Engine& engine, const Record& record, const Channel& channel, Ticks position,
                       void* out) {
  const Plan& plan = *plan_of(record);
  const Span span = record.span();
  const Phase phase = phase_at(span, position);
  sample(engine.storage, plan, channel,
         plan.locate(channel.segments, channel.initial, local_time(span, phase)), laps_of(span, phase.cycle),
         out);
}

void sample_channel(const Engine& engine, const Record& record, OutputId id, Ticks position, Type type,
                    void* out) {
  const auto& channel = static_cast<const Channel&>(engine.records.channel(id));
  if (same_type(type, channel.type())) sample_channel_at(engine, record, channel, position, out);
}

void probe_channel(const Engine& engine, const Record& record, OutputId id, Ticks position, Type type,
                   const VelocityProbe& probe) {
  const Channel& channel = static_cast<const Channel&>(engine.records.channel(id));
  const Span span = record.span();
  const Phase phase = phase_at(span, position);
  if (!same_type(type, channel.type()) || phase.part == Phase::Part::hold) return;
  const Plan& plan = *plan_of(record);
  const ChannelPlace place = plan.locate(channel.segments, channel.initial, local_time(span, phase));
  if (!place.moves) return;

  const Storage& storage = engine.storage;
  const Segment& segment = *place.segment;
  const double rate =
      record.head().velocity() * (runs_backwards(span, phase.cycle) != place.mirrored ? -1 : 1);
  const Time time = Time::from_ticks(place.time);
  if (segment.type == Script::Step::Type::motion) {
    const MotionOps& motion = *plan.details(segment).motion;
    return motion.velocity(storage.get(segment.to, motion.object), time, rate, probe.delta);
  }
  const double slope =
      slope_at(plan.span_of(segment), borrowed_ease(segment.curve, plan.parameters_of(segment)), time);
  TweenEnds ends{channel.type(), storage.get(segment.from, channel.type()),
                 storage.get(segment.to, channel.type()), segment.color_space};
  LapEnds lap;
  if (const std::int64_t laps = laps_of(plan.span_of(segment), place.phase.cycle))
    lap.move(ends, laps, nullptr);
  probe_ends(ends, slope * rate, probe);
}

}  // namespace twixt::detail
