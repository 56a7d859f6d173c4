#include <twixt/io/model.hpp>
#include <twixt/io/state.hpp>

#include "io/clips.hpp"
#include "rig/machines.hpp"

namespace twixt::test {
namespace {

using rig::Animation;
using rig::Controller;
using rig::Mixer;
using rig::test::alike;
using rig::test::refusal_of;

/// What a process makes for itself. Two are alike, and share nothing.
struct Assets {
  explicit Assets(Kernel kernel = Kernel::automatic) : skeleton(make_skeleton(kernel)) {
    Dice dice(7);
    animations = rig::test::random_animations(skeleton, dice);
    animations.push_back(*Animation::make(
        skeleton, {}, std::vector<rig::ChannelKeys>{{1, {{0s, 0.f}, {1s, 3.f}}}}, {.name = "blink \"é\""}));
    animations.push_back(animations[0].additive(rig::test::sampled(animations[1], 50ms)).with_name("lean"));
  }

  // Children come before their parents, so that joints are not stored in their order.
  static rig::Skeleton make_skeleton(Kernel kernel) {
    std::vector<rig::Joint> joints(10);
    for (std::size_t i = 1; i < joints.size(); ++i) joints[i].parent = static_cast<int>(i + 1) % 10;
    return *rig::Skeleton::make(joints, {.channels = {{"x"}, {"y", 1, 1}}, .kernel = kernel});
  }

  Mixer layered_mixer() const {
    Mixer mixer{skeleton};
    mixer.add_layer({.weight = 0.7f, .mask = rig::Mask::subtree(skeleton, 4, 0.3f).with_channel(0, 0.1f)});
    mixer.add_layer({.weight = -1.1f, .additive = true});
    mixer.set_root(0);
    return mixer;
  }

  void command(Mixer& mixer, std::uint64_t seed, bool hurried) const {
    Dice dice(seed);
    const int layer = hurried ? 0 : dice.roll(0, 2);
    const rig::PlaySettings settings{
        .fade = hurried ? Time(9s) : dice.up_to(700ms),
        .rate = dice.real(-2, 3) / 1.1,
        .layer = layer,
        .restart = hurried,
        .ease = dice.one_in(2) ? ease::cubic_bezier(dice.real(0, 1), 0.1f, 0.3f, 1) : Ease{},
        .inertial = !hurried && dice.one_in(3),
        .keep_phase = dice.one_in(3)};
    const auto pick = [&] {
      const Animation& plain = animations[static_cast<std::size_t>(dice.roll(0, 5))];
      const Animation wrapped = plain.with_wrap(static_cast<Wrap>(dice.roll(0, 2)));
      return layer != 2 ? wrapped : dice.one_in(3) ? animations[6] : wrapped.additive();
    };
    const Animation one = pick();
    const rig::BlendSpace space = *rig::BlendSpace::make({{one, {0.1f, 0}}, {pick(), {1, 1}}});
    switch (hurried ? 0 : dice.roll(0, 9)) {
      case 0: mixer.play(one, settings); break;
      case 1: mixer.play(space, settings); break;
      case 2: mixer.queue(one, settings); break;
      case 3: mixer.queue(space, settings); break;
      case 4: mixer.stop(settings); break;
      case 5: mixer.set_position({dice.real(0, 1), dice.real(0, 1)}, layer); break;
      case 6: mixer.seek(dice.up_to(24h * 4000) - 24h * 2000, layer); break;
      default: break;
    }
  }

