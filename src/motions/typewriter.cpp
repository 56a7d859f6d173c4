#include <twixt/detail/utf8.hpp>
#include <twixt/text.hpp>

#include <algorithm>
#include <cmath>

#include "motions/graphemes.hpp"

namespace twixt {

namespace {

// Marks that also occur within a word or a number, as in "3.14", and so count only before a space.
constexpr std::u32string_view spaced_stops =
    U".!?\u037E\u0589\u061F\u06D4\u0964\u0965\u203C\u203D\u2047\u2048\u2049";
constexpr std::u32string_view spaced_commas = U",:;\u060C\u061B\u2013";
// Marks that no space need follow: the ellipsis, the em dash, and those of Chinese and Japanese.
constexpr std::u32string_view close_stops = U"\u2026\u3002\uFF01\uFF0E\uFF1F\uFF61";
constexpr std::u32string_view close_commas = U"\u2014\u3001\uFF0C\uFF1A\uFF1B\uFF64";
// Quotation marks and brackets that may follow a mark, before its pause.
constexpr std::u32string_view closers = U"\"')]}\u00AB\u00BB\u2018\u2019\u201C\u201D\u300D\u300F\uFF09";
constexpr std::u32string_view spaces = U" \t\n\r\u00A0\u2028\u2029\u202F\u3000";

bool is_among(char32_t code, std::u32string_view codes) { return codes.find(code) != codes.npos; }

// Finds the pauses: one for each run of punctuation, after its end.
class Pauses {
 public:
  explicit Pauses(const TypewriterSettings& settings) : settings_(settings) {}

  // Takes the first code point of each character in turn, and gives the pause before it.
  Time before(char32_t code) {
    if (settings_.sentence_pause == Time{} && settings_.comma_pause == Time{}) return {};
    const bool close_stop = is_among(code, close_stops);
    const bool close = close_stop || is_among(code, close_commas);
    const bool stop = close_stop || is_among(code, spaced_stops);
    if (close || stop || is_among(code, spaced_commas)) {
      owed_ = stop ? settings_.sentence_pause : settings_.comma_pause;
      needs_space_ = !close;
      return {};
    }
    if (is_among(code, closers)) return {};
    const Time pause = !needs_space_ || is_among(code, spaces) ? owed_ : Time{};
    owed_ = {};
    return pause;
  }

 private:
  TypewriterSettings settings_;
  Time owed_;
  bool needs_space_ = false;
};

Result<void> validate_pause(Time pause, const char* name) {
  const char* fault = !pause.valid()             ? " is not a valid time (NaN)"
                      : pause < Time{}           ? " is negative"
                      : pause == Time::endless() ? " is endless"
                                                 : nullptr;
  if (fault) return Error{std::string("the typewriter's ") + name + fault};
  return {};
}

Result<void> validate_utf8(std::string_view text) {
  for (std::size_t place = 0; place < text.size();) {
    const detail::Character character = detail::first_character(text.substr(place));
    if (!character.valid) return Error{"the text is not UTF-8, at byte offset " + std::to_string(place)};
    place += character.size;
  }
  return {};
}

}  // namespace

Result<void> TypewriterSettings::validate() const {
  if (!std::isfinite(speed)) return Error{"the typewriter's speed is not finite"};
  if (speed <= 0) return Error{"the typewriter's speed must be above zero"};
  if (Result<void> valid = validate_pause(sentence_pause, "sentence_pause"); !valid) return valid;
  return validate_pause(comma_pause, "comma_pause");
}

Typewriter::Script::Script(std::string_view typed, const TypewriterSettings& how)
    : text(typed), settings(how) {
  valid = plan();
  if (!valid) strokes = {};
}

Result<void> Typewriter::Script::plan() {
  if (Result<void> checked = settings.validate(); !checked) return checked;
  if (Result<void> checked = validate_utf8(text); !checked) return checked;

  Pauses pauses(settings);
  Time paused;
  for (std::string_view left = text; !left.empty();) {
    paused += pauses.before(detail::first_character(left).code);
    left.remove_prefix(detail::first_grapheme_size(left));
    // Each time is worked out afresh, so that no rounding adds up.
    const Time time = frames(static_cast<std::int64_t>(strokes.size()) + 1, settings.speed) + paused;
    if (time == Time::endless()) return Error{"the typewriter would never end: it is too slow for its text"};
    strokes.push_back({time.ticks(), text.size() - left.size()});
  }
  return {};
}

Typewriter::Typewriter(std::string_view text, const TypewriterSettings& settings)
    : script_(Script(text, settings)) {}

std::size_t Typewriter::at(Time time) const {
  const std::vector<Stroke>& strokes = script_->strokes;
  const auto next = std::partition_point(strokes.begin(), strokes.end(),
                                         [&](const Stroke& stroke) { return stroke.ticks <= time.ticks(); });
  if (next == strokes.end()) return script_->text.size();
  return next == strokes.begin() ? 0 : next[-1].shown;
}

Time Typewriter::total() const {
  return Time::from_ticks(script_->strokes.empty() ? 0 : script_->strokes.back().ticks);
}

}  // namespace twixt
