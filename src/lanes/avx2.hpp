#pragma once

// The lane types for AVX2; see scalar.hpp. Only a file that is built for AVX2 may include this.

#include <immintrin.h>

#include "lanes/scalar.hpp"

namespace twixt::detail {

namespace avx2 {
namespace {

struct Floats {
  __m256 v;
  Floats() = default;
  TWIXT_INLINE explicit Floats(__m256 lanes) : v(lanes) {}
  TWIXT_INLINE Floats(float all) : v(_mm256_set1_ps(all)) {}
};

struct Doubles {
  __m256d v;
  Doubles() = default;
  TWIXT_INLINE explicit Doubles(__m256d lanes) : v(lanes) {}
  TWIXT_INLINE Doubles(double all) : v(_mm256_set1_pd(all)) {}
};

struct Ints {
  __m256i v;
  Ints() = default;
  TWIXT_INLINE explicit Ints(__m256i lanes) : v(lanes) {}
  template <Integer T>
  TWIXT_INLINE Ints(T all) : v(_mm256_set1_epi32(static_cast<int>(all))) {}
};

struct Mask {
  __m256 v;
};

struct DoubleMask {
  __m256d v;
};

TWIXT_INLINE Floats operator+(Floats a, Floats b) { return Floats(_mm256_add_ps(a.v, b.v)); }
TWIXT_INLINE Floats operator-(Floats a, Floats b) { return Floats(_mm256_sub_ps(a.v, b.v)); }
TWIXT_INLINE Floats operator*(Floats a, Floats b) { return Floats(_mm256_mul_ps(a.v, b.v)); }
TWIXT_INLINE Floats operator/(Floats a, Floats b) { return Floats(_mm256_div_ps(a.v, b.v)); }
TWIXT_INLINE Floats operator-(Floats x) { return Floats(_mm256_xor_ps(x.v, _mm256_set1_ps(-0.f))); }
TWIXT_INLINE Mask operator==(Floats a, Floats b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_EQ_OQ)}; }
TWIXT_INLINE Mask operator!=(Floats a, Floats b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_NEQ_UQ)}; }
TWIXT_INLINE Mask operator<(Floats a, Floats b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ)}; }
TWIXT_INLINE Mask operator<=(Floats a, Floats b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_LE_OQ)}; }
TWIXT_INLINE Mask operator>(Floats a, Floats b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_GT_OQ)}; }
TWIXT_INLINE Mask operator>=(Floats a, Floats b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_GE_OQ)}; }
TWIXT_INLINE Floats select(Mask mask, Floats a, Floats b) {
  return Floats(_mm256_blendv_ps(b.v, a.v, mask.v));
}
TWIXT_INLINE Floats at_least(Floats x, Floats limit) { return Floats(_mm256_max_ps(x.v, limit.v)); }
TWIXT_INLINE Floats at_most(Floats x, Floats limit) { return Floats(_mm256_min_ps(x.v, limit.v)); }
TWIXT_INLINE Floats absolute(Floats x) { return Floats(_mm256_andnot_ps(_mm256_set1_ps(-0.f), x.v)); }
TWIXT_INLINE Floats square_root(Floats x) { return Floats(_mm256_sqrt_ps(x.v)); }

TWIXT_INLINE Mask operator&(Mask a, Mask b) { return {_mm256_and_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator|(Mask a, Mask b) { return {_mm256_or_ps(a.v, b.v)}; }
TWIXT_INLINE Mask operator!(Mask mask) {
  return {_mm256_xor_ps(mask.v, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))};
}
TWIXT_INLINE unsigned lane_bits(Mask mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask.v)); }
TWIXT_INLINE bool any_set(Mask mask) { return lane_bits(mask) != 0; }
TWIXT_INLINE bool all_set(Mask mask) { return lane_bits(mask) == 0xff; }

