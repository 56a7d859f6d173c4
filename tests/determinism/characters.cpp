#include "characters.hpp"

#include <twixt/rig.hpp>

#include <string>
#include <vector>

#include "hash.hpp"

namespace determinism {

namespace {

using namespace twixt;
using namespace twixt::rig;
using namespace std::chrono_literals;

constexpr int joint_count = 77;
constexpr int channel_count = 11;

// Numbers that floats hold exactly. Braces keep the order of the calls the same with every compiler.
class KeyNumbers {
 public:
  int below(int count) {
    state_ = state_ * 1664525U + 1013904223U;
    return static_cast<int>((state_ >> 8) % static_cast<std::uint32_t>(count));
  }
  float around(int middle) { return static_cast<float>(middle * 1024 + below(1025) - 512) / 1024; }
  Vec3 vector(int middle = 0) { return {around(middle), around(middle), around(middle)}; }
  Quat rotation() { return {around(0), around(0), around(0), around(below(2))}; }
  Time up_to(int milliseconds) { return Time{1ms} * below(milliseconds); }

 private:
  std::uint32_t state_ = 1;
};

Skeleton make_skeleton(KeyNumbers& numbers, Kernel kernel) {
  std::vector<Joint> joints(joint_count);
  for (int i = 0; i < joint_count; ++i) {
    // Children come first, and the last joint is the root.
    joints[static_cast<std::size_t>(i)] = {std::to_string(i),
                                           i + 1 == joint_count ? -1 : (i + joint_count) / 2,
                                           {numbers.vector(), numbers.rotation(), numbers.vector(1)}};
  }
  joints.back().matrix = Mat4{{2, 0, 0, 0, 0.125f, 0, -2, 0, 0, 2, 0, 0, 1, 0, 0, 1}};
  return *Skeleton::make(joints, {std::vector<FloatChannel>(channel_count), kernel});
}

// With `varied`, joints differ in their times and their kinds of key, and some have none.
Animation make_animation(const Skeleton& skeleton, KeyNumbers& numbers, Wrap wrap, bool varied) {
  const Time gap = 100ms + numbers.up_to(100);
  std::vector<JointKeys> joints;
  for (int joint = 0; joint + 1 < joint_count; ++joint) {
    const int kind = varied ? numbers.below(10) : 0;
    if (kind == 9) continue;
    JointKeys& keys = joints.emplace_back(JointKeys{joint});
    keys.interpolation = kind == 3   ? Interpolation::step
                         : kind == 4 ? Interpolation::smooth
                                     : Interpolation::linear;
    for (int i = 0; i < 6; ++i) {
      const Time time = gap * i + (kind == 2 ? numbers.up_to(90) : Time{});
      if (kind >= 6) {
        keys.hermite_translation.push_back({time, numbers.vector(), numbers.vector(), numbers.vector()});
        keys.hermite_rotation.push_back(
            {time, numbers.rotation(), {{numbers.around(0), 0, 1, 0}}, {{0, numbers.around(0), 0, 0}}});
      } else {
        keys.translation.push_back({time, numbers.vector(), kind == 5 ? ease::out_back : ease::linear});
        keys.rotation.push_back({time, numbers.rotation()});
        keys.scale.push_back({time, numbers.vector(1)});
      }
    }
  }
  std::vector<ChannelKeys> channels(channel_count);
  int index = 0;
  for (ChannelKeys& keys : channels)
    keys = {index++, {{0s, numbers.around(0)}, {gap * 4, numbers.around(1)}}};
  return *Animation::make(skeleton, joints, channels, {.wrap = wrap, .cues = {{0s, "a"}, {gap, "b"}}});
}

class Character {
 public:
  explicit Character(Kernel kernel) : skeleton_(make_skeleton(numbers_, kernel)), mixer_(skeleton_) {
    for (int i = 0; i < 6; ++i)
      clips_.push_back(make_animation(skeleton_, numbers_, static_cast<Wrap>(i % 3), i >= 2));
    for (int joint = 0; joint < joint_count; joint += 3) {
      skin_.joints.push_back(joint);
      skin_.inverse_binds.push_back(Transform{numbers_.vector(), numbers_.rotation()}.matrix());
    }
    mixer_.add_layer({.weight = 0.75f, .mask = Mask::subtree(skeleton_, 70).with_channel(3, 0.5f)});
    mixer_.add_layer({.weight = 0.625f, .additive = true});
    check(mixer_.set_root(75));
  }

  void play(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      // The first second has more fades at once than a layer samples.
      if (frame < 60) {
        check(mixer_.play(clip(), {.fade = 2s, .restart = true}));
      } else if (numbers_.below(4) == 0) {
        command();
      }
      check(mixer_.update(twixt::frames(1, 60)));
      record();
    }
  }

  Outcome outcome() const { return {hash_.value(), events_, errors_, false}; }

 private:
  const Animation& clip() { return clips_[static_cast<std::size_t>(numbers_.below(6))]; }
  void check(const Result<void>& result) { errors_ += result ? 0 : 1; }

  void command() {
    const PlaySettings settings{numbers_.up_to(600),
                                numbers_.around(numbers_.below(3)),
                                numbers_.below(3),
                                false,
                                numbers_.below(2) ? ease::in_out_sine : ease::linear,
                                numbers_.below(3) == 0};
    const Animation animation = settings.layer == 2 ? clip().additive() : clip();
    switch (numbers_.below(8)) {
      case 0: return check(mixer_.queue(animation, settings));
      case 1: return check(mixer_.stop(settings));
      case 2: return check(mixer_.set_position({numbers_.around(0), numbers_.around(0)}));
      case 3:
        return check(
            mixer_.play(*BlendSpace::make({{clips_[1], {-1, 0}}, {clips_[4], {1, 0}}, {clips_[2], {0, 1}}}),
                        {.fade = settings.fade}));
      default: return check(mixer_.play(animation, settings));
    }
  }

