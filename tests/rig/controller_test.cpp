#include <functional>

#include "rig/machines.hpp"
#include "support/allocations.hpp"

namespace twixt::rig::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Type = Machine::Type;

class Controllers : public testing::Test {
 protected:
  // States "a" and "c" loop and "b" ends. Each takes a second to slide to 10, 20 or 30.
  Machine::Definition with(std::vector<Machine::Transition> transitions) const {
    return {.parameters = {{"speed"}, {"up", Type::flag}, {"go", Type::trigger}, {"also", Type::trigger}},
            .layers = {{.states = {{"a", a_}, {.name = "b", .play = b_, .wrap = Wrap::clamp}, {"c", c_}},
                        .transitions = std::move(transitions)}}};
  }
  Controller running(std::vector<Machine::Transition> transitions) const {
    return Controller{made(with(std::move(transitions)))};
  }
  std::string fault_of(const std::string& when) const {
    return refusal_of(Machine::make(with({{.to = "b", .when = when}})));
  }

  Skeleton skeleton_ = chain(3);
  Animation a_ = slide(skeleton_, 10, 1s);
  Animation b_ = slide(skeleton_, 20, 1s);
  Animation c_ = slide(skeleton_, 30, 1s);
};

TEST_F(Controllers, StartsInTheStartStateWhichLoops) {
  Machine::Definition definition = with({});
  definition.layers[0].start = "c";
  Controller controller{made(definition)};
  EXPECT_EQ(controller.state(), "c");
  EXPECT_TRUE(controller.update(2500ms));
  EXPECT_FLOAT_EQ(x_of(controller.mixer()), 15);
  EXPECT_EQ(controller.mixer().weight(c_), 1);  // though c_ itself does not loop
  EXPECT_THAT(controller.changes(), IsEmpty());
}

TEST_F(Controllers, AWrongNameOrTypeChangesNothing) {
  Controller controller = running({});
  EXPECT_TRUE(controller.set("speed", 2) && controller.set("speed", 2.5) && controller.set("up", true));
  testing::internal::CaptureStderr();
  EXPECT_FALSE(controller.set("sped", 1.f) || controller.set("speed", true) || controller.set("up", 0.f));
  EXPECT_FALSE(controller.set("go", true) || controller.trigger("up") ||
               controller.set("speed", not_a_number));
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            R"(twixt: set: unknown parameter "sped"; did you mean "speed"?
twixt: set: "speed" is a number, not a flag
twixt: set: "up" is a flag, not a number
twixt: set: "go" is a trigger, not a flag
twixt: trigger: "up" is a flag, not a trigger
twixt: set: the value for "speed" is not finite, or is over 1e18
)");
  EXPECT_EQ(controller.value("speed"), 2.5f);
  EXPECT_EQ(controller.value("up"), 1);
  EXPECT_EQ(controller.value("sped"), std::nullopt);
  EXPECT_THAT(refusal_of(controller.update(-1s)), HasSubstr("dt is negative"));
}

TEST_F(Controllers, ConditionsMeanWhatTheyDoInCpp) {
  const std::vector<std::pair<const char*, std::function<bool(float, bool, bool)>>> cases{
      {"up or go and speed > 1", [](float s, bool up, bool go) { return up || (go && s > 1); }},
      {"(up OR go)And speed>=1", [](float s, bool up, bool go) { return (up || go) && s >= 1; }},
      {"not up and not not go", [](float, bool up, bool go) { return !up && go; }},
      {"not (up and (speed < -0.5 or go))",
       [](float s, bool up, bool go) { return !(up && (s < -0.5f || go)); }},
      {"not speed <= 1e-1 or up == go", [](float s, bool up, bool go) { return s > 0.1f || up == go; }},
      {"!up && 0.1 == speed || up != true && 1 < speed",
       [](float s, bool up, bool) { return !up && (s == 0.1f || s > 1); }},
      {"false or speed != 1", [](float s, bool, bool) { return s != 1; }},
      {" ", [](float, bool, bool) { return true; }}};
  for (const auto& [text, meaning] : cases) {
    const Machine machine = made(with({{.to = "b", .when = text}}));
    for (const float speed : {-1.f, 0.1f, 1.f, 2.f}) {
      for (const int bits : {0, 1, 2, 3}) {
        Controller controller{machine};
        controller.set("speed", speed);
        controller.set("up", bits % 2 == 1);
        if (bits >= 2) controller.trigger("go");
        controller.update(1ms);
        EXPECT_EQ(controller.entered("b"), meaning(speed, bits % 2 == 1, bits >= 2)) << text << speed << bits;
      }
    }
  }
}

