#include "lanes/instruction_sets.hpp"

#include <twixt/settings.hpp>

#if defined(TWIXT_X86_KERNELS) && defined(_WIN32)
#include <immintrin.h>
#include <intrin.h>
#endif

namespace twixt {

namespace {

#if defined(TWIXT_X86_KERNELS) && defined(_WIN32)

#if defined(__GNUC__) || defined(__clang__)
[[gnu::target("xsave")]]
#endif
bool ask_cpu_for_avx2() {
  constexpr int osxsave_and_avx = 1 << 27 | 1 << 28;
  // /arch:AVX2 lets the compiler use the bit manipulation instructions too.
  constexpr int avx2_and_bmi = 1 << 5 | 1 << 3 | 1 << 8;
  constexpr int xmm_and_ymm_saved = 0b110;
  enum Register { eax, ebx, ecx };

  int leaf[4];
  __cpuid(leaf, 0);
  if (leaf[eax] < 7) return false;
  __cpuid(leaf, 1);
  if ((leaf[ecx] & osxsave_and_avx) != osxsave_and_avx) return false;
  if ((_xgetbv(0) & xmm_and_ymm_saved) != xmm_and_ymm_saved) return false;
  __cpuidex(leaf, 7, 0);
  return (leaf[ebx] & avx2_and_bmi) == avx2_and_bmi;
}

bool runs_avx2() {
  // Asked once, since a hypervisor takes microseconds to answer cpuid.
  static const bool answer = ask_cpu_for_avx2();
  return answer;
}

#elif defined(TWIXT_X86_KERNELS)

bool runs_avx2() {
  // An Animator at namespace scope may be made before the runtime has looked at the CPU.
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2");
}

#else

bool runs_avx2() { return false; }

#endif

}  // namespace

bool kernel_supported(Kernel kernel) { return detail::lane_set_of(kernel) != detail::LaneSet::unsupported; }

Kernel detail::fastest_kernel() {
  if (runs_avx2()) return Kernel::avx2;
#if defined(TWIXT_SIMD128_KERNEL)
  return Kernel::TWIXT_SIMD128_KERNEL;
#else
  return Kernel::scalar;
#endif
}

detail::LaneSet detail::lane_set_of(Kernel kernel) {
  switch (kernel) {
    case Kernel::automatic: return lane_set_of(fastest_kernel());
    case Kernel::scalar: return LaneSet::scalar;
#if defined(TWIXT_SIMD128_KERNEL)
    case Kernel::TWIXT_SIMD128_KERNEL: return LaneSet::simd128;
#endif
    case Kernel::avx2: return runs_avx2() ? LaneSet::avx2 : LaneSet::unsupported;
    default: return LaneSet::unsupported;
  }
}

}  // namespace twixt
