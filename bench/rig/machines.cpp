// What a Controller adds to the Mixer that it drives.

#include <string>

#include "contenders.hpp"

namespace twixt::bench {
namespace {

using namespace std::chrono_literals;
using rig::Machine;

struct Moves {
  explicit Moves(const rig::Skeleton& skeleton)
      : idle(make_animation(skeleton, 1, Spacing::even)),
        walk(make_animation(skeleton, 2, Spacing::even)),
        gait(*rig::BlendSpace::make({{idle, {0, 0}}, {walk, {1, 0}}})) {}

  rig::Animation idle, walk;
  rig::BlendSpace gait;
};

// In either of the first two states, five transitions could be taken, and one of them depends on the speed.
Machine make_machine(const Moves& moves, Playing playing) {
  Machine::Layer layer{.start = playing == Playing::blend ? "move" : "stand",
                       .states = {{"stand", moves.idle}, {"move", moves.gait, "speed"}},
                       .transitions = {{.to = "jump", .when = "jump and grounded", .fade = 100ms},
                                       {.to = "fall", .when = "not grounded", .fade = 200ms},
                                       {.to = "die", .when = "health <= 0"}}};
  for (const char* name : {"jump", "fall", "die", "crouch", "rest"})
    layer.states.push_back({name, moves.walk});
  for (const char* from : {"stand", "move"}) {
    layer.transitions.push_back({.from = from, .to = "crouch", .when = "speed < 2 and crouched"});
    layer.transitions.push_back({.from = from, .to = "rest", .when = "health < 20", .at_phase = 100});
  }
  return *Machine::make(
      {.parameters = {{"speed"},
                      {"health", Machine::Type::number, playing == Playing::timed ? 10.f : 100.f},
                      {"grounded", Machine::Type::flag, 1},
                      {"crouched", Machine::Type::flag},
                      {"jump", Machine::Type::trigger}},
       .layers = {layer}});
}

float speed_at(std::size_t step, std::size_t character) {
  return 0.1f + static_cast<float>((step + character) % 80) / 100;
}

class ByHand final : public Contender {
 public:
  ByHand(const Moves& moves, std::size_t size, Playing playing)
      : Contender("Mixer"), playing_(playing), mixers_(size, rig::Mixer{moves.idle.skeleton()}) {
    for (std::size_t i = 0; i < size; ++i) {
      playing == Playing::blend ? mixers_[i].play(moves.gait) : mixers_[i].play(moves.idle);
      mixers_[i].update(head_start(i));
    }
  }

  void step() override {
    for (std::size_t i = 0; i < mixers_.size(); ++i) {
      if (playing_ == Playing::blend) mixers_[i].set_position({speed_at(steps_, i), 0});
      mixers_[i].update(frame);
    }
    ++steps_;
  }

  bool correct(Time elapsed) override {
    const Time error = mixers_.back().time() - head_start(mixers_.size() - 1) - elapsed;
    return error < 1us && error > -1us;
  }
  const rig::Pose& pose(std::size_t character) const { return mixers_[character].pose(); }

 private:
  Playing playing_;
  std::vector<rig::Mixer> mixers_;
  std::size_t steps_ = 0;
};

class ByMachine final : public Contender {
 public:
  ByMachine(const Moves& moves, std::size_t size, Playing playing, const ByHand& reference)
      : Contender("Controller"),
        playing_(playing),
        controllers_(size, rig::Controller{make_machine(moves, playing)}),
        reference_(reference) {
    for (std::size_t i = 0; i < size; ++i) controllers_[i].update(head_start(i));
  }

  void step() override {
    for (std::size_t i = 0; i < controllers_.size(); ++i) {
      if (playing_ == Playing::blend) controllers_[i].set("speed", speed_at(steps_, i));
      controllers_[i].update(frame);
    }
    ++steps_;
  }

  bool correct(Time) override {
    for (std::size_t i = 0; i < controllers_.size(); ++i) {
      for (int joint = 0; joint < joint_count; ++joint) {
        if (controllers_[i].mixer().pose().get(joint) != reference_.pose(i).get(joint)) return false;
      }
    }
    return true;
  }

 private:
  Playing playing_;
  std::vector<rig::Controller> controllers_;
  const ByHand& reference_;
  std::size_t steps_ = 0;
};

}  // namespace

Scores race_controllers(const Plan& plan, Playing playing) {
  const Moves moves(make_skeleton());
  auto by_hand = std::make_unique<ByHand>(moves, plan.size, playing);
  auto by_machine = std::make_unique<ByMachine>(moves, plan.size, playing, *by_hand);
  return race(plan, Pace::frames, plan.size * joint_count,
              line_up(std::move(by_hand), std::move(by_machine)));
}

}  // namespace twixt::bench
