#pragma once

// The lane types for 64-bit Arm; see scalar.hpp. Its own minimum and maximum treat NaN and -0 differently
// from x86, so at_least and at_most compare and select.

#include <arm_neon.h>

#include "lanes/groups.hpp"
#include "lanes/scalar.hpp"

namespace twixt::detail {

namespace neon {
namespace {

struct Floats {
  float32x4_t v;
  Floats() = default;
  TWIXT_INLINE explicit Floats(float32x4_t lanes) : v(lanes) {}
  TWIXT_INLINE Floats(float all) : v(vdupq_n_f32(all)) {}
};

struct Doubles {
  float64x2_t v;
  Doubles() = default;
  TWIXT_INLINE explicit Doubles(float64x2_t lanes) : v(lanes) {}
  TWIXT_INLINE Doubles(double all) : v(vdupq_n_f64(all)) {}
};

struct Ints {
  uint32x4_t v;
  Ints() = default;
  TWIXT_INLINE explicit Ints(uint32x4_t lanes) : v(lanes) {}
  template <Integer T>
  TWIXT_INLINE Ints(T all) : v(vdupq_n_u32(static_cast<std::uint32_t>(all))) {}
};

struct Mask {
  uint32x4_t v;
};

struct DoubleMask {
  uint64x2_t v;
};

TWIXT_INLINE uint32x4_t lane_weights() {
  return vcombine_u32(vcreate_u32(0x2'00000001), vcreate_u32(0x8'00000004));
}
TWIXT_INLINE uint64x2_t inverted(uint64x2_t x) {
  return vreinterpretq_u64_u32(vmvnq_u32(vreinterpretq_u32_u64(x)));
}

TWIXT_INLINE Floats operator+(Floats a, Floats b) { return Floats(vaddq_f32(a.v, b.v)); }
TWIXT_INLINE Floats operator-(Floats a, Floats b) { return Floats(vsubq_f32(a.v, b.v)); }
TWIXT_INLINE Floats operator*(Floats a, Floats b) { return Floats(vmulq_f32(a.v, b.v)); }
TWIXT_INLINE Floats operator/(Floats a, Floats b) { return Floats(vdivq_f32(a.v, b.v)); }
TWIXT_INLINE Floats operator-(Floats x) { return Floats(vnegq_f32(x.v)); }
TWIXT_INLINE Mask operator==(Floats a, Floats b) { return {vceqq_f32(a.v, b.v)}; }
TWIXT_INLINE Mask operator!=(Floats a, Floats b) { return {vmvnq_u32(vceqq_f32(a.v, b.v))}; }
TWIXT_INLINE Mask operator<(Floats a, Floats b) { return {vcltq_f32(a.v, b.v)}; }
TWIXT_INLINE Mask operator<=(Floats a, Floats b) { return {vcleq_f32(a.v, b.v)}; }
TWIXT_INLINE Mask operator>(Floats a, Floats b) { return {vcgtq_f32(a.v, b.v)}; }
TWIXT_INLINE Mask operator>=(Floats a, Floats b) { return {vcgeq_f32(a.v, b.v)}; }
TWIXT_INLINE Floats select(Mask mask, Floats a, Floats b) { return Floats(vbslq_f32(mask.v, a.v, b.v)); }
TWIXT_INLINE Floats at_least(Floats x, Floats limit) {
  return Floats(vbslq_f32(vcgtq_f32(x.v, limit.v), x.v, limit.v));
}
TWIXT_INLINE Floats at_most(Floats x, Floats limit) {
  return Floats(vbslq_f32(vcltq_f32(x.v, limit.v), x.v, limit.v));
}
TWIXT_INLINE Floats absolute(Floats x) { return Floats(vabsq_f32(x.v)); }
TWIXT_INLINE Floats square_root(Floats x) { return Floats(vsqrtq_f32(x.v)); }

TWIXT_INLINE Mask operator&(Mask a, Mask b) { return {vandq_u32(a.v, b.v)}; }
TWIXT_INLINE Mask operator|(Mask a, Mask b) { return {vorrq_u32(a.v, b.v)}; }
TWIXT_INLINE Mask operator!(Mask mask) { return {vmvnq_u32(mask.v)}; }
TWIXT_INLINE unsigned lane_bits(Mask mask) { return vaddvq_u32(vandq_u32(mask.v, lane_weights())); }
TWIXT_INLINE bool any_set(Mask mask) { return vmaxvq_u32(mask.v) != 0; }
TWIXT_INLINE bool all_set(Mask mask) { return vminvq_u32(mask.v) != 0; }

TWIXT_INLINE Doubles operator+(Doubles a, Doubles b) { return Doubles(vaddq_f64(a.v, b.v)); }
TWIXT_INLINE Doubles operator-(Doubles a, Doubles b) { return Doubles(vsubq_f64(a.v, b.v)); }
TWIXT_INLINE Doubles operator*(Doubles a, Doubles b) { return Doubles(vmulq_f64(a.v, b.v)); }
TWIXT_INLINE Doubles operator/(Doubles a, Doubles b) { return Doubles(vdivq_f64(a.v, b.v)); }
TWIXT_INLINE Doubles operator-(Doubles x) { return Doubles(vnegq_f64(x.v)); }
TWIXT_INLINE DoubleMask operator==(Doubles a, Doubles b) { return {vceqq_f64(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator!=(Doubles a, Doubles b) { return {inverted(vceqq_f64(a.v, b.v))}; }
TWIXT_INLINE DoubleMask operator<(Doubles a, Doubles b) { return {vcltq_f64(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator<=(Doubles a, Doubles b) { return {vcleq_f64(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator>(Doubles a, Doubles b) { return {vcgtq_f64(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator>=(Doubles a, Doubles b) { return {vcgeq_f64(a.v, b.v)}; }
TWIXT_INLINE Doubles select(DoubleMask mask, Doubles a, Doubles b) {
  return Doubles(vbslq_f64(mask.v, a.v, b.v));
}
TWIXT_INLINE Doubles at_least(Doubles x, Doubles limit) {
  return Doubles(vbslq_f64(vcgtq_f64(x.v, limit.v), x.v, limit.v));
}
TWIXT_INLINE Doubles at_most(Doubles x, Doubles limit) {
  return Doubles(vbslq_f64(vcltq_f64(x.v, limit.v), x.v, limit.v));
}
TWIXT_INLINE Doubles absolute(Doubles x) { return Doubles(vabsq_f64(x.v)); }
TWIXT_INLINE Doubles square_root(Doubles x) { return Doubles(vsqrtq_f64(x.v)); }

TWIXT_INLINE DoubleMask operator&(DoubleMask a, DoubleMask b) { return {vandq_u64(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator|(DoubleMask a, DoubleMask b) { return {vorrq_u64(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator!(DoubleMask mask) { return {inverted(mask.v)}; }
TWIXT_INLINE unsigned lane_bits(DoubleMask mask) {
  return vaddv_u32(vand_u32(vmovn_u64(mask.v), vget_low_u32(lane_weights())));
}
TWIXT_INLINE bool any_set(DoubleMask mask) { return vmaxvq_u32(vreinterpretq_u32_u64(mask.v)) != 0; }
TWIXT_INLINE bool all_set(DoubleMask mask) { return vminvq_u32(vreinterpretq_u32_u64(mask.v)) != 0; }

TWIXT_INLINE Ints operator+(Ints a, Ints b) { return Ints(vaddq_u32(a.v, b.v)); }
TWIXT_INLINE Ints operator-(Ints a, Ints b) { return Ints(vsubq_u32(a.v, b.v)); }
TWIXT_INLINE Ints operator&(Ints a, Ints b) { return Ints(vandq_u32(a.v, b.v)); }
TWIXT_INLINE Ints operator|(Ints a, Ints b) { return Ints(vorrq_u32(a.v, b.v)); }
TWIXT_INLINE Ints operator^(Ints a, Ints b) { return Ints(veorq_u32(a.v, b.v)); }
TWIXT_INLINE Ints operator<<(Ints x, int count) { return Ints(vshlq_u32(x.v, vdupq_n_s32(count))); }
TWIXT_INLINE Ints operator>>(Ints x, int count) { return Ints(vshlq_u32(x.v, vdupq_n_s32(-count))); }
TWIXT_INLINE Mask operator==(Ints a, Ints b) { return {vceqq_u32(a.v, b.v)}; }
TWIXT_INLINE Mask signed_less(Ints a, Ints b) {
  return {vcltq_s32(vreinterpretq_s32_u32(a.v), vreinterpretq_s32_u32(b.v))};
}
TWIXT_INLINE Ints select(Mask mask, Ints a, Ints b) { return Ints(vbslq_u32(mask.v, a.v, b.v)); }
TWIXT_INLINE Ints to_bits(Floats x) { return Ints(vreinterpretq_u32_f32(x.v)); }
TWIXT_INLINE Floats from_bits(Ints x) { return Floats(vreinterpretq_f32_u32(x.v)); }
TWIXT_INLINE Floats to_floats(Ints x) { return Floats(vcvtq_f32_s32(vreinterpretq_s32_u32(x.v))); }
TWIXT_INLINE Ints truncated(Floats x) { return Ints(vreinterpretq_u32_s32(vcvtq_s32_f32(x.v))); }

TWIXT_INLINE void transpose(Floats a, Floats b, Floats c, Floats d, Floats* out) {
  const float32x4_t ab_low = vzip1q_f32(a.v, b.v);
  const float32x4_t ab_high = vzip2q_f32(a.v, b.v);
  const float32x4_t cd_low = vzip1q_f32(c.v, d.v);
  const float32x4_t cd_high = vzip2q_f32(c.v, d.v);
  out[0] = Floats(vcombine_f32(vget_low_f32(ab_low), vget_low_f32(cd_low)));
  out[1] = Floats(vcombine_f32(vget_high_f32(ab_low), vget_high_f32(cd_low)));
  out[2] = Floats(vcombine_f32(vget_low_f32(ab_high), vget_low_f32(cd_high)));
  out[3] = Floats(vcombine_f32(vget_high_f32(ab_high), vget_high_f32(cd_high)));
}

}  // namespace
}  // namespace neon

namespace {

struct Neon {
  using Floats = neon::Floats;
  using Doubles = neon::Doubles;
  using Ints = neon::Ints;
  using Mask = neon::Mask;
  using DoubleMask = neon::DoubleMask;
  static constexpr unsigned width = 4;

  TWIXT_LANE Floats load_floats(const void* from) {
    return Floats(vreinterpretq_f32_u8(vld1q_u8(static_cast<const std::uint8_t*>(from))));
  }
  TWIXT_LANE Doubles load_doubles(const void* from) {
    return Doubles(vreinterpretq_f64_u8(vld1q_u8(static_cast<const std::uint8_t*>(from))));
  }
  TWIXT_LANE Ints load_ints(const void* from) {
    return Ints(vreinterpretq_u32_u8(vld1q_u8(static_cast<const std::uint8_t*>(from))));
  }
  TWIXT_LANE void store(void* to, Floats x) {
    vst1q_u8(static_cast<std::uint8_t*>(to), vreinterpretq_u8_f32(x.v));
  }
  TWIXT_LANE void store(void* to, Doubles x) {
    vst1q_u8(static_cast<std::uint8_t*>(to), vreinterpretq_u8_f64(x.v));
  }
  TWIXT_LANE void store(void* to, Ints x) {
    vst1q_u8(static_cast<std::uint8_t*>(to), vreinterpretq_u8_u32(x.v));
  }

  TWIXT_LANE Floats join(Doubles low, Doubles high) {
    return Floats(vcvt_high_f32_f64(vcvt_f32_f64(low.v), high.v));
  }
  TWIXT_LANE Doubles half(Floats x, unsigned which) {
    return Doubles(which == 0 ? vcvt_f64_f32(vget_low_f32(x.v)) : vcvt_high_f64_f32(x.v));
  }

  template <class Address>
  TWIXT_LANE void load_groups(Address address, Floats* four) {
    load_four_groups<Neon>(address, four);
  }
  template <unsigned count = 4, class Address>
  TWIXT_LANE void store_groups(Address address, const Floats* four) {
    store_four_groups<Neon, count>(address, four);
  }
};

}  // namespace

}  // namespace twixt::detail
