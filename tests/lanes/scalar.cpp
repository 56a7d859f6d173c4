#include "run_probes.hpp"

constinit const lanes_test::Probes lanes_test::Probes::scalar{
    twixt::detail::run_probes<twixt::detail::Scalar>};
