#include <algorithm>
#include <optional>

#include "rig/figures.hpp"

namespace twixt::rig::test {
namespace {

enum class Times { shared, subsets, unrelated };

// Random keys of every kind, and the Tracks that say what they should give.
class RandomKeys {
 public:
  RandomKeys(const Skeleton& skeleton, Dice& dice, Times times, bool mixed)
      : dice_(dice), times_(times), mixed_(mixed) {
    const auto vector = [&] { return random_vector(dice); };
    const auto number = [&] { return dice.real(-1, 1); };
    const auto tangent = [&] { return Velocity<Quat>{{number(), number(), number(), number()}}; };
    for (int joint = 0; joint < static_cast<int>(skeleton.size()); ++joint) {
      JointKeys t{joint}, r{joint}, s{joint};
      tracks_.push_back(
          {fill(t.translation, t.hermite_translation, t.interpolation, vector, vector),
           fill(
               r.rotation, r.hermite_rotation, r.interpolation, [&] { return random_turn(dice); }, tangent),
           fill(s.scale, s.hermite_scale, s.interpolation, vector, vector)});
      joints.insert(joints.end(), {t, r, s});
    }
    for (int channel = 0; channel < static_cast<int>(skeleton.channels().size()); ++channel) {
      ChannelKeys& keys = channels.emplace_back(ChannelKeys{channel});
      numbers_.push_back(fill(keys.keys, keys.hermite_keys, keys.interpolation, number, number));
    }
  }

  // `place` gives the index in the pose of each joint that the keys were made for.
  template <class Place>
  void expect(const Pose& pose, Time time, Place place) const {
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const auto& [t, r, s] = tracks_[i];
      const Transform expected{t ? t->at(time) : Vec3{}, r ? r->at(time) : Quat{},
                               s ? s->at(time) : Vec3{1, 1, 1}};
      ASSERT_TRUE(close(pose.get(place(static_cast<int>(i))), expected, 5e-5))
          << "joint " << i << " at " << time.seconds();
    }
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      ASSERT_NEAR(pose.channel(static_cast<int>(i)), numbers_[i] ? numbers_[i]->at(time) : 0, 1e-5);
    }
  }

  std::vector<JointKeys> joints;
  std::vector<ChannelKeys> channels;

 private:
  std::vector<Time> pick_times() {
    std::vector<Time> times;
    for (int i = -1; i <= 10; ++i) {
      if (times_ == Times::subsets && dice_.one_in(3)) continue;
      times.push_back(times_ == Times::unrelated ? dice_.up_to(1s) : Time{100ms} * i);
      while (mixed_ && dice_.one_in(8)) times.push_back(times.back());
    }
    if (mixed_ && dice_.one_in(6)) times.resize(static_cast<std::size_t>(dice_.roll(0, 2)));
    return times;
  }

  template <class T, class Value, class Tangent>
  std::optional<Track<T>> fill(std::vector<Key<T>>& keys, std::vector<HermiteKey<T>>& hermite,
                               Interpolation& interpolation, Value value, Tangent tangent) {
    const std::vector<Time> times = pick_times();
    if (times.empty()) return std::nullopt;
    const int kind = mixed_ ? dice_.roll(0, 9) : 9;
    if (kind < 3) {
      for (const Time time : times) hermite.push_back({time, value(), tangent(), tangent()});
      return *Track<T>::make_hermite(hermite);
    }
    interpolation = kind < 5    ? Interpolation::step
                    : kind == 5 ? Interpolation::smooth
                                : Interpolation::linear;
    for (const Time time : times)
      keys.push_back({time, value(), kind == 6 ? ease::out_bounce : ease::linear});
    return *Track<T>::make(keys, {.interpolation = interpolation});
  }

  struct JointTracks {
    std::optional<Track<Vec3>> translation;
    std::optional<Track<Quat>> rotation;
    std::optional<Track<Vec3>> scale;
  };

  Dice& dice_;
  Times times_;
  bool mixed_;
  std::vector<JointTracks> tracks_;
  std::vector<std::optional<Track<float>>> numbers_;
};

std::vector<FloatChannel> ten_channels() {
  std::vector<FloatChannel> channels(10);
  for (std::size_t i = 0; i < channels.size(); ++i) channels[i].name = "c" + std::to_string(i);
  return channels;
}

