#include "io/json/json_scan.hpp"

#include <algorithm>
#include <optional>

#include "io/limits.hpp"
#include "io/text/locator.hpp"
#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"
#include "io/text/words.hpp"

namespace twixt::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_word_character(char c) {
  return is_digit(c) || is_letter(c) || c == '.' || c == '-' || c == '+' || c == '_';
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != npos; }

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  Result<JsonScan> run() {
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      if (!step()) return Locator(text_).error_at(begin, fault_);
    }
    anchor_comments(at_);
    return std::move(scan_);
  }

 private:
  bool step() {
    const char c = text_[at_];
    if (is_space(c)) {
      line_has_token_ = line_has_token_ && c != '\n' && c != '\r';
      ++at_;
      return true;
    }
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("//")) return comment(std::min(text_.find_first_of("\r\n", at_), text_.size()));
    if (rest.starts_with("/*")) {
      const std::size_t close = text_.find("*/", at_ + 2);
      return close != npos ? comment(close + 2) : fail("this comment is never closed");
    }
    if (const std::size_t size = space_size(rest)) {
      skip_to(at_ + size);
      return true;
    }
    if (c == ',') {
      // Not after an opening bracket or another comma: "[,]" is a mistake.
      comma_ = after_value_ ? at_ : npos;
      gaps_before_comma_ = scan_.gaps.size();
      after_value_ = false;
      ++at_;
      return true;
    }
    return token(c);
  }

  bool token(char c) {
    const bool opens = c == '{' || c == '[';
    const bool closes = c == '}' || c == ']';
    if (closes && comma_ != npos) {
      scan_.gaps.insert(scan_.gaps.begin() + static_cast<std::ptrdiff_t>(gaps_before_comma_),
                        extent(comma_, comma_ + 1));
    }
    anchor_comments(at_);
    comma_ = npos;
    last_token_ = at_;
    line_has_token_ = true;
    after_value_ = !opens && c != ':';
    at_ = token_end(text_, at_);

    if (closes) depth_ -= depth_ > 0 ? 1 : 0;
    if (closes || c == ':') return true;
    scan_.tape_words += opens ? 3 : 1;
    if (opens && ++depth_ > max_depth) return past("levels of nesting", max_depth);
    if (c == '{' && ++objects_ > max_keys) return past("keys, cues and other objects", max_keys);
    return ++values_ <= max_values || past("values", max_values);
  }

  bool comment(std::size_t end) {
    scan_.comments.push_back({extent(at_, end), static_cast<std::uint32_t>(last_token_)});
    if (line_has_token_ && anchored_ + 1 == scan_.comments.size()) ++anchored_;
    skip_to(end);
    return scan_.comments.size() <= max_keys || past("comments", max_keys);
  }

  void anchor_comments(std::size_t anchor) {
    for (; anchored_ < scan_.comments.size(); ++anchored_) {
      scan_.comments[anchored_].anchor = static_cast<std::uint32_t>(anchor);
    }
  }

  void skip_to(std::size_t end) {
    if (scan_.gaps.empty() || scan_.gaps.back().end != at_) scan_.gaps.push_back(extent(at_, at_));
    scan_.gaps.back().end = static_cast<std::uint32_t>(end);
    at_ = end;
  }

  static Extent extent(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }

  bool past(const std::string& what, std::size_t limit) { return fail(past_limit(limit, what)); }

  bool fail(std::string message) {
    fault_ = std::move(message);
    return false;
  }

  std::string_view text_;
  JsonScan scan_;
  std::string fault_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::size_t objects_ = 0;
  std::size_t values_ = 0;
  std::size_t last_token_ = 0;
  std::size_t anchored_ = 0;
  /// A comma that is trailing if a closing bracket comes next.
  std::size_t comma_ = npos;
  std::size_t gaps_before_comma_ = 0;
  bool after_value_ = false;
  bool line_has_token_ = false;
};

