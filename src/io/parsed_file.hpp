#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "io/gltf/reader.hpp"

namespace twixt::io {

enum class Format { clip, gltf, either };

/// Format::gltf for a name that says so. Otherwise the bytes decide.
Format format_of(const std::filesystem::path& path);

/// The JSON of a clip file or of a model, and the faults that have been found in it.
struct ParsedFile {
  /// Call once. `bytes` must outlive this. An error here leaves nothing to read.
  Result<void> parse(std::string_view bytes, Format format, const gltf::Location& location);

  /// `value`, or the first error that its reader recorded.
  template <class T>
  Result<T> conclude(T value, Report* report) {
    return io::conclude(std::move(value), faults.report(json->text()), report);
  }

  Faults faults;
  std::optional<JsonDocument> json;
  /// Set for a glTF model.
  std::optional<gltf::Reader> model;
};

}  // namespace twixt::io
