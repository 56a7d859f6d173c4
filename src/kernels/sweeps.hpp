#pragma once

// The one source of every kernel, over an instruction set `Simd`; see lanes/scalar.hpp.

#include <cstring>
#include <utility>

#include "kernels/kernels.hpp"
#include "kernels/prefetch.hpp"
#include "lanes/blends.hpp"
#include "lanes/curves.hpp"

namespace twixt::detail {

// The rows that a kernel takes at a time.
template <class Simd>
struct RowVector {
  using F = typename Simd::Floats;
  using D = typename Simd::Doubles;
  static constexpr unsigned width = Simd::width;

  Columns page;
  std::size_t first;

  TWIXT_INLINE F floats(unsigned column) const {
    const unsigned char* const cell = page.cells + column * page.capacity + first * narrow;
    if (width == rows_a_vector || first % rows_a_vector == 0) prefetch(cell, page.ahead);
    return Simd::load_floats(cell);
  }

  TWIXT_INLINE D doubles(unsigned column, unsigned half) const {
    const unsigned char* const cell = page.cells + column * page.capacity + first * wide;
    if (half == 0 && (width == rows_a_vector || first % rows_a_vector == 0)) prefetch(cell, page.ahead);
    return Simd::load_doubles(cell + half * sizeof(D));
  }

  // Fills an array from consecutive narrow columns.
  template <unsigned count>
  TWIXT_INLINE void gather(F (&values)[count], unsigned column) const {
    repeat<count>([&](unsigned i) TWIXT_LAMBDA { values[i] = floats(column + i * narrow); });
  }

  // Rounds to floats what `compute(half)` gives in doubles.
  template <class Compute>
  TWIXT_LANE F rounded(Compute compute) {
    if constexpr (width == 1) {
      return static_cast<float>(compute(0U));
    } else {
      return Simd::join(compute(0U), compute(1U));
    }
  }

  // Stores the first `count` of the values for each row.
  template <unsigned count>
  TWIXT_INLINE void store(const Destinations& to, const F (&values)[4]) const {
    const unsigned char* const targets = to.targets + first * wide;
    if (width == rows_a_vector || first % rows_a_vector == 0) prefetch(targets, page.ahead);
    float rows[width][count == 1 ? 1 : 4];
    if constexpr (count == 1) {
      Simd::store(rows, values[0]);
    } else {
      Simd::store_groups([&](unsigned row) TWIXT_LAMBDA { return rows[row]; }, values);
    }
    const auto store_row = [&](unsigned row) TWIXT_LAMBDA {
      unsigned char* target = nullptr;
      std::memcpy(&target, targets + std::size_t{row} * wide, sizeof target);
      std::memcpy(target + to.offset, rows[row], count * sizeof(float));
    };
    if (first + width <= page.rows) {
      repeat<width>(store_row);
    } else {
      for (unsigned row = 0; first + row < page.rows; ++row) store_row(row);
    }
  }
};

// The page is copied, so that the compiler need not read it again after each store.
template <class Simd, class Visit>
TWIXT_LANE void for_each_vector(const Columns page, Visit visit) {
  for (std::size_t first = 0; first < page.rows; first += Simd::width) visit(RowVector<Simd>{page, first});
}

template <class Simd, RowClock clock>
TWIXT_LANE typename Simd::Floats row_progress(const RowVector<Simd>& rows, double now) {
  return rows.rounded([&](unsigned half) TWIXT_LAMBDA {
    auto ticks = now - rows.doubles(clock_column::start, half);
    if constexpr (clock != RowClock::steady) {
      ticks = ((ticks * rows.doubles(clock_column::rate, half) + double_rounder) - double_rounder) +
              rows.doubles(clock_column::offset, half);
    }
    const auto per_tick = rows.doubles(clock_column::per_tick, half);
    return clock == RowClock::divided ? ticks / per_tick : ticks * per_tick;
  });
}

template <class Simd, Curve curve>
TWIXT_LANE typename Simd::Floats row_weight(const RowVector<Simd>& rows, unsigned parameters,
                                            typename Simd::Floats progress) {
  if constexpr (curve == Curve::bezier) {
    typename Simd::Floats points[4];
    rows.gather(points, parameters);
    // Only the stale rows past a page's last are out of range, where the solver would be slow.
    return bezier_curve(between(progress, 0.f, 1.f), points[0], points[1], points[2], points[3]);
  } else {
    return named_curve<curve>(progress);
  }
}

template <class Simd, Curve curve>
static void weigh_kernel(const Columns& clock, double now, float* weights) {
  for_each_vector<Simd>(clock, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const auto progress = row_progress<Simd, RowClock::steady>(rows, now);
    Simd::store(weights + rows.first, row_weight<Simd, curve>(rows, clock_column::steady_end, progress));
  });
}

