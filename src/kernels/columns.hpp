#pragma once

// The memory that the kernels sweep: a page of rows, stored column by column.
//
// A cell is narrow (4 bytes) or wide (8). A column is named by its offset in a row, as if the row were a
// struct; it starts at that offset times the page's capacity.

#include <cstddef>
#include <cstdint>

namespace twixt::detail {

inline constexpr unsigned narrow = 4;
inline constexpr unsigned wide = 8;

// A page's capacity is a multiple of this, so a kernel takes whole vectors, even past its last row.
inline constexpr unsigned rows_a_vector = 8;
inline constexpr unsigned most_page_rows = 256;

// Some neighbouring columns of one page. Offsets count from the first of them.
struct Columns {
  const unsigned char* cells;
  std::size_t capacity;
  unsigned rows;
  // From a cell to the same cell of the next page, which the CPU cannot guess and so must be told to fetch.
  std::uintptr_t ahead;
};

// Where the values of a page's rows go.
struct Destinations {
  // A wide column of addresses. Past the last row, they are of memory that nothing reads.
  const unsigned char* targets;
  std::size_t offset;  // from each address, for a member of a struct
  // The first `run_rows`, which are whole vectors, write consecutive floats from `run`, as those of an array
  // do. For them a kernel never reads `targets`.
  unsigned char* run = nullptr;
  unsigned run_rows = 0;
};

// How a row turns the Animator's clock into its progress. The ticks are exact in doubles.
enum class RowClock : unsigned char {
  steady,   // (now - start) * per_tick
  rated,    // (round((now - start) * rate) + offset) * per_tick
  divided,  // the same ticks, over a length that stands in the column of per_tick
  held,     // no progress: the first column is its weight, narrow
};

namespace clock_column {
inline constexpr unsigned start = 0;
inline constexpr unsigned per_tick = start + wide;
inline constexpr unsigned offset = per_tick + wide;
inline constexpr unsigned rate = offset + wide;
inline constexpr unsigned steady_end = offset;
inline constexpr unsigned end = rate + wide;
}  // namespace clock_column

// For a spring of so many floats. Each float has its own displacement, velocity and rest, one after another.
struct SpringColumns {
  unsigned floats;
  unsigned start = 0;
  unsigned turns = start + wide;
  unsigned displacement = turns + wide;
  unsigned velocity = displacement + floats * wide;  // the first narrow one
  unsigned decay = velocity + floats * narrow;
  unsigned spread = decay + narrow;
  unsigned rest = spread + narrow;
  unsigned end = rest + floats * narrow;
};

}  // namespace twixt::detail
