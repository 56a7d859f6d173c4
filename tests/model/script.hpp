#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>

#include "model/player.hpp"
#include "support/dice.hpp"

namespace twixt::model {

/// One thing that was seen in a run.
struct Fact {
  const char* what = "";
  int subject = 0;
  double value = 0;
};

/// Thrown where a player departs from the recorded facts.
struct Disagreement {
  Fact real, model;
};

/// A user who gives random commands, from the main loop and from inside callbacks, setters and tasks.
/// One seed gives the same commands for as long as the player behaves the same.
class Script final : public Audience {
 public:
  /// With `expected` it checks its player against those facts; without, it records them. The player is the
  /// real Animator if it is told about `saving`, and else the model.
  Script(std::uint64_t seed, std::optional<Saving> saving, const std::vector<Fact>* expected,
         std::ostream* story);

  void play();

  const std::vector<Fact>& facts() const { return facts_; }
  std::size_t commands() const { return commands_; }
  std::size_t loads() const { return loads_; }
  std::vector<Handle> handles() const { return player_->handles_given(); }

 private:
  struct Started {
    Order order;
    bool retargeted = false;
  };
  /// What is the user's to save and restore.
  struct Memory {
    Id next_id = 0;
    std::vector<Started> started;  // those whose call has returned; the dead are soon forgotten
    std::map<Id, float> setter_values;
  };

  void hear(Id id, Event event, int detail) override;
  void set(Id id, float value) override;
  Wait resume(Id id, End why) override;
  void refused() override;

  void turn();
  void react();
  void act();
  void start();
  Command random_command();
  bool is_defined(const Command& command);
  void give(const Command& command);
  Id random_id();
  template <class Chosen>
  bool any_alive_on(std::size_t target, Chosen chosen) const;

  void look();
  void note(const char* what, int subject, double value);
  template <class... Parts>
  void say(const Parts&... parts) const;

  test::Dice dice_;
  const std::vector<Fact>* expected_;
  std::ostream* story_;
  std::vector<Fact> facts_;
  std::size_t commands_ = 0;
  std::size_t loads_ = 0;

  Memory memory_;
  std::array<Memory, snapshot_count> saved_;
  int fuel_ = 0;  // the commands that callbacks may still give in this turn
  int depth_ = 0;
  int starting_ = 0;  // the calls that have not returned, and so are not among the started
  std::optional<Id> armed_setter_;
  std::unique_ptr<Player> player_;
};

}  // namespace twixt::model
