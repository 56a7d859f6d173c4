#include <twixt/io/machine.hpp>
#include <twixt/io/model.hpp>
#include <twixt/rig.hpp>

#include "caplets/export/export.hpp"
#include "caplets/export/gltf.hpp"
#include "caplets/export/mesh.hpp"
#include "caplets/fixtures.hpp"

namespace twixt::caplets {
namespace {

using testing::Contains;
using testing::HasSubstr;

io::Model exported_model(const Figure& figure) {
  std::vector<const Animation*> all(figure.animation_count());
  for (std::size_t i = 0; i < figure.animation_count(); ++i) all[i] = &figure.animation(i);
  io::Report report;
  io::Model model = *io::parse_model(*encode_glb(figure, all, [](double) { return true; }), {}, &report);
  EXPECT_TRUE(report.warnings.empty());
  return model;
}

/// Calls `check` with the editor's pose and the model's matrices, all through each animation.
template <class Check>
void play_both(const Figure& figure, const io::Model& model, const Check& check) {
  constexpr int samples = 11;
  ASSERT_EQ(model.animations.size(), figure.animation_count());
  std::vector<rig::Mat4> matrices(model.skeleton.size());
  for (const rig::Animation& played : model.animations) {
    const Animation& animation = named(figure, played.name().c_str());
    EXPECT_NEAR(played.length().seconds(), animation.length.seconds(), 1e-6);
    for (int i = 0; i <= samples; ++i) {
      const Time time = animation.length * (double(i) / samples);
      SCOPED_TRACE(animation.name + " at " + std::to_string(time.seconds()));
      rig::Pose pose{model.skeleton};
      ASSERT_TRUE(sample(played, time, pose) && to_model(pose, matrices));
      check(pose_at(figure, Moment{&animation, time}.closing()), matrices);
    }
  }
}

void expect_same_joints(const Figure& figure, const io::Model& model) {
  play_both(figure, model, [&](const Pose& pose, const std::vector<rig::Mat4>& matrices) {
    for (std::size_t i = 0; i < pose.spheres.size(); ++i) {
      const rig::Mat4& matrix = matrices[std::size_t(*model.skeleton.find(figure.at(i).name))];
      ASSERT_LT(glm::distance(to_glm(matrix.transform_point({})), pose.spheres[i].center), 1e-3)
          << figure.at(i).name;
    }
  });
}

TEST(Gltf, LoadModelGivesTheEditorsJoints) {
  for (const Figure& figure : {the_man(), loaded(version_1_path), loaded(version_2_path), Figure{}})
    expect_same_joints(figure, exported_model(figure));
}

TEST(Gltf, TheShippedManIsTheManOfTheEditor) {
  SCOPED_TRACE("After a change to the man: twixt-caplets render -o apps/caplets/figures/man.glb");
  expect_same_joints(the_man(), *io::load_model(FIGURES_DIR "/man.glb"));
}

TEST(Gltf, TheMansMachineMovesHimByHisRootAndStepsWhereHisAnimationsSound) {
  const io::Model model = *io::load_model(FIGURES_DIR "/man.glb");
  rig::Controller man{*io::load_machine(FIGURES_DIR "/man.machine.json", model.animations)};
  for (const auto& [pace, name, speed] : {std::tuple{1, "walk", 1.2}, {2, "run", 3.5}}) {
    const Animation& gait = named(the_man(), name);
    man.set("pace", pace);
    man.update(1010ms);
    man.update(gait.length);
    EXPECT_NEAR(man.mixer().root_motion().translation.z, speed * gait.length.seconds(), 1e-3);
    ASSERT_EQ(man.mixer().cues().size(), 2U);
    for (const Cue* cue : man.mixer().cues())
      EXPECT_NE(gait.rows.at({*the_man().find(cue->data), Property::sound}).find(cue->time), nullptr) << name;
  }
  man.trigger("jump");
  man.trigger("wave");
  man.update(100ms);
  EXPECT_TRUE(man.state() == "leap" && man.state(1) == "wave");

  man.set("pace", 0);
  for (const int turn : {1, -1}) {
    man.set("turn", turn);
    man.update(2s);
    man.update(600ms);
    EXPECT_NEAR(man.mixer().root_motion().rotation.y, turn * std::sqrt(0.5), 1e-3);
  }
  man.set("turn", 0);
  man.trigger("jump");
  man.update(2s);
  EXPECT_TRUE(man.entered("jump") && man.state() == "idle" && man.state(1) == "free");
}

/// How far a point is outside a figure. A limb is the spheres between its ends.
float outside(const Pose& pose, glm::vec3 point) {
  constexpr int steps = 40;
  float least = std::numeric_limits<float>::max();
  for (const Sphere& sphere : pose.spheres)
    least = std::min(least, glm::distance(point, sphere.center) - sphere.radius);
  for (const Link& link : pose.links) {
    const Sphere& a = pose.spheres[link.a];
    const Sphere& b = pose.spheres[link.b];
    for (int i = 0; i < steps; ++i) {
      const float t = float(i) / steps;
      least =
          std::min(least, glm::distance(point, glm::mix(a.center, b.center, t)) - mix(a.radius, b.radius, t));
    }
  }
  return least;
}

TEST(Gltf, TheSkinFollowsRadiusKeysAndLimbsThatStretch) {
  for (const Figure& figure : {loaded(version_1_path), loaded(version_2_path)}) {
    const io::Model model = exported_model(figure);
    const Mesh mesh = make_mesh(figure);
    std::vector<rig::Mat4> palette(mesh.nodes.size());
    play_both(figure, model, [&](const Pose& pose, const std::vector<rig::Mat4>& matrices) {
      ASSERT_TRUE(skin_matrices(model.skins.at(0), matrices, palette));
      for (std::size_t i = 0; i < mesh.vertices.size(); i += 7) {
        const Vertex& vertex = mesh.vertices[i];
        const glm::vec3 point = to_glm(palette[vertex.node].transform_point(from_glm(vertex.position)));
        ASSERT_LT(outside(pose, point), 0.002) << i;
        if (mesh.nodes[vertex.node].role == Node::Role::joint) continue;
        const Sphere& sphere = pose.spheres[mesh.nodes[vertex.node].caplet];
        ASSERT_NEAR(glm::distance(point, sphere.center), sphere.radius, 0.002) << i;
      }
    });
  }
}

TEST(Gltf, EveryTriangleFacesOutwards) {
  const Mesh mesh = make_mesh(loaded(version_2_path));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[i + k]]; };
    const glm::vec3 facing =
        glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    ASSERT_GT(glm::dot(glm::normalize(facing), corner(0).normal), 0.8f) << i;
  }
}

TEST(Gltf, TheExportSaysWhatItCannotHold) {
  Figure figure = loaded(version_2_path);
  EXPECT_THAT(export_notes(figure, Format::glb, {}),
              testing::ElementsAre(HasSubstr("colour keys are left out (main)"), HasSubstr("no sounds"),
                                   HasSubstr("(swing, still)")));
  figure.edit_animation().rows.at({0, Property::radius}) = pulse(1500ms);
  EXPECT_THAT(export_notes(figure, Format::glb, {}), Contains(HasSubstr("cut off")));
  EXPECT_TRUE(export_notes(figure_of({{"a"}}), Format::gif, {}).empty());
}

TEST(Gltf, TooManyKeysAreRefusedQuickly) {
  Figure figure = figure_of({{"a"}}, {}, {{0, pulse(Time::from_ticks(100))}});
  EXPECT_THAT(encode_glb(figure, {&figure.animation()}, [](double) { return true; }).error().message,
              HasSubstr("keys in glTF"));
}

}  // namespace
}  // namespace twixt::caplets
