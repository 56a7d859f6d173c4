#include "io/json/json.hpp"

#include <algorithm>
#include <utility>

// The lexer converts numbers with strtod and asserts that it took all their digits, which is not
// so where the locale's decimal point has several bytes. Numbers are read from the text instead.
#define JSON_ASSERT(condition) static_cast<void>(0)
#include <nlohmann/json.hpp>

#include <twixt/io/file.hpp>
#include "io/limits.hpp"
#include "io/text/quoting.hpp"
#include "io/text/unicode.hpp"
#include "io/text/words.hpp"

namespace twixt::io {
namespace {

/// The longest array or object that `clean` keeps on one line.
constexpr std::size_t line_width = 100;

/// The text as the parser is to see it, with spaces in the gaps.
struct Input {
  std::string_view text;
  std::span<const Extent> gaps;
  std::size_t offset = 0;

  char peek() const {
    if (!gaps.empty() && offset >= gaps.front().begin) return ' ';
    // The parser would take a zero byte for the end of the file, and ignore the rest.
    return text[offset] == '\0' ? '\x01' : text[offset];
  }

  void advance() {
    ++offset;
    if (!gaps.empty() && offset == gaps.front().end) gaps = gaps.subspan(1);
  }
};

struct InputIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  Input* input = nullptr;

  bool at_end() const { return input == nullptr || input->offset == input->text.size(); }
  char operator*() const { return input->peek(); }
  bool operator==(const InputIterator& other) const { return at_end() == other.at_end(); }
  InputIterator& operator++() {
    input->advance();
    return *this;
  }
};

}  // namespace

/// Takes the parser's events. They carry no positions, so it follows behind in the text.
class TapeWriter {
 public:
  TapeWriter(JsonDocument& document, std::span<const Extent> gaps, Faults& faults)
      : document_(document), tape_(document.tape_), behind_{document.text_, gaps}, faults_(faults) {}

  bool null() { return scalar(); }
  bool boolean(bool) { return scalar(); }
  bool number_integer(std::int64_t) { return scalar(); }
  bool number_unsigned(std::uint64_t) { return scalar(); }
  bool number_float(double, const std::string&) { return scalar(); }
  bool string(const std::string&) { return scalar(); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }
  bool start_array(std::size_t) { return open(); }
  bool end_array() { return close(); }
  bool start_object(std::size_t) { return open(); }

  bool key(const std::string& name) {
    scalar();
    names_.emplace_back(name, tape_.back());
    return true;
  }

  bool end_object() {
    const auto first = names_.begin() + open_.back().first_name;
    std::sort(first, names_.end());
    for (auto name = first; name != names_.end(); ++name) {
      if (name != first && name->first == std::prev(name)->first) {
        faults_.error(name->second, cite(name->first) + " is repeated; keep one of them");
      }
    }
    names_.erase(first, names_.end());
    return close();
  }

  bool parse_error(std::size_t position, const std::string&, const std::exception& complaint) {
    // `position` is just past the token that was refused. That is the second half of the last
    // one if the parser split it, as it does "1.5s" and "01"; or else the next, after any separator.
    if (position <= behind_.offset) {
      error_ = explain_syntax(document_.text_, tape_.back(), "invalid literal");
      return false;
    }
    skip_space();
    if (behind_.offset + 1 < position && at_separator()) {
      behind_.advance();
      skip_space();
    }
    error_ = explain_syntax(document_.text_, behind_.offset, complaint.what());
    return false;
  }

  const Error& error() const { return error_; }

 private:
  struct Container {
    std::size_t index;
    std::ptrdiff_t first_name;
  };

  bool at_end() const { return behind_.offset == behind_.text.size(); }
  bool at_separator() const { return !at_end() && (behind_.peek() == ',' || behind_.peek() == ':'); }

  void skip_space() {
    while (!at_end() && is_space(behind_.peek())) behind_.advance();
  }

  std::uint32_t next_token() {
    while (is_space(behind_.peek()) || at_separator()) behind_.advance();
    return static_cast<std::uint32_t>(behind_.offset);
  }

  bool scalar() {
    tape_.push_back(next_token());
    behind_.offset = token_end(behind_.text, behind_.offset);
    return true;
  }

  bool open() {
    open_.push_back({tape_.size(), std::ssize(names_)});
    tape_.push_back(next_token());
    ++behind_.offset;
    tape_.resize(open_.back().index + JsonDocument::header_words);
    return true;
  }

