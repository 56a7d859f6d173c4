#pragma once

#include <twixt/handle.hpp>
#include <twixt/time.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace twixt {

/// What Animator::inspect tells of one animation. Its texts last until the Animator next changes.
struct AnimationInfo {
  Handle handle{};          ///< Dead in the history.
  std::uint64_t order = 0;  ///< Higher for one that was started later.
  /// "tween", "spring", "track", "motion", "timer", "timeline" or "task"; empty for a refused start.
  std::string_view kind{};
  std::string_view call{};               ///< The function that started it, such as "to", "offset" or "every".
  std::string_view name{};               ///< Play::name.
  std::string_view file{};               ///< The source file of that call.
  int line = 0;                          ///< And its line.
  const void* target = nullptr;          ///< The address that it writes, if it has just that one.
  std::optional<std::uint64_t> group{};  ///< The number of its Group.
  std::optional<std::uint64_t> subclock{};  ///< The number of its Subclock.

  Time elapsed{};            ///< As Animator::elapsed.
  Time total{};              ///< As Animator::total.
  Time cycle{};              ///< The length of one cycle.
  Time step_time{};          ///< Where it is in that cycle, in the direction of its steps.
  double rate = 1;           ///< Its own.
  double subclock_rate = 1;  ///< Its subclock's.
  bool backwards = false;    ///< As Animator::backwards.

  /// @name Why it stands still, apart from a rate of 0
  /// @{
  bool delayed = false;
  bool queued = false;
  bool paused = false;
  bool subclock_paused = false;
  bool resting = false;  ///< It is kept at an end.
  bool reduced = false;  ///< It is decorative, and motion is reduced.
  /// @}

  /// How an animation of the history ended.
  struct Ending {
    /// "completed", "cancelled", "reverted", "replaced", "dropped" (with its Scope), "gone" or "refused".
    std::string_view how{};
    std::string_view why{};   ///< The message of a refusal.
    std::string_view file{};  ///< Of the call that replaced it.
    int line = 0;             ///< The same.
    Time ago{};               ///< By the Animator's clock.
  };
  std::optional<Ending> ending{};  ///< Only in the history.

  /// A part of a timeline, in the time of one of its cycles.
  struct Step {
    /// "tween", "spring", "track", "motion", "offset", "call", "label", or "loop" for a nested timeline with
    /// cycles.
    std::string_view kind{};
    std::string_view name{};       ///< Of a label.
    std::string_view file{};       ///< Of the call that added it; empty for a call, a label or a loop.
    int line = 0;                  ///< The same.
    Time start{};                  ///< The first time that it begins.
    Time length{};                 ///< With its cycles.
    std::size_t lane = 0;          ///< Steps on one target share a number. Calls and labels have the last.
    const void* target = nullptr;  ///< Its address, if it has one.
    bool lost = false;             ///< Something else has taken its target.
  };
};

}  // namespace twixt
