#pragma once

// The columns of each job, which those who fill a row and the sweep must agree on.

#include <span>

#include "kernels/kernels.hpp"
#include "playback/rows/table.hpp"

namespace twixt::detail {

// The columns of a tween: its clock, its ease's parameters, its bend, and then its ends part by part.
struct TweenColumns {
  unsigned clock;
  unsigned parameters;
  unsigned bend;
  unsigned ends;

  static constexpr unsigned parameter_cells = sizeof(CurveData) / narrow;

  TWIXT_INLINE constexpr explicit TweenColumns(const RowShape& shape)
      : clock(shape.job == RowJob::mix      ? row_column::rest
              : shape.job == RowJob::setter ? row_column::rest + shape.variant * wide
                                            : row_column::target),
        parameters(clock + (shape.clock == RowClock::steady ? clock_column::steady_end
                            : shape.clock == RowClock::held ? narrow
                                                            : clock_column::end)),
        bend(parameters + (shape.has_parameters() ? parameter_cells * narrow : 0)),
        ends(bend + (shape.bent ? 2 * narrow : 0)) {}
};

// A setter's row has its SetterLoop in place of a target, and then the words of its closure.
namespace setter_column {
inline constexpr unsigned loop = row_column::target;
inline constexpr unsigned closure = row_column::rest;
}  // namespace setter_column

namespace track_column {
inline constexpr unsigned point = row_column::rest;
inline constexpr unsigned polyline = point + wide;
inline constexpr unsigned anchor = polyline + wide;  // when its time was 0, or `base` if it has a rate
inline constexpr unsigned base = anchor + wide;
inline constexpr unsigned velocity = base + wide;
}  // namespace track_column

constexpr bool has_steady_kernel(const RowShape& shape) {
  return shape.clock == RowClock::steady && static_cast<unsigned>(shape.curve) < named_curve_kernels;
}

// See Kernels::weigh_and_mix.
constexpr bool takes_one_pass(const RowShape& shape) {
  return shape.layout == Layout::float1 && has_steady_kernel(shape) && !shape.bent;
}

// The part that is all of a value with a known layout.
constexpr Part whole_part(Layout layout) { return {0, 0, layout, Part::xyzw}; }

// Lays down the columns that hold both ends of a part.
void add_ends(RowFormat& format, Part part);

RowFormat format_of(const RowShape& shape, std::span<const Part> parts);

}  // namespace twixt::detail
