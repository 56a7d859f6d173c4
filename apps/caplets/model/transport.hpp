#pragma once

#include <vector>

#include "caplets/model/animation.hpp"

namespace twixt::caplets {

/// The playhead.
class Transport {
 public:
  [[nodiscard]] Time time() const { return time_; }
  [[nodiscard]] bool playing() const { return playing_; }

  /// From the start, if the playhead is at the end of `loop` or past it.
  void play(Time loop);
  void pause() { playing_ = false; }
  /// Makes no sound.
  void seek(Time time);

  /// Moves on if it is playing, and gives the sound keys that it crossed.
  std::vector<SoundEvent> advance(const Animation& animation, Time dt);

  /// Whether playing goes round again at the end of the loop, or stops there.
  bool looping = true;

 private:
  Time time_{};
  bool playing_ = false;
};

}  // namespace twixt::caplets
