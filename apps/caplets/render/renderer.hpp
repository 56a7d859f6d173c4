#pragma once

#include <cstdint>
#include <vector>

#include "caplets/render/shading.hpp"
#include "common/image.hpp"

namespace twixt::caplets {

/// What becomes of the parts of a figure that are below the ground.
enum class Buried { hidden, faint };

/// Draws a pose on the CPU, for the editor's view and for every export.
///
/// It casts one ray a pixel at the exact spheres and cones, and eight where neighbouring pixels show
/// different ones. The picture is cut into tiles, each with the solids that may show in it, nearest first.
class Renderer {
 public:
  /// Fills `image`, at the size that it has.
  void draw(const Pose& pose, const Camera& camera, app::Image& image, Buried buried = Buried::hidden);
  /// The figure alone, with premultiplied alpha in the pixels' top byte.
  void draw_cutout(const Pose& pose, const Camera& camera, app::Image& image);
  /// Adds a flat, faint shape of `pose` behind the figure. It follows a draw() with that camera and image.
  void add_ghost(const Pose& pose, const Camera& camera, app::Image& image, Color color);

 private:
  struct Candidate {
    float nearest;  ///< No ray meets the solid sooner than this.
    std::uint32_t solid;
  };
  using Tile = std::vector<Candidate>;
  /// The tiles in which a solid may show.
  struct Footprint {
    glm::ivec2 first;
    glm::ivec2 last;
    float widest;
    float reach;  ///< It does not show in a tile whose middle ray passes farther than this from its axis.
  };
  struct Hit {
    float distance;
    std::uint32_t solid;
  };

  void find_footprints(const Projection& projection, app::Size size);
  void fill_tiles(const Projection& projection, int row);
  [[nodiscard]] Hit trace(const Tile& tile, const Ray& ray, const Shading::Row& row) const;
  [[nodiscard]] glm::vec3 color_of(Hit hit, const Ray& ray, const Shading::Row& row, float x) const;
  [[nodiscard]] bool is_edge(std::uint32_t one, std::uint32_t other) const;
  [[nodiscard]] glm::vec3 smooth_pixel(const Projection& projection, const Shading::Row& row, int x,
                                       int y) const;
  [[nodiscard]] app::Pixel cutout_pixel(const Projection& projection, int x, int y) const;
  void draw_row(const Projection& projection, int y, app::Image& image);
  void smooth_row(const Projection& projection, int y, app::Image& image) const;
  [[nodiscard]] const Tile& tile_at(int x, int y) const;

  std::vector<Solid> solids_;
  std::vector<Footprint> footprints_;
  Shading shading_;
  Buried buried_ = Buried::hidden;
  std::vector<Tile> tiles_;
  int tiles_across_ = 0;
  std::vector<std::uint32_t> seen_;  ///< The solid at the middle of each pixel.
  app::Image backdrop_;              ///< The ground and the sky with no shadows, kept while the camera rests.
  std::optional<Camera> backdrop_camera_;
};

}  // namespace twixt::caplets
