// Writes every row's value, table by table and page by page.

#include <algorithm>

#include "lanes/lane_math.hpp"
#include "playback/rows/formats.hpp"
#include "playback/rows/mixers.hpp"
#include "playback/rows/motion_rows.hpp"
#include "playback/rows/tables.hpp"
#include "values/ease_data.hpp"

namespace twixt::detail {

namespace {

// A table with fewer is most likely in the caches, and so is what its rows touch.
constexpr unsigned many_rows = 1024;

struct PageView {
  RowPage& page;
  unsigned rows;

  TWIXT_INLINE Columns from(unsigned column) const {
    return {Row(page, 0).cell(column, 0), page.capacity, rows, page.bytes_to_next()};
  }
  TWIXT_INLINE Destinations targets(std::size_t offset = 0) const {
    return {from(row_column::target).cells, offset};
  }
  TWIXT_INLINE Destinations float_targets(unsigned char* run) const {
    return {targets().targets, 0, run, run ? rows / rows_a_vector * rows_a_vector : 0};
  }
};

// The rows that the user's code adds on the way already hold their values.
template <class Visit>
TWIXT_INLINE void for_each_page(const Table& table, Visit visit) {
  const RowPage* const last = table.last;
  const unsigned last_rows = last->rows;
  for (RowPage* page = table.first;; page = page->next) {
    prefetch_any(page->next);
    visit(PageView{*page, page == last ? last_rows : page->rows});
    if (page == last) return;
  }
}

// The CPU cannot guess targets that lie far apart, and overlaps few stores.
TWIXT_INLINE void prefetch_targets(const Table& table, const PageView& view) {
  constexpr std::uintptr_t far_apart = 256;
  if (table.capacity < many_rows) return;
  const unsigned char* const targets = view.targets().targets;
  const auto target = [targets](std::size_t row) { return load<const void*>(targets + row * wide); };
  const std::uintptr_t way =
      reinterpret_cast<std::uintptr_t>(target(view.rows - 1)) - reinterpret_cast<std::uintptr_t>(target(0));
  for (unsigned first = 0; way >= view.rows * far_apart && first < view.rows; first += rows_a_vector)
    repeat<rows_a_vector>([&](unsigned row) TWIXT_LAMBDA { prefetch(target(first + row)); });
}

// For the curves that have no kernel.
void ease_one_by_one(const PageView& view, Curve curve, unsigned parameters, float* progress) {
  for (unsigned number = 0; number < view.rows; ++number) {
    // The curve of a hole may have been freed with its animation.
    if (Row(view.page, number).get<OutputId>(row_column::output) >= hole_tag) continue;
    std::uint32_t cells[TweenColumns::parameter_cells];
    for (unsigned i = 0; i < std::size(cells); ++i)
      cells[i] = Row(view.page, number).get<std::uint32_t>(parameters + i * narrow);
    const auto data = load<CurveData>(cells);
    progress[number] = eased(borrowed_ease(curve, &data), progress[number], false);
  }
}

TWIXT_INLINE void weigh_page(const Kernels& kernels, const RowShape& shape, const PageView& view,
                             const TweenColumns& columns, double now, float* weights) {
  const auto curve = static_cast<unsigned>(shape.curve);
  const Columns clock = view.from(columns.clock);
  if (shape.clock == RowClock::held) {
    std::memcpy(weights, clock.cells, clock.capacity * narrow);
  } else if (has_steady_kernel(shape)) {
    kernels.weigh[curve](clock, now, weights);
  } else {
    kernels.progress[static_cast<unsigned>(shape.clock)](clock, now, weights);
    if (curve < vector_curves) {
      kernels.ease[curve](view.from(columns.parameters), weights);
    } else {
      ease_one_by_one(view, shape.curve, columns.parameters, weights);
    }
  }
  if (shape.bent) kernels.bend(view.from(columns.bend), weights);
}

void sweep_structs(const Kernels& kernels, const Table& table, double now) {
  const RowShape shape = table.shape;
  const TweenColumns columns(shape);
  struct PartSweep {
    MixKernel mix;  // null for Layout::unlisted
    unsigned column;
  } sweeps[PartList::capacity];
  const std::span<const Part> parts = table.parts();
  RowFormat passed{columns.ends};
  for (std::size_t i = 0; i < parts.size(); add_ends(passed, parts[i++])) {
    const Layout layout = parts[i].layout;
    sweeps[i] = {layout == Layout::unlisted
                     ? nullptr
                     : mixer_for(kernels, layout, static_cast<ColorSpace>(shape.variant)),
                 passed.bytes};
  }
  alignas(64) float weights[most_page_rows];
  for_each_page(table, [&](const PageView& view) TWIXT_LAMBDA {
    prefetch_targets(table, view);
    weigh_page(kernels, shape, view, columns, now, weights);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Columns ends = view.from(sweeps[i].column);
      const Destinations targets = view.targets(parts[i].offset);
      sweeps[i].mix ? sweeps[i].mix(ends, weights, targets)
                    : copy_unlisted(ends, weights, targets, parts[i].size);
    }
  });
}

unsigned skip_setter(const SetterPage&, unsigned row) { return row + 1; }

bool sweeps_before(const Table* a, const Table* b) {
  if (a->key != b->key || a->part_count != b->part_count)
    return std::pair(a->key, a->part_count) < std::pair(b->key, b->part_count);
  return std::memcmp(a->parts().data(), b->parts().data(), a->parts().size_bytes()) < 0;
}

}  // namespace

