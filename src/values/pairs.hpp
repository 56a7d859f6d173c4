#pragma once

// The work on two ends that is done once, before any number of blends.

#include <twixt/detail/arithmetic.hpp>
#include <twixt/types.hpp>

#include "lanes/blends.hpp"

namespace twixt::detail {

ColorPair<float> make_pair(const Color& from, const Color& to, ColorSpace space);
QuatPair<float> make_pair(const Quat& from, const Quat& to);
AnglePair make_pair(Angle from, Angle to, ColorSpace space);

}  // namespace twixt::detail
