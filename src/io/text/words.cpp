#include "io/text/words.hpp"

#include <algorithm>
#include <string>

#include "io/text/unicode.hpp"
#include "support/edit_cost.hpp"

namespace twixt::io {
namespace {

bool is_separator(char c) { return c == '_' || c == '-' || is_space(c); }

}  // namespace

bool same_word(std::string_view text, std::string_view word) {
  if (text == word) return true;
  // Separators count only inside a word: "_time" is how people switch a key off.
  text = trim(text);
  if (text.empty() || is_separator(text.front()) || is_separator(text.back())) return false;
  std::size_t at = 0;
  for (const char c : word) {
    if (is_separator(c)) continue;
    while (at < text.size() && is_separator(text[at])) ++at;
    if (at == text.size() || to_lower(text[at]) != to_lower(c)) return false;
    ++at;
  }
  return at == text.size();
}

std::size_t find_word(std::string_view text, std::span<const std::string_view> words) {
  auto found = std::ranges::find(words, text);
  if (found == words.end())
    found = std::ranges::find_if(words, [&](std::string_view word) { return same_word(text, word); });
  return static_cast<std::size_t>(found - words.begin());
}

std::string_view likely_meant(std::string_view text, std::span<const std::string_view> words) {
  constexpr std::size_t shortest_word = 3;
  constexpr std::size_t long_word = 6;
  constexpr std::size_t longest_word = 100;
  constexpr std::size_t dearest_edit = 3;  // in edit_cost's units
  std::string_view best;
  std::size_t least = std::string_view::npos;
  for (const std::string_view word : words) {
    const std::size_t edits = word.size() >= long_word ? 2 : 1;
    if (word.size() < shortest_word || word.size() > longest_word) continue;
    if (text.size() > word.size() + edits || text.size() + edits < word.size()) continue;
    const std::string typed = detail::in_lower_case(text);
    const std::string lower = detail::in_lower_case(word);
    // A short word with another first letter is another word: "base" is not a slip for "ease".
    if (edits == 1 && typed[0] != lower[0] && typed.substr(1) == lower.substr(1)) continue;
    const std::size_t cost = detail::edit_cost(typed, lower);
    if (cost <= edits * dearest_edit && cost < least) {
      best = word;
      least = cost;
    }
  }
  return best;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace twixt::io
