#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace twixt::app {

/// 0xAARRGGBB in sRGB. Whatever reads an image ignores the top byte, unless it says otherwise.
using Pixel = std::uint32_t;

inline constexpr Pixel opaque = 0xff000000;

struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

/// Rows of pixels, from the top, with no gap between them.
class Image {
 public:
  Image() = default;
  /// A negative side counts as zero.
  explicit Image(Size size, Pixel fill = opaque)
      : size_{std::max(size.width, 0), std::max(size.height, 0)}, pixels_(index(0, size_.height), fill) {}

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }

  std::span<Pixel> pixels() { return pixels_; }
  std::span<const Pixel> pixels() const { return pixels_; }

  /// The pixel must lie inside the image.
  Pixel& at(int x, int y) { return pixels_[index(x, y)]; }
  Pixel at(int x, int y) const { return pixels_[index(x, y)]; }

  /// Does nothing if the size is already right; otherwise the image turns black.
  void resize(Size size) {
    if (size != size_) *this = Image{size};
  }

  bool operator==(const Image&) const = default;

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(x);
  }

  Size size_;
  std::vector<Pixel> pixels_;
};

}  // namespace twixt::app
