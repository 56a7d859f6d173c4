#pragma once

// One animation of the model: its clock, its values, and what lies ahead of it.

#include <algorithm>
#include <deque>

#include "model/player.hpp"
#include "model/steps.hpp"

namespace twixt::model {

struct Clock {
  Time base{};  // its position when the rate or the direction was last set
  Time run{};   // how long it has run since
  double rate = 1;
  bool reversed = false, paused = false;
  bool resting = false;    // kept at an end
  bool is_scaled = false;  // by its subclock, so that an event waits for the tick nearest to its exact time

  bool backwards() const { return reversed != (rate < 0); }
  double speed() const { return resting ? 0 : reversed ? -rate : rate; }
  bool moving() const { return !paused && speed() != 0; }
  void move_to(Time position) {
    base = position;
    run = {};
  }
  /// How long until it reaches a position, if that is within `limit`.
  std::optional<Time> time_to(Time position, Time limit) const;
};

/// The next thing that will happen to an animation.
struct Mark {
  enum class What { begin, start, cycle, call, wake, complete } what;
  Time position;
};

struct Animation {
  explicit Animation(const Order& its_order);

  bool is(Kind kind) const { return order.kind == kind; }
  bool is_tween() const { return order.kind <= Kind::follow; }
  bool has_own_start() const { return is(Kind::from) || is(Kind::from_to) || is(Kind::setter); }

  bool is_live() const { return alive && begun && clock.moving() && !reduced; }
  bool is_endless() const { return !clock.backwards() && total() == Time::endless(); }

  /// Makes the tween or the spring from what its target holds.
  void read_start(Value present);
  void set_timeline(const Step& steps, const Values& present);
  void retarget_tween(Value end);

  Time total() const;
  Time position() const { return std::clamp(clock.base + clock.run * clock.speed(), Time{}, total()); }
  Time begin_position() const { return std::max(order.timing.delay, Time{}); }
  Time cycle_start(int number) const;
  Time cycle_end(int number) const { return cycle_start(number) + duration; }
  bool is_last(int number) const { return order.cycles == number + 1; }
  /// The cycle that a position lies in; a hold belongs to the cycle before it.
  int cycle_at(Time at) const;

  Sample sample(std::size_t target, Time at) const;
  Value value_at_end_of(std::size_t target, int number) const;

  Mark next_mark() const;
  std::optional<Time> time_to_next_mark(Time limit) const;
  /// Takes a position as reached. Only the calls that lie right on it are still to come.
  void arrive_at(Time at);
  /// The same for a seek, after which the calls that close a cycle right there are to come too.
  void seek_to(Time at);
  /// The same for a change of direction.
  void turn_round();
  void enter_cycle(int number);
  bool has_calls(bool backwards) const;
  /// Drops the calls at its present position, as if they had fired.
  void pass_calls_here();

  Order order;  // its group and scope are those that it inherited, if it has none of its own
  Clock clock;  // under all that has a say in it
  double own_rate = 1;
  bool own_pause = false;
  bool in_queue = false;
  std::array<bool, target_count> has_turn{};
  bool reduced = false;
  bool alive = true;
  bool has_start = true;  // its start value has been read
  bool begun = false;
  bool start_is_due = false;
  bool finishing = false;
  bool silenced = false;
  int moves = 0;  // counts the commands that sent it elsewhere

  // Its claim on each lane, as a number that is higher for newer claims.
  std::array<std::optional<int>, lane_count> claims{};
  std::array<bool, lane_count> lost{};
  Values amounts{};             // of its offsets
  std::optional<Value> before;  // what its target held
  bool has_set = false;         // its setter has been called

  Time duration{};  // of one cycle
  int cycle = 0;
  std::deque<Cue> cues;       // those left in this cycle
  bool silent_cycle = false;  // the end of this cycle is no event
  bool passed_start = false;  // its calls at position 0 have had their turn
  // How it stood when it last turned round, by the direction that it had until then.
  struct Turn {
    Time position;
    int cycle;
    std::deque<Cue> cues;
    bool silent_cycle, passed_start;
  };
  std::array<std::optional<Turn>, 2> turns;

  Value goal;                                  // a tween's end or amount, as it was last given
  Curve curve;                                 // of a tween, a track or a spring
  std::optional<std::pair<Time, Value>> knot;  // where a retarget found the tween
  Values initial{};                            // a timeline's targets as it read them

  // The callbacks that its ending still owes.
  bool owes_ring = false, owes_complete = false, owes_end = false;
  bool queued = false;
  End end = End::completed;

  struct Waiter {
    Id task;
    std::optional<End> news{};
  };
  std::deque<Waiter> waiters;
  std::optional<Id> parent;
  int adopted = 0;  // higher for those that came to their parent later

  // Of a task.
  Time wakes_at = Time::endless();
  std::size_t waits_left = 0;
  End result = End::completed;
  bool running = false, returned = false;
};

}  // namespace twixt::model
