#include "gallery/model/raster.hpp"

#include <algorithm>

namespace twixt::gallery {
namespace {

// A larger view has pixels small enough to do without smooth edges.
constexpr int most_smoothed_pixels = 700'000;

// A lamp above the viewer's left shoulder, and some light from the sky.
float light_on(Vec3 normal) {
  constexpr Vec3 lamp{-0.42f, 0.64f, 0.64f};
  return 0.42f + 0.08f * normal.y + 0.55f * std::max(dot(normal, lamp), 0.f);
}

app::Pixel lit(Color color, float light) {
  const auto channel = [&](float value, int shift) {
    const float level = value * light;
    return static_cast<app::Pixel>(level > 0 ? std::min(level, 1.f) * 255 : 0) << shift;
  };
  return app::opaque | channel(color.r, 16) | channel(color.g, 8) | channel(color.b, 0);
}

// Twice the signed area.
float area(Vec2 a, Vec2 b, Vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

int clamped(float place, int most) {
  return static_cast<int>(std::clamp(place, 0.f, static_cast<float>(most)));
}

}  // namespace

void Rasterizer::draw(app::Canvas& canvas, const Orbit& camera, std::span<const Primitive> primitives,
                      std::span<const Surface> surfaces) {
  app::Image& image = canvas.image();
  const app::Rect view = camera.view();
  const Vec2 low = canvas.to_pixels({view.x, view.y});
  const Vec2 high = canvas.to_pixels({view.x + view.width, view.y + view.height});
  left_ = clamped(low.x, image.width());
  top_ = clamped(low.y, image.height());
  const app::Size size{clamped(high.x, image.width()) - left_, clamped(high.y, image.height()) - top_};
  density_ = size.width * size.height <= most_smoothed_pixels ? 2 : 1;
  width_ = size.width * density_;
  height_ = size.height * density_;
  samples_.assign(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_), {});
  for (std::size_t i = 0; i < primitives.size(); ++i)
    draw_primitive(canvas, camera, primitives[i], surfaces[i]);
  resolve(image);
}

void Rasterizer::draw_primitive(const app::Canvas& canvas, const Orbit& camera, const Primitive& primitive,
                                const Surface& surface) {
  const Vec2 corner{static_cast<float>(left_), static_cast<float>(top_)};
  seen_.clear();
  places_.clear();
  for (const Vec3 position : surface.positions) {
    std::optional<Vec2>& place =
        places_.emplace_back(camera.project(seen_.emplace_back(camera.point(position))));
    if (place) place = (canvas.to_pixels(*place) - corner) * static_cast<float>(density_);
  }

  for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
    const std::uint32_t* index = &primitive.indices[first];
    if (!places_[index[0]] || !places_[index[1]] || !places_[index[2]]) continue;
    // Both sides are drawn and lit, so a mirrored joint needs no care.
    Vec3 face = unit(cross(seen_[index[1]] - seen_[index[0]], seen_[index[2]] - seen_[index[0]]));
    if (dot(face, seen_[index[0]]) > 0) face = -face;
    std::array<Corner, 3> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 normal = surface.normals.empty() ? face : camera.direction(surface.normals[index[i]]);
      corners[i] = {*places_[index[i]], -1 / seen_[index[i]].z,
                    light_on(dot(normal, face) < 0 ? -normal : normal)};
    }
    fill(corners, primitive.base_color);
  }
}

void Rasterizer::fill(const std::array<Corner, 3>& corners, Color color) {
  const auto& [a, b, c] = corners;
  const float whole = area(a.place, b.place, c.place);
  if (!std::isnormal(whole)) return;
  const auto [x_low, x_high] = std::minmax({a.place.x, b.place.x, c.place.x});
  const auto [y_low, y_high] = std::minmax({a.place.y, b.place.y, c.place.y});
  const int left = clamped(x_low, width_), right = clamped(x_high + 1, width_);
  const int bottom = clamped(y_high + 1, height_);
  const float inverse = 1 / whole;
  // A little overlap, so that rounding leaves no hole along a shared edge.
  constexpr float inside = -1e-4f;
  for (int y = clamped(y_low, height_); y < bottom; ++y) {
    Sample* const row = samples_.data() + static_cast<std::ptrdiff_t>(y) * width_;
    for (int x = left; x < right; ++x) {
      const Vec2 place{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
      const float u = area(place, b.place, c.place) * inverse;
      const float v = area(a.place, place, c.place) * inverse;
      const float w = 1 - u - v;
      if (!(u > inside && v > inside && w > inside)) continue;
      const float nearness = u * a.nearness + v * b.nearness + w * c.nearness;
      if (nearness > row[x].nearness)
        row[x] = {nearness, lit(color, u * a.light + v * b.light + w * c.light)};
    }
  }
}

void Rasterizer::resolve(app::Image& image) const {
  // Red and blue are summed together, as each has room for the other's carry.
  constexpr app::Pixel red_and_blue = 0xff00ff, green = 0xff00;
  const int shift = density_ == 2 ? 2 : 0;
  for (int y = 0; y < height_ / density_; ++y) {
    for (int x = 0; x < width_ / density_; ++x) {
      app::Pixel& pixel = image.at(left_ + x, top_ + y);
      app::Pixel outer = 0, middle = 0;
      for (int row = y * density_; row < (y + 1) * density_; ++row) {
        const Sample* const line = samples_.data() + static_cast<std::ptrdiff_t>(row) * width_;
        for (int at = x * density_; at < (x + 1) * density_; ++at) {
          const app::Pixel color = line[at].nearness > 0 ? line[at].color : pixel;
          outer += color & red_and_blue;
          middle += color & green;
        }
      }
      pixel = app::opaque | (outer >> shift & red_and_blue) | (middle >> shift & green);
    }
  }
}

}  // namespace twixt::gallery
