#include "playback/rows/motion_rows.hpp"

#include <twixt/detail/polyline.hpp>

#include "lanes/lane_math.hpp"
#include "playback/rows/formats.hpp"

namespace twixt::detail {

namespace {

Placement place_spring(Tables& tables, OutputId id, Output& output, const SpringView& spring, Layout layout,
                       const Playhead& head) {
  const auto* displacement = static_cast<const double*>(spring.displacement);
  const auto* velocity = static_cast<const double*>(spring.velocity);
  // The kernel has no special case for time 0, at which a Spring gives the very bits of its start.
  for (unsigned i = 0; i < float_count(layout); ++i) {
    const auto at_start = static_cast<float>(load<float>(spring.to, i) + (displacement[i] + velocity[i] * 0));
    if (to_bits(at_start) != load<std::uint32_t>(spring.from, i)) return Placement::unsuited;
  }

  const Oscillator& oscillator = *spring.oscillator;
  const RowJob job = oscillator.turns == 0 ? RowJob::creeping : RowJob::swinging;
  const bool in_timeline = Records::is_channel(id);
  const Row row =
      tables.place(id, output, {in_timeline ? SweepStage::sequences : SweepStage::springs, job, layout});
  if (!row) return Placement::out_of_memory;
  const SpringColumns column{float_count(layout)};
  constexpr unsigned first = row_column::rest;
  row.set_target(output.target);
  row.set(first + column.start, static_cast<double>(plus(head.anchor, -head.base)));
  row.set(first + column.turns, oscillator.turns);
  row.set(first + column.decay, oscillator.decay);
  row.set(first + column.spread, oscillator.spread);
  for (unsigned i = 0; i < float_count(layout); ++i) {
    row.set(first + column.rest + i * narrow, load<float>(spring.to, i));
    row.set(first + column.displacement + i * wide, displacement[i]);
    row.set(first + column.velocity + i * wide, velocity[i]);
  }
  return Placement::placed;
}

Placement place_track(Tables& tables, OutputId id, Output& output, const Polyline& line, Layout layout,
                      Playhead head, Ticks time, Stretch& stretch) {
  // Far from the limit of a Time, so that the sweep can do without saturating sums.
  constexpr Ticks limit = never / 8;
  if (line.points.empty() || time > limit || line.length > limit || std::abs(head.anchor) > limit ||
      std::abs(head.base) > limit || std::fabs(head.rate) > 256) {
    return Placement::unsuited;
  }
  if (line.wrap != Wrap::clamp) {
    const Ticks start = time - time % line.length;
    const bool returns = line.wrap == Wrap::ping_pong && start / line.length % 2 == 1;
    if (line.wrap == Wrap::ping_pong) stretch = {start, start + line.length - 1};
    head = returns ? head.mapped(true, start + line.length) : head.mapped(false, -start);
    time = returns ? start + line.length - time : time - start;
  }

  const bool is_rated = head.velocity() != 1;
  const Row row = tables.place(
      id, output, {SweepStage::sequences, is_rated ? RowJob::rated_track : RowJob::track, layout});
  if (!row) return Placement::out_of_memory;
  row.set_target(output.target);
  row.set(track_column::point, line.find(time));
  row.set(track_column::polyline, &line);
  row.set(track_column::anchor, is_rated ? head.anchor : head.anchor - head.base);
  if (is_rated) {
    row.set(track_column::base, head.base);
    row.set(track_column::velocity, head.velocity());
  }
  return Placement::placed;
}

struct TrackPlace {
  const Polyline::Point* point;
  Ticks time;
};

// Finds the point afresh, after a wrap or a step over more than one key.
TrackPlace relocate(const Row& row, bool is_rated, Ticks time) {
  const Polyline& line = *row.get<const Polyline*>(track_column::polyline);
  if (line.wrap == Wrap::loop && (time < 0 || time >= line.length)) {
    const Ticks within = (time % line.length + line.length) % line.length;
    const unsigned column = is_rated ? track_column::base : track_column::anchor;
    row.set(column, row.get<Ticks>(column) + (is_rated ? within - time : time - within));
    time = within;
  }
  return {line.find(time), time};
}

void write_eased(const Row& row, const Polyline::Point& point, const Polyline::Point& next, Ticks elapsed,
                 void* target) {
  const Polyline& line = *row.get<const Polyline*>(track_column::polyline);
  const float weight = elapsed == 0 ? 0
                                    : eased_part({.elapsed = elapsed, .duration = next.time - point.time},
                                                 line.ease_of(point));
  interpolate_floats(target, point.value, next.value, static_cast<int>(line.keys.floats), weight);
}

template <unsigned floats, bool is_rated>
void sweep_track_rows(RowPage& page, unsigned rows, Ticks now) {
  const Row first(page, 0);
  for (unsigned number = 0; number < rows; ++number) {
    const Row row = first.later(number);
    Ticks time = now - row.get<Ticks>(track_column::anchor);
    if constexpr (is_rated) {
      time = row.get<Ticks>(track_column::base) + travel_at(time, row.get<double>(track_column::velocity));
    }
    const auto is_past = [&](const Polyline::Point* point) {
      return static_cast<std::uint64_t>(time) - static_cast<std::uint64_t>(point->time) >= point->lasts;
    };
    const auto* point = row.get<const Polyline::Point*>(track_column::point);
    point += is_past(point) ? 1 : 0;
    if (is_past(point)) [[unlikely]] {
      const TrackPlace place = relocate({page, number}, is_rated, time);
      point = place.point;
      time = place.time;
    }
    row.set(track_column::point, point);

    void* const target = row.get<void*>(row_column::target);
    if (point->way == Polyline::Way::straight) [[likely]] {
      const auto part = static_cast<float>(static_cast<double>(time - point->time) / point->duration);
      // Above 0 and below 1, in one comparison.
      if (to_bits(part) - 1 < to_bits(1.f) - 1) [[likely]] {
        float values[floats];
        repeat<floats>([&](unsigned i) TWIXT_LAMBDA {
          values[i] = point->value[i] + (point[1].value[i] - point->value[i]) * part;
        });
        repeat<floats>([&](unsigned i) TWIXT_LAMBDA { save(target, i, values[i]); });
      } else {
        std::memcpy(target, point[part == 0 ? 0 : 1].value, floats * sizeof(float));
      }
    } else if (point->way == Polyline::Way::held) {
      std::memcpy(target, point->value, floats * sizeof(float));
    } else {
      write_eased({page, number}, *point, point[1], time - point->time, target);
    }
  }
}

}  // namespace

Placement place_motion_row(Tables& tables, OutputId id, Output& output, const MotionView& motion,
                           const Playhead& head, Ticks time, Stretch& stretch) {
  if (float_count(motion.layout) == 0) return Placement::unsuited;
  if (motion.ops->polyline)
    return place_track(tables, id, output, motion.ops->polyline(motion.motion), motion.layout, head, time,
                       stretch);
  if (!motion.ops->view || head.velocity() != 1 || time >= row_time_limit) return Placement::unsuited;
  stretch.last = row_time_limit - 1;
  return place_spring(tables, id, output, motion.ops->view(motion.motion), motion.layout, head);
}

void sweep_tracks(RowPage& page, unsigned rows, Ticks now) {
  using Sweep = void (*)(RowPage&, unsigned, Ticks);
  static constexpr Sweep sweeps[2][4] = {{sweep_track_rows<1, false>, sweep_track_rows<2, false>,
                                          sweep_track_rows<3, false>, sweep_track_rows<4, false>},
                                         {sweep_track_rows<1, true>, sweep_track_rows<2, true>,
                                          sweep_track_rows<3, true>, sweep_track_rows<4, true>}};
  const RowShape& shape = page.table->shape;
  sweeps[shape.job == RowJob::rated_track][float_count(shape.layout) - 1](page, rows, now);
}

}  // namespace twixt::detail
