#include <gmock/gmock.h>

#include <twixt/io/file.hpp>

#include "gallery/catalog.hpp"
#include "gallery/gallery.hpp"
#include "gallery/scenes/clip_file.hpp"
#include "io/scratch.hpp"

namespace twixt::gallery {
namespace {

constexpr app::Pixel ink = 0xffeef1fa, panel = 0xff181b28, raised = 0xff252a3d, coral = 0xffff6b81,
                     mint = 0xff4fe0b0;

// A scene alone, drawn at its own size on the panel's colour.
struct Stage {
  explicit Stage(const SceneInfo& info, const SceneOptions& options = {}) : scene{info.make(options)} {}

  app::Image picture() const {
    app::Image image{{static_cast<int>(wide_area.width), static_cast<int>(wide_area.height)}, panel};
    Canvas canvas{image};
    scene->draw(canvas);
    return image;
  }

  app::Image after(Time time) const {
    scene->update(time);
    return picture();
  }

  void drag(Vec2 from, Vec2 to) const {
    scene->move(from);
    scene->press(from);
    scene->move(to);
    scene->release();
  }

  void click(Vec2 at) const { drag(at, at); }

  std::unique_ptr<Scene> scene;
};

int differing_pixels(const app::Image& a, const app::Image& b) {
  constexpr int rounding = 8;
  int count = 0;
  const app::Pixel* other = b.pixels().data();
  for (const app::Pixel pixel : a.pixels()) {
    const auto gap = [&](int shift) {
      return std::abs(static_cast<int>(pixel >> shift & 0xff) - static_cast<int>(*other >> shift & 0xff));
    };
    if (pixel != *other && gap(0) + gap(8) + gap(16) > rounding) ++count;
    ++other;
  }
  return count;
}

app::Image picture_of(const Gallery& gallery) {
  app::Image image{{480, 270}};
  gallery.draw(image);
  return image;
}

TEST(Gallery, EveryScriptedSceneMovesAndLoopsWithoutASeam) {
  for (const SceneInfo* info : catalog) {
    // This one shows a measured time. Its particles are a tile of the overview.
    if (info == &particles_scene) continue;
    Gallery gallery{*info, {}, Audience::file};
    gallery.update(loop_length);
    const app::Image start = picture_of(gallery);
    gallery.update(1s);
    EXPECT_GT(differing_pixels(picture_of(gallery), start), 100) << info->name;
    gallery.update(loop_length - 1s);
    EXPECT_LE(differing_pixels(picture_of(gallery), start), 10) << info->name;
  }
}

TEST(Gallery, OpensScenesByTabTileAndTurn) {
  Gallery gallery{hover_scene, {}, Audience::person};
  gallery.press({900, 30});
  EXPECT_EQ(gallery.current().name, "timeline");
  gallery.turn(1);
  EXPECT_EQ(gallery.current().name, "overview");
  gallery.press({100, 400});
  EXPECT_EQ(gallery.current().name, "menu");
  gallery.turn(-1);
  EXPECT_EQ(gallery.current().name, "paths");
}

TEST(Gallery, FindsThePointerOnAStageThatIsLetterboxed) {
  EXPECT_EQ(stage_point({200, 100}, {1920, 1080}), (Vec2{100, 50}));
  EXPECT_EQ(stage_point({520, 0}, {2000, 540}), (Vec2{0, 0}));
  EXPECT_EQ(stage_point({240, 500}, {480, 1000}), (Vec2{480, 270}));
}

TEST(Gallery, DrawsParticlesIntoAnImageOfAnyShape) {
  const Gallery gallery{particles_scene, {}, Audience::person};
  for (const app::Size size : {app::Size{1, 1}, {3, 700}, {700, 3}, {97, 61}}) {
    app::Image image{size};
    gallery.draw(image);
    EXPECT_THAT(image.pixels(), testing::Each(testing::Ne(app::opaque)));
  }
}

TEST(HoverScene, FadesInAndOutWithoutAJump) {
  const Stage stage{hover_scene};
  const app::Image plain = stage.picture();
  stage.scene->move({300, 90});
  const app::Image part = stage.after(50ms);
  EXPECT_NE(part.at(300, 90), plain.at(300, 90));
  stage.scene->move({0, 0});
  EXPECT_EQ(differing_pixels(stage.picture(), part), 0);
  EXPECT_EQ(differing_pixels(stage.after(600ms), plain), 0);
}

// Squares are 80 wide and their centres are at 64, 144, 224, 304 and 384. The knight starts at (144, 304).
TEST(ChessScene, GlidesToTheNearestSquare) {
  const Stage near_miss{chess_scene}, bullseye{chess_scene};
  near_miss.drag({144, 304}, {270, 110});
  bullseye.drag({144, 304}, {304, 144});
  EXPECT_NE(near_miss.picture().at(310, 156), ink);
  const app::Image landed = near_miss.after(2s);
  EXPECT_EQ(landed.at(310, 156), ink);
  EXPECT_EQ(differing_pixels(landed, bullseye.after(2s)), 0);
}

TEST(ChessScene, KeepsThePieceOnTheBoard) {
  const Stage stage{chess_scene};
  stage.drag({144, 304}, {5000, -5000});
  EXPECT_EQ(stage.after(2s).at(390, 76), ink);
}

TEST(ChessScene, PutsDownAPieceThatWasNotMoved) {
  const Stage stage{chess_scene};
  const app::Image before = stage.picture();
  stage.scene->press({144, 304});
  EXPECT_GT(differing_pixels(stage.after(1s), before), 0);
  stage.scene->release();
  EXPECT_EQ(differing_pixels(stage.after(1s), before), 0);
}

// The middle gem is at (224, 224), and cells are 45 wide. The cursor starts there.
TEST(Match3Scene, TakesTheSameMoveFromADragFromClicksAndFromKeys) {
  const Stage idle{match3_scene}, dragged{match3_scene}, clicked{match3_scene}, typed{match3_scene};
  for (const Stage* stage : {&idle, &dragged, &clicked, &typed}) stage->scene->update(1500ms);
  dragged.drag({224, 179}, {350, 190});
  clicked.click({224, 179});
  clicked.click({269, 179});
  typed.scene->type("w d");
  typed.click({224, 179});  // It hides the cursor, and picks nothing during a move.
  const app::Image end = dragged.after(4s);
  EXPECT_GT(differing_pixels(idle.after(4s), end), 1000);
  EXPECT_EQ(differing_pixels(clicked.after(4s), end), 0);
  EXPECT_EQ(differing_pixels(typed.after(4s), end), 0);
}

TEST(Match3Scene, LoadsWhatItSavedInTheMiddleOfACascade) {
  const Stage stage{match3_scene};
  stage.scene->update(1500ms);
  stage.drag({224, 179}, {269, 179});
  stage.scene->update(600ms);
  stage.scene->type("k");
  const app::Image later = stage.after(500ms);
  stage.scene->type("n");
  EXPECT_GT(differing_pixels(stage.after(1s), later), 1000);
  stage.scene->type("l");
  EXPECT_EQ(differing_pixels(stage.after(500ms), later), 0);
}

TEST(WidgetsScene, SnapsADraggedListToWhereTheKeysScrollIt) {
  const Stage idle{widgets_scene}, dragged{widgets_scene}, typed{widgets_scene};
  dragged.scene->press({300, 280});
  dragged.scene->move({300, 170});
  for (int i = 0; i < 50; ++i) dragged.scene->update(10ms);
  dragged.scene->release();
  typed.scene->type("sssw");
  const app::Image end = dragged.after(5s);
  EXPECT_GT(differing_pixels(idle.after(5s), end), 500);
  EXPECT_EQ(differing_pixels(typed.after(5s), end), 0);
}

TEST(ColorsScene, IsHalfWayFromWhiteToBlackInEachSpace) {
  const app::Image half = Stage{colors_scene}.after(1300ms);
  // An Oklab lightness of 0.5 is 0.125 in linear light, which sRGB stores as 99.
  EXPECT_NEAR(half.at(392, 60) & 0xff, 99, 1);
  EXPECT_NEAR(half.at(392, 115) & 0xff, 128, 1);
}

TEST(EaseScene, DrawsWhatIsTypedAndKeepsTheLastGoodCurve) {
  const Stage typed{ease_scene}, given{ease_scene, {.ease = "steps(2)"}};
  // The tread of steps(2) is half-way up the plot, over its right half.
  EXPECT_EQ(given.picture().at(350, 224), mint);
  EXPECT_EQ(typed.picture().at(350, 224), panel);
  typed.scene->type("steps(2)");
  EXPECT_EQ(typed.picture().at(350, 224), mint);
  typed.scene->type("é");
  EXPECT_THAT(typed.picture().at(350, 224), testing::Not(testing::AnyOf(mint, panel)));
  typed.scene->key(EditKey::backspace);
  EXPECT_EQ(typed.picture().at(350, 224), mint);
}

std::string typed_ease(Gallery& gallery) {
  SceneOptions options;
  gallery.scene().keep(options);
  return options.ease;
}

TEST(EaseScene, GivesTheArrowsToTheCaretUntilEnterAndKeepsTheText) {
  Gallery gallery{ease_scene, {}, Audience::person};
  gallery.scene().type("teps(é3)");
  for (const EditKey key : {EditKey::left, EditKey::left, EditKey::left, EditKey::erase, EditKey::right}) {
    gallery.key(key);
  }
  gallery.scene().type("0");
  for (const EditKey key : {EditKey::home, EditKey::left, EditKey::backspace}) gallery.key(key);
  gallery.scene().type("s");
  for (const EditKey key : {EditKey::end, EditKey::right, EditKey::erase}) gallery.key(key);
  EXPECT_EQ(gallery.current().name, "ease");
  EXPECT_EQ(typed_ease(gallery), "steps(30)");

  gallery.key(EditKey::enter);
  gallery.key(EditKey::left);
  EXPECT_EQ(gallery.current().name, "eases");
  gallery.key(EditKey::right);
  EXPECT_EQ(typed_ease(gallery), "steps(30)");
}

TEST(EaseScene, KeepsTheWholeBallInSightUnderAnyOvershoot) {
  for (const char* ease : {"cubic-bezier(.2,3,.2,1)", "cubic-bezier(.5,-40,.5,40)", "linear(0, 1e30, 1)"}) {
    const Stage stage{ease_scene, {.ease = ease}};
    for (int frame = 0; frame < 15; ++frame) {
      const app::Image image = stage.after(100ms);
      int across = 0;
      for (int x = 484; x < 896; ++x) across += image.at(x, 296) == mint ? 1 : 0;
      EXPECT_GE(across, 26) << ease << " in frame " << frame;
    }
  }
}

// Keys at 0.6 s and 1.2 s hold 1 and 0.25. The rows' floors are at 136, 278 and 420, and 1 is 84 higher.
TEST(TracksScene, HoldsOrMixesBetweenKeysAndFollowsOneThatIsDragged) {
  constexpr app::Pixel amber = 0xffffc24b;
  const Stage stage{tracks_scene};
  const app::Image halfway = stage.after(900ms);
  EXPECT_EQ(halfway.at(412, 52), coral);
  EXPECT_EQ(halfway.at(412, 225), amber);
  stage.drag({103, 336}, {103, 420});
  EXPECT_EQ(stage.picture().at(412, 136), coral);
  EXPECT_EQ(stage.picture().at(412, 267), amber);
}

// The ball is at (84, 264) for a position of 0, 0, and at (364, 74) for 1, 1.
TEST(ClipScene, FollowsItsFileAndPlaysOnWhenThatBreaks) {
  const test::Scratch scratch;
  const auto file = std::make_shared<ClipFile>(scratch / "ball.json");
  const Stage stage{clip_scene, {.clip = file}};
  EXPECT_EQ(stage.picture().at(84, 74), mint);
  EXPECT_TRUE(std::filesystem::exists(file->path()));

  ASSERT_TRUE(io::save_file(file->path(), R"({"twixt": 1, "wrap": "loop", "length": 2, "tracks": {
    "position": {"type": "vec2", "keys": [{"time": 0, "value": [1, 1]}, {"time": 1, "value": [0, 0]}]},
    "radius": {"type": "float", "keys": [{"time": 0, "value": 10}]}}})"));
  EXPECT_EQ(stage.after(1ms).at(364, 74), mint);
  ASSERT_TRUE(io::save_file(file->path(), "{"));
  EXPECT_EQ(stage.after(1s).at(84, 264), mint);

