#pragma once

#include <filesystem>
#include <string_view>
#include <twixt/result.hpp>

namespace twixt::gallery {

/// The clip that the scene `clip` starts with.
extern const std::string_view sample_clip;

/// The file that the scene `clip` watches.
class ClipFile {
 public:
  /// One in a temporary folder, which is removed with this object.
  ClipFile();
  /// One of the user's.
  explicit ClipFile(std::filesystem::path path) : path_{std::move(path)} {}
  ~ClipFile();
  ClipFile(const ClipFile&) = delete;
  ClipFile& operator=(const ClipFile&) = delete;

  const std::filesystem::path& path() const { return path_; }
  bool is_temporary() const { return !folder_.empty(); }

  /// Writes the sample there, unless there is a file already.
  Result<void> create() const;

 private:
  std::filesystem::path folder_, path_;
};

}  // namespace twixt::gallery
