#include "playback/rows/tables.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "playback/rows/formats.hpp"

namespace twixt::detail {

namespace {

constexpr unsigned least_added_rows = 24;
// The built-in types and the curves make fewer shapes than this.
constexpr std::size_t built_in_shapes = 640;

// But for a table's first, a page is a power of two, so that one table's pages serve another.
std::size_t page_bytes(const Table& table, std::size_t capacity) {
  const std::size_t bytes = sizeof(RowPage) + capacity * table.format.bytes;
  if (capacity > rows_a_vector) return std::bit_ceil(bytes);
  return (bytes + alignof(RowPage) - 1) / alignof(RowPage) * alignof(RowPage);
}

// The rows in a page of at least that size.
unsigned rows_in(const Table& table, std::size_t bytes) {
  bytes = std::max(bytes, page_bytes(table, least_added_rows));
  const auto rows = static_cast<unsigned>((bytes - sizeof(RowPage)) / table.format.bytes);
  return std::min(rows / rows_a_vector * rows_a_vector, most_page_rows);
}

unsigned small_capacity(const Table& table) { return rows_in(table, 2048); }

// A large page spreads its own costs over more rows, and is used once its empty half is a small part of the
// table.
unsigned next_capacity(const Table& table) {
  const unsigned large = rows_in(table, 8192);
  if (table.capacity >= 6 * large) return large;
  return table.capacity == 0 ? rows_a_vector : small_capacity(table);
}

bool may_keep_holes(const Table& table) {
  constexpr unsigned few = 6;
  const std::uint32_t rows = table.capacity - (table.last->capacity - table.last->rows);
  // A hole costs each sweep what a row does, which for floats is little.
  const std::uint32_t share = float_count(table.shape.layout) != 0 ? rows / 8 : rows / 32;
  return table.has_mute_holes && table.holes <= std::min(few + share, rows / 2);
}

void copy_row(const RowFormat& format, const Row& to, const Row& from) {
  // Run by run of columns of one width.
  const auto copy = [&]<class Cell>(unsigned& column, unsigned end, Cell) TWIXT_LAMBDA {
    unsigned char* out = to.cell(column, sizeof(Cell));
    const unsigned char* in = from.cell(column, sizeof(Cell));
    for (; column < end; column += sizeof(Cell)) {
      save(out, 0, load<Cell>(in));
      out += to.capacity() * sizeof(Cell);
      in += from.capacity() * sizeof(Cell);
    }
  };
  const unsigned bytes = format.bytes;
  const std::uint64_t wide_columns = format.wide_columns;
  const auto next_in = [bytes](std::uint64_t columns, unsigned column) {
    return std::min(bytes,
                    column + narrow * static_cast<unsigned>(std::countr_zero(columns >> column / narrow)));
  };
  for (unsigned column = 0; column < bytes;) {
    copy(column, next_in(wide_columns, column), std::uint32_t{});
    if (column < bytes) copy(column, next_in(~(wide_columns | wide_columns << 1), column), std::uint64_t{});
  }
}

}  // namespace

bool Tables::reserve(std::size_t rows) {
  // Rates and holds make further shapes of each.
  const std::size_t tables = std::min(rows, 4 * built_in_shapes);
  return tables_.reserve(tables_.size() + tables) &&
         pages_.reserve(pages_.size() + 2 * tables + rows / least_added_rows);
}

std::size_t Tables::arena_bytes_for(std::size_t rows) {
  constexpr std::size_t longest_row =
      152;  // a Quat under a Bézier curve and a rate, with its share of a page
  constexpr std::size_t first_page = 1200;  // with its table
  constexpr std::size_t spare_rows = 320;   // for each row of a table whose pages are still small
  return rows * longest_row + std::min(rows, built_in_shapes) * first_page +
         std::min(rows, built_in_shapes * 2 * rows_a_vector) * spare_rows;
}

Table* Tables::add_table(const RowShape& shape, const Members& members) {
  const std::span<const Part> parts = members.parts;
  void* const block =
      tables_.reserve(tables_.size() + 1) ? arena_.allocate(sizeof(Table) + parts.size_bytes()) : nullptr;
  if (!block) return nullptr;
  Table*& bucket = buckets_[bucket_of(shape.key())];
  const RowFormat format = format_of(shape, parts);
  bucket = ::new (block)
      Table{.key = shape.key(),
            .first_hole = none,
            .last = nullptr,
            .first = nullptr,
            .next_in_bucket = bucket,
            .type = members.type,
            .format = format,
            .capacity = 0,
            .holes = 0,
            .standstill = shape.clock == RowClock::divided ? std::numeric_limits<double>::infinity() : 0,
            .shape = shape,
            .part_count = static_cast<unsigned char>(parts.size()),
            .is_one_pass = shape.job == RowJob::mix && takes_one_pass(shape),
            .has_mute_holes = shape.job == RowJob::mix && shape.clock != RowClock::held};
  std::copy(parts.begin(), parts.end(), reinterpret_cast<Part*>(bucket + 1));
  tables_.push(bucket);
  sorted_ = false;
  return bucket;
}

void Tables::remove_table(Table& table) {
  Table** link = &buckets_[bucket_of(table.key)];
  while (*link != &table) link = &(*link)->next_in_bucket;
  *link = table.next_in_bucket;
  arena_.release(&table, sizeof table + table.parts().size_bytes());
}

// Its rows are zero and write nowhere, since kernels go past the last. It has no id and is in no list yet.
RowPage* Tables::allocate_page(Table& table, unsigned capacity) {
  void* const block = arena_.allocate(page_bytes(table, capacity));
  if (!block) return nullptr;
  table.capacity += capacity;
  std::memset(block, 0, page_bytes(table, capacity));
  RowPage& page = *::new (block) RowPage{nullptr, nullptr, &table, 0, 0, capacity};
  if (table.shape.has_targets()) {
    const Row first(page, 0);
    for (std::size_t number = 0; number < capacity; ++number)
      save(first.cell(row_column::target, 0) + number * wide, 0, static_cast<void*>(nowhere_));
  }
  return &page;
}

void Tables::release_page(RowPage& page) {
  page.table->capacity -= page.capacity;
  arena_.release(&page, page_bytes(*page.table, page.capacity));
}

RowPage* Tables::make_room(RowShape shape, const Members& given) {
  // The parts may be those of a table that is about to go.
  Part parts[PartList::capacity];
  const Members members{given.type, {parts, std::copy(given.parts.begin(), given.parts.end(), parts)}};
  // The holes of other tables are memory too, and no sweep may come to close them.
  constexpr std::size_t most_holes = 16;
  if (!sweeping_ && holes_ > most_holes + tables_.size() + records_.taken() / 8) close_holes(Closing::all);

  Table* table = find(shape.key(), members.type);
  // Tables that have been emptied give way before the list grows.
  if (!table && !sweeping_ && holes_ > 0 && tables_.size() == tables_.capacity()) close_holes(Closing::all);
  if (!table) table = add_table(shape, members);
  if (!table) return nullptr;
  RowPage* const last = table->last;
  // A small table is one page, which is moved to a larger one as it fills.
  const unsigned rows = next_capacity(*table);
  const bool moves = last && last == table->first && last->capacity < small_capacity(*table) && !sweeping_;
  const bool has_id = moves || first_free_page_ != none ||
                      (pages_.size() < (hole_tag >> number_bits) - 1 && pages_.reserve(pages_.size() + 1));
  RowPage* const page = has_id ? allocate_page(*table, rows) : nullptr;
  if (!page) {
    any_empty_ = true;
    return nullptr;
  }

  const RowFormat& format = table->format;
  if (moves) {
    new_colors_.finish();
    page->id = last->id;
    page->rows = last->rows;
    for (unsigned column = 0; column < format.bytes; column += format.cell_at(column)) {
      std::memcpy(Row(*page, 0).cell(column, 0), Row(*last, 0).cell(column, 0),
                  std::size_t{last->rows} * format.cell_at(column));
    }
    release_page(*last);
  } else if (first_free_page_ != none) {
    page->id = std::exchange(first_free_page_, pages_[first_free_page_].next_free);
  } else {
    page->id = static_cast<std::uint32_t>(pages_.size());
    pages_.push({});
  }
  unsigned char wide_count = 0;
  for (unsigned column = narrow; column < format.bytes && format.cell_at(column) == wide; column += wide)
    ++wide_count;
  PageEntry& entry = pages_[page->id];
  entry = {page,
           table,
           entry.run,
           none,
           static_cast<std::uint16_t>(rows),
           wide_count,
           static_cast<unsigned char>(format.bytes / narrow)};
  page->previous = moves ? nullptr : last;
  (page->previous ? last->next : table->first) = table->last = page;
  return page;
}

// Each hole takes the table's last row.
void Tables::close_holes(Table& table) {
  new_colors_.finish();
  holes_ -= std::exchange(table.holes, 0);
  RowPage* const old_last = table.last;
  RowPage* last = old_last;
  const auto last_row = [&] { return Row(*last, last->rows - 1); };
  const bool has_targets = table.shape.has_targets();
  const auto drop_last_row = [&] {
    if (has_targets) last_row().set(row_column::target, static_cast<void*>(nowhere_));
    if (--last->rows == 0) last = last->previous;
  };
  for (RowId place = std::exchange(table.first_hole, none); place != none;) {
    const RowId hole = std::exchange(place, next_hole(row_at(place).get<OutputId>(row_column::output)));
    if (place != none) prefetch_row(place);
    while (last && last_row().get<OutputId>(row_column::output) >= hole_tag) drop_last_row();
    if (!last || number_of(hole) >= entry_of(hole).page->rows) continue;
    copy_row(table.format, row_at(hole), last_row());
    records_.output(last_row().get<OutputId>(row_column::output)).row = hole;
    entry_of(hole).run = nullptr;
    drop_last_row();
  }
  for (RowPage* page = old_last; page != last;) {
    RowPage& empty = *std::exchange(page, page->previous);
    pages_[empty.id].next_free = std::exchange(first_free_page_, empty.id);
    release_page(empty);
  }
  table.last = last;
  (last ? last->next : table.first) = nullptr;
  any_empty_ = any_empty_ || !last;
}

void Tables::close_holes(Closing which) {
  std::size_t kept = 0;
  for (Table* const table : tables_) {
    if (table->holes > 0 && (which == Closing::all || !may_keep_holes(*table))) close_holes(*table);
    if (table->first) {
      tables_[kept++] = table;
    } else {
      remove_table(*table);
    }
  }
  tables_.set_size(kept);
  any_empty_ = false;
}

void Tables::transfer(StateCopier& copier) {
  tables_.transfer(copier);
  pages_.transfer(copier);
  copier(first_free_page_);
  copier(holes_);
  copier(sorted_);
  copier(any_empty_);
  copier(buckets_);
  new_colors_.transfer(copier);
}

}  // namespace twixt::detail
