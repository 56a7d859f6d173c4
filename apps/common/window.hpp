#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

#include "common/image.hpp"

struct SDL_Window;

namespace twixt::app {

/// Thrown where no window can be opened. Catch it to name the program's way of working without one.
struct NoDisplay : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A resizable window that shows images and needs no GPU. Its events come from SDL_PollEvent.
class Window {
 public:
  /// `size` is for a display of the usual density, and grows on a denser one as far as the screen allows.
  /// Throws NoDisplay.
  Window(const std::string& title, Size size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// The size at which to draw.
  Size pixel_size() const;
  /// Pixels to one unit of a mouse event.
  float pixel_ratio() const;
  /// How much larger to draw what has a fixed size, such as text: above 1 on a high-DPI display.
  float scale() const { return pixel_ratio() * desktop_scale_; }

  /// An image that is not of pixel_size() is stretched.
  void present(const Image& image);

  /// Sleeps until the display's next frame is due, and gives the seconds since the last call. After a stall
  /// it gives no more than `longest_frame`.
  double wait_for_next_frame();
  static constexpr double longest_frame = 0.25;

  /// In the units of the first size. It never makes the window larger.
  void set_smallest_size(Size size);
  void set_title(const std::string& title);
  void toggle_fullscreen();

  /// A program that makes its own SDL_Renderer on this must not call present().
  SDL_Window* handle() const { return window_; }

 private:
  using Clock = std::chrono::steady_clock;

  SDL_Window* window_ = nullptr;
  float desktop_scale_ = 1;
  Clock::time_point last_frame_ = Clock::now();
  Clock::time_point frame_due_ = last_frame_;
};

}  // namespace twixt::app
