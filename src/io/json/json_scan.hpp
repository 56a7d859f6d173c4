#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <twixt/result.hpp>

// What is done to JSON text before and after the parser sees it.
namespace twixt::io {

/// A range of bytes in a text.
struct Extent {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

struct Comment {
  Extent extent{};
  /// The offset of the token that it is about: the one before it on its line, or else the next.
  std::uint32_t anchor = 0;

  bool trailing() const { return anchor < extent.begin; }
};

struct JsonScan {
  /// What the parser is to take for white space: comments, trailing commas and unusual spaces.
  std::vector<Extent> gaps;
  std::vector<Comment> comments;
  /// An upper bound on the words that JsonDocument's tape needs.
  std::size_t tape_words = 0;
};

/// One quick pass, which also refuses a text that is past the limits before memory is spent on it.
Result<JsonScan> scan_json(std::string_view text);

/// The offset just past the string, number or word at `begin`.
std::size_t token_end(std::string_view text, std::size_t begin);

/// A copy of a text, at the same offsets, in which each value that JSON forbids has a harmless stand-in.
std::string mask_values(std::string_view text, std::span<const Extent> gaps);

/// Says in a designer's terms why the parser stopped at the token at `begin`.
/// `complaint` is the parser's own message.
Error explain_syntax(std::string_view text, std::size_t begin, std::string_view complaint);

}  // namespace twixt::io
