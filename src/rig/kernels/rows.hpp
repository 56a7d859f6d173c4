#pragma once

// Vectors and quaternions whose components are lanes. `Set` is an instruction set; see lanes/scalar.hpp.

#include <utility>

#include "lanes/lane_math.hpp"
#include "rig/layout.hpp"

namespace twixt::rig::detail {

using twixt::detail::absolute;
using twixt::detail::all_set;
using twixt::detail::any_set;
using twixt::detail::at_least;
using twixt::detail::select;
using twixt::detail::square_root;

namespace {

template <class Body, unsigned... i>
TWIXT_INLINE void unroll(Body body, std::integer_sequence<unsigned, i...>) {
  (body(i), ...);
}

// A loop that is unrolled at any level of optimisation, so that its arrays stay in registers.
template <unsigned count, class Body>
TWIXT_INLINE void unroll(Body body) {
  unroll(body, std::make_integer_sequence<unsigned, count>{});
}

// A value of `count` components for each lane.
template <class Set, unsigned count>
struct Rows {
  using F = typename Set::Floats;

  F at[count];

  template <class Component>
  TWIXT_LANE Rows make(Component component) {
    Rows rows;
    unroll<count>([&](unsigned i) TWIXT_LAMBDA { rows.at[i] = component(i); });
    return rows;
  }
  TWIXT_LANE Rows load(const float* from, std::size_t width) {
    return make([&](unsigned i) TWIXT_LAMBDA { return Set::load_floats(from + i * width); });
  }
  TWIXT_LANE Rows load(const float (*rows)[block_lanes], unsigned lane) {
    return make([&](unsigned i) TWIXT_LAMBDA { return Set::load_floats(rows[i] + lane); });
  }
  TWIXT_INLINE void store(float (*rows)[block_lanes], unsigned lane) const {
    unroll<count>([&](unsigned i) TWIXT_LAMBDA { Set::store(rows[i] + lane, at[i]); });
  }

  TWIXT_INLINE Rows operator+(const Rows& b) const {
    return make([&](unsigned i) TWIXT_LAMBDA { return at[i] + b.at[i]; });
  }
  TWIXT_INLINE Rows operator-(const Rows& b) const {
    return make([&](unsigned i) TWIXT_LAMBDA { return at[i] - b.at[i]; });
  }
  TWIXT_INLINE Rows operator*(F factor) const {
    return make([&](unsigned i) TWIXT_LAMBDA { return at[i] * factor; });
  }
};

template <class Set>
using Quats = Rows<Set, 4>;

template <class Set, unsigned count>
TWIXT_INLINE Rows<Set, count> choose(typename Set::Mask mask, const Rows<Set, count>& a,
                                     const Rows<Set, count>& b) {
  return Rows<Set, count>::make([&](unsigned i) TWIXT_LAMBDA { return select(mask, a.at[i], b.at[i]); });
}

template <class Set>
TWIXT_INLINE typename Set::Floats dot(const Quats<Set>& a, const Quats<Set>& b) {
  return (a.at[0] * b.at[0] + a.at[1] * b.at[1]) + (a.at[2] * b.at[2] + a.at[3] * b.at[3]);
}

template <class Set>
TWIXT_INLINE Quats<Set> normalized(const Quats<Set>& q) {
  constexpr float least_square = 1e-30f;
  return q * (1.f / square_root(at_least(dot(q, q), least_square)));
}

// `sum` plus `weight` times q or -q, whichever is nearer to it.
template <class Set>
TWIXT_INLINE Quats<Set> add_nearer(const Quats<Set>& sum, const Quats<Set>& q, typename Set::Floats weight) {
  return sum + q * select(dot(sum, q) < 0.f, -weight, weight);
}

template <class Set>
TWIXT_INLINE Quats<Set> conjugate(const Quats<Set>& q) {
  return {{-q.at[0], -q.at[1], -q.at[2], q.at[3]}};
}

// The terms are paired so that a quaternion times its conjugate has exactly no axis.
template <class Set>
TWIXT_INLINE Quats<Set> product(const Quats<Set>& p, const Quats<Set>& q) {
  const auto* a = p.at;
  const auto* b = q.at;
  return {{(a[3] * b[0] + a[0] * b[3]) + (a[1] * b[2] - a[2] * b[1]),
           (a[3] * b[1] + a[1] * b[3]) + (a[2] * b[0] - a[0] * b[2]),
           (a[3] * b[2] + a[2] * b[3]) + (a[0] * b[1] - a[1] * b[0]),
           (a[3] * b[3] - a[0] * b[0]) - (a[1] * b[1] + a[2] * b[2])}};
}

template <Part part>
constexpr unsigned first_row = first_rows[static_cast<unsigned>(part)];
template <Part part>
constexpr unsigned coverage_row = coverage_rows[static_cast<unsigned>(part)];
template <class Set, Part part>
using PartRows = Rows<Set, component_counts[static_cast<unsigned>(part)]>;

template <class Set, Part part>
TWIXT_INLINE PartRows<Set, part> load_part(const Block& block, unsigned lane) {
  return PartRows<Set, part>::load(block.rows + first_row<part>, lane);
}

template <Part part, class Value>
TWIXT_INLINE void store_part(const Value& value, Block& block, unsigned lane) {
  value.store(block.rows + first_row<part>, lane);
}

// Adds one animation's value to a blend in progress. A running mean, unlike a sum, is exact where all
// the values agree.
template <class Set, Part part>
TWIXT_INLINE void accumulate(const PartRows<Set, part>& value, typename Set::Floats weight, Sum& sum,
                             unsigned lane) {
  float* const coverage = sum.coverage[coverage_row<part>] + lane;
  const typename Set::Floats total = Set::load_floats(coverage) + weight;
  Set::store(coverage, total);
  const auto old = load_part<Set, part>(sum.values, lane);
  if constexpr (part == Part::rotation) {
    store_part<part>(add_nearer(old, value, weight), sum.values, lane);
  } else {
    store_part<part>(old + (value - old) * (weight / at_least(total, least_weight)), sum.values, lane);
  }
}

}  // namespace

}  // namespace twixt::rig::detail
