#pragma once

#include <SDL_events.h>

#include <memory>

#include "common/inspected.hpp"
#include "common/window.hpp"

namespace twixt::app {

/// Twixt's inspector over a program's own picture. F1 opens and closes it.
class InspectorOverlay {
 public:
  explicit InspectorOverlay(Window& window);
  ~InspectorOverlay();
  InspectorOverlay(const InspectorOverlay&) = delete;
  InspectorOverlay& operator=(const InspectorOverlay&) = delete;

  bool is_open() const { return is_open_; }
  /// True if the event was for the inspector alone.
  bool take(const SDL_Event& event);
  /// It must be open.
  void draw(Image& image, const InspectedList& subjects);

 private:
  class Context;

  Window& window_;
  std::unique_ptr<Context> context_;  // made when it is first opened
  bool is_open_ = false;
};

}  // namespace twixt::app
