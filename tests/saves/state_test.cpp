#include <twixt/io/state.hpp>

#include <limits>
#include <memory>

#include "io/clips.hpp"
#include "saves/scene.hpp"
#include "support/dice.hpp"

namespace twixt::test {
namespace {

using ::testing::AllOf;
using ::testing::StartsWith;

std::string refusal(const auto& result) { return result ? "it succeeded" : io::describe("", result.error()); }
#define ASSERT_LOADS(result) ASSERT_EQ(refusal(result), "it succeeded")

std::size_t count_of(const std::string& text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

int line_of(const std::string& text, std::string_view part) {
  return static_cast<int>(count_of(text.substr(0, text.find(part)), "\n")) + 1;
}

struct Game {
  explicit Game(const AnimatorSettings& settings = {}) : anim(settings) {
    names.target("x", &x);
    names.target("y", &y);
    names.event("opened", [this](std::int64_t which) { heard.push_back(which); });
  }
  std::string saved(const io::SaveOptions& options = {}) const {
    return value_of(io::save_state(anim, names, options));
  }
  Result<void> load(std::string_view text, const io::LoadOptions& options = {}) {
    return io::load_state(anim, text, names, options);
  }

  float x = 0;
  float y = 0;
  std::vector<std::int64_t> heard;
  Animator anim;
  io::Catalog names;
};

TEST(SavedGame, ATweenGoesOnUnderItsHandleAndFiresOnlyWhatIsLeft) {
  Game first;
  const Handle dead = first.anim.to(&first.y, 1, {1s});
  first.anim.cancel(dead);
  const Handle door = first.anim.to(
      &first.x, 80, {1s},
      {.on_start = first.names.call("opened", 1), .on_complete = first.names.call("opened", 7)});
  first.anim.update(250ms);

  Game second;
  ASSERT_LOADS(second.load(first.saved()));
  EXPECT_EQ(second.x, 20);
  EXPECT_THAT(second.heard, IsEmpty());
  EXPECT_TRUE(second.anim.alive(door));
  EXPECT_FALSE(second.anim.alive(dead));
  second.anim.update(500ms);
  EXPECT_EQ(second.x, 60);
  second.anim.update(250ms);
  EXPECT_THAT(second.heard, ElementsAre(7));
}

TEST(SavedGame, FromAnyFrameTheRestIsAsIfNothingHadHappened) {
  SavedScene whole({.identity = 5});
  whole.start();
  std::vector<std::uint64_t> expected;
  std::vector<std::pair<std::string, SavedScene::Values>> saves;
  for (int frame = 0; frame < SavedScene::last_frame; ++frame) {
    saves.emplace_back(value_of(io::save_state(whole.anim, whole.names)), whole.values);
    expected.push_back(whole.play_frame(frame));
  }
  for (std::size_t first = 0; first < saves.size(); first += first < 64 ? 1 : 9) {
    SavedScene rest({.kernel = first % 2 == 0 ? Kernel::scalar : Kernel::automatic});
    rest.anim.update(1h * first);
    rest.values = saves[first].second;
    ASSERT_LOADS(io::load_state(rest.anim, saves[first].first, rest.names));
    ASSERT_EQ(value_of(io::save_state(rest.anim, rest.names)), saves[first].first);
    for (std::size_t frame = first; frame < saves.size(); ++frame)
      ASSERT_EQ(rest.play_frame(static_cast<int>(frame)), expected[frame])
          << "saved at " << first << ", frame " << frame;
  }
}

TEST(SavedGame, LoadingReadsNothingFromTheTargetsAndKeepsWhatFieldsLeaveOut) {
  SavedScene clean;
  SavedScene dirty;
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  dirty.values.reals.fill(nan);
  dirty.values.points.fill({nan, nan});
  dirty.values.gems.fill({{nan, nan}});
  dirty.values.sprite.label = "another";
  for (SavedScene* scene : {&clean, &dirty})
    ASSERT_LOADS(io::load_state(scene->anim, sample_text("saves/animator-1.json"), scene->names));
  EXPECT_EQ(dirty.play_from(SavedScene::sample_frame), clean.play_from(SavedScene::sample_frame));
  EXPECT_EQ(dirty.values.sprite.label, "another");
}

TEST(SavedGame, AChainOfFollowersKeepsTheOrderThatItMovesIn) {
  Game first;
  Game second;
  std::array<float, 6> links[2]{{100}, {100}};
  first.names.targets("links", links[0]);
  second.names.targets("links", links[1]);
  first.anim.follow(&first.x, links[0].data(), {20ms});
  for (std::size_t i = 1; i < links[0].size(); ++i) first.anim.follow(&links[0][i], &links[0][i - 1], {1s});
  for (int frame = 0; frame < 3; ++frame) first.anim.update(100ms);
  ASSERT_LOADS(second.load(first.saved()));
  for (Game* game : {&first, &second}) game->anim.update(100ms);
  EXPECT_EQ(links[1], links[0]);
}

TEST(SavedGame, FollowersKeepTheirOrderOverACancelJustBeforeIt) {
  std::array<Game, 2> games;
  std::array<float, 5> links[2]{{100}, {100}};
  games[0].names.targets("links", links[0]);
  games[1].names.targets("links", links[1]);
  const auto add_link = [&](std::size_t game, std::size_t i) {
    games[game].anim.follow(&links[game][i], &links[game][i - 1], {1s});
  };
  const Handle first = games[0].anim.follow(&games[0].x, links[0].data(), {1s});
  for (std::size_t i = 1; i < 4; ++i) add_link(0, i);
  games[0].anim.update(100ms);
  games[0].anim.cancel(first);
  ASSERT_LOADS(games[1].load(games[0].saved()));
  for (std::size_t game = 0; game < games.size(); ++game) {
    add_link(game, 4);
    games[game].anim.update(100ms);
  }
  EXPECT_EQ(links[1], links[0]);
}

TEST(SavedGame, LaterHandlesDoNotDependOnWhatACallbackOrAnAccessorOwns) {
  std::array<Game, 2> games;
  float volume = 0;
  const auto set = [&volume](float given) { volume = given; };
  const auto owning = accessor(0, 0, [&volume, owned = std::make_shared<int>()] { return volume; }, set);
  games[0].names.target("volume", owning);
  games[1].names.target("volume", accessor(0, 0, [&volume] { return volume; }, set));
  games[0].anim.to(owning, 1, {1s});
  games[0].anim.play(Timeline{}.to(&games[0].x, 1, {1s}), {.group = Group{1}});
  games[0].anim.to(&games[0].y, 1, {1s}, {.group = Group{1}});
  ASSERT_LOADS(games[1].load(games[0].saved()));
  for (Game& game : games) game.anim.cancel(Group{1});
  EXPECT_EQ(games[1].anim.after(1s, {}), games[0].anim.after(1s, {}));
}

TEST(SavedGame, TheOnStartOfATimelineSeesWhatTheGameHasStored) {
  std::array<Game, 2> games;
  const auto volume = [](Game& game) {
    return accessor(0, 0, [&game] { return game.y; }, [&game](float given) { game.y = given; });
  };
  for (Game& game : games) {
    game.names.target("y", volume(game));
    game.names.event("look", [&game] { game.x = game.y; });
  }
  games[0].anim.play(Timeline{}.to(volume(games[0]), 8, {1s}), {.on_start = games[0].names.call("look")});
  games[0].y = 5;
  ASSERT_LOADS(games[1].load(games[0].saved()));
  for (Game& game : games) {
    game.anim.update(100ms);
    EXPECT_EQ(game.x, 5);
  }
}

TEST(SavedGame, ATweenThatWasSoughtBackIntoItsDelayHoldsItsStart) {
  Game first;
  const Handle slide = first.anim.from_to(&first.x, 10, 20, {.duration = 1s, .delay = 1s});
  first.anim.update(1500ms);
  first.anim.seek(slide, 0s);
  Game second;
  ASSERT_LOADS(second.load(first.saved()));
  second.anim.update(500ms);
  EXPECT_EQ(second.x, 10);
}

TEST(SavedGame, WhatTheGameHasStoredUnderAnOffsetIsTheNewBase) {
  Game first;
  first.anim.offset(&first.x, Tween<float>{0, 4, {1s}});
  first.anim.update(250ms);
  first.x = 50;
  Game second;
  ASSERT_LOADS(second.load(first.saved()));
  second.anim.update(250ms);
  EXPECT_EQ(second.x, 52);
}

TEST(SavedGame, NamesAndLinesOutliveTheTextAndTheCatalog) {
  Game first;
  const Handle door =
      first.anim.to(&first.x, 1, {1s}, {.on_complete = first.names.call("opened", 3), .name = "door"});
  Game second;
  ASSERT_LOADS(second.load(first.saved()));
  second.names = {};
  EXPECT_EQ(second.anim.describe(door), first.anim.describe(door));
  second.anim.update(1s);
  EXPECT_THAT(second.heard, ElementsAre(3));
}

TEST(SavedGame, ATrackThatManyShareIsWrittenOnceAndANamedOneNotAtAll) {
  Game game;
  const Track<float> track = *Track<float>::make({{0s, 0.f}, {1s, 1234.5f}});
  game.anim.play(&game.x, track);
  game.anim.play(Timeline{}.play(&game.y, track).play(&game.y, track));
  EXPECT_EQ(count_of(game.saved(), "1234.5"), 1);
  game.names.motion("rise", track);
  const std::string text = game.saved();
  EXPECT_THAT(text, Not(HasSubstr("keys")));
  EXPECT_THAT(refusal(Game().load(text)), HasSubstr("the motion \"rise\" is not in the Catalog"));
}

TEST(SavedGame, AClipsTracksAreSaved) {
  const Clip clip = parsed(R"({"twixt": 1, "wrap": "loop", "tracks": {"x": {"type": "float", "keys": [
    {"time": 0, "value": 0}, {"time": 2, "value": 8}]}}})");
  Game first;
  ClipPlayer player(clip);
  ASSERT_LOADS(player.bind("x", &first.x));
  player.play(first.anim);
  first.anim.update(1500ms);
  Game second;
  ASSERT_LOADS(second.load(first.saved()));
  second.anim.update(1s);
  EXPECT_EQ(second.x, 2);
}

