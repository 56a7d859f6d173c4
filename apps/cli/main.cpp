#include <string>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/input.hpp"
#include "common/command_line.hpp"

namespace twixt::cli {
namespace {

constexpr double least_fps = 0.001;
constexpr double most_fps = 1'000'000;

class CommandLine {
 public:
  CommandLine() {
    program_.require_subcommand();
    add_sample();
    add_info();
    add_check();
    add_convert();
    add_plot();
    program_.footer("Examples:\n" + examples_ +
                    "\nA FILE is a clip (.json) or a glTF model (.gltf, .glb); check and plot also take a "
                    "state machine (.json), and check and info a saved game.\n"
                    "Exit status: 0, or 1 for bad input, or 2 for a wrong call.");
  }

  int run(int argc, const char* const* argv) {
    return program_.run(argc, argv, [&] {
      try {
        for (const auto& [command, body] : commands_) {
          if (command.chosen()) body(arguments_);
        }
      } catch (const Reported&) {
        return app::exit_bad_input;
      }
      return 0;
    });
  }

 private:
  using Body = void (*)(const Arguments&);

  app::Command add(const std::string& name, Body body, const std::string& description,
                   const std::vector<std::string>& examples) {
    std::string text;
    for (const std::string& example : examples)
      text.append("  twixt ").append(name).append(" ").append(example).append("\n");
    examples_ += text;
    const app::Command command = program_.subcommand(name, description);
    command.footer("Examples:\n" + text);
    commands_.emplace_back(command, body);
    return command;
  }

  void add_file(const app::Command& command, const std::string& name = "FILE") {
    command.option(name, arguments_.file, "A clip file or a glTF model").required();
  }

  void add_clip(const app::Command& command) {
    command.option("--clip", arguments_.clip, "Which clip, by index or name (default: the first)")
        .value_name("C");
  }

  void add_model(const app::Command& command) {
    command
        .option("--model", arguments_.model,
                "The model with a state machine's animations (default: one among the files)")
        .value_name("FILE");
  }

  void add_sample() {
    const app::Command command = add("sample", sample, "Print each track's values, separated by tabs",
                                     {"wave.json --at=0,0.5,1500ms", "robot.glb --clip Walk --fps 30"});
    add_file(command);
    add_clip(command);
    const app::Option at =
        command.option("--at", arguments_.times, "Times, in seconds or with s or ms").value_name("T[,T...]");
    command.option("--fps", arguments_.fps, "Every frame from 0 to the clip's length")
        .value_name("N")
        .range(least_fps, most_fps)
        .excludes(at);
  }

  void add_info() {
    add_file(add("info", info, "List a file's clips, tracks and cues, and a model's joints and skins",
                 {"robot.glb"}));
  }

  void add_check() {
    const app::Command command = add("check", check, "Report every fault as file:line:column: message",
                                     {"clips/*.json", "hero.json --model robot.glb"});
    command.option("FILE", arguments_.inputs, "Clip files, glTF models, state machines or saved games")
        .required();
    add_model(command);
  }

  void add_convert() {
    const app::Command command =
        add("convert", convert, "Write a clip file", {"robot.glb walk.json --clip Walk"});
    add_file(command, "IN");
    command
        .option("OUT", arguments_.output,
                "The clip file to write: plain JSON, or with its comments if it is IN")
        .required();
    add_clip(command);
  }

  void add_plot() {
    const app::Command command =
        add("plot", plot, "Draw the curves of eases and tracks, or the graph of a state machine",
            {"out_bounce \"cubic-bezier(0.3, 0, 0, 1)\"", "wave.json -o wave.svg",
             "robot.glb --track Hips -o hips.png", "hero.json -o hero.svg"});
    command.option("EASE_OR_FILE", arguments_.inputs, "Eases, clip files, glTF models, or one state machine")
        .required();
    command.option("-o,--output", arguments_.output, "An .svg or .png file (default: the terminal)")
        .value_name("OUT");
    add_clip(command);
    command
        .option("--track", arguments_.tracks, "Only tracks with this in their name or label; may be repeated")
        .value_name("TEXT");
    add_model(command);
  }

  app::Program program_{"twixt", "Samples, checks, converts and plots Twixt clips and glTF animations."};
  Arguments arguments_;
  std::vector<std::pair<app::Command, Body>> commands_;
  std::string examples_;
};

}  // namespace
}  // namespace twixt::cli

int main(int argc, char** argv) {
  twixt::cli::prepare_console();
  return twixt::cli::CommandLine().run(argc, argv);
}
