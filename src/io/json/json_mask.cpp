#include <algorithm>
#include <cmath>

#include "io/json/json_scan.hpp"
#include "io/text/unicode.hpp"
#include "io/text/words.hpp"
#include "support/decimal.hpp"

namespace twixt::io {
namespace {

/// What Python and printf write for a number that is not finite, or one too large for a double.
bool is_not_finite(std::string_view token) {
  if (token.starts_with('-')) token.remove_prefix(1);
  if (const auto number = detail::Decimal::scan(token); number.size > 0)
    return number.size == token.size() && std::isinf(number.to_double());
  return same_word(token, "nan") || same_word(token, "inf") || same_word(token, "infinity");
}

}  // namespace

std::string mask_values(std::string_view text, std::span<const Extent> gaps) {
  std::string masked(text);
  for (std::size_t at = 0; at < text.size();) {
    if (!gaps.empty() && at >= gaps.front().begin) {
      at = std::max<std::size_t>(at, gaps.front().end);
      gaps = gaps.subspan(1);
      continue;
    }
    const std::size_t end = is_space(text[at]) ? at + 1 : token_end(text, at);
    const std::span<char> token = std::span(masked).subspan(at, end - at);
    if (token[0] == '"' && token.size() >= 2) {
      std::ranges::fill(token.subspan(1, token.size() - 2), '?');
    } else if (is_not_finite(text.substr(at, end - at))) {
      std::ranges::fill(token, ' ');
      token[0] = '0';
    }
    at = end;
  }
  return masked;
}

}  // namespace twixt::io
