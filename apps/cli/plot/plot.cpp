#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/input.hpp"
#include "cli/plot/drawing.hpp"
#include "cli/plot/graph.hpp"
#include "cli/text.hpp"
#include "common/command_line.hpp"

namespace twixt::cli {
namespace {

/// A skeleton has hundreds of tracks, which would make no picture that anyone could read.
constexpr std::size_t most_charts = 48;

struct Terminal {
  std::size_t columns = 80;
  bool colored = false;
};

Terminal find_terminal() {
  Terminal terminal;
  constexpr std::size_t narrowest = 40;
  constexpr std::size_t widest = 120;
  if (const std::optional<int> columns = terminal_columns()) {
    if (*columns > 0) terminal.columns = std::clamp(static_cast<std::size_t>(*columns), narrowest, widest);
    terminal.colored = std::getenv("NO_COLOR") == nullptr;
  }
  return terminal;
}

bool looks_like_file(const std::string& input) {
  std::error_code unknown;
  const bool has_path_marks =
      input.find_first_of("./\\") != std::string::npos && input.find('(') == std::string::npos;
  return has_path_marks || std::filesystem::exists(to_path(input), unknown);
}

bool is_chosen(const ClipTrack& track, const std::vector<std::string>& choices) {
  return choices.empty() || std::ranges::any_of(choices, [&](const std::string& part) {
           return track.name.find(part) != std::string::npos ||
                  track.options.label.find(part) != std::string::npos;
         });
}

/// Gives the count of tracks that were chosen and did not fit.
std::size_t add_tracks(const std::string& file, const Arguments& arguments, std::vector<Chart>& charts) {
  const Clip clip = load_one(file, arguments.clip);
  std::vector<ClipTrack> tracks = clip.tracks();
  std::erase_if(tracks, [&](const ClipTrack& track) { return !is_chosen(track, arguments.tracks); });
  if (tracks.empty())
    throw std::runtime_error(
        file + (arguments.tracks.empty() ? " has no tracks" : " has no track that --track matches"));

  const bool by_file = clip.name().empty() || arguments.inputs.size() > 1;
  const std::string source = by_file ? app::to_utf8(to_path(file).filename()) : clip.name();
  const std::size_t shown = std::min(tracks.size(), most_charts - charts.size());
  for (std::size_t i = 0; i < shown; ++i) charts.push_back(track_chart(clip, tracks[i], source));
  return tracks.size() - shown;
}

std::vector<Chart> make_charts(const Arguments& arguments) {
  Chart eases{"Eases", "t", {}};
  std::vector<Chart> charts;
  std::size_t left_out = 0;
  for (const std::string& input : arguments.inputs) {
    if (const Result<Ease> ease = ease::parse(input)) {
      eases.curves.push_back(ease_curve(input, *ease));
    } else if (looks_like_file(input)) {
      left_out += add_tracks(input, arguments, charts);
    } else {
      throw std::runtime_error(ease.error().message);
    }
  }
  if (eases.curves.size() == 1) eases.title = eases.curves.front().name;
  if (!eases.curves.empty()) charts.insert(charts.begin(), std::move(eases));
  if (left_out > 0)
    std::cerr << "twixt: warning: " << counted(left_out, "more track")
              << " not drawn; choose some with --track\n";
  return charts;
}

void save_picture(const Drawing& drawing, const std::string& output) {
  const bool svg = app::lowercase_extension(output) == ".svg";
  require(io::save_file(to_path(output), svg ? to_svg(drawing) : to_png(drawing)), output);
}

void plot_machine(const std::string& file, const Arguments& arguments) {
  const std::optional<std::string> model = model_of(arguments.inputs, arguments.model);
  if (arguments.inputs.size() > (model && !arguments.model ? 2U : 1U) || arguments.clip ||
      !arguments.tracks.empty())
    throw app::UsageError("a state machine is plotted alone, or with its model");
  const std::optional<rig::Machine> machine = try_load_machine(file, model);
  if (!machine) throw Reported{};
  if (arguments.output) return save_picture(lay_out(*machine), *arguments.output);
  std::cout << to_text(*machine);
}

}  // namespace

void plot(const Arguments& arguments) {
  const std::string format = arguments.output ? app::lowercase_extension(*arguments.output) : "";
  if (arguments.output && format != ".svg" && format != ".png") {
    throw app::UsageError("-o needs a name that ends in .svg or .png, not \"" + *arguments.output + '"');
  }
  if (const auto machine = std::ranges::find_if(arguments.inputs, is_machine);
      machine != arguments.inputs.end())
    return plot_machine(*machine, arguments);
  const std::vector<Chart> charts = make_charts(arguments);
  if (arguments.output) return save_picture(lay_out(charts), *arguments.output);
  const Terminal terminal = find_terminal();
  for (const Chart& chart : charts)
    std::cout << (&chart == charts.data() ? "" : "\n") << to_text(chart, terminal.columns, terminal.colored);
}

}  // namespace twixt::cli