TWIXT_INLINE Doubles operator+(Doubles a, Doubles b) { return Doubles(_mm256_add_pd(a.v, b.v)); }
TWIXT_INLINE Doubles operator-(Doubles a, Doubles b) { return Doubles(_mm256_sub_pd(a.v, b.v)); }
TWIXT_INLINE Doubles operator*(Doubles a, Doubles b) { return Doubles(_mm256_mul_pd(a.v, b.v)); }
TWIXT_INLINE Doubles operator/(Doubles a, Doubles b) { return Doubles(_mm256_div_pd(a.v, b.v)); }
TWIXT_INLINE Doubles operator-(Doubles x) { return Doubles(_mm256_xor_pd(x.v, _mm256_set1_pd(-0.0))); }
TWIXT_INLINE DoubleMask operator==(Doubles a, Doubles b) { return {_mm256_cmp_pd(a.v, b.v, _CMP_EQ_OQ)}; }
TWIXT_INLINE DoubleMask operator!=(Doubles a, Doubles b) { return {_mm256_cmp_pd(a.v, b.v, _CMP_NEQ_UQ)}; }
TWIXT_INLINE DoubleMask operator<(Doubles a, Doubles b) { return {_mm256_cmp_pd(a.v, b.v, _CMP_LT_OQ)}; }
TWIXT_INLINE DoubleMask operator<=(Doubles a, Doubles b) { return {_mm256_cmp_pd(a.v, b.v, _CMP_LE_OQ)}; }
TWIXT_INLINE DoubleMask operator>(Doubles a, Doubles b) { return {_mm256_cmp_pd(a.v, b.v, _CMP_GT_OQ)}; }
TWIXT_INLINE DoubleMask operator>=(Doubles a, Doubles b) { return {_mm256_cmp_pd(a.v, b.v, _CMP_GE_OQ)}; }
TWIXT_INLINE Doubles select(DoubleMask mask, Doubles a, Doubles b) {
  return Doubles(_mm256_blendv_pd(b.v, a.v, mask.v));
}
TWIXT_INLINE Doubles at_least(Doubles x, Doubles limit) { return Doubles(_mm256_max_pd(x.v, limit.v)); }
TWIXT_INLINE Doubles at_most(Doubles x, Doubles limit) { return Doubles(_mm256_min_pd(x.v, limit.v)); }
TWIXT_INLINE Doubles absolute(Doubles x) { return Doubles(_mm256_andnot_pd(_mm256_set1_pd(-0.0), x.v)); }
TWIXT_INLINE Doubles square_root(Doubles x) { return Doubles(_mm256_sqrt_pd(x.v)); }

TWIXT_INLINE DoubleMask operator&(DoubleMask a, DoubleMask b) { return {_mm256_and_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator|(DoubleMask a, DoubleMask b) { return {_mm256_or_pd(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator!(DoubleMask mask) {
  return {_mm256_xor_pd(mask.v, _mm256_castsi256_pd(_mm256_set1_epi32(-1)))};
}
TWIXT_INLINE unsigned lane_bits(DoubleMask mask) { return static_cast<unsigned>(_mm256_movemask_pd(mask.v)); }
TWIXT_INLINE bool any_set(DoubleMask mask) { return lane_bits(mask) != 0; }
TWIXT_INLINE bool all_set(DoubleMask mask) { return lane_bits(mask) == 0xf; }

TWIXT_INLINE Ints operator+(Ints a, Ints b) { return Ints(_mm256_add_epi32(a.v, b.v)); }
TWIXT_INLINE Ints operator-(Ints a, Ints b) { return Ints(_mm256_sub_epi32(a.v, b.v)); }
TWIXT_INLINE Ints operator&(Ints a, Ints b) { return Ints(_mm256_and_si256(a.v, b.v)); }
TWIXT_INLINE Ints operator|(Ints a, Ints b) { return Ints(_mm256_or_si256(a.v, b.v)); }
TWIXT_INLINE Ints operator^(Ints a, Ints b) { return Ints(_mm256_xor_si256(a.v, b.v)); }
TWIXT_INLINE Ints operator<<(Ints x, int count) { return Ints(_mm256_slli_epi32(x.v, count)); }
TWIXT_INLINE Ints operator>>(Ints x, int count) { return Ints(_mm256_srli_epi32(x.v, count)); }
TWIXT_INLINE Mask operator==(Ints a, Ints b) { return {_mm256_castsi256_ps(_mm256_cmpeq_epi32(a.v, b.v))}; }
TWIXT_INLINE Mask signed_less(Ints a, Ints b) { return {_mm256_castsi256_ps(_mm256_cmpgt_epi32(b.v, a.v))}; }
TWIXT_INLINE Ints select(Mask mask, Ints a, Ints b) {
  return Ints(_mm256_castps_si256(
      select(mask, Floats(_mm256_castsi256_ps(a.v)), Floats(_mm256_castsi256_ps(b.v))).v));
}
TWIXT_INLINE Ints to_bits(Floats x) { return Ints(_mm256_castps_si256(x.v)); }
TWIXT_INLINE Floats from_bits(Ints x) { return Floats(_mm256_castsi256_ps(x.v)); }
TWIXT_INLINE Floats to_floats(Ints x) { return Floats(_mm256_cvtepi32_ps(x.v)); }
TWIXT_INLINE Ints truncated(Floats x) { return Ints(_mm256_cvttps_epi32(x.v)); }

// Transposes the low four lanes and the high four apart.
TWIXT_INLINE void transpose(Floats a, Floats b, Floats c, Floats d, Floats* out) {
  const __m256 ab_low = _mm256_unpacklo_ps(a.v, b.v);
  const __m256 ab_high = _mm256_unpackhi_ps(a.v, b.v);
  const __m256 cd_low = _mm256_unpacklo_ps(c.v, d.v);
  const __m256 cd_high = _mm256_unpackhi_ps(c.v, d.v);
  out[0] = Floats(_mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0)));
  out[1] = Floats(_mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2)));
  out[2] = Floats(_mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0)));
  out[3] = Floats(_mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2)));
}

