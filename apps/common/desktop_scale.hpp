#pragma once

namespace twixt::app {

/// How much larger the user wants windows than SDL makes them. It is TWIXT_SCALE if that is set. Otherwise
/// it is 1, but on X11, where SDL knows only pixels and the desktop states its scale in the resource Xft.dpi
/// or in GDK_SCALE. SDL's video must have started.
float desktop_scale();

}  // namespace twixt::app
