#include <twixt/io/model.hpp>

#include "io/clips.hpp"
#include "rig/machines.hpp"

namespace twixt::test {
namespace {

using rig::Controller;
using rig::Machine;

class MachineFiles : public testing::Test {
 protected:
  Machine machine(std::string_view text) const {
    return value_of(io::parse_machine(text, model_.animations));
  }

  io::Report report_of(std::string_view text) const {
    io::Report report;
    const bool loaded = static_cast<bool>(io::parse_machine(text, model_.animations, &report));
    EXPECT_EQ(loaded, report.errors.empty());
    return report;
  }
  std::vector<std::string> errors_after(std::string_view from, std::string_view to) const {
    return listed(report_of(replaced(sample_, from, to)).errors);
  }

  /// What a game sees in a few seconds that visit every state.
  std::vector<std::string> trace(std::string_view text) const {
    Controller controller{machine(text)};
    std::vector<std::string> lines;
    for (int frame = 0; frame < 40; ++frame) {
      controller.set("speed", frame > 20 && frame < 30 ? 4 : 1);
      if (frame % 33 == 3) controller.trigger("jump");
      if (frame == 5) controller.trigger("greet");
      controller.update(130ms);
      for (const std::string& line : rig::test::changes_of(controller)) lines.push_back(line);
      for (const std::string& name : rig::test::cue_names(controller.mixer())) lines.push_back(name);
      const rig::Pose& pose = controller.mixer().pose();
      lines.push_back(std::to_string(pose.get(0).translation.y) + std::to_string(pose.get(1).scale.x));
    }
    return lines;
  }

