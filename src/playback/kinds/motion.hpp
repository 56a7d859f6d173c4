#pragma once

#include "playback/store/storage.hpp"

namespace twixt::detail {

// What the record of a motion keeps.
struct MotionState {
  const MotionOps* ops;
  StoredValue motion;
};

}  // namespace twixt::detail
