#pragma once

#include "caplets/model/figure.hpp"

namespace twixt::caplets {

/// A man with all that a game asks of him: idle, walk, run, jump, leap, wave, attack, turn_left and
/// turn_right. The root carries his travel and his turns. In his first animation, stroll, he walks on the
/// spot and waves.
Figure make_man();

}  // namespace twixt::caplets
