#include "io/clip/value_reader.hpp"

#include <algorithm>
#include <utility>

#include "io/text/quoting.hpp"
#include "io/text/words.hpp"

namespace twixt::io {
namespace {

/// Words from other animation tools, and the format's own for them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 31> synonyms{{
    {"easing", "ease"},          {"curve", "ease"},    {"duration", "length"}, {"loop", "wrap"},
    {"repeat", "wrap"},          {"wrapmode", "wrap"}, {"events", "cues"},     {"keyframes", "keys"},
    {"interp", "interpolation"}, {"intangent", "in"},  {"outtangent", "out"},  {"t", "time"},
    {"repeat", "loop"},          {"once", "clamp"},    {"yoyo", "ping_pong"},  {"constant", "step"},
    {"cubicspline", "hermite"},  {"spline", "smooth"}, {"number", "float"},    {"scalar", "float"},
    {"quaternion", "quat"},      {"version", "twixt"}, {"condition", "when"},  {"if", "when"},
    {"exittime", "at_phase"},    {"duration", "fade"}, {"animation", "play"},  {"clip", "play"},
    {"speed", "rate"},           {"initial", "start"}, {"position", "at"},
}};

std::string_view suggest(std::string_view text, std::span<const std::string_view> words) {
  for (const auto& [other, own] : synonyms) {
    if (same_word(text, other) && std::ranges::find(words, own) != words.end()) return own;
  }
  return likely_meant(text, words);
}

/// A warning for a word of the format that would have no effect where it stands.
std::string_view misplaced(std::string_view name) {
  if (same_word(name, "ease")) return "each key takes its own";
  if (same_word(name, "interpolation")) return "each track takes its own";
  if (same_word(name, "cues")) return "it belongs at the top of the file";
  return {};
}

}  // namespace

ValueReader::ValueReader(const JsonDocument& document, Faults& faults)
    : document_(document), faults_(faults), taken_(document.comments().size()) {}

bool ValueReader::expect(bool ok, Json value, std::string_view what, std::string_view kind) {
  if (!ok) error(value, std::string(what) + " must be " + std::string(kind) + ", not " + value.description());
  return ok;
}

void ValueReader::match(Json object, const Shape& shape, std::span<std::optional<Json>> values,
                        std::vector<Extra>* extras) {
  if (!expect(object.is_object(), object, shape.noun, "an object in { }")) return;

  Members<Shape::most_words> names;
  unsigned present = 0;
  std::vector<JsonMember> unknown;
  for (const JsonMember member : object.members()) {
    const std::string name = member.name.text();
    const std::size_t index = find_word(name, shape.words);
    if (index == shape.words.size()) {
      unknown.push_back(member);
      if (extras != nullptr) extras->push_back({name, member.value.clean()});
    } else if (!names[index]) {
      names[index] = member.name;
      present |= 1U << index;
      if (!member.value.is_null() || (shape.required >> index & 1U) != 0) values[index] = member.value;
    } else if (names[index]->text() != name) {  // The document reports an exact repeat.
      error(member.name,
            cite(name) + " is repeated, after " + cite(names[index]->text()) + "; keep one of them");
    }
  }

  unsigned explained = present;
  for (const JsonMember member : unknown) question(member, shape, present, explained);
  for (std::size_t index = 0; index < shape.words.size(); ++index) {
    if (((shape.required & ~explained) >> index & 1U) != 0) {
      error(object, std::string(shape.noun) + " needs " + quote(shape.words[index]));
    }
  }
}

void ValueReader::question(JsonMember member, const Shape& shape, unsigned present, unsigned& explained) {
  const std::string name = member.name.text();
  if (const std::string_view advice = misplaced(name); !advice.empty() && !shape.closed) {
    warning(member.name,
            cite(name) + " has no effect on " + std::string(shape.noun) + "; " + std::string(advice));
    return;
  }
  const std::string_view meant = suggest(name, shape.words);
  const unsigned bit = meant.empty() ? 0 : 1U << find_word(meant, shape.words);
  if ((bit & ~present) == 0) {
    if (shape.closed && !name.starts_with('_') && !name.starts_with('$'))
      warning(member.name,
              "unknown key " + cite(name) + ", which has no effect on " + std::string(shape.noun));
    return;
  }
  explained |= bit;
  const std::string message = "unknown key " + cite(name) + "; did you mean " + quote(meant) + "?";
  if ((shape.required & bit) != 0) {
    error(member.name, message);
  } else {
    warning(member.name, message);
  }
}

