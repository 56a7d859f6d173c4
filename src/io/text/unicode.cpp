#include "io/text/unicode.hpp"

#include <algorithm>
#include <array>

#include "io/text/locator.hpp"

namespace twixt::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t first_high_surrogate = 0xD800;
constexpr char32_t first_low_surrogate = 0xDC00;
constexpr char32_t last_surrogate = 0xDFFF;
constexpr char32_t first_of_pairs = 0x10000;

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
  std::size_t more = detail::utf8_size(code) - 1;
  text += static_cast<char>(lead[more] | (code >> (6 * more)));
  while (more-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * more)) & 0x3FU));
}

struct Encoding {
  std::size_t unit_bytes;
  bool big_endian;

  char32_t unit(std::string_view bytes, std::size_t offset) const {
    char32_t code = 0;
    for (std::size_t i = 0; i < unit_bytes; ++i) {
      code = code << 8U | static_cast<unsigned char>(bytes[offset + (big_endian ? i : unit_bytes - 1 - i)]);
    }
    return code;
  }
};

Result<std::string_view> transcode(std::string_view bytes, Encoding encoding, std::string& text) {
  const std::size_t step = encoding.unit_bytes;
  text.reserve(bytes.size() / step);
  std::size_t at = encoding.unit(bytes, 0) == byte_order_mark ? step : 0;
  for (; at + step <= bytes.size(); at += step) {
    char32_t code = encoding.unit(bytes, at);
    if (code >= first_high_surrogate && code < first_low_surrogate && at + 2 * step <= bytes.size()) {
      const char32_t low = encoding.unit(bytes, at + step);
      if (low < first_low_surrogate || low > last_surrogate) break;
      code = first_of_pairs + ((code - first_high_surrogate) << 10U) + (low - first_low_surrogate);
      at += step;
    }
    if (!detail::is_scalar_value(code)) break;
    append_utf8(text, code);
  }
  if (at == bytes.size()) return std::string_view(text);
  return Locator(text).error_at(text.size(), "the UTF-" + std::to_string(step * 8) + " text is damaged here");
}

}  // namespace

Result<std::string_view> decode_text(std::string_view bytes, std::string& storage) {
  // JSON starts with an ASCII character, whose zero bytes show the encoding when there is no mark.
  for (const Encoding encoding :
       {Encoding{4, false}, Encoding{4, true}, Encoding{2, false}, Encoding{2, true}}) {
    if (bytes.size() < encoding.unit_bytes) continue;
    const char32_t first = encoding.unit(bytes, 0);
    if (first == byte_order_mark || (first != 0 && detail::utf8_size(first) == 1)) {
      return transcode(bytes, encoding, storage);
    }
  }
  if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  return bytes;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const detail::Character character = detail::first_character(text);
    if (!character.valid) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

std::size_t space_size(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<unsigned char>(text[0]) < 0x80) return is_space(text[0]) ? 1 : 0;
  // U+00A0, U+2009, U+200B, U+202F, U+3000 and U+FEFF.
  for (const std::string_view space :
       {"\xC2\xA0"sv, "\xE2\x80\x89"sv, "\xE2\x80\x8B"sv, "\xE2\x80\xAF"sv, "\xE3\x80\x80"sv, utf8_mark}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::string_view trim(std::string_view text) {
  while (const std::size_t size = space_size(text)) text.remove_prefix(size);
  std::size_t end = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = space_size(text.substr(at));
    at += std::max<std::size_t>(size, 1);
    if (size == 0) end = at;
  }
  return text.substr(0, end);
}

}  // namespace twixt::io
