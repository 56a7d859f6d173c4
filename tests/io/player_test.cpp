#include <algorithm>
#include <array>
#include <twixt/accessor.hpp>

#include "io/clips.hpp"

namespace twixt::test {
namespace {

struct OwnVector {
  float x, y, z;
};
struct OwnRotation {
  float w, x, y, z;
};
struct OwnColor {
  float a, r, g, b;
};

}  // namespace
}  // namespace twixt::test

template <>
struct twixt::Traits<twixt::test::OwnRotation>
    : RotationFields<&test::OwnRotation::x, &test::OwnRotation::y, &test::OwnRotation::z,
                     &test::OwnRotation::w> {};

namespace twixt::test {
namespace {

namespace fs = std::filesystem;

/// "x" rises from 0 to `top` over `length` seconds, with a cue at the start and one half-way.
std::string ramp(int top, int length, const std::string& wrap = "loop") {
  std::ostringstream text;
  text << R"({"twixt": 1, "wrap": ")" << wrap
       << R"(", "tracks": {"x": {"type": "float", "keys": [{"time": 0, "value": 0}, {"time": )" << length
       << R"(, "value": )" << top << R"(}]}}, "cues": [{"time": 0, "name": "a"}, {"name": "b", "time": )"
       << length / 2.0 << "}]}";
  return text.str();
}

struct Playing {
  explicit Playing(const std::string& text, const Play& play = {}) : player(parsed(text)) {
    EXPECT_TRUE(player.bind("x", &x));
    player.on_cue([this](const Cue& cue) { heard += cue.name; });
    handle = player.play(anim, play);
  }

  float x = -1;
  std::string heard;
  Animator anim;
  ClipPlayer player;
  Handle handle;
};

TEST(ClipPlayer, WritesEveryKindOfTarget) {
  ClipPlayer player(parsed(sample_text("clips/version-1.json")));
  OwnVector position{};
  OwnRotation rotation{};
  OwnColor tint{};
  Vec4 rect;
  double size = 0;
  float heading = 0;
  std::array<float, 5> face{};
  ASSERT_TRUE(player.bind("hand.position", &position) && player.bind("/nodes/3/rotation", &rotation) &&
              player.bind("hand.tint", &tint) && player.bind("hand.rect", &rect) &&
              player.bind("hand.size", &size) && player.bind_floats("face", face) &&
              player.bind("hand.heading", [&](Angle angle) { heading = angle.degrees(); }));
  Animator anim;
  player.play(anim);
  anim.update(3500ms);
  EXPECT_THAT((Numbers{position.y, rotation.z, rotation.w, rotation.x, rect.w, static_cast<float>(size),
                       heading, face[4]}),
              near_to({1 + 7.f / 27, 0.70710678f, 0.70710678f, 0, 2, 1.1f, 10, 1}));
  EXPECT_EQ((Numbers{tint.r, tint.g, tint.b, tint.a}), (Numbers{1, 0.5f, 0, 1}));
}

TEST(ClipPlayer, BindsToAGetterAndASetterThatALaterAnimationTakesOver) {
  struct Slider {
    float get() const { return value; }
    void set(float to) { value = to; }
    float value = -1;
  } slider;
  ClipPlayer player(parsed(ramp(10, 2)));
  ASSERT_TRUE(player.bind("x", accessor(&slider, &Slider::get, &Slider::set)));
  Animator anim;
  player.play(anim);
  anim.update(2500ms);
  EXPECT_FLOAT_EQ(slider.value, 2.5f);

  ASSERT_TRUE(player.set_clip(parsed(ramp(20, 2))));
  anim.update(500ms);
  EXPECT_FLOAT_EQ(slider.value, 10);

  anim.to(accessor(&slider, &Slider::get, &Slider::set), 0, 1s);
  anim.update(500ms);
  EXPECT_FLOAT_EQ(slider.value, 5);
  anim.update(1s);
  EXPECT_EQ(slider.value, 0);
}

TEST(ClipPlayer, FollowsAnAccessorsObjectAsItMovesAndLetsGoWhenItIsGone) {
  struct Sprite {
    int id;
    float x;
  };
  std::vector<Sprite> sprites{{1, -1}, {2, -1}, {3, -1}};
  ClipPlayer player(parsed(ramp(10, 2)));
  ASSERT_TRUE(player.bind("x", accessor(2, &Sprite::x, [&]() -> Sprite* {
                            const auto found = std::ranges::find(sprites, 2, &Sprite::id);
                            return found == sprites.end() ? nullptr : &*found;
                          })));
  Animator anim;
  player.play(anim);
  anim.update(500ms);
  sprites.erase(sprites.begin());
  anim.update(500ms);
  EXPECT_FLOAT_EQ(sprites[0].x, 5);
  sprites.erase(sprites.begin());
  anim.update(500ms);
  EXPECT_EQ(sprites[0].x, -1);
}

TEST(ClipPlayer, RefusesABindingThatDoesNotFit) {
  ClipPlayer player(parsed(sample_text("clips/version-1.json")));
  Vec2 target;
  std::array<float, 2> two{};
  EXPECT_THAT(player.bind("hand.position", &target).error().message, HasSubstr("vec3, not vec2"));
  EXPECT_THAT(player.bind("foot", &target).error().message, HasSubstr("no track"));
  EXPECT_THAT(player.bind_floats("face", two).error().message, HasSubstr("5 floats, not 2"));
  EXPECT_FALSE(player.bind("hand.uv", static_cast<Vec2*>(nullptr)));
  EXPECT_TRUE(player.timeline().validate());
}

TEST(ClipPlayer, GivesTheClipsOwnValuesAndCuesAtAnyFrameRate) {
  for (const char* wrap : {"clamp", "loop", "ping_pong"}) {
    for (const char* more_cues :
         {R"({"time": 2, "name": "c"},)", R"({"time": 0.1, "name": "d", "wrap": "loop", "length": 0.7},)"}) {
      const std::string text =
          replaced(ramp(10, 2, wrap), "\"cues\": [", std::string("\"cues\": [") + more_cues);
      const Clip clip = parsed(text);
      std::string expected;
      for (const CueHit& hit : clip.cues_between(0s, 9s)) expected += clip.cues()[hit.index].name;
      for (const int steps : {1, 540}) {
        SCOPED_TRACE(text);
        Playing playing(text);
        for (int i = 1; i <= steps; ++i) {
          playing.anim.update(Time(9s) / steps);
          ASSERT_EQ(Numbers{playing.x}, value_of(clip.sample("x", Time(9s) / steps * i))) << i;
        }
        EXPECT_EQ(playing.heard, expected);
      }
    }
  }
}

TEST(ClipPlayer, ALoopHasTheBitsOfItsTrackWhereverItsKeysEnd) {
  const std::vector<std::vector<Key<float>>> shapes{{{0s, 1}, {2s, 5}},
                                                    {{500ms, 1}, {2s, 5}},
                                                    {{0s, 1}, {1s, 5, ease::in_quad}},
                                                    {{250ms, 1}, {1500ms, 5}},
                                                    {{0s, 1}, {0s, 2}, {1s, 5}},
                                                    {{0s, 1}, {0s, 2}, {2s, 5}},
                                                    {{1s, 3}},
                                                    {{0s, 1}, {3s, 5}}};
  for (const auto& keys : shapes) {
    for (int kind = 0; kind < 16; ++kind) {
      const ClipTrackOptions options{.interpolation = static_cast<Interpolation>(kind % 4),
                                     .hold_ends = kind / 4 % 2 == 1};
      std::vector<HermiteKey<float>> cubic;
      cubic.reserve(keys.size());
      for (const Key<float>& key : keys) cubic.push_back({key.time, key.value, 2, -3});
      Clip clip;
      ASSERT_TRUE(kind % 4 == 3 ? clip.set_hermite_track("x", cubic, options)
                                : clip.set_track("x", keys, options));
      ASSERT_TRUE(clip.set_length(2s) && clip.set_wrap(kind < 8 ? Wrap::loop : Wrap::ping_pong));
      ClipPlayer player(clip);
      float x = 0;
      ASSERT_TRUE(player.bind("x", &x));
      Animator anim;
      player.play(anim);
      for (int i = 1; i <= 40; ++i) {
        anim.update(125ms);
        ASSERT_EQ(Numbers{x}, value_of(clip.sample("x", 125ms * i))) << i << clip.to_json();
      }
    }
  }
}

TEST(ClipPlayer, ALoopHasCyclesAndAClampedClipCompletes) {
  int cycles = 0;
  Playing loop(ramp(10, 2), {.on_cycle = [&] { ++cycles; }});
  loop.anim.update(5s);
  EXPECT_EQ(cycles, 2);
  EXPECT_EQ(loop.heard, "ababab");

  Playing once(ramp(10, 2, "clamp"));
  once.anim.update(5s);
  EXPECT_FALSE(once.anim.alive(once.handle));
  EXPECT_EQ(once.x, 10);
}

TEST(ClipPlayer, PlayingAgainEndsTheEarlierRun) {
  Playing playing(ramp(10, 2));
  playing.player.play(playing.anim);
  playing.anim.update(1s);
  EXPECT_EQ(playing.heard, "ab");
}

TEST(ClipPlayer, ANewClipKeepsThePhaseTheHandleAndTheRate) {
  int ends = 0;
  Playing playing(ramp(10, 2), {.on_end = [&](End) { ++ends; }});
  playing.anim.set_rate(playing.handle, 0.5);
  playing.anim.update(7s);
  EXPECT_EQ(playing.x, 7.5f);
  ASSERT_TRUE(playing.player.set_clip(parsed(ramp(100, 4))));
  EXPECT_EQ(playing.x, 75);
  playing.anim.update(1s);
  EXPECT_EQ(playing.x, 87.5f);
  EXPECT_EQ(playing.heard, "abab");
  EXPECT_EQ(ends, 0);

  ASSERT_TRUE(playing.player.set_clip(parsed(ramp(8, 8, "clamp"))));
  EXPECT_EQ(playing.x, 7);
  playing.anim.update(2s);
  EXPECT_EQ(ends, 1);
}

TEST(ClipPlayer, WhileTheFileIsBrokenTheLastGoodClipPlays) {
  const Scratch scratch;
  io::FileWatcher file(scratch.write("a.json", ramp(10, 2)));
  Playing playing(ramp(10, 2));
  EXPECT_FALSE(value_of(playing.player.reload(file)));

  const auto expect_refused = [&](const char* cause) {
    io::Report report;
    EXPECT_THAT(playing.player.reload(file, &report).error().message, HasSubstr(cause));
    EXPECT_EQ(report.errors.size(), 1U);
    EXPECT_FALSE(value_of(playing.player.reload(file)));
    playing.anim.update(500ms);
  };
  scratch.write("a.json", ramp(20, 2).substr(0, 12));
  expect_refused("ends too early");
  scratch.write("a.json", replaced(ramp(20, 2), "\"x\"", "\"y\""));
  expect_refused(R"(no track "x")");
  fs::remove(file.path());
  expect_refused("No such file");
  EXPECT_EQ(playing.x, 7.5f);

  ASSERT_TRUE(parsed(ramp(20, 2)).save(file.path()));
  EXPECT_TRUE(value_of(playing.player.reload(file)));
  EXPECT_EQ(playing.x, 15);
}

TEST(ClipPlayer, AModelReloadsTheAnimationOfTheSameName) {
  const Scratch scratch;
  io::FileWatcher file(scratch.write("robot.gltf", sample_text("gltf/robot.gltf")));
  ClipPlayer player(value_of(io::load_clips(file.path()))[1]);
  scratch.write("robot.gltf", replaced(sample_text("gltf/robot.gltf"), "Face", "Mask"));
  EXPECT_TRUE(value_of(player.reload(file)));
  EXPECT_EQ(player.clip().tracks()[0].options.label, "Mask");
  scratch.write("robot.gltf", replaced(sample_text("gltf/robot.gltf"), "Smile", "Frown"));
  EXPECT_THAT(player.reload(file).error().message, HasSubstr(R"(0 animations named "Smile")"));
}

TEST(FileWatcher, SeesAChangeThatKeepsTheSizeAndTheDate) {
  const Scratch scratch;
  const fs::path path = scratch.write("a", "one");
  const auto date = fs::last_write_time(path);
  io::FileWatcher file(path);
  if (fs::file_time_type::clock::now() - date > 1s)
    GTEST_SKIP() << "the machine stalled, and the file is no longer new";
  fs::last_write_time(scratch.write("a", "two"), date);
  EXPECT_TRUE(file.changed());
  EXPECT_FALSE(file.changed());
}

TEST(FileWatcher, OnlyOtherBytesFromSomeoneElseAreAChange) {
  const Scratch scratch;
  io::FileWatcher file(scratch / "a");
  EXPECT_FALSE(file.changed());
  scratch.write("a", "one");
  EXPECT_TRUE(file.changed());
  fs::last_write_time(file.path(), fs::last_write_time(file.path()) - 1h);
  EXPECT_FALSE(file.changed());
  scratch.write("a", "mine");
  file.sync();
  EXPECT_FALSE(file.changed());
}

}  // namespace
}  // namespace twixt::test
