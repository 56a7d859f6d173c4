#pragma once

// The mixes of colours, angles and rotations, and a spring's response, over a lane type; see lane_math.hpp.

#include <twixt/types.hpp>

#include <limits>

#include "lanes/lane_math.hpp"

namespace twixt::detail {

// Two colours, ready to mix. For Oklab the last two members are the cube roots of the cone responses: Oklab
// is a linear map of those, so mixing them is mixing in Oklab.
template <class F>
struct ColorPair {
  F from[4];
  F to[4];
  F from_in_space[3];
  F to_in_space[3];
};

template <class F>
TWIXT_LANE F encode_srgb(F linear) {
  constexpr float knee = 0.0031308f;
  constexpr float brightest = 1e30f;
  const F curved = 1.055f * power_of_two(logarithm(between(linear, knee, brightest)) * (1.f / 2.4f)) - 0.055f;
  return select(linear > knee, curved, linear * 12.92f);
}

template <class F>
TWIXT_LANE F decode_srgb(F encoded) {
  constexpr float knee = 0.04045f;
  constexpr float brightest = 1e12f;
  const F curved = power_of_two(logarithm((between(encoded, knee, brightest) + 0.055f) / 1.055f) * 2.4f);
  return select(encoded > knee, curved, at_least(encoded, 0.f) / 12.92f);
}

template <class F>
TWIXT_LANE F cube_root(F x) {
  constexpr float darkest = 1e-30f;
  return select(x > darkest, power_of_two(logarithm(at_least(x, darkest)) * (1.f / 3.f)), F{});
}

// Two columns of the matrix from linear red, green and blue to the cone responses, each filled up to a
// vector.
inline constexpr float cones_by_red[] = {0.4122214708f, 0.2119034982f, 0.0883024619f, 0};
inline constexpr float cones_by_blue[] = {0.0514459929f, 0.1073969566f, 0.6299787005f, 0};

// Each row of the matrix sums to one; written around g, a grey stays exactly grey.
template <class F>
TWIXT_LANE F cone_response(F r, F g, F b, F by_red, F by_blue) {
  return g + (by_red * (r - g) + by_blue * (b - g));
}

// The cube roots of the cone responses to an sRGB colour.
template <class F>
TWIXT_LANE void cone_roots(F red, F green, F blue, F* roots) {
  const F r = decode_srgb(red);
  const F g = decode_srgb(green);
  const F b = decode_srgb(blue);
  repeat<3>([&](unsigned i) TWIXT_LAMBDA {
    roots[i] = cube_root(cone_response(r, g, b, F(cones_by_red[i]), F(cones_by_blue[i])));
  });
}

template <class F>
TWIXT_LANE void roots_to_linear(const F* roots, F* rgb) {
  const F l = roots[0] * roots[0] * roots[0];
  const F m = roots[1] * roots[1] * roots[1];
  const F s = roots[2] * roots[2] * roots[2];
  // Each row of the matrix sums to one; written around m, a grey stays exactly grey.
  rgb[0] = m + (4.0767416621f * (l - m) + 0.2309699292f * (s - m));
  rgb[1] = m + (-1.2684380046f * (l - m) + -0.3413193965f * (s - m));
  rgb[2] = m + (-0.0041960863f * (l - m) + 1.7076147010f * (s - m));
}

// The second colour's share when alpha is premultiplied: mixing by it equals premultiplying, mixing
// by t and dividing again. Where nothing is visible it is t.
template <class F>
TWIXT_LANE F color_share(F from_alpha, F to_alpha, F t) {
  constexpr float faintest = 1e-30f;
  const F alpha = from_alpha + (to_alpha - from_alpha) * t;
  const F share = between(t * to_alpha / at_least(alpha, faintest), -1e3f, 1e3f);
  return select(alpha > faintest, share, between(t, 0.f, 1.f));
}

// Gives red, green and blue: linear, but for ColorSpace::srgb.
template <ColorSpace space, class F>
TWIXT_LANE void mix_in_space(const F* from, const F* to, F share, F* rgb) {
  repeat<3>([&](unsigned i) TWIXT_LAMBDA {
    rgb[i] = space == ColorSpace::oklab ? from[i] + (to[i] - from[i]) * share : lerp(from[i], to[i], share);
  });
  if constexpr (space == ColorSpace::oklab) roots_to_linear(rgb, rgb);
}

// Adds alpha to a mixed `out`, keeps it in range, and makes the ends exact.
template <class F>
TWIXT_LANE void finish_color(const F* from, const F* to, F t, F* out) {
  F ceiling = splat<F>(1.f);
  repeat<3>([&](unsigned i) TWIXT_LAMBDA { ceiling = at_least(at_least(from[i], to[i]), ceiling); });
  repeat<3>([&](unsigned i) TWIXT_LAMBDA { out[i] = at_most(at_least(out[i], F{}), ceiling); });
  out[3] = between(from[3] + (to[3] - from[3]) * t, 0.f, 1.f);
  // A fade of alpha alone leaves the rest as it is.
  const auto same = (from[0] == to[0]) & (from[1] == to[1]) & (from[2] == to[2]);
  repeat<3>([&](unsigned i) TWIXT_LAMBDA { out[i] = select(same, at_least(from[i], F{}), out[i]); });
  repeat<4>([&](unsigned i) TWIXT_LAMBDA { out[i] = with_ends(from[i], to[i], t, out[i]); });
}

// Two angles in degrees, ready to mix. A mix between `low` and its upper bound is in the range of the ends as
// it stands.
struct AnglePair {
  double from;
  double to;
  double way;
  float low;  // 0, -180 or minus infinity
};

// It stays clear of where a float rounds up to a whole turn.
template <class F>
TWIXT_LANE F upper_bound_of(F low) {
  return select(low == 0.f, F(359.99f), -low);
}

// The mix, if it is in that range or a turn away. Near the edges rounding decides, so there and further out
// it gives NaN, and leaves the rest to careful_degrees.
template <class D>
TWIXT_LANE D quick_degrees(D from, D to, D way, D low, D high, D t) {
  constexpr double edge = 0.02;
  constexpr double unsure = std::numeric_limits<double>::quiet_NaN();
  const D mixed = from + way * t;
  const D turned =
      mixed - select(mixed > high + edge, D(360.0), select(mixed < low - edge, D(-360.0), D(0.0)));
  const D inside = select((turned > low + edge) & (turned < high - edge), turned, D(unsure));
  return select(t == 0.0, from, select(t == 1.0, to, inside));
}

double careful_degrees(double from, double to, double way, float t);

// The mix of two integers' ranks of up to 32 bits, for the lanes that `is_sure` is set in: those whose ends
// and whose step are small enough for a float, and whose mix is at most `top`. interpolate_integer has the
// rest.
template <class Simd, class I = typename Simd::Ints>
TWIXT_LANE I quick_ranks(I a, I b, typename Simd::Floats t, std::uint32_t top, typename Simd::Mask& is_sure) {
  using F = typename Simd::Floats;
  constexpr float exact = 0x1p24f;
  // The product has at most 48 bits, so this moves no number across a half, but a half away from zero.
  constexpr double outwards = 1 + 0x1p-50;
  const auto is_below = [](I x, I y) TWIXT_LAMBDA { return signed_less(x ^ 0x80000000U, y ^ 0x80000000U); };
  const F way = to_floats(b - a);
  const auto step_in = [&](unsigned half) TWIXT_LAMBDA {
    return (Simd::half(way, half) * Simd::half(t, half) * outwards + double_rounder) - double_rounder;
  };
  const F step = Simd::join(step_in(0), step_in(1));
  const auto way_fits = absolute(way) < exact;
  const auto step_fits = absolute(step) < exact;
  const auto fits = way_fits & step_fits;
  const I mixed = a + truncated(select(fits, step, 0.f));
  // Neither the difference nor the sum may have wrapped.
  const auto has_wrapped = [&](I to, F by) TWIXT_LAMBDA {
    const auto fell = is_below(to, a);
    const auto rose = is_below(a, to);
    return (fell & (by > 0.f)) | (rose & (by < 0.f));
  };
  const auto way_wrapped = has_wrapped(b, way);
  const auto step_wrapped = has_wrapped(mixed, step);
  const auto is_over = is_below(I(top), mixed);
  is_sure = fits & !(way_wrapped | step_wrapped | is_over);
  return mixed;
}

// Two rotations, ready to mix: the great circle from `start` toward `across`, which is square to it.
template <class F>
struct QuatPair {
  F from[4];
  F to[4];
  F start[4];
  F across[4];
  F turns;
};

template <class F>
TWIXT_LANE void blend(const QuatPair<F>& pair, F t, F* out) {
  const F turns = pair.turns * t;
  const F along = select(turns == 0.f, 1.f, cosine(turns));
  const F across = sine(turns);
  repeat<4>([&](unsigned i) TWIXT_LAMBDA {
    out[i] = with_ends(pair.from[i], pair.to[i], t, pair.start[i] * along + pair.across[i] * across);
  });
}

// The displacement of a spring is its first displacement times `displacement`, plus its first velocity
// times `velocity`. See Oscillator for `decay` and `spread`.
template <class F>
struct LaneResponse {
  F displacement;
  F velocity;
};

// The swing, before its envelope.
template <class F>
TWIXT_LANE LaneResponse<F> swing_at(F turns, F spread) {
  return {select(turns == 0.f, 1.f, cosine(turns)), sine(turns) * spread};
}

template <class F>
TWIXT_LANE LaneResponse<F> damped(LaneResponse<F> swing, F envelope, F decay) {
  const F velocity = envelope * swing.velocity;
  return {envelope * swing.displacement + decay * velocity, velocity};
}

template <class F>
TWIXT_LANE LaneResponse<F> swinging_response(F seconds, F turns, F decay, F spread) {
  return damped(swing_at(turns, spread), fade(decay * seconds), decay);
}

// Written around (1 - e^-z) / z, which stays exact as the spring nears critical damping.
template <class F>
TWIXT_LANE LaneResponse<F> creeping_response(F seconds, F decay, F spread) {
  const F z = spread * seconds;
  const F y = at_most(z, 1.f);
  const F series =
      1.f +
      y * (-0.499999797f +
           y * (0.166663403f +
                y * (-0.0416468493f + y * (0.00827550484f + y * (-0.00130077496f + y * 0.00012907631f)))));
  const F reach = select(z < 1.f, seconds * series, (1.f - fade(z)) / at_least(spread, 1e-30f));
  const F envelope = fade(decay * seconds);
  return {envelope * (1.f + decay * reach), envelope * reach};
}

inline constexpr double seconds_per_tick = 1.0 / 705'600'000;

}  // namespace twixt::detail