  stage.click({88, 340});
  const Stage reopened{clip_scene, {.clip = file}};
  EXPECT_EQ(*io::read_file(file->path()), "{") << "a user's file is never replaced";
}

TEST(ClipScene, SavesATemporaryFileThatLastsAsLongAsTheGallery) {
  std::filesystem::path path;
  {
    Gallery gallery{clip_scene, {}, Audience::person};
    gallery.press(scene_origin + Vec2{360, 340});
    gallery.turn(1);
    gallery.turn(-1);
    SceneOptions options;
    gallery.scene().keep(options);
    path = options.clip->path();
    EXPECT_THAT(*io::read_file(path), testing::HasSubstr("steps(4"));
  }
  EXPECT_FALSE(std::filesystem::exists(path.parent_path()));
}

TEST(SpringsScene, OvershootsWithLittleDampingAndComesToRestOnTheTarget) {
  const Stage stage{springs_scene};
  // From 170 to 320. With stiffness 120 and damping 5 the first peak is at 0.295 s, 48% past the target.
  EXPECT_EQ(stage.after(295ms).at(412, 106), coral);
  stage.click({200, 200});
  const app::Image rest = stage.after(10s);
  EXPECT_EQ(rest.at(223, 106), coral);
  EXPECT_EQ(rest.at(177, 106), coral);
}

TEST(MenuScene, SlidesItemsInOneAfterAnother) {
  const Stage stage{menu_scene};
  EXPECT_EQ(stage.after(1s).at(30, 45), panel);
  stage.click({392, 56});
  const app::Image midway = stage.after(400ms);
  EXPECT_EQ(midway.at(230, 45), raised);
  EXPECT_EQ(midway.at(30, 402), panel);
  EXPECT_EQ(stage.after(1s).at(230, 402), raised);
}

TEST(MenuScene, ReversesMidwayAndHoldsTheGameWhileOpen) {
  const Stage interrupted{menu_scene}, untouched{menu_scene};
  interrupted.click({392, 56});
  interrupted.scene->update(300ms);
  interrupted.click({392, 56});
  EXPECT_EQ(differing_pixels(interrupted.after(300ms), untouched.after(300ms)), 0);
}

TEST(TimelineScene, ShowsUnderTheScrubberWhatPlayingShows) {
  const Stage scrubbed{timeline_scene}, played{timeline_scene};
  // The bar runs from 116 to 416, over 3 s.
  scrubbed.scene->press({400, 406});
  scrubbed.scene->move({191, 406});
  EXPECT_EQ(differing_pixels(scrubbed.after(10s), played.after(750ms)), 0);
  scrubbed.scene->release();
  EXPECT_EQ(differing_pixels(scrubbed.after(1100ms), played.after(1100ms)), 0);
}

TEST(PathsScene, RunsThroughAPointThatIsDragged) {
  const Stage stage{paths_scene};
  EXPECT_EQ(stage.picture().at(30, 420), panel);
  stage.drag({70, 330}, {30, 420});
  EXPECT_NE(stage.picture().at(30, 420), panel);
}

}  // namespace
}  // namespace twixt::gallery