struct Wobble {
  static float at(Time) { return 1; }
  static Time total() { return 1s; }
};

TEST(SavedGame, WhatCannotBeSavedIsListedByItsLineOrLeftOut) {
  Game game;
  Scope nameless(game.anim);
  float stray = 0;
  std::array<float, 4> named{};
  game.names.targets("named", named);
  const int line = __LINE__ + 1;
  const Handle lost = game.anim.to(&stray, 1, {1s}, {.name = "stray"});
  game.anim.after(1s, [] {});
  game.anim.to(&game.y, 1, {1s, ease::custom([](float t) { return t; })});
  game.anim.play(&named[1], Wobble{});
  game.anim.spawn([]() -> Task { co_await 1s; });
  game.anim.from_to([](float) {}, 0, 1, {1s});
  game.anim.after(1s, {}, {.scope = &nameless});
  game.anim.after(1s, game.names.call("typo"));
  game.anim.follow(&named[2], [] { return 1.f; }, {1s});
  const Timeline timeline = Timeline{}.to(&named[3], 1, {1s}).to(&stray, 1, {1s}, At::time(5s));
  game.anim.play(timeline, {.queue = true});
  const Handle kept = game.anim.to(&game.y, 4, {2s}, {.queue = true});

  const Error error = io::save_state(game.anim, game.names).error();
  EXPECT_EQ(error.line, line);
  EXPECT_EQ(error.file, __FILE__);
  EXPECT_THAT(error.message, StartsWith("10 animations cannot be saved:\n"));
  int next = line;
  for (const char* cause :
       {"to \"stray\": its target has no name", "after: its callback was not made by Catalog::call",
        "to: it has a custom ease", "play: it plays a custom motion", "task: a coroutine",
        "from_to: it has a setter", "after: its Scope has no name", "after: its callback calls \"typo\"",
        "follow: it follows a function", "timeline: its target has no name"})
    EXPECT_THAT(error.message, HasSubstr(__FILE__ ":" + std::to_string(next++) + ": " + cause));

  Game second;
  ASSERT_LOADS(second.load(game.saved({.leave_out_unsavable = true})));
  EXPECT_EQ(second.anim.size(), 1);
  EXPECT_FALSE(second.anim.alive(lost));
  second.anim.update(1s);
  EXPECT_EQ(second.y, 2) << "it no longer waits for the one that was left out";
  EXPECT_TRUE(second.anim.alive(kept));
}

