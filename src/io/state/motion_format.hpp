#pragma once

// The parts of a saved game that say how a value moves.

#include <twixt/detail/saved_type.hpp>

#include "io/state/form.hpp"

namespace twixt::detail::saving {

inline constexpr Format animator_format{"twixt_animator", 1, "a saved Animator"};
inline constexpr Format animated_format{"twixt_animated", 1, "a saved Animated"};

/// The longest time that is not endless.
inline constexpr Time longest_time = Time::from_ticks(endless_ticks - 1);

/// Each of these transfers keys of the object that the form is in.
void transfer_type(Form& form, Parts& parts);
void transfer_cycles(Form& form, Timing& timing);
void transfer_timing(Form& form, Timing& timing);
void transfer_recipe(Form& form, Recipe& recipe);
/// With `expected`, the file must be of that type.
void transfer_animated(Form& form, AnimatedState& state, const Parts* expected);

/// For people.
std::string summary_of(const AnimatedState& state);
std::string_view kind_name(Recipe::Kind kind);

}  // namespace twixt::detail::saving
