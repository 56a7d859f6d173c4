#pragma once

// The one source of every kernel, over an instruction set `Simd`; see lanes/scalar.hpp.

#include <cstring>
#include <utility>

#include "kernels/kernels.hpp"
#include "lanes/blends.hpp"
#include "lanes/curves.hpp"

namespace twixt::detail {

// The rows of one block that a kernel takes at a time.
template <class Simd, unsigned id>
struct Step {
  using F = typename Simd::Floats;
  using D = typename Simd::Doubles;
  static constexpr unsigned width = Simd::width;
  static constexpr Shape shape = shape_of(id);

  const unsigned char* wides;
  const unsigned char* narrows;
  unsigned rows;

  TWIXT_INLINE F floats(unsigned column) const { return Simd::load_floats(narrows + column * narrow_bytes); }

  TWIXT_INLINE D doubles(unsigned column, unsigned half) const {
    return Simd::load_doubles(wides + column * wide_bytes + half * sizeof(D));
  }

  // Fills a struct that is nothing but lanes from consecutive columns.
  template <class Lanes>
  TWIXT_INLINE Lanes gather(unsigned column) const {
    Lanes lanes;
    auto* bytes = reinterpret_cast<unsigned char*>(&lanes);
    for (unsigned i = 0; i < sizeof lanes / sizeof(F); ++i) {
      Simd::store(bytes + i * sizeof(F), floats(column + i));
    }
    return lanes;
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

  template <unsigned count>
  TWIXT_INLINE void store(const F (&values)[count]) const {
    float lanes[count][width];
    for (unsigned i = 0; i < count; ++i) Simd::store(lanes[i], values[i]);
    const auto store_row = [&](unsigned row) TWIXT_LAMBDA {
      unsigned char* target = nullptr;
      std::memcpy(&target, wides + wide::target * wide_bytes + row * sizeof(double), sizeof target);
      for (unsigned i = 0; i < count; ++i)
        std::memcpy(target + i * sizeof(float), &lanes[i][row], sizeof(float));
    };
    if (rows == width) {
      [&]<unsigned... row>(std::integer_sequence<unsigned, row...>)
          TWIXT_LAMBDA { (store_row(row), ...); }(std::make_integer_sequence<unsigned, width>{});
    } else {
      for (unsigned row = 0; row < rows; ++row) store_row(row);
    }
  }
};

template <class Simd, unsigned id>
TWIXT_LANE typename Simd::Floats eased_values(const Step<Simd, id>& step, double now) {
  using F = typename Simd::Floats;
  constexpr auto curve = static_cast<Curve>(id % table::curves);
  const F progress = step.rounded([&](unsigned half) TWIXT_LAMBDA {
    auto ticks = now - step.doubles(wide::start, half);
    if constexpr (id >= table::rated) {
      ticks = ((ticks * step.doubles(wide::rate, half) + double_rounder) - double_rounder) +
              step.doubles(wide::offset, half);
    }
    return ticks * step.doubles(wide::per_tick, half);
  });
  F weight;
  if constexpr (curve == Curve::bezier) {
    weight = bezier_curve(progress, step.floats(narrow::bezier), step.floats(narrow::bezier + 1),
                          step.floats(narrow::bezier + 2), step.floats(narrow::bezier + 3));
  } else {
    weight = named_curve<curve>(progress);
  }
  return lerp(step.floats(narrow::from), step.floats(narrow::to), weight);
}

template <class Simd, unsigned id>
TWIXT_LANE void spring_step(const Step<Simd, id>& step, double now) {
  using F = typename Simd::Floats;
  constexpr unsigned count = (id - table::creeping) % 4 + 1;
  const auto ticks = [&](unsigned half) TWIXT_LAMBDA { return now - step.doubles(wide::start, half); };
  const F seconds = step.rounded([&](unsigned half) TWIXT_LAMBDA { return ticks(half) * seconds_per_tick; });
  LaneResponse<F> response;
  if constexpr (id >= table::swinging) {
    const F turns = step.rounded([&](unsigned half) TWIXT_LAMBDA {
      const auto all = ticks(half) * step.doubles(wide::per_tick, half);
      return all - ((all + double_rounder) - double_rounder);
    });
    response = swinging_response(seconds, turns, step.floats(narrow::decay), step.floats(narrow::spread));
  } else {
    response = creeping_response(seconds, step.floats(narrow::decay), step.floats(narrow::spread));
  }
  F values[count];
  for (unsigned i = 0; i < count; ++i) {
    values[i] = step.rounded([&](unsigned half) TWIXT_LAMBDA {
      return Simd::half(step.floats(narrow::rest + i), half) +
             (step.doubles(wide::state + 2 * i, half) * Simd::half(response.displacement, half) +
              step.doubles(wide::state + 2 * i + 1, half) * Simd::half(response.velocity, half));
    });
  }
  step.store(values);
}

template <class Simd, unsigned id>
TWIXT_LANE void mix_step(const Step<Simd, id>& step) {
  using F = typename Simd::Floats;
  constexpr unsigned count = id < table::color ? id - table::vec2 + 2 : 4;
  const F weight = step.floats(narrow::input);
  F values[count];
  if constexpr (id == table::color) {
    blend(step.template gather<ColorPair<F>>(narrow::ends), weight, values);
  } else if constexpr (id == table::quat) {
    blend(step.template gather<QuatPair<F>>(narrow::ends), weight, values);
  } else {
    for (unsigned i = 0; i < count; ++i) {
      values[i] = lerp(step.floats(narrow::ends + i), step.floats(narrow::ends + count + i), weight);
    }
  }
  step.store(values);
}

template <class Simd, unsigned id>
static void sweep(const Page* page, [[maybe_unused]] double now) {
  using Rows = Step<Simd, id>;
  for (; page != nullptr; page = page->next) {
    const unsigned rows = page->rows;
    unsigned char* const run = id < table::rated ? page->run : nullptr;
    for (unsigned row = 0; row < rows; row += Rows::width) {
      const unsigned char* block = page->data + std::size_t{row / block_rows} * Rows::shape.block_bytes;
      const unsigned first = Rows::width == block_rows ? 0 : row % block_rows;
      if (first == 0) prefetch_next<Rows::shape.block_bytes>(*page, block, run != nullptr);
      const Rows step{block + first * sizeof(double),
                      block + Rows::shape.wide_columns * wide_bytes + first * sizeof(float),
                      rows - row < Rows::width ? rows - row : Rows::width};
      if constexpr (id < table::creeping) {
        const typename Simd::Floats values[] = {eased_values(step, now)};
        if (run && step.rows == Rows::width) {
          Simd::store(run + row * sizeof(float), values[0]);
        } else {
          step.store(values);
        }
      } else if constexpr (id < table::vec2) {
        spring_step(step, now);
      } else {
        mix_step(step);
      }
    }
  }
}

[[maybe_unused]] static std::uint64_t plain_due_mask(const std::int64_t* times, std::int64_t limit) {
  std::uint64_t mask = 0;
  for (unsigned i = due_batch; i-- > 0;) mask = mask * 2 + (times[i] <= limit ? 1 : 0);
  return mask;
}

template <class Simd>
static constexpr Kernels make_kernels(std::uint64_t (*due_mask)(const std::int64_t*, std::int64_t)) {
  return [&]<unsigned... id>(std::integer_sequence<unsigned, id...>) {
    return Kernels{{&sweep<Simd, id>...}, due_mask};
  }(std::make_integer_sequence<unsigned, table::setters>{});
}

}  // namespace twixt::detail
