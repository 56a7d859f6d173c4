#pragma once

// Floats as decimal text, exactly and in any locale. Not every standard library has from_chars and
// to_chars for them.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace twixt::detail {

// A number without a sign, as it is written: "12", "1.5e-3", ".5" or "2.". It views its text.
struct Decimal {
  std::string_view whole{};     // the digits before the point
  std::string_view fraction{};  // and after it
  std::int64_t exponent = 0;
  bool has_point = false;
  std::size_t size = 0;  // of all its text; 0 for no number

  // The number that `text` starts with.
  static Decimal scan(std::string_view text);

  // The nearest; infinity if the number is too large.
  float to_float() const;
  double to_double() const;
};

// Few digits that read back as `value`, with the point moved `shift` places to the right.
std::string to_decimal(float value, int shift = 0);

}  // namespace twixt::detail
