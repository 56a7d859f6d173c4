#pragma once

// The memory that the kernels sweep.
//
// A table holds rows that need the same work. It is a list of pages, a page is a run of blocks, and a
// block holds eight rows column by column: first the wide columns (doubles and pointers), then the
// narrow ones (floats).
//
// A frame has two stages. A row of an eased table is a float tween, and writes one float: either the
// user's target, or the weight of a row in a later table. Those later rows do not depend on the ease,
// so a Vec3 or a Color needs one kernel and not one for each curve.

#include <twixt/detail/curve.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

#if defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>
#endif

namespace twixt::detail {

// In the order of the sweep.
namespace table {
inline constexpr unsigned curves = static_cast<unsigned>(Curve::bezier) + 1;
inline constexpr unsigned eased = 0;                  // + the curve
inline constexpr unsigned rated = eased + curves;     // + the curve; for a rate other than 1 or -1
inline constexpr unsigned creeping = rated + curves;  // + the count of floats - 1
inline constexpr unsigned swinging = creeping + 4;    // + the count of floats - 1
inline constexpr unsigned vec2 = swinging + 4;
inline constexpr unsigned vec3 = vec2 + 1;
inline constexpr unsigned vec4 = vec3 + 1;
inline constexpr unsigned color = vec4 + 1;
inline constexpr unsigned quat = color + 1;
// From here on the rows run the user's code, and have no kernel.
inline constexpr unsigned setters = quat + 1;  // + the words in the closure - 1
inline constexpr unsigned general = setters + 3;
inline constexpr unsigned followers = general + 1;
inline constexpr unsigned count = followers + 1;
}  // namespace table

namespace wide {
inline constexpr unsigned target = 0;
inline constexpr unsigned start = 1;     // on the Animator's clock
inline constexpr unsigned per_tick = 2;  // progress, or a spring's turns
inline constexpr unsigned offset = 3;    // rated: ticks into the cycle at `start`
inline constexpr unsigned rate = 4;      // rated
inline constexpr unsigned state = 3;     // springs: a displacement and a velocity for each float
inline constexpr unsigned function = 0;  // setters
inline constexpr unsigned closure = 1;   // setters: a column for each word
}  // namespace wide

namespace narrow {
inline constexpr unsigned from = 0;
inline constexpr unsigned to = 1;
inline constexpr unsigned bezier = 2;  // x1, y1, x2, y2
inline constexpr unsigned decay = 0;
inline constexpr unsigned spread = 1;
inline constexpr unsigned rest = 2;   // springs: the target value
inline constexpr unsigned input = 0;  // second stage: a weight, or a setter's value
inline constexpr unsigned ends = 1;   // second stage: both vectors, a ColorPair or a QuatPair
}  // namespace narrow

inline constexpr unsigned block_rows = 8;
inline constexpr std::size_t wide_bytes = std::size_t{8} * block_rows;
inline constexpr std::size_t narrow_bytes = std::size_t{4} * block_rows;
inline constexpr unsigned row_bits = 8;

struct alignas(64) Page {
  // Fifteen blocks of float tweens. With the header it is an odd number of cache lines, so that the
  // first blocks of many pages do not compete for one set of the cache.
  static constexpr std::size_t capacity = 4352;

  Page* next;
  Page* previous;
  std::uint32_t id;
  std::uint32_t table;
  std::uint32_t rows;
  // If not null, the rows of this eased table write consecutive floats from here, as those of an array
  // do. A kernel then stores whole vectors, and never reads the column of targets.
  unsigned char* run;
  // The blocks, and after them the slot that owns each row.
  alignas(64) unsigned char data[capacity];
};

static inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(address);
  // Without a side effect, GCC deletes the calls to a function that does nothing but prefetch.
  __asm__ volatile("");
#elif defined(_M_X64) || defined(_M_IX86)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

static inline void prefetch_bytes(const void* first, std::size_t size) {
  for (std::size_t offset = 0; offset < size; offset += alignof(Page))
    prefetch(static_cast<const char*>(first) + offset);
}

// Called for each block of a sweep, this fetches the same block of the next page. The CPU would not
// guess it, since a page may lie anywhere and its columns are read out of order.
template <unsigned block_bytes>
static inline void prefetch_next(const Page& page, const unsigned char* block, bool skip_targets = false) {
  if (!page.next) return;
  if (block == page.data) prefetch(page.next);
  const unsigned char* ahead = page.next->data + (block - page.data);
  if (!skip_targets) prefetch(ahead);
  // Unrolled: the loop of prefetch_bytes shows in the time of the cheapest kernels.
  [&]<unsigned... line>(std::integer_sequence<unsigned, line...>) {
    (prefetch(ahead + (line + 1) * alignof(Page)), ...);
  }(std::make_integer_sequence<unsigned, (block_bytes - 1) / alignof(Page)>{});
}

struct Shape {
  unsigned wide_columns;
  unsigned narrow_columns;
  unsigned block_bytes;
  unsigned page_rows;
  unsigned owners_offset;
};

static constexpr Shape shape_of(unsigned id) {
  unsigned wide_columns = 0;
  unsigned narrow_columns = 1;
  if (id < table::creeping) {
    wide_columns = id < table::rated ? 3 : 5;
    narrow_columns = id % table::curves == static_cast<unsigned>(Curve::bezier) ? 6 : 2;
  } else if (id < table::vec2) {
    const unsigned floats = (id - table::creeping) % 4 + 1;
    wide_columns = wide::state + 2 * floats;
    narrow_columns = narrow::rest + floats;
  } else if (id < table::setters) {
    wide_columns = 1;
    narrow_columns += id == table::color ? 14 : id == table::quat ? 17 : 2 * (id - table::vec2 + 2);
  } else if (id < table::general) {
    wide_columns = wide::closure + (id - table::setters + 1);
  }
  const auto bytes = static_cast<unsigned>(wide_columns * wide_bytes + narrow_columns * narrow_bytes);
  const auto fit = static_cast<unsigned>(Page::capacity / (bytes + narrow_bytes));
  const unsigned most = (1U << row_bits) / block_rows;
  const unsigned blocks = fit < most ? fit : most;
  return {wide_columns, narrow_columns, bytes, blocks * block_rows, blocks * bytes};
}

}  // namespace twixt::detail
