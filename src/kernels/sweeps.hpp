#pragma once

// The one source of every kernel, over an instruction set `Simd`; see lanes/scalar.hpp.

#include <twixt/detail/arithmetic.hpp>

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

  TWIXT_INLINE const unsigned char* cell(unsigned column, unsigned size) const {
    return page.cells + column * page.capacity + first * size;
  }
  TWIXT_INLINE F floats(unsigned column) const { return Simd::load_floats(cell(column, narrow)); }
  TWIXT_INLINE D doubles(unsigned column, unsigned half) const {
    return Simd::load_doubles(cell(column, wide) + half * sizeof(D));
  }

  // Fetches these rows' share of some columns of the next page. Those lie in one piece, so one address
  // serves.
  template <unsigned bytes>
  TWIXT_INLINE void fetch_ahead(const unsigned char* columns) const {
    constexpr unsigned line = 64;
    if (width != rows_a_vector && first % rows_a_vector != 0) return;
    repeat<(bytes * rows_a_vector + line - 1) / line>([&](unsigned i) TWIXT_LAMBDA {
      prefetch(columns + first * bytes, page.ahead + std::size_t{i} * line);
    });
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

  TWIXT_INLINE unsigned char* target(const Destinations& to, unsigned row) const {
    unsigned char* address = nullptr;
    std::memcpy(&address, to.targets + (first + row) * wide, sizeof address);
    return address + to.offset;
  }

  // Stores the first `count` of the values for each row.
  template <unsigned count>
  TWIXT_INLINE void store(const Destinations& to, const F (&values)[4]) const {
    fetch_ahead<wide>(to.targets);
    Simd::template store_groups<count>([&](unsigned row) TWIXT_LAMBDA { return target(to, row); }, values);
  }
  // Stores one value for each row, as a T.
  template <class T, class Lane>
  TWIXT_INLINE void store_as(const Destinations& to, const Lane (&values)[width]) const {
    fetch_ahead<wide>(to.targets);
    repeat<width>([&](unsigned row) TWIXT_LAMBDA {
      const auto value = static_cast<T>(values[row]);
      std::memcpy(target(to, row), &value, sizeof value);
    });
  }

  // Fills an array with what `compute(half)` gives.
  template <class Compute>
  TWIXT_LANE void fill(double (&values)[width], Compute compute) {
    repeat<width == 1 ? 1 : 2>([&](unsigned half)
                                   TWIXT_LAMBDA { Simd::store(values + half * (width / 2), compute(half)); });
  }
};

// On the way it fetches the columns from `begin` up to `end` of the next page.
// The page is copied, so that the compiler need not read it again after each store.
template <class Simd, unsigned begin = 0, unsigned end = 0, class Visit>
TWIXT_LANE void for_each_vector(const Columns page, Visit visit) {
  for (std::size_t first = 0; first < page.rows; first += Simd::width) {
    const RowVector<Simd> rows{page, first};
    rows.template fetch_ahead<end - begin>(page.cells + begin * page.capacity);
    visit(rows);
  }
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
    for (std::size_t row = first; row < first + 2 * Simd::width; row += Simd::width)
      RowVector<Simd>{page, row}.template fetch_ahead<4 * narrow>(page.cells);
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
  for_each_vector<Simd, 0, clock_column::steady_end>(clock, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    Simd::store(weights + rows.first, named_curve<curve>(row_progress<Simd, RowClock::steady>(rows, now)));
  });
}

template <class Simd, RowClock kind>
static void progress_kernel(const Columns& clock, double now, float* progress) {
  constexpr unsigned end = kind == RowClock::steady ? clock_column::steady_end : clock_column::end;
  for_each_vector<Simd, 0, end>(clock, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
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
  for_each_vector<Simd, 0, 2 * narrow>(bend, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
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
  if (count == 1 && rows.first < to.run_rows)
    return Simd::store(to.run + rows.first * sizeof(float), values[0]);
  rows.template store<count>(to, values);
}

template <class Simd, unsigned count>
static void floats_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  const Destinations to = destinations;
  for_each_vector<Simd, 0, 2 * count * narrow>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    mix_floats<count>(rows, 0, Simd::load_floats(weights + rows.first), to);
  });
}

