#pragma once

#include <twixt/io/state.hpp>
#include <twixt/twixt.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "determinism/hash.hpp"
#include "model/stress/targets.hpp"
#include "support/dice.hpp"

namespace twixt::stress {

/// What a run is put through. Callbacks throw and give commands in all of them.
struct Hardships {
  bool wild_accessors = false;  ///< Getters, setters and on_error throw; the last two give commands as well.
  bool frees_targets = false;
  bool starves = false;  ///< The allocator fails for stretches of its calls.
  /// Tasks, setters, followers of functions, and targets that overlap in part: what a saved game does not
  /// keep.
  bool has_unsavable = false;
  bool detours = false;  ///< It takes a Snapshot, plays something else, and goes back.
  bool saves = false;    ///< It goes on from a saved game, in a new Animator.
};

/// A user who gives random commands with every feature at once, and checks what must hold whatever happens.
class Stress {
 public:
  Stress(std::uint64_t seed, const Hardships& hardships, std::ostream* story);

  void play();

  /// The first rule that was broken, or nothing.
  const std::string& fault() const { return fault_; }
  /// Of all the values, events and handles. Detours and saves must not change it.
  std::uint64_t hash() const { return state_.seen.value(); }

 private:
  /// What the user's code throws.
  struct Thrown {};

  /// An animation's number is given as the line of its start, so the Animator tells it in turn.
  struct Entry {
    int target = -1;  // if it has just one
    bool is_offset = false;
    bool has_on_end = false;
    bool may_be_silent = false;  // a Scope has dropped it, or the call that started it has thrown
    bool was_refused = false;
    int ends = 0;
    Handle handle{};
  };

  /// What a detour puts back, besides the Animator and the targets.
  struct State {
    test::Dice dice;
    std::vector<Entry> entries{Entry{}};  // no line is 0
    determinism::Hash seen{};
  };

  struct Memory {
    int calls_until_famine = 0;
    int refusals_left = 0;
    int blocks = 0;
  };

  /// What one process of a game would have.
  struct World {
    explicit World(const AnimatorSettings& settings) : anim(settings), scope(std::in_place, anim) {}

    std::array<std::unique_ptr<Thing>, thing_count> things{std::make_unique<Thing>(),
                                                           std::make_unique<Thing>()};
    Animator anim;
    std::optional<Scope> scope;
  };

  // stress.cpp: the turns, the commands, and the user's code.
  std::unique_ptr<World> make_world();
  void turn();
  void act();
  void react();
  void command_one();
  void command_many();
  void end_scope();
  void free_thing();
  void hear(int number, int event, End why);
  void hear_error(const Error& error);
  Thing* reach(std::size_t thing, bool is_write);
  void after_write();
  void maybe_throw(int one_in);
  Task task(int number);
  void detour();
  void save_and_load();

  // starts.cpp: all that depends on a target's type.
  template <class Visit>
  auto with_target(int target, Visit visit);
  template <class T, class Use>
  auto with_motion(Use use);
  template <class Target>
  Handle start_on(const Target& target, int number, const Play& play);
  Handle start();
  Handle launch(int number, const Play& play);
  Play random_play(int number);
  Timing random_timing(bool may_be_endless);
  Timeline random_timeline(int number, int depth);
  void command_target();
  void cancel_target(int target);
  void retarget(Handle handle);
  io::Catalog names();
  Numbers base_of(int target);

  // checks.cpp
  void look();
  void check_values();
  void check_queues();
  void settle();
  std::vector<AnimationInfo> living() const;
  void expect(bool holds, const char* rule, int subject = 0);

  Animator& anim() const { return world_->anim; }
  test::Dice& dice() { return state_.dice; }
  Entry& entry(int number) { return state_.entries.at(static_cast<std::size_t>(number)); }
  Time random_time(int most_steps) { return std::chrono::milliseconds{50} * dice().roll(0, most_steps); }
  int random_target();
  Handle random_handle();
  template <class... Parts>
  void say(const Parts&... parts) const {
    if (story_) ((*story_ << std::string(depth_ * 2, ' ')) << ... << parts) << '\n';
  }

  Hardships hardships_;
  std::ostream* story_;
  State state_;
  test::Dice moments_;  // of detours, saves and famines, so that the commands are the same without those
  std::string fault_;
  Memory memory_;
  io::Catalog events_;
  // Callbacks and accessors share it, so its count tells whether the Animator has lost one.
  std::shared_ptr<int> token_ = std::make_shared<int>();

  int fuel_ = 0;  // the commands and exceptions that the user's code has left in this turn
  std::size_t depth_ = 0;
  int disturbances_ = 0;     // errors, stores, and commands from setters
  bool is_asking_ = false;   // the checks are calling getters
  bool is_freeing_ = false;  // the last thing is about to go
  bool is_in_detour_ = false;
  bool scope_has_ended_ = false;  // in this turn; a task of it that is running drops what it goes on to start
  std::unique_ptr<World> world_;
};

}  // namespace twixt::stress
