#pragma once

// What the inspector asks of an Animator beyond its public calls.

#include <twixt/animator.hpp>

#include <cstddef>
#include <span>

namespace twixt::detail {

// Animator::inspect for at most `count` animations, in no order, so that the work can be spread over frames.
// Begin with a `start` of 0. It gives the `start` of the next part, or 0 after the last.
std::size_t inspect_part(const Animator& animator, std::size_t start, std::size_t count,
                         const Callback<void(const AnimationInfo&)>& visit);

// The numbers in an animation's value at a time, for a plot; gives how many it wrote. For a timeline they are
// those of one AnimationInfo::Step::lane. A type that is neither built in nor Fields has none.
std::size_t inspect_value(const Animator& animator, Handle handle, Time time, std::span<double> numbers,
                          std::size_t lane = 0);

}  // namespace twixt::detail
