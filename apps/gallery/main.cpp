#include <iomanip>
#include <iostream>
#include <optional>
#include <twixt/io/file.hpp>

#include "common/command_line.hpp"
#include "common/gif.hpp"
#include "common/window.hpp"
#include "gallery/catalog.hpp"
#include "gallery/model/machine_viewer.hpp"
#include "gallery/model/viewer.hpp"
#include "gallery/record.hpp"
#include "gallery/scenes/clip_file.hpp"
#include "gallery/show.hpp"

namespace twixt::gallery {
namespace {

constexpr app::Size window_size{1280, 720};
constexpr int default_fps = 25;
constexpr double latest_still_seconds = 60;

struct Arguments {
  bool list = false;
  std::optional<std::string> scene, ease, clip, output, model, animation, machine;
  std::optional<app::Size> size;
  std::optional<int> fps;
  std::optional<double> at;
};

void declare_output(const app::Command& command, Arguments& arguments) {
  command.option("-o,--output", arguments.output, "Write a .png or a .gif, and open no window")
      .value_name("FILE");
  command.option("--size", arguments.size, "Default: 1280x720 for the window, 960x540 for a file")
      .value_name("WxH");
  command.option("--fps", arguments.fps, "A GIF's frames a second, up to 50 (default: 25)")
      .value_name("N")
      .range(1, app::GifEncoder::max_fps);
  command.option("--at", arguments.at, "The moment that a PNG shows, up to 60 (default: 1.2)")
      .value_name("SECONDS")
      .range(0, latest_still_seconds);
}

void declare(const app::Program& program, Arguments& arguments) {
  program.flag("--list", arguments.list, "List the scenes");
  program.option("--scene", arguments.scene, "The scene to open (default: overview)").value_name("NAME");
  program.option("--ease", arguments.ease, "Show this ease: a name or a CSS easing").value_name("TEXT");
  program
      .option("--clip", arguments.clip, "Play and watch this clip file; a sample is written if it is missing")
      .value_name("FILE");
  declare_output(program, arguments);

  const app::Command model =
      program.subcommand("model", "Show a glTF model, its skeleton and its animations");
  model.option("FILE", arguments.model, "A .glb or a .gltf").required();
  const app::Option animation =
      model.option("--animation", arguments.animation, "The animation to play, by name or index")
          .value_name("NAME");
  model
      .option("--machine", arguments.machine,
              "Run and watch this state machine, with a control for each parameter")
      .value_name("FILE")
      .excludes(animation);
  declare_output(model, arguments);

  program.footer(
      R"(In the window, Left and Right change the scene, F5 restarts it, F1 opens the inspector,
F11 fills the screen and Esc quits.

Examples:
  twixt-gallery --scene particles
  twixt-gallery --ease 'cubic-bezier(.2,.8,.2,1)'
  twixt-gallery --clip ball.json
  twixt-gallery model robot.glb
  twixt-gallery model robot.glb --machine robot.json
  twixt-gallery -o gallery.gif
  twixt-gallery --scene eases --size 1920x1080 -o eases.png)");
}

const SceneInfo& chosen_scene(const Arguments& arguments) {
  if (arguments.model) {
    if (arguments.scene || arguments.ease || arguments.clip)
      throw app::UsageError("model takes no --scene, --ease or --clip");
    return arguments.machine ? machine_scene : model_scene;
  }
  if (!arguments.scene) return arguments.ease ? ease_scene : arguments.clip ? clip_scene : overview_scene;
  if (const SceneInfo* info = find_scene(*arguments.scene)) return *info;
  std::string names;
  for (const SceneInfo* info : catalog) names.append(names.empty() ? "" : ", ").append(info->name);
  throw app::UsageError("--scene: there is no '" + *arguments.scene + "'; the scenes are " + names);
}

// A name goes before an index that is spelt the same.
std::size_t chosen_animation(const io::Model& model, const std::string& name) {
  if (const rig::Animation* found = model.find(name))
    return static_cast<std::size_t>(found - model.animations.data());
  std::string names;
  for (std::size_t i = 0; i < model.animations.size(); ++i) {
    if (name == std::to_string(i)) return i;
    names.append(i == 0 ? "" : ", ").append(animation_label(model, i));
  }
  throw std::runtime_error("--animation: there is no '" + name + "'; the model has " +
                           (names.empty() ? "none" : names));
}

SceneOptions chosen_options(const Arguments& arguments) {
  SceneOptions options;
  if (arguments.model) {
    const auto opened = open_model(*arguments.model);
    if (!opened) throw std::runtime_error(io::describe(*arguments.model, opened.error()));
    options.model = *opened;
    if (arguments.animation) options.animation = chosen_animation(options.model->model, *arguments.animation);
  }
  if (arguments.machine) {
    const Result<rig::Machine> machine =
        io::load_machine(*arguments.machine, options.model->model.animations);
    if (!machine) throw std::runtime_error(io::describe(*arguments.machine, machine.error()));
    options.machine = std::make_shared<MachineFile>(MachineFile{*arguments.machine, *machine});
  }
  if (arguments.ease) {
    const Result<Ease> parsed = ease::parse(*arguments.ease);
    if (!parsed) throw std::runtime_error("--ease: " + parsed.error().message);
    options.ease = *arguments.ease;
  }
  if (arguments.clip) {
    if (arguments.clip->empty()) throw app::UsageError("--clip needs the name of a file");
    options.clip = std::make_shared<ClipFile>(*arguments.clip);
    if (const Result<void> created = options.clip->create(); !created) {
      throw std::runtime_error(io::describe(*arguments.clip, created.error()));
    }
  }
  return options;
}

int run(const Arguments& arguments) {
  if (arguments.list) {
    for (const SceneInfo* info : catalog) {
      std::cout << std::left << std::setw(11) << info->name << info->summary << '\n';
    }
    return 0;
  }

  const SceneInfo& scene = chosen_scene(arguments);
  const std::string format = app::lowercase_extension(arguments.output.value_or(""));
  if (arguments.fps && format != ".gif") throw app::UsageError("--fps needs -o FILE.gif");
  if (arguments.at && format != ".png") throw app::UsageError("--at needs -o FILE.png");

  if (!arguments.output) {
    Gallery gallery{scene, chosen_options(arguments), Audience::person};
    try {
      show(gallery, arguments.size.value_or(window_size));
    } catch (const app::NoDisplay& error) {
      throw app::NoDisplay(std::string{error.what()} + "; use -o gallery.gif to write a file instead");
    }
    return 0;
  }

  if (format != ".png" && format != ".gif") {
    throw app::UsageError("--output: '" + *arguments.output + "' must end in .png or .gif");
  }
  if (arguments.ease && &scene != &ease_scene) {
    throw app::UsageError("--ease shows only in the scene 'ease', so leave out --scene");
  }
  if (arguments.clip && &scene != &clip_scene) {
    throw app::UsageError("--clip shows only in the scene 'clip', so leave out --scene and --ease");
  }
  Gallery gallery{scene, chosen_options(arguments), Audience::file};
  const app::Size size = arguments.size.value_or(stage_size);
  const std::string bytes =
      format == ".gif" ? record_gif(gallery, size, arguments.fps.value_or(default_fps))
                       : record_png(gallery, size, arguments.at ? seconds(*arguments.at) : Time{poster_time});
  if (const Result<void> saved = io::save_file(*arguments.output, bytes); !saved) {
    throw std::runtime_error(io::describe(*arguments.output, saved.error()));
  }
  return 0;
}

}  // namespace
}  // namespace twixt::gallery

int main(int argc, char** argv) {
  const twixt::app::Program program{"twixt-gallery", "Shows what the Twixt animation library can do."};
  twixt::gallery::Arguments arguments;
  twixt::gallery::declare(program, arguments);
  return program.run(argc, argv, [&] { return twixt::gallery::run(arguments); });
}