TEST(SavedGame, AGroupThatIsLeftOutLeavesNoShakeInItsTarget) {
  Game game;
  game.anim.pause(game.anim.to(&game.x, 8, {1s}));
  game.anim.offset(&game.x, Tween<float>{5, 0, {1s}}, {.group = Group{2}, .on_complete = [] {}});
  ASSERT_EQ(game.x, 5);
  Game second;
  second.x = -1;
  ASSERT_LOADS(second.load(game.saved({.leave_out_groups = {Group{2}}})));
  EXPECT_EQ(second.anim.size(), 1);
  EXPECT_EQ(second.x, 0);
}

TEST(SavedGame, ATargetThatTheGameHasDroppedIsAnErrorOrIsSkipped) {
  Game first;
  const Handle both = first.anim.play(Timeline{}.to(&first.y, 2, {1s}).to(&first.x, 4, {1s}));
  const Handle only_y =
      first.anim.to(&first.y, 9, {1s}, {.on_end = first.names.call("opened"), .queue = true});
  const std::string text = first.saved();

  Game second;
  second.names.target("y", static_cast<float*>(nullptr));
  const Error error = second.load(text).error();
  EXPECT_EQ(error.message, "the target \"y\" is not in the Catalog");
  EXPECT_EQ(error.line, line_of(text, R"("name": "y")"));

  ASSERT_LOADS(second.load(text, {.leave_out_missing = true}));
  EXPECT_TRUE(second.anim.alive(both));
  EXPECT_FALSE(second.anim.alive(only_y));
  second.anim.update(1500ms);
  EXPECT_EQ(second.x, 2);
  EXPECT_EQ(second.y, 0);
  EXPECT_THAT(second.heard, IsEmpty());
}