TEST_F(Controllers, AFaultInAConditionSaysWhereAndWhy) {
  EXPECT_EQ(
      fault_of("up and sped > 1"),
      R"(layer 0, transition 0, at 8 in its condition: unknown parameter "sped"; did you mean "speed"?)");
  EXPECT_THAT(fault_of("speed"), HasSubstr("is a number, so compare it"));
  EXPECT_THAT(fault_of("1 < up"), HasSubstr(R"(at 5 in its condition: "up" is true or false)"));
  EXPECT_THAT(fault_of("speed = 1"), HasSubstr(R"(at 7 in its condition: write "==")"));
  EXPECT_THAT(fault_of("speed > 1,5"), HasSubstr("decimal point"));
  EXPECT_THAT(fault_of("0 < speed < 1"), HasSubstr("join two comparisons"));
  EXPECT_THAT(fault_of("(up or"), HasSubstr("ends where it needs a parameter"));
  EXPECT_THAT(fault_of("(up"), HasSubstr("ends where it needs"));
  EXPECT_THAT(fault_of("up go"), HasSubstr(R"(not "go")"));
  EXPECT_THAT(fault_of("speed > 1e99"), HasSubstr(R"(not "1e99")"));
  EXPECT_THAT(fault_of(std::string(33, '(') + "up" + std::string(33, ')')), HasSubstr("more than 32 deep"));
  EXPECT_THAT(fault_of(std::string(1025, ' ')), HasSubstr("limit of 1024 bytes"));
}

TEST_F(Controllers, ABadDefinitionIsRefusedWithItsCause) {
  const auto refusal = [&](const std::function<void(Machine::Definition&, Machine::Layer&)>& edit) {
    Machine::Definition definition = with({{.to = "b", .when = "go"}});
    edit(definition, definition.layers[0]);
    return refusal_of(Machine::make(definition));
  };
  EXPECT_THAT(refusal([](auto& all, auto&) { all.layers.clear(); }), HasSubstr("no layers"));
  EXPECT_THAT(refusal([](auto& all, auto&) { all.parameters[0].name = "or"; }), HasSubstr("one word"));
  EXPECT_THAT(refusal([](auto& all, auto&) { all.root = 3; }), HasSubstr("no joint 3"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.states[2].name = "a"; }), HasSubstr("is repeated"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.states[2].name = "any"; }), HasSubstr("every state"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.states = {{"b"}}; }), HasSubstr("no skeleton"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.states.resize(4097); }), HasSubstr("4096 states"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.states[0].rate = {1, "go"}; }),
              HasSubstr("is a trigger"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.weight.times = not_a_number; }),
              HasSubstr("not finite"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.mask = Mask(chain(9), 1); }),
              HasSubstr("another skeleton"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.states[1].play = hold(chain(9), 1); }),
              HasSubstr("another skeleton"));
  EXPECT_THAT(refusal([&](auto&, auto& layer) { layer.states[1].play = a_.additive(); }),
              HasSubstr("needs an additive layer"));
  EXPECT_THAT(refusal([&](auto&, auto& layer) { layer.states[1].play = *BlendSpace::make({{a_}}); }),
              HasSubstr("needs a parameter"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.transitions[0].fade = -1s; }), HasSubstr("negative"));
  EXPECT_THAT(refusal([](auto&, auto& layer) { layer.transitions[0].at_phase = -1; }), HasSubstr("phase"));
}

