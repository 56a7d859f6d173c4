#include "values/ease_text/css_scanner.hpp"

#include <twixt/detail/utf8.hpp>

#include <algorithm>
#include <climits>
#include <utility>

#include "support/ascii.hpp"
#include "support/decimal.hpp"

namespace twixt::detail {

namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f'; }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool starts_name(char c) { return is_letter(c) || c == '_' || c == '\\' || !is_ascii(c); }

int hex_digit(char c) {
  return is_digit(c) ? c - '0' : to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}

int at_most_int(std::size_t count) { return static_cast<int>(std::min<std::size_t>(count, INT_MAX)); }

}  // namespace

std::size_t CssScanner::position() {
  for (;;) {
    if (is_space(peek())) {
      ++at_;
    } else if (peek() == '/' && peek(1) == '*') {
      const std::size_t close = text_.find("*/", at_ + 2);
      at_ = close == std::string_view::npos ? text_.size() : close + 2;
    } else {
      return at_;
    }
  }
}

bool CssScanner::take(char symbol) {
  position();
  if (peek() != symbol) return false;
  ++at_;
  return true;
}

bool CssScanner::take_parenthesis() { return peek() == '(' && take('('); }

std::string CssScanner::name() {
  position();
  std::string name;
  if (!starts_name(peek())) return name;
  while (starts_name(peek()) || is_digit(peek()) || peek() == '-') {
    const char next = text_[at_++];
    name += to_lower(next == '\\' ? escape() : next);
  }
  return name;
}

// No ease has a name outside ASCII, so any other character may as well be a question mark.
char CssScanner::escape() {
  constexpr int most_digits = 6;
  if (at_ == text_.size()) return '?';
  if (hex_digit(peek()) < 0) return text_[at_++];
  int code = 0;
  for (int count = 0; count < most_digits && hex_digit(peek()) >= 0; ++count)
    code = code * 16 + hex_digit(text_[at_++]);
  if (peek() == '\r' && peek(1) == '\n') ++at_;
  if (is_space(peek())) ++at_;
  return code > 0 && code < 0x80 ? static_cast<char>(code) : '?';
}

std::string_view CssScanner::qualified_name() {
  const std::size_t start = position();
  while (is_letter(peek()) || is_digit(peek()) ||
         std::string_view("_-.:").find(peek()) != std::string_view::npos)
    ++at_;
  return text_.substr(start, at_ - start);
}

std::optional<CssNumber> CssScanner::number() {
  position();
  const bool negative = peek() == '-';
  const std::size_t sign = negative || peek() == '+' ? 1 : 0;
  Decimal decimal = Decimal::scan(text_.substr(at_ + sign));
  // In CSS a point needs a digit after it.
  if (decimal.has_point && decimal.fraction.empty()) decimal = Decimal::scan(decimal.whole);
  if (decimal.size == 0 || starts_name(peek(sign + decimal.size))) return std::nullopt;
  at_ += sign + decimal.size;

  CssNumber number{.percentage = peek() == '%', .whole = decimal.size == decimal.whole.size()};
  if (const double count = number.whole ? decimal.to_double() : 0; number.whole && count <= INT_MAX)
    number.integer = static_cast<int>(negative ? -count : count);
  if (number.percentage) {
    ++at_;
    decimal.exponent -= 2;
  }
  number.value = negative ? -decimal.to_float() : decimal.to_float();
  return number;
}

Error CssScanner::error_at(std::size_t offset, std::string message) const {
  std::size_t line = 1;
  std::size_t column = 1;
  for (const char c : text_.substr(0, offset)) {
    if (c == '\n') ++line;
    column = c == '\n' ? 1 : is_continuation(c) ? column : column + 1;
  }
  return {std::move(message), at_most_int(line), at_most_int(column)};
}

Error CssScanner::expected(std::string_view what) {
  const std::string_view rest = text_.substr(position());
  const std::string_view token = rest.substr(0, std::max<std::size_t>(rest.find_first_of(" \t\r\n,()"), 1));
  return error_at(at_, "expected " + std::string(what) +
                           (rest.empty() ? ", but the text ends" : ", but found " + in_quotes(token)));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t most_quoted = 40;
  std::string out = "\"";
  for (const char c : text.substr(0, most_quoted)) out += c >= ' ' && c <= '~' ? c : '?';
  return out + (text.size() > most_quoted ? "...\"" : "\"");
}

}  // namespace twixt::detail
