#include "caplets/export/sprite_sheet.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "caplets/render/renderer.hpp"
#include "common/png.hpp"

namespace twixt::caplets {
namespace {

using Json = nlohmann::ordered_json;

/// The largest texture that graphics cards commonly take.
constexpr int longest_side = 16'384;
constexpr int sheet_version = 1;

/// Frames divide an animation evenly.
int steps_of(const Animation& animation, double fps) {
  return int(std::max(std::round(animation.length.seconds() * fps), 1.0));
}

/// One that plays once also has a frame for its end.
int frames_of(const Animation& animation, double fps) {
  return steps_of(animation, fps) + (animation.wrap == Wrap::loop ? 0 : 1);
}

Json rectangle(int x, int y, app::Size size) {
  return {{"x", x}, {"y", y}, {"w", size.width}, {"h", size.height}};
}

}  // namespace

Result<SpriteSheet> make_sprite_sheet(const Figure& figure, const std::vector<const Animation*>& animations,
                                      const SheetSettings& settings,
                                      const std::function<bool(double)>& progress) try {
  const app::Size size = settings.frame_size;
  int total = 0;
  for (const Animation* animation : animations) total += frames_of(*animation, settings.fps);
  const int columns = std::clamp(int(std::ceil(std::sqrt(double(total) * size.height / size.width))), 1,
                                 std::clamp(longest_side / size.width, 1, total));
  const int rows = (total - 1) / columns + 1;
  if (rows > longest_side / size.height) {
    return Error{std::to_string(total) + " frames of this size do not fit a sheet of " +
                 std::to_string(longest_side) +
                 " pixels a side; make them smaller or fewer, or choose one animation"};
  }

  const Projection projection{settings.camera, {size.width, size.height}};
  const glm::vec2 pivot = projection.to_pixel({}).value_or(projection.center) / (2.f * projection.center);
  app::Image sheet{{columns * size.width, rows * size.height}, 0};
  app::Image image{size};
  Renderer renderer;
  Json frames;
  Json tags;
  for (const Animation* animation : animations) {
    const int steps = steps_of(*animation, settings.fps);
    const auto millisecond = [&](int step) {
      return std::lround(animation->length.seconds() * 1000 * step / steps);
    };
    const int first = int(frames.size());
    for (int step = 0; step < frames_of(*animation, settings.fps); ++step) {
      if (!progress(double(first + step) / total)) return Error{"the export was cancelled"};
      renderer.draw_cutout(shown_pose(figure, {animation, animation->length * (double(step) / steps), true}),
                           settings.camera, image);
      const int left = (first + step) % columns * size.width;
      const int top = (first + step) / columns * size.height;
      for (int y = 0; y < size.height; ++y)
        std::copy_n(&image.at(0, y), size.width, &sheet.at(left, top + y));
      frames.push_back({{"filename", animation->name + "_" + std::to_string(step)},
                        {"frame", rectangle(left, top, size)},
                        {"rotated", false},
                        {"trimmed", false},
                        {"spriteSourceSize", rectangle(0, 0, size)},
                        {"sourceSize", {{"w", size.width}, {"h", size.height}}},
                        {"pivot", {{"x", pivot.x}, {"y", pivot.y}}},
                        {"duration", millisecond(step + 1) - millisecond(step)}});
    }
    tags.push_back(
        {{"name", animation->name}, {"from", first}, {"to", frames.size() - 1}, {"direction", "forward"}});
    if (animation->wrap != Wrap::loop) tags.back()["repeat"] = "1";
  }
  const Json meta{{"app", "Twixt Caplets"},
                  {"version", std::to_string(sheet_version)},
                  {"image", settings.image_name},
                  {"format", "RGBA8888"},
                  {"size", {{"w", sheet.width()}, {"h", sheet.height()}}},
                  {"scale", "1"},
                  {"frameTags", tags}};
  return SpriteSheet{app::encode_png(sheet, app::Alpha::premultiplied),
                     Json{{"frames", frames}, {"meta", meta}}.dump(1) + "\n"};
} catch (const Json::exception&) {
  return Error{"a name is not valid UTF-8"};
}

}  // namespace twixt::caplets