std::string explain_string(std::string_view complaint) {
  if (contains(complaint, "UTF-8")) return "this text is not UTF-8; save the file as UTF-8";
  if (contains(complaint, "backslash") || contains(complaint, "hex digits")) {
    return R"(this text has a backslash that starts no escape; write \\ for a backslash)";
  }
  if (contains(complaint, "surrogate")) return R"(this text has half of a \u surrogate pair)";
  if (contains(complaint, "(LF)") || contains(complaint, "(CR)") || contains(complaint, "closing quote")) {
    return "this text has no closing quote on its line";
  }
  return R"(this text has a tab or another control character; write it as \t or \uXXXX)";
}

/// Causes that show in the token itself, whatever the parser expected.
std::optional<std::string> explain_token(std::string_view rest, std::string_view token,
                                         std::string_view complaint) {
  for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
    if (rest.starts_with(marker)) return "the file has an unresolved merge conflict";
  }
  for (const std::string_view mark : {"'", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\xE2\x80\x98"}) {
    if (rest.starts_with(mark)) return "text and names need straight double quotes";
  }
  if (rest.starts_with('"')) {
    return contains(complaint, "invalid string") ? std::optional(explain_string(complaint)) : std::nullopt;
  }
  if (contains(complaint, "number overflow")) return "the number " + cite(token) + " is too large";
  if (rest.starts_with('#'))
    return R"(unexpected "#"; a colour needs double quotes, and a comment starts with //)";
  if (same_word(token, "nan") || same_word(token, "infinity") || token == "-Infinity") {
    return std::string(token) + " is not a finite number";
  }
  return std::nullopt;
}

}  // namespace

Result<JsonScan> scan_json(std::string_view text) { return Scanner(text).run(); }

std::size_t token_end(std::string_view text, std::size_t begin) {
  std::size_t at = begin + 1;
  if (text[begin] == '"') {
    while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2U : 1U;
    return std::min(at + 1, text.size());
  }
  const auto belongs = is_word_character(text[begin]) ? is_word_character : is_continuation;
  while (at < text.size() && belongs(text[at])) ++at;
  return at;
}

Error explain_syntax(std::string_view text, std::size_t begin, std::string_view complaint) {
  const auto at = [&](std::size_t where, std::string message) {
    return Locator(text).error_at(where, std::move(message));
  };
  if (begin >= text.size())
    return at(begin, "the file ends too early: a closing bracket is missing, or it was cut short");

  // What the parser last read is quoted in its message, and must not be taken for its words.
  const std::string_view expected =
      complaint.substr(std::min(complaint.rfind("; expected"), complaint.size()));
  complaint = complaint.substr(0, complaint.find("; last read"));

  const std::string_view token = text.substr(begin, token_end(text, begin) - begin);
  if (const auto cause = explain_token(text.substr(begin), token, complaint)) return at(begin, *cause);

  const bool wants_name = contains(complaint, "object key");
  if (wants_name && begin >= 2 && is_digit(token[0]) && text[begin - 1] == ',' && is_digit(text[begin - 2])) {
    std::size_t first = begin - 1;
    while (first > 0 && is_word_character(text[first - 1])) --first;
    return at(first, cite(text.substr(first, begin + token.size() - first)) +
                         " has a comma in it; write numbers with a decimal point and no separators");
  }
  if (expected.ends_with("end of input")) return at(begin, "there is more text after the closing bracket");
  const std::string found = token[0] == '"' ? cite(token.substr(1, token.size() - 2)) : cite(token);
  if (wants_name) return at(begin, "expected a name in double quotes, not " + found);
  if (contains(complaint, "object separator")) return at(begin, "expected a colon before " + found);
  if (is_word_character(token[0]) && contains(complaint, "invalid ")) {
    return at(begin, found + " is not a JSON number; text, and a number with a unit, need double quotes");
  }
  if (contains(complaint, "parsing value")) return at(begin, "expected a value, not " + found);
  const char* close = contains(complaint, "parsing array") ? "]" : "}";
  return at(begin, std::string("expected a comma or \"") + close + "\" before " + found);
}

}  // namespace twixt::io
