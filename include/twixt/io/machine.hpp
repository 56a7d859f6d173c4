#pragma once

#include <twixt/io/report.hpp>
#include <twixt/io/watch.hpp>
#include <twixt/rig/controller.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace twixt::io {

/// The size of the largest machine file: 16 MiB.
inline constexpr std::size_t max_machine_bytes = std::size_t{16} << 20U;

/// Reads a state machine from a JSON file. Its states name animations, and take the first of `animations`
/// with that name. The error is the first in the file; `report` gets them all, and the warnings.
[[nodiscard]] Result<rig::Machine> load_machine(const std::filesystem::path& path,
                                                std::span<const rig::Animation> animations,
                                                Report* report = nullptr);

/// The same for the bytes of a file.
[[nodiscard]] Result<rig::Machine> parse_machine(std::string_view bytes,
                                                 std::span<const rig::Animation> animations,
                                                 Report* report = nullptr);

/// If the watched file has changed, loads it and calls rig::Controller::set_machine. Gives whether it did.
/// A broken file gives its error once, and the last good machine plays on.
[[nodiscard]] Result<bool> reload_machine(rig::Controller& controller, FileWatcher& file,
                                          std::span<const rig::Animation> animations,
                                          Report* report = nullptr);

}  // namespace twixt::io
