#pragma once

// The few tokens of CSS Syntax Level 3 that an ease is written in.

#include <twixt/result.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace twixt::detail {

struct CssNumber {
  float value = 0;  // of a percentage, a hundredth of what is written
  bool percentage = false;
  std::optional<int> integer{};  // if it is written as one, and fits
  bool whole = false;            // written with no point and no exponent
};

// Each read skips the spaces and comments before its token, and consumes no more if it fails.
class CssScanner {
 public:
  explicit CssScanner(std::string_view text) : text_(text) {}

  // Where the next token starts.
  std::size_t position();
  bool at_end() { return position() == text_.size(); }

  // Goes back to a position.
  void rewind(std::size_t position) { at_ = position; }

  bool take(char symbol);
  // Only straight after a name: CSS allows no space there.
  bool take_parenthesis();

  // In lower case, with escapes resolved; empty if there is none.
  std::string name();
  // A name from code, such as "Ease.OutQuad", as it is written.
  std::string_view qualified_name();
  // None for a number with a unit.
  std::optional<CssNumber> number();

  Error error_at(std::size_t offset, std::string message) const;
  // "expected ..., but found ...", at the next token.
  Error expected(std::string_view what);

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  char escape();

  std::string_view text_;
  std::size_t at_ = 0;
};

// In quotes, cut short, and with '?' for each byte that is not printable ASCII.
std::string in_quotes(std::string_view text);

}  // namespace twixt::detail
