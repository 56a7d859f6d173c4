#pragma once

#include "playback/saving/description.hpp"

namespace twixt::detail::saving {

/// For people: a line of totals, the names that a Catalog must have, and a line for each animation.
std::string summary_of(const Description& description);

}  // namespace twixt::detail::saving
