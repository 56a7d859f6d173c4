// The arithmetic of floats, integers and coordinates.

#include <twixt/detail/arithmetic.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>

#include "lanes/lane_math.hpp"
#include "values/integers.hpp"

namespace twixt::detail {

namespace {

template <class Real>
Real interpolate_real(Real a, Real b, Real t) {
  if (t == 0 || a == b) return t == 1 ? b : a;
  if (t == 1) return b;
  const Real difference = b - a;
  if (std::isfinite(difference)) return a + difference * t;
  // The ends have opposite signs, so both terms move the same way and this too is monotonic.
  return a * (1 - t) + b * t;
}

template <class Compute>
void store_in_pairs(double* out, int count, Compute compute) {
  int i = 0;
  for (; i + 1 < count; i += 2) {
    const double first = compute(i);
    const double second = compute(i + 1);
    out[i] = first;
    out[i + 1] = second;
  }
  if (i < count) out[i] = compute(i);
}

std::uint64_t step_from(std::uint64_t a, std::uint64_t step, bool up, std::uint64_t top) {
  return up ? a + std::min(step, top - a) : a - std::min(step, a);
}

// distance * size to the nearest integer, exactly, saturating.
std::uint64_t scale_exactly(std::uint64_t distance, float size) {
  constexpr int mantissa_bits = 24;
  if (distance == 0 || !(size > 0)) return 0;
  if (size >= 0x1p64f) return UINT64_MAX;

  const auto bits = reinterpret<std::uint32_t>(size);
  const std::uint64_t mantissa = (bits & 0x7fffffU) | 0x800000U;
  const int shift = 126 + mantissa_bits - static_cast<int>(bits >> 23);
  // The 88-bit product is high * 2^32 + low.
  const std::uint64_t partial = (distance & UINT32_MAX) * mantissa;
  const std::uint64_t high = (distance >> 32) * mantissa + (partial >> 32);
  const std::uint64_t low = partial & UINT32_MAX;

  if (shift <= 0) {
    const std::uint64_t whole = high << 32 | low;
    return high >> 32 != 0 || whole > UINT64_MAX >> -shift ? UINT64_MAX : whole << -shift;
  }
  if (shift > 64 + mantissa_bits) return 0;
  if (shift > 32) return ((high >> (shift - 33)) + 1) >> 1;
  if (shift < 32 && high >> (32 + shift) != 0) return UINT64_MAX;
  const std::uint64_t whole = high << (32 - shift) | low >> shift;
  return whole == UINT64_MAX ? whole : whole + (low >> (shift - 1) & 1);
}

}  // namespace

float interpolate(float a, float b, float t) {
  return std::isfinite(b - a) ? lerp(a, b, t) : interpolate_real(a, b, t);
}
bool is_finite(float a) { return std::isfinite(a); }
float sum(float a, float b) { return a + b; }
void subtract(float a, float b, double* out) { *out = static_cast<double>(b) - static_cast<double>(a); }
float displace(float a, const double* by) { return static_cast<float>(static_cast<double>(a) + *by); }
float accumulate(float a, float from, float to, std::int64_t count) {
  return static_cast<float>(accumulate(double{a}, double{from}, double{to}, count));
}

double interpolate(double a, double b, float t) { return interpolate_real(a, b, static_cast<double>(t)); }
bool is_finite(double a) { return std::isfinite(a); }
double sum(double a, double b) { return a + b; }
void subtract(double a, double b, double* out) { *out = b - a; }
double displace(double a, const double* by) { return a + *by; }
double accumulate(double a, double from, double to, std::int64_t count) {
  return from == to ? a : a + (to - from) * static_cast<double>(count);
}

std::uint64_t interpolate_integer(std::uint64_t a, std::uint64_t b, float t, std::uint64_t top) {
  return mix_ranks(a, b, t, top);
}

std::uint64_t sum_integer(std::uint64_t a, std::uint64_t b, std::uint64_t zero, std::uint64_t top) {
  return step_from(a, b > zero ? b - zero : zero - b, b > zero, top);
}

double subtract_integer(std::uint64_t a, std::uint64_t b) {
  return b >= a ? static_cast<double>(b - a) : -static_cast<double>(a - b);
}

std::uint64_t displace_integer(std::uint64_t a, double by, std::uint64_t top) {
  if (std::isnan(by)) return a;
  const double size = std::round(std::fabs(by));
  return step_from(a, size >= 0x1p64 ? UINT64_MAX : static_cast<std::uint64_t>(size), by > 0, top);
}

std::uint64_t mix_far_ranks(std::uint64_t a, std::uint64_t b, float t, std::uint64_t top) {
  return step_from(a, scale_exactly(b > a ? b - a : a - b, std::fabs(t)), (b > a) == (t > 0), top);
}

std::uint64_t accumulate_integer(std::uint64_t a, std::uint64_t from, std::uint64_t to, std::int64_t count,
                                 std::uint64_t top) {
  const std::uint64_t step = to > from ? to - from : from - to;
  const auto times = static_cast<std::uint64_t>(count);
  return step_from(a, step != 0 && times > UINT64_MAX / step ? UINT64_MAX : step * times, to > from, top);
}

void interpolate_floats(void* out, const void* a, const void* b, int count, float t) {
  for (std::size_t offset = 0; count > 0; --count, offset += sizeof(float)) {
    float from = 0;
    float to = 0;
    std::memcpy(&from, static_cast<const char*>(a) + offset, sizeof from);
    std::memcpy(&to, static_cast<const char*>(b) + offset, sizeof to);
    const float mixed = interpolate(from, to, t);
    std::memcpy(static_cast<char*>(out) + offset, &mixed, sizeof mixed);
  }
}

// These two store their results in pairs. A caller copies them in pairs, which after single stores would have
// to wait for every store in flight.
void subtract_floats(const void* a, const void* b, int count, double* out) {
  const auto at = [](const void* floats, int i) {
    float value = 0;
    std::memcpy(&value, static_cast<const char*>(floats) + static_cast<std::size_t>(i) * sizeof value,
                sizeof value);
    return static_cast<double>(value);
  };
  store_in_pairs(out, count, [&](int i) { return at(b, i) - at(a, i); });
}

void weigh(double* out, const double* a, double a_weight, const double* b, double b_weight, int count) {
  store_in_pairs(out, count, [&](int i) { return a[i] * a_weight + b[i] * b_weight; });
}

double magnitude(const double* coordinates, int count) {
  if (count == 1) return std::fabs(*coordinates);
  double squares = 0;
  for (int i = 0; i < count; ++i) squares += coordinates[i] * coordinates[i];
  return std::sqrt(squares);
}

bool all_finite(const double* coordinates, int count) {
  return std::all_of(coordinates, coordinates + count, [](double x) { return std::isfinite(x); });
}

bool all_zero(const double* coordinates, int count) {
  return std::all_of(coordinates, coordinates + count, [](double x) { return x == 0; });
}

}  // namespace twixt::detail
