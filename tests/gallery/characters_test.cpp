#include <gmock/gmock.h>

#include "gallery/catalog.hpp"
#include "gallery/model/machine_viewer.hpp"
#include "gallery/model/raster.hpp"
#include "gallery/model/viewer.hpp"
#include "gallery/scenes/man.hpp"
#include "io/scratch.hpp"

namespace twixt::gallery {
namespace {

std::shared_ptr<const ModelFile> sample_arm() {
  return *open_model(TWIXT_TEST_DIR "/io/samples/gltf/arm.gltf");
}

app::Image shot_of(const Scene& scene) {
  app::Image image{{static_cast<int>(wide_area.width), static_cast<int>(wide_area.height)}};
  Canvas canvas{image};
  scene.draw(canvas);
  return image;
}

void drag_across(Scene& scene, Vec2 from, Vec2 to) {
  scene.move(from);
  scene.press(from);
  scene.move(to);
  scene.release();
  scene.move({-1, -1});
}

void click_on(Scene& scene, Vec2 at) { drag_across(scene, at, at); }

TEST(PosedModel, MorphsAndThenSkinsAVertex) {
  const rig::Skeleton skeleton =
      *rig::Skeleton::make({{"still"}, {"turned", 0, {.rotation = rotation_about({0, 0, 1}, degrees(90))}}},
                           {.channels = {{"bulge", 0.5f}}});
  const Primitive primitive{.skin = 0,
                            .positions = {{1, 0, 0}},
                            .normals = {{1, 0, 0}},
                            .joints = {{0, 1, 0, 0}},
                            .weights = {{0.75f, 0.25f, 0, 0}},
                            .targets = {{.positions = {{2, 0, 0}}}}};
  PosedModel posed;
  posed.set({"", {.skeleton = skeleton, .skins = {{{0, 1}}}, .morphs = {{0, 0, 1}}}, {primitive}},
            rig::Pose{skeleton});
  EXPECT_LT(length(posed.surfaces()[0].positions[0] - Vec3{1.5f, 0.5f, 0}), 1e-5f);
  EXPECT_LT(length(posed.surfaces()[0].normals[0] - unit({3, 1, 0})), 1e-5f);
}

TEST(Rasterizer, ShowsTheNearerTriangleWhicheverComesFirst) {
  const auto wall = [](float z) { return Surface{{{-9, -2, z}, {3, -2, z}, {0, 2, z}}, {}}; };
  const std::array primitives{Primitive{.indices = {0, 1, 2}, .base_color = {1, 0, 0}},
                              Primitive{.indices = {2, 1, 0}, .base_color = {0, 0, 1}}};
  for (const float z : {-1.f, 1.f}) {
    app::Image image{{40, 40}};
    Canvas canvas{image};
    Rasterizer{}.draw(canvas, Orbit{{0, 0, 30, 30}, {}, 4}, primitives, std::array{wall(z), wall(0)});
    EXPECT_GT(image.at(15, 15) & (z > 0 ? 0xff0000 : 0xff), 0U);
    EXPECT_EQ(image.at(15, 15) & (z > 0 ? 0xffff : 0xffff00), 0U);
    EXPECT_EQ(image.at(35, 15), app::opaque);
  }
}

// The scrubber runs from 88 to 294, the button that pauses is at 40, and the second animation's row is at 76.
TEST(ModelViewer, ShowsUnderTheScrubberWhatPlayingShows) {
  const SceneOptions options{.model = sample_arm()};
  const auto scrubbed = model_scene.make(options), played = model_scene.make(options);
  const app::Image start = shot_of(*played);
  played->update(500ms);
  click_on(*played, {40, 420});
  click_on(*scrubbed, {40, 420});
  drag_across(*scrubbed, {100, 420}, {191, 0});
  scrubbed->update(3s);
  EXPECT_TRUE(shot_of(*scrubbed) == shot_of(*played));
  EXPECT_FALSE(shot_of(*played) == start);
}

TEST(ModelViewer, FadesToTheAnimationThatIsClicked) {
  const auto faded = model_scene.make({.model = sample_arm()}),
             cut = model_scene.make({.model = sample_arm()});
  for (int i = 0; i < 3; ++i) click_on(*cut, {450, 420});
  for (Scene* scene : {faded.get(), cut.get()}) {
    scene->update(500ms);
    click_on(*scene, {800, 76});
    scene->update(200ms);
  }
  click_on(*cut, {450, 420});
  EXPECT_FALSE(shot_of(*faded) == shot_of(*cut));
  faded->update(200ms);
  cut->update(200ms);
  EXPECT_TRUE(shot_of(*faded) == shot_of(*cut));
}

TEST(ModelViewer, OrbitsAndZoomsAndTakesAModelWithNothingInIt) {
  const auto viewer = model_scene.make({.model = sample_arm()});
  const app::Image start = shot_of(*viewer);
  drag_across(*viewer, {300, 200}, {350, 220});
  const app::Image turned = shot_of(*viewer);
  viewer->scroll(2);
  EXPECT_FALSE(turned == start || turned == shot_of(*viewer));

  const auto empty =
      model_scene.make({.model = std::make_shared<ModelFile>(ModelFile{"", {*rig::Skeleton::make({})}, {}})});
  const app::Image blank = shot_of(*empty);
  for (const Vec2 place : {Vec2{150, 420}, Vec2{800, 50}, Vec2{880, 20}}) click_on(*empty, place);
  empty->update(1s);
  EXPECT_TRUE(shot_of(*empty) == blank);
}

TEST(Man, KeepsAStandingFootStillWhileHisRootTravelsAtTheSpeedsThatTheCrowdAssumes) {
  const io::Model& model = the_man().model;
  for (const auto& [gait, speed] : {std::pair{"walk", walking_speed}, std::pair{"run", running_speed}}) {
    rig::Mixer mixer{model.skeleton};
    mixer.set_root(model.skeleton.find("root"));
    mixer.play(*model.find(gait));
    const auto heel = [&] {
      std::vector<rig::Mat4> matrices(model.skeleton.size());
      rig::to_model(mixer.pose(), matrices);
      return origin_of(matrices[static_cast<std::size_t>(*model.skeleton.find("left_heel"))]);
    };
    const Vec3 landed = heel();
    mixer.update(80ms);
    const Vec3 travel = mixer.root_motion().translation;
    EXPECT_NEAR(travel.z, speed * 0.08f, 1e-4);
    EXPECT_LT(length(heel() + travel - landed), 0.015f);
  }
}

TEST(Man, IsDrawnInTheColoursOfHisVertices) {
  app::Image image{{100, 120}};
  Canvas canvas{image};
  ManPainter{}.draw(canvas, rig::Pose{the_man().model.skeleton}, {{50, 110}, 50, 0, 0}, {0, 0, 100, 100});
  const app::Pixel shirt = image.at(50, 52), trousers = image.at(55, 75);
  EXPECT_GT(shirt >> 16 & 0xff, 2 * (shirt & 0xff));
  EXPECT_GT(trousers & 0xff, 2 * (trousers >> 16 & 0xff));
  EXPECT_EQ(image.at(56, 106), app::opaque);
}

TEST(CrowdScene, LooksAtThePointerAndWavesAndThenGoesOnAsBefore) {
  const auto greeted = crowd_scene.make({}), watched = crowd_scene.make({}), alone = crowd_scene.make({});
  const auto update = [&](Time dt) {
    for (Scene* scene : {greeted.get(), watched.get(), alone.get()}) scene->update(dt);
  };
  click_on(*greeted, {224, 224});
  watched->move({224, 224});
  update(500ms);
  EXPECT_FALSE(shot_of(*greeted) == shot_of(*alone));
  EXPECT_FALSE(shot_of(*watched) == shot_of(*alone));
  watched->move({-1, -1});
  update(2s);
  EXPECT_TRUE(shot_of(*greeted) == shot_of(*alone));
  EXPECT_TRUE(shot_of(*watched) == shot_of(*alone));
}

TEST(HeroScene, EachKeyDoesSomethingElse) {
  std::vector<app::Image> shots;
  for (const Button button :
       {Button::walk, Button::run, Button::left, Button::right, Button::jump, Button::attack}) {
    const auto scene = hero_scene.make({});
    scene->hold(button, true);
    scene->update(300ms);
    scene->hold(button, false);
    EXPECT_EQ(std::ranges::count(shots, shot_of(*scene)), 0);
    shots.push_back(shot_of(*scene));
  }
}

// The controls are 36 apart, from 56 down.
TEST(MachineViewer, HasAControlForEachParameterAndReloads) {
  const test::Scratch scratch;
  const auto write = [&](const std::string& when) {
    return scratch.write("arm.json",
                         R"({"twixt_machine": 1, "parameters": {"x": 0, "on": false, "go": "trigger"},
      "layers": [{"states": {"rest": {}, "busy": {"play": ")" +
                             sample_arm()->model.animations[0].name() +
                             R"("}}, "transitions": [{"from": "rest", "to": "busy", "when": ")" + when +
                             "\"}]}]}");
  };
  const std::filesystem::path path = write("x > 8 and on and go");
  const rig::Machine machine = *io::load_machine(path, sample_arm()->model.animations);
  EXPECT_EQ(slider_range(machine, machine.definition().parameters[0]).high, 10);
  const SceneOptions options{.model = sample_arm(),
                             .machine = std::make_shared<MachineFile>(MachineFile{path, machine})};
  const auto moves = [](Scene& scene) {
    scene.update(100ms);
    const app::Image before = shot_of(scene);
    scene.update(300ms);
    return !(shot_of(scene) == before);
  };

  const auto driven = machine_scene.make(options), edited = machine_scene.make(options);
  drag_across(*driven, {700, 60}, {900, 0});
  click_on(*driven, {800, 92});
  EXPECT_FALSE(moves(*driven));
  click_on(*driven, {800, 128});
  EXPECT_TRUE(moves(*driven));

  write("not (");
  EXPECT_TRUE(moves(*driven));
  EXPECT_FALSE(moves(*edited));
  write("not on");
  EXPECT_TRUE(moves(*edited));
}

}  // namespace
}  // namespace twixt::gallery
