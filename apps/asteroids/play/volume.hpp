#pragma once

#include <algorithm>

namespace asteroids {

/// How loud the game is. Muting keeps the level, for when the sound comes back.
class Volume {
 public:
  static constexpr int loudest = 10;

  /// From 0, which is silence, to `loudest`.
  int level() const { return muted_ ? 0 : level_; }
  /// Squared, so that the steps sound even.
  float gain() const { return static_cast<float>(level() * level()) / (loudest * loudest); }

  void set(int level) {
    muted_ = level <= 0;
    if (!muted_) level_ = std::min(level, loudest);
  }
  void toggle() { muted_ = !muted_; }

 private:
  int level_ = loudest;
  bool muted_ = false;
};

}  // namespace asteroids
