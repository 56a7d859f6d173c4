#include "common/canvas.hpp"

#include <cairo.h>
#include <twixt/detail/utf8.hpp>

#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>

namespace twixt::app {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

// Cairo stops drawing for good after one matrix without an inverse, or one font that FreeType refuses.
constexpr double min_scale = 1e-6;
constexpr double max_scale = 1e6;
constexpr double min_font_pixels = 0.5;
constexpr double max_font_pixels = 4096;
// Cairo's coordinates are 24.8 fixed point.
constexpr float max_radius = 1 << 22;

bool is_finite(Vec2 p) { return std::isfinite(p.x) && std::isfinite(p.y); }

double present_scale(cairo_t* cairo) {
  double x = 1, y = 0;
  cairo_user_to_device_distance(cairo, &x, &y);
  return std::hypot(x, y);
}

void set_color(cairo_t* cairo, Color c) { cairo_set_source_rgba(cairo, c.r, c.g, c.b, c.a); }

// The length of the character that `text` starts with, or 0 if cairo would refuse it.
std::size_t character_length(std::string_view text) {
  const auto [code, size, valid] = detail::first_character(text);
  const bool noncharacter = (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
  return !valid || code == 0 || noncharacter ? 0 : size;
}

std::string drawable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    result += length == 0 ? "\xef\xbf\xbd" : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

double advance(cairo_t* cairo, const std::string& text) {
  cairo_text_extents_t extents{};
  cairo_text_extents(cairo, text.c_str(), &extents);
  return extents.x_advance;
}

}  // namespace

Canvas::Canvas(Image& image) : image_{image} {
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(image.pixels().data()), CAIRO_FORMAT_RGB24, image.width(),
      image.height(), image.width() * static_cast<int>(sizeof(Pixel)));
  cairo_ = cairo_create(surface);
  cairo_surface_destroy(surface);
  if (const cairo_status_t status = cairo_status(cairo_); status != CAIRO_STATUS_SUCCESS) {
    cairo_destroy(cairo_);
    throw std::runtime_error(std::string{"cannot draw the image: "} + cairo_status_to_string(status));
  }
  cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);

  // Without hinting, text keeps its proportions at every scale.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(cairo_, options);
  cairo_font_options_destroy(options);
}

Canvas::~Canvas() { cairo_destroy(cairo_); }

Canvas::Saved::Saved(Canvas& canvas) : canvas_{canvas} { cairo_save(canvas_.cairo_); }

Canvas::Saved::~Saved() { cairo_restore(canvas_.cairo_); }

void Canvas::hide_everything() {
  cairo_new_path(cairo_);
  cairo_clip(cairo_);
}

void Canvas::translate(Vec2 offset) {
  if (!is_finite(offset)) return hide_everything();
  cairo_translate(cairo_, offset.x, offset.y);
}

void Canvas::rotate(float radians) {
  if (!std::isfinite(radians)) return hide_everything();
  cairo_rotate(cairo_, radians);
}

void Canvas::scale(float factor) {
  const double result = std::abs(factor) * present_scale(cairo_);
  const bool usable = result >= min_scale && result <= max_scale;
  if (!usable) return hide_everything();
  cairo_scale(cairo_, factor, factor);
}

void Canvas::clip(Rect rect) {
  if (!trace(rect, 0)) return hide_everything();
  cairo_clip(cairo_);
}

Vec2 Canvas::to_pixels(Vec2 point) const {
  double x = point.x, y = point.y;
  cairo_user_to_device(cairo_, &x, &y);
  return {static_cast<float>(x), static_cast<float>(y)};
}

bool Canvas::trace(std::span<const Vec2> points) {
  if (points.empty() || !std::ranges::all_of(points, is_finite)) return false;
  for (const Vec2 p : points) cairo_line_to(cairo_, p.x, p.y);
  return true;
}

bool Canvas::trace(Rect rect, float corner_radius) {
  const Vec2 end{rect.x + rect.width, rect.y + rect.height};
  if (!is_finite(end) || rect.width <= 0 || rect.height <= 0) return false;
  const float r = std::min({corner_radius, rect.width / 2, rect.height / 2, max_radius});
  if (r > 0) {
    cairo_arc(cairo_, end.x - r, end.y - r, r, 0, quarter_turn);
    cairo_arc(cairo_, rect.x + r, end.y - r, r, quarter_turn, 2 * quarter_turn);
    cairo_arc(cairo_, rect.x + r, rect.y + r, r, 2 * quarter_turn, 3 * quarter_turn);
    cairo_arc(cairo_, end.x - r, rect.y + r, r, 3 * quarter_turn, 4 * quarter_turn);
    cairo_close_path(cairo_);
  } else {
    cairo_rectangle(cairo_, rect.x, rect.y, rect.width, rect.height);
  }
  return true;
}

