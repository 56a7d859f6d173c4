#include "lanes/simd128.hpp"

#if defined(TWIXT_SIMD128_KERNEL)

#include "kernels/sweeps.hpp"

namespace twixt::detail {

constinit const Kernels Kernels::simd128 = make_kernels<Simd128>(scalar_due_mask);

}  // namespace twixt::detail

#endif
