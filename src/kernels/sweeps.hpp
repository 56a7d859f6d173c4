#pragma once

// The one source of every kernel, over an instruction set `Simd`; see lanes/scalar.hpp.

#include <cstring>
#include <utility>

#include "kernels/kernels.hpp"
#include "lanes/blends.hpp"
#include "lanes/curves.hpp"
#include "lanes/twice.hpp"
#include "support/prefetch.hpp"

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
      for (unsigned row = 0; row < width && first + row < page.rows; ++row) store_row(row);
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

// The columns are x1, y1, x2 and y2.
template <class Simd>
static void bezier_kernel(const Columns& parameters, float* progress) {
  using F = typename Simd::Floats;
  const Columns page = parameters;
  for (std::size_t first = 0; first < page.rows; first += (Simd::width == 1 ? 1 : 2) * Simd::width) {
    const auto read = [&](auto column) TWIXT_LAMBDA {
      if constexpr (Simd::width == 1) {
        return column(first);
      } else {
        return Twice<F>(column(first), column(first + Simd::width < page.rows ? first + Simd::width : first));
      }
    };
    const auto point = [&](unsigned number) TWIXT_LAMBDA {
      return read([&](std::size_t row)
                      TWIXT_LAMBDA { return RowVector<Simd>{page, row}.floats(number * narrow); });
    };
    // Only the stale rows past a page's last are out of range, where the solver would be slow.
    const auto part = between(
        read([&](std::size_t row) TWIXT_LAMBDA { return Simd::load_floats(progress + row); }), 0.f, 1.f);
    const auto weight = bezier_curve(part, point(0), point(1), point(2), point(3));
    if constexpr (Simd::width == 1) {
      progress[first] = weight;
    } else {
      Simd::store(progress + first, weight.first);
      Simd::store(progress + first + Simd::width, weight.second);
    }
  }
}

template <class Simd, Curve curve>
static void weigh_kernel(const Columns& clock, double now, float* weights) {
  for_each_vector<Simd>(clock, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    Simd::store(weights + rows.first, named_curve<curve>(row_progress<Simd, RowClock::steady>(rows, now)));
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
    Simd::store(progress + rows.first, named_curve<curve>(Simd::load_floats(progress + rows.first)));
  });
}

template <class Simd>
static void bend_kernel(const Columns& bend, float* weights) {
  for_each_vector<Simd>(bend, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    Simd::store(weights + rows.first,
                (Simd::load_floats(weights + rows.first) - rows.floats(0)) / rows.floats(narrow));
  });
}

template <class Simd>
static void divide_kernel(const double* dividends, const double* divisors, unsigned count, float* quotients) {
  for (unsigned first = 0; first < count; first += Simd::width) {
    Simd::store(quotients + first, RowVector<Simd>::rounded([&](unsigned half) TWIXT_LAMBDA {
                  const unsigned item = first + half * (Simd::width / 2);
                  return Simd::load_doubles(dividends + item) / Simd::load_doubles(divisors + item);
                }));
  }
}

template <unsigned count, class Simd>
TWIXT_LANE void mix_floats(const RowVector<Simd>& rows, unsigned ends, typename Simd::Floats weight,
                           const Destinations& to) {
  typename Simd::Floats values[4]{};
  repeat<count>([&](unsigned i) TWIXT_LAMBDA {
    values[i] = lerp(rows.floats(ends + i * narrow), rows.floats(ends + (count + i) * narrow), weight);
  });
  if (count > 1 || !to.run) return rows.template store<count>(to, values);
  unsigned char* const run = to.run + rows.first * sizeof(float);
  if (rows.first + Simd::width <= rows.page.rows) return Simd::store(run, values[0]);
  float last[Simd::width];
  Simd::store(last, values[0]);
  for (unsigned row = 0; row < Simd::width && rows.first + row < rows.page.rows; ++row)
    std::memcpy(run + row * sizeof(float), &last[row], sizeof(float));
}

template <class Simd, unsigned count>
static void floats_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  const Destinations to = destinations;
  for_each_vector<Simd>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    mix_floats<count>(rows, 0, Simd::load_floats(weights + rows.first), to);
  });
}

template <class Simd, Curve curve>
static void weigh_and_mix_kernel(const Columns& clock, double now, const Destinations& destinations) {
  const Destinations to{destinations.targets, 0, destinations.run};
  for_each_vector<Simd>(clock, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const auto weight = named_curve<curve>(row_progress<Simd, RowClock::steady>(rows, now));
    mix_floats<1>(rows, clock_column::steady_end, weight, to);
  });
}

