#pragma once

// All float arithmetic on values. It is compiled once, inside the library, so that no flag of a
// user's can change a result; templates only pass values to it.

#include <twixt/types.hpp>

#include <cstdint>

namespace twixt::detail {

// A ColorSpace reaches every member of a value that is mixed, so it also carries this bit: that angles turn
// all the way from one number to the other, as those of a `by` do, and not the short way round.
inline constexpr unsigned whole_turns_bit = 0x80;
constexpr ColorSpace with_whole_turns(ColorSpace space) {
  return static_cast<ColorSpace>(static_cast<unsigned>(space) | whole_turns_bit);
}
constexpr bool has_whole_turns(ColorSpace space) {
  return (static_cast<unsigned>(space) & whole_turns_bit) != 0;
}
constexpr ColorSpace without_turns(ColorSpace space) {
  return static_cast<ColorSpace>(static_cast<unsigned>(space) & ~whole_turns_bit);
}

// Each type has the same six operations:
//   interpolate  the mix
//   is_finite    no NaN and no infinity
//   sum          the end of a `by`
//   subtract     b - a, as coordinates
//   displace     a moved by such coordinates
//   accumulate   a moved `count` times as far as from `from` to `to`, rounded once

float interpolate(float a, float b, float t);
bool is_finite(float a);
float sum(float a, float b);
void subtract(float a, float b, double* out);
float displace(float a, const double* by);
float accumulate(float a, float from, float to, std::int64_t count);

double interpolate(double a, double b, float t);
bool is_finite(double a);
double sum(double a, double b);
void subtract(double a, double b, double* out);
double displace(double a, const double* by);
double accumulate(double a, double from, double to, std::int64_t count);

// One coordinate: degrees, the short way round.
Angle interpolate(Angle a, Angle b, float t, ColorSpace space);
bool is_finite(Angle a);
Angle sum(Angle a, Angle b);
void subtract(Angle a, Angle b, double* out);
Angle displace(Angle a, const double* by);
Angle accumulate(Angle a, Angle from, Angle to, std::int64_t count);
double exact_degrees(Angle a);
Angle in_range_of(Angle value, Angle a, Angle b);

// Five coordinates: Oklab L, a and b times alpha; alpha; and the ceiling of the channels, which is 1
// but for HDR.
Color interpolate(const Color& a, const Color& b, float t, ColorSpace space);
bool is_finite(const Color& a);
Color sum(const Color& a, const Color& b);
void subtract(const Color& a, const Color& b, double* out);
Color displace(const Color& a, const double* by);
Color accumulate(const Color& a, const Color& from, const Color& to, std::int64_t count);

// Four coordinates: x, y, z and w at unit length, with b on a's side of the sphere.
Quat interpolate(const Quat& a, const Quat& b, float t);
bool is_finite(const Quat& a);
Quat sum(const Quat& a, const Quat& b);
void subtract(const Quat& a, const Quat& b, double* out);
Quat displace(const Quat& a, const double* by);
Quat accumulate(const Quat& a, const Quat& from, const Quat& to, std::int64_t count);
double degrees_between(const Quat& a, const Quat& b);

// An integer of any type is passed as its distance from that type's lowest value, at most `top`.
std::uint64_t interpolate_integer(std::uint64_t a, std::uint64_t b, float t, std::uint64_t top);
std::uint64_t sum_integer(std::uint64_t a, std::uint64_t b, std::uint64_t zero, std::uint64_t top);
double subtract_integer(std::uint64_t a, std::uint64_t b);
std::uint64_t displace_integer(std::uint64_t a, double by, std::uint64_t top);
std::uint64_t accumulate_integer(std::uint64_t a, std::uint64_t from, std::uint64_t to, std::int64_t count,
                                 std::uint64_t top);

// On packed floats, which need not be of one object.
void interpolate_floats(void* out, const void* a, const void* b, int count, float t);
void subtract_floats(const void* a, const void* b, int count, double* out);

// On coordinates.
void weigh(double* out, const double* a, double a_weight, const double* b, double b_weight, int count);
double magnitude(const double* coordinates, int count);
bool all_finite(const double* coordinates, int count);
bool all_zero(const double* coordinates, int count);

}  // namespace twixt::detail
