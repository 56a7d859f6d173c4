#pragma once

// A family of kernels that applies each operation of the lane types to pairs of numbers.

#include <cstdint>

namespace lanes_test {

inline constexpr unsigned rows = 256;

// X(name, over lanes, in plain C++), with operands a and b.
// clang-format off
#define REAL_OPERATIONS(X)                                                 \
  X(add, a + b, a + b)                                                     \
  X(subtract, a - b, a - b)                                                \
  X(multiply, a * b, a * b)                                                \
  X(divide, a / b, a / b)                                                  \
  X(negate, -a, -a)                                                        \
  X(mixed, 3.f - a * 0.5f, 3.f - a * 0.5f)                                 \
  X(absolute, absolute(a), std::copysign(a, decltype(a){1}))               \
  X(square_root, square_root(a), std::sqrt(a))                             \
  X(at_least, at_least(a, b), a > b ? a : b)                               \
  X(at_most, at_most(a, b), a < b ? a : b)                                 \
  X(equal, select(a == b, yes, no), a == b)                                \
  X(unequal, select(a != b, yes, no), a != b)                              \
  X(less, select(a < b, yes, no), a < b)                                   \
  X(less_or_equal, select(a <= b, yes, no), a <= b)                        \
  X(greater, select(a > b, yes, no), a > b)                                \
  X(greater_or_equal, select(a >= b, yes, no), a >= b)                     \
  X(both, select((a < 1.f) & (b < 1.f), yes, no), a < 1 && b < 1)          \
  X(either, select((a < 1.f) | (b < 1.f), yes, no), a < 1 || b < 1)        \
  X(opposite, select(!(a < b), yes, no), !(a < b))

#define INT_OPERATIONS(X)                                                                        \
  X(add, a + b, a + b)                                                                           \
  X(subtract, a - b, a - b)                                                                      \
  X(bitwise, (a & 0xff00ffU) | (a ^ b), (a & 0xff00ffU) | (a ^ b))                               \
  X(shift_left, a << 5, a * 32)                                                                  \
  X(shift_right, a >> 5, a / 32)                                                                 \
  X(equal, select(a == b, a, a + 1U), a == b ? a : a + 1)                                        \
  X(less, select(signed_less(a, b), a, b), std::int32_t(a) < std::int32_t(b) ? a : b)            \
  X(to_floats, to_bits(to_floats(a)), std::bit_cast<std::uint32_t>(float(std::int32_t(a))))      \
  X(from_bits, to_bits(-from_bits(a & 0xbfffffffU)), (a & 0xbfffffffU) ^ 0x80000000U)            \
  X(truncated, truncated(to_floats(a >> 20) * -0.25f), 0 - (a >> 22))
// clang-format on

#define DECLARE(name, over_lanes, plain) T name[rows];
template <class T>
struct RealResults {
  REAL_OPERATIONS(DECLARE)
  // Of a < b over the vector that holds the row.
  bool lane_bit[rows], any[rows], all[rows];
};
template <class T>
struct IntResults {
  INT_OPERATIONS(DECLARE)
};
#undef DECLARE

template <class T>
struct Operands {
  T a[rows], b[rows];
};

struct Inputs {
  Operands<float> floats;
  Operands<double> doubles;
  Operands<std::uint32_t> ints;
  float groups[rows][4];
};

struct Results {
  unsigned width;
  RealResults<float> floats;
  RealResults<double> doubles;
  IntResults<std::uint32_t> ints;
  float joined[rows];        // doubles.b
  double widened[rows];      // floats.b
  float columns[4][rows];    // the groups, from the last to the first
  float groups[4][rows][4];  // the first one to four of those columns, over zeros
};

struct Probes {
  void (*run)(const Inputs& in, Results& out);

  static const Probes scalar, simd128, avx2;
};

}  // namespace lanes_test