TEST_F(Controllers, WhatCannotHappenIsAWarning) {
  std::vector<Error> warnings;
  EXPECT_TRUE(Machine::make(
      with({{.from = "a", .to = "b"}, {.from = "b", .to = "a", .at_phase = 2}, {.from = "c", .to = "c"}}),
      &warnings));
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_THAT(warnings[0].message, HasSubstr("never happens"));
  EXPECT_THAT(warnings[1].message, HasSubstr(R"(the state "c" cannot be reached from "a")"));
}

TEST_F(Controllers, ThoseFromAnyComeFirstAndDoNotReenterUnlessTold) {
  Controller controller = running({{.from = "a", .to = "b", .when = "up"},
                                   {.to = "c", .when = "up"},
                                   {.to = "c", .when = "go", .reenter = true}});
  controller.set("up", true);
  EXPECT_TRUE(controller.update(300ms));
  EXPECT_THAT(changes_of(controller), ElementsAre("a>c at 0"));
  EXPECT_TRUE(controller.left("a") && controller.entered("c") && !controller.entered("c", 1));
  controller.update(300ms);
  EXPECT_EQ(controller.mixer().time(), 600ms);
  EXPECT_FALSE(controller.entered("c"));
  controller.trigger("go");
  controller.update(100ms);
  EXPECT_EQ(controller.mixer().time(), 100ms);
  EXPECT_EQ(controller.recent_changes().size(), 2U);
}

TEST_F(Controllers, ATriggerIsUsedOnceAndLastsForOneUpdate) {
  Controller controller = running({{.from = "a", .to = "b", .when = "go or also"},
                                   {.from = "b", .to = "a", .at_phase = 1},
                                   {.from = "b", .to = "c", .when = "also and up"}});
  controller.set("up", true);
  controller.trigger("go");
  controller.trigger("also");
  controller.update(100ms);
  EXPECT_EQ(controller.state(), "b");

  controller.trigger("go");
  controller.update(100ms);
  controller.update(1s);
  EXPECT_EQ(controller.state(), "a");

  controller.trigger("go");
  controller.update(900ms);
  controller.trigger("go");
  controller.update(200ms);
  EXPECT_EQ(controller.changes().size(), 2U);
  EXPECT_EQ(controller.mixer().time(), 100ms);
}

TEST_F(Controllers, AtPhaseHappensAtItsInstantAndTheRestIsCarriedOn) {
  Controller controller = running({{.from = "a", .to = "b", .at_phase = 0.3},
                                   {.from = "b", .to = "c", .at_phase = 1},
                                   {.from = "c", .to = "a", .at_phase = 2.5, .fade = 400ms}});
  controller.update(3900ms);
  ASSERT_EQ(controller.changes().size(), 3U);
  EXPECT_EQ(controller.changes()[0].time, 300ms);
  EXPECT_EQ(controller.changes()[1].time, 1300ms);
  EXPECT_EQ(controller.changes()[2].time, 3800ms);
  EXPECT_FLOAT_EQ(x_of(controller.mixer()), 0.25f * 1 + 0.75f * 18);
}

TEST_F(Controllers, ALoopWaitsForItsNextCycleAndAStateThatEndsDoesNot) {
  Controller controller = running({{.from = "a", .to = "b", .when = "up", .at_phase = 0.5},
                                   {.from = "b", .to = "c", .when = "not up", .at_phase = 0.5}});
  controller.update(600ms);
  controller.set("up", true);
  controller.update(5s);
  EXPECT_EQ(controller.changes()[0].time, 1500ms);
  controller.set("up", false);
  controller.update(0s);
  EXPECT_EQ(controller.state(), "c");
}

TEST_F(Controllers, APhaseIsStillMetAfterASeekOrANewRate) {
  Machine::Definition definition = with({{.from = "a", .to = "b", .at_phase = 0.9}});
  definition.layers[0].states[0].rate = {1, "speed"};
  Controller sought{made(definition)};
  sought.set("speed", 0.01);
  sought.update(1s);
  Controller hurried = sought;
  sought.mixer().seek(899ms);
  hurried.set("speed", 10);
  EXPECT_TRUE(sought.update(200ms) && sought.entered("b"));
  EXPECT_TRUE(hurried.update(200ms) && hurried.entered("b"));
}