TEST(SavedGame, AnObjectThatItsAccessorDoesNotFindCountsAsDropped) {
  const std::string text = replaced(sample_text("saves/animator-1.json"), "gems[1]", "gems[7]");
  SavedScene scene;
  EXPECT_THAT(refusal(io::load_state(scene.anim, text, scene.names)), HasSubstr("\"gems[7]\" is gone"));
  ASSERT_LOADS(io::load_state(scene.anim, text, scene.names, {.leave_out_missing = true}));
  EXPECT_TRUE(scene.anim.alive(scene.find("scene")));
}

TEST(SavedGame, ItIsRefusedInACallbackAndIntoAnAnimatorThatPlays) {
  Game game;
  const std::string empty = game.saved();
  std::string in_callback;
  game.anim.after(
      1s, [&] { in_callback = refusal(io::save_state(game.anim, game.names)) + refusal(game.load(empty)); });
  EXPECT_THAT(refusal(game.load(empty)), HasSubstr("nothing alive"));
  game.anim.update(1s);
  EXPECT_EQ(count_of(in_callback, "cannot be called from a callback"), 2);
}

/// What a load that fails must leave as it was.
struct Bystander : SavedScene {
  explicit Bystander(Allocator allocator = {})
      : SavedScene({.on_error = [](const Error&) {}, .allocator = allocator, .history = 4, .identity = 3}) {
    values.reals.fill(-5);
    values.points.fill({-6, -7});
    anim.cancel(anim.after(1s, {}));
    anim.set_rate(Subclock{4}, 2);
  }
  std::string state() {
    std::string text = value_of(io::save_state(anim, names));
    anim.inspect_history([&](const AnimationInfo& info) {
      if (info.ending->how != "refused") text += info.ending->how;
    });
    return text + std::to_string(play_frame(0));
  }
};

