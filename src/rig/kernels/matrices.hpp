#pragma once

// From poses to matrices. `Set` works across joints, and `Column`, of at most four lanes, down a matrix.

#include "rig/kernels/rows.hpp"

namespace twixt::rig::detail {

namespace {

constexpr std::size_t matrix_floats = 16;

// A crowd's matrices do not stay in the cache from frame to frame, and they are written out of order, which
// the processor cannot foresee.
TWIXT_INLINE void prefetch([[maybe_unused]] const float* address) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(address, 1);
#endif
}

// The top three rows of the matrices of a block's joints, by columns.
struct alignas(32) LocalMatrices {
  float entries[12][block_lanes];
};

template <class Set>
TWIXT_INLINE void make_local_matrices(const Block& block, LocalMatrices& locals) {
  using F = typename Set::Floats;
  using Triple = Rows<Set, 3>;
  for (unsigned lane = 0; lane < block_lanes; lane += Set::width) {
    const Quats<Set> rotation = load_part<Set, Part::rotation>(block, lane);
    const Triple scale = load_part<Set, Part::scale>(block, lane);
    const F x = rotation.at[0], y = rotation.at[1], z = rotation.at[2], w = rotation.at[3];
    const F x2 = x + x, y2 = y + y, z2 = z + z;
    const F xx = x * x2, yy = y * y2, zz = z * z2;
    const F xy = x * y2, xz = x * z2, yz = y * z2;
    const F wx = w * x2, wy = w * y2, wz = w * z2;
    (Triple{{1.f - (yy + zz), xy + wz, xz - wy}} * scale.at[0]).store(locals.entries, lane);
    (Triple{{xy - wz, 1.f - (xx + zz), yz + wx}} * scale.at[1]).store(locals.entries + 3, lane);
    (Triple{{xz + wy, yz - wx, 1.f - (xx + yy)}} * scale.at[2]).store(locals.entries + 6, lane);
    load_part<Set, Part::translation>(block, lane).store(locals.entries + 9, lane);
  }
}

TWIXT_INLINE void keep_exact_matrix(const ExactMatrix& exact, const Block& block, const Block& rest,
                                    LocalMatrices& locals) {
  const unsigned lane = exact.slot % block_lanes;
  for (unsigned row = 0; row < block_rows; ++row) {
    if (block.rows[row][lane] != rest.rows[row][lane]) return;
  }
  for (unsigned i = 0; i < 12; ++i) locals.entries[i][lane] = exact.columns[i];
}

template <class Column>
TWIXT_INLINE void multiply_affine(const float* parent, const LocalMatrices& locals, unsigned lane,
                                  float* out) {
  for (unsigned row = 0; row < 4; row += Column::width) {
    const auto p = Rows<Column, 4>::load(parent + row, 4);
    unroll<4>([&](unsigned column) TWIXT_LAMBDA {
      const auto* local = locals.entries + std::size_t{3} * column;
      const auto front = p.at[0] * local[0][lane] + p.at[1] * local[1][lane];
      const auto back = p.at[2] * local[2][lane];
      Column::store(out + std::size_t{4} * column + row, front + (column == 3 ? back + p.at[3] : back));
    });
  }
}

template <class Set, class Column>
void blocks_to_model(const Block* blocks, const Hierarchy& shared_hierarchy, float* matrices) {
  static constexpr float identity[matrix_floats] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const Hierarchy hierarchy = shared_hierarchy;
  const ExactMatrix* exact = hierarchy.exact;
  for (std::size_t first = 0; first < hierarchy.count; first += chunk_slots) {
    const std::size_t count = hierarchy.count - first < chunk_slots ? hierarchy.count - first : chunk_slots;
    LocalMatrices locals[chunk_blocks];
    for (std::size_t i = 0; i * block_lanes < count; ++i) {
      {
        const std::size_t start = first + i * block_lanes;
        for (std::size_t joint = start; joint < start + block_lanes && joint < hierarchy.count; ++joint)
          prefetch(matrices + matrix_floats * joint);
        make_local_matrices<Set>(blocks[start / block_lanes], locals[i]);
      }
    }
    for (; exact->slot < first + count; ++exact) {
      const std::size_t block = exact->slot / block_lanes;
      keep_exact_matrix(*exact, blocks[block], hierarchy.rest[block], locals[block % chunk_blocks]);
    }
    for (unsigned i = 0; i < count; ++i) {
      const Link link = hierarchy.links[first + i];
      const float* parent =
          link.parent < 0 ? identity : matrices + matrix_floats * static_cast<std::size_t>(link.parent);
      multiply_affine<Column>(parent, locals[i / block_lanes], i % block_lanes,
                              matrices + matrix_floats * static_cast<std::size_t>(link.joint));
    }
  }
}

template <class Column>
void multiply_binds(const float* matrices, const int* joints, const float* binds, float* palette,
                    std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const float* matrix = matrices + matrix_floats * static_cast<std::size_t>(joints[i]);
    for (unsigned row = 0; row < 4; row += Column::width) {
      const auto m = Rows<Column, 4>::load(matrix + row, 4);
      unroll<4>([&](unsigned column) TWIXT_LAMBDA {
        const std::size_t at = matrix_floats * i + std::size_t{4} * column;
        const float* b = binds + at;
        Column::store(palette + at + row,
                      (m.at[0] * b[0] + m.at[1] * b[1]) + (m.at[2] * b[2] + m.at[3] * b[3]));
      });
    }
  }
}

}  // namespace

}  // namespace twixt::rig::detail
