#pragma once

#include <memory>

#include "common/image.hpp"
#include "gallery/scene.hpp"

namespace twixt::gallery {

/// Everything is laid out at this size, then scaled to fit the image.
inline constexpr app::Size stage_size{960, 540};
inline constexpr Vec2 scene_origin{20, 56};
/// Where the pointer is while it is outside the window.
inline constexpr Vec2 nowhere{-1, -1};

/// The point of the stage that shows at a pixel of an image of the given size.
Vec2 stage_point(Vec2 pixel, app::Size size);

enum class Audience {
  person,  ///< Has tabs and hints.
  file     ///< Scenes are played by their scripts.
};

/// The open scene and what surrounds it. Pointer positions are on the stage.
class Gallery {
 public:
  Gallery(const SceneInfo& first, SceneOptions options, Audience audience);

  const SceneInfo& current() const { return *info_; }
  Scene& scene() { return *scene_; }

  /// Starts the scene afresh, also if it is the current one.
  void open(const SceneInfo& info);
  /// Opens the scene so many tabs further on, wrapping round.
  void turn(int tabs);

  /// Left and Right turn to another scene, unless this one is using them.
  void key(EditKey key);
  void move(Vec2 pointer);
  void press(Vec2 pointer);
  void release();

  void update(Time dt);
  void draw(app::Image& image) const;

 private:
  /// A scene that is not in the catalog stands alone.
  bool has_tabs() const;
  void draw_tabs(Canvas& canvas) const;

  SceneOptions options_;
  Audience audience_;
  const SceneInfo* info_ = nullptr;
  std::unique_ptr<Scene> scene_;
  Vec2 pointer_ = nowhere;
  Animated<Vec2> marker_{{}};  // the left edge and the width of the open tab
};

}  // namespace twixt::gallery
