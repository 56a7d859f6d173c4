#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <twixt/result.hpp>

// Errors from these functions give the cause and leave the path to the caller, who can print both
// with `describe`.
namespace twixt::io {

/// The size of the largest file that Twixt reads unless it is told otherwise: 512 MiB.
inline constexpr std::size_t max_file_bytes = std::size_t{512} << 20U;

/// All the bytes of a file or a pipe. A file of more than `max_bytes` is refused without being read.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path,
                                            std::size_t max_bytes = max_file_bytes);

/// Creates or replaces a file in one step: after an error, a crash or a power cut, `path` holds
/// either all the old bytes or all the new ones.
///
/// A file that is replaced keeps its permissions, and a read-only one is refused. A symbolic link
/// stays, and the file that it names is replaced. A pipe or a device is simply written to.
///
/// A save that is killed leaves a file named like `.twixt-0.tmp`, which the next save in that folder removes.
[[nodiscard]] Result<void> save_file(const std::filesystem::path& path, std::string_view bytes);

/// `file:line:column: message` in UTF-8, or `file: message` for an error with no position.
[[nodiscard]] std::string describe(const std::filesystem::path& path, const Error& error);

}  // namespace twixt::io
