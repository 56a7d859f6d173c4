#pragma once

#include <string>

#include "caplets/model/figure.hpp"

// Where a value that the user sets becomes a key.
namespace twixt::caplets {

/// Keys and the playhead snap to this.
inline constexpr Time time_step = std::chrono::milliseconds{50};
Time snapped(Time time, Time step = time_step);
/// The latest time for a key, which leaves a loop room to glide back.
inline constexpr Time last_key_time = max_length - time_step;

/// "1.5 s".
std::string seconds_text(Time time);

/// Puts a key where the timeline shows its time, and leaves the other keys as they are. A key that is not
/// `eased` carries on with the ease before it. A new row of values also gets a key at 0 with `rest`, and a
/// shorter row of its own is written out to the animation's length. Gives what the user should hear of that.
Result<std::string> put_key(Animation& animation, RowId id, RowKey key, const Value& rest,
                            bool eased = false);

}  // namespace twixt::caplets
