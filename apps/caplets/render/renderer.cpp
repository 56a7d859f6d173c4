#include "caplets/render/renderer.hpp"

#include <algorithm>
#include <atomic>
#include <glm/common.hpp>
#include <span>
#include <thread>

namespace twixt::caplets {
namespace {

constexpr int tile_side = 8;
constexpr std::uint32_t no_solid = ~0U;
constexpr std::uint32_t buried_flag = 1U << 31U;
constexpr float buried_opacity = 0.22f;
constexpr unsigned max_threads = 8;

/// The eight-rooks pattern, in sixteenths of a pixel from its corner.
constexpr std::array<glm::vec2, 8> edge_samples{
    {{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}}};
constexpr float edge_sample_unit = 1.f / 16;

/// Each row of tiles goes to one thread, from the top down.
template <class Work>
void for_each_row(int rows, const Work& work) {
  std::atomic<int> next{0};
  const auto take_bands = [&] {
    for (int top = 0; (top = next.fetch_add(tile_side)) < rows;) {
      for (int y = top; y < std::min(top + tile_side, rows); ++y) work(y);
    }
  };
  static const unsigned threads = std::min(std::thread::hardware_concurrency(), max_threads);
  std::vector<std::jthread> helpers;
  for (unsigned i = 1; i < threads; ++i) helpers.emplace_back(take_bands);
  take_bands();
}

/// All four bytes.
app::Pixel mixed(app::Pixel from, app::Pixel to, float part) {
  app::Pixel result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const float level = glm::mix(float(from >> shift & 0xffU), float(to >> shift & 0xffU), part);
    result |= app::Pixel(std::lround(level)) << shift;
  }
  return result;
}

struct Box {
  glm::vec2 low;
  glm::vec2 high;
};

/// The pixels that a sphere may cover: those of the cube round it.
Box box_round(const Projection& projection, glm::vec3 center, float radius) {
  const glm::vec3 view = projection.to_view(center);
  if (view.z <= radius) return {{0, 0}, projection.center * 2.f};
  const glm::vec2 side{view.x, -view.y};
  const float near_scale = projection.focal_length / (view.z - radius);
  const float far_scale = projection.focal_length / (view.z + radius);
  return {projection.center + glm::min((side - radius) * near_scale, (side - radius) * far_scale),
          projection.center + glm::max((side + radius) * near_scale, (side + radius) * far_scale)};
}

/// Of the segment `from + span * [0, 1]`, takes the part within `reach` of the line from the origin along
/// `direction`, and gives the least distance that it has along that line, or `no_hit` if there is no such
/// part.
float nearest_within_reach(glm::vec3 from, glm::vec3 span, glm::vec3 direction, float reach) {
  const float from_depth = glm::dot(from, direction);
  const float span_depth = glm::dot(span, direction);
  const glm::vec3 from_across = from - direction * from_depth;
  const glm::vec3 span_across = span - direction * span_depth;
  const float squared = glm::dot(span_across, span_across);
  const float closest = squared > 0 ? -glm::dot(from_across, span_across) / squared : 0;
  const glm::vec3 gap = from_across + span_across * closest;
  const float room = reach * reach - glm::dot(gap, gap);
  if (room < 0) return no_hit;
  const float half = squared > 0 ? std::sqrt(room / squared) : 1;
  const float first = std::max(closest - half, 0.f);
  const float last = std::min(closest + half, 1.f);
  return first <= last ? from_depth + span_depth * (span_depth > 0 ? first : last) : no_hit;
}

}  // namespace

void Renderer::draw(const Pose& pose, const Camera& camera, app::Image& image, Buried buried) {
  if (image.pixels().empty()) return;
  const Projection projection{camera, {image.width(), image.height()}};
  buried_ = buried;
  solids_ = solids_of(pose);
  shading_.prepare(pose, solids_, camera);
  find_footprints(projection, image.size());
  seen_.resize(image.pixels().size());
  if (backdrop_camera_ != camera || backdrop_.size() != image.size()) backdrop_camera_.reset();
  backdrop_.resize(image.size());
  for_each_row(image.height(), [&](int y) {
    if (y % tile_side == 0) fill_tiles(projection, y / tile_side);
    draw_row(projection, y, image);
  });
  backdrop_camera_ = camera;
  for_each_row(image.height(), [&](int y) { smooth_row(projection, y, image); });
}

void Renderer::draw_cutout(const Pose& pose, const Camera& camera, app::Image& image) {
  const Projection projection{camera, {image.width(), image.height()}};
  solids_ = solids_of(pose);
  shading_.prepare(pose, solids_, camera);
  find_footprints(projection, image.size());
  for_each_row(image.height(), [&](int y) {
    if (y % tile_side == 0) fill_tiles(projection, y / tile_side);
    for (int x = 0; x < image.width(); ++x) image.at(x, y) = cutout_pixel(projection, x, y);
  });
}

