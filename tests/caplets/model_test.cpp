#include "caplets/fixtures.hpp"
#include "caplets/model/limbs.hpp"
#include "caplets/model/loop.hpp"
#include "caplets/model/mirror.hpp"
#include "caplets/model/reshaping.hpp"
#include "caplets/model/transport.hpp"

namespace twixt::caplets {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

float number_at(const Row& row, Time time) { return std::get<float>(row.at(time)); }

TEST(Row, ALoopGlidesFromItsLastKeyBackToItsFirst) {
  const Row::Keys keys{{0s, 1.f}, {1s, 3.f}, {2s, 7.f}};
  EXPECT_EQ(number_at({keys, {3s}}, 2500ms), 4);
  EXPECT_EQ(number_at({keys, {3s}}, 3s), 1);
  EXPECT_EQ(number_at({keys, {3s, Wrap::clamp}}, 2500ms), 7);
}

TEST(Row, OneKeyHoldsStill) {
  const Row row{{{700ms, 5.f}}, {3s}};
  for (const Time time : {0ms, 700ms, 2999ms, 86'400'000ms}) EXPECT_EQ(number_at(row, time), 5);
  EXPECT_FALSE(row.animated());
}

TEST(Row, EachKeyHasItsOwnEase) {
  const Row row{{{0s, 0.f, ease::in_quad}, {1s, 1.f, ease::out_quad}}, {2s}};
  EXPECT_EQ(number_at(row, 500ms), 0.25f);
  EXPECT_EQ(number_at(row, 1500ms), 0.25f);
}

TEST(Row, WrittenOutItPlaysAsItsRepeatsDid) {
  for (const Wrap wrap : {Wrap::loop, Wrap::ping_pong}) {
    const Row row{{{0s, 0.f, ease::in_quad}, {250ms, 4.f, ease::out_cubic}, {750ms, 1.f}}, {1s, wrap}};
    const Row whole{*row.keys_until(4s, 100), {4s}};
    for (Time time{}; time < 4s; time += 70ms)
      ASSERT_NEAR(number_at(whole, time), number_at(row, time), 1e-5);
    EXPECT_FALSE(row.keys_until(4s, 5));
  }
}

TEST(Animation, AKeyPastTheEndLengthensAllThatItLeadsAndLeavesALoopRoomToGlideBack) {
  Animation animation =
      figure_of({{"a"}, {"b"}, {"c"}}, {}, {{0, pulse(2s)}, {1, pulse(2s)}, {2, pulse(1s)}}).animation();
  const auto row = [&](std::size_t caplet) { return *animation.find({caplet, Property::radius}); };
  animation.set_keys({0, Property::radius}, row(0).keys_with({3s, 5.f}));
  EXPECT_THAT((std::array{animation.length, row(0).length(), row(1).length(), row(2).length()}),
              ElementsAre(4s, 4s, 4s, 1s));
  animation.retime(2s);
  EXPECT_THAT(key_seconds(row(0)), ElementsAre(0, 0.5, 1.5));
  EXPECT_EQ(row(2).length(), Time{500ms});
}

TEST(Angles, GiveBackTheirRotationAndStayPlainPastAQuarterTurn) {
  for (const glm::vec3 angles : {glm::vec3{130, 0, 0}, {0, 170, 0}, {0, 0, -150}, {20, -30, 40}, {90, 25, 0}})
    EXPECT_LT(glm::distance(to_angles(from_angles(angles)), angles), 0.05f) << angles.x;
  EXPECT_NEAR(to_angles(from_angles({0, -170, 0}), {0, 175, 0}).y, 190, 0.01);
}

/// An arm along x from (0, 2, 0), on a body.
Figure arm() {
  return figure_of({{"body", {{0, 1, 0}}},
                    {"shoulder", {{0, 1, 0}}, 0},
                    {"elbow", {{1, 0, 0}}, 1},
                    {"wrist", {{1, 0, 0}}, 2},
                    {"hand", {{0.25f, 0, 0}}, 3},
                    {"ring", {{0, 0.25f, 0}, 0.05f}, 4}},
                   {{0, 1}, {1, 2}, {2, 3}});
}

TEST(Figure, AJointSwingsAllThatHangsFromItAtItsLength) {
  Figure figure = arm();
  figure.edit_animation().set_keys({1, Property::rotation}, {{0s, Quat{}}, {1s, from_angles({0, 0, 90})}});
  figure.set_rest(root_index, from_angles({0, 180, 0}));
  EXPECT_THAT(posed(figure, 1s).spheres[3].center, IsAt(0, 4, 0));
  EXPECT_THAT(posed(figure, 500ms).spheres[3].center, IsAt(-std::sqrt(2), 2 + std::sqrt(2), 0));
  EXPECT_THAT(frame_at(figure, 3, {&figure.animation(), 500ms}).origin,
              IsAt(-std::sqrt(2), 2 + std::sqrt(2), 0));
}

TEST(Figure, RowsOfOneCapletRunAtTheirOwnLengths) {
  const Figure figure =
      figure_of({{"a"}}, {}, {{0, {{{0s, Vec3{}}, {2s, Vec3{2, 0, 0}}}, {3s}}}, {0, pulse(2s)}});
  EXPECT_THAT(posed(figure, 5s).spheres[0].center, IsAt(2, 0, 0));
  EXPECT_EQ(posed(figure, 5s).spheres[0].radius, 2);
}

TEST(Figure, AnOvershootingEaseGivesNoNegativeRadius) {
  const Figure figure = figure_of({{"a"}}, {}, {{0, {{{0s, 0.f, ease::in_back}, {1s, 1.f}}, {}}}});
  EXPECT_GT(posed(figure, 300ms).spheres[0].radius, 0);
}

TEST(Figure, RefusesNamesThatWouldBeAmbiguousAndACircleOfParents) {
  Figure figure = figure_of({{"a"}, {"b", {}, 0}});
  EXPECT_THAT(figure.add({"a"}).error().message, HasSubstr("already"));
  EXPECT_THAT(figure.rename(1, "a").error().message, HasSubstr("already"));
  for (const char* name : {"", "root", "a\tb"}) EXPECT_FALSE(figure.add({name})) << name;
  for (const char* name : {"", "main", "a/b"}) EXPECT_FALSE(figure.add_animation({name})) << name;
  EXPECT_FALSE(figure.link(0, 0));
  EXPECT_FALSE(figure.remove_animation(0));
  EXPECT_THAT(figure.set_parent(0, 1).error().message, HasSubstr("hangs from"));
  EXPECT_EQ(figure.caplets().size(), 2U);
}

TEST(Figure, ATakenNameIsNumberedAfreshAndNotGivenASecondNumber) {
  const Figure figure = figure_of({{"leg"}, {"leg2"}});
  EXPECT_EQ(figure.unused_name("leg2"), "leg3");
  EXPECT_EQ(figure.unused_name("arm7"), "arm7");
}

TEST(Figure, RemovingACapletKeepsTheLinksRowsAndPlacesOfTheOthers) {
  Figure figure = arm();
  figure.edit_animation().rows = {{{1, Property::radius}, pulse(1s)}, {{3, Property::radius}, pulse(2s)}};
  figure.set_rest(1, from_angles({0, 0, 90}));
  remove_caplet(figure, 1);
  EXPECT_THAT(figure.links(), ElementsAre(Link{1, 2}));
  EXPECT_THAT(posed(figure, 1s).spheres[2].center, IsAt(0, 4, 0));
  EXPECT_EQ(posed(figure, 1s).spheres[2].radius, 2);
  EXPECT_EQ(figure.animation().rows.size(), 1U);
}

TEST(Reshaping, ANewParentLeavesACapletWhereItWasAtRestAndAtItsKeys) {
  Figure figure = arm();
  figure.add({"ball", {{5, 5, 5}}});
  figure.set_rest(2, from_angles({30, 40, 50}));
  figure.edit_animation().set_keys({1, Property::rotation}, {{0s, Quat{}}, {1s, from_angles({0, 0, 90})}});
  figure.edit_animation().set_keys({6, Property::position}, {{0s, Vec3{1, 2, 3}}, {1s, Vec3{3, 2, 1}}});
  ASSERT_TRUE(reparent(figure, 6, 3));
  EXPECT_THAT(pose_at(figure, {}).spheres[6].center, IsAt(5, 5, 5));
  EXPECT_THAT(posed(figure, 0s).spheres[6].center, IsAt(1, 2, 3));
  EXPECT_THAT(posed(figure, 1s).spheres[6].center, IsAt(3, 2, 1));
}

TEST(Reshaping, KeysKeepTheirDifferenceFromRest) {
  Figure figure =
      figure_of({{"a", {.radius = 1}}}, {}, {{0, pulse(2s)}, {0, {{{0s, Vec3{}}, {1s, Vec3{0, 1, 0}}}, {}}}});
  const Figure before = figure;
  reshape(figure, 0, 3.f);
  reshape(figure, 0, Vec3{4, 0, 0});
  EXPECT_EQ(posed(figure, 1s).spheres[0].radius, 6);
  EXPECT_THAT(posed(figure, 1s).spheres[0].center, IsAt(4, 1, 0));
  EXPECT_EQ(posed(before, 1s).spheres[0].radius, 2);
}

Pose pulled(const Figure& figure, std::size_t caplet, glm::vec3 target) {
  Stance stance = stance_at(figure, {});
  for (const Change& change : pull(figure, pose_of(figure, stance), caplet, target))
    stance.at(change.caplet).set(change.value);
  return pose_of(figure, stance);
}

TEST(Limbs, AWristOrTheHandOnItBendsTheArmAtItsLength) {
  for (const std::size_t caplet : {3U, 4U}) {
    const Pose pose = pulled(arm(), caplet, {0.5f, 3, 0.5f});
    EXPECT_THAT(pose.spheres[caplet].center, IsAt(0.5, 3, 0.5));
    EXPECT_THAT(pose.spheres[1].center, IsAt(0, 2, 0));
    EXPECT_NEAR(glm::distance(pose.spheres[1].center, pose.spheres[2].center), 1, 1e-5);
    EXPECT_NEAR(glm::distance(pose.spheres[2].center, pose.spheres[3].center), 1, 1e-5);
  }
  EXPECT_THAT(pulled(arm(), 3, {0, 2, 9}).spheres[3].center, IsAt(0, 2, 2));
}

TEST(Limbs, AnElbowSwingsAndWhatIsSmallAndStuckOnSlides) {
  EXPECT_THAT(pulled(arm(), 2, {0, 2, 9}).spheres[3].center, IsAt(0, 2, 2));
  EXPECT_THAT(pulled(arm(), 5, {7, 7, 7}).spheres[5].center, IsAt(7, 7, 7));
  EXPECT_THAT(pulled(arm(), 5, {7, 7, 7}).spheres[4].center, IsAt(2.25, 2, 0));
}

TEST(Limbs, AStraightLegOnABodyBendsItsKneeForwardsAndLeavesTheBodyAlone) {
  const Figure figure = figure_of(
      {{"body", {{0, 2, 0}}}, {"knee", {{0, -1, 0}}, 0}, {"foot", {{0, -1, 0}}, 1}, {"eye", {{0, 0, 1}}, 0}},
      {{0, 1}, {1, 2}});
  const Pose pose = pulled(figure, 2, {0, 0.4f, 0});
  EXPECT_THAT(pose.spheres[1].center, IsAt(0, 1.2, 0.6));
  EXPECT_THAT(pose.spheres[2].center, IsAt(0, 0.4, 0));
  EXPECT_THAT(pose.spheres[3].center, IsAt(0, 2, 1));
}

TEST(Limbs, ALegDrawnWithASidewaysKinkStillBendsForwardsAndKeepsItsFootAhead) {
  const Figure figure = figure_of({{"body", {{0, 2, 0}}},
                                   {"hip", {}, 0},
                                   {"knee", {{0.1f, -1, 0}}, 1},
                                   {"ankle", {{-0.1f, -1, 0}}, 2},
                                   {"nail", {{0, 0, 1}, 0.01f}, 3}},
                                  {{0, 1}, {1, 2}, {2, 3}});
  const Pose pose = pulled(figure, 3, {0, 0.4f, 0});
  EXPECT_THAT(pose.spheres[2].center, IsAt(0, 1.2, std::sqrt(1.01 - 0.64)));
  EXPECT_GT(pose.spheres[4].center.z, 0.7);
}

TEST(Mirror, ALimbGetsACounterpartWithItsLinksAndAPoseCrossesOver) {
  Figure figure = arm();
  figure.rename(3, "left_wrist");
  figure.set_rest(2, from_angles({10, 20, 30}));
  EXPECT_THAT(*mirror_limbs(figure, {2}), ElementsAre(6, 7, 8, 9));
  EXPECT_EQ(figure.at(7).name, "right_wrist");
  EXPECT_TRUE(figure.linked(1, 6) && figure.linked(6, 7) && !figure.linked(7, 8));
  EXPECT_THAT(*mirror_limbs(figure, {2}), ElementsAre(6, 7, 8, 9));

  Stance stance = stance_at(figure, {});
  stance.at(1).rotation = from_angles({5, 25, -40});
  stance.at(3).rotation = from_angles({50, -15, 10});
  stance.at(4).position.z = 0.5f;
  const glm::vec3 ring = pose_of(figure, stance).spheres[5].center;
  EXPECT_THAT(pose_of(figure, mirrored(figure, stance)).spheres[9].center, IsAt(-ring.x, ring.y, ring.z));
  Figure aside = arm();
  aside.set_rest(0, Vec3{3, 1, 0});
  ASSERT_TRUE(mirror_limbs(aside, {2}));
  EXPECT_THAT(pose_at(aside, {}).spheres[7].center, IsAt(1, 2, 0));
  Figure lone = figure_of({{"middle"}});
  EXPECT_FALSE(mirror_limbs(lone, {0}));
}

TEST(Man, AfterADayOfPlayingHisPoseIsTheOneThatTheTimeGives) {
  const Figure& man = the_man();
  const Pose expected = posed(man, 1250ms);
  Transport transport;
  transport.play(4s);
  std::size_t steps = 0;
  for (int i = 0; i < 86'400 / 27; ++i) steps += transport.advance(man.animation(), 27s).size();
  transport.advance(man.animation(), 1250ms);
  EXPECT_EQ(steps, 2 * 86'400U);
  for (const Pose& pose : {posed(man, transport.time()), posed(man, Time{24h} + 1250ms)}) {
    for (std::size_t i = 0; i < pose.spheres.size(); ++i)
      EXPECT_EQ(pose.spheres[i].center, expected.spheres[i].center);
  }
}

TEST(Man, HisFeetSoundAsTheyLandThenStayPutAndNeverSink) {
  const Figure& man = the_man();
  const auto sphere = [&](const Animation& animation, const std::string& name, Time time) {
    return pose_at(man, {&animation, time}).spheres[*man.find(name)];
  };
  for (const Animation* gait : {&named(man, "walk"), &named(man, "run")}) {
    EXPECT_THAT(gait->sounds_between({}, gait->length),
                ElementsAre(SoundEvent{0s, "step"}, SoundEvent{gait->length / 2, "step"}));
    const Sphere landed = sphere(*gait, "left_heel", 0s);
    EXPECT_NEAR(landed.center.y, landed.radius, 0.01) << gait->name;
    for (const double part : {0.04, 0.08, 0.13})
      EXPECT_LT(glm::distance(sphere(*gait, "left_heel", gait->length * part).center, landed.center), 0.015)
          << gait->name;
  }
  for (std::size_t i = 0; i < man.animation_count(); ++i) {
    for (Time time{}; time < man.animation(i).length; time += 35ms) {
      for (const Sphere& part : pose_at(man, {&man.animation(i), time}).spheres)
        ASSERT_GT(part.center.y - part.radius, -0.02) << man.animation(i).name << " at " << time.seconds();
    }
  }
  EXPECT_GT(sphere(named(man, "wave"), "right_hand", 1s).center.y, 1.45);
}

Animation pulses(const std::vector<Time>& lengths) {
  Animation animation;
  for (const Time length : lengths)
    animation.rows.emplace(RowId{animation.rows.size(), Property::radius}, pulse(length));
  return animation;
}

TEST(Loop, IsTheLeastCommonMultipleOfTheRows) {
  EXPECT_EQ(common_loop(pulses({1500ms, 2s})).length, Time{6s});
  EXPECT_EQ(common_loop(pulses({3s, 4s, 5s})).length, Time{60s});
}

TEST(Loop, RowsThatNeverMeetAreFittedToOneThatIsShort) {
  Animation animation = pulses({1001ms, 1370ms});
  animation.length = common_loop(animation).length;
  EXPECT_LE(animation.length, Time{20s});
  EXPECT_THAT(misfit(animation), testing::AllOf(testing::Gt(0), testing::Lt(0.02)));
  for (const Sphere& sphere :
       pose_at(figure_of({{"a"}, {"b"}}), {&animation, animation.length, true}).spheres)
    EXPECT_NEAR(sphere.radius, 1, 1e-5);
}

TEST(Loop, LastsUntilARowThatPlaysOnceHasFinished) {
  Animation animation = pulses({2s});
  animation.rows.emplace(RowId{1, Property::radius}, Row{{{0s, 1.f}, {5s, 2.f}}, {5s, Wrap::clamp}});
  EXPECT_EQ(common_loop(animation).length, Time{6s});
  EXPECT_TRUE(ends_elsewhere(animation));
}

class Playing : public testing::Test {
 protected:
  std::string heard(Time dt, int steps = 1) {
    std::string sounds;
    for (int i = 0; i < steps; ++i) {
      for (const SoundEvent& event : transport.advance(figure.animation(), dt)) sounds += event.sound;
    }
    return sounds;
  }

  const Figure figure = figure_of(
      {{"a"}, {"c"}}, {},
      {{0, {{{0s, std::string{"a"}}, {1500ms, std::string{"b"}}}, {2s}}}, {1, sound_at(250ms, "c", 1s)}});
  Transport transport;
};

TEST_F(Playing, EachCrossingSoundsOnceAtAnyFrameRate) {
  for (const int steps : {1, 3, 24, 360}) {
    transport.seek({});
    transport.play(2s);
    EXPECT_EQ(heard(Time{6s} / steps, steps), "accbaccbaccb") << steps;
  }
}

TEST_F(Playing, ScrubbingIsSilent) {
  transport.seek(1750ms);
  EXPECT_EQ(heard(1s), "");
  transport.play(2s);
  transport.seek(500ms);
  EXPECT_EQ(heard(500ms), "");
}

TEST_F(Playing, APauseOnAKeySoundsItOnce) {
  transport.play(2s);
  std::string sounds = heard(250ms);
  transport.pause();
  transport.play(2s);
  sounds += heard(250ms);
  EXPECT_EQ(sounds, "ac");
}

TEST_F(Playing, WithoutLoopingItStopsAtTheEnd) {
  transport.looping = false;
  transport.play(2s);
  EXPECT_EQ(heard(5s), "accb");
  EXPECT_FALSE(transport.playing());
  EXPECT_EQ(transport.time(), Time{2s});
}

}  // namespace
}  // namespace twixt::caplets
