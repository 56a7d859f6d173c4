#include <memory>

#include "io/clips.hpp"
#include "io/gltf_builder.hpp"

namespace twixt::test {
namespace {

/// Each of `heights` is the y at which the node of that index is held for a second, or 0 for no channel.
GltfBuilder holding(const std::vector<float>& heights) {
  GltfBuilder model;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (heights[i] != 0)
      model.channel(GltfBuilder::node(static_cast<int>(i), "translation"), {0, 1},
                    model.floats("VEC3", {0, heights[i], 0, 0, heights[i], 0}));
  }
  model.end_animation("Hold");
  return model;
}

Clip exported(const std::string& nodes, const std::vector<float>& heights) {
  return value_of(io::parse_clips(holding(heights).text("\"nodes\": [" + nodes + "]")))[0];
}

struct Bound {
  Bound(const Clip& clip, int node) : player(clip) {
    EXPECT_TRUE(player.bind("/nodes/" + std::to_string(node) + "/translation", &place));
    player.play(anim);
    anim.update(100ms);
  }

  /// The height after a reload, or why that was refused.
  std::string after(const Clip& clip) {
    const Result<void> taken = player.set_clip(clip);
    anim.update(1ms);
    return taken ? std::to_string(std::lround(place.y)) : taken.error().message;
  }

