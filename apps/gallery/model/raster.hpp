#pragma once

#include <vector>

#include "gallery/model/orbit.hpp"
#include "gallery/model/surface.hpp"

namespace twixt::gallery {

struct RasterSettings {
  std::optional<app::Rect> area{};  ///< By default the camera's view.
  /// Whether the meshes are solids with no mirrored joint, so that what faces away cannot show.
  bool closed = false;
};

/// Draws lit triangles with a depth buffer, so that the viewer needs no GPU. It keeps its buffers between
/// frames.
class Rasterizer {
 public:
  /// Over what the canvas shows.
  void draw(app::Canvas& canvas, const Orbit& camera, std::span<const Primitive> primitives,
            std::span<const Surface> surfaces, const RasterSettings& settings = {});

 private:
  struct Corner {
    Vec2 place;      // in samples
    float nearness;  // the inverse of the depth, which is linear on the screen
    Vec3 color;      // lit, from 0 to 1
  };
  struct Sample {
    float nearness;  // 0 where nothing is drawn
    app::Pixel color;
  };

  void draw_primitive(const app::Canvas& canvas, const Orbit& camera, const Primitive& primitive,
                      const Surface& surface, bool closed);
  void fill(std::array<Corner, 3> corners);
  void resolve(app::Image& image) const;

  int left_ = 0, top_ = 0;      // in the image
  int width_ = 0, height_ = 0;  // in samples
  int density_ = 1;             // samples along a pixel's side
  std::vector<Sample> samples_;
  std::vector<Vec3> seen_;
  std::vector<std::optional<Vec2>> places_;
};

}  // namespace twixt::gallery
