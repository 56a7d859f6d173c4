// The matrices are those of Björn Ottosson's definition of Oklab.

#include <twixt/detail/arithmetic.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "lanes/instruction_sets.hpp"
#include "values/pairs.hpp"

#if defined(TWIXT_SIMD128_IS_BASELINE)
#include "lanes/simd128.hpp"
#endif

namespace twixt::detail {

namespace {

// Applies `step` to three channels: at once, if every CPU of this kind has vectors.
template <class Step>
TWIXT_INLINE void change_channels(float* channels, Step step) {
#if defined(TWIXT_SIMD128_IS_BASELINE)
  float lanes[] = {channels[0], channels[1], channels[2], 1};
  Simd128::store(lanes, step(Simd128::load_floats(lanes)));
  std::copy_n(lanes, 3, channels);
#else
  for (int i = 0; i < 3; ++i) channels[i] = step(channels[i]);
#endif
}

// Each step is taken for all the colours before the next, so that their long chains of arithmetic overlap.
template <unsigned count>
TWIXT_INLINE void srgb_to_roots(const Color* const (&colors)[count], float* const (&roots)[count]) {
  const auto for_each = [](auto step) TWIXT_LAMBDA { repeat<count>(step); };
#if defined(TWIXT_SIMD128_IS_BASELINE)
  using F = Simd128::Floats;
  float lanes[count][4];
  for_each([&](unsigned i)
               TWIXT_LAMBDA { Simd128::store(lanes[i], decode_srgb(Simd128::load_floats(colors[i]))); });
  for_each([&](unsigned i) TWIXT_LAMBDA {
    const F cones = cone_response(F(lanes[i][0]), F(lanes[i][1]), F(lanes[i][2]),
                                  Simd128::load_floats(cones_by_red), Simd128::load_floats(cones_by_blue));
    Simd128::store(lanes[i], cube_root(cones));
  });
  for_each([&](unsigned i) TWIXT_LAMBDA { std::copy_n(lanes[i], 3, roots[i]); });
#else
  for_each([&](unsigned i) TWIXT_LAMBDA { cone_roots(colors[i]->r, colors[i]->g, colors[i]->b, roots[i]); });
#endif
}

template <ColorSpace space>
Color blend(const ColorPair<float>& pair, float t) {
  float out[4];
  mix_in_space<space>(pair.from_in_space, pair.to_in_space, color_share(pair.from[3], pair.to[3], t), out);
  if constexpr (space != ColorSpace::srgb)
    change_channels(out, [](auto linear) TWIXT_LAMBDA { return encode_srgb(linear); });
  finish_color(pair.from, pair.to, t, out);
  return {out[0], out[1], out[2], out[3]};
}

using Lifted = std::array<double, 5>;

Lifted lift(const Color& color) {
  float roots[3];
  srgb_to_roots<1>({&color}, {roots});
  const double m = roots[1];
  const double l = roots[0] - m;
  const double s = roots[2] - m;
  const double alpha = color.a;
  return {(m + (0.2104542553 * l - 0.0040720468 * s)) * alpha, (1.9779984951 * l + 0.4505937099 * s) * alpha,
          (0.0259040371 * l - 0.8086757660 * s) * alpha, alpha, std::max({1.f, color.r, color.g, color.b})};
}

}  // namespace

ColorPair<float> make_pair(const Color& from, const Color& to, ColorSpace space) {
  ColorPair<float> pair{{from.r, from.g, from.b, from.a}, {to.r, to.g, to.b, to.a}, {}, {}};
  if (space == ColorSpace::oklab) {
    srgb_to_roots<2>({&from, &to}, {pair.from_in_space, pair.to_in_space});
    return pair;
  }
  for (int i = 0; i < 3; ++i) {
    pair.from_in_space[i] = space == ColorSpace::srgb ? pair.from[i] : decode_srgb(pair.from[i]);
    pair.to_in_space[i] = space == ColorSpace::srgb ? pair.to[i] : decode_srgb(pair.to[i]);
  }
  return pair;
}

Color interpolate(const Color& a, const Color& b, float t, ColorSpace space) {
  space = without_turns(space);
  const ColorPair<float> pair = make_pair(a, b, space);
  switch (space) {
    case ColorSpace::oklab: return blend<ColorSpace::oklab>(pair, t);
    case ColorSpace::srgb: return blend<ColorSpace::srgb>(pair, t);
    default: return blend<ColorSpace::linear_rgb>(pair, t);
  }
}

bool is_finite(const Color& a) {
  return is_finite(a.r) && is_finite(a.g) && is_finite(a.b) && is_finite(a.a);
}

Color sum(const Color& a, const Color& b) {
  return {at_least(a.r + b.r, 0.f), at_least(a.g + b.g, 0.f), at_least(a.b + b.b, 0.f),
          between(a.a + b.a, 0.f, 1.f)};
}

Color accumulate(const Color& a, const Color& from, const Color& to, std::int64_t count) {
  const auto channel = [&](float Color::* member) {
    return accumulate(a.*member, from.*member, to.*member, count);
  };
  return sum(Color{channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)},
             Color{0, 0, 0, 0});
}

void subtract(const Color& a, const Color& b, double* out) {
  const Lifted from = lift(a);
  const Lifted to = lift(b);
  for (std::size_t i = 0; i < from.size(); ++i) out[i] = to[i] - from[i];
}

Color displace(const Color& a, const double* by) {
  constexpr double faintest = 1e-6;
  Lifted moved = lift(a);
  if (all_zero(by, static_cast<int>(moved.size()))) return a;
  for (std::size_t i = 0; i < moved.size(); ++i) moved[i] += by[i];

  const float alpha = between(static_cast<float>(moved[3]), 0.f, 1.f);
  if (!(moved[3] > faintest)) return {a.r, a.g, a.b, alpha};
  const double lightness = moved[0] / moved[3];
  const double red = moved[1] / moved[3];
  const double yellow = moved[2] / moved[3];
  const float roots[] = {static_cast<float>(lightness + (0.3963377774 * red + 0.2158037573 * yellow)),
                         static_cast<float>(lightness - (0.1055613458 * red + 0.0638541728 * yellow)),
                         static_cast<float>(lightness - (0.0894841775 * red + 1.2914855480 * yellow))};
  float rgb[3];
  roots_to_linear(roots, rgb);
  for (float& channel : rgb) channel = encode_srgb(channel);
  const float ceiling = at_least(static_cast<float>(moved[4]), 1.f);
  return {between(rgb[0], 0.f, ceiling), between(rgb[1], 0.f, ceiling), between(rgb[2], 0.f, ceiling), alpha};
}

}  // namespace twixt::detail
