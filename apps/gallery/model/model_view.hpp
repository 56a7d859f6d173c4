#pragma once

#include <memory>

#include "gallery/model/raster.hpp"

namespace twixt::gallery {

/// The picture of a model in a pose: its floor, its mesh and its skeleton.
class ModelView {
 public:
  /// It frames the model at rest and throughout `animation`, which may be null.
  ModelView(std::shared_ptr<const ModelFile> file, const rig::Animation* animation, app::Rect area);

  Orbit& camera() { return camera_; }
  void draw(app::Canvas& canvas, const rig::Pose& pose, bool mesh, bool skeleton) const;

 private:
  struct Bounds {
    Vec3 center;
    float radius;
    float floor;
  };

  static Bounds measure(const ModelFile& file, const rig::Animation* animation);
  void draw_line(app::Canvas& canvas, Vec3 from, Vec3 to, Color color, float width) const;
  void draw_floor(app::Canvas& canvas) const;
  void draw_skeleton(app::Canvas& canvas) const;

  std::shared_ptr<const ModelFile> file_;
  Bounds bounds_;
  Orbit camera_;
  std::vector<bool> is_bone_;
  mutable PosedModel posed_;
  mutable Rasterizer rasterizer_;
};

}  // namespace twixt::gallery
