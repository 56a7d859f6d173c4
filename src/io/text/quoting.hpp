#pragma once

#include <string>
#include <string_view>

namespace twixt::io {

/// `text` as a JSON string.
std::string quote(std::string_view text);

/// `text` in quotes for a message: on one line, and cut short if it is long.
std::string cite(std::string_view text);

}  // namespace twixt::io
