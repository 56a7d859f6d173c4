#include "caplets/ui/view_panel.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "caplets/ui/theme.hpp"
#include "common/imgui/versions.hpp"

namespace twixt::caplets {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float orbit_per_em = 0.11f;
constexpr float zoom_per_notch = 0.88f;
constexpr Time glide_time = std::chrono::milliseconds{300};
constexpr float level_pitch = 0.04f;
/// Room round a framed figure, for the handles and for what will be added.
constexpr float editing_margin = 1.05f;
constexpr float in_line = 0.25f;  // In radii.
/// In degrees; Ctrl chooses the second.
constexpr float fine_turn = 0.5f;
constexpr float coarse_turn = 15;

struct OnionSkin {
  Time offset;
  Color color;
};
constexpr Time onion_step = std::chrono::milliseconds{100};
constexpr std::array<OnionSkin, 4> onion_skins{{{onion_step * -2, {0.9f, 0.25f, 0.2f, 0.14f}},
                                                {onion_step * 2, {0.1f, 0.6f, 0.3f, 0.14f}},
                                                {-onion_step, {0.9f, 0.25f, 0.2f, 0.28f}},
                                                {onion_step, {0.1f, 0.6f, 0.3f, 0.28f}}}};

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
  camera.frame(editor_.figure(), {editor_.moment().animation}, size_);
  camera.zoom(editing_margin);
  glide_to(camera);
}

bool ViewPanel::cancel() {
  const bool editing = drag_ == Drag::edit;
  if (editing) editor_.cancel_gesture();
  drag_ = Drag::none;
  return std::exchange(errand_, Errand::none) != Errand::none || editing;
}

const char* ViewPanel::advice() const {
  if (errand_ == Errand::link) return "Click the caplet to link to, or to unlink from. Esc cancels";
  if (errand_ == Errand::parent) return "Click the new parent, or the background for the root. Esc cancels";
  if (hot_grip_ == Grip::radius) return "Drag to change the radius";
  if (hot_grip_ && turns(*hot_grip_))
    return "Drag to turn it with all that hangs from it. Ctrl snaps to 15 degrees";
  if (hot_grip_ && hot_grip_ != Grip::center) return "Drag to move along this axis only";
  if (hot_caplet_ && editor_.active() && hot_caplet_ != editor_.active())
    return "Click to select, drag to move. Shift+click or Ctrl+click selects more";
  if (hot_caplet_ || hot_grip_) return "Drag to move. Double-click sticks a small caplet on, such as an eye";
  if (editor_.caplet_active())
    return "Ctrl+click grows a limb. Drag to orbit, right-drag to pan, Shift+drag to select, scroll to zoom";
  return "Double-click adds a caplet. Drag to orbit, right-drag to pan, Shift+drag to select, scroll to zoom";
}

Sphere ViewPanel::selected_sphere() const {
  return editor_.caplet_active() ? pose_.spheres[*editor_.active()] : Sphere{pose_.root.origin};
}

void ViewPanel::refresh_pose() {
  const Shown now{editor_.document().revision(), editor_.moment().animation, editor_.time(),
                  editor_.fade_weight()};
  // In a fade the other animation moves on, even where the playhead stands.
  if (std::exchange(posed_, now) != now || now.fade) pose_ = editor_.pose();
}

void ViewPanel::refresh_image() {
  const app::Size size{int(size_.x), int(size_.y)};
  Shown now = posed_;
  now.camera = camera_;
  now.onion_skins = show_onion_skins && now.animation != nullptr && !now.fade;
  if (std::exchange(drawn_, now) == now && image_.size() == size && !now.fade) return;
  image_.resize(size);
  renderer_.draw(pose_, camera_, image_, Buried::faint);
  if (!now.onion_skins) return;
  const std::int64_t length = now.animation->length.ticks();
  for (const auto& [offset, color] : onion_skins) {
    Time time = now.time + offset;
    if (now.animation->wrap == Wrap::loop) time = Time::from_ticks((time.ticks() % length + length) % length);
    if (time >= Time{} && time <= now.animation->length)
      renderer_.add_ghost(shown_pose(editor_.figure(), {now.animation, time}), camera_, image_, color);
  }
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
  if (!editor_.caplet_active()) errand_ = Errand::none;

  // The tools come first, so that they take the mouse, and are drawn last.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  const bool over_switches = show_switches();
  const bool over_tools = show_tools() || over_switches;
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
  refresh_image();
  list.AddImage(app::texture_of(image_), im(origin_), im(origin_ + size_));
  draw_guides({camera_, size_}, mouse);
  list.ChannelsMerge();
}

void ViewPanel::add_caplet() {
  if (surface_under_mouse_ && surface_under_mouse_->caplet < editor_.figure().caplets().size()) {
    editor_.stick_caplet(surface_under_mouse_->caplet, surface_under_mouse_->point);
  } else {
    editor_.add_caplet(place_under_mouse_);
  }
}

