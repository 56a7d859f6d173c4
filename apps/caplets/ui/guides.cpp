#include "caplets/ui/guides.hpp"

#include "caplets/ui/theme.hpp"

namespace twixt::caplets {
namespace {

constexpr int trail_pieces = 60;
constexpr float joint_radius = 0.25f;  // In ems.

}  // namespace

void Guides::line(glm::vec3 from, glm::vec3 to, ImU32 color, float ems) const {
  const auto a = projection.to_pixel(from);
  const auto b = projection.to_pixel(to);
  if (a && b) list.AddLine(im(origin + *a), im(origin + *b), color, em(ems));
}

void Guides::outline(const Sphere& sphere, ImU32 color) const {
  if (const auto center = projection.to_pixel(sphere.center)) {
    list.AddCircle(im(origin + *center), sphere.radius / projection.pixel_size_at(sphere.center) + 1, color,
                   0, em(0.1f));
  }
}

void Guides::skeleton(const Figure& figure, const Pose& pose) const {
  for (std::size_t i = 0; i < pose.spheres.size(); ++i) {
    const std::size_t parent = figure.at(i).parent;
    line(pose.frame(parent).origin, pose.spheres[i].center,
         faded(ink::well, parent == root_index ? 0.3f : 0.8f), 0.12f);
  }
  for (const Sphere& sphere : pose.spheres) {
    const auto center = projection.to_pixel(sphere.center);
    if (!center) continue;
    fill_diamond(list, origin + *center, em(joint_radius) + 2, ink::well);
    fill_diamond(list, origin + *center, em(joint_radius), IM_COL32_WHITE);
  }
}

void Guides::path(const std::vector<glm::vec3>& points) const {
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (points[i - 1] != points[i]) line(points[i - 1], points[i], faded(ink::accent, 0.7f));
  }
}

void Guides::plumb_line(const Sphere& sphere) const {
  const glm::vec3 foot{sphere.center.x, 0, sphere.center.z};
  const float cross = projection.pixel_size_at(foot) * em(0.6f);
  const ImU32 color = faded(ink::control, 0.4f);
  if (sphere.center.y > sphere.radius) line(sphere.center - glm::vec3{0, sphere.radius, 0}, foot, color);
  for (const glm::vec3 arm : {glm::vec3{cross, 0, 0}, glm::vec3{0, 0, cross}})
    line(foot - arm, foot + arm, color);
}

std::optional<std::size_t> joint_at(const Projection& projection, const Pose& pose, glm::vec2 pixel) {
  std::optional<std::size_t> found;
  float nearest = em(2 * joint_radius);
  for (std::size_t i = 0; i < pose.spheres.size(); ++i) {
    const auto center = projection.to_pixel(pose.spheres[i].center);
    if (!center || glm::distance(*center, pixel) >= nearest) continue;
    nearest = glm::distance(*center, pixel);
    found = i;
  }
  return found;
}

const std::vector<glm::vec3>& Trail::points(const Editor& editor) {
  const Animation* animation = editor.moment().animation;
  const std::tuple now{editor.document().revision(), animation, *editor.active()};
  if (std::exchange(made_for_, now) == now) return points_;
  points_.clear();
  for (int i = 0; animation != nullptr && i <= trail_pieces; ++i) {
    const Moment moment = Moment{animation, animation->length * (double(i) / trail_pieces)}.closing();
    points_.push_back(frame_at(editor.figure(), *editor.active(), moment).origin - to_glm(travel_at(moment)));
  }
  return points_;
}

}  // namespace twixt::caplets
