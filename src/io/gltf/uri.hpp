#pragma once

#include <twixt/result.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Where the "uri" of a buffer leads.
namespace twixt::io::gltf {

/// Where a model was read from. With an empty folder, no file is read.
struct Location {
  std::filesystem::path folder{};
  /// If the model is a symbolic link, the file that it leads to.
  std::filesystem::path linked_model{};

  static Location of_file(const std::filesystem::path& model);
};

Result<std::string> decode_data_uri(std::string_view uri);

/// The paths at which the file of a URI is looked for, in order. Refused if it leaves the folder.
Result<std::vector<std::filesystem::path>> candidate_paths(std::string_view uri, const Location& location);

/// The first of those that exists. Refused if it is a symbolic link that leads out of bounds.
Result<std::filesystem::path> find_file(std::string_view uri, const Location& location);

}  // namespace twixt::io::gltf
