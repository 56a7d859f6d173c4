#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

// What the standard library cannot do to files. posix.cpp and windows.cpp each define it all.
namespace twixt::io {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

inline std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

/// As `std::fopen`, for a name in any script.
File open_file(const std::filesystem::path& path, const char* mode);
bool writable(const std::filesystem::path& path);

/// Creates a file for writing, and holds it for as long as it is open. The error is `file_exists` if the
/// name is taken.
File create_held(const std::filesystem::path& path, std::error_code& error);
/// Removes a file that the caller holds.
void remove_held(const std::filesystem::path& path);
/// Removes a file unless it is held. Gives whether there was one.
bool remove_if_abandoned(const std::filesystem::path& path);

/// Gives a new file the owner and the permissions of another, as far as the process may.
void copy_access(const std::filesystem::path& from, std::FILE* to);
bool flush_to_disk(std::FILE* file);
/// Moves a held file over another in one step, which lasts through a power cut.
std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace twixt::io
