#pragma once

// The lane types for SSE2; see scalar.hpp.

#include <emmintrin.h>

#include "lanes/groups.hpp"
#include "lanes/scalar.hpp"

namespace twixt::detail {

namespace sse2 {
namespace {

struct Floats {
  __m128 v;
  Floats() = default;
  TWIXT_INLINE explicit Floats(__m128 lanes) : v(lanes) {}
  TWIXT_INLINE Floats(float all) : v(_mm_set1_ps(all)) {}
};

struct Doubles {
  __m128d v;
  Doubles() = default;
  TWIXT_INLINE explicit Doubles(__m128d lanes) : v(lanes) {}
  TWIXT_INLINE Doubles(double all) : v(_mm_set1_pd(all)) {}
};

struct Ints {
  __m128i v;
  Ints() = default;
  TWIXT_INLINE explicit Ints(__m128i lanes) : v(lanes) {}
  template <Integer T>
  TWIXT_INLINE Ints(T all) : v(_mm_set1_epi32(static_cast<int>(all))) {}
};

struct Mask {
  __m128 v;
};

struct DoubleMask {
  __m128d v;
};

TWIXT_INLINE Floats operator+(Floats a, Floats b) { return Floats(_mm_add_ps(a.v, b.v)); }
TWIXT_INLINE Floats operator-(Floats a, Floats b) { return Floats(_mm_sub_ps(a.v, b.v)); }
TWIXT_INLINE Floats operator*(Floats a, Floats b) { return Floats(_mm_mul_ps(a.v, b.v)); }
TWIXT_INLINE Floats operator/(Floats a, Floats b) { return Floats(_mm_div_ps(a.v, b.v)); }
TWIXT_INLINE Floats operator-(Floats x) { return Floats(_mm_xor_ps(x.v, _mm_set1_ps(-0.f))); }
TWIXT_INLINE Mask operator==(Floats a, Floats b) { return {_mm_cmpeq_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator!=(Floats a, Floats b) { return {_mm_cmpneq_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator<(Floats a, Floats b) { return {_mm_cmplt_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator<=(Floats a, Floats b) { return {_mm_cmple_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator>(Floats a, Floats b) { return {_mm_cmpgt_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator>=(Floats a, Floats b) { return {_mm_cmpge_ps(a.v, b.v)}; }
TWIXT_INLINE Floats select(Mask mask, Floats a, Floats b) {
  return Floats(_mm_or_ps(_mm_and_ps(mask.v, a.v), _mm_andnot_ps(mask.v, b.v)));
}
TWIXT_INLINE Floats at_least(Floats x, Floats limit) { return Floats(_mm_max_ps(x.v, limit.v)); }
TWIXT_INLINE Floats at_most(Floats x, Floats limit) { return Floats(_mm_min_ps(x.v, limit.v)); }
TWIXT_INLINE Floats absolute(Floats x) { return Floats(_mm_andnot_ps(_mm_set1_ps(-0.f), x.v)); }
TWIXT_INLINE Floats square_root(Floats x) { return Floats(_mm_sqrt_ps(x.v)); }

TWIXT_INLINE Mask operator&(Mask a, Mask b) { return {_mm_and_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator|(Mask a, Mask b) { return {_mm_or_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator!(Mask mask) { return {_mm_xor_ps(mask.v, _mm_castsi128_ps(_mm_set1_epi32(-1)))}; }
TWIXT_INLINE unsigned lane_bits(Mask mask) { return static_cast<unsigned>(_mm_movemask_ps(mask.v)); }
TWIXT_INLINE bool any_set(Mask mask) { return lane_bits(mask) != 0; }
TWIXT_INLINE bool all_set(Mask mask) { return lane_bits(mask) == 0xf; }

TWIXT_INLINE Doubles operator+(Doubles a, Doubles b) { return Doubles(_mm_add_pd(a.v, b.v)); }
TWIXT_INLINE Doubles operator-(Doubles a, Doubles b) { return Doubles(_mm_sub_pd(a.v, b.v)); }
TWIXT_INLINE Doubles operator*(Doubles a, Doubles b) { return Doubles(_mm_mul_pd(a.v, b.v)); }
TWIXT_INLINE Doubles operator/(Doubles a, Doubles b) { return Doubles(_mm_div_pd(a.v, b.v)); }
TWIXT_INLINE Doubles operator-(Doubles x) { return Doubles(_mm_xor_pd(x.v, _mm_set1_pd(-0.0))); }
TWIXT_INLINE DoubleMask operator==(Doubles a, Doubles b) { return {_mm_cmpeq_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator!=(Doubles a, Doubles b) { return {_mm_cmpneq_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator<(Doubles a, Doubles b) { return {_mm_cmplt_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator<=(Doubles a, Doubles b) { return {_mm_cmple_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator>(Doubles a, Doubles b) { return {_mm_cmpgt_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator>=(Doubles a, Doubles b) { return {_mm_cmpge_pd(a.v, b.v)}; }
TWIXT_INLINE Doubles select(DoubleMask mask, Doubles a, Doubles b) {
  return Doubles(_mm_or_pd(_mm_and_pd(mask.v, a.v), _mm_andnot_pd(mask.v, b.v)));
}
TWIXT_INLINE Doubles at_least(Doubles x, Doubles limit) { return Doubles(_mm_max_pd(x.v, limit.v)); }
TWIXT_INLINE Doubles at_most(Doubles x, Doubles limit) { return Doubles(_mm_min_pd(x.v, limit.v)); }
TWIXT_INLINE Doubles absolute(Doubles x) { return Doubles(_mm_andnot_pd(_mm_set1_pd(-0.0), x.v)); }
TWIXT_INLINE Doubles square_root(Doubles x) { return Doubles(_mm_sqrt_pd(x.v)); }

TWIXT_INLINE DoubleMask operator&(DoubleMask a, DoubleMask b) { return {_mm_and_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator|(DoubleMask a, DoubleMask b) { return {_mm_or_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator!(DoubleMask mask) {
  return {_mm_xor_pd(mask.v, _mm_castsi128_pd(_mm_set1_epi32(-1)))};
}
TWIXT_INLINE unsigned lane_bits(DoubleMask mask) { return static_cast<unsigned>(_mm_movemask_pd(mask.v)); }
TWIXT_INLINE bool any_set(DoubleMask mask) { return lane_bits(mask) != 0; }
TWIXT_INLINE bool all_set(DoubleMask mask) { return lane_bits(mask) == 0x3; }

TWIXT_INLINE Ints operator+(Ints a, Ints b) { return Ints(_mm_add_epi32(a.v, b.v)); }
TWIXT_INLINE Ints operator-(Ints a, Ints b) { return Ints(_mm_sub_epi32(a.v, b.v)); }
TWIXT_INLINE Ints operator&(Ints a, Ints b) { return Ints(_mm_and_si128(a.v, b.v)); }
TWIXT_INLINE Ints operator|(Ints a, Ints b) { return Ints(_mm_or_si128(a.v, b.v)); }
TWIXT_INLINE Ints operator^(Ints a, Ints b) { return Ints(_mm_xor_si128(a.v, b.v)); }
TWIXT_INLINE Ints operator<<(Ints x, int count) { return Ints(_mm_slli_epi32(x.v, count)); }
TWIXT_INLINE Ints operator>>(Ints x, int count) { return Ints(_mm_srli_epi32(x.v, count)); }
TWIXT_INLINE Mask operator==(Ints a, Ints b) { return {_mm_castsi128_ps(_mm_cmpeq_epi32(a.v, b.v))}; }
TWIXT_INLINE Mask signed_less(Ints a, Ints b) { return {_mm_castsi128_ps(_mm_cmpgt_epi32(b.v, a.v))}; }
TWIXT_INLINE Ints select(Mask mask, Ints a, Ints b) {
  return Ints(_mm_castps_si128(select(mask, Floats(_mm_castsi128_ps(a.v)), Floats(_mm_castsi128_ps(b.v))).v));
}
TWIXT_INLINE Ints to_bits(Floats x) { return Ints(_mm_castps_si128(x.v)); }
TWIXT_INLINE Floats from_bits(Ints x) { return Floats(_mm_castsi128_ps(x.v)); }
TWIXT_INLINE Floats to_floats(Ints x) { return Floats(_mm_cvtepi32_ps(x.v)); }
TWIXT_INLINE Ints truncated(Floats x) { return Ints(_mm_cvttps_epi32(x.v)); }

TWIXT_INLINE void transpose(Floats a, Floats b, Floats c, Floats d, Floats* out) {
  const __m128 ab_low = _mm_unpacklo_ps(a.v, b.v);
  const __m128 ab_high = _mm_unpackhi_ps(a.v, b.v);
  const __m128 cd_low = _mm_unpacklo_ps(c.v, d.v);
  const __m128 cd_high = _mm_unpackhi_ps(c.v, d.v);
  out[0] = Floats(_mm_movelh_ps(ab_low, cd_low));
  out[1] = Floats(_mm_movehl_ps(cd_low, ab_low));
  out[2] = Floats(_mm_movelh_ps(ab_high, cd_high));
  out[3] = Floats(_mm_movehl_ps(cd_high, ab_high));
}

}  // namespace
}  // namespace sse2

namespace {

struct Sse2 {
  using Floats = sse2::Floats;
  using Doubles = sse2::Doubles;
  using Ints = sse2::Ints;
  using Mask = sse2::Mask;
  using DoubleMask = sse2::DoubleMask;
  static constexpr unsigned width = 4;

  TWIXT_LANE Floats load_floats(const void* from) {
    return Floats(_mm_loadu_ps(static_cast<const float*>(from)));
  }
  TWIXT_LANE Doubles load_doubles(const void* from) {
    return Doubles(_mm_loadu_pd(static_cast<const double*>(from)));
  }
  TWIXT_LANE Ints load_ints(const void* from) {
    return Ints(_mm_loadu_si128(static_cast<const __m128i*>(from)));
  }
  TWIXT_LANE void store(void* to, Floats x) { _mm_storeu_ps(static_cast<float*>(to), x.v); }
  TWIXT_LANE void store(void* to, Doubles x) { _mm_storeu_pd(static_cast<double*>(to), x.v); }
  TWIXT_LANE void store(void* to, Ints x) { _mm_storeu_si128(static_cast<__m128i*>(to), x.v); }

  TWIXT_LANE Floats join(Doubles low, Doubles high) {
    return Floats(_mm_movelh_ps(_mm_cvtpd_ps(low.v), _mm_cvtpd_ps(high.v)));
  }
  TWIXT_LANE Doubles half(Floats x, unsigned which) {
    return Doubles(_mm_cvtps_pd(which == 0 ? x.v : _mm_movehl_ps(x.v, x.v)));
  }

  template <class Address>
  TWIXT_LANE void load_groups(Address address, Floats* four) {
    load_four_groups<Sse2>(address, four);
  }
  template <unsigned count = 4, class Address>
  TWIXT_LANE void store_groups(Address address, const Floats* four) {
    store_four_groups<Sse2, count>(address, four);
  }
  template <unsigned count>
  TWIXT_LANE void store_first(void* to, Floats x) {
    if constexpr (count == 4) return store(to, x);
    if constexpr (count > 1) _mm_storel_epi64(static_cast<__m128i*>(to), _mm_castps_si128(x.v));
    if constexpr (count % 2 == 1) {
      const float last = _mm_cvtss_f32(count == 1 ? x.v : _mm_movehl_ps(x.v, x.v));
      std::memcpy(static_cast<char*>(to) + (count - 1) * sizeof last, &last, sizeof last);
    }
  }
};

}  // namespace

}  // namespace twixt::detail
