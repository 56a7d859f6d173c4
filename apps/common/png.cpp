#include "common/png.hpp"

#include <cairo.h>

#include <new>
#include <stdexcept>

namespace twixt::app {
namespace {

cairo_status_t append(void* bytes, const unsigned char* data, unsigned length) try {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
  return CAIRO_STATUS_SUCCESS;
} catch (const std::bad_alloc&) {
  return CAIRO_STATUS_NO_MEMORY;
}

}  // namespace

std::string encode_png(const Image& image, Alpha alpha) {
  // Cairo has no read-only surface, but writing a PNG leaves the pixels alone.
  auto* pixels = reinterpret_cast<unsigned char*>(const_cast<Pixel*>(image.pixels().data()));
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      pixels, alpha == Alpha::ignored ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, image.width(),
      image.height(), image.width() * static_cast<int>(sizeof(Pixel)));
  std::string bytes;
  const cairo_status_t status = cairo_surface_write_to_png_stream(surface, append, &bytes);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS) {
    throw std::runtime_error(std::string{"cannot encode the PNG: "} + cairo_status_to_string(status));
  }
  return bytes;
}

}  // namespace twixt::app
