#pragma once

#include <optional>

#include <twixt/animated.hpp>
#include "caplets/editor/editor.hpp"
#include "caplets/render/renderer.hpp"
#include "caplets/ui/guides.hpp"
#include "caplets/ui/handles.hpp"

namespace twixt::caplets {

/// The 3D view, with its tool bar.
class ViewPanel {
 public:
  explicit ViewPanel(Editor& editor) : editor_{editor} {}

  /// Fills the current window.
  void show();

  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// Back to the usual angle, with the whole figure in sight.
  void reset_camera();
  void frame_figure();
  enum class Side { front, side, top };
  void look_from(Side side);
  [[nodiscard]] bool gliding() const { return !glide_.done(); }

  /// What the next click on a caplet does, besides selecting.
  enum class Errand { none, link, parent };
  void start(Errand errand) {
    errand_ = editor_.caplet_active() && errand_ != errand ? errand : Errand::none;
  }
  /// Ends an errand or takes back a drag; false if there was neither.
  bool cancel();
  /// Each puts a caplet at the mouse, if that is in the view. One that is added over another sticks to it.
  void add_caplet();
  void grow_caplet() { editor_.grow_caplet(place_under_mouse_); }
  /// What the mouse can do now.
  [[nodiscard]] const char* advice() const;

  Tool tool = Tool::move;
  bool show_skeleton = false;
  bool show_onion_skins = false;

 private:
  enum class Drag { none, orbit, pan, box, edit };
  struct Shown {
    std::uint64_t revision = 0;
    const Animation* animation = nullptr;
    Time time{};
    std::optional<float> fade{};
    Camera camera{};
    bool onion_skins = false;
    bool operator==(const Shown&) const = default;
  };

  void glide_to(const Camera& camera);
  void move_camera(const Projection& projection);
  void look_under_mouse(const Projection& projection, glm::vec2 mouse);
  void press(glm::vec2 mouse);
  void drag_selection(const Projection& projection, glm::vec2 mouse);
  void track_mouse(const Projection& projection, glm::vec2 mouse);
  void release(const Projection& projection, glm::vec2 mouse);
  void refresh_pose();
  void refresh_image();
  void draw_guides(const Projection& projection, glm::vec2 mouse);
  /// Gives whether the mouse is over them.
  bool show_tools();
  bool show_switches();
  [[nodiscard]] Sphere selected_sphere() const;

  Editor& editor_;
  Renderer renderer_;
  app::Image image_;
  glm::vec2 origin_{};
  glm::vec2 size_{1, 1};
  Pose pose_;
  Shown posed_;
  Shown drawn_;

  Camera camera_;
  Camera glide_from_;
  Camera glide_to_;
  Animated<float> glide_{1};
  bool reset_due_ = true;

  bool hovered_ = false;
  Drag drag_ = Drag::none;
  bool dragged_far_ = false;
  Grip grip_ = Grip::center;
  Sphere grabbed_;
  glm::vec2 grabbed_at_{};
  Errand errand_ = Errand::none;
  Trail trail_;
  std::optional<Grip> hot_grip_;
  std::optional<std::size_t> hot_caplet_;
  std::optional<glm::vec3> place_under_mouse_;
  std::optional<Picked> surface_under_mouse_;
};

}  // namespace twixt::caplets