// The columns are the members of a ColorPair. It takes three passes, each short enough for the CPU
// to overlap several of its long chains of arithmetic.
template <class Simd, ColorSpace space>
static void color_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  using F = typename Simd::Floats;
  const Destinations to = destinations;
  alignas(64) float channels[3][most_page_rows];
  for_each_vector<Simd>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    F from[3];
    F end[3];
    F mixed[3];
    rows.gather(from, 8 * narrow);
    rows.gather(end, 11 * narrow);
    const F share = color_share(rows.floats(3 * narrow), rows.floats(7 * narrow),
                                Simd::load_floats(weights + rows.first));
    mix_in_space<space>(from, end, share, mixed);
    repeat<3>([&](unsigned i) TWIXT_LAMBDA { Simd::store(channels[i] + rows.first, mixed[i]); });
  });
  if constexpr (space != ColorSpace::srgb) {
    for_each_vector<Simd>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
      repeat<3>([&](unsigned i) TWIXT_LAMBDA {
        Simd::store(channels[i] + rows.first, encode_srgb(Simd::load_floats(channels[i] + rows.first)));
      });
    });
  }
  for_each_vector<Simd>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    F from[4];
    F end[4];
    F values[4];
    rows.gather(from, 0);
    rows.gather(end, 4 * narrow);
    repeat<3>([&](unsigned i) TWIXT_LAMBDA { values[i] = Simd::load_floats(channels[i] + rows.first); });
    finish_color(from, end, Simd::load_floats(weights + rows.first), values);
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

// The columns are the members of an AnglePair.
template <class Simd>
static void angle_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  using D = typename Simd::Doubles;
  const Destinations to = destinations;
  alignas(64) double mixed[most_page_rows];
  for_each_vector<Simd>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const auto weight = Simd::load_floats(weights + rows.first);
    const auto low = rows.floats(3 * wide);
    const auto high = rows.floats(3 * wide + narrow);
    repeat<Simd::width == 1 ? 1 : 2>([&](unsigned half) TWIXT_LAMBDA {
      const D from = rows.doubles(0, half);
      Simd::store(mixed + rows.first + half * (Simd::width / 2),
                  quick_degrees<D>(from, rows.doubles(wide, half), rows.doubles(2 * wide, half),
                                   Simd::half(low, half), Simd::half(high, half), Simd::half(weight, half)));
    });
    prefetch(to.targets + rows.first * wide, rows.page.ahead);
  });
  const unsigned count = ends.rows;
  for (std::size_t row = 0; row < count; ++row) {
    double degrees = mixed[row];
    if (!(degrees == degrees))
        [[unlikely]] {  // NOLINT(misc-redundant-expression): std::isnan is an inline function
      const RowVector<Scalar> one{ends, row};
      degrees =
          careful_degrees(one.doubles(0, 0), one.doubles(wide, 0), one.doubles(2 * wide, 0), weights[row]);
    }
    unsigned char* target = nullptr;
    std::memcpy(&target, to.targets + row * wide, sizeof target);
    std::memcpy(target + to.offset, &degrees, sizeof degrees);
  }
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
      const F first_velocity = rows.floats(column.velocity + i * narrow);
      values[i] = rows.rounded([&](unsigned half) TWIXT_LAMBDA {
        return Simd::half(rest, half) +
               (rows.doubles(column.displacement + i * wide, half) * Simd::half(displacement, half) +
                Simd::half(first_velocity, half) * Simd::half(velocity, half));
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
      {&weigh_and_mix_kernel<Simd, static_cast<Curve>(curve)>...},
      {&progress_kernel<Simd, RowClock::steady>, &progress_kernel<Simd, RowClock::rated>,
       &progress_kernel<Simd, RowClock::divided>},
      {&ease_kernel<Simd, static_cast<Curve>(curve)>..., &bezier_kernel<Simd>},
      &bend_kernel<Simd>,
      &divide_kernel<Simd>,
      {&floats_kernel<Simd, 1>, &floats_kernel<Simd, 2>, &floats_kernel<Simd, 3>, &floats_kernel<Simd, 4>},
      {&color_kernel<Simd, ColorSpace::oklab>, &color_kernel<Simd, ColorSpace::srgb>,
       &color_kernel<Simd, ColorSpace::linear_rgb>},
      &quat_kernel<Simd>,
      &angle_kernel<Simd>,
      {{&spring_kernel<Simd, false, 1>, &spring_kernel<Simd, false, 2>, &spring_kernel<Simd, false, 3>,
        &spring_kernel<Simd, false, 4>},
       {&spring_kernel<Simd, true, 1>, &spring_kernel<Simd, true, 2>, &spring_kernel<Simd, true, 3>,
        &spring_kernel<Simd, true, 4>}},
      due_mask};
}

template <class Simd>
static constexpr Kernels make_kernels(std::uint64_t (*due_mask)(const std::int64_t*, std::int64_t)) {
  return make_kernels<Simd>(due_mask, std::make_integer_sequence<unsigned, named_curve_kernels>{});
}

}  // namespace twixt::detail
