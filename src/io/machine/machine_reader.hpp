#pragma once

#include <twixt/rig/machine.hpp>

#include <optional>
#include <span>

#include "io/json/json.hpp"

namespace twixt::io {

/// Nothing if there are errors, which go to `faults`.
std::optional<rig::Machine> read_machine(const JsonDocument& document,
                                         std::span<const rig::Animation> animations, Faults& faults);

}  // namespace twixt::io
