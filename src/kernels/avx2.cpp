// Built for AVX2, and entered only on a CPU that has it.

#if defined(TWIXT_X86_KERNELS)

#include "lanes/avx2.hpp"

#include "kernels/sweeps.hpp"

namespace twixt::detail {

namespace {

// A bit for each of four times that is later than its limit.
TWIXT_INLINE std::uint64_t later_bits(const std::int64_t* times, __m256i limits) {
  return lane_bits(
      Avx2::DoubleMask{_mm256_castsi256_pd(_mm256_cmpgt_epi64(Avx2::load_ints(times).v, limits))});
}

template <unsigned... i>
TWIXT_INLINE std::uint64_t later_bits(const std::int64_t* times, __m256i limits,
                                      std::integer_sequence<unsigned, i...>) {
  return ((later_bits(times + std::size_t{4} * i, limits) << 4 * i) | ...);
}

std::uint64_t avx2_due_mask(const std::int64_t* times, std::int64_t limit) {
  return ~later_bits(times, _mm256_set1_epi64x(limit), std::make_integer_sequence<unsigned, due_batch / 4>{});
}

}  // namespace

constinit const Kernels Kernels::avx2 = make_kernels<Avx2>(avx2_due_mask);

}  // namespace twixt::detail

#endif
