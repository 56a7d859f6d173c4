#pragma once

#include <cstddef>
#include <string_view>

namespace twixt::detail {

// The bytes of the first extended grapheme cluster of a text, by the rules of Unicode 15.0 (UAX #29).
// The text must be UTF-8, and not empty.
std::size_t first_grapheme_size(std::string_view text);

}  // namespace twixt::detail