template <class Simd, Curve curve>
static void weigh_and_mix_kernel(const Columns& clock, double now, const Destinations& destinations) {
  const Destinations to{destinations.targets, 0, destinations.run, destinations.run_rows};
  constexpr unsigned end = clock_column::steady_end + 2 * narrow;
  for_each_vector<Simd, 0, end>(clock, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const auto weight = named_curve<curve>(row_progress<Simd, RowClock::steady>(rows, now));
    mix_floats<1>(rows, clock_column::steady_end, weight, to);
  });
}

template <class Simd>
static void cone_roots_kernel(float (&channels)[3][rows_a_vector]) {
  for (unsigned first = 0; first < rows_a_vector; first += Simd::width) {
    const auto channel = [&](unsigned i) TWIXT_LAMBDA { return Simd::load_floats(channels[i] + first); };
    typename Simd::Floats roots[3];
    cone_roots(channel(0), channel(1), channel(2), roots);
    repeat<3>([&](unsigned i) TWIXT_LAMBDA { Simd::store(channels[i] + first, roots[i]); });
  }
}

// The columns are the members of a ColorPair. It takes three passes, each short enough for the CPU
// to overlap several of its long chains of arithmetic.
template <class Simd, ColorSpace space>
static void color_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  using F = typename Simd::Floats;
  const Destinations to = destinations;
  alignas(64) float channels[3][most_page_rows];
  for_each_vector<Simd, 8 * narrow, 14 * narrow>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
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
  for_each_vector<Simd, 0, 8 * narrow>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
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
  for_each_vector<Simd, 0, sizeof(QuatPair<float>)>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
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

// The columns are the two ends.
template <class Simd>
static void real_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  const Destinations to = destinations;
  for_each_vector<Simd, 0, 2 * wide>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    double mixed[Simd::width];
    rows.fill(mixed, [&](unsigned half) TWIXT_LAMBDA {
      const auto a = rows.doubles(0, half);
      const auto b = rows.doubles(wide, half);
      const auto t = Simd::half(Simd::load_floats(weights + rows.first), half);
      return select(t == 1.0, b, select((t == 0.0) | (a == b), a, a + (b - a) * t));
    });
    rows.template store_as<double>(to, mixed);
  });
}

// The columns are the members of an AnglePair.
template <class Simd>
static void angle_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  using D = typename Simd::Doubles;
  const Destinations to = destinations;
  for_each_vector<Simd, 0, 3 * wide + narrow>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const auto weight = Simd::load_floats(weights + rows.first);
    const auto low = rows.floats(3 * wide);
    const auto high = upper_bound_of(low);
    double mixed[Simd::width];
    bool is_unsure = false;
    rows.fill(mixed, [&](unsigned half) TWIXT_LAMBDA {
      const D degrees =
          quick_degrees<D>(rows.doubles(0, half), rows.doubles(wide, half), rows.doubles(2 * wide, half),
                           Simd::half(low, half), Simd::half(high, half), Simd::half(weight, half));
      is_unsure |= any_set(degrees != degrees);  // NOLINT(misc-redundant-expression): it finds NaN
      return degrees;
    });
    for (std::size_t lane = 0; is_unsure && lane < Simd::width && rows.first + lane < rows.page.rows;
         ++lane) {
      if (mixed[lane] == mixed[lane]) continue;  // NOLINT(misc-redundant-expression)
      const RowVector<Scalar> one{rows.page, rows.first + lane};
      mixed[lane] = careful_degrees(one.doubles(0, 0), one.doubles(wide, 0), one.doubles(2 * wide, 0),
                                    weights[one.first]);
    }
    rows.template store_as<double>(to, mixed);
  });
}