app::Pixel Renderer::cutout_pixel(const Projection& projection, int x, int y) const {
  if (tile_at(x, y).empty()) return 0;
  glm::vec3 sum{0};
  unsigned hits = 0;
  for (const glm::vec2 offset : edge_samples) {
    const Ray ray = projection.ray(glm::vec2{x, y} + offset * edge_sample_unit);
    const Hit hit = trace(tile_at(x, y), ray, {});
    if (hit.solid == no_solid) continue;
    sum += color_of(hit, ray, {}, 0);
    ++hits;
  }
  if (hits == 0) return 0;
  const app::Pixel solid = shading_.to_pixel(sum / float(hits));
  return mixed(0, solid, float(hits) / edge_samples.size());
}

void Renderer::add_ghost(const Pose& pose, const Camera& camera, app::Image& image, Color color) {
  const Projection projection{camera, {image.width(), image.height()}};
  const app::Pixel tint =
      shading_.to_pixel(glm::vec3{color.r, color.g, color.b} * glm::vec3{color.r, color.g, color.b});
  solids_ = solids_of(pose);
  find_footprints(projection, image.size());
  for_each_row(image.height(), [&](int y) {
    if (y % tile_side == 0) fill_tiles(projection, y / tile_side);
    for (int x = 0; x < image.width(); ++x) {
      const Tile& tile = tile_at(x, y);
      if (tile.empty() || seen_[std::size_t(y) * std::size_t(image.width()) + std::size_t(x)] != no_solid)
        continue;
      if (trace(tile, projection.ray(glm::vec2{x, y} + 0.5f), {}).solid != no_solid)
        image.at(x, y) = mixed(image.at(x, y), tint, color.a);
    }
  });
}

void Renderer::find_footprints(const Projection& projection, app::Size size) {
  const glm::ivec2 count = (glm::ivec2{size.width, size.height} + tile_side - 1) / tile_side;
  tiles_across_ = count.x;
  tiles_.resize(std::size_t(count.x) * std::size_t(count.y));

  // At least the angle from a tile's middle to its corners.
  const float tile_angle = 0.75f * tile_side / projection.focal_length;
  const auto tile_of = [&](glm::vec2 pixel) {
    return glm::ivec2{glm::clamp(glm::floor(pixel / float(tile_side)), glm::vec2{-1}, glm::vec2{count})};
  };
  footprints_.clear();
  for (const Solid& solid : solids_) {
    const glm::vec3 end = solid.center_at(solid.length);
    const Box a = box_round(projection, solid.start, solid.radius);
    const Box b = box_round(projection, end, solid.radius_at(solid.length));
    const float widest = std::max(solid.radius, solid.radius_at(solid.length));
    const float farthest =
        std::max(glm::distance(projection.eye, solid.start), glm::distance(projection.eye, end)) + widest;
    footprints_.push_back({glm::max(tile_of(glm::min(a.low, b.low)), 0),
                           glm::min(tile_of(glm::max(a.high, b.high)), count - 1), widest,
                           widest + farthest * tile_angle});
  }
}

void Renderer::fill_tiles(const Projection& projection, int row) {
  const std::span<Tile> tiles =
      std::span{tiles_}.subspan(std::size_t(row) * std::size_t(tiles_across_), std::size_t(tiles_across_));
  std::vector<glm::vec3> directions;
  for (Tile& tile : tiles) {
    tile.clear();
    directions.push_back(
        projection.ray((glm::vec2{directions.size(), row} + 0.5f) * float(tile_side)).direction);
  }
  for (std::uint32_t i = 0; i < solids_.size(); ++i) {
    const Footprint& footprint = footprints_[i];
    if (row < footprint.first.y || row > footprint.last.y) continue;
    const glm::vec3 from = solids_[i].start - projection.eye;
    const glm::vec3 span = solids_[i].axis * solids_[i].length;
    for (int x = footprint.first.x; x <= footprint.last.x; ++x) {
      const float depth = nearest_within_reach(from, span, directions[std::size_t(x)], footprint.reach);
      if (depth < no_hit) tiles[std::size_t(x)].push_back({depth - footprint.widest, i});
    }
  }
  for (Tile& tile : tiles) std::ranges::sort(tile, {}, &Candidate::nearest);
}

const Renderer::Tile& Renderer::tile_at(int x, int y) const {
  return tiles_[std::size_t(y / tile_side) * std::size_t(tiles_across_) + std::size_t(x / tile_side)];
}

inline Renderer::Hit Renderer::trace(const Tile& tile, const Ray& ray, const Shading::Row& row) const {
  Hit hit{no_hit, no_solid};
  for (const Candidate& candidate : tile) {
    if (candidate.nearest > hit.distance) break;
    if (const float distance = solids_[candidate.solid].hit(ray); distance < hit.distance)
      hit = {distance, candidate.solid};
  }
  if (hit.solid != no_solid && row.on_ground && ray.at(hit.distance).y < 0) {
    hit.solid = buried_ == Buried::hidden ? no_solid : hit.solid | buried_flag;
  }
  return hit;
}

