#pragma once

#include <vector>

#include "asteroids/view/hud.hpp"

namespace asteroids {

/// The place, as play/layout.hpp measures it, that shows at a pixel of an image of that size.
Vec2 layout_place(Vec2 pixel, twixt::app::Size size);

/// Draws whole frames. An image that it gives is good until the next call.
class Painter {
 public:
  Painter();

  const twixt::app::Image& paint(const Arcade& arcade, twixt::app::Size size);
  /// A game alone, at its last step.
  const twixt::app::Image& paint(const Session& session, twixt::app::Size size);

 private:
  struct Star {
    Vec2 place;
    float depth;  // it moves at the camera's speed over this
    float size;
    Color color;
  };

  void paint_space(const Frame& frame, twixt::app::Size size);
  void draw_stars(Canvas& canvas, const Frame& frame) const;

  std::vector<Star> stars_;
  twixt::app::Image nebula_;  // too slow to draw in every frame
  twixt::app::Image image_;
};

}  // namespace asteroids
