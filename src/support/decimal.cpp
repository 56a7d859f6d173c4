// The C library rounds correctly, and the locale affects only its decimal point. So it is never given
// one, and the one that it writes is skipped.

#include "support/decimal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <optional>

#include "support/ascii.hpp"

namespace twixt::detail {

namespace {

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

// The power of ten that all the digits, read as one integer, are multiplied by.
std::int64_t scale_of(const Decimal& number) { return number.exponent - std::ssize(number.fraction); }

std::string without_point(const Decimal& number) {
  return std::string(number.whole).append(number.fraction) + 'e' + std::to_string(scale_of(number));
}

// Most numbers have few digits. A double then holds both them and their power of ten, so one operation
// gives the nearest double, several times as fast as the C library does (Clinger, 1990).
std::optional<double> short_number(const Decimal& number) {
  constexpr std::size_t most_digits = 15;
  static constexpr std::array powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                     1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  const std::int64_t scale = scale_of(number);
  if (number.whole.size() + number.fraction.size() > most_digits || std::abs(scale) >= std::ssize(powers))
    return std::nullopt;
  std::int64_t digits = 0;
  for (const std::string_view part : {number.whole, number.fraction}) {
    for (const char digit : part) digits = digits * 10 + (digit - '0');
  }
  const double power = powers[static_cast<std::size_t>(std::abs(scale))];
  return scale < 0 ? static_cast<double>(digits) / power : static_cast<double>(digits) * power;
}

bool halfway_between_floats(double value) {
  constexpr int lost_bits = std::numeric_limits<double>::digits - std::numeric_limits<float>::digits;
  constexpr std::uint64_t half = std::uint64_t{1} << (lost_bits - 1);
  return std::bit_cast<std::uint64_t>(value) % (2 * half) == half;
}

// The digits, with a point after the first, times ten to the exponent.
struct Scientific {
  std::string digits;
  int exponent = 0;
};

Scientific rounded(float size, int count) {
  char text[48];
  std::snprintf(text, sizeof text, "%.*e", count - 1, static_cast<double>(size));
  const std::string_view written = text;
  const std::size_t mark = written.rfind('e');
  const auto rest = static_cast<std::size_t>(count - 1);
  return {text[0] + std::string(written.substr(mark - rest, rest)),
          static_cast<int>(std::strtol(text + mark + 1, nullptr, 10))};
}

Scientific shortest(float size) {
  for (int count = 1;; ++count) {
    Scientific number = rounded(size, count);
    const bool enough = count == std::numeric_limits<float>::max_digits10;
    const Decimal written{.whole = number.digits, .exponent = number.exponent - (count - 1)};
    if (enough || written.to_float() == size) return number;
  }
}

}  // namespace

Decimal Decimal::scan(std::string_view text) {
  std::string_view rest = text;
  Decimal number{.whole = take_digits(rest)};
  number.has_point = rest.starts_with('.');
  if (number.has_point) number.fraction = take_digits(rest = rest.substr(1));
  if (number.whole.empty() && number.fraction.empty()) return {};
  number.size = text.size() - rest.size();
  if (rest.empty() || to_lower(rest[0]) != 'e') return number;

  rest.remove_prefix(1);
  const bool negative = rest.starts_with('-');
  if (negative || rest.starts_with('+')) rest.remove_prefix(1);
  // Beyond any count of digits that could make up for it.
  constexpr std::int64_t largest = std::int64_t{1} << 48;
  for (const char digit : take_digits(rest)) {
    number.exponent = std::min(number.exponent * 10 + (digit - '0'), largest);
    number.size = text.size() - rest.size();
  }
  if (negative) number.exponent = -number.exponent;
  return number;
}

float Decimal::to_float() const {
  // Rounding twice goes wrong only where the first rounding makes a tie.
  const std::optional<double> quick = short_number(*this);
  if (quick && !halfway_between_floats(*quick)) return static_cast<float>(*quick);
  return std::strtof(without_point(*this).c_str(), nullptr);
}

double Decimal::to_double() const {
  const std::optional<double> quick = short_number(*this);
  return quick ? *quick : std::strtod(without_point(*this).c_str(), nullptr);
}

std::string to_decimal(float value, int shift) {
  // Beyond these an exponent reads better than a row of zeros.
  constexpr int least_plain = -6;
  constexpr int most_plain = 8;
  if (std::isnan(value)) return "nan";
  if (value == 0) return "0";
  const std::string sign = value < 0 ? "-" : "";
  if (std::isinf(value)) return sign + "inf";

  auto [digits, exponent] = shortest(std::fabs(value));
  exponent += shift;
  if (exponent < least_plain || exponent > most_plain) {
    if (digits.size() > 1) digits.insert(1, 1, '.');
    return sign + digits + 'e' + std::to_string(exponent);
  }
  if (exponent < 0) return sign + "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
  const auto whole = static_cast<std::size_t>(exponent) + 1;
  if (digits.size() > whole) return sign + digits.insert(whole, 1, '.');
  digits.resize(whole, '0');
  return sign + digits;
}

}  // namespace twixt::detail