glm::vec3 Renderer::color_of(Hit hit, const Ray& ray, const Shading::Row& row, float x) const {
  const auto backdrop = [&] { return shading_.backdrop(row, x) * shading_.daylight(row, x).tint(); };
  if (hit.solid == no_solid) return backdrop();
  const std::uint32_t index = hit.solid & ~buried_flag;
  const glm::vec3 color = glm::min(shading_.surface(solids_[index], index, ray, hit.distance), 1.f);
  return index == hit.solid ? color : glm::mix(backdrop(), color, buried_opacity);
}

void Renderer::draw_row(const Projection& projection, int y, app::Image& image) {
  const float middle = float(y) + 0.5f;
  const Shading::Row row = shading_.row(projection, middle);
  const int width = image.width();
  const auto from_middle = [offset = 0.5f - projection.center.x](int x) { return float(x) + offset; };
  std::uint32_t* seen = &seen_[std::size_t(y) * std::size_t(width)];
  app::Pixel* pixels = &image.at(0, y);
  app::Pixel* backdrop = &backdrop_.at(0, y);
  if (!backdrop_camera_) {
    for (int x = 0; x < width; ++x) backdrop[x] = shading_.to_pixel(shading_.backdrop(row, from_middle(x)));
  }
  std::copy_n(backdrop, width, pixels);
  std::fill_n(seen, width, no_solid);

  for (int left = 0; left < width; left += tile_side) {
    const Tile& tile = tile_at(left, y);
    if (tile.empty() && !row.on_ground) continue;
    for (int x = left; x < std::min(left + tile_side, width); ++x) {
      if (!tile.empty()) {
        const Ray ray = projection.ray({float(x) + 0.5f, middle});
        if (const Hit hit = trace(tile, ray, row); hit.solid != no_solid) {
          seen[x] = hit.solid;
          pixels[x] = shading_.to_pixel(color_of(hit, ray, row, from_middle(x)));
          continue;
        }
      }
      if (const Shading::Daylight light = shading_.daylight(row, from_middle(x)); !light.full()) {
        pixels[x] = shading_.to_pixel(shading_.backdrop(row, from_middle(x)) * light.tint());
      }
    }
  }
}

bool Renderer::is_edge(std::uint32_t one, std::uint32_t other) const {
  if (one == other) return false;
  const auto [first, second] = std::minmax(one, other);
  if (second >= solids_.size()) return true;
  // Spheres come first, and run smoothly into their own cones.
  return solids_[first].length > 0 || !solids_[second].ends.touches(first);
}

glm::vec3 Renderer::smooth_pixel(const Projection& projection, const Shading::Row& row, int x, int y) const {
  // Each solid in the pixel is shaded once, however many rays meet it.
  std::array<std::uint32_t, edge_samples.size()> solids{};
  std::array<glm::vec3, edge_samples.size()> colors{};
  std::size_t count = 0;
  glm::vec3 sum{0};
  for (const glm::vec2 offset : edge_samples) {
    const glm::vec2 pixel = glm::vec2{x, y} + offset * edge_sample_unit;
    const Ray ray = projection.ray(pixel);
    const Hit hit = trace(tile_at(x, y), ray, row);
    std::size_t known = 0;
    while (known < count && solids[known] != hit.solid) ++known;
    if (known == count) {
      solids[count] = hit.solid;
      colors[count++] = color_of(hit, ray, row, pixel.x - projection.center.x);
    }
    sum += colors[known];
  }
  return sum / float(edge_samples.size());
}

void Renderer::smooth_row(const Projection& projection, int y, app::Image& image) const {
  const int width = image.width();
  const auto seen_row = [&](int at) {
    return &seen_[std::size_t(std::clamp(at, 0, image.height() - 1)) * std::size_t(width)];
  };
  const std::uint32_t* above = seen_row(y - 1);
  const std::uint32_t* seen = seen_row(y);
  const std::uint32_t* below = seen_row(y + 1);
  const Shading::Row row = shading_.row(projection, float(y) + 0.5f);
  for (int left = 0; left < width; left += tile_side) {
    if (tile_at(left, y).empty()) continue;
    for (int x = left; x < std::min(left + tile_side, width); ++x) {
      const std::uint32_t here = seen[x];
      if (is_edge(here, above[x]) || is_edge(here, below[x]) || is_edge(here, seen[std::max(x - 1, 0)]) ||
          is_edge(here, seen[std::min(x + 1, width - 1)])) {
        image.at(x, y) = shading_.to_pixel(smooth_pixel(projection, row, x, y));
      }
    }
  }
}

}  // namespace twixt::caplets
