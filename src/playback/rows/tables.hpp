#pragma once

#include <span>

#include "kernels/kernels.hpp"
#include "playback/memory/arena.hpp"
#include "playback/rows/new_colors.hpp"
#include "playback/rows/table.hpp"
#include "playback/store/first_exception.hpp"
#include "playback/store/records.hpp"

namespace twixt::detail {

// A hole has the next hole, with this bit set, in place of its output.
inline constexpr OutputId hole_tag = OutputId{1} << 31;

// All tables. One is made when a row of its shape is first needed, and goes when it is empty.
//
// Removing a row leaves a hole, which the next new row of that table takes. Before a sweep the holes that are
// left are closed, unless they are few and the table's holes are mute, since new rows will soon take them.
// During a sweep no row moves and no hole is filled, whatever the user's code does.
class Tables {
 public:
  // How the sweep has an animation write its own value. `weight` is null for RowJob::owner.
  struct Owners {
    void (*write)(void* context, Record& record, const float* weight);
    // Called some rows before that, if the record has Flag::holds_memory.
    void (*prefetch)(void* context, const Record& record);
    // Called once, when all rows but those of followers have been swept.
    void (*before_followers)(void* context, FirstException& thrown);
    void* context;
  };

  // Of a type with no layout of its own.
  struct Members {
    const ValueOps* type;
    std::span<const Part> parts;
  };

  Tables(const Heap& heap, Arena& arena, const Records& records, const Kernels& kernels)
      : kernels_(kernels), arena_(arena), records_(records), tables_(heap), pages_(heap) {}

  // Makes room in the lists for that many more rows of built-in tweens, whatever their shapes.
  bool reserve(std::size_t rows);
  // What their pages may take from the arena.
  static std::size_t arena_bytes_for(std::size_t rows);

  const Kernels& kernels() const { return kernels_; }
  NewColors& new_colors() { return new_colors_; }
  bool empty() const { return tables_.empty(); }

  // Gives an output a row of this shape in place of any that it has, for the caller to fill in from
  // row_column::rest on. For want of memory it gives no row, and the output has none.
  TWIXT_INLINE Row place(RowOwner owner, RowShape shape, Members members = {}) {
    const std::uint32_t key = shape.key();
    Table* const table = find(key, members.type);
    RowId place = owner.output.row;
    if (place != none && (entry_of(place).table != table || sweeping_)) {
      remove(owner.output);
      place = none;
    }
    const bool takes_hole = place == none && table && table->first_hole != none && !sweeping_;
    if (takes_hole) {
      place = table->first_hole;
    } else if (place == none) {
      place = append(table, key, Members(members), owner.destination);
      if (place == none) return {};
    }
    PageEntry& entry = entry_of(place);
    const Row row = entry.row(place);
    if (takes_hole) {
      table->first_hole = next_hole(row.get<OutputId>(row_column::output));
      if (table->first_hole != none) prefetch_row(table->first_hole);
      --holes_;
      --table->holes;
    }
    owner.output.row = place;
    if (shape.has_targets()) entry.set_target(place, owner.destination);
    row.set(row_column::output, owner.id);
    return row.fresh();
  }
  // Null if there is none.
  TWIXT_INLINE Table* find(std::uint32_t key, const ValueOps* type) const {
    Table* table = buckets_[bucket_of(key)];
    while (table && (table->key != key || (type && table->type != type))) table = table->next_in_bucket;
    return table;
  }
  TWIXT_INLINE const RowShape& shape_of(const Output& output) const {
    return entry_of(output.row).table->shape;
  }
  // Calls `visit(output)` for the followers, in the order of the sweep. None may be in progress.
  template <class Visit>
  void for_each_follower(Visit visit) const {
    const Table* const table = followers();
    for (RowPage* page = table ? table->first : nullptr; page; page = page->next) {
      for (unsigned number = 0; number < page->rows; ++number)
        visit(Row(*page, number).get<OutputId>(row_column::output));
    }
  }
  TWIXT_INLINE std::span<const Part> parts_of(const Output& output) const {
    return entry_of(output.row).table->parts();
  }
  TWIXT_INLINE Row row_of(const Output& output) const { return row_at(output.row); }

  // Has any row of the output write to another address.
  void redirect(const Output& output, void* destination) const {
    if (output.row != none && shape_of(output).has_targets())
      entry_of(output.row).set_target(output.row, destination);
  }

  // Does nothing if it has none.
  TWIXT_INLINE void remove(Output& output) {
    const RowId place = std::exchange(output.row, none);
    if (place == none) return;
    if (sweeping_) [[unlikely]]
      silence(place);
    PageEntry& entry = entry_of(place);
    Table& table = *entry.table;
    const Row row = entry.row(place);
    row.set(row_column::output, std::exchange(table.first_hole, place) | hole_tag);
    if (table.has_mute_holes) {
      // It stands at its start, and writes where no one looks.
      row.set(row_column::target, static_cast<void*>(nowhere_));
      row.set(row_column::rest + clock_column::per_tick, table.standstill);
      entry.run = nullptr;
    }
    ++holes_;
    ++table.holes;
    if (table.key == followers_key && !sweeping_) [[unlikely]]
      close_holes(table);
  }

