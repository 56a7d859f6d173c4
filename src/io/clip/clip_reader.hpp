#pragma once

#include <twixt/io/clip.hpp>

#include "io/json/json.hpp"

namespace twixt::io {

/// The clip is of no use if an error has been added to `faults`.
Clip read_clip(const JsonDocument& document, Faults& faults);

}  // namespace twixt::io
