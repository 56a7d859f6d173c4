#include <unistd.h>

#include <iostream>

#include <twixt/io/file.hpp>
#include "caplets/export/export.hpp"
#include "caplets/model/figure_file.hpp"
#include "caplets/model/man.hpp"
#include "caplets/model/paths.hpp"
#include "caplets/ui/editor_window.hpp"
#include "common/command_line.hpp"

namespace twixt::caplets {
namespace {

constexpr double latest_second = 1e9;

struct RenderCall {
  std::optional<std::string> file;
  std::string output;
  std::optional<double> at;
  std::optional<double> fps;
  std::optional<app::Size> size;
  std::optional<std::string> animation;
  std::optional<std::string> camera;
  bool sheet = false;
};

/// On a terminal it redraws one line. In a log it grows, a mark at a time.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (percent_ >= 0) std::cerr << '\n';
  }

  void show(double done) {
    const int percent = int(done * 100);
    if (percent == percent_) return;
    const auto marks = [](int of_100) { return std::size_t(std::max(of_100, 0)) * width / 100; };
    if (terminal_) {
      std::cerr << "\r[" + std::string(marks(percent), '#') + std::string(width - marks(percent), ' ') +
                       "] " + std::to_string(percent) + "%";
    } else {
      std::cerr << (percent_ < 0 ? "[" : "") + std::string(marks(percent) - marks(percent_), '#') +
                       (percent == 100 ? "] 100%" : "");
    }
    percent_ = percent;
  }

 private:
  static constexpr std::size_t width = 40;
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  int percent_ = -1;
};

Figure read_figure(const std::filesystem::path& path) {
  std::vector<Error> warnings;
  auto figure = load_figure(path, warnings);
  if (!figure) throw std::runtime_error{io::describe(path, figure.error())};
  for (Error& warning : warnings) {
    warning.message.insert(0, "warning: ");
    std::cerr << io::describe(path, warning) << '\n';
  }
  return std::move(*figure);
}

Camera camera_named(const std::string& text) try {
  constexpr std::array<std::pair<std::string_view, glm::vec2>, 6> views{{{"front", {0, 0}},
                                                                         {"side", {90, 0}},
                                                                         {"left", {90, 0}},
                                                                         {"right", {-90, 0}},
                                                                         {"back", {180, 0}},
                                                                         {"top", {0, 90}}}};
  glm::dvec2 degrees{};
  if (const auto* view = std::ranges::find(views, text, [](const auto& v) { return v.first; });
      view != views.end()) {
    degrees = view->second;
  } else {
    const std::size_t comma = text.find(',');
    app::read_argument(text.substr(0, comma), degrees.x);
    if (comma != std::string::npos) app::read_argument(text.substr(comma + 1), degrees.y);
    if (degrees.y < 0 || degrees.y > 90) throw app::UsageError{"the pitch is out of range"};
  }
  return {.yaw = float(glm::radians(std::remainder(degrees.x, 360))),
          .pitch = std::min(float(glm::radians(degrees.y)), Camera::max_pitch)};
} catch (const app::UsageError&) {
  throw app::UsageError{
      "--camera: '" + text +
      "' must be front, side, left, right, back, top, or YAW,PITCH in degrees with a pitch from 0 to 90"};
}

std::size_t animation_named(const Figure& figure, const std::string& name) {
  if (const auto index = figure.find_animation(name)) return *index;
  std::string message = "the figure has no animation '" + name + "'; choose from:";
  for (std::size_t i = 0; i < figure.animation_count(); ++i) message += "\n  " + figure.animation(i).name;
  throw std::runtime_error{message};
}

