#include "cli/text.hpp"

#include <twixt/detail/utf8.hpp>

#include <algorithm>
#include <array>
#include <charconv>

#include "cli/console.hpp"

namespace twixt::cli {
namespace {

using detail::Character;
using detail::first_character;

/// Not a control character, and allowed in XML.
bool is_printable(char32_t code) {
  return (code >= 0x20 && code < 0x7F) || (code >= 0xA0 && code < 0xD800) ||
         (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code < 0x110000);
}

/// The bytes of the longest start of `text` that fits.
std::size_t fitting_bytes(std::string_view text, std::size_t columns) {
  std::size_t at = 0;
  while (at < text.size()) {
    const Character character = first_character(text.substr(at));
    const std::size_t width = character_columns(character.code);
    if (width > columns) break;
    columns -= width;
    at += character.size;
  }
  return at;
}

}  // namespace

std::string printable(std::string_view name) {
  constexpr std::string_view hex = "0123456789abcdef";
  constexpr std::string_view escaped = "\\\t\n\r";
  constexpr std::string_view letters = "\\tnr";
  std::string text;
  while (!name.empty()) {
    const Character character = first_character(name);
    if (const std::size_t index = escaped.find(name[0]); index != std::string_view::npos) {
      text += {'\\', letters[index]};
    } else if (is_printable(character.code)) {
      text += name.substr(0, character.size);
    } else {
      for (const char c : name.substr(0, character.size)) {
        const auto byte = static_cast<unsigned char>(c);
        text += {'\\', 'x', hex[byte / hex.size()], hex[byte % hex.size()]};
      }
    }
    name.remove_prefix(character.size);
  }
  return text;
}

std::string as_text_cell(std::string text) {
  // On import, spaces and quotes in front of the sign may be stripped.
  const std::size_t first = text.find_first_not_of(" \"");
  if (first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos)
    text.insert(0, 1, '\'');
  return text;
}

std::size_t text_columns(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    columns += character_columns(character.code);
    text.remove_prefix(character.size);
  }
  return columns;
}

std::string shortened(const std::string& text, std::size_t columns) {
  const std::size_t whole = text_columns(text);
  if (whole <= columns) return text;
  const std::size_t side = (std::max<std::size_t>(columns, 2) - 2) / 2;
  return text.substr(0, fitting_bytes(text, side)) + "…" + text.substr(fitting_bytes(text, whole - side));
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

void append_number(std::string& out, float number) {
  std::array<char, 32> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace twixt::cli
