#include "gallery/model/model_view.hpp"

#include <limits>
#include <utility>

#include "gallery/theme.hpp"

namespace twixt::gallery {
namespace {

// The joints of the skins. In a model with no skin, every node counts.
std::vector<bool> find_bones(const io::Model& model) {
  std::vector<bool> is_bone(model.skeleton.size(), model.skins.empty());
  for (const rig::Skin& skin : model.skins) {
    for (const int joint : skin.joints) is_bone[static_cast<std::size_t>(joint)] = true;
  }
  return is_bone;
}

}  // namespace

ModelView::ModelView(std::shared_ptr<const ModelFile> file, const rig::Animation* animation, Rect area)
    : file_{std::move(file)},
      bounds_{measure(*file_, animation)},
      camera_{area, bounds_.center, bounds_.radius},
      is_bone_{find_bones(file_->model)} {}

ModelView::Bounds ModelView::measure(const ModelFile& file, const rig::Animation* animation) {
  constexpr float vast = std::numeric_limits<float>::max();
  Vec3 low{vast, vast, vast}, high = -low;
  const auto include = [&](Vec3 p) {
    if (!std::isfinite(dot(p, p))) return;
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  };
  constexpr int moments = 8;
  rig::Pose pose{file.model.skeleton};
  PosedModel posed;
  for (int moment = 0; moment <= (animation ? moments : 0); ++moment) {
    if (moment > 0) rig::sample(*animation, animation->length() * moment / moments, pose);
    posed.set(file, pose);
    for (const Surface& surface : posed.surfaces()) std::ranges::for_each(surface.positions, include);
    if (!file.primitives.empty()) continue;
    for (const rig::Mat4& matrix : posed.matrices()) include(origin_of(matrix));
  }
  if (low.x > high.x) return {{}, 1, 0};
  const Vec3 size = high - low;
  // Room for a jump or a raised arm.
  const float radius = std::max(0.66f * size.y, 0.48f * length({size.x, size.y * 0.5f, size.z}));
  return {(low + high) / 2, std::isnormal(radius) ? radius : 1, low.y};
}

void ModelView::draw_line(Canvas& canvas, Vec3 from, Vec3 to, Color color, float width) const {
  const std::optional<Vec2> a = camera_.project(camera_.point(from));
  const std::optional<Vec2> b = camera_.project(camera_.point(to));
  if (a && b) canvas.line(*a, *b, color, width);
}

void ModelView::draw_floor(Canvas& canvas) const {
  constexpr int half_count = 4;
  const Vec3 middle{bounds_.center.x, bounds_.floor, bounds_.center.z};
  const Vec3 x{bounds_.radius, 0, 0}, z{0, 0, bounds_.radius};
  for (int i = -half_count; i <= half_count; ++i) {
    const float part = fraction(i, half_count);
    draw_line(canvas, middle + x * part - z, middle + x * part + z, theme::raised, 1);
    draw_line(canvas, middle + z * part - x, middle + z * part + x, theme::raised, 1);
  }
}

void ModelView::draw_skeleton(Canvas& canvas) const {
  const std::span<const rig::Joint> joints = file_->model.skeleton.joints();
  const auto place = [&](std::size_t joint) { return origin_of(posed_.matrices()[joint]); };
  for (const auto& [color, width] :
       {std::pair{faded(theme::backdrop, 0.7f), 3.5f}, std::pair{theme::sky, 1.5f}}) {
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
      if (!is_bone_[joint]) continue;
      const auto parent = static_cast<std::size_t>(joints[joint].parent);
      if (joints[joint].parent >= 0 && is_bone_[parent])
        draw_line(canvas, place(parent), place(joint), color, width);
      if (const std::optional<Vec2> at = camera_.project(camera_.point(place(joint))))
        canvas.fill_circle(*at, 1.5f + width / 2, color);
    }
  }
}

void ModelView::draw(Canvas& canvas, const rig::Pose& pose, bool mesh, bool skeleton) const {
  posed_.set(*file_, pose);
  const auto saved = canvas.save();
  canvas.clip(camera_.view());
  draw_floor(canvas);
  if (mesh) rasterizer_.draw(canvas, camera_, file_->primitives, posed_.surfaces());
  if (skeleton) draw_skeleton(canvas);
}

}  // namespace twixt::gallery
