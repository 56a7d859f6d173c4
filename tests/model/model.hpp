#pragma once

#include <map>
#include <set>
#include <tuple>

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
  Value base(std::size_t target, Value real) override;
  bool animating(std::size_t target) const override;

 private:
  /// The animations that one command or event has ended. They are told afterwards, in order of creation.
  using Ended = std::set<Id>;

  struct SubclockState {
    double rate = 1;
    bool paused = false;
  };
  using Subclocks = std::array<SubclockState, subclock_count>;

  /// What a skip in progress has yet to finish, by round, time and order of creation.
  struct Skip {
    std::optional<int> group;
    std::multiset<std::tuple<int, Time, Id>> entries{};
    std::vector<Id> noted{};
  };

  struct Saved {
    std::map<Id, Animation> animations;
    Values values;
    std::array<int, scope_count> scope_lives;
    Subclocks subclocks;
    bool reduces_motion;
    std::array<bool, target_count> sum_lags;
  };

  // model.cpp: starting, time, and ending.
  void claim(Animation& a, Ended& ended);
  void read_start(Animation& a);
  void begin(Animation& a, Ended& ended);
  void replace_older(const Animation& a, Ended& ended);
  const Animation* runner_on(std::size_t target) const;
  Value read(std::size_t target) const { return is_fresh_[target] ? values_[target] : read_late(target); }
  Value read_late(std::size_t target) const;
  template <class ValueAt>
  void write(Animation& a, ValueAt value_at, bool is_opening = false);
  void write_at(Animation& a, Time position);
  void write_end_of(Animation& a, int cycle);
  void put(Animation& a, std::size_t lane, Value value);
  void call_setter(Animation& a, Value value);
  void update(Time dt);
  void advance(Time dt);
  void write_last_values();
  void happen(Animation& a, Mark mark);
  void fire_call(Animation& a, bool hurried);
  void hear(const Animation& a, Event event, int detail = 0);
  void let_go(const Animation& a, std::size_t target);
  void drop_claim(Animation& a, std::size_t lane, End why);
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

  void revert(Animation& a, Ended& ended);
  void revert_one(Animation& a, Ended& ended);

  // model_order.cpp: queues, subclocks, reduced motion and skipping.
  const Animation* last_in_line(std::size_t target, std::optional<int> newer) const;
  bool may_queue(const Order& order) const;
  void advance_queues();
  void leave_queue(Animation& a);
  Clock paced_clock(const Animation& a) const;
  bool set_subclock(int number, SubclockState state);
  void reduce_motion(bool reduced);
  std::optional<Time> time_left(Animation& a, const Skip& skip);
  void note_for_skip(const Animation& a);
  std::size_t skip(std::optional<int> group);

  // model_offsets.cpp
  bool has_offsets(std::size_t target) const;
  bool is_about_to_jump(std::size_t target) const;
  Value sum_on(std::size_t target) const;
  void remove_offset(Animation& a, std::size_t target, bool stays);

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

  // With offsets, values_ is the base. The real sum may be behind the model's, and what is left of the base
  // when something is cancelled then is learnt at the next look.
  std::array<bool, target_count> sum_lags_{};
  std::array<bool, target_count> is_unknown_{};
  std::array<bool, target_count> had_offsets_{};  // since `seen_` was
  int offset_changes_ = 0;

  Subclocks subclocks_{};
  bool reduces_motion_ = false;
  std::vector<Skip*> skips_;
  std::array<int, scope_count> scope_lives_{};
  std::array<std::optional<Saved>, snapshot_count> saved_;
};

}  // namespace twixt::model
