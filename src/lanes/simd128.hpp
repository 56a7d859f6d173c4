#pragma once

// Simd128: the instruction set with four float lanes, of which a CPU has at most one.

#include "lanes/instruction_sets.hpp"

#if defined(TWIXT_WASM_KERNELS)
#include "lanes/wasm.hpp"
namespace twixt::detail {
using Simd128 = Wasm;
}
#elif defined(TWIXT_NEON_KERNELS)
#include "lanes/neon.hpp"
namespace twixt::detail {
using Simd128 = Neon;
}
#elif defined(TWIXT_SIMD128_KERNEL)
#include "lanes/sse2.hpp"
namespace twixt::detail {
using Simd128 = Sse2;
}
#endif