  Vec3 place;
  Animator anim;
  ClipPlayer player;
};

TEST(Reload, ABindingFollowsItsNodeByName) {
  const std::string hand = R"({"name": "Hand"})";
  const std::string foot = R"({"name": "Foot"})";
  Bound bound(exported(hand + ',' + foot, {1, 2}), 0);
  EXPECT_EQ(bound.after(exported(foot + ',' + hand, {3, 4})), "4");
  EXPECT_EQ(bound.after(exported(R"({"children": [1, 2]}, {}, )" + hand, {5, 6, 7})), "7");
  EXPECT_THAT(bound.after(exported("{}," + hand + ',' + foot, {0, 0, 8})),
              HasSubstr(R"(it animated "Hand")"));
  EXPECT_EQ(bound.place.y, 7);
  // Also once the model has been converted to a clip file.
  EXPECT_EQ(bound.after(parsed(exported(hand + ",{}," + foot, {9, 0, 10}).to_json())), "9");
  EXPECT_EQ(bound.after(parsed(exported(foot + ',' + hand, {11, 12}).to_json())), "12");
  EXPECT_TRUE(bound.player.unbind("/nodes/1/translation"));
}

TEST(Reload, NamesakesAreToldApartByTheirParentsOrElseRefused) {
  const std::string arms =
      R"({"name": "Left", "children": [2]}, {"name": "Right", "children": [3]}, {"name": "Tip"}, {"name": "Tip"})";
  Bound tip(exported(arms, {0, 0, 1, 2}), 2);
  EXPECT_EQ(tip.after(exported(arms, {0, 0, 3, 4})), "3");
  EXPECT_EQ(
      tip.after(exported(
          R"({"name": "Left", "children": [3]}, {"name": "Right", "children": [2]}, {"name": "Tip"}, {"name": "Tip"})",
          {0, 0, 5, 6})),
      "6");

  Bound left_only(exported(arms, {0, 0, 1, 0}), 2);
  EXPECT_THAT(left_only.after(exported(arms, {0, 0, 0, 2})), HasSubstr("cannot be told from others"));

  Bound nameless(exported("{}, {}", {1, 2}), 1);
  EXPECT_EQ(nameless.after(exported("{}, {}", {3, 4})), "4");
  EXPECT_THAT(nameless.after(exported("{}, {}, {}", {5, 6, 7})), HasSubstr("cannot be told from others"));
}

TEST(Reload, AModelsBufferIsWatchedWhicheverIsWrittenFirst) {
  const Scratch scratch;
  const auto write_model = [&](const std::string& uri) {
    return scratch.write("m.gltf", holding({1}).text(R"("nodes": [{}])", uri));
  };
  scratch.write("a.bin", holding({1}).bytes);
  io::FileWatcher file(write_model("a.bin"));
  Bound bound(value_of(io::load_clips(file.path()))[0], 0);
  EXPECT_FALSE(value_of(bound.player.reload(file)));

  scratch.write("a.bin", holding({2}).bytes);
  EXPECT_TRUE(value_of(bound.player.reload(file)));
  EXPECT_EQ(bound.place.y, 2);
  EXPECT_FALSE(value_of(bound.player.reload(file)));

  write_model("данные/b%20c.bin");
  EXPECT_THAT(bound.player.reload(file).error().message, HasSubstr("cannot read"));
  scratch.write("a.bin", holding({5}).bytes);
  EXPECT_FALSE(value_of(bound.player.reload(file)));
  scratch.write("данные/b c.bin", holding({3}).bytes.substr(0, 8));
  EXPECT_THAT(bound.player.reload(file).error().message, HasSubstr("has 8 of its"));
  scratch.write("данные/b c.bin", holding({3}).bytes);
  EXPECT_TRUE(value_of(bound.player.reload(file)));
  EXPECT_EQ(bound.place.y, 3);
}

Clip two_ramps() {
  Clip clip;
  for (const char* name : {"x", "y"}) EXPECT_TRUE(clip.set_track<float>(name, {{0s, 0}, {10s, 10}}));
  EXPECT_TRUE(clip.set_cues({{0s, "start"}, {2s, "middle"}}));
  return clip;
}

TEST(Reload, ATargetThatWasLostIsNeverTouchedAgain) {
  ClipPlayer player(two_ramps());
  float x = 0;
  auto y = std::make_unique<float>();
  float taken = 0;
  ASSERT_TRUE(player.bind("x", &x) && player.bind("y", y.get()) && player.bind("y", &taken));
  Animator anim;
  player.play(anim);
  anim.update(1s);
  anim.cancel_target(y.get());
  // The sanitizers catch any use of it.
  y.reset();
  anim.to(&taken, -4, {1s});

  ASSERT_TRUE(player.set_clip(two_ramps()));
  anim.update(2s);
  ASSERT_TRUE(player.unbind("y"));
  ASSERT_TRUE(player.bind("y", &taken));
  ASSERT_TRUE(player.set_clip(two_ramps()));
  anim.update(1s);
  EXPECT_EQ(x, 4);
  EXPECT_EQ(taken, -4);
}

TEST(Reload, NoCueIsRepeatedOrMissed) {
  for (const Wrap wrap : {Wrap::clamp, Wrap::loop}) {
    Clip clip = two_ramps();
    ASSERT_TRUE(clip.set_wrap(wrap));
    ClipPlayer player(clip);
    std::vector<std::string> heard;
    player.on_cue([&](const Cue& cue) { heard.push_back(cue.name); });
    Animator anim;
    player.play(anim);
    // Before the first update, on the cue at 0, on the one at 2 s, and on the loop's seam.
    for (const Time step : {0s, 0s, 2s, 0s, 8s, 0s, 1s}) {
      ASSERT_TRUE(player.set_clip(clip));
      anim.update(step);
    }
    std::vector<std::string> expected{"start", "middle"};
    if (wrap == Wrap::loop) expected.emplace_back("start");
    EXPECT_EQ(heard, expected);
  }
}

TEST(Unbind, LetsGoOfTargetsAndSettersAtOnce) {
  ClipPlayer player(two_ramps());
  float x = 0;
  float y = 0;
  int calls = 0;
  ASSERT_TRUE(player.bind("x", &x) && player.bind("y", &y) && player.bind("y", [&](float) { ++calls; }));
  Animator anim;
  const Handle handle = player.play(anim);
  anim.update(1s);
  ASSERT_TRUE(player.unbind("y"));
  EXPECT_THAT(player.unbind("y").error().message, HasSubstr("not bound"));
  y = -1;
  calls = 0;
  anim.update(1s);
  EXPECT_TRUE(anim.alive(handle));
  EXPECT_EQ(x, 2);

  Clip without = two_ramps();
  without.remove_track("y");
  EXPECT_TRUE(player.set_clip(without));
  player.play(anim);
  anim.update(3s);
  EXPECT_EQ(x, 3);
  EXPECT_EQ(y, -1);
  EXPECT_EQ(calls, 0);
}

}  // namespace
}  // namespace twixt::test
