#include "rig/figures.hpp"

namespace twixt::rig::test {
namespace {

struct BlendSpaces : testing::Test {
  Skeleton skeleton = chain(1);
  Animation idle = slide(skeleton, 1, 4s, Wrap::loop);
  Animation walk = slide(skeleton, 1, 2s, Wrap::loop);
  Animation run = slide(skeleton, 1, 1s, Wrap::loop);
  Mixer mixer{skeleton};

  Vec3 weights_at(Vec2 position) {
    EXPECT_TRUE(mixer.set_position(position));
    return {mixer.weight(idle), mixer.weight(walk), mixer.weight(run)};
  }
};

TEST_F(BlendSpaces, InterpolateBetweenNeighboursOnALine) {
  mixer.play(*BlendSpace::make({{idle, {0, 0}}, {walk, {1.5f, 0}}, {run, {4, 0}}}));
  EXPECT_EQ(weights_at({-3, 0}), (Vec3{1, 0, 0}));
  EXPECT_EQ(weights_at({0.75f, 0}), (Vec3{0.5f, 0.5f, 0}));
  EXPECT_EQ(weights_at({1.5f, 7}), (Vec3{0, 1, 0}));
  EXPECT_TRUE(close(weights_at({2, 0}), {0, 0.8f, 0.2f}));
  EXPECT_EQ(weights_at({1e9f, 0}), (Vec3{0, 0, 1}));
}

TEST_F(BlendSpaces, UseGradientBandsInAPlane) {
  mixer.play(*BlendSpace::make({{idle, {0, 0}}, {walk, {1, 0}}, {run, {0, 1}}}));
  // The bands are min(0.5, 0.75), min(0.5, 0.625) and min(0.25, 0.375).
  EXPECT_TRUE(close(weights_at({0.5f, 0.25f}), {0.4f, 0.4f, 0.2f}));
}

TEST_F(BlendSpaces, ShareOnePhaseThatAdvancesByTheWeightedLength) {
  const auto make = [&] { return *BlendSpace::make({{idle, {0, 0}}, {walk, {1, 0}}, {run, {2, 0}}}); };
  mixer.set_position({1.5f, 0});
  mixer.play(make());
  mixer.update(300ms);
  EXPECT_FLOAT_EQ(x_of(mixer), 0.2f);
  EXPECT_EQ(mixer.time(), Time{300ms});
  mixer.set_position({0.5f, 0});
  mixer.play(make());
  EXPECT_FLOAT_EQ(x_of(mixer), 0.2f);
  mixer.update(3300ms);
  EXPECT_FLOAT_EQ(x_of(mixer), 0.3f);
  EXPECT_FALSE(mixer.done());
  mixer.seek(1500ms);
  EXPECT_EQ(mixer.phase(), 0.5);
}

TEST_F(BlendSpaces, HoldTheirPhaseOnAPointOfNoLength) {
  mixer.play(*BlendSpace::make({{walk, {0, 0}}, {*Animation::make(skeleton, {}), {1, 0}}}));
  mixer.update(500ms);
  mixer.set_position({1, 0});
  mixer.update(700ms);
  EXPECT_EQ(x_of(mixer), 0);
  mixer.set_position({0, 0});
  EXPECT_EQ(x_of(mixer), 0.25f);
}

TEST_F(BlendSpaces, EndIfAllTheirAnimationsDo) {
  mixer.play(
      *BlendSpace::make({{walk.with_wrap(Wrap::clamp), {-1, 0}}, {run.with_wrap(Wrap::clamp), {1, 0}}}));
  mixer.update(1499ms);
  EXPECT_FALSE(mixer.done());
  mixer.update(1ms);
  EXPECT_TRUE(mixer.done());
  EXPECT_EQ(x_of(mixer), 1);
}

TEST_F(BlendSpaces, RefuseWhatCannotBeBlended) {
  EXPECT_THAT(refusal_of(BlendSpace::make({})), HasSubstr("no points"));
  EXPECT_THAT(refusal_of(BlendSpace::make({{idle}, {walk}})),
              HasSubstr("point 1: it has the same position as point 0"));
  EXPECT_THAT(refusal_of(BlendSpace::make({{idle, {not_a_number, 0}}})), HasSubstr("not finite"));
  EXPECT_THAT(refusal_of(BlendSpace::make({{idle}, {hold(chain(2), 0), {1, 0}}})),
              HasSubstr("another skeleton"));
  EXPECT_THAT(refusal_of(BlendSpace::make({{idle}, {walk.additive(), {1, 0}}})), HasSubstr("additive"));
  EXPECT_THAT(refusal_of(BlendSpace::make(std::vector<BlendPoint>(65, {idle}))), HasSubstr("more than 64"));
  EXPECT_THAT(refusal_of(mixer.set_position({0, not_a_number})), HasSubstr("not finite"));
}

}  // namespace
}  // namespace twixt::rig::test
