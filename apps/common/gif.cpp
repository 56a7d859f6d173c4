#include "common/gif.hpp"

#include <cgif.h>

#include <cmath>
#include <limits>
#include <new>
#include <stdexcept>
#include <utility>

namespace twixt::app {
namespace {

constexpr int max_field = std::numeric_limits<std::uint16_t>::max();
constexpr std::int64_t min_delay = 100 / GifEncoder::max_fps;
// The 256th index marks the pixels that did not change.
constexpr int max_palette = 255;

[[noreturn]] void fail(const std::string& cause) {
  throw std::runtime_error("cannot encode the GIF: " + cause);
}

int append(void* bytes, const std::uint8_t* data, std::size_t length) try {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
  return 0;
} catch (const std::bad_alloc&) {
  return -1;
}

bool same_color(Pixel a, Pixel b) { return (a | opaque) == (b | opaque); }

}  // namespace

GifEncoder::GifEncoder(Size size, double fps, int max_colors)
    : size_{size}, fps_{fps}, max_colors_{std::clamp(max_colors, 2, max_palette)} {
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_field) {
    fail("each side must be from 1 to 65,535 pixels");
  }
  if (!std::isfinite(fps) || fps * max_field < 100) fail("a frame must last between no time and 655 seconds");

  CGIF_Config config{};
  config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
  config.width = static_cast<std::uint16_t>(size.width);
  config.height = static_cast<std::uint16_t>(size.height);
  config.numLoops = CGIF_INFINITE_LOOP;
  config.pWriteFn = append;
  config.pContext = &bytes_;
  gif_ = cgif_newgif(&config);
  if (gif_ == nullptr) fail("out of memory");
}

GifEncoder::~GifEncoder() {
  if (gif_ != nullptr) cgif_close(gif_);
}

std::int64_t GifEncoder::centiseconds_before(std::int64_t frame) const {
  return std::llround(static_cast<double>(frame) * 100 / fps_);
}

void GifEncoder::set_backdrop(const Image& backdrop) {
  if (backdrop.size() != size_) fail("its frames differ in size");
  backdrop_ = backdrop;
  reduced_backdrop_ = reduce_colors(backdrop.pixels(), std::max(max_colors_ / 3, 1));
}

void GifEncoder::write_frame(std::int64_t delay) {
  const std::span<const Pixel> before = written_.pixels();  // empty for the first frame
  const std::span<const Pixel> now = pending_.pixels();
  const auto changed = [&](std::size_t i) { return before.empty() || !same_color(before[i], now[i]); };
  const auto bare = [&](std::size_t i) {
    return !backdrop_.pixels().empty() && same_color(backdrop_.pixels()[i], now[i]);
  };
  std::vector<Pixel> changes;
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (changed(i) && !bare(i)) changes.push_back(now[i]);
  }
  std::vector<Pixel> colors = reduced_backdrop_.palette;
  const auto first_own = static_cast<int>(colors.size());
  const IndexedPixels reduced = reduce_colors(changes, max_colors_ - first_own);
  colors.insert(colors.end(), reduced.palette.begin(), reduced.palette.end());

  const auto unchanged_index = static_cast<std::uint8_t>(colors.size());
  colors.push_back(opaque);
  std::vector<std::uint8_t> palette;
  for (const Pixel color : colors) {
    for (const int shift : {16, 8, 0}) palette.push_back(static_cast<std::uint8_t>(color >> shift));
  }
  std::vector<std::uint8_t> indices(now.size());
  for (std::size_t i = 0, next = 0; i < now.size(); ++i) {
    indices[i] = !changed(i) ? unchanged_index
                 : bare(i)   ? reduced_backdrop_.indices[i]
                             : static_cast<std::uint8_t>(first_own + reduced.indices[next++]);
  }

  CGIF_FrameConfig frame{};
  frame.pLocalPalette = palette.data();
  frame.numLocalPaletteEntries = static_cast<std::uint16_t>(colors.size());
  frame.pImageData = indices.data();
  frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
  frame.delay = static_cast<std::uint16_t>(delay);
  if (!before.empty()) {
    frame.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
    frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    frame.transIndex = unchanged_index;
  }
  if (const int code = cgif_addframe(gif_, &frame); code != CGIF_OK)
    fail("cgif error " + std::to_string(code));
}

void GifEncoder::write_pending(std::int64_t until) {
  while (pending_since_ < until) {
    const std::int64_t delay = std::clamp<std::int64_t>(until - pending_since_, min_delay, max_field);
    write_frame(delay);
    written_ = pending_;
    pending_since_ += delay;
  }
}

void GifEncoder::add(const Image& frame) {
  if (gif_ == nullptr) fail("it is already finished");
  if (frame.size() != size_) fail("its frames differ in size");
  const std::int64_t now = centiseconds_before(frames_);
  if (frames_++ > 0) {
    if (std::ranges::equal(frame.pixels(), pending_.pixels(), same_color)) return;
    if (now - pending_since_ >= min_delay) write_pending(now);
  }
  pending_ = frame;
}

std::string GifEncoder::finish() {
  if (gif_ == nullptr) fail("it is already finished");
  if (frames_ == 0) fail("it has no frames");
  write_pending(std::max(centiseconds_before(frames_), pending_since_ + min_delay));
  if (const int code = cgif_close(std::exchange(gif_, nullptr)); code != CGIF_OK) {
    fail("cgif error " + std::to_string(code));
  }
  return std::move(bytes_);
}

}  // namespace twixt::app
