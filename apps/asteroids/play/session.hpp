#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "asteroids/model/game.hpp"
#include "asteroids/model/replay.hpp"
#include "asteroids/play/effects.hpp"

namespace asteroids {

/// One game as it is played: its rules, its effects, its recording and its way back.
class Session {
 public:
  static constexpr std::size_t five_seconds = std::size_t{5} * tuning::steps_per_second;

  explicit Session(std::uint64_t seed, std::size_t rewind_steps = five_seconds);

  void step(Buttons buttons);
  /// Undoes the last step, in the recording too. False when there is no more to undo.
  bool step_back();
  /// Ends the rolling of the score, which would otherwise halt with the game at a number that never was.
  void settle_score() { effects_.settle_score(); }

  const World& world() const { return game_.world(); }
  /// That of its effects, on which no outcome of the game depends.
  twixt::Animator& animator() { return effects_.animator(); }
  const Effects::State& effects() const { return effects_.state(); }
  std::int64_t steps() const { return inputs_.steps(); }
  std::size_t steps_to_rewind() const { return remembered_; }
  Replay replay() const { return {seed_, inputs_, outcome_of(world())}; }

 private:
  struct Moment {
    World world;
    Effects::Saved effects;
  };

  Moment& moment_before_next_step() { return history_[static_cast<std::size_t>(steps()) % history_.size()]; }

  std::uint64_t seed_;
  Game game_;
  Effects effects_;
  Inputs inputs_;
  std::vector<Moment> history_;  // a ring
  std::size_t remembered_ = 0;
};

/// What the command line asks of a game: who plays it, and when it stops.
struct Script {
  std::optional<std::uint64_t> seed{};
  std::optional<Replay> replay{};
  bool autopilot = false;
  std::optional<std::int64_t> steps{};

  /// Whether it asks for one game, with no menus around it.
  bool single_game() const { return replay || autopilot || steps; }
  Buttons buttons(const Session& session, Buttons players) const;
  /// Without a replay or a number of steps, a single game stops when its last effects have played.
  bool finished(const Session& session) const;
};

}  // namespace asteroids
