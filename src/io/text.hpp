#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <twixt/detail/utf8.hpp>
#include <twixt/result.hpp>
#include "values/ascii.hpp"

// Text as people save and type it. Nothing here depends on the locale.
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

/// Whether `text` is `word`, but for letter case, spaces, hyphens and underscores.
bool same_word(std::string_view text, std::string_view word);

/// The index of the word that `text` is, or the count of words.
std::size_t find_word(std::string_view text, std::span<const std::string_view> words);

/// The word that `text` is probably a slip for, or nothing.
std::string_view likely_meant(std::string_view text, std::span<const std::string_view> words);

/// `text` as a JSON string.
std::string quote(std::string_view text);

/// `text` in quotes for a message: on one line, and cut short if it is long.
std::string cite(std::string_view text);

/// Finds lines and columns, from 1 and in characters, in one pass over a text.
class Locator {
 public:
  explicit Locator(std::string_view text) : text_(text) {}

  /// `offset` must not be less than in the call before.
  Error error_at(std::size_t offset, std::string message);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  int line_ = 1;
  int column_ = 1;
};

}  // namespace twixt::io
