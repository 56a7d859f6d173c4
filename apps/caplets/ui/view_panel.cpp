#include "caplets/ui/view_panel.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "caplets/ui/imgui_versions.hpp"
#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float orbit_per_em = 0.11f;
constexpr float zoom_per_notch = 0.88f;
constexpr Time glide_time = std::chrono::milliseconds{300};
constexpr float level_pitch = 0.04f;
/// Room round a framed figure, for the handles and for what will be added.
constexpr float editing_margin = 1.05f;
constexpr int trail_points = 60;

/// To three decimals, or as fine as a pixel needs, so that files hold tidy numbers.
template <class T>
T tidy(T value, float pixel_size) {
  const float steps = std::max(1000.f, std::pow(10.f, std::ceil(-std::log10(pixel_size))));
  return glm::round(value * steps) / steps + 0.f;
}

}  // namespace

void ViewPanel::reset_camera() {
  reset_due_ = true;
  cancel();
}

void ViewPanel::glide_to(const Camera& camera) {
  glide_from_ = camera_;
  glide_to_ = camera;
  glide_.set(0);
  glide_.to(1, {glide_time, ease::in_out_cubic});
}

void ViewPanel::look_from(Side side) {
  const float yaw = side == Side::side ? pi / 2 : 0;
  Camera camera = camera_;
  camera.yaw += std::remainder(yaw - camera.yaw, 2 * pi);
  camera.pitch = side == Side::top ? Camera::max_pitch : level_pitch;
  glide_to(camera);
}

void ViewPanel::frame_figure() {
  Camera camera = camera_;
  camera.frame(editor_.figure(), size_);
  camera.zoom(editing_margin);
  glide_to(camera);
}

bool ViewPanel::cancel() {
  const bool editing = drag_ == Drag::edit;
  if (editing) editor_.cancel_gesture();
  drag_ = Drag::none;
  return std::exchange(linking_, false) || editing;
}

const char* ViewPanel::advice() const {
  if (linking_) return "Click the caplet to link to. Esc cancels";
  if (hot_grip_ == Grip::radius) return "Drag to change the radius";
  if (hot_grip_ && hot_grip_ != Grip::center) return "Drag to move along this axis only";
  if (hot_caplet_ && editor_.caplet_selected() && hot_caplet_ != editor_.selection()) {
    return "Click to select, drag to move. Shift+click links it to the selection, or unlinks it";
  }
  if (hot_caplet_ || hot_grip_) return "Drag to move. Double-click sticks a small caplet on, such as an eye";
  if (editor_.caplet_selected())
    return "Ctrl+click grows a limb. Drag to orbit, Shift+drag to pan, scroll to zoom";
  return "Double-click adds a caplet. Drag to orbit, Shift+drag to pan, scroll to zoom";
}

Sphere ViewPanel::selected_sphere() const {
  return editor_.caplet_selected() ? pose_.spheres[*editor_.selection()] : Sphere{pose_.root};
}

void ViewPanel::refresh_pose() {
  const Shown now{editor_.document().revision(), editor_.time()};
  if (std::exchange(posed_, now) != now) pose_ = editor_.figure().pose_at(now.time);
}

