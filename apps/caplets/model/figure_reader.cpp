#include <map>

#include <twixt/io/clip.hpp>
#include <twixt/io/file.hpp>
#include "caplets/model/figure_file.hpp"
#include "caplets/model/loop.hpp"
#include "caplets/model/outline.hpp"
#include "caplets/model/paths.hpp"
#include "caplets/model/tones.hpp"
#include "caplets/model/track_names.hpp"

namespace twixt::caplets {
namespace {

namespace fs = std::filesystem;

constexpr const char* too_long = "is longer than twenty minutes, the most for a figure";

class RowReader {
 public:
  RowReader(const Clip& clip, std::string_view bytes, Outline& outline, std::vector<Error>& warnings)
      : clip_{clip},
        bytes_{bytes},
        version_{outline.version},
        figure_{outline.figure},
        names_{outline.figure, outline.version},
        warnings_{warnings} {}

  Result<void> read(const fs::path& folder) {
    Result<void> step = read_tracks();
    if (step) step = read_sounds(folder);
    if (!step) return step;
    if (version_ == 1) infer_outline();
    // A track of one key has no need of a length, and so is written without one.
    for (const RowPlace& place : still_) {
      Animation& animation = figure_.edit_animation(place.animation);
      Row& row = animation.rows.at(place.id);
      row = {row.keys(),
             {animation.length, animation.wrap, row.playback().interpolation, row.playback().color_space}};
    }
    return {};
  }

 private:
  Result<void> read_tracks() {
    for (const ClipTrack& track : clip_.tracks()) {
      const auto place = names_.find(track.name);
      if (!place || place->id.property == Property::sound) {
        warn({"tracks", track.name},
             "the track \"" + track.name + "\" is kept but moves nothing: " + names_.fault_in(track.name));
        continue;
      }
      const Result<Row> row = read_row(track, place->id.property);
      if (!row) return row.error();
      if (!figure_.edit_animation(place->animation).rows.emplace(place->id, *row).second)
        return error(track, "is given twice, with another spelling");
      if (row->keys().size() == 1 && row->keys()[0].time == Time{} && !track.options.length)
        still_.push_back(*place);
    }
    return {};
  }

  Result<void> read_sounds(const fs::path& folder) {
    std::map<RowPlace, std::vector<Cue>> by_row;
    const Time clip_length = clip_.length();
    for (Cue cue : clip_.cues()) {
      const auto place = names_.find(cue.name);
      if (place && place->id.property == Property::sound) {
        cue.wrap = cue.wrap.value_or(clip_.wrap());
        cue.length = cue.length.value_or(clip_length);
        by_row[*place].push_back(std::move(cue));
      } else if (lowercase(cue.name).ends_with("sound")) {
        warn({"cues"},
             "the cue \"" + cue.name + "\" is kept but makes no sound: " + names_.fault_in(cue.name));
      }
    }
    for (const auto& [place, cues] : by_row) {
      const Result<Row> row = sound_row(cues, folder);
      if (!row)
        return io::error_at(bytes_, {"cues"}, "the cue \"" + cues.front().name + "\"" + row.error().message);
      figure_.edit_animation(place.animation).rows.emplace(place.id, *row);
    }
    return {};
  }

  /// Version 1 has only rows. Its shape at rest is how they begin, and its animation the loop that they
  /// share.
  void infer_outline() {
    Animation& animation = figure_.edit_animation();
    const Loop loop = common_loop(animation);
    animation.length = loop.length;
    animation.wrap = loop.repeats ? Wrap::loop : Wrap::clamp;
    for (const auto& [id, row] : animation.rows) figure_.set_rest(id.caplet, row.at({}));
  }

  void warn(const std::vector<std::string>& path, std::string message) {
    if (warnings_.size() < most_warnings) warnings_.push_back(io::error_at(bytes_, path, std::move(message)));
  }

  [[nodiscard]] Error error(const ClipTrack& track, const std::string& message) const {
    return io::error_at(bytes_, {"tracks", track.name}, "\"" + track.name + "\" " + message);
  }

  template <class T>
  [[nodiscard]] Result<Row> typed_row(const ClipTrack& described, TrackType type) const {
    if (described.type != type) {
      return io::error_at(
          bytes_, {"tracks", described.name, "type"},
          "\"" + described.name + "\" must be of type \"" + std::string{to_string(type)} + "\"");
    }
    const auto track = clip_.track<T>(described.name);
    if (!track) return error(described, "cannot be played: " + track.error().message);
    return Row::of_track(*track);
  }

