#pragma once

#include <twixt/result.hpp>

#include <string>
#include <string_view>

namespace twixt::io {

/// describe_state for a saved Mixer or Controller.
Result<std::string> describe_character(std::string_view text);

}  // namespace twixt::io
