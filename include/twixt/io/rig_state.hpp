#pragma once

#include <twixt/rig/controller.hpp>

#include <span>
#include <string>
#include <string_view>

// Saved games for characters. After a load, every pose, cue and root motion has the bits that it would have
// had, on any machine. What the last update reported (cues, root motion and changes of state) is not saved.
namespace twixt::io {

/// All that a mixer is playing, as JSON with a version.
///
/// The text names animations, so each must be the one that load_state would find in `animations`: the first
/// with its name, preferring one that has its wrap and is additive if it is. It may have been given another
/// wrap, or have been made additive from its first frame. The error lists each animation that would not be
/// found again, and each custom ease.
[[nodiscard]] Result<std::string> save_state(const rig::Mixer& mixer,
                                             std::span<const rig::Animation> animations);

/// Replaces all of a mixer's state, its layers included. The mixer and the animations must be of the skeleton
/// that was saved. A load that fails changes nothing, and its error has the cause and the line.
[[nodiscard]] Result<void> load_state(rig::Mixer& mixer, std::string_view text,
                                      std::span<const rig::Animation> animations);

/// The same for a controller: its parameters, its states and its mixer. What a state plays is named by the
/// state, so `animations` is only for layers that you added, and for what an earlier machine left fading out.
[[nodiscard]] Result<std::string> save_state(const rig::Controller& controller,
                                             std::span<const rig::Animation> animations = {});

/// The controller keeps its machine, which must have the layers, states and parameters that the text names.
/// A parameter that the text lacks takes its first value.
[[nodiscard]] Result<void> load_state(rig::Controller& controller, std::string_view text,
                                      std::span<const rig::Animation> animations = {});

}  // namespace twixt::io
