#include "cli/input.hpp"

#include <twixt/detail/file_tools.hpp>
#include <twixt/io/state.hpp>

#include <algorithm>
#include <charconv>
#include <iostream>
#include <utility>

#include "cli/text.hpp"
#include "common/command_line.hpp"

namespace twixt::cli {
namespace {

void print_faults(const std::string& file, io::Report report) {
  for (Error& warning : report.warnings) warning.message.insert(0, "warning: ");
  std::vector<Error> faults;
  std::ranges::merge(report.errors, report.warnings, std::back_inserter(faults),
                     [](const Error& a, const Error& b) {
                       return std::pair(a.line, a.column) < std::pair(b.line, b.column);
                     });
  for (const Error& fault : faults) std::cerr << io::describe(to_path(file), fault) + '\n';
}

bool has_model_name(const std::string& file) {
  const std::string extension = app::lowercase_extension(file);
  return extension == ".glb" || extension == ".gltf";
}

/// Empty for a model, and for a pipe, which can be read only once.
std::string peek(const std::string& file) {
  std::error_code unknown;
  if (has_model_name(file) || !std::filesystem::is_regular_file(to_path(file), unknown)) return {};
  Result<std::string> bytes = io::read_file(to_path(file));
  return bytes ? std::move(*bytes) : std::string();
}

std::size_t choose(const std::vector<Clip>& clips, const std::string& choice, const std::string& file) {
  // An index comes before a name that looks like one, so that every clip can be reached.
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(choice.data(), choice.data() + choice.size(), index);
  if (error == std::errc{} && end == choice.data() + choice.size() && index < clips.size()) return index;

  const auto named = std::ranges::count(clips, choice, &Clip::name);
  if (named == 1)
    return static_cast<std::size_t>(std::ranges::find(clips, choice, &Clip::name) - clips.begin());

  std::string message = file + (named == 0 ? " has no clip \"" : " has more than one clip \"") +
                        printable(choice) + "\"; choose from:";
  for (std::size_t i = 0; i < clips.size(); ++i) {
    message +=
        "\n  " + std::to_string(i) + (clips[i].name().empty() ? "" : "  " + printable(clips[i].name()));
  }
  throw std::runtime_error(message);
}

}  // namespace

std::optional<std::vector<Clip>> try_load(const std::string& file) {
  io::Report report;
  Result<std::vector<Clip>> clips = io::load_clips(to_path(file), &report);
  print_faults(file, std::move(report));
  return clips ? std::optional(std::move(*clips)) : std::nullopt;
}

std::vector<Clip> load(const std::string& file) {
  std::optional<std::vector<Clip>> clips = try_load(file);
  if (!clips) throw Reported{};
  return std::move(*clips);
}

std::optional<io::Model> try_load_model(const std::string& file) {
  // A pipe cannot be read again.
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(to_path(file), unknown)) return std::nullopt;
  Result<io::Model> model = io::load_model(to_path(file));
  if (model) return std::move(*model);
  if (!model.error().message.starts_with("this is not a glTF model")) {
    Error warning = model.error();
    warning.message.insert(0, "warning: no skeleton is shown: ");
    std::cerr << io::describe(to_path(file), warning) + '\n';
  }
  return std::nullopt;
}

bool is_machine(const std::string& file) {
  return detail::file_kind(peek(file)) == detail::FileKind::machine;
}

std::optional<std::string> model_of(const std::vector<std::string>& inputs,
                                    const std::optional<std::string>& option) {
  const auto found = std::ranges::find_if(inputs, has_model_name);
  return option || found == inputs.end() ? option : *found;
}

std::optional<rig::Machine> try_load_machine(const std::string& file,
                                             const std::optional<std::string>& model) {
  std::vector<rig::Animation> animations;
  if (model) {
    Result<io::Model> loaded = io::load_model(to_path(*model));
    if (!loaded) {
      std::cerr << io::describe(to_path(*model), loaded.error()) + '\n';
      return std::nullopt;
    }
    animations = std::move(loaded->animations);
  }
  io::Report report;
  const Result<rig::Machine> machine = model ? io::load_machine(to_path(file), animations, &report)
                                             : detail::load_machine_outline(to_path(file), &report);
  print_faults(file, std::move(report));
  return machine ? std::optional(*machine) : std::nullopt;
}

std::optional<Result<std::string>> try_describe_save(const std::string& file) {
  const std::string text = peek(file);
  const detail::FileKind kind = detail::file_kind(text);
  if (kind != detail::FileKind::saved_animation && kind != detail::FileKind::saved_character)
    return std::nullopt;
  return io::describe_state(text);
}

Clip load_one(const std::string& file, const std::optional<std::string>& choice) {
  const std::vector<Clip> clips = load(file);
  if (clips.empty()) throw std::runtime_error(file + " has no animations");
  return clips[choice ? choose(clips, *choice, file) : 0];
}

std::vector<float> value_at(const Clip& clip, const ClipTrack& track, Time time) {
  Result<std::vector<float>> value = clip.sample(track.name, time);
  if (!value) throw std::runtime_error(value.error().message);
  return std::move(*value);
}

void require(const Result<void>& result, const std::string& file) {
  if (!result) throw std::runtime_error(io::describe(to_path(file), result.error()));
}

}  // namespace twixt::cli
