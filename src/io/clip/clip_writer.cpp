#include <algorithm>
#include <span>

#include "io/clip/clip_data.hpp"
#include "io/text/quoting.hpp"

// Each key and cue has a line to itself, so that an edit to one changes one line.
namespace twixt::io {
namespace {

constexpr std::size_t item_indent = 2 * top_indent;
constexpr std::size_t key_indent = 3 * top_indent;

class ClipWriter {
 public:
  explicit ClipWriter(const ClipData& clip) : clip_(clip) {}

  std::string write() {
    start_line(0, clip_.before_file);
    out_ += '{';
    end_line(clip_.before_file);
    for (const ClipMember& member : clip_.members) write_member(member, &member == &clip_.members.back());
    write_comments(top_indent, clip_.after_members);
    out_ += '}';
    end_line(clip_.after_file);
    write_comments(0, clip_.after_file);
    return clip_.crlf ? with_crlf() : std::move(out_);
  }

 private:
  void write_member(const ClipMember& member, bool last) {
    start_line(top_indent, member.notes);
    const bool extra = member.field == ClipField::extra;
    out_ += quote(extra ? member.extra.name : clip_words[static_cast<std::size_t>(member.field)]) + ": ";
    switch (member.field) {
      case ClipField::twixt: out_ += std::to_string(format_version); break;
      case ClipField::name: out_ += quote(clip_.name); break;
      case ClipField::length: append_time(out_, *clip_.length); break;
      case ClipField::wrap: out_ += quote(to_string(clip_.wrap)); break;
      case ClipField::extra: out_ += member.extra.json; break;
      case ClipField::tracks: return write_tracks(member.notes, last);
      case ClipField::cues: return write_cues(member.notes, last);
    }
    end_item(member.notes, last);
  }

  void write_tracks(const Notes& notes, bool last) {
    out_ += '{';
    end_line(notes);
    const std::vector<const TrackData*> tracks = clip_.tracks.in_order();
    for (const TrackData* track : tracks) write_track(*track, track == tracks.back());
    close_list(top_indent, clip_.after_tracks, "}", last);
  }

  void write_track(const TrackData& track, bool last) {
    const ClipTrackOptions& options = track.options;
    start_line(item_indent, track.notes);
    out_ += quote(track.name) + R"(: {"type": )" + quote(to_string(track.type));
    if (!options.label.empty()) field("label") += quote(options.label);
    if (track.names_interpolation || options.interpolation != Interpolation::linear) {
      field("interpolation") += quote(to_string(options.interpolation));
    }
    if (options.color_space != ColorSpace::oklab) {
      field("color_space") += quote(color_space_words[static_cast<std::size_t>(options.color_space)]);
    }
    write_cycle(options.length, track.length_unit, options.wrap);
    const bool ends_early = track.keys.back().time < options.length.value_or(clip_.cycle_length());
    if (track.names_hold_ends || (options.hold_ends && ends_early))
      field("hold_ends") += options.hold_ends ? "true" : "false";
    write_extras(track.notes);
    field("keys") += '[';
    end_line(track.notes);
    for (std::size_t i = 0; i < track.keys.size(); ++i) write_key(track, i);
    close_list(item_indent, track.after_keys, "]}", last);
  }

  void write_key(const TrackData& track, std::size_t index) {
    const KeyData& key = track.keys[index];
    const Notes& notes = track.key_notes[key.notes];
    start_line(key_indent, notes);
    append_time(out_ += R"({"time": )", {key.time, key.unit});
    if (const auto hex = hex_color(track.part(track.values, index), key.hex)) {
      field("value") += quote(*hex);
    } else {
      write_numbers("value", track.part(track.values, index), track.type);
    }
    if (track.hermite()) {
      write_numbers("in", track.part(track.in, index), track.type);
      write_numbers("out", track.part(track.out, index), track.type);
    }
    if (const WrittenEase& ease = track.eases[key.ease]; key.ease != 0)
      field("ease") += ease.is_list ? ease.text : quote(ease.text);
    write_extras(notes);
    out_ += '}';
    end_item(notes, index + 1 == track.keys.size());
  }

  void write_numbers(std::string_view name, std::span<const float> numbers, TrackType type) {
    const bool list = component_count(type) != 1;
    field(name) += list ? "[" : "";
    for (const float& number : numbers) append_float(out_ += &number == numbers.data() ? "" : ", ", number);
    out_ += list ? "]" : "";
  }

  void write_cues(const Notes& list_notes, bool last) {
    out_ += '[';
    end_line(list_notes);
    for (std::size_t i = 0; i < clip_.cues.size(); ++i) {
      const Cue& cue = clip_.cues[i];
      const CueNotes& written = clip_.cue_notes[i];
      start_line(item_indent, written.notes);
      append_time(out_ += R"({"time": )", {cue.time, written.unit});
      if (!cue.name.empty()) field("name") += quote(cue.name);
      if (!cue.data.empty()) field("data") += written.data_is_json ? cue.data : quote(cue.data);
      write_cycle(cue.length, written.length_unit, cue.wrap);
      write_extras(written.notes);
      out_ += '}';
      end_item(written.notes, i + 1 == clip_.cues.size());
    }
    close_list(top_indent, clip_.after_cues, "]", last);
  }

  void write_cycle(std::optional<Time> length, TimeUnit unit, std::optional<Wrap> wrap) {
    if (length) append_time(field("length"), {*length, unit});
    if (wrap) field("wrap") += quote(to_string(*wrap));
  }

  void write_extras(const Notes& notes) {
    for (const Extra& extra : notes.extras) field(extra.name) += extra.json;
  }

  /// Starts a member after the first.
  std::string& field(std::string_view name) { return out_.append(", ").append(quote(name)).append(": "); }

  void write_comments(std::size_t indent, const Notes& notes) {
    for (const std::string& comment : notes.comments_above)
      out_.append(indent, ' ').append(comment).append("\n");
  }

  void start_line(std::size_t indent, const Notes& notes) {
    write_comments(indent, notes);
    out_.append(indent, ' ');
  }

  void end_line(const Notes& notes) {
    if (!notes.comment_beside.empty()) out_.append(" ").append(notes.comment_beside);
    out_ += '\n';
  }

  void end_item(const Notes& notes, bool last) {
    if (!last) out_ += ',';
    end_line(notes);
  }

  void close_list(std::size_t indent, const Notes& last_comments, std::string_view brackets, bool last) {
    write_comments(indent + top_indent, last_comments);
    out_.append(indent, ' ').append(brackets);
    end_item({}, last);
  }

  std::string with_crlf() const {
    std::string text;
    text.reserve(out_.size() + static_cast<std::size_t>(std::ranges::count(out_, '\n')));
    for (const char c : out_) {
      if (c == '\n') text += '\r';
      text += c;
    }
    return text;
  }

  const ClipData& clip_;
  std::string out_;
};

}  // namespace

std::string write_clip(const ClipData& clip) { return ClipWriter(clip).write(); }

}  // namespace twixt::io