void ViewPanel::show() {
  origin_ = vec(ImGui::GetCursorScreenPos());
  size_ = glm::max(glm::floor(vec(ImGui::GetContentRegionAvail())), 1.f);
  if (std::exchange(reset_due_, false)) {
    camera_ = {};
    frame_figure();
    camera_ = glide_to_;
    glide_.set(1);
  }
  linking_ = linking_ && editor_.caplet_selected();

  // The tools come first, so that they take the mouse, and are drawn last.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  const bool over_tools = show_tools();
  list.ChannelsSetCurrent(0);
  ImGui::SetCursorScreenPos(im(origin_));
  ImGui::InvisibleButton("view", im(size_),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  hovered_ = ImGui::IsItemHovered() && !over_tools;

  const glm::vec2 mouse = vec(ImGui::GetMousePos()) - origin_;
  refresh_pose();
  track_mouse({camera_, size_}, mouse);
  move_camera({camera_, size_});
  refresh_pose();

  const app::Size size{int(size_.x), int(size_.y)};
  const Shown now{posed_.revision, posed_.time, camera_};
  if (std::exchange(drawn_, now) != now || image_.size() != size) {
    image_.resize(size);
    renderer_.draw(pose_, camera_, image_, Buried::faint);
  }
  list.AddImage(texture_of(image_), im(origin_), im(origin_ + size_));
  draw_guides({camera_, size_}, mouse);
  list.ChannelsMerge();
}

void ViewPanel::add_caplet() {
  if (surface_under_mouse_ && surface_under_mouse_->caplet < editor_.figure().caplets().size()) {
    editor_.stick_caplet(surface_under_mouse_->caplet, from_glm(surface_under_mouse_->point));
  } else {
    editor_.add_caplet(place_under_mouse_);
  }
}

void ViewPanel::look_under_mouse(const Projection& projection, glm::vec2 mouse) {
  const auto from_root = [&](glm::vec3 point) {
    return tidy(point - pose_.root, projection.pixel_size_at(point));
  };
  const Ray ray = projection.ray(mouse);
  const bool plain = !linking_ && !ImGui::GetIO().KeyShift && !ImGui::GetIO().KeyCtrl;
  if (editor_.selection() && plain) hot_grip_ = Handles{projection, selected_sphere()}.at(mouse);
  if (const auto picked = pick(pose_, ray)) {
    surface_under_mouse_ = {picked->caplet, from_root(picked->point)};
    if (!hot_grip_) hot_caplet_ = picked->caplet;
  }
  const Sphere anchor = editor_.caplet_selected() ? selected_sphere() : Sphere{camera_.target, first_radius};
  auto point = point_on_drag_plane(projection, anchor.center, mouse);
  if (!point) return;
  // What would be out of sight below the ground stands on it instead.
  const float standing = anchor.radius / 2;
  if (point->y < 0 && anchor.center.y >= 0 && ray.origin.y > standing)
    point = ray.at((standing - ray.origin.y) / ray.direction.y);
  place_under_mouse_ = from_glm(from_root(*point));
}

void ViewPanel::track_mouse(const Projection& projection, glm::vec2 mouse) {
  if (drag_ == Drag::none) {
    hot_grip_.reset();
    hot_caplet_.reset();
    place_under_mouse_.reset();
    surface_under_mouse_.reset();
    if (!hovered_) return;
    look_under_mouse(projection, mouse);
    if (ImGui::IsItemActivated()) press(mouse);
    return;
  }
  if (!ImGui::IsItemActive()) {
    const bool clicked_nothing =
        drag_ == Drag::orbit && !dragged_far_ && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    if (clicked_nothing) editor_.select({});
    drag_ = Drag::none;
    return;
  }
  dragged_far_ = dragged_far_ || glm::distance(mouse, grabbed_at_) > em(0.25f);
  if (drag_ == Drag::edit && dragged_far_ && editor_.selection()) drag_selection(projection, mouse);
}

void ViewPanel::press(glm::vec2 mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  grabbed_at_ = mouse;
  dragged_far_ = false;
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    drag_ = ImGui::IsMouseClicked(ImGuiMouseButton_Middle) || io.KeyShift ? Drag::pan : Drag::orbit;
    return;
  }
  if (std::exchange(linking_, false) || (io.KeyShift && hot_caplet_ && editor_.caplet_selected())) {
    if (hot_caplet_ && hot_caplet_ != editor_.selection()) editor_.toggle_link(*hot_caplet_);
    return;
  }
  if (io.KeyCtrl) {
    grow_caplet();
  } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && (surface_under_mouse_ || !hot_grip_)) {
    add_caplet();
  } else if (hot_grip_ || hot_caplet_) {
    editor_.select(hot_grip_ ? editor_.selection() : hot_caplet_);
  } else {
    drag_ = io.KeyShift ? Drag::pan : Drag::orbit;
    return;
  }
  refresh_pose();
  drag_ = Drag::edit;
  grip_ = hot_grip_.value_or(Grip::center);
  grabbed_ = selected_sphere();
  hot_caplet_ = std::nullopt;
}

void ViewPanel::drag_selection(const Projection& projection, glm::vec2 mouse) {
  if (editor_.transport.playing()) {
    // It has moved on since the press.
    editor_.toggle_playing();
    refresh_pose();
    grabbed_ = selected_sphere();
  }
  const auto center = projection.to_pixel(grabbed_.center);
  if (!center) return;
  const float pixel_size = projection.pixel_size_at(grabbed_.center);
  if (grip_ == Grip::radius) {
    const float grown = (glm::distance(mouse, *center) - glm::distance(grabbed_at_, *center)) * pixel_size;
    editor_.set_radius(tidy(std::max(grabbed_.radius + grown, pixel_size), pixel_size));
    return;
  }
  const auto point = [&](glm::vec2 pixel) {
    return grip_ == Grip::center ? point_on_drag_plane(projection, grabbed_.center, pixel)
                                 : point_on_axis(projection, grabbed_.center, int(grip_), pixel);
  };
  const auto from = point(grabbed_at_);
  const auto to = point(mouse);
  if (!from || !to) return;
  const glm::vec3 parent = editor_.caplet_selected() ? pose_.root : glm::vec3{0};
  editor_.set_position(from_glm(tidy(grabbed_.center + *to - *from - parent, pixel_size)));
}

void ViewPanel::move_camera(const Projection& projection) {
  const ImGuiIO& io = ImGui::GetIO();
  const Camera before = camera_;
  const glm::vec2 moved = dragged_far_ ? vec(io.MouseDelta) : glm::vec2{0};
  if (drag_ == Drag::orbit) camera_.orbit(-moved.x / em() * orbit_per_em, moved.y / em() * orbit_per_em);
  if (drag_ == Drag::pan) {
    camera_.target +=
        (projection.up * moved.y - projection.right * moved.x) * projection.pixel_size_at(camera_.target);
  }
  if (hovered_ && drag_ != Drag::edit) camera_.zoom(std::pow(zoom_per_notch, io.MouseWheel));
  if (camera_ != before) glide_.set(1);
  if (!gliding()) return;
  glide_.update(seconds(io.DeltaTime));
  const float t = glide_.value();
  camera_ = {glm::mix(glide_from_.target, glide_to_.target, t), mix(glide_from_.yaw, glide_to_.yaw, t),
             mix(glide_from_.pitch, glide_to_.pitch, t), mix(glide_from_.distance, glide_to_.distance, t)};
}

