#pragma once

#include <map>
#include <set>

#include "model/animation.hpp"
#include "model/player.hpp"

namespace twixt::model {

/// The Animator's rules, slowly: no index, no queue and no kernel. Time goes from one event to the
/// next, every target is written at each, and every question is a search of all animations.
class Model final : public Player {
 public:
  explicit Model(Audience& audience) : audience_(audience) {}

  void start(const Order& order) override;
  std::size_t run(const Command& command) override;
  std::optional<Time> elapsed(Id id) const override;
  std::size_t size() const override;
  Value look(std::size_t target, Value real) override;

 private:
  /// The animations that one command or event has ended. They are told afterwards, in order of creation.
  using Ended = std::set<Id>;

  struct Saved {
    std::map<Id, Animation> animations;
    Values values;
    std::array<int, scope_count> scope_lives;
  };

  // model.cpp: starting, time, and ending.
  void claim(Animation& a, Ended& ended);
  void begin(Animation& a, Ended& ended);
  void replace_older(const Animation& a, Ended& ended);
  const Animation* runner_on(std::size_t target) const;
  Value read(std::size_t target) const { return is_fresh_[target] ? values_[target] : read_late(target); }
  Value read_late(std::size_t target) const;
  template <class ValueAt>
  void write(const Animation& a, ValueAt value_at);
  void write_at(const Animation& a, Time position);
  void write_end_of(const Animation& a, int cycle);
  void update(Time dt);
  void advance(Time dt);
  void write_last_values();
  void happen(Animation& a, Mark mark);
  void fire_call(Animation& a, bool hurried);
  void hear(const Animation& a, Event event, int detail = 0);
  void let_go(const Animation& a, std::size_t target);
  void take_target(Animation& a, std::size_t target, End why, Ended& ended);
  void kill(Animation& a, End why, Ended& ended);
  void complete(Animation& a, Ended& ended);
  static void enqueue(Animation& a, End why, Ended& ended);
  void tell(Ended& ended);

  // model_commands.cpp
  std::size_t run_on_one(Animation& a, const Command& command);
  std::size_t run_on_group(const Command& command);
  std::size_t cancel_target(std::size_t target);
  template <class Chosen>
  std::size_t cancel_if(Chosen chosen);
  void end_scope(std::size_t scope);
  bool save(std::size_t snapshot);
  bool restore(std::size_t snapshot);
  void stop(Animation& a, StopOptions options, Ended& ended);
  bool jump_to_end(Animation& a, bool completing, Ended& ended);
  void hurry_calls(Animation& a, int last_cycle);
  void set_clock(Animation& a, Clock clock);
  bool set_paused(Animation& a, bool paused);
  bool set_rate(Animation& a, double rate);
  bool seek(Animation& a, Time position);
  bool retarget(Animation& a, Value end);
  bool reload(Animation& a, const Step& timeline, Time position);
  bool refuse();

  // model_tasks.cpp
  void run_task(Animation& task);
  bool suspend(Animation& task, const Wait& wait);
  void stop_waiting(Animation& task);
  void wake_first_waiter(Animation& a, bool at_once);
  void hurry_task(Animation& task);
  void part_with_children(const Animation& task, Ended& ended);

  /// The living animations for which `chosen` is true, in order of creation.
  template <class Chosen>
  std::vector<Animation*> living(Chosen chosen) {
    std::vector<Animation*> found;
    for (auto& [id, a] : animations_) {
      if (a.alive && chosen(a)) found.push_back(&a);
    }
    return found;
  }
  std::vector<Animation*> children_of(const Animation& task) {
    std::vector<Animation*> children = living([&](const Animation& a) { return a.parent == task.order.id; });
    std::ranges::sort(children, {}, &Animation::adopted);
    return children;
  }

  Audience& audience_;
  std::map<Id, Animation> animations_;
  int claims_made_ = 0;
  int adoptions_ = 0;
  Animation* running_task_ = nullptr;  // null within any other callback
  bool updating_ = false;

  Values values_{};
  // Within an update the real target of another animation may be behind the model's. If that animation
  // is stopped then, the target stays as it was last seen.
  std::array<bool, target_count> may_lag_{};
  Values seen_{};
  std::array<bool, target_count> is_fresh_{};  // it was written at this very instant
  // While the last values of an update are written, the ones that they replace.
  std::optional<Values> outgoing_;

  std::array<int, scope_count> scope_lives_{};
  std::array<std::optional<Saved>, snapshot_count> saved_;
};

}  // namespace twixt::model
