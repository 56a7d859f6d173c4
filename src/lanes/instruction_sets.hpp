#pragma once

// Which instruction sets this build has, and how a family of kernels is chosen among them.
//
// A family is a struct of function pointers with three constants of its own type, each defined in a file
// of that name, which twixt_add_kernels in cmake/Targets.cmake compiles with the right flags:
//   scalar    over Scalar (scalar.hpp)
//   simd128   over Simd128 (simd128.hpp), if TWIXT_SIMD128_KERNEL is defined
//   avx2      over Avx2 (avx2.hpp), if TWIXT_X86_KERNELS is defined

// The build defines TWIXT_X86_KERNELS and TWIXT_WASM_KERNELS, since their files need flags of their own.
// TWIXT_SIMD128_KERNEL names the enumerator of Kernel.
#if defined(TWIXT_WASM_KERNELS)
#define TWIXT_SIMD128_KERNEL wasm_simd
#elif (defined(__aarch64__) && defined(__ARM_NEON)) || defined(_M_ARM64)
#define TWIXT_NEON_KERNELS
#define TWIXT_SIMD128_KERNEL neon
#elif defined(TWIXT_X86_KERNELS) || defined(__x86_64__) || defined(_M_X64)
#define TWIXT_SIMD128_KERNEL sse2
#endif

// Any file may then use Simd128, with no flag and no look at the CPU.
#if defined(TWIXT_NEON_KERNELS) || defined(__x86_64__) || defined(_M_X64)
#define TWIXT_SIMD128_IS_BASELINE
#endif

namespace twixt {

enum class Kernel : unsigned char;

namespace detail {

enum class LaneSet : unsigned char { unsupported, scalar, simd128, avx2 };

Kernel fastest_kernel();
LaneSet lane_set_of(Kernel kernel);

// Null if the kernel is not supported.
template <class Family>
const Family* choose_kernels(Kernel kernel) {
  switch (lane_set_of(kernel)) {
    case LaneSet::scalar: return &Family::scalar;
#if defined(TWIXT_SIMD128_KERNEL)
    case LaneSet::simd128: return &Family::simd128;
#endif
#if defined(TWIXT_X86_KERNELS)
    case LaneSet::avx2: return &Family::avx2;
#endif
    default: return nullptr;
  }
}

}  // namespace detail

}  // namespace twixt
