#include "playback/timeline/plan.hpp"

#include <algorithm>

#include "playback/rows/tween_rows.hpp"
#include "values/ease_data.hpp"

namespace twixt::detail {

Plan* Plan::make(Arena& arena, std::uint32_t channels, std::uint32_t segments, std::uint32_t details) {
  const std::uint64_t nodes = std::uint64_t{2} * channels - first_root(channels);
  const std::uint64_t segments_offset =
      sizeof(Plan) + std::uint64_t{channels} * sizeof(Channel) + nodes * sizeof(Stretch);
  const std::uint64_t details_offset = segments_offset + std::uint64_t{segments} * sizeof(Segment);
  const std::uint64_t active_offset = details_offset + std::uint64_t{details} * sizeof(Segment::Details);
  const std::uint64_t bytes = active_offset + std::uint64_t{channels} * sizeof(std::uint32_t);
  void* const block = bytes <= UINT32_MAX ? arena.allocate(static_cast<std::size_t>(bytes)) : nullptr;
  if (!block) return nullptr;
  auto* const plan = static_cast<Plan*>(std::memset(block, 0, static_cast<std::size_t>(segments_offset)));
  plan->channel_count = channels;
  plan->segments_offset = static_cast<std::uint32_t>(segments_offset);
  plan->details_offset = static_cast<std::uint32_t>(details_offset);
  plan->active_offset = static_cast<std::uint32_t>(active_offset);
  return plan;
}

Span Plan::span_of(const Segment& segment) const {
  if (segment.details == none) return make_span(0, segment.duration, 0, 1, segment.repeat);
  const Segment::Details& more = details(segment);
  return make_span(more.delay, segment.duration, more.gap, more.cycles, segment.repeat);
}

const StoredValue& Plan::first_value(SegmentRange range) const {
  const Segment& first = segments()[range.first];
  return first.type == Script::Step::Type::loop ? first_value(details(first).inner) : first.from;
}

Phase Plan::phase_of(const Segment& segment, Ticks own_time, bool ending) const {
  const Span span = span_of(segment);
  const Phase phase = phase_at(span, own_time);
  return ending && span.end == never && span.duration != never ? end_phase(span, phase.cycle) : phase;
}

// The inner loops come first, as rotations do not commute.
void Plan::add_laps(const Storage& storage, Type type, const Segment& loop, Ticks own_time, bool ending,
                    void* out) const {
  const Span span = span_of(loop);
  const Phase phase = phase_of(loop, own_time, ending);
  const Ticks time = local_time(span, phase);
  const std::span<const Segment> inner = segments(details(loop).inner);
  const auto next =
      std::partition_point(inner.begin(), inner.end(), [&](const Segment& s) { return s.begin <= time; });
  if (next != inner.begin() && next[-1].type == Script::Step::Type::loop)
    add_laps(storage, type, next[-1], time - origin_of(next[-1]), ending, out);
  if (const std::int64_t laps = laps_of(span, phase.cycle))
    type.ops->repeat(out, storage.get(first_value(details(loop).inner), type), storage.get(loop.to, type),
                     laps);
}

ChannelPlace Plan::locate_in_detail(SegmentRange range, const StoredValue& before, Ticks time,
                                    bool ending) const {
  ChannelPlace place;
  place.before = &before;
  // Once a loop has ended, the time inside it stands still.
  for (bool runs = true;;) {
    const std::span<const Segment> all = segments(range);
    const auto next =
        std::partition_point(all.begin(), all.end(), [&](const Segment& s) { return s.begin <= time; });
    if (runs)
      place.narrow_to(
          {next == all.begin() ? -never : next[-1].begin, next == all.end() ? never : next->begin - 1});
    if (next == all.begin()) return place;

    const Segment& segment = next[-1];
    const Span span = span_of(segment);
    time -= origin_of(segment);
    place.shift = plus(place.shift, -origin_of(segment));
    const Phase phase = phase_of(segment, time, ending);
    // The cycles of a motion are its own business.
    const bool is_in_motion = segment.type == Script::Step::Type::motion && phase.part == Phase::Part::cycle;
    if (runs)
      place.narrow_to(is_in_motion ? Stretch{-never, plus(span.end, -1)} : detail::stretch_of(span, phase));
    runs = runs && phase.part == Phase::Part::cycle;
    const Ticks start = cycle_start(span, phase.cycle);
    if (segment.type != Script::Step::Type::loop) {
      place.segment = &segment;
      place.phase = phase;
      place.time = plus(start, phase.offset);
      place.moves = runs;
      return place;
    }

    if (!place.lapping && laps_of(span, phase.cycle) != 0) {
      place.lapping = &segment;
      place.lap_time = time;
      place.ending = ending;
    }
    const bool returns = runs_backwards(span, phase.cycle);
    place.mirrored = place.mirrored != returns;
    place.shift = returns ? plus(plus(start, span.duration), -place.shift) : plus(place.shift, -start);
    place.before = &segment.from;
    time = local_time(span, phase);
    range = details(segment).inner;
  }
}

void Plan::sample_inside(const Storage& storage, Type type, const Segment& segment, Ticks offset, void* out) {
  const float progress = progress_of(offset, 1 / static_cast<double>(segment.duration));
  mix_into(type, out, storage.get(segment.from, type), storage.get(segment.to, type),
           {eased(Ease(segment.curve), progress, false)}, segment.color_space);
}

void Plan::sample_in_detail(const Storage& storage, Type type, const Segment& segment, const Phase& phase,
                            void* out) const {
  const Span span = span_of(segment);
  if (segment.type == Script::Step::Type::motion) {
    const MotionOps& motion = *details(segment).motion;
    const Ticks time = plus(cycle_start(span, phase.cycle), phase.offset);
    return motion.sample(storage.get(segment.to, motion.object), Time::from_ticks(time), out);
  }
  mix_into(type, out, storage.get(segment.from, type), storage.get(segment.to, type),
           weight_of(span, segment.curve, parameters_of(segment), phase), segment.color_space);
}

void Plan::release(Storage& storage, Type type, SegmentRange range) const {
  for (const Segment& segment : segments(range)) {
    storage.drop(segment.from, type.ops->object);
    const Segment::Details* const more = segment.details != none ? &details(segment) : nullptr;
    storage.drop(segment.to, more && more->motion ? more->motion->object : type.ops->object);
    if (!more) continue;
    storage.drop(more->ease);
    release(storage, type, more->inner);
  }
}

void Plan::release_extras(Storage& storage) const {
  if (extras->labels) extras->labels->release(storage.arena);
  if (Waiting* const block = extras->waiting) {
    storage.objects.drop(block->script);
    storage.arena.release(block, Waiting::bytes_for(block->count));
  }
  if (StoredValue* const ends = extras->lap_ends) {
    for (std::uint32_t number = 0; number < channel_count && channels()[number].ops; ++number)
      storage.drop(ends[number], channels()[number].ops->object);
    storage.arena.release(ends, channel_count * sizeof(StoredValue));
  }
  storage.arena.release(extras, sizeof *extras);
}

void Plan::release(Storage& storage) {
  // The plan may be half built.
  for (const Channel& channel : channels()) {
    if (!channel.ops) break;
    if (channel.has_setter) storage.drop(channel.setter, channel.type());
    if (details_offset == active_offset && place_for(channel.type()) == ValuePlace::in_place) continue;
    storage.drop(channel.initial, channel.ops->object);
    release(storage, channel.type(), channel.segments);
  }
  if (calls) calls->release(storage);
  if (extras) release_extras(storage);
  storage.arena.release(this, active_offset + channel_count * sizeof(std::uint32_t));
}

}  // namespace twixt::detail
