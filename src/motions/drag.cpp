#include <twixt/detail/drag.hpp>

namespace twixt::detail {

DragMeter::Update DragMeter::start(Time dt) {
  *this = {};
  return {{.step = dt > Time{} ? 1 / dt.seconds() : 0}, {}};
}

DragMeter::Update DragMeter::step(Time dt) {
  const Time room = window - Time::from_ticks(filled_);
  if (dt < room) {
    filled_ += static_cast<std::int32_t>(dt.ticks());
    return {{.earlier = 1}, {.recent = 1, .step = 1}};
  }
  // The step is shared out evenly over its time, so that the frame rate does not matter.
  const Time over = dt - room;
  has_window_ = true;
  filled_ = static_cast<std::int32_t>(over.ticks() % window.ticks());
  const double per_second = 1 / dt.seconds();
  const Weights recent{.step = Time::from_ticks(filled_).seconds() * per_second};
  if (over >= window) return {{.step = per_second}, recent};
  return {{.recent = 1 / window.seconds(), .step = room.seconds() * per_second / window.seconds()}, recent};
}

DragMeter::Weights DragMeter::velocity() const {
  const double filled = Time::from_ticks(filled_).seconds();
  if (has_window_) return {.earlier = 1 - filled / window.seconds(), .recent = 1 / window.seconds()};
  return filled_ > 0 ? Weights{.recent = 1 / filled} : Weights{.earlier = 1};
}

}  // namespace twixt::detail
