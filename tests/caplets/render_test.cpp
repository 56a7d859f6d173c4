#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "caplets/export/export.hpp"
#include "caplets/export/sounds.hpp"
#include "caplets/fixtures.hpp"
#include "caplets/model/tones.hpp"
#include "caplets/render/renderer.hpp"
#include "common/decode.hpp"
#include "io/scratch.hpp"

namespace twixt::caplets {
namespace {

using testing::HasSubstr;

constexpr Color red{1, 0, 0};
constexpr Color blue{0, 0, 1};
constexpr Camera front{.target = {0, 2, 0}, .yaw = 0, .pitch = 0, .distance = 9};
constexpr int side = 100;

int channel(app::Pixel pixel, int index) { return int(pixel >> (16 - 8 * index) & 0xff); }

app::Image drawn(const Pose& pose, const Camera& camera = front) {
  app::Image image{{side, side}};
  Renderer{}.draw(pose, camera, image);
  return image;
}

app::Pixel pixel_showing(const app::Image& image, glm::vec3 point, const Camera& camera = front) {
  const glm::ivec2 pixel = *Projection{camera, {side, side}}.to_pixel(point);
  return image.at(pixel.x, pixel.y);
}

/// A limb by its definition: the nearest hit among many spheres between its ends, each `grown` a little.
double hit_by_brute_force(const Sphere& a, const Sphere& b, const Ray& ray, double grown) {
  constexpr int steps = 300;
  double nearest = std::numeric_limits<double>::infinity();
  for (int i = 0; i <= steps; ++i) {
    const double t = double(i) / steps;
    const glm::dvec3 to_center =
        glm::dvec3{a.center} * (1 - t) + glm::dvec3{b.center} * t - glm::dvec3{ray.origin};
    const double radius = a.radius * (1 - t) + b.radius * t + grown;
    const double ahead = glm::dot(to_center, glm::dvec3{ray.direction});
    const double inside = radius * radius - (glm::dot(to_center, to_center) - ahead * ahead);
    if (inside > 0) nearest = std::min(nearest, ahead - std::sqrt(inside));
  }
  return nearest;
}

TEST(Limb, IsTheUnionOfTheSpheresBetweenItsEndsEvenWhenOneHoldsTheOther) {
  std::mt19937 random{1};
  const auto number = [&](float least, float most) {
    return std::uniform_real_distribution{least, most}(random);
  };
  const auto point = [&](float reach) {
    return glm::vec3{number(-reach, reach), number(-reach, reach), number(-reach, reach)};
  };
  int hits = 0;
  int nested = 0;
  for (int i = 0; i < 1500; ++i) {
    const Sphere a{point(1), number(0.1f, 1.5f)};
    const Sphere b{i % 50 == 0 ? a.center : point(1), number(0.1f, 1.5f)};
    // Some rays run along the axis, where the cone's equation changes sign.
    const glm::vec3 eye =
        8.f * glm::normalize(point(1) + (i % 3 == 0 ? 9.f * (b.center - a.center) : glm::vec3{0}));
    const Ray ray{eye, glm::normalize(point(1.5f) - eye)};
    float found = no_hit;
    for (const Solid& solid : solids_of({.spheres = {a, b}, .links = {{0, 1}}}))
      found = std::min(found, solid.hit(ray));
    ASSERT_GE(found, hit_by_brute_force(a, b, ray, 0.002)) << i;
    ASSERT_LE(found, hit_by_brute_force(a, b, ray, -0.002)) << i;
    hits += found < no_hit;
    nested += glm::distance(a.center, b.center) < std::abs(a.radius - b.radius);
  }
  EXPECT_GT(hits, 500);
  EXPECT_GT(nested, 50);
}

TEST(Renderer, ColourBlendsAlongALimbAndOnlyALinkFillsTheGap) {
  Pose pose{.spheres = {{{-1.5f, 2, 0}, 0.5f, red}, {{1.5f, 2, 0}, 0.3f, blue}}};
  EXPECT_EQ(pixel_showing(drawn(pose), {0, 2, 0}), pixel_showing(drawn({}), {0, 2, 0}));
  pose.links = {{0, 1}};
  const app::Image image = drawn(pose);
  int last = 256;
  for (const float x : {-1.5f, -0.75f, 0.f, 0.75f, 1.5f}) {
    const app::Pixel pixel = pixel_showing(image, {x, 2, 0});
    const int redness = channel(pixel, 0) - channel(pixel, 2);
    EXPECT_LT(redness, last - 40) << x;
    last = redness;
  }
  EXPECT_LT(last, -150);
}

TEST(Renderer, ASphereLinkedToOneInsideItLooksAsItDoesAlone) {
  const Sphere outer{{0, 2, 0}, 1, red};
  for (const float offset : {0.f, 0.3f, 0.499f}) {
    EXPECT_TRUE(drawn({.spheres = {outer, {{offset, 2, 0}, 0.5f, blue}}, .links = {{1, 0}}}) ==
                drawn({.spheres = {outer}}))
        << offset;
  }
}

TEST(Renderer, ASphereHasTheSizeThatPerspectiveGivesAndASmoothEdge) {
  const app::Image image =
      drawn({.spheres = {{{0, 20, 0}, 1, red}}}, {.target = {0, 20, 0}, .yaw = 0, .pitch = 0, .distance = 6});
  const app::Image empty = drawn({}, {.target = {0, 20, 0}, .yaw = 0, .pitch = 0, .distance = 6});
  int touched = 0;
  int partly = 0;
  for (std::size_t i = 0; i < image.pixels().size(); ++i) {
    const int lost_blue = channel(empty.pixels()[i], 2) - channel(image.pixels()[i], 2);
    touched += lost_blue > 5;
    partly += lost_blue > 5 && lost_blue < 60;
  }
  const double radius = 1.8 * side / std::sqrt(6.0 * 6.0 - 1);
  EXPECT_NEAR(touched, 3.1416 * radius * radius, 3.1416 * 2 * radius * 0.6);
  EXPECT_GT(partly, 2 * radius);
}

TEST(Renderer, ShadowsFallOnTheGroundAndOnOtherCaplets) {
  const Camera above{.target = {0, 0, 0}, .yaw = 0, .pitch = 0.7f, .distance = 12};
  const glm::vec3 to_sun{-0.28f, 0.768f, 0.576f};
  const Sphere shade{to_sun * 5.f, 0.8f, red};
  const auto brightness = [&](const std::vector<Sphere>& spheres, glm::vec3 point) {
    return channel(pixel_showing(drawn({.spheres = spheres}, above), point, above), 1);
  };
  EXPECT_LT(brightness({shade}, {0, 0, 0}), brightness({}, {0, 0, 0}) - 30);
  EXPECT_EQ(brightness({shade}, {2.2f, 0, 0}), brightness({}, {2.2f, 0, 0}));
  const Sphere white{to_sun, 0.5f, {1, 1, 1}};
  EXPECT_LT(brightness({shade, white}, to_sun * 1.5f), brightness({white}, to_sun * 1.5f) - 30);
}

TEST(Renderer, APictureDoesNotDependOnThoseDrawnBefore) {
  const Figure& man = the_man();
  Renderer renderer;
  app::Image image{{side, side}};
  for (const auto& [time, camera] : {std::pair{0ms, front}, {300ms, front}, {300ms, Camera{}}}) {
    renderer.draw(posed(man, time), camera, image);
    EXPECT_TRUE(image == drawn(posed(man, time), camera));
  }
}

TEST(Renderer, ATangleShowsTheNearestLimbAtEveryPixelEvenFromInsideIt) {
  std::mt19937 random{2};
  const auto number = [&](float least, float most) {
    return std::uniform_real_distribution{least, most}(random);
  };
  Pose pose;
  for (std::size_t i = 0; i < 40; ++i) {
    pose.spheres.push_back(
        {{number(-3, 3), number(1, 5), number(-3, 3)}, number(0.05f, 0.4f), i / 2 % 2 == 0 ? red : blue});
    if (i % 2 == 1) pose.links.push_back({i - 1, i});
  }
  for (const float distance : {12.f, 1.f}) {
    const Camera camera{.target = {0, 3, 0}, .distance = distance};
    const app::Image image = drawn(pose, camera);
    const Projection projection{camera, {side, side}};
    const auto limb_at = [&](float x, float y) {
      const auto found = pick(pose, projection.ray({x, y}));
      return found ? int(found->caplet / 2) : -1;
    };
    int checked = 0;
    for (int i = 0; i < side * side; i += 7) {
      const glm::ivec2 pixel{i % side, i / side};
      const glm::vec2 at = pixel;
      const int limb = limb_at(at.x + 0.5f, at.y + 0.5f);
      const bool mixed = limb != limb_at(at.x, at.y) || limb != limb_at(at.x + 1, at.y) ||
                         limb != limb_at(at.x, at.y + 1) || limb != limb_at(at.x + 1, at.y + 1);
      if (limb < 0 || mixed) continue;
      const int redness = channel(image.at(pixel.x, pixel.y), 0) - channel(image.at(pixel.x, pixel.y), 2);
      ASSERT_GT(limb % 2 == 0 ? redness : -redness, 15) << pixel.x << ", " << pixel.y;
      ++checked;
    }
    EXPECT_GT(checked, 100);
  }
}

TEST(Picking, TakesTheNearestCapletAndALimbCountsAsItsNearerEnd) {
  const Pose pose{.spheres = {{{-2, 0, 0}, 0.5f}, {{2, 0, 0}, 0.5f}, {{2, 0, 3}, 0.2f}}, .links = {{0, 1}}};
  const auto picked = [&](float x, float y) {
    const auto found = pick(pose, {{x, y, 10}, {0, 0, -1}});
    return found ? std::optional{found->caplet} : std::nullopt;
  };
  EXPECT_EQ(picked(-0.5f, 0), 0U);
  EXPECT_EQ(picked(0.5f, 0), 1U);
  EXPECT_EQ(picked(2, 0), 2U);
  EXPECT_EQ(picked(0, 0.6f), std::nullopt);
}

TEST(Camera, FramingKeepsTheWholeLoopInAPictureOfAnyShape) {
  const Figure& man = the_man();
  for (const glm::vec2 size : {glm::vec2{640, 480}, {100, 900}, {900, 100}}) {
    Camera camera;
    camera.frame(man, {&man.animation()}, size);
    const Projection projection{camera, size};
    for (Time time{}; time < 4s; time += 250ms) {
      for (const Sphere& sphere : posed(man, time).spheres) {
        const glm::vec2 pixel = *projection.to_pixel(sphere.center);
        const float radius = sphere.radius / projection.pixel_size_at(sphere.center);
        ASSERT_GT(std::min({pixel.x, pixel.y, size.x - pixel.x, size.y - pixel.y}), radius);
      }
    }
  }
}

TEST(Dragging, SidewaysInTheStartingViewIsSidewaysInTheWorld) {
  const Projection projection{Camera{}, {800, 600}};
  const glm::vec3 shoulder{0.2f, 1, 0.1f};
  const glm::vec3 hand =
      *point_on_drag_plane(projection, shoulder, *projection.to_pixel(shoulder) + glm::vec2{150, 0});
  EXPECT_EQ(hand.z, shoulder.z);
  EXPECT_GT(hand.x, 1);
}

class Exporting : public testing::Test {
 protected:
  std::string exported(const Figure& figure, const char* name, const ExportSettings& settings = {}) {
    const Result<void> result = export_figure(figure, scratch / name, *format_of(name), settings);
    EXPECT_TRUE(result) << result.error().message;
    return test::contents(scratch / name);
  }

