#pragma once

// The rows of springs and tracks of floats, on their own or in a timeline.

#include "playback/rows/tables.hpp"

namespace twixt::detail {

struct MotionView {
  const MotionOps* ops;
  const void* motion;
  Layout layout;
};

// A row that writes its values, from `time` on. If it is placed, `stretch` is how long it is
// right.
Placement place_motion_row(Tables& tables, RowOwner owner, const MotionView& motion, const Playhead& head,
                           Ticks time, Stretch& stretch);

// A track's row moves on from key to key and wraps by itself: keys come too often to be events.
void sweep_tracks(const Kernels& kernels, RowPage& page, unsigned rows, Ticks now);

}  // namespace twixt::detail
