#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

// The words of a format, as people type them.
namespace twixt::io {

/// Whether `text` is `word`, but for letter case, spaces, hyphens and underscores.
bool same_word(std::string_view text, std::string_view word);

/// The index of the word that `text` is, or the count of words.
std::size_t find_word(std::string_view text, std::span<const std::string_view> words);

/// The word that `text` is probably a slip for, or nothing.
std::string_view likely_meant(std::string_view text, std::span<const std::string_view> words);

/// "1 layer", "2 layers".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace twixt::io