TEST_F(Controllers, EachOfManyParametersIsHeard) {
  Machine::Definition definition = with({});
  for (int i = 0; i < 130; ++i) {
    definition.parameters.push_back({"p" + std::to_string(i), Type::flag});
    definition.layers[0].transitions.push_back({"a", "b", definition.parameters.back().name});
  }
  Controller calm{made(definition)};
  calm.update(1s);
  for (int i = 0; i < 130; ++i) {
    Controller controller = calm;
    EXPECT_TRUE(controller.set("p" + std::to_string(i), true) && controller.update(1s));
    EXPECT_EQ(controller.state(), "b") << i;
  }
}

TEST_F(Controllers, ALoopThatIsLeftAtItsEndDoesNotBeginAgain) {
  a_ = a_.with_cues({{0s, "begins"}, {1s, "ends"}});
  Controller controller = running({{.from = "a", .to = "c", .at_phase = 2}});
  controller.update(3s);
  EXPECT_THAT(cue_names(controller.mixer()), ElementsAre("begins", "ends", "begins", "ends"));
}

TEST_F(Controllers, ARateFollowsItsParameterAndABackwardStateEndsAtItsBeginning) {
  Machine::Definition definition =
      with({{.from = "a", .to = "b", .when = "speed < 0"}, {.from = "b", .to = "c", .at_phase = 0.75}});
  definition.layers[0].states[0].rate = definition.layers[0].states[1].rate = {0.5, "speed"};
  Controller controller{made(definition)};
  controller.set("speed", 4);
  controller.update(200ms);
  EXPECT_EQ(controller.mixer().time(), 400ms);
  controller.set("speed", -4);
  controller.update(250ms);
  EXPECT_FLOAT_EQ(x_of(controller.mixer()), 10);
  controller.update(625ms);
  EXPECT_EQ(controller.state(), "c");
  EXPECT_EQ(controller.mixer().time(), 500ms);
}

TEST_F(Controllers, AFadeThatMayNotBeInterruptedHoldsTransitionsUntilItsEnd) {
  for (const bool interruptible : {true, false}) {
    Controller controller = running({{.from = "a", .to = "b", .fade = 300ms, .interruptible = interruptible},
                                     {.from = "b", .to = "c", .when = "up"}});
    controller.update(100ms);
    controller.set("up", true);
    controller.update(1s);
    EXPECT_EQ(controller.changes()[0].time, interruptible ? 100ms : 300ms);
  }
}

TEST_F(Controllers, ItDoesWhatTheSameCallsOfAMixerDo) {
  const Animation a = a_.with_wrap(Wrap::loop), b = b_.with_wrap(Wrap::loop), c = c_.with_wrap(Wrap::loop);
  const BlendSpace plane = *BlendSpace::make({{a, {0, 0}}, {b, {1, 0}}, {c, {0, 1}}});
  const Mask mask = Mask(skeleton_, 0.5f);
  Controller controller{made(
      {.parameters = {{"x", Type::number, 0.25f}, {"y"}, {"go", Type::trigger}},
       .layers = {
           {.states = {{"plane", plane, "x", "y"}, {"c", c}},
            .transitions = {{.to = "c", .when = "go", .fade = 1s, .inertial = true, .keep_phase = true}}},
           {.states = {{"b", b}}, .weight = {2, "y"}, .mask = mask, .additive = true}}})};
  Mixer mixer{skeleton_};
  mixer.add_layer({.weight = 1.5f, .mask = mask, .additive = true});
  mixer.set_position({0.25f, 0.75f});
  mixer.play(plane);
  mixer.play(b.additive(), {.layer = 1});
  controller.set("y", 0.75f);
  mixer.update(1400ms);
  controller.update(1400ms);
  EXPECT_TRUE(alike(controller.mixer(), mixer));
  controller.trigger("go");
  mixer.play(c, {.fade = 1s, .inertial = true, .keep_phase = true});
  mixer.update(300ms);
  controller.update(300ms);
  EXPECT_TRUE(alike(controller.mixer(), mixer));
}