bool ValueReader::has_version(Json root, std::string_view key, int version, std::string_view noun) {
  const std::optional<Json> stated = root.find_word(key);
  if (!stated) {
    error(root, "this is not " + std::string(noun) + ", which is an object with " + quote(key) + ": " +
                    std::to_string(version));
    return false;
  }
  const Result<double> number = parse_double(stated->text());
  if (number && *number > version) {
    error(*stated, "the file has format version " + stated->description() + ", which is newer than version " +
                       std::to_string(version) + " that this Twixt reads");
    return false;
  }
  expect(number && *number == version, *stated, quote(key),
         "the format's version, " + std::to_string(version));
  return true;
}

std::optional<float> ValueReader::number(Json value) {
  if (!expect(value.is_number() || value.is_string(), value, "this", "a number")) return std::nullopt;
  const Result<float> number = parse_float(value.text());
  if (number) return *number;
  error(value, number.error().message);
  return std::nullopt;
}

std::optional<double> ValueReader::precise_number(Json value) {
  if (!expect(value.is_number() || value.is_string(), value, "this", "a number")) return std::nullopt;
  const Result<double> number = parse_double(value.text());
  if (number) return *number;
  error(value, number.error().message);
  return std::nullopt;
}

std::optional<bool> ValueReader::flag(Json value, std::string_view what) {
  const std::string word = value.is_array() || value.is_object() ? "" : value.text();
  if (same_word(word, "true") || word == "1") return true;
  if (expect(same_word(word, "false") || word == "0", value, quote(what), "true or false")) return false;
  return std::nullopt;
}

std::optional<Ease> ValueReader::ease(Json value) {
  if (!expect(value.is_string() || value.is_array(), value, R"("ease")", R"(text, such as "out_cubic")"))
    return std::nullopt;
  const Result<Ease> parsed = ease::parse(value.is_array() ? value.clean() : value.text());
  if (parsed) return *parsed;
  error(value, parsed.error().message);
  return std::nullopt;
}

std::optional<WrittenTime> ValueReader::time(Json value, std::string_view what, std::optional<Wrap> wrap) {
  if (!value.is_number() && !value.is_string()) {
    expect(false, value, quote(what), R"(a time, such as 1.5 or "1500ms")");
    return std::nullopt;
  }
  const Result<WrittenTime> written = parse_written_time(value.text());
  const std::optional<std::string> fault = !written ? written.error().message
                                           : wrap   ? key_time_fault(written->time, *wrap)
                                                    : time_fault(written->time, what);
  if (!fault) return *written;
  error(value, *fault);
  return std::nullopt;
}

std::optional<WrittenTime> ValueReader::length(const std::optional<Json>& value) {
  const std::optional<WrittenTime> written = value ? time(*value, "length") : std::nullopt;
  return written && written->time != Time{} ? written : std::nullopt;
}

std::string ValueReader::text(Json value, std::string_view what) {
  return expect(value.is_string() || value.is_number(), value, quote(what), "text") ? value.text() : "";
}

std::optional<std::size_t> ValueReader::choice(Json value, std::string_view what,
                                               std::span<const std::string_view> words) {
  const std::string text = value.is_string() ? value.text() : "";
  if (const std::size_t index = find_word(text, words); index < words.size()) return index;

  std::string message = "unknown " + std::string(what) + " " + value.description() + "; ";
  if (const std::string_view meant = suggest(text, words); !meant.empty())
    message += "did you mean " + quote(meant) + "? ";
  message += message.ends_with("? ") ? "It is one of " : "it is one of ";
  for (const std::string_view word : words) message.append(word).append(word == words.back() ? "" : ", ");
  error(value, message);
  return std::nullopt;
}

std::optional<Wrap> ValueReader::wrap(Json value) {
  const std::optional<std::size_t> index = choice(value, "wrap", wrap_words);
  return index ? std::optional(static_cast<Wrap>(*index)) : std::nullopt;
}

void ValueReader::take_comments(std::size_t begin, std::size_t end, Notes& notes) {
  take_comments(begin, end, notes, false);
}

void ValueReader::take_comments(std::size_t begin, std::size_t end, Notes& notes, bool only_above) {
  const std::span<const Comment> comments = document_.comments();
  for (auto comment = std::ranges::lower_bound(comments, begin, {}, &Comment::anchor);
       comment != comments.end() && comment->anchor < end; ++comment) {
    const auto index = static_cast<std::size_t>(comment - comments.begin());
    if (taken_[index] || (only_above && comment->trailing())) continue;
    taken_[index] = true;
    std::string text(
        document_.text().substr(comment->extent.begin, comment->extent.end - comment->extent.begin));
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
    }
    std::erase(text, '\r');
    if (comment->trailing() && notes.comment_beside.empty()) {
      notes.comment_beside = std::move(text);
    } else {
      notes.comments_above.push_back(std::move(text));
    }
  }
}

}  // namespace twixt::io
