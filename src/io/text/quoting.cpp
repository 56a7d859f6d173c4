#include "io/text/quoting.hpp"

#include "io/text/unicode.hpp"

namespace twixt::io {

std::string quote(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string quoted = "\"";
  while (!text.empty()) {
    const auto [c, size, valid] = detail::first_character(text);
    if (!valid) {
      quoted += "\xEF\xBF\xBD";  // the replacement character
    } else if (c == '"' || c == '\\') {
      quoted += {'\\', text[0]};
    } else if (c == '\n' || c == '\t') {
      quoted += c == '\n' ? "\\n" : "\\t";
    } else if (c < ' ') {
      quoted += {'\\', 'u', '0', '0', hex[c / 16U], hex[c % 16U]};
    } else {
      quoted += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return quoted + '"';
}

std::string cite(std::string_view text) {
  constexpr std::size_t longest_citation = 60;
  std::size_t size = longest_citation;
  if (text.size() <= size) return quote(text);
  while (size > 0 && is_continuation(text[size])) --size;
  return quote(std::string(text.substr(0, size)) + "...");
}

}  // namespace twixt::io
