#include "gallery/model/raster.hpp"

#include <algorithm>

namespace twixt::gallery {
namespace {

// A larger view has pixels small enough to do without smooth edges.
constexpr int most_smoothed_pixels = 700'000;

// A lamp above the viewer's left shoulder, and some light from the sky.
float light_on(Vec3 normal) {
  constexpr Vec3 lamp{-0.42f, 0.64f, 0.64f};
  return 0.42f + 0.08f * normal.y + 0.52f * std::max(dot(normal, lamp), 0.f);
}

// Red and blue are worked on together, as each has room for the other's carry.
constexpr app::Pixel red_and_blue = 0xff00ff, green = 0xff00;

app::Pixel to_pixel(Vec3 color) {
  const auto channel = [](float value) {
    return static_cast<app::Pixel>(static_cast<int>(value > 0 ? std::min(value, 1.f) * 255 : 0));
  };
  return channel(color.x) << 16 | channel(color.y) << 8 | channel(color.z);
}

// Where the edge from a higher point to a lower one crosses a row. Triangles that share the edge get the
// same answer, so no hole opens between them.
float crossing(Vec2 top, Vec2 bottom, float y) {
  return top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
}

// Twice the signed area.
float area(Vec2 a, Vec2 b, Vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

int clamped(float place, int most) {
  return place > 0 ? static_cast<int>(std::min(place, static_cast<float>(most))) : 0;
}

}  // namespace

void Rasterizer::draw(app::Canvas& canvas, const Orbit& camera, std::span<const Primitive> primitives,
                      std::span<const Surface> surfaces, const RasterSettings& settings) {
  app::Image& image = canvas.image();
  const app::Rect view = settings.area.value_or(camera.view());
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
    draw_primitive(canvas, camera, primitives[i], surfaces[i], settings.closed);
  resolve(image);
}

void Rasterizer::draw_primitive(const app::Canvas& canvas, const Orbit& camera, const Primitive& primitive,
                                const Surface& surface, bool closed) {
  const Vec2 corner{static_cast<float>(left_), static_cast<float>(top_)};
  seen_.clear();
  places_.clear();
  for (const Vec3 position : surface.positions) {
    std::optional<Vec2>& place =
        places_.emplace_back(camera.project(seen_.emplace_back(camera.point(position))));
    if (place) place = (canvas.to_pixels(*place) - corner) * static_cast<float>(density_);
  }

  const Vec3 base{primitive.base_color.r, primitive.base_color.g, primitive.base_color.b};
  for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
    const std::uint32_t* index = &primitive.indices[first];
    if (!places_[index[0]] || !places_[index[1]] || !places_[index[2]]) continue;
    if (closed && area(*places_[index[0]], *places_[index[1]], *places_[index[2]]) >= 0) continue;
    // Otherwise both sides are drawn and lit, so a mirrored joint needs no care.
    Vec3 face = unit(cross(seen_[index[1]] - seen_[index[0]], seen_[index[2]] - seen_[index[0]]));
    if (dot(face, seen_[index[0]]) > 0) face = -face;
    std::array<Corner, 3> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 normal = surface.normals.empty() ? face : camera.direction(surface.normals[index[i]]);
      corners[i] = {*places_[index[i]], -1 / seen_[index[i]].z,
                    (primitive.colors.empty() ? base : primitive.colors[index[i]]) *
                        light_on(dot(normal, face) < 0 ? -normal : normal)};
    }
    fill(corners);
  }
}

void Rasterizer::fill(std::array<Corner, 3> corners) {
  std::ranges::sort(corners, {}, [](const Corner& corner) { return corner.place.y; });
  const Corner &a = corners[0], &b = corners[1], &c = corners[2];
  const float whole = area(a.place, b.place, c.place);
  if (!std::isnormal(whole)) return;
  const Vec2 to_b = (b.place - a.place) / whole, to_c = (c.place - a.place) / whole;
  const auto across = [&](auto value) {
    return (b.*value - a.*value) * to_c.y - (c.*value - a.*value) * to_b.y;
  };
  const auto down = [&](auto value) {
    return (c.*value - a.*value) * to_b.x - (b.*value - a.*value) * to_c.x;
  };
  const Vec2 nearing{across(&Corner::nearness), down(&Corner::nearness)};
  const Vec3 color_across = across(&Corner::color), color_down = down(&Corner::color);

  const int bottom = clamped(c.place.y + 0.5f, height_);
  for (int row = clamped(a.place.y + 0.5f, height_); row < bottom; ++row) {
    const float y = static_cast<float>(row) + 0.5f;
    const float long_edge = crossing(a.place, c.place, y);
    const float short_edge = y <= b.place.y ? crossing(a.place, b.place, y) : crossing(b.place, c.place, y);
    const int left = clamped(std::min(long_edge, short_edge) + 0.5f, width_);
    const int right = clamped(std::max(long_edge, short_edge) + 0.5f, width_);
    const Vec2 start = Vec2{static_cast<float>(left) + 0.5f, y} - a.place;
    float nearness = a.nearness + nearing.x * start.x + nearing.y * start.y;
    Vec3 color = a.color + color_across * start.x + color_down * start.y;
    Sample* const line = samples_.data() + static_cast<std::ptrdiff_t>(row) * width_;
    for (int x = left; x < right; ++x, nearness += nearing.x, color += color_across) {
      if (nearness > line[x].nearness) line[x] = {nearness, to_pixel(color)};
    }
  }
}

void Rasterizer::resolve(app::Image& image) const {
  // Without smoothing, the four samples of a pixel are one and the same.
  const int last = density_ - 1;
  const app::Size size{width_ / density_, height_ / density_};
  for (int y = 0; y < size.height; ++y) {
    const Sample* upper = samples_.data() + static_cast<std::ptrdiff_t>(y) * density_ * width_;
    const Sample* lower = upper + static_cast<std::ptrdiff_t>(last) * width_;
    for (int x = 0; x < size.width; ++x, upper += last + 1, lower += last + 1) {
      if (upper[0].nearness + upper[last].nearness + lower[0].nearness + lower[last].nearness == 0) continue;
      app::Pixel& pixel = image.at(left_ + x, top_ + y);
      app::Pixel outer = 0, middle = 0;
      for (const Sample& sample : {upper[0], upper[last], lower[0], lower[last]}) {
        const app::Pixel color = sample.nearness > 0 ? sample.color : pixel;
        outer += color & red_and_blue;
        middle += color & green;
      }
      pixel = app::opaque | (outer / 4 & red_and_blue) | (middle / 4 & green);
    }
  }
}

}  // namespace twixt::gallery
