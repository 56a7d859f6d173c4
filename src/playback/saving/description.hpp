#pragma once

// What an Animator is playing, in the manual's terms and with no pointer in it. The engine is exported to
// this and imported from it, and twixt::io turns it into JSON; docs/saving.md tells what the members mean.

#include <twixt/detail/saved_motion.hpp>

#include <optional>
#include <string>
#include <vector>

namespace twixt::detail::saving {

// An index into one of the Description's lists.
using Ref = std::uint32_t;
inline constexpr Ref no_ref = UINT32_MAX;
// Where something stands in the text that it was read from.
using Place = std::size_t;

// The function that started an animation or added a step.
enum class Call : unsigned char {
  to,
  from,
  from_to,
  by,
  follow,
  spring,
  play,
  after,
  every,
  timeline,
  call,
  loop
};

constexpr bool is_tween(Call call) { return call <= Call::follow; }
constexpr bool is_motion(Call call) { return call == Call::spring || call == Call::play; }
constexpr bool is_timer(Call call) { return call == Call::after || call == Call::every; }

struct SavedHandle {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;
};

struct SavedEvent {
  std::string name{};
  std::int64_t argument = 0;
};

struct SavedOffset {
  std::uint32_t owner = 0;  // the slot of its animation's Handle
  Value value{};
};

struct SavedTarget {
  Place place = 0;
  std::string name{};
  Parts parts{};
  Value value{};  // empty if it is only followed, or lost, or if its accessor found nothing
  // With offsets:
  Value base{};
  Value written{};  // what Twixt last left in it, unless that is `value`
  std::vector<SavedOffset> offsets{};
};

// What an animation has in common with a step of a timeline.
struct Move {
  Place place = 0;
  Call call = Call::to;
  Ref target = no_ref;
  bool is_offset = false;
  Value from{};
  Value to{};
  Value amount{};
  Timing timing{};
  Ref motion = no_ref;
  Ref source = no_ref;
  int line = 0;
};

struct SavedStep : Move {
  Time at{};
  bool whole_turns = false;  // it was a `by`, so an angle does not take the short way
  SavedEvent event{};
  bool skippable = false;
  std::uint32_t inner_steps = 0;  // of a loop
};

// One target of a timeline, or one of its offsets.
struct Lane {
  Ref target = no_ref;
  bool is_offset = false;
  bool lost = false;
  Value start{};
  bool waits = false;           // something older is still on it
  bool unwritten = false;       // the next write includes it, even if no step moves it then
  std::optional<Time> shows{};  // the time that it was last written for, if that has another value than now
  std::uint32_t turn = 0;       // from 1, among overlapping targets that move
};

// How many of the calls at one time have fired.
struct Fired {
  static constexpr std::uint32_t all = UINT32_MAX;

  Time at{};
  std::uint32_t count = 0;
};

// Where a timeline stood when it turned round.
struct SavedTurn : Fired {
  std::int64_t cycle = 0;
  bool sought = false;
};

struct SavedTimeline {
  Time settles{};
  std::vector<Lane> lanes{};
  std::vector<SavedStep> steps{};
  std::vector<std::pair<std::string, Time>> labels{};
  std::optional<std::int64_t> shows_cycle{};
  std::optional<Fired> fired{};
  bool sought = false;
  std::optional<SavedTurn> turns[2]{};  // from forwards, and from backwards
};

struct SavedKnot {
  std::int64_t cycle = 0;
  Time at{};
  Value value{};
};

struct SavedAnimation : Move {
  enum class Stage : unsigned char { playing, waiting, queued };

  SavedHandle handle{};
  std::string name{};
  std::optional<std::uint64_t> group{};
  std::optional<std::uint64_t> subclock{};
  std::optional<std::string> scope{};
  bool keep = false;
  bool decorative = false;
  std::optional<SavedEvent> events[5]{};  // by Hook

  Stage stage = Stage::playing;
  bool reads_start = false;
  bool owes_start = false;
  // It was at `since` when its pace last changed, and the Animator's clock has run `played` for it since
  // then.
  Time since{};
  Time played{};
  double rate = 1;
  bool reversed = false;
  bool paused = false;
  bool resting = false;
  std::int64_t cycle = 0;
  bool off_curve = false;  // a command has just changed it, so its target need not be on its curve

  Value before{};
  Ref leader = no_ref;
  std::uint32_t turn = 0;  // in which followers are written, unless that is the order of creation
  std::optional<SavedKnot> knot{};
  std::optional<SavedTimeline> timeline{};
};

struct SavedMotion : Recipe {
  Place place = 0;
};

struct SavedClock {
  std::uint64_t number = 0;
  double rate = 1;
  bool paused = false;
};

struct Description {
  bool reduced_motion = false;
  std::vector<SavedClock> subclocks{};
  std::vector<std::string> sources{};
  std::vector<SavedTarget> targets{};
  std::vector<SavedMotion> motions{};
  std::vector<SavedAnimation> animations{};  // in order of creation
  // The next animations get these, in this order, and then new slots with that generation.
  std::vector<SavedHandle> next_handles{};
  std::uint32_t first_generation = 1;
};

// Offsets on an integer are doubles.
inline const Parts& offset_parts(const Parts& target, const Parts& one_double) {
  return target.size() == 1 && target[0] >= Layout::int8 ? one_double : target;
}

}  // namespace twixt::detail::saving
