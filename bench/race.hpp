#pragma once

#include <twixt/time.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace twixt::bench {

inline constexpr int frame_rate = 60;
inline constexpr Time frame = frames(1, frame_rate);

/// How much work one measurement does.
struct Plan {
  std::size_t size = 0;  ///< Tweens, or whatever else the workload counts.
  int rounds = 0;        ///< Turns that each contender is timed for.
  int steps = 0;         ///< Timed steps in a turn. One more, untimed, comes first and refills the caches.

  /// The animated time that the race covers when each step is a frame.
  Time length() const { return frame * (std::int64_t{rounds} * (steps + 1)); }
};

/// One way of doing a workload.
class Contender {
 public:
  explicit Contender(std::string name) : name_{std::move(name)} {}
  Contender(const Contender&) = delete;
  Contender& operator=(const Contender&) = delete;
  virtual ~Contender() = default;

  const std::string& name() const { return name_; }

  /// Untimed work before each step of a Pace::one_shot race.
  virtual void prepare() {}
  /// The work that is timed; in most races one frame.
  virtual void step() = 0;
  /// Whether the output is right. `elapsed` is one frame for each step so far.
  virtual bool correct(Time elapsed) = 0;
  /// The memory that it holds, or 0 if it does not count.
  virtual std::size_t bytes_held() const { return 0; }

 private:
  std::string name_;
};

using Contenders = std::vector<std::unique_ptr<Contender>>;

/// What one contender cost.
struct Score {
  std::string name;
  double cost = 0;
  double ratio = 1;  ///< To the first contender: the median over the rounds.
  bool correct = false;
  double bytes = 0;  ///< Held for each item, if the contender counts them.
};

using Scores = std::vector<Score>;

enum class Pace {
  frames,    ///< Steps follow each other, and are timed together.
  one_shot,  ///< A step uses up what prepare() made, so each is timed alone.
};

/// Times the contenders in turns, in CPU time of this thread. A cost is the median of the
/// nanoseconds that one of a step's `items` took.
Scores race(const Plan& plan, Pace pace, std::size_t items, const Contenders& contenders);

/// Takes contenders that were just made with `std::make_unique`.
template <class... Each>
Contenders line_up(std::unique_ptr<Each>... each) {
  Contenders all;
  (all.push_back(std::move(each)), ...);
  return all;
}

}  // namespace twixt::bench
