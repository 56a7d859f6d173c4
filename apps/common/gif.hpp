#pragma once

#include <cstdint>
#include <string>

#include "common/image.hpp"
#include "common/palette.hpp"

struct st_gif;

namespace twixt::app {

/// Makes a GIF that loops for ever, a frame at a time. Each frame stores only the pixels that changed, with
/// a palette of its own, so what stands still neither flickers nor costs bytes. Failures throw
/// std::runtime_error.
class GifEncoder {
 public:
  /// Viewers slow down a GIF that is faster than this, so above it frames are left out to keep the length.
  static constexpr int max_fps = 50;

  /// `fps` need not divide 100: each frame starts within 5 ms of its time. Fewer colours in a frame (2 to
  /// 255) make a smaller file.
  GifEncoder(Size size, double fps, int max_colors = 255);
  ~GifEncoder();
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  /// What shows wherever nothing is in front of it. Its colours are reduced once for all frames, so that what
  /// moves over it leaves no trail. It must have the encoder's size, and come before the first frame.
  void set_backdrop(const Image& backdrop);

  /// The frame must have the encoder's size.
  void add(const Image& frame);

  /// The bytes of the file. Call it once, after at least one frame.
  std::string finish();

 private:
  std::int64_t centiseconds_before(std::int64_t frame) const;
  void write_frame(std::int64_t delay);
  void write_pending(std::int64_t until);

  Size size_;
  double fps_;
  int max_colors_;
  std::int64_t frames_ = 0;
  Image backdrop_;
  IndexedPixels reduced_backdrop_;
  Image written_;  // the last frame in the file, before its colours were reduced
  Image pending_;  // held until the next change gives its delay
  std::int64_t pending_since_ = 0;
  std::string bytes_;
  st_gif* gif_ = nullptr;
};

}  // namespace twixt::app
