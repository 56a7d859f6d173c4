#pragma once

#include <twixt/rig/machine.hpp>

#include <optional>
#include <span>

#include "io/json/json.hpp"

namespace twixt::io {

inline constexpr std::string_view machine_version_key = "twixt_machine";

/// None for an outline; see detail::load_machine_outline.
using MachineAnimations = std::optional<std::span<const rig::Animation>>;

/// Nothing if there are errors, which go to `faults`.
std::optional<rig::Machine> read_machine(const JsonDocument& document, const MachineAnimations& animations,
                                         Faults& faults);

}  // namespace twixt::io
