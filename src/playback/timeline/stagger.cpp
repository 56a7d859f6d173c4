#include <twixt/timeline.hpp>

#include <algorithm>
#include <cmath>

#include "values/ease_data.hpp"

namespace twixt::detail {

StaggerTimes::StaggerTimes(const Stagger& stagger, std::size_t count) : stagger_(stagger), count_(count) {
  if (count == 0) return;
  nearest_ = distance_of(0);
  for (std::size_t index = 0; index < count; ++index) {
    nearest_ = std::min(nearest_, distance_of(index));
    furthest_ = std::max(furthest_, distance_of(index));
  }
}

const char* StaggerTimes::fault() const {
  if (stagger_.each < Time{} || stagger_.each == Time::endless())
    return "the time between items is negative, endless or not valid";
  if (stagger_.total < Time{} || stagger_.total == Time::endless())
    return "the total is negative, endless or not valid";
  if (stagger_.each != Time{} && stagger_.total != Time{}) return "it has both `each` and `total`; give one";
  return stagger_.columns < 0 ? "the columns are negative" : ease_fault(stagger_.ease);
}

// In cells. Without columns the items are one row.
double StaggerTimes::distance_of(std::size_t index) const {
  const std::size_t columns =
      stagger_.columns > 0 ? std::min(static_cast<std::size_t>(stagger_.columns), count_) : count_;
  const std::size_t last_row = (count_ - 1) / columns;
  const std::size_t row = index / columns;
  auto across = static_cast<double>(index % columns);
  auto down = static_cast<double>(row);
  if (stagger_.from == Origin::last) {
    across -= static_cast<double>((count_ - 1) % columns);
    down -= static_cast<double>(last_row);
  } else if (stagger_.from == Origin::center) {
    across -= static_cast<double>(columns - 1) / 2;
    down -= static_cast<double>(last_row) / 2;
  }
  return std::sqrt(across * across + down * down);
}

Time StaggerTimes::start_of(std::size_t index) const {
  const double cells = distance_of(index) - nearest_;
  const double most = furthest_ - nearest_;
  if (most == 0) return {};
  if (stagger_.ease == ease::linear)
    return stagger_.total != Time{} ? stagger_.total * (cells / most) : stagger_.each * cells;
  // An ease that dips below zero cannot start an item before the stagger itself.
  const float part = std::max(stagger_.ease(static_cast<float>(cells / most)), 0.f);
  return (stagger_.total != Time{} ? stagger_.total : stagger_.each * most) * part;
}

}  // namespace twixt::detail
