#pragma once

#include <vector>

#include "gallery/theme.hpp"

namespace twixt::gallery {

/// The progress that the ease scenes show: 0 to 1, with a rest at each end.
Tween<float> ease_sweep();

/// The curve of an ease, with time to the right and the value upwards.
class EasePlot {
 public:
  /// Values from `-headroom` to `1 + headroom` fit in `area`, or more if the ease goes further.
  EasePlot(const Ease& ease, Rect area, float headroom);

  Vec2 place(float progress, float value) const;
  /// Where a value lies between the bottom of the plot, 0, and its top, 1.
  float height_of(float value) const;
  const Ease& curve() const { return ease_; }

  /// With a dot at `progress`, and another that moves along the right edge as an animated value would.
  void draw(Canvas& canvas, float progress, Color color, float line_width) const;

 private:
  Ease ease_;
  Rect area_;
  float lowest_, highest_;
  std::vector<Vec2> points_;
};

}  // namespace twixt::gallery
