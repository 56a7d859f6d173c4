#include "playback/rows/mixers.hpp"

#include <algorithm>

#include "support/prefetch.hpp"
#include "values/integers.hpp"
#include "values/pairs.hpp"

namespace twixt::detail {

namespace {

template <class T>
T cell_of(const Columns& page, unsigned column, unsigned row) {
  return load<T>(page.cells + column * page.capacity, row);
}

unsigned char* target_of(const Destinations& to, unsigned row) {
  return load<unsigned char*>(to.targets + std::size_t{row} * wide) + to.offset;
}

// Stores `mix(page, row, weight)` for each row, which reads two wide columns.
template <class Mix>
TWIXT_INLINE void mix_rows(const Columns page, const float* weights, const Destinations to, Mix mix) {
  for (unsigned row = 0; row < page.rows; row += rows_a_vector) {
    repeat<2>([&](unsigned column)
                  TWIXT_LAMBDA { prefetch(page.cells + (column * page.capacity + row) * wide, page.ahead); });
    prefetch(to.targets + std::size_t{row} * wide, page.ahead);
  }
  for (unsigned row = 0; row < page.rows; ++row) save(target_of(to, row), 0, mix(page, row, weights[row]));
}

void mix_reals(const Columns& ends, const float* weights, const Destinations& to) {
  mix_rows(ends, weights, to, [](const Columns& page, unsigned row, float weight) {
    const auto a = cell_of<double>(page, 0, row);
    const auto b = cell_of<double>(page, wide, row);
    return weight == 1 ? b : weight == 0 || a == b ? a : a + (b - a) * static_cast<double>(weight);
  });
}

template <class T>
void mix_integers(const Columns& ends, const float* weights, const Destinations& to) {
  mix_rows(ends, weights, to, [](const Columns& page, unsigned row, float weight) {
    return IntegerKind<T>::unrank(mix_ranks(cell_of<std::uint64_t>(page, 0, row),
                                            cell_of<std::uint64_t>(page, wide, row), weight,
                                            IntegerKind<T>::top));
  });
}

struct IntegerMixer {
  MixKernel mix;
  std::uint64_t (*rank)(const void* value);
};

template <class... T>
constexpr std::array<IntegerMixer, sizeof...(T)> integer_mixers{IntegerMixer{
    &mix_integers<T>, [](const void* value) { return IntegerKind<T>::rank(load<T>(value)); }}...};

const IntegerMixer& integer_mixer(Layout layout) {
  return integer_mixers<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
                        std::int64_t, std::uint64_t>[static_cast<unsigned>(layout) -
                                                     static_cast<unsigned>(Layout::int8)];
}

// The kernel treats the four components alike, so they are put in the order that they have in memory.
unsigned set_rotation_ends(const Row& row, unsigned column, unsigned order, const void* from,
                           const void* to) {
  const auto place = [order](unsigned component) { return order >> 2 * component & 3; };
  const auto read = [&](const void* q) {
    return Quat{load<float>(q, place(0)), load<float>(q, place(1)), load<float>(q, place(2)),
                load<float>(q, place(3))};
  };
  const QuatPair<float> pair = make_pair(read(from), read(to));
  for (const float* components : {pair.from, pair.to, pair.start, pair.across}) {
    for (unsigned i = 0; i < 4; ++i) row.set(column + place(i) * narrow, components[i]);
    column += 4 * narrow;
  }
  row.set(column, pair.turns);
  return column + narrow;
}

}  // namespace

unsigned set_other_ends(const Row& row, unsigned column, Part part, const void* from, const void* to,
                        ColorSpace space) {
  switch (part.layout) {
    case Layout::quat: return set_rotation_ends(row, column, part.order, from, to);
    case Layout::color: {
      const ColorPair<float> pair = make_pair(load<Color>(from), load<Color>(to), without_turns(space));
      return row.set_narrows(column, &pair, sizeof pair / narrow);
    }
    case Layout::angle: {
      const AnglePair pair = make_pair(load<Angle>(from), load<Angle>(to), space);
      for (const double degrees : {pair.from, pair.to, pair.way})
        row.set(std::exchange(column, column + wide), degrees);
      for (const float bound : {pair.low, pair.high}) row.set(std::exchange(column, column + narrow), bound);
      return column;
    }
    case Layout::unlisted:
      for (unsigned done = 0; done < part.size; done += narrow) {
        for (const void* end : {from, to}) {
          std::memcpy(row.cell(std::exchange(column, column + narrow), narrow),
                      static_cast<const char*>(end) + done, std::min(part.size - done, narrow));
        }
      }
      return column;
    case Layout::real:
      row.set(column, load<double>(from));
      row.set(column + wide, load<double>(to));
      return column + 2 * wide;
    default:
      row.set(column, integer_mixer(part.layout).rank(from));
      row.set(column + wide, integer_mixer(part.layout).rank(to));
      return column + 2 * wide;
  }
}

MixKernel mixer_for(const Kernels& kernels, Layout layout, ColorSpace space) {
  if (float_count(layout) > 0) return kernels.floats[float_count(layout) - 1];
  switch (layout) {
    case Layout::color: return kernels.color[static_cast<unsigned>(space)];
    case Layout::quat: return kernels.quat;
    case Layout::real: return mix_reals;
    case Layout::angle: return kernels.angle;
    default: return integer_mixer(layout).mix;
  }
}

void copy_unlisted(const Columns& ends, const float* weights, const Destinations& to, std::size_t size) {
  for (unsigned done = 0; done < size; done += narrow) {
    for (unsigned row = 0; row < ends.rows; ++row) {
      const auto bytes = cell_of<std::uint32_t>(ends, 2 * done + (weights[row] == 1 ? narrow : 0), row);
      unsigned char* const target = target_of(to, row) + done;
      if (size - done >= narrow) {
        save(target, 0, bytes);
      } else {
        for (std::size_t i = 0; i < size - done; ++i) target[i] = load<unsigned char>(&bytes, i);
      }
    }
  }
}

}  // namespace twixt::detail