TEST(Sample, AgreesWithTracksOfTheSameKeys) {
  Dice dice(8);
  const Skeleton skeleton = chain(75, {.channels = ten_channels()});
  for (const Times times : {Times::shared, Times::subsets, Times::unrelated}) {
    for (const bool mixed : {false, true}) {
      const RandomKeys keys(skeleton, dice, times, mixed);
      const Animation animation = *Animation::make(skeleton, keys.joints, keys.channels, {});
      for (int i = -3; i < 60; ++i) {
        const Time time = i <= 12 ? Time{100ms} * i : dice.up_to(1s);
        keys.expect(sampled(animation, time), time, [](int joint) { return joint; });
      }
    }
  }
}

TEST(Sample, FollowsSlerpAtEveryAngle) {
  for (int angle = 1; angle < 180; angle += 2) {
    const Animation animation =
        *Animation::make(chain(1), {{.rotation = {{0s, {}}, {1s, turn({1, 2, 3}, angle)}}}});
    for (int i = 0; i <= 50; ++i) {
      ASSERT_TRUE(
          close(sampled(animation, frames(i, 50)).get(0).rotation, turn({1, 2, 3}, angle * i / 50.0), 2e-5))
          << angle;
    }
  }
}

TEST(Sample, LeavesWhatItHasNoKeysFor) {
  const Skeleton skeleton = chain(8);
  Pose pose{skeleton};
  const Transform before{{1, 2, 3}, turn(x_axis, 30), {-1.43f, 1, 1}};
  for (int joint = 0; joint < 8; ++joint) pose.set(joint, before);
  sample(hold(skeleton, 7, 2), 0s, pose);
  EXPECT_EQ(pose.get(2), (Transform{{7, 0, 0}, before.rotation, before.scale}));
  EXPECT_EQ(pose.get(3), before);
}

TEST(Sample, WrapsWhileAShortChannelHoldsItsEnds) {
  const Animation clamped =
      *Animation::make(chain(1), {{.translation = {{1s, {1, 0, 0}}, {3s, {3, 0, 0}}}}}, {.length = 4s});
  const auto x = [&](Wrap wrap, Time time) {
    return sampled(clamped.with_wrap(wrap), time).get(0).translation.x;
  };
  EXPECT_EQ(x(Wrap::clamp, -1s), 1);
  EXPECT_EQ(x(Wrap::clamp, Time::endless()), 3);
  EXPECT_EQ(x(Wrap::loop, 500ms), 1);
  EXPECT_EQ(x(Wrap::loop, 3500ms), 3);
  EXPECT_EQ(x(Wrap::loop, 4001500ms), 1.5f);
  EXPECT_EQ(x(Wrap::loop, -1500ms), 2.5f);
  EXPECT_EQ(x(Wrap::ping_pong, 5500ms), 2.5f);
  EXPECT_EQ(x(Wrap::ping_pong, -1500ms), 1.5f);
}

TEST(Sample, HoldsAnAnimationOfNoLength) {
  for (const Wrap wrap : {Wrap::clamp, Wrap::loop, Wrap::ping_pong}) {
    const Animation still = *Animation::make(chain(1), {{.translation = {{0s, x_axis}}}}, {.wrap = wrap});
    EXPECT_EQ(still.length(), Time{});
    EXPECT_EQ(sampled(still, 3s).get(0).translation, x_axis);
  }
  EXPECT_EQ(sampled(*Animation::make(chain(1), {}), 1s).get(0), Transform{});
}

TEST(Animation, TakesMemoryInProportionToItsKeys) {
  Dice dice(9);
  for (const int joints : {30, 300}) {
    std::vector<JointKeys> all;
    for (int joint = 0; joint < joints; ++joint) {
      JointKeys& keys = all.emplace_back(JointKeys{joint});
      for (int i = 0; i < 50; ++i) keys.translation.push_back({dice.up_to(10s), random_vector(dice)});
    }
    // A key's own time and value are 20 bytes.
    EXPECT_LT(Animation::make(chain(joints), all)->bytes(), all.size() * 50 * 25);
  }
}

TEST(Animation, KeepsNoFramesForWhatNeverChanges) {
  JointKeys keys;
  for (int i = 0; i < 1000; ++i) keys.scale.push_back({frames(i, 30), {2, 2, 2}});
  const Animation animation = *Animation::make(chain(1), {keys});
  EXPECT_LT(animation.bytes(), 500U);
  EXPECT_EQ(animation.length(), frames(999, 30));
}

