#include "common/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <thread>

#include "common/desktop_scale.hpp"

namespace twixt::app {
namespace {

constexpr int usual_refresh_rate = 60;
constexpr Size smallest_window{320, 180};

bool is_set(const char* variable) {
  const char* value = SDL_getenv(variable);
  return value != nullptr && *value != '\0';
}

[[noreturn]] void stop_video(const std::string& cause) {
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
  throw NoDisplay("cannot open a window: " + cause);
}

void start_video() {
  const bool driver_chosen = is_set("SDL_VIDEODRIVER");
#ifdef __linux__
  if (!driver_chosen && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
    throw NoDisplay("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)");
  }
#endif
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
#if SDL_VERSION_ATLEAST(2, 24, 0)
  // Windows then counts in points and draws in pixels, as macOS and Wayland do.
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
#endif
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) stop_video(SDL_GetError());

  // When no display answers, SDL falls back on a driver whose windows nobody can see.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (!driver_chosen && (driver == "offscreen" || driver == "dummy"))
    stop_video("the display does not answer");
  // X11 takes pixels through shared memory, which is far quicker than OpenGL emulated on the CPU.
  if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

Size enlarged(Size size, float scale) {
  const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
  if (SDL_Rect screen; SDL_GetDisplayUsableBounds(0, &screen) == 0) {
    const float room = std::min(static_cast<float>(screen.w) / width, static_cast<float>(screen.h) / height);
    scale = std::clamp(room, 1.f, scale);
  }
  return {static_cast<int>(std::lround(width * scale)), static_cast<int>(std::lround(height * scale))};
}

}  // namespace

Window::Window(const std::string& title, Size size) {
  start_video();
  desktop_scale_ = desktop_scale();
  size = enlarged(size, desktop_scale_);
  window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                             size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window_ == nullptr) stop_video(SDL_GetError());
  set_smallest_size(smallest_window);
  last_frame_ = frame_due_ = Clock::now();
}

Window::~Window() {
  SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Size Window::pixel_size() const {
  Size size;
#if SDL_VERSION_ATLEAST(2, 26, 0)
  SDL_GetWindowSizeInPixels(window_, &size.width, &size.height);
#else
  SDL_GetWindowSize(window_, &size.width, &size.height);
#endif
  return {std::max(size.width, 1), std::max(size.height, 1)};
}

float Window::pixel_ratio() const {
  int width = 0;
  SDL_GetWindowSize(window_, &width, nullptr);
  return static_cast<float>(pixel_size().width) / static_cast<float>(std::max(width, 1));
}

void Window::present(const Image& image) {
  SDL_Surface* target = SDL_GetWindowSurface(window_);
  if (target == nullptr)
    throw std::runtime_error(std::string{"cannot draw in the window: "} + SDL_GetError());
  SDL_Surface* source = SDL_CreateRGBSurfaceWithFormatFrom(
      const_cast<Pixel*>(image.pixels().data()), image.width(), image.height(), 8 * sizeof(Pixel),
      image.width() * static_cast<int>(sizeof(Pixel)), SDL_PIXELFORMAT_RGB888);
  // A frame that fails here, as one may during a resize, is followed by another at once.
  SDL_BlitScaled(source, nullptr, target, nullptr);
  SDL_FreeSurface(source);
  SDL_UpdateWindowSurface(window_);
}

double Window::wait_for_next_frame() {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
  const int rate = mode.refresh_rate > 0 ? mode.refresh_rate : usual_refresh_rate;
  // Counting from the last deadline keeps the rate exact; a late frame is not made up for.
  frame_due_ = std::max(frame_due_ + Clock::duration{std::chrono::seconds{1}} / rate, Clock::now());
  std::this_thread::sleep_until(frame_due_);

  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> elapsed = now - last_frame_;
  last_frame_ = now;
  return std::min(elapsed.count(), longest_frame);
}

void Window::set_smallest_size(Size size) {
  Size present;
  SDL_GetWindowSize(window_, &present.width, &present.height);
  size = enlarged(size, desktop_scale_);
  SDL_SetWindowMinimumSize(window_, std::min(size.width, present.width),
                           std::min(size.height, present.height));
}

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(window_, title.c_str()); }

void Window::toggle_fullscreen() {
  const bool fullscreen = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_, fullscreen ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

}  // namespace twixt::app
