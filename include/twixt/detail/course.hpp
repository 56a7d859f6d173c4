#pragma once

// The part of an Animated that does not depend on the type of its value: a clock, and what it drives.

#include <twixt/detail/oscillator.hpp>
#include <twixt/detail/span.hpp>
#include <twixt/result.hpp>

#include <cstdint>

namespace twixt::detail {

class Course {
 public:
  enum class Mode : unsigned char { still, tween, steer, spring, fling, drag };

  // Null, or what is wrong with the timing for that mode.
  static const char* fault(Mode mode, const Timing& timing, double distance);

  void start(Mode mode, const Timing& timing, double distance);
  void start(const SpringSettings& settings, bool still);
  // `spring` settles when the whole fling ends.
  void start_fling(const Oscillator& spring) {
    oscillator_ = spring;
    start_clock(Mode::fling, spring.settles);
  }
  void start_drag(Time lapses) { start_clock(Mode::drag, lapses.ticks()); }
  void stop() { mode_ = Mode::still; }

  // Null, or why it refused.
  const char* advance(Time dt);

  Mode mode() const { return mode_; }
  bool begun() const { return elapsed_ > 0; }
  bool ended() const;
  std::int64_t elapsed() const { return elapsed_; }
  Time left() const {
    return Time::from_ticks(mode_ == Mode::spring ? oscillator_.settles : span_.end) -
           Time::from_ticks(elapsed_);
  }

  // For a spring or a fling.
  Oscillator& oscillator() { return oscillator_; }
  const Oscillator& oscillator() const { return oscillator_; }

  // For a tween.
  Weight weight() const;
  double slope() const;
  bool accumulates() const { return mode_ == Mode::tween && span_.repeat == Repeat::accumulate; }
  ColorSpace color_space() const { return color_space_; }

  // For a steer or a spring: what the first displacement and velocity count for, and how fast that changes.
  Response response() const;
  Response response_rate() const;

 private:
  friend struct Access;

  void start_clock(Mode mode, std::int64_t end) {
    mode_ = mode;
    elapsed_ = 0;
    span_ = {.end = end};
  }

  std::int64_t elapsed_ = 0;
  Ease ease_;
  Span span_;
  Oscillator oscillator_;
  Mode mode_ = Mode::still;
  ColorSpace color_space_ = ColorSpace::oklab;
};

}  // namespace twixt::detail
