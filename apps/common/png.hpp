#pragma once

#include <string>

#include "common/image.hpp"

namespace twixt::app {

/// What the top byte of a pixel means.
enum class Alpha { ignored, premultiplied };

/// The bytes of a PNG file. Throws std::runtime_error for an empty image, or a side past 32,767.
std::string encode_png(const Image& image, Alpha alpha = Alpha::ignored);

}  // namespace twixt::app
