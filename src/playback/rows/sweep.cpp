// Writes every row's value, table by table and page by page.

#include <algorithm>

#include "playback/rows/formats.hpp"
#include "playback/rows/mixers.hpp"
#include "playback/rows/motion_rows.hpp"
#include "playback/rows/tables.hpp"
#include "values/ease_data.hpp"

namespace twixt::detail {

namespace {

struct PageView {
  RowPage& page;
  unsigned rows;
  OutputId first_hole;  // a row whose output is this or above has been removed

  Columns from(unsigned column) const {
    const std::uintptr_t ahead =
        page.next ? reinterpret_cast<std::uintptr_t>(page.next) - reinterpret_cast<std::uintptr_t>(&page) : 0;
    return {Row(page, 0).cell(column, 0), page.capacity, rows, ahead};
  }
  Destinations targets(std::size_t offset = 0) const {
    return {from(row_column::target).cells, offset, nullptr};
  }
};

// For the curves that have no kernel.
void ease_one_by_one(const PageView& view, Curve curve, unsigned parameters, float* progress) {
  for (unsigned number = 0; number < view.rows; ++number) {
    // A setter earlier in this sweep may have ended its animation, and so freed its curve.
    if (Row(view.page, number).get<OutputId>(row_column::output) >= view.first_hole) continue;
    std::uint32_t cells[TweenColumns::parameter_cells];
    for (unsigned i = 0; i < std::size(cells); ++i)
      cells[i] = Row(view.page, number).get<std::uint32_t>(parameters + i * narrow);
    const auto data = load<CurveData>(cells);
    progress[number] = eased(borrowed_ease(curve, &data), progress[number], false);
  }
}

void weigh_page(const Kernels& kernels, const PageView& view, const TweenColumns& columns, double now,
                float* weights) {
  const RowShape& shape = view.page.table->shape;
  const auto curve = static_cast<unsigned>(shape.curve);
  const Columns clock = view.from(columns.clock);
  if (shape.clock == RowClock::held) {
    std::memcpy(weights, clock.cells, clock.capacity * narrow);
  } else if (shape.clock == RowClock::steady && curve < named_curve_kernels) {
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

void mix_page(const Kernels& kernels, const PageView& view, unsigned column, const float* weights) {
  const Table& table = *view.page.table;
  const auto space = static_cast<ColorSpace>(table.shape.variant);
  if (table.shape.layout != Layout::other) {
    Destinations targets = view.targets();
    if (table.shape.layout == Layout::float1) targets.run = view.page.run;
    return mixer_for(kernels, table.shape.layout, space)(view.from(column), weights, targets);
  }
  RowFormat passed{column};
  for (const Part part : table.parts()) {
    if (part.layout == Layout::unlisted) {
      copy_unlisted(view.from(passed.bytes), weights, view.targets(part.offset), part.size);
    } else {
      mixer_for(kernels, part.layout, space)(view.from(passed.bytes), weights, view.targets(part.offset));
    }
    add_ends(passed, part);
  }
}

unsigned skip_setter(const SetterPage&, unsigned row) { return row + 1; }

bool sweeps_before(const Table* a, const Table* b) {
  if (a->key != b->key || a->part_count != b->part_count)
    return std::pair(a->key, a->part_count) < std::pair(b->key, b->part_count);
  return std::memcmp(a->parts().data(), b->parts().data(), a->parts().size_bytes()) < 0;
}

}  // namespace

void Tables::sweep(Ticks now, Owners owners) {
  if (holes_ > 0 || any_empty_) close_holes();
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
  FirstException thrown;
  // The tables and rows that the user's code adds on the way already hold their values.
  const std::size_t count = tables_.size();
  std::size_t number = 0;
  const auto sweep_until = [&](SweepStage last_stage) {
    for (; number < count && tables_[number]->shape.stage <= last_stage; ++number) {
      const Table& table = *tables_[number];
      const RowPage* const last = table.last;
      const unsigned last_rows = last->rows;
      if (number + 1 < count) prefetch(tables_[number + 1]->first);
      for (RowPage* page = table.first;; page = page->next) {
        if (page->next) prefetch(page->next);
        sweep_page(*page, page == last ? last_rows : page->rows, now, owners, thrown);
        if (page == last) break;
      }
    }
  };
  sweep_until(SweepStage::owners);
  calling_page_ = none;
  owners.before_followers(owners.context, thrown);
  sweep_until(SweepStage::followers);
  thrown.rethrow();
}

void Tables::sweep_page(RowPage& page, unsigned rows, Ticks now, Owners owners, FirstException& thrown) {
  const Kernels& kernels = kernels_;
  const RowShape shape = page.table->shape;
  const PageView view{page, rows, hole_tag};
  switch (shape.job) {
    case RowJob::owner: return call_owners(page, rows, nullptr, owners, thrown);
    case RowJob::creeping:
    case RowJob::swinging:
      return kernels.spring[shape.job == RowJob::swinging][float_count(shape.layout) - 1](
          view.from(row_column::rest), static_cast<double>(now), view.targets());
    case RowJob::track:
    case RowJob::rated_track: return sweep_tracks(kernels, page, rows, now);
    default: break;
  }

  alignas(64) float weights[most_page_rows];
  const TweenColumns columns(shape);
  weigh_page(kernels, view, columns, static_cast<double>(now), weights);
  if (shape.job == RowJob::mix) return mix_page(kernels, view, columns.ends, weights);
  if (shape.job == RowJob::weight) return call_owners(page, rows, weights, owners, thrown);

  // Each weight turns into its setter's value.
  kernels.floats[0](view.from(columns.ends), weights,
                    {nullptr, 0, reinterpret_cast<unsigned char*>(weights)});
  const SetterPage setters{view.from(setter_column::loop).cells, std::size_t{page.capacity} * wide, weights,
                           rows, &calling_number_};
  calling_page_ = page.id << number_bits;
  for (unsigned number = 0; number < rows;) {
    const auto loop = Row(page, number).get<SetterLoop>(setter_column::loop);
    if (!thrown.attempt([&] { number = loop(setters, number); })) number = calling_number_ + 1;
  }
}

void Tables::call_owners(RowPage& page, unsigned rows, const float* weights, Owners owners,
                         FirstException& thrown) {
  constexpr unsigned lead = 6;
  const auto output_at = [&](unsigned number) { return Row(page, number).get<OutputId>(row_column::output); };
  calling_page_ = page.id << number_bits;
  for (unsigned number = 0; number < rows; ++number) {
    if (number + lead < rows && output_at(number + lead) < hole_tag)
      records_.prefetch(output_at(number + lead));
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
  if (page_of(place).table->shape.job == RowJob::setter) row.set(setter_column::loop, &skip_setter);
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
