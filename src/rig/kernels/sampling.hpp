#pragma once

// From two frames of an animation to a pose, or to a blend in progress.

#include "rig/kernels/rows.hpp"

namespace twixt::rig::detail {

namespace {

// Slerp's weight sin(t a) / sin(a), as a power series in cos(a) - 1 (Eberly, 2011). It needs no square root
// and no division, and is within 1e-6 for the widest step that curves.cpp leaves between frames.
struct SlerpWeight {
  float terms[5];

  TWIXT_INLINE explicit SlerpWeight(float t) : terms{t} {
    unroll<4>([&](unsigned before) TWIXT_LAMBDA {
      const auto i = static_cast<float>(before + 1);
      terms[before + 1] = terms[before] * ((t * t - i * i) * (1 / (i * (2 * i + 1))));
    });
  }

  template <class F>
  TWIXT_INLINE F at(F x) const {
    const F square = x * x;
    return (terms[0] + x * terms[1]) + square * ((terms[2] + x * terms[3]) + square * terms[4]);
  }
};

// What all the strips at a cursor share.
struct Factors {
  float part;
  SlerpWeight from;
  SlerpWeight to;
  // The cubic Hermite basis.
  float chord;
  float leave;
  float arrive;
};

TWIXT_INLINE Factors factors_at(const Cursor& cursor) {
  const float t = cursor.part;
  return {t,
          SlerpWeight(1.f - t),
          SlerpWeight(t),
          t * t * (3.f - 2.f * t),
          t * (1.f - t) * (1.f - t) * cursor.seconds,
          t * t * (t - 1.f) * cursor.seconds};
}

// A cubic from q to -q passes through zero, where both ends are the same rotation.
template <class Set>
TWIXT_INLINE Quats<Set> normalized_or(const Quats<Set>& q, const Quats<Set>& start) {
  constexpr float vanished = 1e-24f;
  const Quats<Set> fallback = choose(dot(start, start) > vanished, start, Quats<Set>{{0.f, 0.f, 0.f, 1.f}});
  return normalized(choose(dot(q, q) > vanished, q, fallback));
}

template <class Set, Part part>
TWIXT_INLINE PartRows<Set, part> interpolate(Mode mode, const float* from, const float* to, std::size_t width,
                                             const Factors& factors) {
  using Value = PartRows<Set, part>;
  const Value start = Value::load(from, width);
  if (mode == Mode::step) return start;
  const Value end = Value::load(to, width);
  if (mode == Mode::linear) {
    if constexpr (part == Part::rotation) {
      const typename Set::Floats x = dot(start, end) - 1.f;
      return start * factors.from.at(x) + end * factors.to.at(x);
    } else {
      return start + (end - start) * factors.part;
    }
  }
  const std::size_t size = component_counts[static_cast<unsigned>(part)] * width;
  const Value tangents =
      Value::load(from + 2 * size, width) * factors.leave + Value::load(to + size, width) * factors.arrive;
  const Value value = start + ((end - start) * factors.chord + tangents);
  if constexpr (part == Part::rotation) {
    return normalized_or(value, start);
  } else {
    return value;
  }
}

template <class Set, Part part>
TWIXT_INLINE PartRows<Set, part> difference(const PartRows<Set, part>& value,
                                            const PartRows<Set, part>& reference) {
  if constexpr (part == Part::rotation) {
    return product(conjugate(reference), value);
  } else if constexpr (part == Part::scale) {
    // No factor leads from a scale of zero to another.
    constexpr float vanished = 1e-18f;
    using F = typename Set::Floats;
    return Rows<Set, 3>::make([&](unsigned i) TWIXT_LAMBDA {
      const auto usable = absolute(reference.at[i]) > vanished;
      return select(usable, value.at[i], F(1.f)) / select(usable, reference.at[i], F(1.f));
    });
  } else {
    return value - reference;
  }
}

// `present` is 1 in the lanes that are to be written, and `full` says that all are.
template <class Set, Part part>
TWIXT_INLINE void put(PartRows<Set, part> value, typename Set::Floats present, bool full, unsigned block,
                      unsigned lane, const Sink& sink) {
  if (sink.reference) value = difference<Set, part>(value, load_part<Set, part>(sink.reference[block], lane));
  if (sink.sums) return accumulate<Set, part>(value, present * sink.weight, sink.sums[block], lane);
  if (!full) value = choose(present > 0.f, value, load_part<Set, part>(sink.blocks[block], lane));
  store_part<part>(value, sink.blocks[block], lane);
}

// Calls `body` with the part as a constant.
template <class Body>
TWIXT_INLINE void with_part(Part part, Body body) {
  switch (part) {
    case Part::translation: return body(std::integral_constant<Part, Part::translation>{});
    case Part::rotation: return body(std::integral_constant<Part, Part::rotation>{});
    case Part::scale: return body(std::integral_constant<Part, Part::scale>{});
    case Part::number: return body(std::integral_constant<Part, Part::number>{});
  }
}

template <class Set>
void sample_strips(const Strip* strips, std::size_t count, const Cursor& shared_cursor,
                   const Sink& shared_sink) {
  // Copies, which the compiler knows that no store can change.
  const Cursor cursor = shared_cursor;
  const Sink sink = shared_sink;
  const Factors factors = factors_at(cursor);
  for (const Strip* strip = strips; strip != strips + count; ++strip) {
    with_part(strip->part, [&](auto constant) TWIXT_LAMBDA {
      constexpr Part part = decltype(constant)::value;
      for (unsigned lane = 0; lane < block_lanes; lane += Set::width) {
        const std::size_t offset = strip->offset + lane;
        put<Set, part>(interpolate<Set, part>(strip->mode, cursor.from + offset, cursor.to + offset,
                                              block_lanes, factors),
                       Set::load_floats(strip->lanes + lane), strip->full, strip->block, lane, sink);
      }
    });
  }
}

}  // namespace

}  // namespace twixt::rig::detail
