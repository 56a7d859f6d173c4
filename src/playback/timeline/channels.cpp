#include "playback/timeline/channels.hpp"

#include <algorithm>
#include <tuple>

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
TWIXT_INLINE void activate_changed(Plan& plan, Ticks time) {
  std::uint32_t* const first = plan.active() + plan.active_count;
  plan.for_each_left(time, [&](std::uint32_t number) { activate(plan, number); });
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
  std::uint32_t kept = 0;
  for (const std::uint32_t number : std::span(plan.active(), plan.active_count)) {
    Channel& channel = plan.channels()[number];
    if (channel.moves) {
      plan.active()[kept++] = number;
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
bool write_active(Engine& engine, Record& record, Ticks time, bool ending, bool only_by_hand) {
  const Storage& storage = engine.storage;
  Plan& plan = *plan_of(record);
  const std::uint32_t write = ++plan.writes;
  FirstException thrown;
  bool is_whole = true;
  for (std::uint32_t i = 0; is_whole && i < plan.active_count; ++i) {
    const std::uint32_t number = plan.active()[i];
    Channel& channel = plan.channels()[number];
    if (channel.lost || (only_by_hand && !channel.by_hand)) continue;
    const ChannelPlace place = plan.locate(channel.segments, channel.initial, time, ending);
    // What an ending writes is right for no time at all.
    if (channel.stale || ending) plan.set_stretch(number, ending ? Stretch{never, -never} : place.stretch);
    channel.moves = place.moves;
    if (!channel.has_setter) {
      plan.sample(storage, channel.type(), place, channel.target);
      continue;
    }
    if (!channel.written && time < plan.segments()[channel.segments.first].begin) continue;
    channel.written = true;
    plan.sample(storage, channel.type(), place, storage.get(channel.setter->value, channel.type()));
    thrown.attempt([&] { call_setter(*channel.setter, channel.type(), storage); });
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
    const Placement placement = place_motion_row(engine.tables, channel.id, channel,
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
  return place_tween_row(engine.tables, channel.id, channel, SweepStage::sequences, weight, ends);
}

// The same. A tween with no details, on a steady clock, needs no more than a steady record does.
TWIXT_INLINE Placement place_row(Engine& engine, const Plan& plan, Channel& channel, const Playhead& head,
                                 ChannelPlace& place) {
  const Segment& segment = *place.segment;

  if (segment.details != none || segment.curve >= Curve::first_unnamed || place.shift != -segment.origin ||
      place.mirrored || head.base != 0 || head.velocity() != 1 ||
      !fits_a_row(segment.duration | segment.origin | head.anchor / 2)) {
    return place_any_row(engine, plan, channel, head, place);
  }
  const Type type = channel.type();
  const RowWeight weight{RowClock::steady, segment.curve, nullptr,
                         static_cast<double>(head.anchor + segment.origin),
                         1 / static_cast<double>(segment.duration)};
  return place_tween_row(engine.tables, channel.id, channel, SweepStage::sequences, weight,
                         {type, engine.storage.get(segment.from, type), engine.storage.get(segment.to, type),
                          segment.color_space});
}

TWIXT_INLINE void place_channel(Engine& engine, const Plan& plan, std::uint32_t number, const Playhead& head,
                                Ticks time) {
  Channel& channel = plan.channels()[number];
  ChannelPlace place = plan.locate(channel.segments, channel.initial, time);
  if (channel.has_setter || channel.overlaps) {
    // It stays active until the sweep has written it, in its turn.
    channel.by_hand = channel.moves = true;
  } else if (place.moves) {
    channel.moves = true;
    channel.by_hand = place_row(engine, plan, channel, head, place) != Placement::placed;
    if (channel.by_hand) engine.tables.remove(channel);
  } else {
    plan.sample(engine.storage, channel.type(), place, channel.target);
    channel.moves = false;
  }
  plan.set_stretch(number, place.stretch);
  channel.stale = false;
}

void give_up_claim(Engine& engine, Channel& channel) {
  engine.tables.remove(channel);
  engine.claims.remove(channel.id, channel);
  engine.records.remove_channel(std::exchange(channel.id, none));
}

void mark_lost(const Plan& plan, Channel& channel) {
  channel.lost = true;
  channel.moves = false;
  plan.set_stretch(static_cast<std::uint32_t>(&channel - plan.channels().data()), {});
}

const Channel& channel_of(const Engine& engine, OutputId id) {
  return static_cast<const Channel&>(engine.records.channel(id));
}

}  // namespace

bool claim_channels(Engine& engine, const Plan& plan, Endings& endings) {
  bool replaces = false;
  for (Channel& channel : plan.channels()) {
    if (channel.lost) mark_lost(plan, channel);
    if (channel.lost || channel.has_setter) continue;
    if (const Claims::Claimants found = engine.claims.find(channel.address, channel.size); found.any()) {
      engine.clear_target(found, endings);
      replaces = true;
    }
    channel.target = channel.address;
    channel.id = engine.records.add_channel(channel);
    engine.claims.add(channel.id, channel);
  }
  return replaces;
}

void release_claims(Engine& engine, const Plan& plan) {
  for (Channel& channel : plan.channels()) {
    if (channel.id != none) give_up_claim(engine, channel);
  }
}

void lose_channel(Engine& engine, Record& record, OutputId id) {
  auto& channel = static_cast<Channel&>(engine.records.channel(id));
  give_up_claim(engine, channel);
  mark_lost(*plan_of(record), channel);
}

void prefetch_channels(const Engine& engine, const Record& record) {
  const Plan& plan = *plan_of(record);
  if (plan.active_count == 0) return;
  const Channel& channel = plan.channels()[plan.active()[0]];
  if (channel.row != none) engine.tables.prefetch_row(channel.row);
  if (channel.id == none) return;
  prefetch(channel.target);
  engine.claims.prefetch_chain(channel.target);
  engine.records.prefetch_channel(channel.id);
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
  activate_changed(plan, time);
  if (ending) activate_endless(plan);
  if (write_active(engine, record, time, ending, false)) retire_still_channels(plan, engine.tables);
}

void sweep_channels(Engine& engine, Record& record, const float*) {
  const Span span = record.span();
  const Ticks time = local_time(span, phase_at(span, record.position(engine.now())));
  if (write_active(engine, record, time, false, true) &&
      !retire_still_channels(*plan_of(record), engine.tables))
    engine.tables.remove(record);
}

std::optional<Stretch> place_channels(Engine& engine, Record& record, Ticks position) {
  Plan& plan = *plan_of(record);
  const Span span = record.span();
  const Phase phase = phase_at(span, position);
  const Ticks time = local_time(span, phase);
  // From the timeline's position to the time of its steps.
  ChannelPlace steps;
  steps.stretch = stretch_of(span, phase);
  Playhead head = record.head();
  if (phase.cycle > 0) {
    steps.mirrored = runs_backwards(span, phase.cycle);
    steps.shift = steps.mirrored ? cycle_end(span, phase.cycle) : -cycle_start(span, phase.cycle);
    head = head.mapped(steps.mirrored, steps.shift);
  }
  const bool is_same_clock =
      head.anchor == plan.rows_anchor && head.base == plan.rows_base && head.velocity() == plan.rows_velocity;
  if (!is_same_clock) {
    for (const std::uint32_t number : std::span(plan.active(), plan.active_count))
      plan.channels()[number].stale = true;
    plan.rows_anchor = head.anchor;
    plan.rows_base = head.base;
    plan.rows_velocity = head.velocity();
  }

  activate_changed(plan, time);
  for (const std::uint32_t number : std::span(plan.active(), plan.active_count)) {
    if (const Channel& channel = plan.channels()[number]; channel.stale && !channel.lost)
      place_channel(engine, plan, number, head, time);
  }
  if (!retire_still_channels(plan, engine.tables)) {
    engine.tables.remove(record);
  } else if (record.row == none && !place_owner_row(engine.tables, record, SweepStage::owners, nullptr)) {
    return {};
  }
  if (plan.channel_count > 0) steps.narrow_to(plan.node(1));
  return steps.stretch;
}

void sample_channel(const Engine& engine, const Record& record, OutputId id, Ticks position, Type type,
                    void* out) {
  const Channel& channel = channel_of(engine, id);
  if (!same_type(type, channel.type())) return;
  const Plan& plan = *plan_of(record);
  const Span span = record.span();
  const ChannelPlace place =
      plan.locate(channel.segments, channel.initial, local_time(span, phase_at(span, position)));
  plan.sample(engine.storage, channel.type(), place, out);
}

void probe_channel(const Engine& engine, const Record& record, OutputId id, Ticks position, Type type,
                   const VelocityProbe& probe) {
  const Channel& channel = channel_of(engine, id);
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
  probe_ends({channel.type(), storage.get(segment.from, channel.type()),
              storage.get(segment.to, channel.type()), segment.color_space},
             slope * rate, probe);
}

}  // namespace twixt::detail
