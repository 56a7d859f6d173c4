#include <unordered_map>

#include <twixt/io/clip.hpp>
#include <twixt/io/file.hpp>
#include "caplets/model/figure_file.hpp"
#include "caplets/model/outline.hpp"
#include "caplets/model/paths.hpp"
#include "caplets/model/tones.hpp"
#include "caplets/model/track_names.hpp"

namespace twixt::caplets {
namespace {

namespace fs = std::filesystem;

/// After the name of a track or a cue that did nothing, and that a row would now claim.
constexpr const char* unused_mark = " (unused)";

Outline outline_of(const Clip& clip) {
  std::vector<Error> ignored;
  auto outline = read_outline(clip.extra("figure").value_or("{}"), {}, ignored);
  return outline ? std::move(*outline) : Outline{};
}

/// Edits the clip that the figure came from, so that comments, unknown keys and other tracks stay.
class ClipWriter {
 public:
  ClipWriter(const Figure& figure, const fs::path& folder)
      : figure_{figure},
        folder_{made_absolute(folder).lexically_normal()},
        clip_{figure.source ? *figure.source : Clip{}},
        old_{outline_of(clip_)},
        old_names_{old_.figure, old_.version},
        names_{figure, figure_version} {}

  Result<std::string> write() {
    const auto outline = write_outline(figure_, clip_.extra("figure").value_or("{}"));
    if (!outline) return outline.error();
    note(clip_.set_extra("figure", *outline));

    follow_renames();
    std::vector<Cue> cues = other_cues();
    set_clip_timing();
    for (std::size_t i = 0; i < figure_.animation_count(); ++i) {
      for (const auto& [id, row] : figure_.animation(i).rows) write_row({i, id}, row, cues);
    }
    note(clip_.set_cues(std::move(cues)));
    if (error_) return *error_;
    return clip_.to_json();
  }

 private:
  void note(const Result<void>& result) {
    if (!result && !error_) error_ = result.error();
  }

  static std::optional<RowPlace> row_of(const TrackNames& names, const std::string& name, bool is_cue) {
    const auto place = names.find(name);
    return place && (place->id.property == Property::sound) == is_cue ? place : std::nullopt;
  }

  std::vector<Cue> other_cues() {
    std::vector<Cue> cues;
    for (Cue cue : clip_.cues()) {
      if (row_of(old_names_, cue.name, true)) continue;
      if (row_of(names_, cue.name, true)) cue.name += unused_mark;
      timing_in_use_ |= !cue.length || !cue.wrap;
      cues.push_back(std::move(cue));
    }
    return cues;
  }

  /// Gives the tracks that were read the present names of their rows, and removes those whose rows are gone.
  void follow_renames() {
    std::unordered_map<std::string, std::size_t> caplets{{std::string{root_name}, root_index}};
    std::unordered_map<std::string, std::size_t> animations;
    for (std::size_t i = 0; i < figure_.caplets().size(); ++i) caplets[figure_.at(i).name_in_file] = i;
    for (std::size_t i = 0; i < figure_.animation_count(); ++i)
      animations[figure_.animation(i).name_in_file] = i;

    std::vector<std::pair<std::string, std::string>> moves;
    for (const ClipTrack& track : clip_.tracks()) {
      const auto was = row_of(old_names_, track.name, false);
      if (!was) {
        timing_in_use_ |= !track.options.length || !track.options.wrap;
        if (row_of(names_, track.name, false)) set_aside(track.name);
        continue;
      }
      const auto animation = animations.find(old_.figure.animation(was->animation).name);
      const auto caplet = caplets.find(old_.figure.at(was->id.caplet).name);
      if (animation == animations.end() || caplet == caplets.end() ||
          figure_.animation(animation->second).find({caplet->second, was->id.property}) == nullptr) {
        clip_.remove_track(track.name);
        continue;
      }
      const std::string name = track_name(figure_, {animation->second, {caplet->second, was->id.property}});
      labels_[name] = track.options.label;
      // By way of another name, since two caplets may have swapped theirs.
      if (name != track.name) moves.emplace_back(set_aside(track.name), name);
    }
    for (const auto& [passing, name] : moves) note(clip_.rename_track(passing, name));
  }

  /// Gives a track a name that no row can have.
  std::string set_aside(const std::string& name) {
    std::string aside = name + unused_mark;
    while (!clip_.rename_track(name, aside)) aside += unused_mark;
    return aside;
  }

  /// The clip plays as the first animation does, unless that would change a track or a cue that is left
  /// alone.
  void set_clip_timing() {
    length_ = timing_in_use_ ? figure_.source->length() : figure_.animation().length;
    if (!timing_in_use_) clip_.set_wrap(figure_.animation().wrap);
    note(clip_.set_length(length_));
  }

  template <class T>
  void write_track(const std::string& name, const Track<T>& track, const ClipTrackOptions& options) {
    if (options.interpolation == Interpolation::hermite) {
      note(clip_.set_hermite_track<T>(name, {track.hermite_keys().begin(), track.hermite_keys().end()},
                                      options));
    } else {
      note(clip_.set_track<T>(name, {track.keys().begin(), track.keys().end()}, options));
    }
  }

  void write_row(RowPlace place, const Row& row, std::vector<Cue>& cues) {
    const std::string name = track_name(figure_, place);
    const Playback& playback = row.playback();
    ClipTrackOptions options{
        .interpolation = playback.interpolation, .color_space = playback.color_space, .label = labels_[name]};
    const bool still = row.keys().size() == 1 && row.keys()[0].time == Time{};
    if (still ? !figure_.animation(place.animation).leads(row)
              : playback.length != length_ || playback.wrap != clip_.wrap()) {
      options.length = playback.length;
      options.wrap = playback.wrap;
    }
    switch (place.id.property) {
      case Property::position: return write_track(name, row.track<Vec3>(), options);
      case Property::rotation: return write_track(name, row.track<Quat>(), options);
      case Property::radius: return write_track(name, row.track<float>(), options);
      case Property::color: return write_track(name, row.track<Color>(), options);
      case Property::sound: break;
    }
    for (const RowKey& key : row.keys()) {
      const auto& sound = std::get<std::string>(key.value);
      cues.push_back({key.time, name,
                      is_tone(sound) ? sound : to_utf8(to_path(sound).lexically_proximate(folder_)),
                      playback.wrap, playback.length});
    }
  }

  const Figure& figure_;
  fs::path folder_;
  Clip clip_;
  Outline old_;
  TrackNames old_names_;
  TrackNames names_;
  Time length_{};
  std::unordered_map<std::string, std::string> labels_;
  bool timing_in_use_ = false;
  std::optional<Error> error_;
};

}  // namespace

Result<std::string> write_figure(const Figure& figure, const fs::path& folder) {
  return ClipWriter{figure, folder}.write();
}

Result<void> save_figure(const Figure& figure, const fs::path& path) {
  const auto text = write_figure(figure, made_absolute(path).parent_path());
  if (!text) return text.error();
  return io::save_file(path, *text);
}

}  // namespace twixt::caplets
