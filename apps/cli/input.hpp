#pragma once

#include <twixt/io.hpp>
#include <twixt/io/model.hpp>

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/paths.hpp"

namespace twixt::cli {

using app::to_path;

/// Thrown once a file's faults are on stderr, to end the command with nothing more said.
struct Reported {};

/// The clips of a file. Its faults and warnings go to stderr.
std::optional<std::vector<Clip>> try_load(const std::string& file);
std::vector<Clip> load(const std::string& file);

/// Nothing for a clip file. If a model makes no skeleton, a warning on stderr says why.
std::optional<io::Model> try_load_model(const std::string& file);

/// Whether a file is JSON with the version key of a state machine. A pipe is not, as it can be read only
/// once.
bool is_machine(const std::string& file);
/// The model for the machines among the inputs: `option`, or else the first .glb or .gltf among them.
std::optional<std::string> model_of(const std::vector<std::string>& inputs,
                                    const std::optional<std::string>& option);
/// With no model, its outline. Its faults and warnings, or its model's error, go to stderr.
std::optional<rig::Machine> try_load_machine(const std::string& file,
                                             const std::optional<std::string>& model);

/// What io::describe_state tells of a file that has the version key of a saved game.
/// Nothing for another file, or for a pipe.
std::optional<Result<std::string>> try_describe_save(const std::string& file);

/// `choice` is an index or a name; with none, the first clip.
Clip load_one(const std::string& file, const std::optional<std::string>& choice);

std::vector<float> value_at(const Clip& clip, const ClipTrack& track, Time time);

/// Throws an error about `file` unless `result` is a success.
void require(const Result<void>& result, const std::string& file);

}  // namespace twixt::cli