TEST(SavedGame, AnEditedFileGetsTheCauseAndItsLineAndChangesNothing) {
  struct Edit {
    std::string_view from, to, cause;
  };
  const std::string sample = sample_text("saves/animator-1.json");
  Bystander scene;
  const std::string before = scene.state();
  for (const Edit& edit : std::initializer_list<Edit>{
           {R"("twixt_animator": 1)", R"("twixt_animator": 2)", "newer than version 1"},
           {R"("name": "volume", "type": "float")", R"("name": "volume", "type": "double")",
            "saved with the type double, but in the Catalog it has the type float"},
           {R"("type": "angle")", R"("type": "angel")", "unknown type \"angel\""},
           {R"("target": "volume")", R"("target": "noise")", "not among the file's \"targets\""},
           {R"("target": "volume")", R"("target": "reals[3]")", "would have replaced it"},
           {R"("name": "note", "argument": 9)", R"("name": "tone", "argument": 9)",
            "event \"tone\" is not in"},
           {R"("scope": "level")", R"("scope": "menu")", "scope \"menu\" is not in"},
           {R"("decorative": true)", R"("decorativ": true)", "\"decorativ\" is not a key"},
           {R"("duration": 0.41)", R"("duration": 0)", "\"duration\" must be from"},
           {R"("to": 0.8)", R"("to": "nan")", "must be finite"},
           {R"("damping": 6)", R"("damping": -6)", "damping is negative"},
           {R"("ease": "out_bounce")", R"("ease": "out_bonce")", "out_bounce"},
           {R"("at": 0.05, "call": "play")", R"("at": 50, "call": "play")", "ends after its timeline"},
           {R"("rate": 0.3})", R"("rate": -1})", "out of its range"}}) {
    const std::string text = replaced(sample, edit.from, edit.to);
    const Error error = io::load_state(scene.anim, text, scene.names).error();
    EXPECT_THAT(error.message, HasSubstr(edit.cause));
    EXPECT_EQ(error.line, line_of(sample, edit.from)) << error.message;
    EXPECT_EQ(scene.state(), before) << error.message;
  }
  for (std::size_t size = 0; size < sample.size() - 2; size += 97) {
    const Result<void> cut = io::load_state(scene.anim, sample.substr(0, size), scene.names);
    EXPECT_GT(cut.error().line, 0) << size;
  }
  EXPECT_EQ(scene.state(), before);
}

TEST(SavedGame, ALoadThatRunsOutOfMemoryChangesNothing) {
  const std::string sample = sample_text("saves/animator-1.json");
  int left = 0;
  const Allocator allocator{[](void* user, std::size_t size, std::size_t alignment) -> void* {
                              if ((*static_cast<int*>(user))-- <= 0) return nullptr;
                              return ::operator new(size, std::align_val_t{alignment});
                            },
                            [](void*, void* block, std::size_t, std::size_t alignment) {
                              ::operator delete(block, std::align_val_t{alignment});
                            },
                            &left};
  SavedScene plenty;
  ASSERT_LOADS(io::load_state(plenty.anim, sample, plenty.names));
  const std::uint64_t expected = plenty.play_from(SavedScene::sample_frame);
  int failures = 0;
  for (bool has_failed = true; has_failed; failures += has_failed ? 1 : 0) {
    left = std::numeric_limits<int>::max();
    Bystander scene(allocator);
    const std::string before = scene.state();
    left = failures;
    const Result<void> loaded = io::load_state(scene.anim, sample, scene.names);
    left = std::numeric_limits<int>::max();
    has_failed = !loaded;
    if (has_failed) {
      EXPECT_THAT(loaded.error().message, HasSubstr("no memory"));
      ASSERT_EQ(scene.state(), before) << failures;
      ASSERT_LOADS(io::load_state(scene.anim, sample, scene.names));
    }
    ASSERT_EQ(scene.play_from(SavedScene::sample_frame), expected) << failures;
  }
  EXPECT_GT(failures, 5);
}

TEST(SavedGame, ASnapshotFromBeforeALoadBringsItsOwnHandlesBack) {
  Game game({.identity = 1});
  Snapshot empty;
  ASSERT_LOADS(game.anim.save(empty));
  ASSERT_LOADS(game.load(Game({.identity = 2}).saved()));
  EXPECT_EQ(game.anim.after(1s, {}), Animator({.identity = 2}).after(1s, {}));
  ASSERT_LOADS(game.anim.restore(empty));
  EXPECT_EQ(game.anim.after(1s, {}), Animator({.identity = 1}).after(1s, {}));
}

