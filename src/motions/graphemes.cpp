#include "motions/graphemes.hpp"

#include <twixt/detail/utf8.hpp>

#include <algorithm>
#include <iterator>

#include "motions/grapheme_table.hpp"

namespace twixt::detail {

namespace {

GraphemeClass grapheme_class(char32_t code) {
  constexpr std::uint32_t class_mask = (1U << grapheme_class_bits) - 1;
  const std::uint32_t key = static_cast<std::uint32_t>(code) << grapheme_class_bits | class_mask;
  const std::uint32_t run = std::upper_bound(std::begin(grapheme_runs), std::end(grapheme_runs), key)[-1];
  const auto found = static_cast<GraphemeClass>(run & class_mask);
  // The Hangul syllables are one run, in which every 28th has no final consonant.
  constexpr std::uint32_t finals = 28;
  const bool is_open = found == GraphemeClass::lvt && (code - (run >> grapheme_class_bits)) % finals == 0;
  return is_open ? GraphemeClass::lv : found;
}

// The numbers are those of the standard's rules.
class Cluster {
  using enum GraphemeClass;

 public:
  explicit Cluster(GraphemeClass first) : last_(first), in_emoji_(first == extended_pictographic) {}

  // False if `next` starts another cluster.
  bool take(GraphemeClass next) {
    if (!joins(next)) return false;
    has_flag_ = last_ == regional_indicator && next == regional_indicator;
    in_emoji_ =
        next == extended_pictographic || (in_emoji_ && last_ != zwj && (next == extend || next == zwj));
    last_ = next;
    return true;
  }

 private:
  static bool is_control(GraphemeClass kind) { return kind == cr || kind == lf || kind == control; }

  bool joins(GraphemeClass next) const {
    if (is_control(last_) || is_control(next)) return last_ == cr && next == lf;  // GB3 to GB5
    if (next == extend || next == zwj || next == spacing_mark || last_ == prepend)
      return true;                                                                   // GB9 to GB9b
    if (last_ == l) return next == l || next == v || next == lv || next == lvt;      // GB6
    if (last_ == lv || last_ == v) return next == v || next == t;                    // GB7
    if (last_ == lvt || last_ == t) return next == t;                                // GB8
    if (last_ == zwj) return in_emoji_ && next == extended_pictographic;             // GB11
    return last_ == regional_indicator && next == regional_indicator && !has_flag_;  // GB12, GB13
  }

  GraphemeClass last_;
  bool in_emoji_;  // it ends in a pictograph, any marks, and at most one joiner
  bool has_flag_ = false;
};

}  // namespace

std::size_t first_grapheme_size(std::string_view text) {
  const Character first = first_character(text);
  Cluster cluster(grapheme_class(first.code));
  std::size_t size = first.size;
  while (size < text.size()) {
    const Character next = first_character(text.substr(size));
    if (!cluster.take(grapheme_class(next.code))) break;
    size += next.size;
  }
  return size;
}

}  // namespace twixt::detail