  test::Scratch scratch;
};

TEST_F(Exporting, APngHoldsThePixelsOfTheView) {
  const Figure& man = the_man();
  const app::Image image = test::decode_png(
      exported(man, "a.PNG", {.size = {side, side}, .at = 1300ms, .camera = front, .fit_figure = false}));
  EXPECT_TRUE(image == drawn(posed(man, 1300ms)));
}

TEST_F(Exporting, AGifIsOneLoopWithNoRepeatedFrame) {
  Figure figure =
      figure_of({{"ball", {{}, 0.3f, red}}, {"pulse", {{0, 2, -50}, 1, blue}}}, {},
                {{0, {{{0s, Vec3{-1.5f, 2, 0}}, {750ms, Vec3{1.5f, 2, 0}}}, {1500ms}}}, {1, pulse(500ms)}});
  figure.edit_animation().length = 1500ms;
  const test::Movie movie = test::decode_gif(
      exported(figure, "a.gif", {.size = {side, side}, .fps = 4, .camera = front, .fit_figure = false}));
  EXPECT_THAT(movie.delays_ms, testing::ElementsAre(250, 250, 250, 250, 250, 250));
  const std::array ball_x{-1.5f, -0.5f, 0.5f, 1.5f, 0.5f, -0.5f};
  for (std::size_t i = 0; i < movie.frames.size(); ++i) {
    const app::Pixel pixel = pixel_showing(movie.frames[i], {ball_x.at(i), 2, 0});
    EXPECT_GT(channel(pixel, 0), channel(pixel, 2) + 100) << i;
  }
}

TEST_F(Exporting, WhatMovesInAGifLeavesNoTrailOnTheBackdrop) {
  const ExportSettings settings{
      .size = {160, 160}, .fps = 2, .camera = {.target = {0, 1, 0}, .distance = 4}, .fit_figure = false};
  const test::Movie movie = test::decode_gif(exported(the_man(), "a.gif", settings));
  app::Image bare{settings.size};
  app::Image exact{settings.size};
  Renderer{}.draw({}, settings.camera, bare);
  std::map<app::Pixel, app::Pixel> shown_as;
  for (std::size_t frame = 0; frame < movie.frames.size(); ++frame) {
    Renderer{}.draw(posed(the_man(), 500ms * frame), settings.camera, exact);
    for (std::size_t i = 0; i < bare.pixels().size(); ++i) {
      if (exact.pixels()[i] != bare.pixels()[i]) continue;
      const app::Pixel shown = movie.frames[frame].pixels()[i];
      ASSERT_EQ(shown, shown_as.emplace(bare.pixels()[i], shown).first->second) << frame;
    }
  }
  EXPECT_GT(shown_as.size(), 50U);
}

TEST_F(Exporting, ASpriteSheetHasEachFrameOnATransparentBackgroundAndListsThem) {
  const Figure figure = loaded(version_2_path);
  ASSERT_TRUE(export_figure(figure, scratch / "hero.png", Format::sheet, {.size = {40, 30}, .fps = 2}));
  const auto json = nlohmann::json::parse(test::contents(scratch / "hero.sheet.json"));
  const std::string png = test::contents(scratch / "hero.png");
  const app::Image sheet = test::decode_png(png);
  EXPECT_EQ(json["meta"]["image"], "hero.png");
  EXPECT_EQ(json["meta"]["size"]["w"], sheet.width());
  // Four frames of the loop, two and the end of what plays once, and one.
  EXPECT_EQ(json["meta"]["frameTags"][1].dump(),
            R"({"direction":"forward","from":4,"name":"main","repeat":"1","to":6})");
  ASSERT_EQ(json["frames"].size(), 8U);
  for (const auto& frame : json["frames"]) {
    EXPECT_EQ(frame["duration"], 500);
    std::map<app::Pixel, int> alphas;
    for (int i = 0; i < 40 * 30; ++i)
      ++alphas[sheet.at(frame["frame"]["x"].get<int>() + i % 40, frame["frame"]["y"].get<int>() + i / 40) >>
               24U];
    EXPECT_TRUE(alphas[0] > 800 && alphas[255] > 15 && alphas.size() > 4) << frame["filename"];
  }
  EXPECT_THAT(
      export_figure(figure, scratch / "big.png", Format::sheet, {.size = {8000, 8000}}).error().message,
      HasSubstr("do not fit"));
}

TEST_F(Exporting, AWavHoldsEachSoundAtItsTimeAndItsTailAtTheStart) {
  const auto block = scratch.write("block.wav", encode_wav(std::vector<float>(app::sample_rate / 2, 0.5f)));
  exported(figure_of({{"a"}}, {}, {{0, sound_at(1750ms, block.string())}}), "loop.wav");
  const app::Samples loop = *load_sound((scratch / "loop.wav").string());
  ASSERT_EQ(loop.size(), 2U * app::sample_rate);
  for (const auto& [at, level] : {std::pair{0.0, 0.5}, {0.24, 0.5}, {0.26, 0}, {1.74, 0}, {1.76, 0.5}}) {
    EXPECT_NEAR(loop[std::size_t(at * app::sample_rate)], level, 0.001) << at;
  }
}

TEST_F(Exporting, AFailedOrCancelledExportLeavesTheOldFile) {
  const auto path = scratch.write("old", "old");
  const auto junk = scratch.write("junk.wav", "not a sound");
  for (const auto& sound : {junk, scratch / "missing.wav"}) {
    const Figure figure = figure_of({{"a"}}, {}, {{0, sound_at(0s, sound.string())}});
    EXPECT_THAT(export_figure(figure, path, Format::wav, {}).error().message, HasSubstr(sound.string()));
  }
  EXPECT_FALSE(
      export_figure(the_man(), path, Format::gif, {.size = {8, 8}}, [](double done) { return done < 0.1; }));
  EXPECT_EQ(test::contents(path), "old");
}

TEST(Sounds, EveryToneIsAudibleAndItsOwn) {
  std::set<app::Samples> tones;
  for (const std::string_view name : tone_names) {
    const app::Samples samples = *load_sound(std::string{name});
    EXPECT_THAT(std::ranges::max(samples), testing::AllOf(testing::Gt(0.1), testing::Le(1))) << name;
    tones.insert(samples);
  }
  EXPECT_EQ(tones.size(), tone_names.size());
}

}  // namespace
}  // namespace twixt::caplets