  io::Model model_ = value_of(io::parse_model(sample_text("gltf/robot.glb")));
  std::string sample_ = sample_text("machines/machine-1.json");
};

TEST_F(MachineFiles, TheSampleOfVersion1OpensWhole) {
  EXPECT_THAT(report_of(sample_).warnings, IsEmpty());
  const Machine sample = machine(sample_);
  const Machine::Definition& read = sample.definition();
  ASSERT_EQ(read.parameters.size(), 5U);
  EXPECT_TRUE(read.parameters[1].name == "lean" && read.parameters[1].start == 0.5f);
  EXPECT_TRUE(read.parameters[2].type == Machine::Type::flag && read.parameters[2].start == 1);
  EXPECT_EQ(read.parameters[3].type, Machine::Type::trigger);
  EXPECT_TRUE(read.root == 0 && !read.root_settings.turn);

  const Machine::Layer& body = read.layers.at(0);
  EXPECT_TRUE(body.name == "body" && body.start == "move");
  const Machine::State &leap = body.states.at(0), &slide = body.states.at(2);
  EXPECT_TRUE(leap.wrap == Wrap::clamp && leap.rate.times == 2 && body.states[1].wrap == Wrap::loop);
  EXPECT_THAT(std::get<rig::Animation>(leap.play).cues()[0], (Cue{500ms, "top", "high"}));
  EXPECT_TRUE(slide.x == "speed" && slide.y == "lean" && slide.rate.parameter == "speed" &&
              slide.rate.times == 0.25);
  EXPECT_EQ(std::get<rig::BlendSpace>(slide.play).points()[1].position, (Vec2{4, 1}));
  ASSERT_EQ(body.transitions.size(), 4U);
  const Machine::Transition &jump = body.transitions[0], &back = body.transitions[2],
                            &on = body.transitions[3];
  EXPECT_TRUE(jump.from == "any" && jump.fade == 100ms && !jump.interruptible && jump.reenter);
  EXPECT_TRUE(back.from == "slide" && back.at_phase == 1 && back.fade == 200ms &&
              back.ease == ease::out_cubic);
  EXPECT_TRUE(on.inertial && on.keep_phase && on.interruptible && !on.at_phase);

  const Machine::Layer& face = read.layers.at(1);
  EXPECT_TRUE(face.additive && face.weight.parameter == "lean" && face.start == "plain");
  EXPECT_EQ(face.transitions.at(1).at_phase, 0.9);
  // The mask lets three quarters of a blend through to the face.
  rig::Pose grown{model_.skeleton}, pose = grown;
  grown.set(0, {.scale = {5, 5, 5}});
  grown.set(1, {.scale = {5, 5, 5}});
  blend(pose, grown, 1, pose, face.mask);
  EXPECT_TRUE(pose.get(0).scale.x == 1 && pose.get(1).scale.x == 4);
}

TEST_F(MachineFiles, ItIsReadAsForgivinglyAsAClip) {
  const std::vector<std::string> plain = trace(sample_);
  EXPECT_THAT(plain,
              testing::IsSupersetOf({HasSubstr("move>slide"), HasSubstr("smile>plain"), HasSubstr("top")}));
  std::string typed = "// The hero\r\n" + sample_;
  for (const auto& [from, to] : std::vector<std::pair<const char*, const char*>>{
           {"\"at_phase\"", "\"At Phase\" /* of the length */"},
           {"\"layers\"", "\"Layers\""},
           {"\"clamp\"", "\"CLAMP\""},
           {"\"any\"", "\"Any\""},
           {"\"trigger\"}", "\"Trigger\",}"},
           {" and ", " AND "},
           {"\"rate\": 2", "\"rate\": \"2\""},
           {"\"additive\": true", "\"additive\": \"True\", \"_note\": 1"},
           {"0.25, \"inertial\"", "\"250 ms\", \"inertial\""}})
    typed = replaced(typed, from, to);
  EXPECT_EQ(trace("\xEF\xBB\xBF" + typed), plain);
  EXPECT_THAT(report_of(typed).warnings, IsEmpty());
  std::string utf16 = "\xFF\xFE";
  for (const char c : typed) utf16 += {c, '\0'};
  EXPECT_EQ(trace(utf16), plain);
}

TEST_F(MachineFiles, EveryFaultHasItsLineAndColumnAndTheNearestName) {
  const io::Report report =
      report_of(R"({"twixt_machine": 1, "parameters": {"speed": 0, "größe": 1, "jump": "triger"},
"layers": [{"start": "mvoe", "mask": ["face"], "states": {
"move": {"blend": {"x": "sped", "points": [{"play": "Wlak", "at": 0}]}},
"leap": {"play": "Smile", "rate": {"parameter": "Speed"}, "warp": "clamp"}},
"transitions": [{"from": ["move", "lep"], "to": "leap", "fade": "soon", "colour": 1,
"when": "gr\u00f6ße > 1 and\tspede > 2 or (speed > 1"}]}]})");
  EXPECT_THAT(listed(report.errors), ElementsAre(HasSubstr(R"(1:69: "jump" must be its first value)"),
                                                 R"(2:22: unknown state "mvoe"; did you mean "move"?)",
                                                 R"(2:39: unknown joint "face"; did you mean "Face"?)",
                                                 R"(3:25: unknown parameter "sped"; did you mean "speed"?)",
                                                 R"(3:53: unknown animation "Wlak"; did you mean "Walk"?)",
                                                 R"(4:49: unknown parameter "Speed"; did you mean "speed"?)",
                                                 R"(5:35: unknown state "lep"; did you mean "leap"?)",
                                                 HasSubstr("5:65: \"soon\" is not a time"),
                                                 R"(6:30: unknown parameter "spede"; did you mean "speed"?)",
                                                 HasSubstr("6:53: the condition ends where")));
  EXPECT_THAT(listed(report.warnings), ElementsAre(R"(4:59: unknown key "warp"; did you mean "wrap"?)",
                                                   HasSubstr(R"(5:73: unknown key "colour")")));
}

TEST_F(MachineFiles, EachMistakeGivesOneError) {
  const auto one = [](const char* text) { return ElementsAre(HasSubstr(text)); };
  EXPECT_THAT(errors_after("machine\": 1", "machine\": 2"), one("newer than version 1"));
  EXPECT_THAT(errors_after("twixt_machine", "twixt"), one("not a machine file"));
  EXPECT_THAT(errors_after(R"("leap": {"play": "Walk")", R"("leap": {"play": "Walking")"),
              one("mean \"Walk\""));
  EXPECT_THAT(errors_after(R"("leap": {"play": "Walk")", R"("leap": {"play": "Dance")"),
              one(R"("Walk", "Smile")"));
  EXPECT_THAT(errors_after("\"at\": 1.5", "\"at\": 0"), one("13:34: another point has the same position"));
  EXPECT_THAT(errors_after("\"at\": [4, 1]", "\"at\": 4"), one("must be [x, y]"));
  EXPECT_THAT(errors_after("\"to\": \"slide\", ", ""), one("a transition needs \"to\""));
  EXPECT_THAT(errors_after("\"to\": \"slide\"", "\"to\": []"), one("must be text"));
  EXPECT_THAT(errors_after("speed <= 3", "speed =< 3"), one("23:66: write \"==\""));
  EXPECT_THAT(errors_after("\"plain\": {}", "\"plain\": {}, \"plain\": {}"), one("is repeated"));
  EXPECT_THAT(errors_after("\"at_phase\": 0.9", "\"at_phase\": -1"), one("the phase is not from 0"));
  EXPECT_THAT(errors_after("\"jump\": \"trigger\"", "\"jump\": \"trigger.\""), one("its first value"));
  EXPECT_THAT(errors_after("0.75", "1.5"), one("from 0 to 1"));
  EXPECT_THAT(errors_after("\"reenter\": true", "\"reenter\": \"maybe\""), one("true or false"));
  EXPECT_THAT(errors_after("out_cubic", "out_cubik"), one("out_cubic"));
}

TEST_F(MachineFiles, AStateThatCannotBeReachedIsAWarning) {
  EXPECT_THAT(listed(report_of(replaced(sample_, "\"to\": \"slide\"", "\"to\": \"leap\"")).warnings),
              ElementsAre(R"(15:9: the state "slide" cannot be reached from "move")"));
}

TEST_F(MachineFiles, TheOrderOfKeysNeverMattersInSilence) {
  EXPECT_THAT(listed(report_of(replaced(sample_, R"("start": "plain",)", "")).warnings),
              ElementsAre(HasSubstr(R"(starts in its first state, "plain")")));
  const rig::Skeleton chain = rig::test::chain(3);
  const Machine masked = value_of(io::parse_machine(
      R"({"twixt_machine": 1, "layers": [{"mask": {"j1": 0, "j0": 1}, "states": {"a": {"play": "up"}}}]})",
      std::vector{rig::test::hold(chain, 5, 2).with_name("up")}));
  EXPECT_EQ(rig::test::x_of(Controller{masked}.mixer(), 2), 0);
}

TEST_F(MachineFiles, WhatIsPastALimitIsRefused) {
  std::string states, origins;
  for (int i = 0; i < 4096; ++i) states += "\"s" + std::to_string(i) + "\": {}, ";
  for (int i = 0; i < 16'384; ++i) origins += "\"leap\", ";
  EXPECT_THAT(errors_after("\"plain\": {},", states), ElementsAre(HasSubstr("limit of 4096 states")));
  EXPECT_THAT(errors_after("[\"leap\", ", "[" + origins),
              ElementsAre(HasSubstr("limit of 16384 transitions")));
  EXPECT_THAT(errors_after("speed <= 3", std::string(2000, '(')),
              ElementsAre(HasSubstr("limit of 1024 bytes")));
  EXPECT_THAT(listed(report_of(std::string(io::max_machine_bytes + 1, ' ')).errors),
              ElementsAre(HasSubstr("limit of 16777216 bytes")));
}

TEST_F(MachineFiles, ABrokenFileGivesItsErrorOnceAndTheLastGoodMachinePlaysOn) {
  const Scratch scratch;
  io::FileWatcher file(scratch.write("hero.json", sample_));
  Controller hero{value_of(io::load_machine(file.path(), model_.animations))};
  const auto reload = [&] { return io::reload_machine(hero, file, model_.animations); };
  hero.trigger("jump");
  hero.update(200ms);
  EXPECT_FALSE(value_of(reload()));

  scratch.write("hero.json", sample_.substr(0, 300));
  EXPECT_GT(reload().error().line, 0);
  EXPECT_FALSE(value_of(reload()));
  hero.update(100ms);
  EXPECT_EQ(hero.mixer().time(), 600ms);

  scratch.write("hero.json", replaced(sample_, "\"rate\": 2", "\"rate\": 1"));
  EXPECT_TRUE(value_of(reload()));
  hero.update(100ms);
  EXPECT_EQ(hero.state(), "leap");
  EXPECT_EQ(hero.mixer().time(), 700ms);
}

}  // namespace
}  // namespace twixt::test
