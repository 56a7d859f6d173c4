#include "caplets/model/transport.hpp"

#include <algorithm>

namespace twixt::caplets {

void Transport::play(Time loop) {
  if (time_ >= loop) time_ = {};
  playing_ = true;
}

void Transport::seek(Time time) { time_ = std::clamp(time, Time{}, max_length); }

std::vector<SoundEvent> Transport::advance(const Animation& animation, Time dt) {
  std::vector<SoundEvent> heard;
  if (!playing_) return heard;
  const Time loop = animation.length;
  const auto cross = [&](Time from, Time to) {
    for (SoundEvent& event : animation.sounds_between(from, to)) heard.push_back(std::move(event));
  };
  const Time from = std::min(time_, loop);
  time_ = from + dt;
  cross(from, std::min(time_, loop));
  if (time_ < loop) return heard;
  if (!looping) {
    time_ = loop;
    playing_ = false;
    return heard;
  }
  const std::int64_t whole_loops = time_.ticks() / loop.ticks() - 1;
  // A silent loop may be a few ticks long, and must not be walked through.
  if (whole_loops > 0 && !animation.sounds_between({}, loop).empty()) {
    for (std::int64_t i = 0; i < whole_loops; ++i) cross({}, loop);
  }
  time_ = time_ - loop * (whole_loops + 1);
  cross({}, time_);
  return heard;
}

}  // namespace twixt::caplets
