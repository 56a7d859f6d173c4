#pragma once

namespace twixt::app {

/// Gives the current context a font that paint() can draw. `scale` is above 1 on a high-DPI display.
void load_font(float scale);

}  // namespace twixt::app
