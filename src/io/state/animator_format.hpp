#pragma once

#include "io/state/motion_format.hpp"
#include "playback/saving/description.hpp"

namespace twixt::detail::saving {

/// What it reads is all that import_state counts on: references are in range, values have their types'
/// numbers, and each animation is in a state that playing can reach.
void transfer_animator(Form& form, Description& description);

std::string_view call_name(Call call);

}  // namespace twixt::detail::saving
