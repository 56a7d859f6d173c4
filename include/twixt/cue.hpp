#pragma once

#include <twixt/key.hpp>
#include <twixt/time.hpp>

#include <optional>
#include <string>

namespace twixt {

/// A named moment, such as a footstep. In a ping-pong it is crossed on the way out only.
struct Cue {
  Time time{};                   ///< From the start of a cycle.
  std::string name{};            ///< What happens; several cues may share it.
  std::string data{};            ///< Text for the game, or the JSON of any other value in the file.
  std::optional<Wrap> wrap{};    ///< The clip's unless it is set.
  std::optional<Time> length{};  ///< The clip's unless it is set: with Wrap::loop, how often it repeats.

  /// True if all five are the same.
  friend bool operator==(const Cue&, const Cue&) = default;
};

}  // namespace twixt
