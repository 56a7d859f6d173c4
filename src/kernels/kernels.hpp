#pragma once

#include <cstdint>

#include "kernels/tables.hpp"
#include "lanes/instruction_sets.hpp"

namespace twixt::detail {

inline constexpr unsigned due_batch = 64;

// The inner loops, built for one instruction set.
struct Kernels {
  // Writes the value of every row of a table.
  void (*sweep[table::setters])(const Page* first, double now);
  // A bit for each of `due_batch` times that is no later than `limit`.
  std::uint64_t (*due_mask)(const std::int64_t* times, std::int64_t limit);

  static const Kernels scalar, simd128, avx2;
};

// Null if it is not supported.
inline const Kernels* kernels_for(Kernel kernel) { return choose_kernels<Kernels>(kernel); }

}  // namespace twixt::detail
