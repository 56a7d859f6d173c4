#pragma once

#include "common/image.hpp"

struct ImDrawData;

namespace twixt::app {

/// Draws Dear ImGui's triangles into `target`, on the CPU. SDL's software renderer does the same far more
/// slowly, and rounds corners to whole pixels, which spoils thin curves.
///
/// The font atlas has the null texture id. Any other id is the address of an `Image`, which must be
/// drawn as an upright rectangle of its own size.
void paint(const ImDrawData& data, Image& target);

}  // namespace twixt::app
