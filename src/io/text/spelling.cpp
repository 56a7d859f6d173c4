#include "io/text/spelling.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"
#include "io/text/words.hpp"
#include "support/decimal.hpp"

namespace twixt::io {
namespace {

constexpr double milliseconds_per_second = 1000;
constexpr float hex_scale = 255;
constexpr int hex_base = 16;

struct SignedNumber {
  detail::Decimal size;
  bool negative = false;
};

Error too_large(const char* what, std::string_view text) {
  return Error{"the " + std::string(what) + ' ' + cite(text) + " is too large"};
}

/// Reads the number that `rest` starts with, and leaves what follows it.
Result<SignedNumber> take_number(std::string_view& rest, const char* expected) {
  constexpr std::string_view typographic_minus = "\xE2\x88\x92";
  const std::string_view whole = rest;
  rest = trim(rest);
  const bool negative = rest.starts_with('-') || rest.starts_with(typographic_minus);
  if (negative || rest.starts_with('+'))
    rest.remove_prefix(rest.starts_with(typographic_minus) ? typographic_minus.size() : 1);

  const auto number = detail::Decimal::scan(rest);
  if (number.size == 0) return Error{cite(whole) + " is not " + expected};
  rest.remove_prefix(number.size);
  if (rest.starts_with(',')) {
    return Error{cite(whole) + " has a comma in it; write numbers with a decimal point and no separators"};
  }
  return SignedNumber{number, negative};
}

constexpr std::array<std::string_view, 10> unit_words{"",        "s",  "sec",  "secs",        "second",
                                                      "seconds", "ms", "msec", "millisecond", "milliseconds"};

double units_in_a_second(TimeUnit unit) {
  return unit_words.at(unit.word).starts_with('m') ? milliseconds_per_second : 1;
}

/// A bit for each character. With no small letter in the text, those that have no case count as capitals,
/// so that a colour that is edited stays in capitals.
unsigned capitals_of(std::string_view text) {
  constexpr std::size_t most = 16;
  unsigned capitals = 0;
  bool has_small = false;
  for (std::size_t i = 0; i < std::min(text.size(), most); ++i) {
    capitals |= detail::is_capital(text[i]) ? 1U << i : 0;
    has_small = has_small || detail::to_upper(text[i]) != text[i];
  }
  return capitals != 0 && !has_small ? ~0U : capitals;
}

std::string with_capitals(std::string text, unsigned capitals) {
  for (char& c : text) {
    if ((capitals & 1U) != 0) c = detail::to_upper(c);
    capitals >>= 1U;
  }
  return text;
}

/// `text` is all that follows the number.
std::optional<TimeUnit> find_unit(std::string_view text) {
  const std::string_view word = trim(text);
  const std::size_t index = find_word(word, unit_words);
  if (index == unit_words.size()) return std::nullopt;
  return TimeUnit{static_cast<std::uint8_t>(index), space_size(text) > 0,
                  static_cast<std::uint16_t>(capitals_of(word))};
}

/// Past this, a double cannot tell ticks apart with room to spare, so whole units are counted separately.
constexpr double long_seconds = 1 << 22;

Time to_time(const detail::Decimal& count, double units_per_second) {
  const double estimate = count.to_double() / units_per_second;
  if (estimate < long_seconds || count.exponent != 0 || estimate > 0x1p40) return seconds(estimate);
  const auto whole = static_cast<std::int64_t>(detail::Decimal{.whole = count.whole}.to_double());
  return frames(whole, units_per_second) +
         seconds(detail::Decimal{.fraction = count.fraction}.to_double() / units_per_second);
}

void append_count(std::string& out, Time time, double units_per_second) {
  // Ten decimals of a second tell any two ticks apart.
  constexpr int most_decimals = 10;
  std::array<char, 48> digits{};
  char* end = digits.data();
  for (int decimals = 0; decimals <= most_decimals; ++decimals) {
    end = std::to_chars(digits.data(), digits.data() + digits.size(), time.seconds() * units_per_second,
                        std::chars_format::fixed, decimals)
              .ptr;
    const bool negative = time < Time{};
    const double read = detail::Decimal::scan({digits.data() + (negative ? 1 : 0), end}).to_double();
    if (seconds((negative ? -read : read) / units_per_second) == time) break;
  }
  out.append(digits.data(), end);
}

template <class Real>
Result<Real> parse_real(std::string_view text, Real (detail::Decimal::*nearest)() const) {
  std::string_view rest = text;
  const Result<SignedNumber> number = take_number(rest, "a number");
  if (!number) return number.error();
  const Real size = (number->size.*nearest)();
  if (std::isinf(size)) return too_large("number", text);
  if (!rest.empty()) return Error{cite(text) + " is not a number"};
  return number->negative ? -size : size;
}

}  // namespace

Result<float> parse_float(std::string_view text) { return parse_real(text, &detail::Decimal::to_float); }
Result<double> parse_double(std::string_view text) { return parse_real(text, &detail::Decimal::to_double); }

void append_float(std::string& out, float value) {
  std::array<char, 32> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

Result<WrittenTime> parse_written_time(std::string_view text) {
  constexpr const char* expected = R"(a time, such as 1.5, "1.5s" or "1500ms")";
  std::string_view rest = text;
  const Result<SignedNumber> count = take_number(rest, expected);
  if (!count) return count.error();
  const std::optional<TimeUnit> unit = find_unit(rest);
  if (!unit) return Error{cite(text) + " is not " + expected};
  const Time time = to_time(count->size, units_in_a_second(*unit));
  if (time == Time::endless()) return too_large("time", text);
  return WrittenTime{count->negative ? -time : time, *unit};
}

void append_time(std::string& out, WrittenTime time) {
  const TimeUnit unit = time.unit;
  if (unit.word != 0) out += '"';
  append_count(out, time.time, units_in_a_second(unit));
  if (unit.word == 0) return;
  out.append(unit.after_space ? " " : "")
      .append(with_capitals(std::string(unit_words.at(unit.word)), unit.capitals))
      .append("\"");
}

Result<Time> parse_time(std::string_view text) {
  const Result<WrittenTime> written = parse_written_time(text);
  if (!written) return written.error();
  return written->time;
}

std::string format_seconds(Time time) {
  std::string text;
  const double size = std::abs(time.seconds());
  if (!(size >= long_seconds) || std::isinf(size)) {
    append_count(text, time, 1);
    return text;
  }
  append_count(text, Time::from_ticks(std::abs(time.ticks() % Time::ticks_per_second)), 1);
  return text.replace(0, 1, std::to_string(time.ticks() / Time::ticks_per_second));
}

Result<HexColor> parse_hex_color(std::string_view text) {
  const auto wrong = [&] {
    return Error{cite(text) + R"( is not a colour; write "#rgb", "#rrggbb", "#rrggbbaa" or [r, g, b, a])"};
  };
  std::string_view digits = trim(text);
  if (!digits.starts_with('#')) return wrong();
  digits.remove_prefix(1);
  const std::size_t each = digits.size() > 4 ? 2 : 1;
  if (digits.size() != 3 * each && digits.size() != 4 * each) return wrong();

  HexColor color{
      .spelling = {static_cast<std::uint8_t>(digits.size()), static_cast<std::uint8_t>(capitals_of(digits))}};
  for (std::size_t i = 0; i * each < digits.size(); ++i) {
    const char* first = digits.data() + i * each;
    unsigned level = 0;
    if (std::from_chars(first, first + each, level, hex_base).ptr != first + each) return wrong();
    color.rgba[i] = static_cast<float>(each == 1 ? level * hex_base + level : level) / hex_scale;
  }
  return color;
}

std::optional<std::string> hex_color(std::span<const float> rgba, HexSpelling spelling) {
  if (spelling.digits == 0) return std::nullopt;
  constexpr std::string_view digits = "0123456789abcdef";
  const bool has_alpha = rgba[3] != 1 || spelling.digits % 4 == 0;
  bool can_be_short = spelling.digits <= 4;
  std::string short_form;
  std::string long_form;
  for (const float component : rgba.first(has_alpha ? 4 : 3)) {
    const float level = std::round(component * hex_scale);
    if (std::signbit(level) || level > hex_scale || level / hex_scale != component) return std::nullopt;
    const char high = digits[static_cast<unsigned>(level) / hex_base];
    const char low = digits[static_cast<unsigned>(level) % hex_base];
    can_be_short = can_be_short && high == low;
    short_form += high;
    long_form += {high, low};
  }
  return '#' + with_capitals(can_be_short ? short_form : long_form, spelling.capitals);
}

}  // namespace twixt::io
