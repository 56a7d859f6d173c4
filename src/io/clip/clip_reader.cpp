#include "io/clip/clip_reader.hpp"

#include <charconv>

#include "io/clip/track_reader.hpp"
#include "io/clip/value_reader.hpp"
#include "io/limits.hpp"
#include "io/text/locator.hpp"
#include "io/text/words.hpp"

namespace twixt::io {
namespace {

constexpr Shape clip_shape{"a clip", clip_words, 0b10001};
constexpr std::array<std::string_view, 5> cue_words{"time", "name", "data", "wrap", "length"};
constexpr Shape cue_shape{"a cue", cue_words, 0b1};

class ClipReader {
 public:
  ClipReader(const JsonDocument& document, Faults& faults) : document_(document), reader_(document, faults) {}

  ClipData read() {
    const Json root = document_.root();
    if (!is_readable(root)) return {};
    const auto [version, name, length, wrap, tracks, cues] =
        reader_.members<clip_words.size()>(root, clip_shape, nullptr);
    if (name) clip_.name = reader_.text(*name, "name");
    clip_.length = reader_.length(length);
    if (wrap) clip_.wrap = reader_.wrap(*wrap).value_or(Wrap::clamp);
    if (tracks) read_tracks(*tracks);
    if (cues) read_cues(*cues);
    if (reader_.error_count() > 0) return {};
    read_layout(root);
    clip_.settle_cues();
    return std::move(clip_);
  }

 private:
  /// Other JSON, or a newer clip, gets one error and not one for each thing that differs.
  bool is_readable(Json root) {
    if (root.find_word("twixt")) return reader_.has_version(root, "twixt", format_version, "a clip file");
    if (root.find_word("tracks")) return true;
    reader_.error(root, R"(this is not a clip file, which is an object with "twixt": 1 and "tracks")");
    return false;
  }

  std::optional<Time> stated_length() const {
    return clip_.length ? std::optional(clip_.length->time) : std::nullopt;
  }

  void read_tracks(Json tracks) {
    if (!reader_.expect(tracks.is_object(), tracks, R"("tracks")", "an object in { } that names each track"))
      return;
    std::size_t weight = 0;
    for (const JsonMember member : tracks.members()) {
      std::optional<TrackData> track = read_track(reader_, member, clip_);
      if (!track) continue;
      weight += track->weight();
      if (weight > max_keys) {
        reader_.error(member.name, too_many_keys());
        return;
      }
      clip_.tracks.put(std::move(*track));
    }
    reader_.take_last_comments(tracks, clip_.after_tracks);
  }

  void read_cues(Json cues) {
    if (!reader_.expect(cues.is_array(), cues, R"("cues")", "a list in [ ]")) return;
    for (const Json cue : cues.elements()) read_cue(cue);
    reader_.take_last_comments(cues, clip_.after_cues);
  }

  void read_cue(Json object) {
    Cue cue;
    CueNotes notes;
    const auto [time, name, data, wrap, length] =
        reader_.members<cue_words.size()>(object, cue_shape, &notes.notes.extras);
    if (name) cue.name = reader_.text(*name, "name");
    if (data) {
      notes.data_is_json = !data->is_string();
      cue.data = notes.data_is_json ? data->clean() : data->text();
    }
    if (wrap) cue.wrap = reader_.wrap(*wrap);
    if (const auto written = reader_.length(length)) {
      cue.length = written->time;
      notes.length_unit = written->unit;
    }
    if (const auto written = time ? reader_.time(*time, "time") : std::nullopt) {
      cue.time = written->time;
      notes.unit = written->unit;
      const std::optional<Time> end = cue.length ? cue.length : stated_length();
      if (end && cue.time > *end) {
        reader_.warning(
            *time, "this cue is past the length of " + format_seconds(*end) + " s, so it is never reached");
      }
    }
    if (reader_.error_count() > 0) return;
    reader_.take_comments(object.begin(), object.end(), notes.notes);
    clip_.cues.push_back(std::move(cue));
    clip_.cue_notes.push_back(std::move(notes));
  }

  void read_layout(Json root) {
    clip_.members.clear();
    for (const JsonMember json : root.members()) {
      std::string name = json.name.text();
      ClipMember member{static_cast<ClipField>(find_word(name, clip_words))};
      if (member.field == ClipField::length && !clip_.length) continue;
      if (member.field == ClipField::extra) member.extra = {std::move(name), json.value.clean(top_indent)};
      reader_.take_comments(json.name.begin(), json.value.end(), member.notes);
      clip_.members.push_back(std::move(member));
    }
    const std::string_view text = document_.text();
    reader_.take_last_comments(root, clip_.after_members);
    reader_.take_comments(0, root.begin() + 1, clip_.before_file);
    reader_.take_comments(0, text.size() + 1, clip_.after_file);
    clip_.crlf = text.find("\r\n") != std::string_view::npos;
  }

  const JsonDocument& document_;
  ValueReader reader_;
  ClipData clip_;
};

std::optional<Json> find_element(Json array, std::string_view digits) {
  std::size_t index = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), index).ec != std::errc{})
    return std::nullopt;
  for (const Json element : array.elements()) {
    if (index-- == 0) return element;
  }
  return std::nullopt;
}

}  // namespace

Clip read_clip(const JsonDocument& document, Faults& faults) {
  return ClipAccess::make(ClipReader(document, faults).read());
}

Error error_at(std::string_view bytes, const std::vector<std::string>& path, std::string message) {
  Faults ignored;
  JsonDocument document;
  if (!document.parse(bytes, ignored)) return Error{std::move(message)};
  Json value = document.root();
  for (const std::string& step : path) {
    const std::optional<Json> inner = value.is_array() ? find_element(value, step) : value.find_word(step);
    if (!inner) break;
    value = *inner;
  }
  return Locator(document.text()).error_at(value.begin(), std::move(message));
}

}  // namespace twixt::io
