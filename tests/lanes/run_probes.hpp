#pragma once

#include "lanes/scalar.hpp"
#include "probes.hpp"

namespace twixt::detail {

#define APPLY(name, over_lanes, plain) Simd::store(out.name + row, over_lanes);

template <class Simd>
TWIXT_LANE typename Simd::Floats load_reals(const float* from) {
  return Simd::load_floats(from);
}
template <class Simd>
TWIXT_LANE typename Simd::Doubles load_reals(const double* from) {
  return Simd::load_doubles(from);
}

template <class Simd, class T>
static void probe_reals(const lanes_test::Operands<T>& in, lanes_test::RealResults<T>& out) {
  constexpr unsigned width = Simd::width == 1 || sizeof(T) == sizeof(float) ? Simd::width : Simd::width / 2;
  using V = decltype(load_reals<Simd>(in.a));
  const V yes = T{1}, no = T{0};
  for (unsigned row = 0; row < lanes_test::rows; row += width) {
    const V a = load_reals<Simd>(in.a + row), b = load_reals<Simd>(in.b + row);
    REAL_OPERATIONS(APPLY)
    for (unsigned lane = 0; lane < width; ++lane) {
      out.lane_bit[row + lane] = (lane_bits(a < b) >> lane & 1) != 0;
      out.any[row + lane] = any_set(a < b);
      out.all[row + lane] = all_set(a < b);
    }
  }
}

template <class Simd>
static void probe_ints(const lanes_test::Operands<std::uint32_t>& in,
                       lanes_test::IntResults<std::uint32_t>& out) {
  for (unsigned row = 0; row < lanes_test::rows; row += Simd::width) {
    const auto a = Simd::load_ints(in.a + row), b = Simd::load_ints(in.b + row);
    INT_OPERATIONS(APPLY)
  }
}

#undef APPLY

template <class Simd, unsigned count>
TWIXT_LANE void store_first(lanes_test::Results& out, unsigned row, const typename Simd::Floats (&four)[4]) {
  Simd::template store_groups<count>(
      [&](unsigned lane) TWIXT_LAMBDA { return out.groups[count - 1][row + lane]; }, four);
}

template <class Simd>
static void run_probes(const lanes_test::Inputs& in, lanes_test::Results& out) {
  out.width = Simd::width;
  probe_reals<Simd>(in.floats, out.floats);
  probe_reals<Simd>(in.doubles, out.doubles);
  probe_ints<Simd>(in.ints, out.ints);

  for (unsigned row = 0; row < lanes_test::rows; row += Simd::width) {
    const unsigned middle = row + Simd::width / 2;
    Simd::store(out.joined + row, Simd::join(Simd::load_doubles(in.doubles.b + row),
                                             Simd::load_doubles(in.doubles.b + middle)));
    Simd::store(out.widened + row, Simd::half(Simd::load_floats(in.floats.b + row), 0));
    Simd::store(out.widened + middle, Simd::half(Simd::load_floats(in.floats.b + row), 1));

    typename Simd::Floats four[4];
    Simd::load_groups(
        [&](unsigned lane) TWIXT_LAMBDA { return in.groups[lanes_test::rows - 1 - row - lane]; }, four);
    for (unsigned i = 0; i < 4; ++i) Simd::store(out.columns[i] + row, four[i]);
    store_first<Simd, 1>(out, row, four);
    store_first<Simd, 2>(out, row, four);
    store_first<Simd, 3>(out, row, four);
    store_first<Simd, 4>(out, row, four);
  }
}

}  // namespace twixt::detail
