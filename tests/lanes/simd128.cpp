#include "lanes/simd128.hpp"

#if defined(TWIXT_SIMD128_KERNEL)

#include "run_probes.hpp"

constinit const lanes_test::Probes lanes_test::Probes::simd128{
    twixt::detail::run_probes<twixt::detail::Simd128>};

#endif
