#include "playback/rows/motion_rows.hpp"

#include <twixt/detail/polyline.hpp>

#include <array>

#include "lanes/lane_math.hpp"
#include "playback/rows/formats.hpp"

namespace twixt::detail {

namespace {

Placement place_track(Tables& tables, RowOwner owner, const Polyline& line, Layout layout, Playhead head,
                      Ticks time, Stretch& stretch) {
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
  const Row row =
      tables.place(owner, {SweepStage::sequences, is_rated ? RowJob::rated_track : RowJob::track, layout});
  if (!row) return Placement::out_of_memory;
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

// Moves each row's cursor, and gives the time since its point and the time from there to the next.
template <bool is_rated>
void advance_cursors(RowPage& page, unsigned rows, Ticks now, double* elapsed, double* durations) {
  const Row first(page, 0);
  unsigned char* const points = first.cell(track_column::point, 0);
  const unsigned char* const anchors = first.cell(track_column::anchor, 0);
  const unsigned char* const targets = first.cell(row_column::target, 0);
  const std::uintptr_t ahead = page.bytes_to_next();
  for (unsigned number = 0; number < rows; ++number) {
    if (number % rows_a_vector == 0) {
      for (const unsigned char* cells : {targets, anchors, static_cast<const unsigned char*>(points)})
        prefetch(cells, ahead + std::size_t{number} * wide);
    }
    Ticks time = now - load<Ticks>(anchors, number);
    if constexpr (is_rated) {
      time = load<Ticks>(first.cell(track_column::base, 0), number) +
             travel_at(time, load<double>(first.cell(track_column::velocity, 0), number));
    }
    const auto since = [&](const Polyline::Point* point) {
      return static_cast<std::uint64_t>(time) - static_cast<std::uint64_t>(point->time);
    };
    unsigned char* const cursor = points + std::size_t{number} * wide;
    const auto* point = load<const Polyline::Point*>(cursor);
    point += since(point) >= point->lasts ? 1 : 0;
    if (since(point) >= point->lasts) [[unlikely]] {
      const TrackPlace place = relocate({page, number}, is_rated, time);
      point = place.point;
      time = place.time;
    }
    save(cursor, 0, point);
    elapsed[number] = static_cast<double>(static_cast<Ticks>(since(point)));
    durations[number] = point->duration;
  }
}

template <unsigned floats>
void write_track_values(RowPage& page, unsigned rows, const float* parts, const double* elapsed) {
  const unsigned char* const points = Row(page, 0).cell(track_column::point, 0);
  const unsigned char* const targets = Row(page, 0).cell(row_column::target, 0);
  for (unsigned number = 0; number < rows; ++number) {
    const auto* const point = load<const Polyline::Point*>(points + std::size_t{number} * wide);
    void* const target = load<void*>(targets + std::size_t{number} * wide);
    const float part = parts[number];
    // Above 0 and below 1, in one comparison.
    const bool is_inside = load<std::uint32_t>(parts, number) - 1 < to_bits(1.f) - 1;
    if (point->way == Polyline::Way::straight && is_inside) [[likely]] {
      float values[floats];
      repeat<floats>([&](unsigned i) TWIXT_LAMBDA {
        values[i] = point->value[i] + (point[1].value[i] - point->value[i]) * part;
      });
      repeat<floats>([&](unsigned i) TWIXT_LAMBDA { save(target, i, values[i]); });
    } else if (point->way == Polyline::Way::held || elapsed[number] == 0) {
      std::memcpy(target, point->value, floats * sizeof(float));
    } else {
      const Polyline& line = *Row(page, number).get<const Polyline*>(track_column::polyline);
      interpolate_floats(target, point->value, point[1].value, floats, line.ease_of(*point)(part));
    }
  }
}

}  // namespace

Placement place_motion_row(Tables& tables, RowOwner owner, const MotionView& motion, const Playhead& head,
                           Ticks time, Stretch& stretch) {
  if (float_count(motion.layout) == 0) return Placement::unsuited;
  if (motion.ops->polyline)
    return place_track(tables, owner, motion.ops->polyline(motion.motion), motion.layout, head, time,
                       stretch);
  if (!motion.ops->view || head.velocity() != 1 || time >= row_time_limit) return Placement::unsuited;
  stretch.last = row_time_limit - 1;
  static constexpr std::array by_floats{place_spring_row<1>, place_spring_row<2>, place_spring_row<3>,
                                        place_spring_row<4>};
  return by_floats[float_count(motion.layout) - 1](tables, owner, motion.ops->view(motion.motion),
                                                   plus(head.anchor, -head.base));
}

// In three passes, so that no row waits for its own division.
void sweep_tracks(const Kernels& kernels, RowPage& page, unsigned rows, Ticks now) {
  const RowShape shape = page.table->shape;
  alignas(64) double elapsed[most_page_rows];
  alignas(64) double durations[most_page_rows];
  alignas(64) float parts[most_page_rows];
  (shape.job == RowJob::rated_track ? advance_cursors<true> : advance_cursors<false>)(page, rows, now,
                                                                                      elapsed, durations);
  for (unsigned number = rows; number % rows_a_vector != 0; ++number) elapsed[number] = durations[number] = 1;
  kernels.divide(elapsed, durations, rows, parts);
  static constexpr std::array by_floats{write_track_values<1>, write_track_values<2>, write_track_values<3>,
                                        write_track_values<4>};
  by_floats[float_count(shape.layout) - 1](page, rows, parts, elapsed);
}

}  // namespace twixt::detail