  bool close() {
    const std::size_t index = open_.back().index;
    open_.pop_back();
    tape_[index + JsonDocument::next_word] = static_cast<std::uint32_t>(tape_.size());
    behind_.offset = tape_[index + JsonDocument::end_word] = next_token() + 1;
    return true;
  }

  const JsonDocument& document_;
  std::vector<std::uint32_t>& tape_;
  Input behind_;
  Faults& faults_;
  std::vector<Container> open_;
  std::vector<std::pair<std::string, std::uint32_t>> names_;
  Error error_;
};

Result<void> JsonDocument::parse(std::string_view bytes, Faults& faults, JsonValues values) {
  if (bytes.size() > max_file_bytes) {
    return Error{past_limit(max_file_bytes, "bytes")};
  }
  const Result<std::string_view> decoded = decode_text(bytes, transcoded_);
  if (!decoded) return decoded.error();
  // Some tools pad a file with zero bytes, or end it with Ctrl-Z.
  text_ = decoded->substr(0, decoded->find_last_not_of(std::string_view("\0\x1A", 2)) + 1);

  Result<JsonScan> scan = scan_json(text_);
  if (!scan) return scan.error();
  if (scan->tape_words == 0) return Error{"the file is empty", 1, 1};
  comments_ = std::move(scan->comments);
  tape_.reserve(scan->tape_words);

  const std::string masked = values == JsonValues::any ? mask_values(text_, scan->gaps) : "";
  Input input{values == JsonValues::any ? masked : text_, scan->gaps};
  TapeWriter writer(*this, scan->gaps, faults);
  if (!nlohmann::json::sax_parse(InputIterator{&input}, InputIterator{}, &writer)) return writer.error();
  return {};
}

std::size_t Json::end() const {
  if (is_object() || is_array()) return document_->tape_[index_ + JsonDocument::end_word];
  return token_end(document_->text_, begin());
}

std::string_view Json::source() const { return document_->text_.substr(begin(), end() - begin()); }

std::string Json::text() const {
  const std::string_view written = source();
  if (!is_string()) return std::string(written);
  if (written.find('\\') == std::string_view::npos) return std::string(written.substr(1, written.size() - 2));
  Input input{written, {}};
  const auto parsed = nlohmann::json::parse(InputIterator{&input}, InputIterator{}, nullptr, false);
  return parsed.is_string() ? parsed.get<std::string>() : std::string(written) + '\xFF';
}

bool Json::is(std::string_view wanted) const {
  if (!is_string()) return false;
  const std::string_view written = source();
  return written.find('\\') == std::string_view::npos ? written.substr(1, written.size() - 2) == wanted
                                                      : text() == wanted;
}

std::string Json::description() const {
  if (is_object()) return "an object";
  if (is_array()) return "a list";
  const std::string cited = cite(text());
  return is_string() ? cited : cited.substr(1, cited.size() - 2);
}

std::optional<Json> Json::find(std::string_view name) const {
  for (const JsonMember member : members()) {
    if (member.name.is(name)) return member.value;
  }
  return std::nullopt;
}

std::optional<Json> Json::find_word(std::string_view word) const {
  if (const std::optional<Json> exact = find(word)) return exact;
  for (const JsonMember member : members()) {
    if (same_word(member.name.text(), word)) return member.value;
  }
  return std::nullopt;
}

std::string Json::clean(std::size_t indent) const {
  std::string out;
  write(out, indent);
  return out;
}

void Json::write(std::string& out, std::size_t indent) const {
  if (!is_object() && !is_array()) {
    out += source();
    return;
  }
  // The count of words comes first so that a large value is not written once for each level.
  if (indent > 0 && next() - index_ <= line_width && clean().size() <= line_width) indent = 0;
  const std::size_t inner = indent > 0 ? indent + 2 : 0;
  const std::string before_item = inner > 0 ? '\n' + std::string(inner, ' ') : "";
  const char* separator = "";
  const auto start_item = [&] {
    out.append(std::exchange(separator, inner > 0 ? "," : ", ")).append(before_item);
  };

  out += first();
  for (const Json element : elements()) {
    start_item();
    element.write(out, inner);
  }
  for (const JsonMember member : members()) {
    start_item();
    out.append(member.name.source()).append(": ");
    member.value.write(out, inner);
  }
  if (indent > 0) out.append("\n").append(indent, ' ');
  out += is_object() ? '}' : ']';
}

}  // namespace twixt::io
