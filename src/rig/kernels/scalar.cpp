#include "rig/kernels/family.hpp"

namespace twixt::rig::detail {

using twixt::detail::Scalar;

constinit const RigKernels RigKernels::scalar = make_rig_kernels<Scalar>();

void sample_lane(const Strip& strip, const Cursor& cursor, unsigned width, float* value) {
  with_part(strip.part, [&](auto part) TWIXT_LAMBDA {
    const auto rows = interpolate<Scalar, decltype(part)::value>(
        strip.mode, cursor.from + strip.offset, cursor.to + strip.offset, width, factors_at(cursor));
    std::memcpy(value, rows.at, sizeof rows.at);
  });
}

void put_lane(Part part, unsigned slot_in_chunk, const float* value, const Sink& sink) {
  with_part(part, [&](auto constant) TWIXT_LAMBDA {
    constexpr Part known = decltype(constant)::value;
    put<Scalar, known>(PartRows<Scalar, known>::load(value, 1), 1.f, true, slot_in_chunk / block_lanes,
                       slot_in_chunk % block_lanes, sink);
  });
}

}  // namespace twixt::rig::detail