void ViewPanel::look_under_mouse(const Projection& projection, glm::vec2 mouse) {
  const auto tidied = [&](glm::vec3 point) { return tidy(point, projection.pixel_size_at(point)); };
  const Ray ray = projection.ray(mouse);
  const bool plain = errand_ == Errand::none && !ImGui::GetIO().KeyShift && !ImGui::GetIO().KeyCtrl;
  if (editor_.active() && plain) hot_grip_ = Handles{projection, selected_sphere(), tool}.at(mouse);
  if (const auto picked = pick(pose_, ray)) {
    surface_under_mouse_ = {picked->caplet, tidied(picked->point)};
    if (!hot_grip_) hot_caplet_ = picked->caplet;
  }
  if (const auto joint = show_skeleton && !hot_grip_ ? joint_at(projection, pose_, mouse) : std::nullopt)
    hot_caplet_ = joint;
  const Sphere anchor =
      editor_.caplet_active() ? selected_sphere() : Sphere{{0, camera_.target.y, 0}, first_radius};
  auto point = point_on_drag_plane(projection, anchor.center, mouse);
  if (!point) return;
  // What would be out of sight below the ground stands on it instead.
  if (point->y < 0 && anchor.center.y >= 0) point->y = anchor.radius / 2;
  place_under_mouse_ = tidied(*point);
  // What is nearly in line is meant to be, or the figure could not be mirrored.
  if (std::abs(point->x - anchor.center.x) < in_line * anchor.radius) place_under_mouse_->x = anchor.center.x;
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
  if (!ImGui::IsItemActive()) return release(projection, mouse);
  dragged_far_ = dragged_far_ || glm::distance(mouse, grabbed_at_) > em(0.25f);
  if (drag_ == Drag::edit && dragged_far_ && editor_.active()) drag_selection(projection, mouse);
}

void ViewPanel::press(glm::vec2 mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  grabbed_at_ = mouse;
  dragged_far_ = false;
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    drag_ = Drag::pan;
    return;
  }
  if (const Errand errand = std::exchange(errand_, Errand::none); errand != Errand::none) {
    if (errand == Errand::parent) editor_.set_parent(hot_caplet_.value_or(root_index));
    if (errand == Errand::link && hot_caplet_) editor_.toggle_link(*hot_caplet_);
    return;
  }
  if (io.KeyShift) {
    drag_ = Drag::box;
    return;
  }
  if (io.KeyCtrl && hot_caplet_ && hot_caplet_ != editor_.active())
    return editor_.toggle_selected(*hot_caplet_);
  if (io.KeyCtrl) {
    grow_caplet();
  } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && (surface_under_mouse_ || !hot_grip_)) {
    add_caplet();
    hot_grip_.reset();
  } else if (hot_grip_ || hot_caplet_) {
    // A press on one of several keeps them all, so that they can be dragged together.
    const std::size_t pressed = hot_grip_ ? *editor_.active() : *hot_caplet_;
    std::vector<std::size_t> indices =
        editor_.is_selected(pressed) ? editor_.selection() : std::vector<std::size_t>{};
    indices.push_back(pressed);
    editor_.select(indices);
  } else {
    drag_ = Drag::orbit;
    return;
  }
  refresh_pose();
  drag_ = Drag::edit;
  grip_ = hot_grip_.value_or(Grip::center);
  grabbed_ = selected_sphere();
  hot_caplet_ = std::nullopt;
}

void ViewPanel::release(const Projection& projection, glm::vec2 mouse) {
  const Drag ended = std::exchange(drag_, Drag::none);
  if (ended == Drag::orbit && !dragged_far_) editor_.select({});
  if (ended == Drag::edit && !dragged_far_ && grip_ == Grip::center && editor_.selection().size() > 1)
    editor_.select({*editor_.active()});
  if (ended != Drag::box) return;
  if (!dragged_far_) {
    if (hot_caplet_) editor_.toggle_selected(*hot_caplet_);
    return;
  }
  std::vector<std::size_t> indices = editor_.selection();
  for (std::size_t i = 0; i < pose_.spheres.size(); ++i) {
    const auto pixel = projection.to_pixel(pose_.spheres[i].center);
    if (pixel && glm::clamp(*pixel, glm::min(mouse, grabbed_at_), glm::max(mouse, grabbed_at_)) == *pixel)
      indices.push_back(i);
  }
  editor_.select(indices);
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
    editor_.set_value(tidy(std::max(grabbed_.radius + grown, pixel_size), pixel_size));
    return;
  }
  if (turns(grip_)) {
    editor_.turn_by(turn_of_drag(projection, grabbed_.center, grip_, grabbed_at_, mouse,
                                 ImGui::GetIO().KeyCtrl ? coarse_turn : fine_turn));
    return;
  }
  const auto point = [&](glm::vec2 pixel) {
    return grip_ == Grip::center ? point_on_drag_plane(projection, grabbed_.center, pixel)
                                 : point_on_axis(projection, grabbed_.center, int(grip_), pixel);
  };
  const auto from = point(grabbed_at_);
  const auto to = point(mouse);
  if (from && to) editor_.move_by(tidy(*to - *from, pixel_size));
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