bool Canvas::trace(Vec2 center, float radius) {
  const bool usable = is_finite(center) && radius > 0 && radius <= max_radius;
  if (!usable) return false;
  cairo_arc(cairo_, center.x, center.y, radius, 0, 4 * quarter_turn);
  cairo_close_path(cairo_);
  return true;
}

void Canvas::fill(Color color) {
  set_color(cairo_, color);
  cairo_fill(cairo_);
}

void Canvas::stroke(Color color, float width) {
  set_color(cairo_, color);
  cairo_set_line_width(cairo_, width <= max_radius ? width : 0);
  cairo_stroke(cairo_);
}

void Canvas::clear(Color color) {
  set_color(cairo_, color);
  cairo_paint(cairo_);
}

void Canvas::fill_rect(Rect rect, Color color, float corner_radius) {
  if (trace(rect, corner_radius)) fill(color);
}

void Canvas::stroke_rect(Rect rect, Color color, float width, float corner_radius) {
  if (trace(rect, corner_radius)) stroke(color, width);
}

void Canvas::fill_circle(Vec2 center, float radius, Color color) {
  if (trace(center, radius)) fill(color);
}

void Canvas::stroke_circle(Vec2 center, float radius, Color color, float width) {
  if (trace(center, radius)) stroke(color, width);
}

void Canvas::glow(Vec2 center, float radius, Color color) {
  if (!trace(center, radius)) return;
  cairo_pattern_t* pattern = cairo_pattern_create_radial(center.x, center.y, 0, center.x, center.y, radius);
  for (const double at : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    cairo_pattern_add_color_stop_rgba(pattern, at, color.r, color.g, color.b, color.a * (1 - at) * (1 - at));
  }
  cairo_set_source(cairo_, pattern);
  cairo_fill(cairo_);
  cairo_pattern_destroy(pattern);
}

void Canvas::line(Vec2 from, Vec2 to, Color color, float width) {
  polyline(std::array{from, to}, color, width);
}

void Canvas::polyline(std::span<const Vec2> points, Color color, float width) {
  if (trace(points)) stroke(color, width);
}

void Canvas::stroke_polygon(std::span<const Vec2> points, Color color, float width) {
  if (!trace(points)) return;
  cairo_close_path(cairo_);
  stroke(color, width);
}

void Canvas::fill_polygon(std::span<const Vec2> points, Color color) {
  if (trace(points)) fill(color);
}

bool Canvas::select_font(const TextStyle& style) {
  const double pixels = style.size * present_scale(cairo_);
  const bool usable = pixels >= min_font_pixels && pixels <= max_font_pixels;
  if (!usable) return false;
  cairo_select_font_face(cairo_, style.monospace ? "DejaVu Sans Mono" : "DejaVu Sans",
                         CAIRO_FONT_SLANT_NORMAL,
                         style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cairo_, style.size);
  return true;
}

void Canvas::text(Vec2 at, std::string_view utf8, const TextStyle& style) {
  if (!is_finite(at) || !select_font(style)) return;
  const std::string text = drawable(utf8);
  double x = at.x;
  if (style.align != Align::left) x -= advance(cairo_, text) * (style.align == Align::center ? 0.5 : 1);
  set_color(cairo_, style.color);
  cairo_move_to(cairo_, x, at.y);
  cairo_show_text(cairo_, text.c_str());
  cairo_new_path(cairo_);
}

float Canvas::text_width(std::string_view utf8, const TextStyle& style) {
  return select_font(style) ? static_cast<float>(advance(cairo_, drawable(utf8))) : 0;
}

}  // namespace twixt::app

// Fontconfig keeps its configuration until exit, behind offsets that LeakSanitizer does not see as pointers.
// Only a sanitizer calls these. They are here so that they reach every program that draws text.
extern "C" const char* __lsan_default_suppressions() { return "leak:libfontconfig\n"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
