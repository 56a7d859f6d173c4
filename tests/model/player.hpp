#pragma once

// The language in which a Script drives either the real Animator or the model of it.

#include <twixt/twixt.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "model/values.hpp"

namespace twixt::model {

/// Names an animation. They are numbered in order of creation.
using Id = int;

inline constexpr std::size_t target_count = target_types.size();
/// A step names a target by its number, and an offset on that target by the number plus target_count.
inline constexpr std::size_t lane_count = 2 * target_count;
inline constexpr int subclock_count = 2;
inline constexpr std::size_t scope_count = 2;
inline constexpr std::size_t snapshot_count = 2;
/// Every `follow` goes to one Vec2, or to its `x`. It holds the value for this number.
inline constexpr float leader_number = 77;

using Values = std::array<Value, lane_count>;

enum class Kind { to, from, from_to, by, setter, follow, track, spring, after, every, timeline, task, call };

/// A step of a timeline: a tween, a track, a spring, a call, or a timeline of further steps.
struct Step {
  Kind kind = Kind::timeline;
  Time start{};
  std::size_t target = 0;
  float from = 0, to = 0;
  Timing timing{};
  int call = 0;
  bool skippable = false;
  std::vector<Step> steps{};
  std::optional<int> cycles = 1;    ///< None for endless.
  Repeat repeat = Repeat::restart;  ///< Of a timeline.
  Keys keys{};
  SpringSettings spring{};
  bool is_fling = false;  ///< Of a track: it plays a Fling in place of its keys, which `spring` stops.

  Type type() const { return kind == Kind::setter ? Type::real : target_types[target % target_count]; }
  bool is_offset() const { return target >= target_count; }
  Value from_value() const { return value_for(type(), from); }
  Value to_value() const { return value_for(type(), to); }
  /// Of a track.
  Curve played_curve() const {
    return is_fling ? fling_curve(type(), from, to, spring) : track_curve(type(), keys);
  }
};

/// All the arguments of a call that starts an animation.
struct Order : Step {
  Id id = 0;
  std::optional<int> group{};
  std::optional<std::size_t> scope{};
  std::optional<int> subclock{};
  bool keep = false, skip_if_equal = false, queue = false, decorative = false;
  bool on_start = false, on_cycle = false, on_complete = false, on_end = false;
};

// clang-format off
enum class Verb {
  stop, pause, resume, set_rate, reverse, seek, seek_label, set_progress, retarget, revert, reload,
  cancel_group, finish_group, pause_group, resume_group, set_group_rate, revert_group, skip_group,
  set_clock_rate, pause_clock, resume_clock, reduce_motion, skip_all,
  cancel_target, cancel_followers, cancel_all, end_scope, reserve, store, update, save, restore,
};
// clang-format on

struct Command {
  Verb verb = Verb::stop;
  int subject = 0;  ///< An Id, or the number of a group, a subclock, a target, a scope or a snapshot.
  float amount = 0;
  Type type = Type::real;  ///< Of the value that a retarget gives.
  Time time{};
  StopOptions stop{};
  Step timeline{};
};

/// Every timeline has one label, at this time.
inline constexpr Time label_time = std::chrono::milliseconds{100};

/// What a task does next.
struct Wait {
  enum class For { nothing, time, all, any } what = For::nothing;
  Time time{};
  std::vector<Id> ids{};
  bool in_child = false;  ///< In another Task, which this one awaits.
};

enum class Event { start, cycle, complete, end, ring, call };

/// The user's code, which may give further commands.
class Audience {
 public:
  virtual void hear(Id id, Event event, int detail) = 0;
  virtual void set(Id id, float value) = 0;
  virtual Wait resume(Id id, End why) = 0;
  virtual void refused() = 0;

 protected:
  ~Audience() = default;
};

class Player {
 public:
  virtual ~Player() = default;

  virtual void start(const Order& order) = 0;
  /// What the call gives: a count, or 1 for true.
  virtual std::size_t run(const Command& command) = 0;

  /// None if it is dead.
  virtual std::optional<Time> elapsed(Id id) const = 0;
  virtual std::size_t size() const = 0;
  /// What a target holds, given what the real one held at this point: at times the rules leave a choice.
  virtual Value look(std::size_t target, Value real) = 0;
  /// The same without its offsets, and as a new animation would read it.
  virtual Value base(std::size_t target, Value real) = 0;
  virtual bool animating(std::size_t target) const = 0;

  /// Goes on from a saved game, in a new Animator with targets at other addresses. False if it has not.
  virtual bool save_and_load() { return false; }
  virtual std::vector<Handle> handles_given() const { return {}; }
};

/// Whether the real player's callbacks are lambdas or the events of a Catalog, and whether it then saves.
enum class Saving { impossible, never, often };

std::unique_ptr<Player> make_real_player(Audience& audience, Kernel kernel, Saving saving);
std::unique_ptr<Player> make_model(Audience& audience);

}  // namespace twixt::model
