#pragma once

// The one UTF-8 decoder of the library and its programs.

#include <cstddef>
#include <string_view>

namespace twixt::detail {

constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// A Unicode code point other than a surrogate.
constexpr bool is_scalar_value(char32_t code) {
  return code < 0xD800 || (code >= 0xE000 && code <= 0x10FFFF);
}

// The count of bytes that a code point takes.
constexpr std::size_t utf8_size(char32_t code) {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

// By default, one byte that is not UTF-8.
struct Character {
  char32_t code = 0;
  std::size_t size = 1;
  bool valid = false;
};

// The character that `text`, which is not empty, starts with.
constexpr Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < size) return {};
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if (!is_continuation(text[i])) return {};
    code = code << 6U | (static_cast<unsigned char>(text[i]) & 0x3FU);
  }
  return utf8_size(code) == size && is_scalar_value(code) ? Character{code, size, true} : Character{};
}

}  // namespace twixt::detail
