#if defined(TWIXT_X86_KERNELS)

#include "lanes/avx2.hpp"

#include "run_probes.hpp"

constinit const lanes_test::Probes lanes_test::Probes::avx2{twixt::detail::run_probes<twixt::detail::Avx2>};

#endif
