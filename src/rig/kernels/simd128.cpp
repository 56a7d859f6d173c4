#include "lanes/simd128.hpp"

#if defined(TWIXT_SIMD128_KERNEL)

#include "rig/kernels/family.hpp"

namespace twixt::rig::detail {

constinit const RigKernels RigKernels::simd128 = make_rig_kernels<twixt::detail::Simd128>();

}  // namespace twixt::rig::detail

#endif