void ViewPanel::draw_guides(const Projection& projection, glm::vec2 mouse) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto line = [&](glm::vec3 from, glm::vec3 to, ImU32 color) {
    const auto a = projection.to_pixel(from);
    const auto b = projection.to_pixel(to);
    if (a && b) list.AddLine(im(origin_ + *a), im(origin_ + *b), color, em(0.1f));
  };
  if (editor_.figure().caplets().empty()) {
    const char* invitation = "Double-click here to add a first caplet";
    list.AddText(im(glm::floor(origin_ + (size_ - vec(ImGui::CalcTextSize(invitation))) / 2.f)), ink::control,
                 invitation);
  }
  if (hot_caplet_ && hot_caplet_ != editor_.selection() && *hot_caplet_ < pose_.spheres.size() &&
      drag_ == Drag::none) {
    const Sphere& sphere = pose_.spheres[*hot_caplet_];
    if (const auto center = projection.to_pixel(sphere.center)) {
      list.AddCircle(im(origin_ + *center), sphere.radius / projection.pixel_size_at(sphere.center) + 1,
                     faded(IM_COL32_WHITE, 0.8f), 0, em(0.1f));
    }
  }
  if (!editor_.selection()) return;

  const Sphere sphere = selected_sphere();
  if (const KeyList<Vec3>& path = editor_.selected()->position; path.animated()) {
    const glm::vec3 parent = editor_.caplet_selected() ? pose_.root : glm::vec3{0};
    const auto along = [&](int i) {
      return parent + to_glm(path.at(path.length() * (double(i) / trail_points)));
    };
    for (int i = 0; i < trail_points; ++i) line(along(i), along(i + 1), faded(ink::accent, 0.7f));
    for (const Key<Vec3>& key : path.keys()) {
      if (const auto pixel = projection.to_pixel(parent + to_glm(key.value))) {
        draw_diamond(list, origin_ + *pixel, em(0.22f), IM_COL32_WHITE, ink::accent);
      }
    }
  }
  // A plumb line tells depth from height.
  const glm::vec3 foot{sphere.center.x, 0, sphere.center.z};
  const float cross = projection.pixel_size_at(foot) * em(0.6f);
  const ImU32 plumb = faded(ink::control, 0.4f);
  if (sphere.center.y > sphere.radius) line(sphere.center - glm::vec3{0, sphere.radius, 0}, foot, plumb);
  for (const glm::vec3 arm : {glm::vec3{cross, 0, 0}, glm::vec3{0, 0, cross}})
    line(foot - arm, foot + arm, plumb);

  const auto center = projection.to_pixel(sphere.center);
  if (linking_ && center && hovered_)
    list.AddLine(im(origin_ + *center), im(origin_ + mouse), ink::selected, em(0.2f));
  Handles{projection, sphere}.draw(list, origin_, hot_grip_);
}

bool ViewPanel::show_tools() {
  ImGui::SetCursorScreenPos(im(origin_ + std::floor(em(0.55f))));
  ImGui::BeginGroup();
  if (button("Add")) editor_.add_caplet();
  tooltip("Add a caplet (A, or double-click in the view)");
  ImGui::SameLine();
  if (button("Grow", editor_.caplet_selected())) editor_.grow_caplet();
  tooltip("Add a caplet that is linked to the selected one (G, or Ctrl+click in the view)");
  ImGui::SameLine();
  ImGui::BeginDisabled(!editor_.caplet_selected());
  if (lit_button("Link", linking_)) start_linking();
  ImGui::EndDisabled();
  tooltip("Link the selected caplet to the next one that you click (L, or Shift+click)");
  ImGui::SameLine();
  if (button("Delete", editor_.caplet_selected())) editor_.delete_caplet();
  tooltip("Delete the selected caplet (Delete)");
  ImGui::EndGroup();
  const bool over_edit_tools = ImGui::IsItemHovered();

  const ImVec2 size{em(3.5f), 0};
  ImGui::SameLine(std::max(size_.x - 4 * (size.x + ImGui::GetStyle().ItemSpacing.x) - em(0.15f), em(16)));
  ImGui::BeginGroup();
  if (button("Front", true, size)) look_from(Side::front);
  ImGui::SameLine();
  if (button("Side", true, size)) look_from(Side::side);
  ImGui::SameLine();
  if (button("Top", true, size)) look_from(Side::top);
  ImGui::SameLine();
  if (button("Fit", true, size)) frame_figure();
  tooltip("Bring the whole figure into sight (F)");
  ImGui::EndGroup();
  return over_edit_tools || ImGui::IsItemHovered();
}

}  // namespace twixt::caplets
