#pragma once

#include <twixt/detail/curve.hpp>

#include <cstdint>

#include "kernels/columns.hpp"
#include "lanes/instruction_sets.hpp"

namespace twixt::detail {

inline constexpr unsigned due_batch = 64;
// The named curves come first in Curve, and then Bézier curves.
inline constexpr unsigned named_curve_kernels = static_cast<unsigned>(Curve::bezier);
inline constexpr unsigned vector_curves = named_curve_kernels + 1;

// Mixes each row's two ends by its weight, and stores the result.
using MixKernel = void (*)(const Columns& ends, const float* weights, const Destinations& to);

// The inner loops, built for one instruction set. Each takes one page of rows.
//
// A tween's row is swept in two steps: its weight, which depends on its clock and its ease, and then its
// value, which depends on its type. Any ease thus goes with any type.
struct Kernels {
  // The weights of rows with a steady clock and a named curve.
  void (*weigh[named_curve_kernels])(const Columns& clock, double now, float* weights);
  // For a single float, mixing is so little work that it is done on the way. Its ends follow its clock.
  void (*weigh_and_mix[named_curve_kernels])(const Columns& clock, double now, const Destinations& to);
  // The weights in two parts, for Bézier curves too, and for any clock but a held one.
  void (*progress[3])(const Columns& clock, double now, float* progress);
  void (*ease[vector_curves])(const Columns& parameters, float* progress);
  // Makes each weight (weight - first column) / second column.
  void (*bend)(const Columns& bend, float* weights);

  // Quotients, rounded to floats. The arrays have room for whole vectors.
  void (*divide)(const double* dividends, const double* divisors, unsigned count, float* quotients);

  MixKernel floats[4];  // by their count, less one
  MixKernel color[3];   // by ColorSpace
  MixKernel quat;
  MixKernel real;
  MixKernel angle;
  MixKernel integer[6];  // of up to 32 bits, in the order of Layout

  // Turns the red, green and blue of so many colours into what a ColorPair holds for Oklab.
  void (*cone_roots)(float (&channels)[3][rows_a_vector]);

  // By whether it swings, and by its count of floats, less one.
  void (*spring[2][4])(const Columns& state, double now, const Destinations& to);

  // A bit for each of `due_batch` times that is no later than `limit`.
  std::uint64_t (*due_mask)(const std::int64_t* times, std::int64_t limit);

  static const Kernels scalar, simd128, avx2;
};

// Null if it is not supported.
inline const Kernels* kernels_for(Kernel kernel) { return choose_kernels<Kernels>(kernel); }

}  // namespace twixt::detail