void Tables::sweep(Ticks now, const Owners& owners, FirstException& thrown) {
  new_colors_.finish();
  if (holes_ > 0 || any_empty_) close_holes(Closing::many);
  if (!std::exchange(sorted_, true)) std::sort(tables_.begin(), tables_.end(), sweeps_before);

  struct Sweeping {
    Tables& tables;
    ~Sweeping() {
      tables.sweeping_ = false;
      tables.calling_page_ = tables.removed_row_ = none;
      if (Table* const table = tables.holes_ > 0 ? tables.followers() : nullptr; table && table->first)
        tables.close_holes(*table);
    }
  } const sweeping{*this};
  sweeping_ = true;
  // The tables that the user's code adds on the way already hold their values.
  const std::size_t count = tables_.size();
  std::size_t number = 0;
  const auto sweep_until = [&](SweepStage last_stage) {
    for (; number < count && tables_[number]->shape.stage <= last_stage; ++number) {
      if (number + 1 < count) prefetch(tables_[number + 1]->first);
      sweep_table(*tables_[number], now, owners, thrown);
    }
  };
  sweep_until(SweepStage::owners);
  calling_page_ = none;
  owners.before_followers(owners.context, thrown);
  sweep_until(SweepStage::followers);
}

inline void Tables::sweep_floats(const Table& table, double now) const {
  const auto kernel = kernels_.weigh_and_mix[static_cast<unsigned>(table.shape.curve)];
  for_each_page(table, [&](const PageView& view) TWIXT_LAMBDA {
    kernel(view.from(row_column::rest), now, view.float_targets(pages_[view.page.id].run));
  });
}

void Tables::sweep_values(const Table& table, double now) const {
  const RowShape shape = table.shape;
  const TweenColumns columns(shape);
  const MixKernel mix = mixer_for(kernels_, shape.layout, static_cast<ColorSpace>(shape.variant));
  alignas(64) float weights[most_page_rows];
  for_each_page(table, [&](const PageView& view) TWIXT_LAMBDA {
    prefetch_targets(table, view);
    weigh_page(kernels_, shape, view, columns, now, weights);
    mix(view.from(columns.ends), weights,
        shape.layout == Layout::float1 ? view.float_targets(pages_[view.page.id].run) : view.targets());
  });
}

inline void Tables::sweep_table(const Table& table, Ticks now, const Owners& owners, FirstException& thrown) {
  const RowShape& shape = table.shape;
  if (table.is_one_pass) return sweep_floats(table, static_cast<double>(now));
  if (shape.job != RowJob::mix) return sweep_others(table, now, owners, thrown);
  if (shape.layout == Layout::other) return sweep_structs(kernels_, table, static_cast<double>(now));
  sweep_values(table, static_cast<double>(now));
}

