#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace twixt::io {

/// Tells when a file's bytes have changed. It starts no thread, and is cheap enough to ask every frame.
///
/// The files that a glTF model keeps its buffers in count as part of it.
class FileWatcher {
 public:
  /// Changes count from now, so make the watcher before you read the file. The file need not exist.
  explicit FileWatcher(std::filesystem::path path);

  /// The file that is watched.
  const std::filesystem::path& path() const { return file_.path; }

  /// True once after the bytes have changed, or the file has gone or come back. A save of the same
  /// bytes is no change.
  bool changed();

  /// Takes the file as it is now for unchanged. Call it after saving the file yourself.
  void sync() { changed(); }

 private:
  struct File {
    std::filesystem::path path{};
    std::filesystem::file_time_type modified{};
    std::uintmax_t size = 0;
    std::optional<std::size_t> hash{};
    bool settled = false;

    // `bytes` gets those of a file that has changed and can be read.
    bool changed(std::string& bytes);
  };

  void watch_buffers(const std::string& bytes);

  File file_;
  std::vector<File> buffers_;
};

}  // namespace twixt::io