  rig::Skeleton skeleton;
  std::vector<Animation> animations;
};

TEST(SavedMixer, GoesOnWithTheSameBitsInAnotherProcess) {
  const Assets here, there(Kernel::scalar);
  Mixer steady = here.layered_mixer(), moved = there.layered_mixer();
  Dice dice(1);
  std::string all;
  for (std::uint64_t round = 0; round < 1500; ++round) {
    const bool hurried = round % 300 < 25;
    here.command(steady, round, hurried);
    there.command(moved, round, hurried);
    if (dice.one_in(3)) {
      const std::string text = value_of(io::save_state(steady, here.animations));
      moved = Mixer{there.skeleton};
      ASSERT_EQ(refusal_of(io::load_state(moved, text, there.animations)), "it was accepted") << text;
      ASSERT_EQ(value_of(io::save_state(moved, there.animations)), text);
      ASSERT_TRUE(rig::test::identical(steady.pose(), moved.pose())) << text;
      ASSERT_TRUE(round % 10 != 0 || io::describe_state(text)) << text;
      all += text;
    }
    const Time dt = dice.up_to(90ms);
    steady.update(dt);
    moved.update(dt);
    ASSERT_TRUE(alike(steady, moved)) << round;
  }
  for (const char* part :
       {"\"frozen\"", "\"inertia\"", "\"queue\"", "\"since_phase\"", "\"ease\"", "\"lean\""})
    EXPECT_NE(all.find(part), std::string::npos) << part;
}

TEST(SavedController, GoesOnWithTheSameBitsInAnotherProcess) {
  const Assets here, there(Kernel::scalar);
  const rig::Machine machine = rig::test::made(rig::test::busy_machine(there.animations));
  Controller steady{rig::test::made(rig::test::busy_machine(here.animations))}, moved{machine};
  Dice dice(2);
  for (int round = 0; round < 1000; ++round) {
    rig::test::press_at_random(dice, {&steady, &moved});
    if (dice.one_in(3)) {
      moved = Controller{machine};
      const std::string text = value_of(io::save_state(steady));
      ASSERT_EQ(refusal_of(io::load_state(moved, text)), "it was accepted");
      ASSERT_TRUE(round % 10 != 0 || io::describe_state(text)) << text;
    }
    const Time dt = dice.up_to(120ms);
    steady.update(dt);
    moved.update(dt);
    ASSERT_TRUE(alike(steady.mixer(), moved.mixer())) << round;
    ASSERT_EQ(rig::test::changes_of(steady), rig::test::changes_of(moved));
  }
}

TEST(SavedController, KeepsALayerThatTheGameAdded) {
  const Assets assets;
  const rig::Machine machine = rig::test::made(rig::test::busy_machine(assets.animations));
  Controller saved{machine}, loaded{machine};
  saved.mixer().play(assets.animations[5], {.layer = saved.mixer().add_layer()});
  saved.update(500ms);
  EXPECT_THAT(refusal_of(io::save_state(saved)), HasSubstr("is not among the animations"));
  EXPECT_TRUE(io::load_state(loaded, value_of(io::save_state(saved, assets.animations)), assets.animations));
  EXPECT_EQ(loaded.mixer().pose().channel(1), 1.5f);
}

TEST(SavedMixer, ListsAllThatCouldNotBeFoundAgain) {
  const Assets assets;
  const std::vector<Animation>& given = assets.animations;
  Mixer mixer{assets.skeleton};
  mixer.play(given[0].with_name("stranger"));
  mixer.queue(given[1].with_name("a2"));
  mixer.queue(given[3].with_cues({}), {.fade = 1s, .ease = ease::custom([](float t) { return t; })});
  EXPECT_EQ(
      refusal_of(io::save_state(mixer, given)),
      R"(save_state: "a2" would be taken for another with that name; "a3" has other cues than the one that )"
      R"(was given; "stranger" is not among the animations; a fade has a custom ease)");
}

class SavedSamples : public testing::Test {
 protected:
  io::Model model_ = value_of(io::parse_model(sample_text("gltf/robot.glb")));
  Controller controller_{
      value_of(io::parse_machine(sample_text("machines/machine-1.json"), model_.animations))};
  Mixer mixer_{model_.skeleton};
  std::string mixer_text_ = sample_text("saves/mixer-1.json");
  std::string controller_text_ = sample_text("saves/controller-1.json");
};

TEST_F(SavedSamples, ThoseOfVersion1OpenWhole) {
  ASSERT_TRUE(io::load_state(mixer_, mixer_text_, model_.animations));
  EXPECT_EQ(value_of(io::save_state(mixer_, model_.animations)), mixer_text_);
  EXPECT_EQ(mixer_.time(), 1250ms);
  EXPECT_FLOAT_EQ(mixer_.playing().back().weight, 0.25f + 0.75f * 0.25f);

  ASSERT_TRUE(io::load_state(controller_, controller_text_));
  EXPECT_EQ(value_of(io::save_state(controller_)), controller_text_);
  EXPECT_EQ(controller_.value("speed"), 0.75f);
  controller_.update(1s);
  EXPECT_THAT(
      rig::test::changes_of(controller_),
      ElementsAre(testing::StartsWith("plain>smile"), "leap>move at " + std::to_string(Time(4s).ticks())));
  EXPECT_THAT(rig::test::cue_names(controller_.mixer()), ElementsAre("top"));
}

TEST_F(SavedSamples, TheyAreDescribedAndCheckedWithoutTheGame) {
  EXPECT_EQ(value_of(io::describe_state(controller_text_)),
            R"(a saved Controller with 2 layers, for a skeleton of 2 joints and 1 channel
parameter "greet": true
parameter "grounded": true
parameter "jump": false
parameter "lean": 0.5
parameter "speed": 0.75
layer 0, in the state "leap"
  fading out: the state "move"
  playing: the state "leap"
layer 1, in the state "plain"
)");
  EXPECT_THAT(value_of(io::describe_state(mixer_text_)), HasSubstr(R"(animation "Smile"
animation "Walk"
layer 0
  fading out: "Smile"
  playing: "Walk"
  queued: a blend of "Smile", "Walk"
)"));

  const auto fault_after = [](const std::string& text, std::string_view from, std::string_view to) {
    const Error error = io::describe_state(replaced(text, from, to)).error();
    return std::to_string(error.line) + ": " + error.message;
  };
  EXPECT_THAT(fault_after(mixer_text_, "\"joints\": 2", "\"joints\": 1e9"),
              HasSubstr("3: \"joints\" must be"));
  EXPECT_THAT(fault_after(mixer_text_, "[0, 0.5]", "[0]"), HasSubstr("a list of 2 joints"));
  EXPECT_THAT(fault_after(controller_text_, "controller\": 1", "controller\": 2"),
              HasSubstr("2: the file has format version 2"));
  EXPECT_THAT(fault_after(controller_text_, "\"locked_for\"", "\"locked\""),
              HasSubstr("17: unknown key \"locked\""));
  EXPECT_THAT(fault_after(controller_text_, "\"plain\"", "\"any\""), HasSubstr("none may have that name"));
}

TEST_F(SavedSamples, ALoadThatFailsGivesTheCauseAndTheLineAndChangesNothing) {
  mixer_.play(model_.animations[1]);
  mixer_.update(300ms);
  const std::string before = value_of(io::save_state(mixer_, model_.animations));
  const auto error_after = [&](std::string_view from, std::string_view to) {
    const Error error = io::load_state(mixer_, replaced(mixer_text_, from, to), model_.animations).error();
    EXPECT_EQ(value_of(io::save_state(mixer_, model_.animations)), before);
    return std::to_string(error.line) + ": " + error.message;
  };
  EXPECT_THAT(error_after("mixer\": 1", "mixer\": 2"), HasSubstr("2: the file has format version 2"));
  EXPECT_THAT(error_after("twixt_mixer", "twixt_controller"), HasSubstr("1: this is not a saved mixer"));
  EXPECT_THAT(error_after("\"joints\": 2", "\"joints\": 3"),
              HasSubstr("3: it was saved with a skeleton of 3 joints"));
  EXPECT_THAT(error_after("\"joint\": 0", "\"joint\": 2"), HasSubstr("4: set_root: there is no joint 2"));
  EXPECT_EQ(error_after("\"Smile\"", "\"Smlie\""), R"(11: unknown animation "Smlie"; did you mean "Smile"?)");
  EXPECT_THAT(error_after("\"destination\": false", "\"destination\": true"),
              HasSubstr("has a destination already"));
  EXPECT_THAT(error_after("\"rate\": 1,", "\"rate\": \"nan\","),
              HasSubstr("\"rate\" must be from -1e+09 to 1e+09"));
  EXPECT_THAT(error_after("\"length\": 1,", "\"length\": 0.1,"),
              HasSubstr("\"elapsed\" must be from 0 to 0.099999"));
  EXPECT_THAT(error_after("\"queue\"", "\"later\""), HasSubstr("unknown key \"later\""));
  EXPECT_THAT(error_after("[0, 0.5]", "[0]"), HasSubstr("a list of 2 joints"));
  std::string crowd;
  for (int i = 0; i < 32; ++i) crowd += "{},";
  EXPECT_THAT(error_after("\"layers\": [", "\"layers\": [" + crowd), HasSubstr("past the limit of 32"));
  for (std::size_t size = 0; size + 2 < mixer_text_.size(); size += 37)
    EXPECT_GT(io::load_state(mixer_, mixer_text_.substr(0, size), model_.animations).error().line, 0);
  EXPECT_THAT(
      refusal_of(io::load_state(mixer_, mixer_text_,
                                std::vector{rig::test::hold(rig::test::chain(2), 1).with_name("Smile")})),
      HasSubstr("is of another skeleton"));
  EXPECT_EQ(value_of(io::save_state(mixer_, model_.animations)), before);

  EXPECT_THAT(refusal_of(io::load_state(controller_, replaced(controller_text_, "\"plain\"", "\"plan\""))),
              HasSubstr("did you mean \"plain\""));
  EXPECT_THAT(refusal_of(io::load_state(controller_, replaced(controller_text_, "\"lean\"", "\"tilt\""))),
              HasSubstr("unknown parameter \"tilt\""));
  EXPECT_TRUE(controller_.state() == "move" && controller_.value("speed") == 0);
}

}  // namespace
}  // namespace twixt::test