TWIXT_NO_INLINE void Tables::sweep_others(const Table& table, Ticks now, const Owners& owners,
                                          FirstException& thrown) {
  const RowShape& shape = table.shape;
  const auto clock = static_cast<double>(now);
  switch (shape.job) {
    case RowJob::creeping:
    case RowJob::swinging:
      return for_each_page(table, [&](const PageView& view) {
        kernels_.spring[shape.job == RowJob::swinging][float_count(shape.layout) - 1](
            view.from(row_column::rest), clock, view.targets());
      });
    case RowJob::track:
    case RowJob::rated_track:
      return for_each_page(table,
                           [&](const PageView& view) { sweep_tracks(kernels_, view.page, view.rows, now); });
    case RowJob::owner:
      return for_each_page(
          table, [&](const PageView& view) { call_owners(view.page, view.rows, nullptr, owners, thrown); });
    default: return sweep_callers(table, clock, owners, thrown);
  }
}

// Tweens that a kernel weighs, and that a setter or their owner writes.
void Tables::sweep_callers(const Table& table, double now, const Owners& owners, FirstException& thrown) {
  const RowShape shape = table.shape;
  const TweenColumns columns(shape);
  alignas(64) float weights[most_page_rows];
  for_each_page(table, [&](const PageView& view) {
    RowPage& page = view.page;
    // Each weight turns into its setter's value.
    const Destinations values{nullptr, 0, reinterpret_cast<unsigned char*>(weights), most_page_rows};
    if (takes_one_pass(shape)) {
      kernels_.weigh_and_mix[static_cast<unsigned>(shape.curve)](view.from(columns.clock), now, values);
    } else {
      weigh_page(kernels_, shape, view, columns, now, weights);
      if (shape.job == RowJob::weight) return call_owners(page, view.rows, weights, owners, thrown);
      kernels_.floats[0](view.from(columns.ends), weights, values);
    }
    const SetterPage setters{view.from(setter_column::loop).cells, std::size_t{page.capacity} * wide, weights,
                             view.rows, &calling_number_};
    calling_page_ = page.id << number_bits;
    for (unsigned number = 0; number < view.rows;) {
      const auto loop = Row(page, number).get<SetterLoop>(setter_column::loop);
      if (!thrown.attempt([&] { number = loop(setters, number); })) number = calling_number_ + 1;
    }
  });
}

void Tables::call_owners(RowPage& page, unsigned rows, const float* weights, const Owners& owners,
                         FirstException& thrown) {
  const auto output_at = [&](unsigned number) { return Row(page, number).get<OutputId>(row_column::output); };
  // A record is fetched some rows ahead, then what it points to, and then what its options do.
  constexpr unsigned record_lead = 12;
  constexpr unsigned parts_lead = 6;
  constexpr unsigned options_lead = 3;
  const auto record_at = [&](unsigned number) {
    return number < rows && output_at(number) < hole_tag ? &records_[output_at(number)] : nullptr;
  };
  const auto prefetch_for = [&](unsigned number) TWIXT_LAMBDA {
    if (const Record* record = record_at(number + record_lead)) prefetch_bytes(record, sizeof(Record));
    if (const Record* record = record_at(number + parts_lead)) {
      prefetch_any(record->target);
      prefetch_any(record->options, 2 * Arena::cache_line);
      if (record->is(Flag::holds_memory)) owners.prefetch(owners.context, *record);
    }
    if (const Record* record = record_at(number + options_lead)) {
      prefetch_any(record->offset());
      prefetch_any(record->get_or<Option::setter>(nullptr));
    }
  };
  const bool is_large = page.table->capacity >= many_rows;
  calling_page_ = page.id << number_bits;
  for (unsigned number = 0; number < rows; ++number) {
    if (is_large) prefetch_for(number);
    if (output_at(number) >= hole_tag) continue;
    calling_number_ = number;
    thrown.attempt([&] {
      owners.write(owners.context, records_[output_at(number)], weights ? weights + number : nullptr);
    });
  }
}

// The row may yet be reached by the sweep in progress.
void Tables::silence(RowId place) {
  const Row row = row_at(place);
  if (entry_of(place).table->shape.job == RowJob::setter) row.set(setter_column::loop, &skip_setter);
  if (calling_page_ != none && place == calling_page_ + calling_number_) {
    removed_row_ = place;
    removed_output_ = row.get<OutputId>(row_column::output);
  }
}

bool Tables::is_calling(OutputId id) const {
  if (calling_page_ == none) return false;
  const RowId place = calling_page_ + calling_number_;
  return id == (place == removed_row_ ? removed_output_ : row_at(place).get<OutputId>(row_column::output));
}

}  // namespace twixt::detail
