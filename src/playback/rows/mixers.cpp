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

// No kernel has lanes of 64 bits.
template <class T>
void mix_long_integers(const Columns& ends, const float* weights, const Destinations& destinations) {
  const Columns page = ends;
  const Destinations to = destinations;
  for (unsigned row = 0; row < page.rows; row += rows_a_vector) {
    for (const unsigned char* cells : {page.cells, page.cells + page.capacity * wide, to.targets})
      prefetch(cells + std::size_t{row} * wide, page.ahead);
  }
  for (unsigned row = 0; row < page.rows; ++row) {
    const std::uint64_t rank = mix_ranks(cell_of<std::uint64_t>(page, 0, row),
                                         cell_of<std::uint64_t>(page, wide, row), weights[row], UINT64_MAX);
    save(target_of(to, row), 0, IntegerKind<T>::unrank(rank));
  }
}

template <class T>
TWIXT_INLINE unsigned set_ranks(const Row& row, unsigned column, const void* from, const void* to) {
  using Cell = std::conditional_t<sizeof(T) == wide, std::uint64_t, std::uint32_t>;
  for (const void* end : {from, to})
    row.set(std::exchange(column, column + sizeof(Cell)),
            static_cast<Cell>(IntegerKind<T>::rank(load<T>(end))));
  return column;
}

// The kernel treats the four components alike, so they are put in the order that they have in memory.
TWIXT_INLINE unsigned set_rotation_ends(const Row& row, unsigned column, unsigned order, const void* from,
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

unsigned set_other_ends(NewColors& colors, const Row& given, unsigned column, const Part& part,
                        const void* from, const void* to, ColorSpace space) {
  const Row row = given.fresh();
  switch (part.layout) {
    case Layout::quat:
      return part.order == Part::xyzw ? set_rotation_ends(row, column, Part::xyzw, from, to)
                                      : set_rotation_ends(row, column, part.order, from, to);
    case Layout::color:
      if (without_turns(space) == ColorSpace::oklab) {
        row.set_narrows(row.set_narrows(column, from, 4), to, 4);
        colors.add(row, column);
      } else {
        const ColorPair<float> pair = make_pair(load<Color>(from), load<Color>(to), without_turns(space));
        row.set_narrows(column, &pair, sizeof pair / narrow);
      }
      return column + sizeof(ColorPair<float>);
    case Layout::angle: {
      const AnglePair pair = make_pair(load<Angle>(from), load<Angle>(to), space);
      for (const double degrees : {pair.from, pair.to, pair.way})
        row.set(std::exchange(column, column + wide), degrees);
      row.set(column, pair.low);
      return column + narrow;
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
    case Layout::int8: return set_ranks<std::int8_t>(row, column, from, to);
    case Layout::uint8: return set_ranks<std::uint8_t>(row, column, from, to);
    case Layout::int16: return set_ranks<std::int16_t>(row, column, from, to);
    case Layout::uint16: return set_ranks<std::uint16_t>(row, column, from, to);
    case Layout::int32: return set_ranks<std::int32_t>(row, column, from, to);
    case Layout::uint32: return set_ranks<std::uint32_t>(row, column, from, to);
    case Layout::int64: return set_ranks<std::int64_t>(row, column, from, to);
    default: return set_ranks<std::uint64_t>(row, column, from, to);
  }
}

MixKernel mixer_for(const Kernels& kernels, Layout layout, ColorSpace space) {
  if (float_count(layout) > 0) return kernels.floats[float_count(layout) - 1];
  switch (layout) {
    case Layout::color: return kernels.color[static_cast<unsigned>(space)];
    case Layout::quat: return kernels.quat;
    case Layout::real: return kernels.real;
    case Layout::angle: return kernels.angle;
    case Layout::int64: return mix_long_integers<std::int64_t>;
    case Layout::uint64: return mix_long_integers<std::uint64_t>;
    default: return kernels.integer[static_cast<unsigned>(layout) - static_cast<unsigned>(Layout::int8)];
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