// For integers of up to 32 bits. The columns are the ranks of the two ends.
template <class Simd, class T>
static void integer_kernel(const Columns& ends, const float* weights, const Destinations& destinations) {
  constexpr std::uint32_t top = UINT32_MAX >> (32 - 8 * sizeof(T));
  constexpr std::uint32_t zero_rank = std::is_signed_v<T> ? top / 2 + 1 : 0;
  const Destinations to = destinations;
  for_each_vector<Simd, 0, 2 * narrow>(ends, [&](const RowVector<Simd>& rows) TWIXT_LAMBDA {
    const unsigned char* const cells[] = {rows.cell(0, narrow), rows.cell(narrow, narrow)};
    typename Simd::Mask is_sure;
    std::uint32_t mixed[Simd::width];
    Simd::store(mixed, quick_ranks<Simd>(Simd::load_ints(cells[0]), Simd::load_ints(cells[1]),
                                         Simd::load_floats(weights + rows.first), top, is_sure) -
                           zero_rank);
    for (std::size_t lane = 0; !all_set(is_sure) && lane < Simd::width && rows.first + lane < rows.page.rows;
         ++lane) {
      if ((lane_bits(is_sure) >> lane & 1) != 0) continue;
      const auto rank = [&](int end) TWIXT_LAMBDA { return Scalar::load_ints(cells[end] + lane * narrow); };
      mixed[lane] = static_cast<std::uint32_t>(
          interpolate_integer(rank(0), rank(1), weights[rows.first + lane], top) - zero_rank);
    }
    rows.template store_as<T>(to, mixed);
  });
}

// In several passes, each short enough for the CPU to overlap many of its long chains of arithmetic.
template <class Simd, bool swings, unsigned count>
static void spring_kernel(const Columns& state, double now, const Destinations& destinations) {
  using F = typename Simd::Floats;
  using Rows = RowVector<Simd>;
  static constexpr SpringColumns column{count};
  const Destinations to = destinations;
  alignas(64) float seconds[most_page_rows];
  alignas(64) float turns[most_page_rows];
  // The response to the first displacement and to the first velocity.
  alignas(64) float responses[2][most_page_rows];
  const auto keep = [&](const Rows& rows, LaneResponse<F> response) TWIXT_LAMBDA {
    Simd::store(responses[0] + rows.first, response.displacement);
    Simd::store(responses[1] + rows.first, response.velocity);
  };
  const auto kept = [&](const Rows& rows) TWIXT_LAMBDA {
    return LaneResponse<F>{Simd::load_floats(responses[0] + rows.first),
                           Simd::load_floats(responses[1] + rows.first)};
  };

  for_each_vector<Simd, 0, column.displacement>(state, [&](const Rows& rows) TWIXT_LAMBDA {
    const auto ticks = [&](unsigned half) TWIXT_LAMBDA { return now - rows.doubles(column.start, half); };
    Simd::store(seconds + rows.first,
                rows.rounded([&](unsigned half) TWIXT_LAMBDA { return ticks(half) * seconds_per_tick; }));
    if constexpr (swings) {
      Simd::store(turns + rows.first, rows.rounded([&](unsigned half) TWIXT_LAMBDA {
        const auto all = ticks(half) * rows.doubles(column.turns, half);
        return all - ((all + double_rounder) - double_rounder);
      }));
    }
  });
  for_each_vector<Simd, column.displacement, column.decay>(state, [&](const Rows& rows) TWIXT_LAMBDA {
    const F spread = rows.floats(column.spread);
    if constexpr (swings) {
      keep(rows, swing_at(Simd::load_floats(turns + rows.first), spread));
    } else {
      keep(rows,
           creeping_response(Simd::load_floats(seconds + rows.first), rows.floats(column.decay), spread));
    }
  });
  if constexpr (swings) {
    for_each_vector<Simd>(state, [&](const Rows& rows) TWIXT_LAMBDA {
      const F decay = rows.floats(column.decay);
      keep(rows, damped(kept(rows), fade(decay * Simd::load_floats(seconds + rows.first)), decay));
    });
  }
  for_each_vector<Simd, column.decay, column.end>(state, [&](const Rows& rows) TWIXT_LAMBDA {
    const F displacement = kept(rows).displacement;
    const F velocity = kept(rows).velocity;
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
      &real_kernel<Simd>,
      &angle_kernel<Simd>,
      {&integer_kernel<Simd, std::int8_t>, &integer_kernel<Simd, std::uint8_t>,
       &integer_kernel<Simd, std::int16_t>, &integer_kernel<Simd, std::uint16_t>,
       &integer_kernel<Simd, std::int32_t>, &integer_kernel<Simd, std::uint32_t>},
      &cone_roots_kernel<Simd>,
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
