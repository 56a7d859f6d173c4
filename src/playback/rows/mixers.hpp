#pragma once

// Both halves of mixing a part of a tween's value: putting its ends into a row, and the loop that reads them.

#include "kernels/kernels.hpp"
#include "playback/rows/new_colors.hpp"
#include "playback/rows/table.hpp"

namespace twixt::detail {

// `from` and `to` are the part's own. Gives the column after its ends.
unsigned set_other_ends(NewColors& colors, const Row& given, unsigned column, const Part& part,
                        const void* from, const void* to, ColorSpace space);

TWIXT_INLINE unsigned set_ends(NewColors& colors, const Row& row, unsigned column, Part part,
                               const void* from, const void* to, ColorSpace space) {
  const unsigned floats = float_count(part.layout);
  if (floats == 0) return set_other_ends(colors, row.fresh(), column, part, from, to, space);
  return row.set_narrows(row.set_narrows(column, from, floats), to, floats);
}

// False for ends so far apart that their difference is not finite, which no mixer takes.
TWIXT_INLINE bool can_mix(Layout layout, const void* from, const void* to) {
  for (unsigned i = 0; i < float_count(layout); ++i) {
    if (!std::isfinite(load<float>(to, i) - load<float>(from, i))) return false;
  }
  return layout != Layout::real || std::isfinite(load<double>(to) - load<double>(from));
}

// For any known layout but Layout::unlisted.
MixKernel mixer_for(const Kernels& kernels, Layout layout, ColorSpace space);

// The members that Fields leave out keep their start until the end.
void copy_unlisted(const Columns& ends, const float* weights, const Destinations& to, std::size_t size);

}  // namespace twixt::detail
