#pragma once

#include <twixt/rig.hpp>

#include "gallery/model/raster.hpp"

// The figure of the character scenes: the man of Caplets, as it exports him. Both of his files in
// apps/caplets/figures are compiled in. He is about 1.95 m tall, and faces +z.
namespace twixt::gallery {

/// In metres a second.
inline constexpr float walking_speed = 1.2f, running_speed = 3.5f;

/// man.glb.
const ModelFile& the_man();

/// man.machine.json. Its cues, "step" and "hit", have the name of their joint as data.
rig::Machine make_man_machine();

/// Where he stands in the scene, and from where he is seen: yaw 0 is from his front. Angles are in radians.
struct Placing {
  Vec2 origin;
  float pixels_a_metre;
  float yaw, pitch;
};

/// Draws his mesh. It keeps its buffers between frames.
class ManPainter {
 public:
  void draw(app::Canvas& canvas, const rig::Pose& pose, const Placing& placing, app::Rect clip);

 private:
  PosedModel posed_;
  Rasterizer rasterizer_;
};

}  // namespace twixt::gallery