TEST_F(Controllers, AnEndlessChainIsCutShortAndTimeGoesOn) {
  Controller controller =
      running({{.from = "a", .to = "c", .when = "up"}, {.from = "c", .to = "a", .when = "up"}});
  controller.set("up", true);
  EXPECT_THAT(refusal_of(controller.update(100ms)), HasSubstr("endless chain of transitions on layer 0"));
  EXPECT_EQ(controller.mixer().time(), 100ms);
  controller.set("up", false);
  EXPECT_TRUE(controller.update(100ms));

  controller = running({{.from = "a", .to = "a", .at_phase = 1e-8}});
  EXPECT_THAT(refusal_of(controller.update(1h)), HasSubstr("cut short at 100000"));
}

TEST_F(Controllers, ALongChainThatEndsIsNotCut) {
  Machine::Layer layer{.states = {{"0", a_}}};
  for (int i = 1; i < 500; ++i) {
    layer.states.push_back({std::to_string(i), a_});
    layer.transitions.push_back({std::to_string(i - 1), std::to_string(i)});
  }
  Controller controller{made({.layers = {layer}})};
  EXPECT_TRUE(controller.update(1ms));
  EXPECT_EQ(controller.state(), "499");
  controller.update(1ms);
  EXPECT_EQ(controller.recent_changes().size(), 16U);
}

TEST_F(Controllers, OneLongUpdateDoesWhatManyShortOnesDo) {
  Dice dice(1);
  Controller whole{made(busy_machine(random_animations(skeleton_, dice)))}, parts = whole;
  std::size_t changes = 0;
  for (int round = 0; round < 600; ++round) {
    press_at_random(dice, {&whole, &parts});
    whole.update(0s);
    parts.update(0s);
    const Time dt = dice.one_in(2) ? Time(10ms * dice.roll(1, 300)) : dice.up_to(3s);
    ASSERT_TRUE(whole.update(dt));
    std::vector<std::string> cues, taken;
    Transform path;
    for (Time left = dt; left > 0s;) {
      const Time step = std::min(left, dice.one_in(2) ? Time(50ms) : dice.up_to(200ms));
      parts.update(step);
      left -= step;
      for (const std::string& name : cue_names(parts.mixer())) cues.push_back(name);
      for (const std::string& line : changes_of(parts)) taken.push_back(line);
      path = path.moved_by(parts.mixer().root_motion());
    }
    changes += taken.size();
    ASSERT_EQ(changes_of(whole), taken) << round;
    ASSERT_EQ(cue_names(whole.mixer()), cues) << round;
    ASSERT_EQ(whole.mixer().time(), parts.mixer().time());
    ASSERT_TRUE(identical(whole.mixer().pose(), parts.mixer().pose()));
    ASSERT_TRUE(close(whole.mixer().root_motion(), path, 1e-3));
  }
  EXPECT_GT(changes, 300U);
}

TEST_F(Controllers, ACopyIsARollbackAndAnUnchangedMachineChangesNoBit) {
  Dice dice(2);
  const Machine::Definition definition = busy_machine(random_animations(skeleton_, dice));
  Controller steady{made(definition)}, disturbed = steady;
  for (int round = 0; round < 400; ++round) {
    disturbed.set_machine(made(definition));
    press_at_random(dice, {&steady, &disturbed});
    const Controller saved = disturbed;
    press_at_random(dice, {&disturbed});
    disturbed.update(1s);
    disturbed = saved;
    const Time dt = dice.up_to(150ms);
    steady.update(dt);
    disturbed.update(dt);
    ASSERT_TRUE(alike(steady.mixer(), disturbed.mixer())) << round;
    ASSERT_EQ(changes_of(steady), changes_of(disturbed));
  }
}