template <class Simd, RowClock kind>
static void progress_kernel(const Columns& clock, double now, float* progress) {
  for_each_vector<Simd>(clock, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    Simd::store(progress + rows.first, row_progress<Simd, kind>(rows, now));
  });
}

template <class Simd, Curve curve>
static void ease_kernel(const Columns& parameters, float* progress) {
  for_each_vector<Simd>(parameters, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    Simd::store(progress + rows.first,
                row_weight<Simd, curve>(rows, 0, Simd::load_floats(progress + rows.first)));
  });
}

template <class Simd>
static void bend_kernel(const Columns& bend, float* weights) {
  for_each_vector<Simd>(bend, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    Simd::store(weights + rows.first,
                (Simd::load_floats(weights + rows.first) - rows.floats(0)) / rows.floats(narrow));
  });
}

template <class Simd, unsigned count>
static void floats_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  using F = typename Simd::Floats;
  const Destinations to = destinations;
  for_each_vector<Simd>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const F weight = Simd::load_floats(weights + rows.first);
    F values[4]{};
    repeat<count>([&](unsigned i) TWIXT_LAMBDA {
      values[i] = lerp(rows.floats(i * narrow), rows.floats((count + i) * narrow), weight);
    });
    if (count > 1 || !to.run) return rows.template store<count>(to, values);
    unsigned char* const run = to.run + rows.first * sizeof(float);
    if (rows.first + Simd::width <= rows.page.rows) return Simd::store(run, values[0]);
    float last[Simd::width];
    Simd::store(last, values[0]);
    for (unsigned row = 0; rows.first + row < rows.page.rows; ++row)
      std::memcpy(run + row * sizeof(float), &last[row], sizeof(float));
  });
}

// The columns are the members of a ColorPair.
template <class Simd, ColorSpace space>
static void color_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  using F = typename Simd::Floats;
  const Destinations to = destinations;
  for_each_vector<Simd>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    ColorPair<F> pair;
    rows.gather(pair.from, 0);
    rows.gather(pair.to, 4 * narrow);
    rows.gather(pair.from_in_space, 8 * narrow);
    rows.gather(pair.to_in_space, 11 * narrow);
    F values[4];
    blend<space>(pair, Simd::load_floats(weights + rows.first), values);
    rows.template store<4>(to, values);
  });
}

// The columns are the members of a QuatPair.
template <class Simd>
static void quat_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  using F = typename Simd::Floats;
  const Destinations to = destinations;
  for_each_vector<Simd>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    QuatPair<F> pair;
    rows.gather(pair.from, 0);
    rows.gather(pair.to, 4 * narrow);
    rows.gather(pair.start, 8 * narrow);
    rows.gather(pair.across, 12 * narrow);
    pair.turns = rows.floats(16 * narrow);
    F values[4];
    blend(pair, Simd::load_floats(weights + rows.first), values);
    rows.template store<4>(to, values);
  });
}

