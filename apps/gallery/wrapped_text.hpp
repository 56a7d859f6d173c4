#pragma once

#include <algorithm>
#include <string_view>

#include "gallery/theme.hpp"

namespace twixt::gallery {

/// Breaks at a space where it can, and leaves out what does not fit in `lines` of that width.
inline void draw_wrapped(Canvas& canvas, Vec2 at, float width, std::string_view text, int lines,
                         const app::TextStyle& style) {
  const auto saved = canvas.save();
  canvas.clip({at.x, at.y - 2 * style.size, width, 2 * style.size * static_cast<float>(lines + 1)});
  for (; lines > 0 && !text.empty(); --lines, at.y += style.size * 1.35f) {
    std::size_t end = std::min(text.find(' '), text.size());
    while (end < text.size()) {
      const std::size_t further = std::min(text.find(' ', end + 1), text.size());
      if (canvas.text_width(text.substr(0, further), style) > width) break;
      end = further;
    }
    canvas.text(at, text.substr(0, end), style);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

}  // namespace twixt::gallery