  void record() {
    Pose pose = mixer_.pose();
    Pose other{skeleton_};
    const Time time = numbers_.up_to(3000);
    check(sample(clip(), time, other));
    check(blend(pose, other, 0.375f, pose, Mask::subtree(skeleton_, 72)));
    check(add(clip().additive(), time, -0.75f, pose));
    check(reach(pose, {67, 57, 38, numbers_.vector(), numbers_.vector(), 0.875f}));
    check(aim(pose, {10, numbers_.vector(), {0, 1, 0}, degrees(70), 0.75f}));

    std::vector<Mat4> matrices(joint_count), palette(skin_.joints.size());
    check(to_model(pose, matrices));
    check(skin_matrices(skin_, matrices, palette));
    for (const Mat4& matrix : matrices) hash_.add(matrix.m);
    for (const Mat4& matrix : palette) hash_.add(matrix.m);
    for (int channel = 0; channel < channel_count; ++channel) hash_.add(pose.channel(channel));
    place_ = place_.moved_by(mixer_.root_motion());
    hash_.add_all(place_.translation, place_.rotation, mixer_.time(), mixer_.weight(clips_[1]));
    for (const Cue* cue : mixer_.cues()) hash_.add_all(cue->time, ++events_);
  }

  KeyNumbers numbers_;
  Skeleton skeleton_;
  std::vector<Animation> clips_;
  Skin skin_;
  Mixer mixer_;
  Transform place_;
  Hash hash_;
  int events_ = 0;
  int errors_ = 0;
};

Machine make_machine(KeyNumbers& numbers, Kernel kernel) {
  const Skeleton skeleton = make_skeleton(numbers, kernel);
  std::vector<Animation> clips;
  clips.reserve(4);
  for (int i = 0; i < 4; ++i) clips.push_back(make_animation(skeleton, numbers, Wrap::clamp, i >= 2));
  const BlendSpace plane = *BlendSpace::make({{clips[0], {-1, 0}}, {clips[1], {1, 0}}, {clips[2], {0, 1}}});
  Machine::Layer upper;
  upper.states = {{"none"}, {"shake", clips[2]}};
  upper.transitions = {{.to = "shake", .when = "go", .fade = 100ms, .reenter = true},
                       {.from = "shake", .to = "none", .at_phase = 0.9, .fade = 100ms}};
  upper.weight = {0.9, "x"};
  upper.mask = Mask::subtree(skeleton, 70);
  upper.additive = true;
  return *Machine::make(
      {.parameters = {{"x"}, {"y"}, {"on", Machine::Type::flag}, {"go", Machine::Type::trigger}},
       .layers =
           {{.states = {{.name = "move", .play = plane, .x = "x", .y = "y", .rate = {1.7, "y"}},
                        {.name = "leap", .play = clips[3], .wrap = Wrap::clamp, .rate = {1.3}},
                        {.name = "sway", .play = clips[1], .wrap = Wrap::ping_pong, .rate = {-2.1}}},
             .transitions =
                 {{.to = "leap", .when = "go and x > -0.1", .fade = 130ms, .interruptible = false},
                  {.from = "leap",
                   .to = "move",
                   .when = "on",
                   .at_phase = 0.7,
                   .fade = 200ms,
                   .inertial = true},
                  {.from = "leap", .to = "sway", .at_phase = 1, .fade = 90ms, .ease = ease::in_out_sine},
                  {.from = "sway", .to = "move", .at_phase = 1.3, .fade = 300ms, .keep_phase = true},
                  {.from = "move", .to = "sway", .when = "not on", .at_phase = 0.3, .fade = 50ms}}},
            upper},
       .root = 75});
}

class Player {
 public:
  explicit Player(Kernel kernel) : controller_(make_machine(numbers_, kernel)) {}

  void play(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      const int input = numbers_.below(10);
      if (input == 0) controller_.set("x", numbers_.around(0));
      if (input == 1) controller_.set("y", numbers_.around(1));
      if (input == 2) controller_.set("on", numbers_.below(2) == 0);
      if (input == 3) controller_.trigger("go");
      errors_ += controller_.update(numbers_.up_to(200)) ? 0 : 1;

      const Mixer& mixer = controller_.mixer();
      std::vector<Mat4> matrices(joint_count);
      to_model(mixer.pose(), matrices);
      for (const Mat4& matrix : matrices) hash_.add(matrix.m);
      hash_.add_all(mixer.root_motion().translation, mixer.root_motion().rotation, mixer.time());
      for (const Cue* cue : mixer.cues()) hash_.add(cue->time);
      for (const StateChange& change : controller_.changes())
        hash_.add_all(change.time, static_cast<unsigned char>(change.to[0]), ++events_);
    }
  }

  Outcome outcome() const { return {hash_.value(), events_, errors_, false}; }

 private:
  KeyNumbers numbers_;
  Controller controller_;
  Hash hash_;
  int events_ = 0;
  int errors_ = 0;
};

template <class Scene>
Outcome play_with_rollback(Kernel kernel) {
  Scene scene(kernel);
  scene.play(300);
  Scene copy = scene;
  scene.play(200);
  copy.play(200);
  Outcome outcome = scene.outcome();
  outcome.rollback_agrees = copy.outcome().hash == outcome.hash;
  return outcome;
}

}  // namespace

Outcome play_characters(twixt::Kernel kernel) { return play_with_rollback<Character>(kernel); }
Outcome play_machine(twixt::Kernel kernel) { return play_with_rollback<Player>(kernel); }

}  // namespace determinism
