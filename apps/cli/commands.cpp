#include "cli/commands.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <sstream>

#include "cli/input.hpp"
#include "cli/skeleton_info.hpp"
#include "cli/text.hpp"
#include "common/command_line.hpp"

namespace twixt::cli {
namespace {

using Row = std::vector<std::string>;

std::vector<Time> read_times(const std::vector<std::string>& lists) {
  std::vector<Time> times;
  for (const std::string_view list : lists) {
    for (std::size_t begin = 0; begin <= list.size();) {
      const std::size_t end = std::min(list.find(',', begin), list.size());
      const Result<Time> time = io::parse_time(list.substr(begin, end - begin));
      if (!time) throw app::UsageError("--at: " + time.error().message);
      times.push_back(*time);
      begin = end + 1;
    }
  }
  return times;
}

std::int64_t last_frame(Time length, double fps) {
  // A glTF's length is a float, which may fall just short of its last frame.
  constexpr double slack = 1 + 0x1p-23;
  return static_cast<std::int64_t>(std::floor(length.seconds() * fps * slack));
}

void print_table(const std::vector<Row>& rows) {
  // One very long cell should not pad every other row.
  constexpr std::size_t widest_column = 60;
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], std::min(text_columns(row[i]), widest_column));
  }
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line.append("  ").append(row[i]).append(widths[i] - std::min(text_columns(row[i]), widths[i]), ' ');
    }
    std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

std::string own_cycle(std::optional<Time> length, std::optional<Wrap> wrap) {
  std::string text = length ? "length " + io::format_seconds(*length) + " s" : "";
  if (wrap) text.append(length ? ", " : "").append(to_string(*wrap));
  return text;
}

Row track_row(const ClipTrack& track) {
  std::string type(to_string(track.type));
  if (track.type == TrackType::floats) type += '[' + std::to_string(track.components) + ']';
  std::string notes = own_cycle(track.options.length, track.options.wrap);
  if (!track.options.label.empty())
    notes += (notes.empty() ? "\"" : ", \"") + printable(track.options.label) + '"';
  return {printable(track.name),
          type,
          std::string(to_string(track.options.interpolation)),
          counted(track.key_times.size(), "key"),
          io::format_seconds(track.key_times.front()) + " to " + io::format_seconds(track.key_times.back()) +
              " s",
          notes};
}

void print_clip(const Clip& clip, std::size_t index) {
  std::vector<Row> tracks;
  std::size_t keys = 0;
  for (const ClipTrack& track : clip.tracks()) {
    tracks.push_back(track_row(track));
    keys += track.key_times.size();
  }
  std::vector<Row> cues;
  for (const Cue& cue : clip.cues()) {
    cues.push_back({"cue at " + io::format_seconds(cue.time) + " s", printable(cue.name), printable(cue.data),
                    own_cycle(cue.length, cue.wrap)});
  }
  std::cout << "clip " << index << (clip.name().empty() ? "" : " \"" + printable(clip.name()) + '"') << ": "
            << io::format_seconds(clip.length()) << " s, " << to_string(clip.wrap()) << ", "
            << counted(tracks.size(), "track") << ", " << counted(keys, "key") << ", "
            << counted(cues.size(), "cue") << '\n';
  if (!tracks.empty()) print_table(tracks);
  if (!cues.empty()) print_table(cues);
}

}  // namespace

void sample(const Arguments& arguments) {
  if (arguments.times.empty() && !arguments.fps)
    throw app::UsageError("sample needs --at=T[,T...] or --fps N");
  const std::vector<Time> times = read_times(arguments.times);
  const Clip clip = load_one(arguments.file, arguments.clip);
  const std::int64_t count =
      arguments.fps ? last_frame(clip.length(), *arguments.fps) + 1 : std::ssize(times);

  std::cout << "track\ttime\tvalue\n";
  for (const ClipTrack& track : clip.tracks()) {
    const std::string name = as_text_cell(printable(track.name));
    for (std::int64_t i = 0; i < count && std::cout; ++i) {
      const Time time = arguments.fps ? frames(i, *arguments.fps) : times[static_cast<std::size_t>(i)];
      std::string line = name + '\t' + io::format_seconds(time) + '\t';
      for (const float component : value_at(clip, track, time)) {
        append_number(line, component);
        line += ' ';
      }
      line.back() = '\n';
      std::cout << line;
    }
  }
}

void info(const Arguments& arguments) {
  if (const std::optional<Result<std::string>> save = try_describe_save(arguments.file)) {
    if (!*save) require(save->error(), arguments.file);
    std::istringstream lines(**save);
    for (std::string line; std::getline(lines, line);) std::cout << printable(line) << '\n';
    return;
  }
  const std::vector<Clip> clips = load(arguments.file);
  if (clips.empty()) std::cout << "no animations\n";
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (i > 0) std::cout << '\n';
    print_clip(clips[i], i);
  }
  if (const std::optional<io::Model> model = try_load_model(arguments.file)) {
    std::cout << '\n';
    print_skeleton(*model);
  }
}

void check(const Arguments& arguments) {
  bool all_load = true;
  const std::optional<std::string> model = model_of(arguments.inputs, arguments.model);
  for (const std::string& file : arguments.inputs) {
    if (const std::optional<Result<std::string>> save = try_describe_save(file)) {
      all_load = all_load && *save;
      *save ? std::cout << file << ": ok, but only the game can check its names\n"
            : std::cerr << io::describe(to_path(file), save->error()) + '\n';
      continue;
    }
    const bool machine = is_machine(file);
    if (machine ? try_load_machine(file, model).has_value() : try_load(file).has_value()) {
      std::cout << file
                << (machine && !model ? ": ok, but only a --model can check its animations and joints\n"
                                      : ": ok\n");
    } else {
      all_load = false;
    }
  }
  if (!all_load) throw Reported{};
}

void convert(const Arguments& arguments) {
  const std::string& output = *arguments.output;
  // Most likely the arguments are the wrong way round, and a model would be lost.
  if (const std::string extension = app::lowercase_extension(output);
      extension == ".gltf" || extension == ".glb" || extension == ".bin") {
    throw app::UsageError("convert writes clip files only; name the output OUT.json, not " + output);
  }
  Clip clip = load_one(arguments.file, arguments.clip);
  std::error_code no_output_yet;
  if (!std::filesystem::equivalent(to_path(arguments.file), to_path(output), no_output_yet))
    clip.remove_comments();
  require(clip.save(to_path(output)), output);
}

}  // namespace twixt::cli
