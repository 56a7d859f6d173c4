#pragma once

#include <cstddef>
#include <string_view>

namespace twixt::detail {

// For "did you mean". The cost of the edits from what was typed to a name: 2 for a letter that is missing or
// extra, or for a swap of neighbours, and 3 for a wrong letter.
std::size_t edit_cost(std::string_view typed, std::string_view name);

}  // namespace twixt::detail
