// Built for AVX2, and entered only on a CPU that has it.

#if defined(TWIXT_X86_KERNELS)

#include "lanes/avx2.hpp"
#include "lanes/sse2.hpp"

#include "rig/kernels/family.hpp"

namespace twixt::rig::detail {

constinit const RigKernels RigKernels::avx2 = make_rig_kernels<twixt::detail::Avx2, twixt::detail::Sse2>();

}  // namespace twixt::rig::detail

#endif