TEST(Animation, SortsItsCuesAndKeepsThemWithinItsLength) {
  const Animation animation =
      slide(chain(1), 1, 1s).with_name("walk").with_cues({{2s, "late"}, {500ms, "step"}});
  EXPECT_EQ(animation.name(), "walk");
  EXPECT_THAT(std::vector(animation.cues().begin(), animation.cues().end()),
              testing::ElementsAre(Cue{500ms, "step"}, Cue{1s, "late"}));
}

TEST(Animation, RefusesBadKeysByName) {
  const Skeleton skeleton = chain(2);
  const auto fault = [&](const JointKeys& keys, const AnimationSettings& settings = {}) {
    return refusal_of(Animation::make(skeleton, {keys}, settings));
  };
  EXPECT_THAT(fault({.joint = 2}), HasSubstr("no joint 2"));
  EXPECT_THAT(fault({.joint = 1, .scale = {{0s, {}}, {1s, {not_a_number, 0, 0}}}}),
              HasSubstr("the scale of joint 1 (\"j1\"): keys[1]: the value is not finite"));
  EXPECT_THAT(fault({.rotation = {{Time::endless(), {}}}}), HasSubstr("the time is not finite"));
  EXPECT_THAT(fault({.rotation = {{seconds(not_a_number), {}}}}), HasSubstr("the time is not finite"));
  EXPECT_THAT(fault({.translation = {{}}, .hermite_translation = {{}}}), HasSubstr("two lists"));
  EXPECT_THAT(fault({.translation = {{}}, .interpolation = Interpolation::hermite}), HasSubstr("tangents"));
  EXPECT_THAT(fault({.hermite_scale = {{.in = {not_a_number, 0, 0}}}}), HasSubstr("a tangent"));
  EXPECT_THAT(fault({.translation = {{0s, {}, ease::steps(0)}}}), HasSubstr("keys[0]"));
  EXPECT_THAT(fault({}, {.length = -1s}), HasSubstr("negative"));
  EXPECT_THAT(fault({}, {.cues = {{2s, "step"}}, .length = 1s}), HasSubstr("\"step\""));
  EXPECT_THAT(refusal_of(Animation::make(skeleton, {}, std::vector<ChannelKeys>(1), {})),
              HasSubstr("no channel 0"));
  Pose pose{skeleton};
  EXPECT_THAT(refusal_of(sample(hold(skeleton, 1), seconds(not_a_number), pose)), HasSubstr("not valid"));
}

TEST(Rebind, GivesTheSameMotionOnJointsOfTheSameNames) {
  Dice dice(10);
  const Skeleton from = chain(20, {.channels = ten_channels()});
  std::vector<Joint> joints(23);
  for (std::size_t i = 0; i < 20; ++i) joints[22 - i].name = from.joints()[i].name;
  const Skeleton to = *Skeleton::make(joints, {.channels = ten_channels()});
  for (const Times times : {Times::shared, Times::subsets, Times::unrelated}) {
    const RandomKeys keys(from, dice, times, true);
    std::vector<std::string> unbound{"stale"};
    const Animation moved = Animation::make(from, keys.joints, keys.channels, {})->rebind(to, &unbound);
    EXPECT_THAT(unbound, testing::IsEmpty());
    for (int i = -3; i < 40; ++i) {
      const Time time = i <= 12 ? Time{100ms} * i : dice.up_to(1s);
      keys.expect(sampled(moved, time), time, [](int joint) { return 22 - joint; });
    }
  }
}

TEST(Rebind, TellsTwinsApartByTheirParentsAndNamesWhatIsLeft) {
  const Skeleton from = *Skeleton::make({{"left"}, {"right"}, {"hand", 0}, {"hand", 1}, {"tail"}, {""}});
  const Skeleton to = *Skeleton::make({{"hand", 2}, {"hand", 3}, {"right"}, {"left"}, {""}});
  std::vector<JointKeys> keys;
  for (int joint = 2; joint < 6; ++joint) {
    keys.push_back({joint, {{0s, y_axis}, {1s, {static_cast<float>(joint), 1, 0}}}});
  }
  std::vector<std::string> unbound;
  const Pose pose = sampled(Animation::make(from, keys)->additive().rebind(to, &unbound), 1s);
  EXPECT_EQ(pose.get(0).translation, (Vec3{3, 0, 0}));
  EXPECT_EQ(pose.get(1).translation, (Vec3{2, 0, 0}));
  EXPECT_THAT(unbound, testing::ElementsAre("tail", "joint 5"));
}

}  // namespace
}  // namespace twixt::rig::test