TWIXT_INLINE Floats from_halves(__m128 low, __m128 high) {
  return Floats(_mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1));
}
TWIXT_INLINE __m128 low_half(Floats x) { return _mm256_castps256_ps128(x.v); }
TWIXT_INLINE __m128 high_half(Floats x) { return _mm256_extractf128_ps(x.v, 1); }
TWIXT_INLINE Floats load_halves(const void* low, const void* high) {
  return from_halves(_mm_loadu_ps(static_cast<const float*>(low)),
                     _mm_loadu_ps(static_cast<const float*>(high)));
}

// The first `count` floats of the groups of four lanes.
template <unsigned count, class Address>
TWIXT_INLINE void store_half(Address address, unsigned first, __m128 a, __m128 b, __m128 c, __m128 d) {
  const __m128 low = _mm_unpacklo_ps(a, b);
  const __m128 high = _mm_unpackhi_ps(a, b);
  const auto put = [&](unsigned lane, __m128 ab, int odd) TWIXT_LAMBDA {
    auto* const to = reinterpret_cast<char*>(address(first + lane));
    if constexpr (count == 4) {
      const __m128 cd = lane < 2 ? _mm_unpacklo_ps(c, d) : _mm_unpackhi_ps(c, d);
      _mm_storeu_ps(reinterpret_cast<float*>(to),
                    lane % 2 == 0 ? _mm_movelh_ps(ab, cd) : _mm_movehl_ps(cd, ab));
    } else if constexpr (count > 1) {
      lane % 2 == 0 ? _mm_storel_pi(reinterpret_cast<__m64*>(to), ab)
                    : _mm_storeh_pi(reinterpret_cast<__m64*>(to), ab);
    }
    if constexpr (count % 2 == 1) std::memcpy(to + (count - 1) * sizeof odd, &odd, sizeof odd);
  };
  const __m128 last = count == 1 ? a : c;
  put(0, low, _mm_extract_ps(last, 0));
  put(1, low, _mm_extract_ps(last, 1));
  put(2, high, _mm_extract_ps(last, 2));
  put(3, high, _mm_extract_ps(last, 3));
}

}  // namespace
}  // namespace avx2

namespace {

struct Avx2 {
  using Floats = avx2::Floats;
  using Doubles = avx2::Doubles;
  using Ints = avx2::Ints;
  using Mask = avx2::Mask;
  using DoubleMask = avx2::DoubleMask;
  static constexpr unsigned width = 8;

  TWIXT_LANE Floats load_floats(const void* from) {
    return Floats(_mm256_loadu_ps(static_cast<const float*>(from)));
  }
  TWIXT_LANE Doubles load_doubles(const void* from) {
    return Doubles(_mm256_loadu_pd(static_cast<const double*>(from)));
  }
  TWIXT_LANE Ints load_ints(const void* from) {
    return Ints(_mm256_loadu_si256(static_cast<const __m256i*>(from)));
  }
  TWIXT_LANE void store(void* to, Floats x) { _mm256_storeu_ps(static_cast<float*>(to), x.v); }
  TWIXT_LANE void store(void* to, Doubles x) { _mm256_storeu_pd(static_cast<double*>(to), x.v); }
  TWIXT_LANE void store(void* to, Ints x) { _mm256_storeu_si256(static_cast<__m256i*>(to), x.v); }

  TWIXT_LANE Floats join(Doubles low, Doubles high) {
    return avx2::from_halves(_mm256_cvtpd_ps(low.v), _mm256_cvtpd_ps(high.v));
  }
  TWIXT_LANE Doubles half(Floats x, unsigned which) {
    return Doubles(_mm256_cvtps_pd(which == 0 ? low_half(x) : high_half(x)));
  }

  template <class Address>
  TWIXT_LANE void load_groups(Address address, Floats* four) {
    transpose(avx2::load_halves(address(0U), address(4U)), avx2::load_halves(address(1U), address(5U)),
              avx2::load_halves(address(2U), address(6U)), avx2::load_halves(address(3U), address(7U)), four);
  }
  template <unsigned count = 4, class Address>
  TWIXT_LANE void store_groups(Address address, const Floats* four) {
    avx2::store_half<count>(address, 0, low_half(four[0]), low_half(four[1]), low_half(four[2]),
                            low_half(four[3]));
    avx2::store_half<count>(address, 4, high_half(four[0]), high_half(four[1]), high_half(four[2]),
                            high_half(four[3]));
  }
};

}  // namespace

}  // namespace twixt::detail
