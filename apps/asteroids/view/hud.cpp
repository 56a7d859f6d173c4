#include "asteroids/view/hud.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include "asteroids/view/lettering.hpp"
#include "asteroids/view/shapes.hpp"

namespace asteroids {
namespace {

constexpr float margin = 28;
constexpr float radar_side = 116;
constexpr float gauge_width = 120;
constexpr float life_scale = 0.07f;
constexpr float life_spacing = 25;
constexpr float pointer_range = 1'600;  // how far out of sight something may be and have a large pointer

void draw_lives(Canvas& canvas, const Frame& frame, Vec2 first) {
  for (int i = 0; i < frame.world.lives; ++i) {
    const Canvas::Saved saved = canvas.save();
    canvas.translate(first + Vec2{static_cast<float>(i) * life_spacing, 0});
    canvas.rotate(-std::numbers::pi_v<float> / 2);
    canvas.scale(life_scale * (i + 1 == frame.world.lives ? frame.look.lives_size : 1));
    draw_hull(canvas);
  }
}

void draw_gauge(Canvas& canvas, Vec2 at, std::string_view label, float level, Color color) {
  write(canvas, at, label, {.height = 9, .color = palette::quiet, .align = Align::left});
  canvas.fill_rect({at.x, at.y + 11, gauge_width, 4}, faded(palette::quiet, 0.25f));
  canvas.fill_rect({at.x, at.y + 11, gauge_width * level, 4}, faded(color, level < 1 ? 0.55f : 1));
}

void draw_radar(Canvas& canvas, const Frame& frame, Vec2 centre) {
  constexpr float scale = radar_side / tuning::universe_size;
  const auto around = [&](Vec2 half) {
    return twixt::app::Rect{centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y};
  };
  const twixt::app::Rect whole = around({radar_side / 2, radar_side / 2});
  canvas.fill_rect(whole, faded(palette::space, 0.55f));
  canvas.fill_rect(around(frame.half_view * scale), faded(palette::quiet, 0.1f));
  canvas.stroke_rect(whole, faded(palette::quiet, 0.45f), 1);
  for (const Flyer& flyer : frame.world.flyers) {
    if (flyer.points == 0 && flyer.kind != Kind::ship) continue;
    canvas.fill_circle(centre + frame.from_camera(frame.position_of(flyer)) * scale,
                       1.2f + std::max(flyer.kill_radius, tuning::ship::kill_radius) * scale / 2,
                       color_of(flyer.kind));
  }
}

void draw_pointers(Canvas& canvas, const Frame& frame, Vec2 corner) {
  constexpr float inset = 6;
  constexpr std::array<Vec2, 4> arrow{{{0, 0}, {-22, 12}, {-16, 0}, {-22, -12}}};
  const float scale = corner.x / frame.half_view.x;
  for (const Flyer& flyer : frame.world.flyers) {
    const Vec2 place = frame.from_camera(frame.position_of(flyer));
    if (flyer.points == 0 || frame.sees(place, flyer.kill_radius)) continue;
    const Vec2 edge{std::clamp(place.x, -frame.half_view.x, frame.half_view.x),
                    std::clamp(place.y, -frame.half_view.y, frame.half_view.y)};
    const Vec2 beyond = place - edge;
    const Canvas::Saved saved = canvas.save();
    canvas.translate(edge * scale);
    canvas.rotate(std::atan2(beyond.y, beyond.x));
    canvas.translate({-inset, 0});
    canvas.scale(twixt::mix(1.15f, 0.7f, std::min(length(beyond) / pointer_range, 1.f)));
    canvas.stroke_polygon(arrow, faded(color_of(flyer.kind), 0.25f), 7);
    canvas.fill_polygon(arrow, color_of(flyer.kind));
  }
}

}  // namespace

void draw_hud(Canvas& canvas, const Frame& frame, Vec2 corner, int best_score, float rewind_left) {
  const World& world = frame.world;
  const Vec2 inner = corner - Vec2{margin, margin};
  draw_pointers(canvas, frame, corner);

  const auto score = static_cast<int>(std::lround(frame.look.score));
  write(canvas, {-inner.x, 14 - inner.y}, std::to_string(score),
        {.height = 28 * frame.look.score_size, .align = Align::left, .glow = true});
  draw_lives(canvas, frame, {9 - inner.x, 60 - inner.y});
  write(canvas, {inner.x, 8 - inner.y}, "WAVE " + std::to_string(world.wave),
        {.height = 16, .align = Align::right});
  if (best_score > 0) {
    write(
        canvas, {inner.x, 36 - inner.y}, "BEST " + std::to_string(std::max(best_score, score)),
        {.height = 11, .color = score > best_score ? palette::gold : palette::quiet, .align = Align::right});
  }

  const twixt::Tween<float> charge{0, 1, {tuning::hyperspace::recharge}};
  const Time since_jump = frame.now() - world.hyperspace_ready + tuning::hyperspace::recharge;
  draw_gauge(canvas, {-inner.x, inner.y - 50}, "HYPERSPACE", charge.at(since_jump), palette::ship);
  draw_gauge(canvas, {-inner.x, inner.y - 15}, "REWIND", rewind_left, palette::gold);
  draw_radar(canvas, frame, inner - Vec2{radar_side / 2, radar_side / 2});
}

void draw_banner(Canvas& canvas, const Frame& frame, float opacity) {
  const Look& look = frame.look;
  const std::string wave = "WAVE " + std::to_string(frame.effects.banner_wave);
  const auto show = [&](std::string_view text, float height, Color color) {
    write(canvas, {0, twixt::mix(-150.f, -210.f, look.banner_rise)}, text,
          {.height = height,
           .color = faded(color, look.banner_opacity * opacity),
           .spacing = look.banner_spread,
           .glow = true});
  };
  switch (frame.effects.banner) {
    case Banner::wave: show(wave, 52, palette::white); break;
    case Banner::cleared: show(wave + " CLEARED", 36, palette::gold); break;
    case Banner::game_over: show("GAME OVER", 64, palette::danger); break;
  }
}

}  // namespace asteroids
