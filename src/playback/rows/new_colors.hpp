#pragma once

#include "kernels/kernels.hpp"
#include "playback/memory/state_copier.hpp"
#include "playback/rows/table.hpp"

namespace twixt::detail {

// Rows that have the two colours of a ColorPair, and not yet their roots for Oklab. Working those out is a
// long chain of arithmetic, which takes no longer for a whole vector of colours than for one.
class NewColors {
 public:
  explicit NewColors(const Kernels& kernels) : kernels_(kernels) {}

  // `column` is the first of the pair's.
  void add(const Row& row, unsigned column) {
    waiting_.cells[waiting_.count] = row.cell(column, narrow);
    waiting_.strides[waiting_.count] = static_cast<std::uint32_t>(row.capacity() * narrow);
    if (++waiting_.count == most_rows) convert();
  }
  // Before any row is swept or moved.
  TWIXT_INLINE void finish() {
    if (waiting_.count != 0) convert();
  }

  void transfer(StateCopier& copier) { copier(waiting_); }

 private:
  static constexpr unsigned most_rows = rows_a_vector / 2;

  void convert();

  const Kernels& kernels_;
  struct {
    unsigned char* cells[most_rows];
    std::uint32_t strides[most_rows];  // from one column to the next
    unsigned count;
  } waiting_{};
};

}  // namespace twixt::detail
