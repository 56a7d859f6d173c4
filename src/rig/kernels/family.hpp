#pragma once

#include "rig/kernels/blending.hpp"
#include "rig/kernels/kernels.hpp"
#include "rig/kernels/matrices.hpp"
#include "rig/kernels/sampling.hpp"

namespace twixt::rig::detail {

template <class Set, class Column = Set>
static constexpr RigKernels make_rig_kernels() {
  return {.sample = sample_strips<Set>,
          .blend = blend_blocks<Set>,
          .clear = clear_sums<Set>,
          .merge = merge_sums<Set>,
          .cover = cover_blocks<Set>,
          .add = add_blocks<Set>,
          .displace = displace_blocks<Set>,
          .to_model = blocks_to_model<Set, Column>,
          .skin = multiply_binds<Column>};
}

}  // namespace twixt::rig::detail
