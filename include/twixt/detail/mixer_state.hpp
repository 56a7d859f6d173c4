#pragma once

#include <twixt/rig/animation.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace twixt::rig::detail {

struct Crossing;
struct Layer;
struct RootFrame;

// The cues of one update.
struct CueLog {
  std::vector<const Cue*> cues;
  std::vector<Crossing> crossings;
  std::vector<Animation> owners;  // keep the cues alive, though their animations may have ended
  bool overflowed;
};

struct MixerState {
  // What is playing. Everything else follows from these.
  std::vector<Layer> layers;
  std::optional<twixt::detail::Shared<RootFrame>> root;
  std::int64_t steady_ticks;  // since a command or an event last changed how the weights and times run

  // What the last update gave.
  CueLog log;
  Transform root_motion;
  mutable Pose pose;
  mutable bool pose_is_stale;
};

}  // namespace twixt::rig::detail
