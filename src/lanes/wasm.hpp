#pragma once

// The lane types for WebAssembly's fixed-width SIMD; see scalar.hpp.

#include <wasm_simd128.h>

#include "lanes/groups.hpp"
#include "lanes/scalar.hpp"

namespace twixt::detail {

namespace wasm {
namespace {

struct Floats {
  v128_t v;
  Floats() = default;
  TWIXT_INLINE explicit Floats(v128_t lanes) : v(lanes) {}
  TWIXT_INLINE Floats(float all) : v(wasm_f32x4_splat(all)) {}
};

struct Doubles {
  v128_t v;
  Doubles() = default;
  TWIXT_INLINE explicit Doubles(v128_t lanes) : v(lanes) {}
  TWIXT_INLINE Doubles(double all) : v(wasm_f64x2_splat(all)) {}
};

struct Ints {
  v128_t v;
  Ints() = default;
  TWIXT_INLINE explicit Ints(v128_t lanes) : v(lanes) {}
  template <Integer T>
  TWIXT_INLINE Ints(T all) : v(wasm_u32x4_splat(static_cast<std::uint32_t>(all))) {}
};

struct Mask {
  v128_t v;
};

struct DoubleMask {
  v128_t v;
};

TWIXT_INLINE Floats operator+(Floats a, Floats b) { return Floats(wasm_f32x4_add(a.v, b.v)); }
TWIXT_INLINE Floats operator-(Floats a, Floats b) { return Floats(wasm_f32x4_sub(a.v, b.v)); }
TWIXT_INLINE Floats operator*(Floats a, Floats b) { return Floats(wasm_f32x4_mul(a.v, b.v)); }
TWIXT_INLINE Floats operator/(Floats a, Floats b) { return Floats(wasm_f32x4_div(a.v, b.v)); }
TWIXT_INLINE Floats operator-(Floats x) { return Floats(wasm_f32x4_neg(x.v)); }
TWIXT_INLINE Mask operator==(Floats a, Floats b) { return {wasm_f32x4_eq(a.v, b.v)}; }
TWIXT_INLINE Mask operator!=(Floats a, Floats b) { return {wasm_f32x4_ne(a.v, b.v)}; }
TWIXT_INLINE Mask operator<(Floats a, Floats b) { return {wasm_f32x4_lt(a.v, b.v)}; }
TWIXT_INLINE Mask operator<=(Floats a, Floats b) { return {wasm_f32x4_le(a.v, b.v)}; }
TWIXT_INLINE Mask operator>(Floats a, Floats b) { return {wasm_f32x4_gt(a.v, b.v)}; }
TWIXT_INLINE Mask operator>=(Floats a, Floats b) { return {wasm_f32x4_ge(a.v, b.v)}; }
TWIXT_INLINE Floats select(Mask mask, Floats a, Floats b) {
  return Floats(wasm_v128_bitselect(a.v, b.v, mask.v));
}
TWIXT_INLINE Floats at_least(Floats x, Floats limit) { return Floats(wasm_f32x4_pmax(limit.v, x.v)); }
TWIXT_INLINE Floats at_most(Floats x, Floats limit) { return Floats(wasm_f32x4_pmin(limit.v, x.v)); }
TWIXT_INLINE Floats absolute(Floats x) { return Floats(wasm_f32x4_abs(x.v)); }
TWIXT_INLINE Floats square_root(Floats x) { return Floats(wasm_f32x4_sqrt(x.v)); }

TWIXT_INLINE Mask operator&(Mask a, Mask b) { return {wasm_v128_and(a.v, b.v)}; }
TWIXT_INLINE Mask operator|(Mask a, Mask b) { return {wasm_v128_or(a.v, b.v)}; }
TWIXT_INLINE Mask operator!(Mask mask) { return {wasm_v128_not(mask.v)}; }
TWIXT_INLINE unsigned lane_bits(Mask mask) { return wasm_i32x4_bitmask(mask.v); }
TWIXT_INLINE bool any_set(Mask mask) { return wasm_v128_any_true(mask.v); }
TWIXT_INLINE bool all_set(Mask mask) { return wasm_i32x4_all_true(mask.v); }

TWIXT_INLINE Doubles operator+(Doubles a, Doubles b) { return Doubles(wasm_f64x2_add(a.v, b.v)); }
TWIXT_INLINE Doubles operator-(Doubles a, Doubles b) { return Doubles(wasm_f64x2_sub(a.v, b.v)); }
TWIXT_INLINE Doubles operator*(Doubles a, Doubles b) { return Doubles(wasm_f64x2_mul(a.v, b.v)); }
TWIXT_INLINE Doubles operator/(Doubles a, Doubles b) { return Doubles(wasm_f64x2_div(a.v, b.v)); }
TWIXT_INLINE Doubles operator-(Doubles x) { return Doubles(wasm_f64x2_neg(x.v)); }
TWIXT_INLINE DoubleMask operator==(Doubles a, Doubles b) { return {wasm_f64x2_eq(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator!=(Doubles a, Doubles b) { return {wasm_f64x2_ne(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator<(Doubles a, Doubles b) { return {wasm_f64x2_lt(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator<=(Doubles a, Doubles b) { return {wasm_f64x2_le(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator>(Doubles a, Doubles b) { return {wasm_f64x2_gt(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator>=(Doubles a, Doubles b) { return {wasm_f64x2_ge(a.v, b.v)}; }
TWIXT_INLINE Doubles select(DoubleMask mask, Doubles a, Doubles b) {
  return Doubles(wasm_v128_bitselect(a.v, b.v, mask.v));
}
TWIXT_INLINE Doubles at_least(Doubles x, Doubles limit) { return Doubles(wasm_f64x2_pmax(limit.v, x.v)); }
TWIXT_INLINE Doubles at_most(Doubles x, Doubles limit) { return Doubles(wasm_f64x2_pmin(limit.v, x.v)); }
TWIXT_INLINE Doubles absolute(Doubles x) { return Doubles(wasm_f64x2_abs(x.v)); }
TWIXT_INLINE Doubles square_root(Doubles x) { return Doubles(wasm_f64x2_sqrt(x.v)); }

TWIXT_INLINE DoubleMask operator&(DoubleMask a, DoubleMask b) { return {wasm_v128_and(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator|(DoubleMask a, DoubleMask b) { return {wasm_v128_or(a.v, b.v)}; }
TWIXT_INLINE DoubleMask operator!(DoubleMask mask) { return {wasm_v128_not(mask.v)}; }
TWIXT_INLINE unsigned lane_bits(DoubleMask mask) { return wasm_i64x2_bitmask(mask.v); }
TWIXT_INLINE bool any_set(DoubleMask mask) { return wasm_v128_any_true(mask.v); }
TWIXT_INLINE bool all_set(DoubleMask mask) { return wasm_i64x2_all_true(mask.v); }

TWIXT_INLINE Ints operator+(Ints a, Ints b) { return Ints(wasm_i32x4_add(a.v, b.v)); }
TWIXT_INLINE Ints operator-(Ints a, Ints b) { return Ints(wasm_i32x4_sub(a.v, b.v)); }
TWIXT_INLINE Ints operator&(Ints a, Ints b) { return Ints(wasm_v128_and(a.v, b.v)); }
TWIXT_INLINE Ints operator|(Ints a, Ints b) { return Ints(wasm_v128_or(a.v, b.v)); }
TWIXT_INLINE Ints operator^(Ints a, Ints b) { return Ints(wasm_v128_xor(a.v, b.v)); }
TWIXT_INLINE Ints operator<<(Ints x, int count) {
  return Ints(wasm_i32x4_shl(x.v, static_cast<std::uint32_t>(count)));
}
TWIXT_INLINE Ints operator>>(Ints x, int count) {
  return Ints(wasm_u32x4_shr(x.v, static_cast<std::uint32_t>(count)));
}
TWIXT_INLINE Mask operator==(Ints a, Ints b) { return {wasm_i32x4_eq(a.v, b.v)}; }
TWIXT_INLINE Mask signed_less(Ints a, Ints b) { return {wasm_i32x4_lt(a.v, b.v)}; }
TWIXT_INLINE Ints select(Mask mask, Ints a, Ints b) { return Ints(wasm_v128_bitselect(a.v, b.v, mask.v)); }
TWIXT_INLINE Ints to_bits(Floats x) { return Ints(x.v); }
TWIXT_INLINE Floats from_bits(Ints x) { return Floats(x.v); }
TWIXT_INLINE Floats to_floats(Ints x) { return Floats(wasm_f32x4_convert_i32x4(x.v)); }
TWIXT_INLINE Ints truncated(Floats x) { return Ints(wasm_i32x4_trunc_sat_f32x4(x.v)); }

TWIXT_INLINE void transpose(Floats a, Floats b, Floats c, Floats d, Floats* out) {
  const v128_t ab_low = wasm_i32x4_shuffle(a.v, b.v, 0, 4, 1, 5);
  const v128_t ab_high = wasm_i32x4_shuffle(a.v, b.v, 2, 6, 3, 7);
  const v128_t cd_low = wasm_i32x4_shuffle(c.v, d.v, 0, 4, 1, 5);
  const v128_t cd_high = wasm_i32x4_shuffle(c.v, d.v, 2, 6, 3, 7);
  out[0] = Floats(wasm_i64x2_shuffle(ab_low, cd_low, 0, 2));
  out[1] = Floats(wasm_i64x2_shuffle(ab_low, cd_low, 1, 3));
  out[2] = Floats(wasm_i64x2_shuffle(ab_high, cd_high, 0, 2));
  out[3] = Floats(wasm_i64x2_shuffle(ab_high, cd_high, 1, 3));
}

}  // namespace
}  // namespace wasm

namespace {

struct Wasm {
  using Floats = wasm::Floats;
  using Doubles = wasm::Doubles;
  using Ints = wasm::Ints;
  using Mask = wasm::Mask;
  using DoubleMask = wasm::DoubleMask;
  static constexpr unsigned width = 4;

  TWIXT_LANE Floats load_floats(const void* from) { return Floats(wasm_v128_load(from)); }
  TWIXT_LANE Doubles load_doubles(const void* from) { return Doubles(wasm_v128_load(from)); }
  TWIXT_LANE Ints load_ints(const void* from) { return Ints(wasm_v128_load(from)); }
  TWIXT_LANE void store(void* to, Floats x) { wasm_v128_store(to, x.v); }
  TWIXT_LANE void store(void* to, Doubles x) { wasm_v128_store(to, x.v); }
  TWIXT_LANE void store(void* to, Ints x) { wasm_v128_store(to, x.v); }

  TWIXT_LANE Floats join(Doubles low, Doubles high) {
    return Floats(
        wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low.v), wasm_f32x4_demote_f64x2_zero(high.v), 0, 2));
  }
  TWIXT_LANE Doubles half(Floats x, unsigned which) {
    return Doubles(wasm_f64x2_promote_low_f32x4(which == 0 ? x.v : wasm_i64x2_shuffle(x.v, x.v, 1, 1)));
  }

  template <class Address>
  TWIXT_LANE void load_groups(Address address, Floats* four) {
    load_four_groups<Wasm>(address, four);
  }
  template <unsigned count = 4, class Address>
  TWIXT_LANE void store_groups(Address address, const Floats* four) {
    store_four_groups<Wasm, count>(address, four);
  }
};

}  // namespace

}  // namespace twixt::detail