void ViewPanel::draw_guides(const Projection& projection, glm::vec2 mouse) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Guides guides{list, projection, origin_};
  if (editor_.figure().caplets().empty()) {
    const char* invitation = "Double-click here to add a first caplet";
    list.AddText(im(glm::floor(origin_ + (size_ - vec(ImGui::CalcTextSize(invitation))) / 2.f)), ink::control,
                 invitation);
  }
  const std::string caption = editor_.resting() ? "Shape at rest" : editor_.animation().name;
  list.AddText(im(glm::floor(origin_ + glm::vec2{em(0.7f), size_.y - em(1.6f)})), ink::control,
               caption.c_str());
  if (show_skeleton) guides.skeleton(editor_.figure(), pose_);
  if (hot_caplet_ && *hot_caplet_ < pose_.spheres.size() && !editor_.is_selected(*hot_caplet_) &&
      drag_ == Drag::none)
    guides.outline(pose_.spheres[*hot_caplet_], faded(IM_COL32_WHITE, 0.8f));
  if (drag_ == Drag::box && dragged_far_) draw_box(list, origin_ + grabbed_at_, origin_ + mouse);
  if (!editor_.active()) return;

  for (const std::size_t index : editor_.selection()) {
    if (index != root_index && (index != editor_.active() || tool != Tool::move))
      guides.outline(pose_.spheres[index], ink::selected);
  }
  const Sphere sphere = selected_sphere();
  guides.path(trail_.points(editor_));
  guides.plumb_line(sphere);
  if (const auto center = projection.to_pixel(sphere.center); errand_ != Errand::none && center && hovered_)
    list.AddLine(im(origin_ + *center), im(origin_ + mouse), ink::selected, em(0.2f));
  Handles{projection, sphere, tool}.draw(list, origin_, hot_grip_);
}

bool ViewPanel::show_switches() {
  const ImVec2 size{em(4.8f), 0};
  const auto toggle = [&](const char* label, bool& on, const char* help) {
    if (lit_button(label, on, ink::accent, size)) on = !on;
    tooltip(help);
  };
  ImGui::SetCursorScreenPos(im(origin_ + glm::floor(glm::vec2{em(0.55f), em(3)})));
  ImGui::BeginGroup();
  if (lit_button("Move", tool == Tool::move, ink::accent, size)) tool = Tool::move;
  tooltip("Arrows that move, and a knob that resizes (W)");
  if (lit_button("Turn", tool == Tool::turn, ink::accent, size)) tool = Tool::turn;
  tooltip("Rings that turn a joint (R)");
  ImGui::Spacing();
  toggle("Reach", editor_.keep_lengths,
         "On: dragging a hand or a foot bends its limb.\nOff: it slides, and the limb stretches (I)");
  toggle("Skeleton", show_skeleton, "Show the joints, and pick those that are hidden (S)");
  toggle("Onion", show_onion_skins, "Show the poses just before, in red, and just after, in green (O)");
  ImGui::EndGroup();
  return ImGui::IsItemHovered();
}

bool ViewPanel::show_tools() {
  const bool caplet = editor_.caplet_active();
  ImGui::SetCursorScreenPos(im(origin_ + std::floor(em(0.55f))));
  ImGui::BeginGroup();
  if (button("Add")) editor_.add_caplet();
  tooltip("Add a caplet (A, or double-click in the view)");
  ImGui::SameLine();
  if (button("Grow", caplet)) editor_.grow_caplet();
  tooltip("Add a child that is linked to the selected caplet (G, or Ctrl+click in the view)");
  ImGui::SameLine();
  ImGui::BeginDisabled(!caplet);
  if (lit_button("Link", errand_ == Errand::link)) start(Errand::link);
  tooltip("Link the selected caplet to the next one that you click (L)");
  ImGui::SameLine();
  if (lit_button("Parent", errand_ == Errand::parent)) start(Errand::parent);
  tooltip("Hang the selection from the next caplet that you click (P)");
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button("Delete", caplet)) editor_.delete_caplets();
  tooltip("Delete the selected caplets (Delete)");
  ImGui::EndGroup();
  const bool over_edit_tools = ImGui::IsItemHovered();

  const ImVec2 size{em(3.5f), 0};
  ImGui::SameLine(std::max(size_.x - 4 * (size.x + ImGui::GetStyle().ItemSpacing.x) - em(0.15f), em(20)));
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
