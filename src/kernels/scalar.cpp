#include "kernels/sweeps.hpp"

namespace twixt::detail {

constinit const Kernels Kernels::scalar = make_kernels<Scalar>(scalar_due_mask);

}  // namespace twixt::detail
