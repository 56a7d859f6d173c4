#include <twixt/io/file.hpp>

#include <algorithm>
#include <utility>

#include "io/clip/clip_data.hpp"
#include "io/json/json.hpp"
#include "io/limits.hpp"
#include "io/text/quoting.hpp"
#include "io/text/words.hpp"

namespace twixt {
namespace {

using namespace io;

/// Prefers the exact spelling.
template <class Members>
auto find_extra(Members& members, std::string_view key) {
  const auto find = [&](auto same) {
    return std::ranges::find_if(members, [&](const ClipMember& member) {
      return member.field == ClipField::extra && same(member.extra.name, key);
    });
  };
  const auto exact = find(std::equal_to{});
  return exact != members.end() ? exact : find(same_word);
}

/// `json` as a top-level key holds it.
Result<std::string> clean_extra(std::string_view json) {
  // In brackets it is as deep as it will be in the file.
  const std::string nested = '[' + std::string(json) + "\n]";
  Faults faults;
  JsonDocument document;
  if (const Result<void> parsed = document.parse(nested, faults); !parsed)
    return Error{parsed.error().message};
  if (faults.error_count() > 0) return Error{faults.report(document.text()).errors.front().message};
  if (document.root().elements().count() != 1) return Error{"the text is not one JSON value"};
  return (*document.root().elements()).clean(top_indent);
}

void drop_comments(Notes& notes) {
  notes.comments_above.clear();
  notes.comment_beside.clear();
}

}  // namespace

std::string_view to_string(TrackType type) { return type_words.at(static_cast<std::size_t>(type)); }
std::string_view to_string(Interpolation interpolation) {
  return interpolation_words.at(static_cast<std::size_t>(interpolation));
}
std::string_view to_string(Wrap wrap) { return wrap_words.at(static_cast<std::size_t>(wrap)); }

Clip io::ClipAccess::make(ClipData&& data) {
  Clip clip;
  *clip.data_ = std::move(data);
  return clip;
}

Clip::Clip() : data_(std::make_shared<ClipData>()) {}

ClipData& Clip::edit() {
  // Counted through a copy, whose release orders this edit after the reads of a clip that has just
  // ended on another thread.
  const bool shared = std::shared_ptr(data_).use_count() > 2;
  if (shared) data_ = std::make_shared<ClipData>(*data_);
  return *data_;
}

std::string Clip::to_json() const { return write_clip(*data_); }

Result<void> Clip::save(const std::filesystem::path& path) const {
  const auto too_large = [](const std::string& cause) {
    return Error{"it could not be loaded again: " + cause};
  };
  std::size_t weight = 0;
  for (const TrackData* track : data_->tracks.in_order()) weight += track->weight();
  if (weight > max_keys) return too_large(too_many_keys());
  const std::string text = to_json();
  if (text.size() > max_file_bytes) return too_large(past_limit(max_file_bytes, "bytes"));
  if (const Result<JsonScan> scan = scan_json(text); !scan) return too_large(scan.error().message);
  return save_file(path, text);
}

const std::string& Clip::name() const { return data_->name; }

Result<void> Clip::set_name(std::string name) {
  if (const auto fault = text_fault(name)) return Error{*fault};
  if (!name.empty()) edit().mention(ClipField::name);
  edit().name = std::move(name);
  return {};
}

Wrap Clip::wrap() const { return data_->wrap; }

Result<void> Clip::set_wrap(Wrap wrap) {
  for (const TrackData* track : data_->tracks.in_order()) {
    if (const auto fault = key_time_fault(track->keys.front().time, track->options.wrap.value_or(wrap))) {
      return track_error(track->name, *fault);
    }
  }
  if (wrap != Wrap::clamp) edit().mention(ClipField::wrap);
  edit().wrap = wrap;
  return {};
}

Time Clip::length() const { return data_->cycle_length(); }

Result<void> Clip::set_length(std::optional<Time> length) {
  if (const auto fault = time_fault(length.value_or(Time{}), "length")) return Error{*fault};
  ClipData& data = edit();
  if (unless_zero(length)) {
    data.mention(ClipField::length);
    data.length = WrittenTime{*length, data.length.value_or(WrittenTime{}).unit};
  } else {
    std::erase_if(data.members, [](const ClipMember& member) { return member.field == ClipField::length; });
    data.length.reset();
  }
  return {};
}

std::optional<std::string> Clip::extra(std::string_view key) const {
  const auto member = find_extra(data_->members, key);
  return member != data_->members.end() ? std::optional(member->extra.json) : std::nullopt;
}

Result<void> Clip::set_extra(std::string_view key, std::optional<std::string_view> json) {
  if (find_word(key, clip_words) < clip_words.size())
    return Error{cite(key) + " is a key of the clip format"};
  if (const auto fault = text_fault(key)) return Error{*fault};
  Result<std::string> clean = json ? clean_extra(*json) : std::string();
  if (!clean) return Error{cite(key) + ": " + clean.error().message};

  std::vector<ClipMember>& members = edit().members;
  auto member = find_extra(members, key);
  if (member == members.end()) {
    // Ahead of the tracks, which are long.
    member = members.insert(std::ranges::find(members, ClipField::tracks, &ClipMember::field),
                            {ClipField::extra, {std::string(key), {}}});
  }
  member->extra.json = std::move(*clean);
  if (!json) members.erase(member);
  return {};
}

void Clip::remove_comments() {
  ClipData& data = edit();
  for (Notes* notes :
       {&data.before_file, &data.after_tracks, &data.after_cues, &data.after_members, &data.after_file}) {
    drop_comments(*notes);
  }
  for (ClipMember& member : data.members) drop_comments(member.notes);
  for (CueNotes& cue : data.cue_notes) drop_comments(cue.notes);
  for (const TrackData* shared : data.tracks.in_order()) {
    TrackData track = *shared;
    drop_comments(track.notes);
    drop_comments(track.after_keys);
    for (Notes& notes : track.key_notes) drop_comments(notes);
    data.tracks.put(std::move(track));
  }
}

}  // namespace twixt
