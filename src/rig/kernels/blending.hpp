#pragma once

// Mixing whole poses. The short cuts for vectors with no weight, or with all of it, give the bits that the
// long way gives each such lane, so results do not depend on the width of the vectors.

#include "rig/kernels/rows.hpp"

namespace twixt::rig::detail {

namespace {

// Calls `body(block, lane)` for each vector of lanes.
template <class Set, class Body>
TWIXT_INLINE void for_each_vector(std::size_t blocks, Body body) {
  for (std::size_t block = 0; block < blocks; ++block) {
    for (unsigned lane = 0; lane < block_lanes; lane += Set::width) body(block, lane);
  }
}

template <class Set>
TWIXT_INLINE typename Set::Floats influence_at(Influence influence, std::size_t block, unsigned lane) {
  if (!influence.mask) return influence.weight;
  return Set::load_floats(influence.mask + block * block_lanes + lane) * influence.weight;
}

// Exactly `a` at 0, and `b` at 1.
template <class Set, unsigned count>
TWIXT_INLINE Rows<Set, count> lerp_rows(const Rows<Set, count>& a, const Rows<Set, count>& b,
                                        typename Set::Floats weight) {
  return choose(weight == 1.f, b, choose(weight == 0.f, a, a + (b - a) * weight));
}

template <class Set, Part part>
TWIXT_INLINE void blend_part(const Block& first, const Block& second, typename Set::Floats weight, Block& out,
                             unsigned lane) {
  const auto a = load_part<Set, part>(first, lane);
  const auto b = load_part<Set, part>(second, lane);
  if constexpr (part == Part::rotation) {
    const auto same =
        (a.at[0] == b.at[0]) & (a.at[1] == b.at[1]) & (a.at[2] == b.at[2]) & (a.at[3] == b.at[3]);
    const auto mixed = normalized(add_nearer(a * (1.f - weight), b, weight));
    store_part<part>(choose(same | (weight == 1.f), b, choose(weight == 0.f, a, mixed)), out, lane);
  } else {
    store_part<part>(lerp_rows(a, b, weight), out, lane);
  }
}

template <class Set>
void blend_blocks(const Block* a, const Block* b, Influence influence, Block* out, std::size_t count) {
  for_each_vector<Set>(count, [&](std::size_t block, unsigned lane) TWIXT_LAMBDA {
    const auto weight = influence_at<Set>(influence, block, lane);
    blend_part<Set, Part::translation>(a[block], b[block], weight, out[block], lane);
    blend_part<Set, Part::rotation>(a[block], b[block], weight, out[block], lane);
    blend_part<Set, Part::scale>(a[block], b[block], weight, out[block], lane);
  });
}

// A compiler would make a string instruction of a plain loop, which takes several times as long at this size.
template <class Set>
void clear_sums(Sum* sums, std::size_t count) {
  for_each_vector<Set>(count, [&](std::size_t block, unsigned lane) TWIXT_LAMBDA {
    const auto zero = [](unsigned) TWIXT_LAMBDA { return typename Set::Floats(0.f); };
    Rows<Set, block_rows>::make(zero).store(sums[block].values.rows, lane);
    Rows<Set, 3>::make(zero).store(sums[block].coverage, lane);
  });
}

template <class Set, Part part>
TWIXT_INLINE typename Set::Floats coverage_of(const Sum& sum, unsigned lane) {
  // Weights that should add up to 1 may miss it by their rounding.
  constexpr float almost_one = 1 - 0x1p-20f;
  using F = typename Set::Floats;
  const F coverage = Set::load_floats(sum.coverage[coverage_row<part>] + lane);
  return select(coverage > almost_one, F(1.f), select(coverage > least_weight, coverage, F(0.f)));
}

template <class Set, Part part>
TWIXT_INLINE void merge_part(const Sum& from, float weight, Sum& sum, unsigned lane) {
  const auto coverage = coverage_of<Set, part>(from, lane);
  auto value = load_part<Set, part>(from.values, lane);
  if constexpr (part == Part::rotation) value = value * (1.f / at_least(coverage, least_weight));
  accumulate<Set, part>(value, coverage * weight, sum, lane);
}

template <class Set>
void merge_sums(const Sum* from, float weight, Sum* sums, std::size_t count) {
  for_each_vector<Set>(count, [&](std::size_t block, unsigned lane) TWIXT_LAMBDA {
    merge_part<Set, Part::translation>(from[block], weight, sums[block], lane);
    merge_part<Set, Part::rotation>(from[block], weight, sums[block], lane);
    merge_part<Set, Part::scale>(from[block], weight, sums[block], lane);
  });
}

template <class Set, Part part>
TWIXT_INLINE void cover_part(const Sum& sum, typename Set::Floats influence, const Block& under, Block& block,
                             unsigned lane) {
  const auto weight = coverage_of<Set, part>(sum, lane) * influence;
  const auto value = load_part<Set, part>(sum.values, lane);
  if (all_set(weight == 1.f)) {
    if constexpr (part == Part::rotation) return store_part<part>(normalized(value), block, lane);
    return store_part<part>(value, block, lane);
  }
  const auto beneath = load_part<Set, part>(under, lane);
  if (!any_set(weight > 0.f)) return store_part<part>(beneath, block, lane);
  if constexpr (part == Part::rotation) {
    const auto mixed = normalized(add_nearer(value * influence, beneath, 1.f - weight));
    store_part<part>(choose(weight > 0.f, mixed, beneath), block, lane);
  } else {
    store_part<part>(lerp_rows(beneath, value, weight), block, lane);
  }
}

template <class Set>
void cover_blocks(const Sum* sums, Influence influence, const Block* beneath, Block* out, std::size_t count) {
  for_each_vector<Set>(count, [&](std::size_t block, unsigned lane) TWIXT_LAMBDA {
    const auto weight = influence_at<Set>(influence, block, lane);
    cover_part<Set, Part::translation>(sums[block], weight, beneath[block], out[block], lane);
    cover_part<Set, Part::rotation>(sums[block], weight, beneath[block], out[block], lane);
    cover_part<Set, Part::scale>(sums[block], weight, beneath[block], out[block], lane);
  });
}

// The rotation about the same axis by `factor` times the angle, taken the short way.
template <class Set>
TWIXT_INLINE Quats<Set> scale_angle(const Quats<Set>& unit, typename Set::Floats factor) {
  using F = typename Set::Floats;
  constexpr float turns_per_radian = 0.159154943f;
  constexpr float shortest = 1e-18f;
  const F* q = unit.at;
  const F sine = square_root(q[0] * q[0] + q[1] * q[1] + q[2] * q[2]);
  // Adding its length to x halves a vector's angle. After two halvings the arc tangent's series is short.
  const F x = absolute(q[3]) + 1.f;
  const F tangent = sine / (x + square_root(x + x));
  const F s = tangent * tangent;
  const F tail = 1.f / 9 + s * (-1.f / 11 + s * (1.f / 13 + s * (-1.f / 15)));
  const F quarter = tangent * (1.f + s * (-1.f / 3 + s * (1.f / 5 + s * (-1.f / 7 + s * tail))));
  const F turns = quarter * (4 * turns_per_radian) * factor;
  const F length = twixt::detail::sine(turns) / at_least(sine, shortest);
  const F along = select(q[3] < 0.f, -length, length);
  return {{q[0] * along, q[1] * along, q[2] * along, twixt::detail::cosine(turns)}};
}

template <class Set, Part part>
TWIXT_INLINE void add_part(const Sum& sum, typename Set::Floats influence, const Block& under, Block& block,
                           unsigned lane) {
  const auto weight = coverage_of<Set, part>(sum, lane) * influence;
  const auto beneath = load_part<Set, part>(under, lane);
  if (!any_set(weight != 0.f)) return store_part<part>(beneath, block, lane);
  auto value = load_part<Set, part>(sum.values, lane);
  if constexpr (part == Part::rotation) {
    value = normalized(product(beneath, scale_angle(normalized(value), weight)));
  } else if constexpr (part == Part::scale) {
    unroll<3>([&](unsigned i)
                  TWIXT_LAMBDA { value.at[i] = beneath.at[i] * (1.f + (value.at[i] - 1.f) * weight); });
  } else {
    value = beneath + value * weight;
  }
  store_part<part>(choose(weight != 0.f, value, beneath), block, lane);
}

template <class Set>
void add_blocks(const Sum* sums, Influence influence, const Block* beneath, Block* out, std::size_t count) {
  for_each_vector<Set>(count, [&](std::size_t block, unsigned lane) TWIXT_LAMBDA {
    const auto weight = influence_at<Set>(influence, block, lane);
    add_part<Set, Part::translation>(sums[block], weight, beneath[block], out[block], lane);
    add_part<Set, Part::rotation>(sums[block], weight, beneath[block], out[block], lane);
    add_part<Set, Part::scale>(sums[block], weight, beneath[block], out[block], lane);
  });
}

template <class Set>
void displace_blocks(const Offset* offsets, float start, float velocity, Block* blocks, std::size_t count) {
  using F = typename Set::Floats;
  using Triple = Rows<Set, 3>;
  for_each_vector<Set>(count, [&](std::size_t index, unsigned lane) TWIXT_LAMBDA {
    const auto offset = [&](unsigned row) TWIXT_LAMBDA {
      return Triple::load(offsets[index].start + row, lane) * start +
             Triple::load(offsets[index].velocity + row, lane) * velocity;
    };
    Block& block = blocks[index];
    store_part<Part::translation>(load_part<Set, Part::translation>(block, lane) + offset(0), block, lane);
    store_part<Part::scale>(load_part<Set, Part::scale>(block, lane) + offset(6), block, lane);

    const Triple p = offset(3);
    const F square = p.at[0] * p.at[0] + p.at[1] * p.at[1] + p.at[2] * p.at[2];
    const F twice = 2.f / (1.f + square);
    const Quats<Set> turn{{p.at[0] * twice, p.at[1] * twice, p.at[2] * twice, twice - 1.f}};
    store_part<Part::rotation>(product(load_part<Set, Part::rotation>(block, lane), turn), block, lane);
  });
}

}  // namespace

}  // namespace twixt::rig::detail