int render(const RenderCall& call) {
  std::optional<Format> format = format_of(to_path(call.output));
  if (!format) throw app::UsageError{"--output: '" + call.output + "' must end in .png, .gif, .wav or .glb"};
  if (call.sheet && format != Format::png) throw app::UsageError{"--sheet writes a .png"};
  if (call.sheet) format = Format::sheet;
  if (call.at && format != Format::png)
    throw app::UsageError{"--at is for one picture; the other formats hold whole animations"};
  if (call.camera && (format == Format::wav || format == Format::glb))
    throw app::UsageError{"--camera is for a .png or a .gif"};
  ExportSettings settings;
  if (call.camera) settings.camera = camera_named(*call.camera);
  const Figure figure = call.file ? read_figure(to_path(*call.file)) : make_man();
  if (call.animation) settings.animation = animation_named(figure, *call.animation);
  settings.size = call.size.value_or(call.sheet ? default_sprite_size : settings.size);
  settings.fps = call.fps.value_or(settings.fps);
  settings.at = seconds(call.at.value_or(0));
  for (const std::string& note : export_notes(figure, *format, settings)) std::cerr << note << '\n';

  ProgressBar bar;
  const auto exported = export_figure(figure, to_path(call.output), *format, settings, [&](double done) {
    if (format == Format::gif || format == Format::sheet) bar.show(done);
    return true;
  });
  if (!exported) throw std::runtime_error{exported.error().message};
  return 0;
}

int edit(const std::optional<std::string>& file) try {
  Document document{make_man()};
  std::vector<Error> warnings;
  const std::filesystem::path path = to_path(file.value_or(""));
  const bool is_new = file && !is_present(path) && extension_of(path) == ".json" &&
                      is_present(made_absolute(path).parent_path());
  if (is_new) {
    document = Document{{}, path};
  } else if (file) {
    auto opened = Document::open(path, warnings);
    if (!opened) throw std::runtime_error{io::describe(path, opened.error())};
    document = std::move(*opened);
  }
  Workspace workspace{std::move(document), default_recovery_folder()};
  workspace.show_warnings(path, warnings);
  if (is_new) workspace.editor.hint = workspace.document_name() + " is a new file";
  try {
    EditorWindow{workspace, EditorWindow::default_size}.run();
  } catch (...) {
    workspace.keep_recovery();
    throw;
  }
  return 0;
} catch (const app::NoDisplay& error) {
  throw std::runtime_error{std::string{error.what()} +
                           "\n'twixt-caplets render' makes pictures without one."};
}

int run(int argc, char** argv) {
  const app::Program program{"twixt-caplets",
                             "Builds figures from spheres, animates them and exports the result."};
  std::optional<std::string> file;
  program.option("FILE", file, "The figure to edit, or a new .json file (default: the man)");
  program.footer(
      "Examples:\n"
      "  twixt-caplets creature.json\n"
      "  twixt-caplets render --at 1.5 -o man.png\n"
      "  twixt-caplets render creature.json -o creature.glb\n"
      "  twixt-caplets render creature.json --animation walk --size 480x360 --fps 20 -o creature.gif\n"
      "  twixt-caplets render creature.json --sheet --camera side -o creature.png\n"
      "  twixt-caplets render creature.json -o creature.wav");

  RenderCall call;
  const app::Command command = program.subcommand(
      "render", "Write a glTF model, a picture, a sprite sheet, a GIF or a sound, with no display");
  command.option("FILE", call.file, "A figure file (default: the man)");
  command.option("-o,--output", call.output, "A .glb, a .png, a .gif or a .wav").value_name("OUT").required();
  command.flag("--sheet", call.sheet, "Make the .png a sprite sheet, and list its frames in OUT.sheet.json");
  command
      .option("--animation", call.animation,
              "Only this one (default: all for a .glb or a sheet, else the first)")
      .value_name("NAME");
  command
      .option("--camera", call.camera,
              "front, side, left, right, back, top, or YAW,PITCH in degrees (default: 34,14)")
      .value_name("VIEW");
  command.option("--at", call.at, "The time that a .png shows (default: 0)")
      .value_name("SECONDS")
      .range(0, latest_second);
  command.option("--size", call.size, "In pixels (default: 640x480, or 128x128 for the frames of a sheet)")
      .value_name("WxH");
  command
      .option("--fps", call.fps,
              "Frames a second in a sheet, or in a .gif, which can show at most 50 (default: 25)")
      .value_name("N")
      .range(0.1, 240);
  return program.run(argc, argv, [&] {
    if (command.chosen() && file) throw app::UsageError{"the file goes after 'render'"};
    return command.chosen() ? render(call) : edit(file);
  });
}

}  // namespace
}  // namespace twixt::caplets

int main(int argc, char** argv) { return twixt::caplets::run(argc, argv); }
