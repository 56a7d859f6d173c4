#include "asteroids/view/painter.hpp"

#include "asteroids/view/shapes.hpp"

namespace asteroids {
namespace {

using twixt::app::Image;
using twixt::app::Size;

struct StarLayer {
  int count;
  float depth;  // divides Effects::camera_period into whole universes
  float size;
  float opacity;
};
constexpr StarLayer star_layers[] = {{200, 8, 11, 0.5f}, {110, 4, 14, 0.7f}, {60, 2, 18, 0.9f}};
constexpr float star_streak_steps = 1.5f;

struct Cloud {
  Vec2 place;    // in widths and heights of the window
  float radius;  // in its longer sides
  Color color;
};
constexpr Cloud clouds[] = {{{0.18f, 0.2f}, 0.55f, faded(rgb(0x3a2a9c), 0.34f)},
                            {{0.88f, 0.85f}, 0.5f, faded(rgb(0x0b6a8c), 0.3f)},
                            {{0.68f, 0.05f}, 0.32f, faded(rgb(0x8c2a7a), 0.2f)}};

constexpr float rewind_wash = 0.16f;

Vec2 extent_of(Size size) { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }

float scale_of(Size size) {
  return std::min(extent_of(size).x / usual_size.width, extent_of(size).y / usual_size.height);
}

Image make_nebula(Size size) {
  Image image{size};
  Canvas canvas{image};
  canvas.clear(palette::space);
  const Vec2 extent = extent_of(size);
  for (const Cloud& cloud : clouds) {
    canvas.glow({cloud.place.x * extent.x, cloud.place.y * extent.y},
                cloud.radius * std::max(extent.x, extent.y), cloud.color);
  }
  return image;
}

// Sets the canvas up for the HUD and the screens, and gives the corner of the window.
Vec2 fit_usual_size(Canvas& canvas, Size size) {
  const Vec2 half = extent_of(size) * 0.5f;
  const float scale = scale_of(size);
  canvas.translate(half);
  canvas.scale(scale);
  return half * (1 / scale);
}

void wash(Canvas& canvas, Color color, float opacity) {
  if (opacity > 0) canvas.clear(faded(color, opacity));
}

float rewind_left(std::size_t steps) {
  return std::min(static_cast<float>(steps) / Session::five_seconds, 1.f);
}

}  // namespace

Vec2 layout_place(Vec2 pixel, Size size) { return (pixel - extent_of(size) * 0.5f) * (1 / scale_of(size)); }

Painter::Painter() {
  Random random;
  for (const StarLayer& layer : star_layers) {
    for (int i = 0; i < layer.count; ++i) {
      const Color tint = twixt::mix(palette::large_rock, palette::white, random.between(0, 1));
      stars_.push_back(
          {random.place(), layer.depth, layer.size, faded(tint, layer.opacity * random.between(0.5f, 1))});
    }
  }
}

void Painter::draw_stars(Canvas& canvas, const Frame& frame) const {
  for (const Star& star : stars_) {
    const Vec2 place = offset(wrapped(frame.camera * (1 / star.depth)), star.place);
    if (!frame.sees(place, star.size)) continue;
    const Vec2 streak = frame.effects.camera_move * (star_streak_steps / star.depth);
    if (length(streak) > star.size) {
      canvas.line(place - streak * 0.5f, place + streak * 0.5f, star.color, star.size * 0.8f);
    } else {
      canvas.fill_rect({place.x - star.size / 2, place.y - star.size / 2, star.size, star.size}, star.color);
    }
  }
}

void Painter::paint_space(const Frame& frame, Size size) {
  if (nebula_.size() != size) nebula_ = make_nebula(size);
  image_ = nebula_;
  Canvas canvas{image_};
  canvas.translate(extent_of(size) * 0.5f);
  canvas.scale(frame.pixels_per_unit);
  draw_stars(canvas, frame);
  draw_flyers(canvas, frame);
  draw_bursts(canvas, frame);
  wash(canvas, palette::danger, frame.look.flash);
}

const Image& Painter::paint(const Session& session, Size size) {
  const Frame frame{session, 1, size};
  paint_space(frame, size);
  Canvas canvas{image_};
  draw_hud(canvas, frame, fit_usual_size(canvas, size), 0,
           rewind_left(static_cast<std::size_t>(session.steps())));
  draw_banner(canvas, frame);
  return image_;
}

const Image& Painter::paint(const Arcade& arcade, Size size) {
  const Frame frame{arcade.session(), arcade.blend(), size};
  paint_space(frame, size);
  Canvas canvas{image_};
  const Vec2 corner = fit_usual_size(canvas, size);
  wash(canvas, palette::rewind, rewind_wash * arcade.rewind_tint());
  wash(canvas, palette::space, std::max(arcade.menus().dim(), arcade.curtain()));
  if (!arcade.in_demo()) {
    draw_hud(canvas, frame, corner, arcade.scores().table().best(),
             rewind_left(arcade.session().steps_to_rewind()));
    draw_banner(canvas, frame, 1 - arcade.menus().panel(Screen::paused).opacity);
  }
  draw_screens(canvas, arcade, corner);
  return image_;
}

}  // namespace asteroids