TEST(SavedGame, ItIsDescribedWithNoCatalog) {
  EXPECT_THAT(
      value_of(io::describe_state(sample_text("saves/animator-1.json"))),
      AllOf(StartsWith("a saved Animator with "), HasSubstr("target \"sprite\": vec2, color, int32\n"),
            HasSubstr("event \"hop\"\n"), HasSubstr("scope \"level\"\n"), HasSubstr("motion \"beat\"\n"),
            HasSubstr("offset \"bonus\" on \"score\", paused")));
  EXPECT_EQ(value_of(io::describe_state(sample_text("saves/animated-1.json"))),
            "a saved Animated of the type vec2, 0.1 s into a fling\n");
}

template <class T>
void command(Animated<T>& animated, Dice& dice, const T& value) {
  const Timing timing{.duration = dice.up_to(300ms) + 1ms, .ease = dice.one_in(2) ? ease::out_back : Ease{}};
  switch (dice.roll(0, 9)) {
    case 0:
      animated.to(value, {.duration = 100ms, .delay = -10ms, .cycles = 3, .repeat = Repeat::mirror});
      break;
    case 1: animated.steer_to(value, timing); break;
    case 2: animated.spring_to(value, {.damping = dice.real(5, 40), .stop_at_target = dice.one_in(3)}); break;
    case 3: animated.hurry(timing); break;
    case 4:
      if constexpr (std::is_same_v<T, Vec2>)
        animated.fling({.low = {-9, -9}, .high = {9, 9}, .snap = {0, 2}});
      break;
    case 5:
    case 6: animated.drag_to(value, dice.up_to(40ms)); break;
    default: animated.update(dice.up_to(120ms)); break;
  }
}

template <class T, class Make>
void expect_animated_goes_on(Make make) {
  Dice dice(3);
  Animated<T> whole;
  Animated<T> resumed;
  for (int turn = 0; turn < 1500; ++turn) {
    const T value = make(dice);
    Dice same = dice;
    command(whole, dice, value);
    command(resumed, same, value);
    const std::string text = value_of(io::save_state(resumed));
    resumed = {};
    ASSERT_LOADS(io::load_state(resumed, text));
    ASSERT_TRUE(resumed.value() == whole.value() && resumed.target() == whole.target()) << text;
    ASSERT_EQ(resumed.done(), whole.done()) << text;
  }
}

TEST(SavedAnimated, ItGoesOnFromEveryStateAsIfNothingHadHappened) {
  expect_animated_goes_on<Vec2>([](Dice& dice) { return Vec2{dice.real(-10, 10), dice.real(-10, 10)}; });
  expect_animated_goes_on<int>([](Dice& dice) { return dice.roll(-50, 50); });
  expect_animated_goes_on<Color>([](Dice& dice) { return Color{dice.real(0, 1), 0.5f, dice.real(0, 1), 1}; });
}

TEST(SavedAnimated, TheSampleRestsWhereItsFlingWould) {
  Animated<Vec2> list;
  ASSERT_LOADS(io::load_state(list, sample_text("saves/animated-1.json")));
  const Fling<Vec2> thrown{{0, 20}, {0, 1000}, {.high = {0, 300}}};
  list.update(200ms);
  EXPECT_EQ(list.value(), thrown.at(300ms));
  EXPECT_EQ(list.target(), (Vec2{0, 300}));
}

TEST(SavedAnimated, AnotherTypeAndACustomEaseAreRefused) {
  Animated<int> count{4};
  EXPECT_EQ(refusal(io::load_state(count, sample_text("saves/animated-1.json"))),
            ":3:11: it was saved with the type vec2, but this Animated has the type int32");
  EXPECT_EQ(count.value(), 4);
  count.to(9, {1s, ease::custom([](float t) { return t; })});
  EXPECT_THAT(refusal(io::save_state(count)), HasSubstr("custom ease"));
}

}  // namespace
}  // namespace twixt::test