TEST_F(Controllers, AWarmUpdateAllocatesNothing) {
  Dice dice(3);
  Controller controller{made(busy_machine(random_animations(skeleton_, dice)))};
  controller.update(16ms);
  EXPECT_EQ(twixt::test::allocations_in([&] {
              for (int frame = 0; frame < 3000; ++frame) {
                if (frame < 500 || dice.one_in(10)) press_at_random(dice, {&controller});
                controller.update(16ms);
              }
            }),
            0U);
}

TEST_F(Controllers, AnotherVersionKeepsStatesTimesAndParametersByName) {
  Machine::Definition definition = with({{.to = "c", .when = "up"}});
  definition.layers[0].name = "body";
  Controller controller{made(definition)};
  controller.set("speed", 7);
  controller.set("up", true);
  controller.update(400ms);

  const Skeleton larger = chain(12);
  controller.set_machine(
      made({.parameters = {{"up", Type::number, 3}, {"speed"}},
            .layers = {{.name = "new", .states = {{"first", hold(larger, 1, 5)}, {"c"}}},
                       {.name = "body",
                        .states = {{"a"}, {.name = "c", .play = slide(larger, 8, 2s), .rate = {2}}}}}}));
  EXPECT_EQ(controller.state(0), "first");
  EXPECT_EQ(controller.state(1), "c");
  EXPECT_EQ(controller.value("speed"), 7);
  EXPECT_EQ(controller.value("up"), 3);
  controller.update(300ms);
  EXPECT_FLOAT_EQ(x_of(controller.mixer()), 4);

  controller.set_machine(made(definition));
  EXPECT_EQ(controller.state(), "c");
  definition.layers[0].states[2].name = definition.layers[0].transitions[0].to = "d";
  controller.set_machine(made(definition));
  EXPECT_EQ(controller.state(), "a");
}

TEST_F(Controllers, WhatTheGameAddsToTheMixerOutlivesAReloadAndAnotherMixerIsRefused) {
  Controller controller = running({});
  controller.mixer().set_root(0);
  controller.mixer().play(hold(skeleton_, 5, 2), {.layer = controller.mixer().add_layer()});
  controller.set_machine(made(with({})));
  controller.update(500ms);
  EXPECT_FLOAT_EQ(controller.mixer().root_motion().translation.x, 5);
  EXPECT_EQ(x_of(controller.mixer(), 2), 5);
  controller.mixer() = Mixer{chain(40)};
  EXPECT_THAT(refusal_of(controller.update(1s)), HasSubstr("mixer was replaced"));
}

TEST_F(Controllers, AToolSeesWhatIsPlaying) {
  Mixer mixer{skeleton_};
  const int upper = mixer.add_layer({.weight = 0.5f});
  mixer.play(a_.with_name("a"), {.layer = upper});
  mixer.set_position({0.25f, 0}, upper);
  mixer.play(*BlendSpace::make({{b_, {0, 0}}, {c_, {1, 0}}, {a_, {2, 0}}}),
             {.fade = 1s, .rate = 2, .layer = upper});
  mixer.update(200ms);
  EXPECT_EQ(mixer.layer_count(), 2);
  EXPECT_EQ(mixer.layer_settings(upper).weight, 0.5f);
  EXPECT_THAT(mixer.playing(), IsEmpty());
  const std::vector<Mixer::Playing> playing = mixer.playing(upper);
  ASSERT_EQ(playing.size(), 3U);
  EXPECT_TRUE(playing[0].animation.name() == "a" && !playing[0].destination && !playing[0].space);
  EXPECT_FLOAT_EQ(playing[0].weight, 0.8f);
  EXPECT_FLOAT_EQ(playing[1].weight, 0.15f);
  EXPECT_TRUE(playing[2].destination && playing[2].space->points().size() == 3 && playing[2].rate == 2);
  EXPECT_EQ(playing[2].position.x, 0.25f);
  EXPECT_EQ(playing[2].time, 400ms);
}

}  // namespace
}  // namespace twixt::rig::test