  [[nodiscard]] Result<Row> read_row(const ClipTrack& track, Property property) const {
    Result<Row> row = property == Property::position   ? typed_row<Vec3>(track, TrackType::vec3)
                      : property == Property::rotation ? typed_row<Quat>(track, TrackType::quat)
                      : property == Property::radius   ? typed_row<float>(track, TrackType::scalar)
                                                       : typed_row<Color>(track, TrackType::color);
    if (!row) return row;
    const bool timed = row->keys().size() > 1 || track.options.length || row->keys()[0].time != Time{};
    if (timed && std::max(row->length(), row->keys().back().time) > max_length) return error(track, too_long);
    for (const RowKey& key : row->keys()) {
      if (key.time < Time{}) return error(track, "has a key before time 0");
      if (const char* fault = fault_in(key.value))
        return error(track, std::string{"has a bad key: "} + fault);
    }
    return row;
  }

  /// An error's message follows the name of the cue.
  static Result<Row> sound_row(const std::vector<Cue>& cues, const fs::path& folder) {
    const Time length = *cues.front().length;
    const Wrap wrap = length > Time{} ? *cues.front().wrap : Wrap::clamp;
    // A cue in a ping-pong sounds on the way out only.
    const Playback playback{wrap == Wrap::ping_pong ? length * 2 : length, wrap};
    Row::Keys keys;
    for (const Cue& cue : cues) {
      if (cue.length != length || cue.wrap != cues.front().wrap)
        return Error{R"( must have the same "length" and "wrap" each time)"};
      if (cue.time < Time{} || cue.time > length) return Error{" lies outside its length"};
      const auto sound = sound_named(cue.data, folder);
      if (!sound) return sound.error();
      // The end of a loop is its start.
      keys.push_back({wrap == Wrap::loop && cue.time == length ? Time{} : cue.time, *sound});
    }
    if (wrap != Wrap::clamp && playback.length < shortest_sound_loop)
      return Error{" repeats more often than every 10 ms"};
    Row row{std::move(keys), playback};
    if (row.length() > max_length) return Error{std::string{" "} + too_long};
    return row;
  }

  static Result<std::string> sound_named(std::string data, const fs::path& folder) {
    if (is_tone(lowercase(data))) return lowercase(data);
    std::ranges::replace(data, '\\', '/');
    if (data.find('\0') == std::string::npos && extension_of(to_path(data)) == ".wav") {
      return to_utf8(made_absolute(folder / to_path(data)).lexically_normal());
    }
    std::string message = " has the data \"" + data + "\", which must be a .wav file or one of";
    for (const std::string_view tone : tone_names) (message += " ") += tone;
    return Error{message};
  }

  const Clip& clip_;
  std::string_view bytes_;
  int version_;
  Figure& figure_;
  TrackNames names_;
  std::vector<Error>& warnings_;
  std::vector<RowPlace> still_;
};

}  // namespace

Result<Figure> parse_figure(std::string_view bytes, const fs::path& folder, std::vector<Error>& warnings) {
  io::Report report;
  const auto clip = Clip::parse(bytes, &report);
  if (!clip) return clip.error();
  const std::optional<std::string> json = clip->extra("figure");
  if (!json) return io::error_at(bytes, {}, R"(this is a clip but not a figure: it has no "figure" key)");

  std::vector<Error> own_warnings;
  auto outline = read_outline(*json, bytes, own_warnings);
  if (!outline) return outline.error();
  if (const auto read = RowReader{*clip, bytes, *outline, own_warnings}.read(folder); !read)
    return read.error();
  outline->figure.source = std::make_shared<const Clip>(*clip);
  warnings.insert(warnings.end(), report.warnings.begin(), report.warnings.end());
  warnings.insert(warnings.end(), own_warnings.begin(), own_warnings.end());
  return std::move(outline->figure);
}

Result<Figure> load_figure(const fs::path& path, std::vector<Error>& warnings) {
  const auto bytes = io::read_file(path);
  if (!bytes) return bytes.error();
  return parse_figure(*bytes, made_absolute(path).parent_path(), warnings);
}

}  // namespace twixt::caplets
