#pragma once

// A machine that uses every feature, and a player who presses at random.

#include "rig/figures.hpp"

namespace twixt::rig::test {

inline Machine made(const Machine::Definition& definition) {
  const Result<Machine> machine = Machine::make(definition);
  if (!machine) throw std::runtime_error(machine.error().message);
  return *machine;
}

// Named "a0" and so on, of different lengths, with cues at the start and inside.
inline std::vector<Animation> random_animations(const Skeleton& skeleton, Dice& dice) {
  std::vector<Animation> all;
  for (int i = 0; i < 5; ++i) {
    const std::string name = "a" + std::to_string(i);
    all.push_back(random_animation(skeleton, dice, 300ms + 170ms * i)
                      .with_name(name)
                      .with_cues({{0s, name + " begins"}, {130ms, name + " steps"}}));
  }
  return all;
}

inline Machine::Definition busy_machine(const std::vector<Animation>& a) {
  const BlendSpace line = *BlendSpace::make({{a[0], {0, 0}}, {a[1], {1, 0}}, {a[2], {3, 0}}});
  const BlendSpace plane = *BlendSpace::make({{a[1], {0, 0}}, {a[3], {2, 0}}, {a[4], {0, 2}}});
  return {
      .parameters = {{"speed"},
                     {"lean", Machine::Type::number, 0.5f},
                     {"armed", Machine::Type::flag},
                     {"jump", Machine::Type::trigger},
                     {"hit", Machine::Type::trigger}},
      .layers =
          {{.name = "body",
            .states = {{"move", line, "speed"},
                       {.name = "leap", .play = a[3], .wrap = Wrap::clamp, .rate = {1.3}},
                       {.name = "strafe", .play = plane, .x = "speed", .y = "lean", .rate = {0.7, "speed"}},
                       {.name = "sway", .play = a[4], .wrap = Wrap::ping_pong, .rate = {-1}}},
            .transitions =
                {{.to = "leap", .when = "jump", .fade = 150ms, .interruptible = false},
                 {.from = "leap", .to = "move", .when = "speed < 2", .at_phase = 0.8, .fade = 200ms},
                 {.from = "leap", .to = "sway", .at_phase = 1, .fade = 90ms, .inertial = true},
                 {.from = "sway", .to = "move", .at_phase = 2.5, .fade = 300ms, .ease = ease::out_cubic},
                 {.from = "move", .to = "strafe", .when = "armed", .fade = 400ms, .keep_phase = true},
                 {.from = "move", .to = "sway", .when = "lean > 1", .at_phase = 1, .fade = 100ms},
                 {.from = "strafe", .to = "move", .when = "not armed", .at_phase = 0.3, .fade = 50ms}}},
           {.name = "arms",
            .states = {{"none"}, {.name = "flinch", .play = a[2], .wrap = Wrap::clamp}},
            .transitions = {{.to = "flinch", .when = "hit", .fade = 2s, .reenter = true},
                            {.from = "flinch", .to = "none", .at_phase = 1, .fade = 100ms}},
            .weight = {0.5, "lean"},
            .mask = Mask::subtree(a[0].skeleton(), 1, 0.75f),
            .additive = true}},
      .root = 0};
}

// Gives each of them the same inputs.
inline void press_at_random(Dice& dice, std::initializer_list<Controller*> controllers) {
  const int choice = dice.roll(0, 7);
  const float number = dice.real(-1, 3);
  for (Controller* controller : controllers) {
    if (choice == 0) controller->set("speed", number);
    if (choice == 1) controller->set("lean", number);
    if (choice == 2) controller->set("armed", number > 1);
    if (choice == 3) controller->trigger("jump");
    if (choice == 4 || choice == 5) controller->trigger("hit");
  }
}

inline std::vector<std::string> cue_names(const Mixer& mixer) {
  std::vector<std::string> names;
  for (const Cue* cue : mixer.cues()) names.push_back(cue->name);
  return names;
}

// Each as "from>to at ticks".
inline std::vector<std::string> changes_of(const Controller& controller) {
  std::vector<std::string> lines;
  for (const StateChange& change : controller.changes()) {
    lines.push_back(std::string(change.from) + '>' + std::string(change.to) + " at " +
                    std::to_string(change.time.ticks()));
  }
  return lines;
}

inline testing::AssertionResult alike(const Mixer& a, const Mixer& b) {
  if (!identical(a.pose(), b.pose())) return testing::AssertionFailure() << "the poses differ";
  for (int i = 0; i < static_cast<int>(a.pose().skeleton().channels().size()); ++i) {
    if (a.pose().channel(i) != b.pose().channel(i)) return testing::AssertionFailure() << "a channel differs";
  }
  if (cue_names(a) != cue_names(b)) return testing::AssertionFailure() << "the cues differ";
  if (a.root_motion() != b.root_motion()) return testing::AssertionFailure() << "the root motion differs";
  if (a.time() != b.time()) return testing::AssertionFailure() << "the times differ";
  return testing::AssertionSuccess();
}

}  // namespace twixt::rig::test