  TWIXT_INLINE void prefetch_row(RowId place) const {
    // Every sweep goes through the rows, so this many stay in the caches.
    constexpr std::size_t cached_rows = 16384;
    if (records_.used() <= cached_rows) return;
    const PageEntry& entry = entry_of(place);
    const std::size_t number = number_of(place);
    const std::size_t column = std::size_t{entry.capacity} * narrow;
    const unsigned char* const cells = entry.page->cells();
    const auto fetch = [&](std::size_t offset, std::size_t cell)
                           TWIXT_LAMBDA { prefetch(cells, offset * column + number * cell); };
    // Most rows begin with a narrow cell and three wide ones, and end with two narrow ones. Those need no
    // loop, and a wrong guess does no harm.
    constexpr std::size_t first_other = 7;
    const std::size_t end = entry.narrows_a_row;
    fetch(0, narrow);
    for (const std::size_t offset : {1U, 3U, 5U}) fetch(offset, wide);
    if (end < first_other + 2) return;
    fetch(end - 2, narrow);
    fetch(end - 1, narrow);
    for (std::size_t offset = first_other; offset < end - 2; ++offset) {
      const bool is_wide = offset <= 2 * std::size_t{entry.wide_count};
      fetch(offset, is_wide ? wide : narrow);
      offset += is_wide ? 1 : 0;
    }
  }

  // Writes the value of every row. A setter that throws holds up no other.
  void sweep(Ticks now, const Owners& owners, FirstException& thrown);
  // True while the sweep is calling this output's setter, or having its owner write it.
  bool is_calling(OutputId id) const;
  // Its record has been freed, so another may take its number before its setter returns.
  void forget(OutputId id) {
    if (removed_output_ == id) removed_output_ = none;
  }

  void transfer(StateCopier& copier);

 private:
  static constexpr unsigned number_bits = 8;
  static constexpr std::size_t bucket_count = 64;
  static constexpr std::uint32_t followers_key = RowShape{SweepStage::followers, RowJob::owner}.key();

  TWIXT_INLINE static RowId next_hole(OutputId cell) { return cell == none ? none : cell - hole_tag; }
  TWIXT_INLINE static unsigned number_of(RowId place) { return place & ((1U << number_bits) - 1); }
  // The curves of one type all fall into different buckets.
  TWIXT_INLINE static std::size_t bucket_of(std::uint32_t key) {
    return (key + ((key >> 6) * 0x9e3779b1U >> 26)) % bucket_count;
  }

  // All that placing and removing a row need to know of its page. The pages' own heads lie so far apart, and
  // at such even steps, that few of them stay in the caches.
  struct PageEntry {
    RowPage* page;
    Table* table;
    unsigned char* run;  // see Destinations
    std::uint32_t next_free;
    std::uint16_t capacity;
    unsigned char wide_count;  // how many wide columns follow the first, before the next narrow one
    unsigned char narrows_a_row;

    TWIXT_INLINE Row row(RowId place) const { return {page->cells(), capacity, number_of(place)}; }
    TWIXT_INLINE void set_target(RowId place, void* target) {
      const auto first = reinterpret_cast<std::uintptr_t>(target) - number_of(place) * sizeof(float);
      const Row own = row(place);
      if (first != reinterpret_cast<std::uintptr_t>(run)) run = nullptr;
      own.set(row_column::target, target);
    }
  };

  TWIXT_INLINE PageEntry& entry_of(RowId place) const { return pages_[place >> number_bits]; }
  TWIXT_INLINE Row row_at(RowId place) const { return entry_of(place).row(place); }

  Table* followers() const { return find(followers_key, nullptr); }

  // A new row after the last of a table, which may be null as yet. None for want of memory.
  TWIXT_INLINE RowId append(Table* table, std::uint32_t key, Members members, void* target) {
    RowPage* page = table ? table->last : nullptr;
    if (!page || page->rows == page->capacity) [[unlikely]] {
      page = make_room(RowShape::from_key(key), Members(members));
      if (!page) return none;
      if (page->rows == 0) pages_[page->id].run = static_cast<unsigned char*>(target);
    }
    return page->id << number_bits | page->rows++;
  }
  // A last page with room for one more row, or null.
  RowPage* make_room(RowShape shape, const Members& given);
  Table* add_table(const RowShape& shape, const Members& members);
  void remove_table(Table& table);
  RowPage* allocate_page(Table& table, unsigned capacity);
  void release_page(RowPage& page);
  enum class Closing : unsigned char { all, many };
  void close_holes(Closing which);
  void close_holes(Table& table);

  // sweep.cpp
  void silence(RowId place);
  TWIXT_INLINE void sweep_table(const Table& table, Ticks now, const Owners& owners, FirstException& thrown);
  TWIXT_INLINE void sweep_floats(const Table& table, double now) const;
  void sweep_values(const Table& table, double now) const;
  void sweep_others(const Table& table, Ticks now, const Owners& owners, FirstException& thrown);
  void sweep_callers(const Table& table, double now, const Owners& owners, FirstException& thrown);
  void call_owners(RowPage& page, unsigned rows, const float* weights, const Owners& owners,
                   FirstException& thrown);

  const Kernels& kernels_;
  Arena& arena_;
  const Records& records_;
  Array<Table*> tables_;
  Array<PageEntry> pages_;  // by id
  std::uint32_t first_free_page_ = none;
  std::size_t holes_ = 0;
  bool sorted_ = true;
  bool any_empty_ = false;
  Table* buckets_[bucket_count]{};
  NewColors new_colors_{kernels_};
  // The target of mute holes, and of what lies past a page's last row. A row holds its value twice.
  alignas(16) unsigned char nowhere_[RowFormat::most_bytes / 2]{};

  // Of the sweep in progress.
  bool sweeping_ = false;
  RowId calling_page_ = none;  // the first row of the page whose rows are being called
  unsigned calling_number_ = 0;
  // The row that is being called and its output, if it has been removed meanwhile.
  RowId removed_row_ = none;
  OutputId removed_output_ = none;
};

}  // namespace twixt::detail
