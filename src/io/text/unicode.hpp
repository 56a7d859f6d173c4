#pragma once

#include <twixt/detail/utf8.hpp>
#include <twixt/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

#include "support/ascii.hpp"

// Text as people save it. Nothing here depends on the locale.
namespace twixt::io {

using detail::is_continuation;
using detail::is_digit;
using detail::is_letter;
using detail::to_lower;

inline bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

/// UTF-8, UTF-16 or UTF-32 as UTF-8 with no byte-order mark. The result views `bytes` or `storage`.
Result<std::string_view> decode_text(std::string_view bytes, std::string& storage);

bool is_utf8(std::string_view text);

/// The size of the white space that `text` starts with, counting one character only. This
/// includes the no-break and zero-width spaces that come along with pasted text.
std::size_t space_size(std::string_view text);

std::string_view trim(std::string_view text);

}  // namespace twixt::io
