#pragma once

// A row writes one output's value in each sweep, as a function of the Animator's clock. A table holds rows
// that need the same work, in pages; see kernels/columns.hpp.

#include <twixt/detail/parts.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

#include "kernels/columns.hpp"
#include "playback/store/record.hpp"

namespace twixt::detail {

// A row keeps times in doubles. They are exact while the clock stays below twice this, and no stretch is
// longer than this: about 18 days.
inline constexpr Ticks row_time_limit = Ticks{1} << 50;

constexpr bool fits_a_row(Ticks time) { return static_cast<std::uint64_t>(time) < row_time_limit; }

// Tables are swept in this order. Where targets overlap in part, the later stage has the last word.
enum class SweepStage : unsigned char {
  floats,
  springs,
  values,
  sequences,  // timelines, tracks and retargeted tweens
  // From here on, rows run the user's code.
  setters,
  owners,
  // Last, so that they see where the others are in this frame. One may follow another, so their order shows
  // in their values: they share one table, in which a row that is removed gives way to the last at once.
  followers,
};

enum class RowJob : unsigned char {
  mix,          // weighs a tween, mixes each part of its value and stores it
  setter,       // the same for one float, which goes to a setter
  weight,       // weighs a tween, and has its owner write the value
  owner,        // has its owner do all of it
  creeping,     // a spring
  swinging,     //
  track,        // at the Animator's own pace
  rated_track,  //
};

// What the rows of a table have in common.
struct RowShape {
  SweepStage stage;
  RowJob job;
  Layout layout = Layout::other;  // Layout::other stands for a list of parts
  unsigned char variant = 0;      // the ColorSpace, or the words in a setter
  RowClock clock = RowClock::steady;
  Curve curve = Curve::linear;
  bool bent = false;

  // Rises in the order of the sweep.
  TWIXT_INLINE constexpr std::uint32_t key() const {
    const auto bits = [](auto value, unsigned shift)
                          TWIXT_LAMBDA { return static_cast<std::uint32_t>(value) << shift; };
    return bits(stage, 19) | bits(job, 16) | bits(layout, 11) | bits(variant, 9) | bits(bent, 8) |
           bits(clock, 6) | bits(curve, 0);
  }
  static constexpr RowShape from_key(std::uint32_t key) {
    return {static_cast<SweepStage>(key >> 19),
            static_cast<RowJob>(key >> 16 & 7),
            static_cast<Layout>(key >> 11 & 31),
            static_cast<unsigned char>(key >> 9 & 3),
            static_cast<RowClock>(key >> 6 & 3),
            static_cast<Curve>(key & 63),
            (key >> 8 & 1) != 0};
  }
  constexpr bool has_targets() const {
    return job != RowJob::setter && job != RowJob::weight && job != RowJob::owner;
  }
  TWIXT_INLINE constexpr bool has_parameters() const { return curve >= Curve::first_unnamed; }
};

// Every row begins with its output, and most go on with their target. The rest depends on the job.
namespace row_column {
inline constexpr unsigned output = 0;
inline constexpr unsigned target = output + narrow;
inline constexpr unsigned rest = target + wide;
}  // namespace row_column

// The columns of a row, as they are laid down one after another.
struct RowFormat {
  static constexpr unsigned most_bytes = 256;

  unsigned bytes = 0;
  std::uint64_t wide_columns = 0;  // a bit for each column's offset, in narrow cells

  constexpr void add(unsigned cell, unsigned count = 1) {
    for (; count > 0; --count, bytes += cell) {
      if (cell == wide && bytes < most_bytes) wide_columns |= std::uint64_t{1} << bytes / narrow;
    }
  }
  constexpr unsigned cell_at(unsigned column) const {
    return narrow << (wide_columns >> column / narrow & 1);
  }
};

struct Table;

struct alignas(64) RowPage {
  RowPage* next;
  RowPage* previous;
  Table* table;
  std::uint32_t id;
  std::uint32_t rows;
  std::uint32_t capacity;

  unsigned char* cells() { return reinterpret_cast<unsigned char*>(this + 1); }
  // See Columns::ahead.
  std::uintptr_t bytes_to_next() const {
    return next ? reinterpret_cast<std::uintptr_t>(next) - reinterpret_cast<std::uintptr_t>(this) : 0;
  }
};

struct Table {
  std::uint32_t key;
  RowId first_hole;  // the newest; see Tables
  RowPage* last;
  RowPage* first;
  Table* next_in_bucket;
  const ValueOps* type;  // null unless it has parts
  RowFormat format;
  std::uint32_t capacity;  // of all its pages
  std::uint32_t holes;
  double standstill;  // as a row's per_tick, it keeps the row at its start
  RowShape shape;
  unsigned char part_count;  // the parts follow, if the layout is Layout::other
  bool is_one_pass;          // see Kernels::weigh_and_mix
  bool has_mute_holes;       // a sweep may go through them

  std::span<const Part> parts() const { return {reinterpret_cast<const Part*>(this + 1), part_count}; }
};

// One row, to be filled in. It is good until the tables next change.
class Row {
 public:
  // No row.
  Row() = default;
  TWIXT_INLINE Row(unsigned char* cells, std::size_t capacity, std::size_t number)
      : cells_(cells), capacity_(capacity), number_(number) {}
  TWIXT_INLINE Row(RowPage& page, unsigned number) : Row(page.cells(), page.capacity, number) {}

  TWIXT_INLINE explicit operator bool() const { return cells_ != nullptr; }

  // A copy for a call that is not inlined. This one's address then stays unknown, and it can live in
  // registers.
  TWIXT_INLINE Row fresh() const { return {cells_, capacity_, number_}; }

  TWIXT_INLINE std::size_t capacity() const { return capacity_; }
  TWIXT_INLINE unsigned char* cell(unsigned column, unsigned size) const {
    return cells_ + column * capacity_ + number_ * size;
  }
  // A pointer takes a wide cell on every machine.
  template <class T>
  TWIXT_INLINE void set(unsigned column, T value) const {
    std::memcpy(cell(column, cell_for<T>), &value, sizeof value);  // NOLINT(bugprone-sizeof-expression)
  }
  template <class T>
  TWIXT_INLINE T get(unsigned column) const {
    T value;
    std::memcpy(&value, cell(column, cell_for<T>), sizeof value);  // NOLINT(bugprone-sizeof-expression)
    return value;
  }
  // Spreads bytes over consecutive narrow columns, and gives the column after them.
  TWIXT_INLINE unsigned set_narrows(unsigned column, const void* bytes, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i, column += narrow) set(column, load<std::uint32_t>(bytes, i));
    return column;
  }

 private:
  template <class T>
  static constexpr unsigned cell_for =
      std::is_pointer_v<T> ? wide : sizeof(T);  // NOLINT(bugprone-sizeof-expression)

  unsigned char* cells_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t number_ = 0;
};

// An output that wants a row, and the address that the row is to write.
struct RowOwner {
  OutputId id;
  Output& output;
  void* destination = nullptr;
};

// The times, in a motion's own, from `first` to `last` inclusive.
struct Stretch {
  Ticks first = -never;
  Ticks last = never;
};

constexpr bool holds(Stretch stretch, Ticks time) { return time >= stretch.first && time <= stretch.last; }
constexpr Stretch overlap(Stretch a, Stretch b) {
  return {std::max(a.first, b.first), std::min(a.last, b.last)};
}

// What came of asking for a row.
enum class Placement : unsigned char {
  placed,
  unsuited,  // no kernel gives these values, so the animation must write them itself
  out_of_memory,
};

}  // namespace twixt::detail
