#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "io/faults.hpp"
#include "io/json/json_scan.hpp"

namespace twixt::io {

class JsonDocument;
struct JsonMember;
template <class Item>
class JsonItems;

/// A value in a JsonDocument, which knows where in the text it stands.
class Json {
 public:
  Json(const JsonDocument& document, std::uint32_t index) : document_(&document), index_(index) {}

  bool is_object() const { return first() == '{'; }
  bool is_array() const { return first() == '['; }
  bool is_string() const { return first() == '"'; }
  bool is_null() const { return first() == 'n' && source() == "null"; }
  bool is_bool() const { return first() == 't' || first() == 'f'; }
  bool is_number() const { return first() == '-' || (first() >= '0' && first() <= '9'); }

  std::size_t begin() const;
  std::size_t end() const;

  /// Whether it is a string with this text.
  bool is(std::string_view text) const;
  /// The text of a string, or any other value as it is written. A string that JsonValues::any let
  /// through with a bad escape gives text that is not UTF-8.
  std::string text() const;
  /// The value as a message would call it: `a list`, `"red"`, `3`.
  std::string description() const;
  /// Strict JSON with numbers spelt as they were. With an `indent`, a long value takes several lines.
  std::string clean(std::size_t indent = 0) const;

  /// These are empty for a value of another kind.
  JsonItems<Json> elements() const;
  JsonItems<JsonMember> members() const;
  std::optional<Json> find(std::string_view name) const;
  /// The same in any letter case, but it prefers the exact spelling.
  std::optional<Json> find_word(std::string_view word) const;

 private:
  template <class Item>
  friend class JsonItems;

  char first() const;
  std::string_view source() const;
  std::uint32_t next() const;
  void write(std::string& out, std::size_t indent) const;

  const JsonDocument* document_;
  std::uint32_t index_;
};

struct JsonMember {
  Json name;
  Json value;
};

/// The elements of an array or the members of an object, as a range that is its own iterator.
template <class Item>
class JsonItems {
 public:
  JsonItems(Json first, std::uint32_t end) : at_(first), end_(end) {}

  JsonItems begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return empty(); }
  bool empty() const { return at_.index_ == end_; }

  Item operator*() const {
    if constexpr (std::is_same_v<Item, Json>) {
      return at_;
    } else {
      return {at_, Json(*at_.document_, at_.next())};
    }
  }

  void operator++() {
    if constexpr (!std::is_same_v<Item, Json>) at_.index_ = at_.next();
    at_.index_ = at_.next();
  }

  std::size_t count() const {
    std::size_t count = 0;
    for (JsonItems rest = *this; !rest.empty(); ++rest) ++count;
    return count;
  }

 private:
  Json at_;
  std::uint32_t end_;
};

/// Which values a JsonDocument takes.
enum class JsonValues {
  strict,
  /// Also NaN, infinities, numbers that are too large, and strings with any bytes or escapes, for a reader
  /// that checks each value that it uses.
  any,
};

/// JSON as people save it, parsed to an index into its own text. That costs four bytes for each
/// value, where a tree would cost ten times as much and know no positions.
class JsonDocument {
 public:
  JsonDocument() = default;
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  /// Call once. `bytes` must outlive the document. Repeated names go to `faults`, since the rest
  /// can still be read.
  Result<void> parse(std::string_view bytes, Faults& faults, JsonValues values = JsonValues::strict);

  Json root() const { return {*this, 0}; }
  std::string_view text() const { return text_; }
  std::span<const Comment> comments() const { return comments_; }

 private:
  friend class Json;
  friend class TapeWriter;

  /// A value is its offset in the text. An array or an object goes on with the index of the value
  /// after it, the offset of its end, and its items.
  static constexpr std::uint32_t next_word = 1;
  static constexpr std::uint32_t end_word = 2;
  static constexpr std::uint32_t header_words = 3;
  std::vector<std::uint32_t> tape_;

  std::string transcoded_;
  std::string_view text_;
  std::vector<Comment> comments_;
};

inline std::size_t Json::begin() const { return document_->tape_[index_]; }
inline char Json::first() const { return document_->text_[begin()]; }

inline std::uint32_t Json::next() const {
  return is_object() || is_array() ? document_->tape_[index_ + JsonDocument::next_word] : index_ + 1;
}

inline JsonItems<Json> Json::elements() const {
  return {{*document_, is_array() ? index_ + JsonDocument::header_words : next()}, next()};
}

inline JsonItems<JsonMember> Json::members() const {
  return {{*document_, is_object() ? index_ + JsonDocument::header_words : next()}, next()};
}

}  // namespace twixt::io
