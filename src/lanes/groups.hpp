#pragma once

// load_groups and store_groups for an instruction set whose vector is one group of four; see scalar.hpp.

#include <cstring>

#include "lanes/scalar.hpp"

namespace twixt::detail {

template <class Simd, class Address>
TWIXT_LANE void load_four_groups(Address address, typename Simd::Floats* four) {
  transpose(Simd::load_floats(address(0U)), Simd::load_floats(address(1U)), Simd::load_floats(address(2U)),
            Simd::load_floats(address(3U)), four);
}

// The first `count` lanes, by the instruction set's own store_first if it has one.
template <class Simd, unsigned count>
TWIXT_LANE void store_group(void* to, typename Simd::Floats group) {
  if constexpr (requires { Simd::template store_first<count>(to, group); }) {
    Simd::template store_first<count>(to, group);
  } else {
    float lanes[4];
    Simd::store(lanes, group);
    std::memcpy(to, lanes, count * sizeof(float));
  }
}

template <class Simd, unsigned count, class Address>
TWIXT_LANE void store_four_groups(Address address, const typename Simd::Floats* four) {
  typename Simd::Floats groups[4];
  transpose(four[0], four[1], four[2], four[3], groups);
  store_group<Simd, count>(address(0U), groups[0]);
  store_group<Simd, count>(address(1U), groups[1]);
  store_group<Simd, count>(address(2U), groups[2]);
  store_group<Simd, count>(address(3U), groups[3]);
}

}  // namespace twixt::detail
