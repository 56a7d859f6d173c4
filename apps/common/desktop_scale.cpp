#include "common/desktop_scale.hpp"

#include <SDL.h>

#include <algorithm>
#include <optional>
#include <string_view>

#if defined(TWIXT_HAS_XLIB)
#include <X11/Xlib.h>
#endif

namespace twixt::app {
namespace {

constexpr double smallest_scale = 1, largest_scale = 4;

std::optional<double> positive_number(const char* text) {
  const double number = text != nullptr ? SDL_atof(text) : 0;
  return number > 0 ? std::optional{number} : std::nullopt;
}

std::optional<double> xft_scale() {
  std::optional<double> scale;
#if defined(TWIXT_HAS_XLIB)
  constexpr double usual_dpi = 96;
  if (Display* display = XOpenDisplay(nullptr)) {
    if (const auto dpi = positive_number(XGetDefault(display, "Xft", "dpi"))) scale = *dpi / usual_dpi;
    XCloseDisplay(display);
  }
#endif
  return scale;
}

}  // namespace

float desktop_scale() {
  std::optional<double> scale = positive_number(SDL_getenv("TWIXT_SCALE"));
  if (!scale && SDL_GetCurrentVideoDriver() == std::string_view{"x11"}) {
    scale = std::max(xft_scale(), positive_number(SDL_getenv("GDK_SCALE")));
  }
  return static_cast<float>(std::clamp(scale.value_or(1), smallest_scale, largest_scale));
}

}  // namespace twixt::app