// In three passes, each short enough for the CPU to overlap several of its long chains of arithmetic.
template <class Simd, bool swings, unsigned count>
static void spring_kernel(const Columns& state, double now, const Destinations& destinations) {
  using F = typename Simd::Floats;
  static constexpr SpringColumns column{count};
  const Destinations to = destinations;
  // Seconds and turns, and then the response to the first displacement and to the first velocity.
  alignas(64) float first[most_page_rows];
  alignas(64) float second[most_page_rows];
  for_each_vector<Simd>(state, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const auto ticks = [&](unsigned half) TWIXT_LAMBDA { return now - rows.doubles(column.start, half); };
    Simd::store(first + rows.first,
                rows.rounded([&](unsigned half) TWIXT_LAMBDA { return ticks(half) * seconds_per_tick; }));
    if constexpr (swings) {
      Simd::store(second + rows.first, rows.rounded([&](unsigned half) TWIXT_LAMBDA {
        const auto all = ticks(half) * rows.doubles(column.turns, half);
        return all - ((all + double_rounder) - double_rounder);
      }));
    }
  });
  for_each_vector<Simd>(state, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const F seconds = Simd::load_floats(first + rows.first);
    const F decay = rows.floats(column.decay);
    const F spread = rows.floats(column.spread);
    LaneResponse<F> response;
    if constexpr (swings) {
      response = swinging_response(seconds, Simd::load_floats(second + rows.first), decay, spread);
    } else {
      response = creeping_response(seconds, decay, spread);
    }
    Simd::store(first + rows.first, response.displacement);
    Simd::store(second + rows.first, response.velocity);
  });
  for_each_vector<Simd>(state, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const F displacement = Simd::load_floats(first + rows.first);
    const F velocity = Simd::load_floats(second + rows.first);
    F values[4]{};
    repeat<count>([&](unsigned i) TWIXT_LAMBDA {
      const F rest = rows.floats(column.rest + i * narrow);
      values[i] = rows.rounded([&](unsigned half) TWIXT_LAMBDA {
        return Simd::half(rest, half) +
               (rows.doubles(column.displacement + i * wide, half) * Simd::half(displacement, half) +
                rows.doubles(column.velocity + i * wide, half) * Simd::half(velocity, half));
      });
    });
    rows.template store<count>(to, values);
  });
}

[[maybe_unused]] static std::uint64_t scalar_due_mask(const std::int64_t* times, std::int64_t limit) {
  std::uint64_t mask = 0;
  for (unsigned i = due_batch; i-- > 0;) mask = mask * 2 + (times[i] <= limit ? 1 : 0);
  return mask;
}

template <class Simd, unsigned... curve>
static constexpr Kernels make_kernels(std::uint64_t (*due_mask)(const std::int64_t*, std::int64_t),
                                      std::integer_sequence<unsigned, curve...>) {
  return {
      {&weigh_kernel<Simd, static_cast<Curve>(curve)>...},
      {&progress_kernel<Simd, RowClock::steady>, &progress_kernel<Simd, RowClock::rated>,
       &progress_kernel<Simd, RowClock::divided>},
      {&ease_kernel<Simd, static_cast<Curve>(curve)>...},
      &bend_kernel<Simd>,
      {&floats_kernel<Simd, 1>, &floats_kernel<Simd, 2>, &floats_kernel<Simd, 3>, &floats_kernel<Simd, 4>},
      {&color_kernel<Simd, ColorSpace::oklab>, &color_kernel<Simd, ColorSpace::srgb>,
       &color_kernel<Simd, ColorSpace::linear_rgb>},
      &quat_kernel<Simd>,
      {{&spring_kernel<Simd, false, 1>, &spring_kernel<Simd, false, 2>, &spring_kernel<Simd, false, 3>,
        &spring_kernel<Simd, false, 4>},
       {&spring_kernel<Simd, true, 1>, &spring_kernel<Simd, true, 2>, &spring_kernel<Simd, true, 3>,
        &spring_kernel<Simd, true, 4>}},
      due_mask};
}

template <class Simd>
static constexpr Kernels make_kernels(std::uint64_t (*due_mask)(const std::int64_t*, std::int64_t)) {
  return make_kernels<Simd>(due_mask, std::make_integer_sequence<unsigned, vector_curves>{});
}

}  // namespace twixt::detail
