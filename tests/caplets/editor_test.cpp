#include <random>

#include "caplets/editor/editor.hpp"
#include "caplets/fixtures.hpp"

namespace twixt::caplets {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// One caplet, selected, in an animation with the playhead at 0.
class Editing : public testing::Test {
 protected:
  Editing() {
    editor.add_caplet(glm::vec3{0, 1, 0});
    editor.scrub({});
  }

  void set_at(Time time, const Value& value) {
    editor.scrub(time);
    editor.set_value(value);
    editor.end_gesture();
  }
  void open_the_man(const char* animation, const char* caplet) {
    editor.replace_document(Document{the_man()});
    editor.show_animation(*the_man().find_animation(animation));
    editor.select({*the_man().find(caplet)});
  }
  [[nodiscard]] RowId id(Property property = Property::position) const {
    return {*editor.active(), property};
  }
  [[nodiscard]] Row row(Property property = Property::position) const {
    return editor.animation().rows.at(id(property));
  }
  [[nodiscard]] glm::vec3 place_at(Time time) const {
    return frame_at(editor.figure(), *editor.active(), {&editor.animation(), time}).origin;
  }
  [[nodiscard]] glm::vec3 place_of(const char* name) const {
    return editor.pose().spheres[*editor.figure().find(name)].center;
  }

  Editor editor;
};

TEST_F(Editing, AMoveAtAnotherTimeSetsAKeyAndTheCapletGlidesBack) {
  set_at(1s, Vec3{0, 3, 0});
  EXPECT_THAT(key_seconds(row()), ElementsAre(0, 1));
  EXPECT_THAT(place_at(1500ms), IsAt(0, 2, 0));
  EXPECT_THAT(editor.figure().at(0).rest.position, IsAt(0, 1, 0));
}

TEST_F(Editing, AMoveAtRestSetsNoKeyAndTheAnimationFollows) {
  set_at(1s, Vec3{0, 3, 0});
  editor.show_rest();
  editor.move_by({2, 0, 0});
  EXPECT_THAT(key_seconds(row()), ElementsAre(0, 1));
  EXPECT_THAT(editor.pose().spheres[0].center, IsAt(2, 1, 0));
  EXPECT_THAT(place_at(1s), IsAt(2, 3, 0));
}

TEST_F(Editing, ALimbThatIsGrownAndShapedLateDoesNotPulseOnceItsRadiusIsSetAtTheStart) {
  editor.scrub(1s);
  editor.grow_caplet();
  editor.move_by({1, 1, 1});
  editor.set_value(0.2f);
  EXPECT_TRUE(editor.animation().rows.empty());
  set_at(0s, 0.5f);
  for (const Time time : {0ms, 500ms, 1000ms})
    EXPECT_EQ(posed(editor.figure(), time).spheres[1].radius, 0.5f);
}

TEST_F(Editing, WithoutAutoKeyAMoveShiftsTheWholePath) {
  set_at(1s, Vec3{0, 3, 0});
  editor.auto_key = false;
  set_at(500ms, Vec3{4, 2, 0});
  EXPECT_THAT(key_seconds(row()), ElementsAre(0, 1));
  EXPECT_THAT(place_at(1s), IsAt(4, 3, 0));
}

TEST_F(Editing, ANewRowLengthStretchesItsKeysAndLeavesTheAnimationAlone) {
  editor.set_end(4s);
  set_at(2s, Vec3{0, 3, 0});
  for (const Time length : {2000ms, 500ms}) {
    editor.set_row_length(length);
    editor.end_gesture();
  }
  EXPECT_EQ(row().length(), Time{500ms});
  EXPECT_THAT(key_seconds(row()), ElementsAre(0, 0.25));
  EXPECT_EQ(editor.animation().length, Time{4s});
  EXPECT_EQ(*editor.document().undo_label(), "Change row length");
  editor.set_row_length(1500ms);
  EXPECT_THAT(editor.hint, HasSubstr("does not fit"));
}

TEST_F(Editing, PosingInARepeatOfARowLeavesItsOtherRepeatsAndSaysSo) {
  editor.set_end(4s);
  set_at(2s, Vec3{0, 3, 0});
  editor.set_row_length(2s);
  editor.end_gesture();
  set_at(3s, Vec3{0, 7, 0});
  EXPECT_THAT(key_seconds(row()), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(place_at(1s), IsAt(0, 3, 0));
  EXPECT_THAT(place_at(3s), IsAt(0, 7, 0));
  EXPECT_THAT(editor.hint, HasSubstr("its own length of 2 s"));
  set_at(4500ms, Vec3{0, 9, 0});
  EXPECT_THAT(editor.hint, HasSubstr("now lasts 5 s"));
}

TEST_F(Editing, WhatIsGrownOrStuckOnIsAChildWhereItWasPut) {
  set_at(1s, from_angles({0, 90, 0}));
  editor.grow_caplet(glm::vec3{1, 1, 0});
  EXPECT_THAT(place_at(0s), IsAt(0, 1, 1));
  editor.stick_caplet(0, {0, 1.4f, 0});
  EXPECT_THAT(editor.figure().links(), ElementsAre(Link{0, 1}));
  EXPECT_EQ(editor.figure().at(2).parent, 0U);
  EXPECT_NE(editor.figure().at(2).rest.color, editor.figure().at(0).rest.color);
}

TEST_F(Editing, ANewParentMovesNothingAtThePlayheadOrAtRest) {
  open_the_man("walk", "nose");
  editor.scrub(300ms);
  const glm::vec3 before = place_of("nose");
  editor.set_parent(*the_man().find("left_hand"));
  EXPECT_THAT(place_of("nose"), IsAt(before.x, before.y, before.z));
  editor.show_rest();
  EXPECT_THAT(place_of("nose"), IsAt(0, 1.665, 0.22));
}

TEST_F(Editing, TheMansFaceGoesWithHisHeadAndHisArmKeepsItsLengthBetweenKeys) {
  open_the_man("jump", "hair");
  const auto between = [&](const char* a, const char* b) { return glm::distance(place_of(a), place_of(b)); };
  const float nose = between("head", "nose");
  const float forearm = between("left_elbow", "left_wrist");
  editor.move_by({0.2f, 0, 0});
  EXPECT_GT(place_of("nose").x, 0.1);
  EXPECT_NEAR(between("head", "nose"), nose, 1e-5);

  open_the_man("wave", "left_hand");
  editor.scrub(1s);
  const glm::vec3 target = place_of("left_hand") + glm::vec3{0, 0.6f, 0.3f};
  editor.move_by({0, 0.6f, 0.3f});
  EXPECT_THAT(place_of("left_hand"), IsAt(target.x, target.y, target.z));
  editor.scrub(500ms);
  EXPECT_NEAR(between("left_elbow", "left_wrist"), forearm, 1e-5);
}

TEST_F(Editing, APoseIsCopiedToAnotherAnimationAndMirroredWithoutItsTravel) {
  open_the_man("walk", "head");
  editor.scrub(200ms);
  const glm::vec3 toe = place_of("left_toe");
  editor.copy_pose();
  editor.add_animation();
  editor.paste_pose();
  EXPECT_THAT(place_of("left_toe"), IsAt(toe.x, toe.y, toe.z));
  editor.scrub(1s);
  editor.paste_pose();
  EXPECT_THAT(key_seconds(editor.animation().rows.begin()->second), ElementsAre(0, 1));
  editor.mirror_pose();
  EXPECT_THAT(place_of("right_toe"), IsAt(-toe.x, toe.y, toe.z));
  editor.reset_pose();
  EXPECT_THAT(place_of("right_toe"), IsAt(-0.14, 0.064, 0.16));
}

TEST_F(Editing, SeveralCapletsMoveTogetherAndAChildOnlyOnce) {
  editor.show_rest();
  editor.grow_caplet(glm::vec3{1, 1, 0});
  editor.add_caplet(glm::vec3{5, 1, 0});
  editor.select({1, 0, 2});
  editor.move_by({0, 0, 1});
  for (const Sphere& sphere : editor.pose().spheres) EXPECT_EQ(sphere.center.z, 1);
  editor.duplicate_caplets();
  EXPECT_TRUE(editor.figure().linked(3, 4) && editor.figure().at(4).parent == 3);
}

TEST_F(Editing, ADragIsOneStepOfUndoAndEscapeTakesItBack) {
  for (const float x : {1.f, 2.f, 3.f}) editor.move_by({x, 0, 0});
  editor.end_gesture();
  editor.move_by({9, 9, 9});
  editor.cancel_gesture();
  EXPECT_THAT(place_at({}), IsAt(3, 1, 0));
  EXPECT_EQ(editor.document().redo_label(), nullptr);
  editor.undo();
  EXPECT_THAT(place_at({}), IsAt(0, 1, 0));
}

TEST_F(Editing, AKeyDraggedOverAnotherLeavesItAlone) {
  set_at(1s, Vec3{0, 3, 0});
  set_at(500ms, Vec3{0, 2.5f, 0});
  for (const Time by : {250ms, 500ms, 750ms}) editor.move_keys({by});
  EXPECT_THAT(key_seconds(row()), ElementsAre(0, 1, 1.25));
  EXPECT_THAT(place_at(1s), IsAt(0, 3, 0));
  EXPECT_THAT(place_at(1250ms), IsAt(0, 2.5, 0));
}

TEST_F(Editing, KeysOfSeveralRowsAreMovedAndScaledTogether) {
  set_at(500ms, Vec3{0, 3, 0});
  set_at(1s, 2.f);
  editor.select_keys({{id(), 500ms}, {id(Property::radius), 1s}});
  editor.move_keys({.scale = 2, .pivot = 500ms});
  editor.end_gesture();
  editor.move_keys({.by = -9s, .value_by = {1, 0, 0}});
  EXPECT_THAT(key_seconds(row()), ElementsAre(0));
  EXPECT_THAT(place_at(0s), IsAt(1, 3, 0));
  EXPECT_THAT(key_seconds(row(Property::radius)), ElementsAre(0, 1));
  editor.delete_keys();
  EXPECT_EQ(editor.animation().rows.size(), 1U);
}

TEST_F(Editing, AKeyIsCopiedWithItsEaseByDraggingOrToAnotherCaplet) {
  set_at(1s, Vec3{0, 3, 0});
  editor.set_ease(ease::out_bounce);
  editor.move_keys({.by = 500ms, .copy = true});
  EXPECT_THAT(key_seconds(row()), ElementsAre(0, 1, 1.5));
  editor.copy_keys();
  editor.add_caplet();
  editor.scrub(250ms);
  editor.paste_keys();
  EXPECT_THAT(place_at(250ms), IsAt(0, 3, 0));
  EXPECT_EQ(row().find(250ms)->ease, Ease{ease::out_bounce});
}

TEST_F(Editing, AnAnimationIsCopiedRenamedAndRetimedApartFromTheOthersAndAFadeBlendsTwo) {
  set_at(0s, Vec3{0, 3, 0});
  editor.copy_animation();
  editor.rename_animation("high");
  set_at(0s, Vec3{0, 7, 0});
  editor.retime(5s);
  EXPECT_EQ(named(editor.figure(), "main").length, Time{2s});
  EXPECT_EQ(named(editor.figure(), "high").rows.begin()->second.length(), Time{5s});
  editor.preview_fade(0, 1s);
  editor.advance(1750ms);
  EXPECT_THAT(editor.pose().spheres[0].center, IsAt(0, 6, 0));
  editor.scrub({});
  EXPECT_FALSE(editor.fade_weight());
}

TEST_F(Editing, WhatCannotBeDoneChangesNothingAndSaysWhy) {
  editor.grow_caplet();
  const auto revision = editor.document().revision();
  editor.rename("caplet");
  EXPECT_THAT(editor.hint, HasSubstr("already"));
  editor.delete_animation();
  EXPECT_THAT(editor.hint, HasSubstr("at least one"));
  editor.select({0});
  editor.set_parent(1);
  EXPECT_THAT(editor.hint, HasSubstr("hangs from"));
  EXPECT_EQ(editor.document().revision(), revision);
  editor.toggle_link(1);
  EXPECT_EQ(editor.hint, "Unlinked caplet and caplet2");
}

void edit_at_random(Editor& editor, std::mt19937& random) {
  const auto below = [&](std::size_t count) { return std::size_t(random() % count); };
  const auto number = [&] { return float(below(200)) / 100; };
  const Time time = time_step * below(110);
  const Property property = all_properties[below(all_properties.size())];
  const std::size_t count = editor.figure().caplets().size();
  const std::size_t index = count == 0 || below(8) == 0 ? root_index : below(count);
  const std::vector<std::function<void()>> edits{
      [&] { editor.select({index}); },
      [&] { editor.toggle_selected(index); },
      [&] { editor.scrub(time); },
      [&] { editor.show_rest(); },
      [&] { editor.show_animation(below(editor.figure().animation_count())); },
      [&] { editor.add_caplet(); },
      [&] { editor.grow_caplet(); },
      [&] { editor.grow_caplet(glm::vec3{number(), number(), number()}); },
      [&] { editor.duplicate_caplets(); },
      [&] { editor.delete_caplets(); },
      [&] { editor.mirror_limbs(); },
      [&] { editor.rename(std::to_string(below(9))); },
      [&] { editor.set_parent(index); },
      [&] { editor.toggle_link(index); },
      [&] { editor.move_by({number(), number(), number()}); },
      [&] { editor.turn_by(to_glm(from_angles({90 * number(), 90 * number(), 0}))); },
      [&] { editor.set_value(number()); },
      [&] { editor.set_value(Color{number() / 2, 0, 1}); },
      [&] { editor.copy_pose(); },
      [&] { editor.paste_pose(); },
      [&] { editor.mirror_pose(); },
      [&] { editor.key_pose(); },
      [&] { editor.add_keys({{index, property}}, time); },
      [&] { editor.move_keys({time - 2s, number() + 0.1, time, below(2) == 0, {number(), 0, 0}}); },
      [&] { editor.delete_keys(); },
      [&] { editor.copy_keys(); },
      [&] { editor.paste_keys(); },
      [&] { editor.set_ease(ease::in_back, below(2) == 0); },
      [&] { editor.set_sound("beep"); },
      [&] { editor.set_interpolation(Interpolation(below(3))); },
      [&] { editor.set_row_length(time); },
      [&] { editor.set_row_wrap(Wrap(below(3))); },
      [&] { editor.set_row_end({index, property}, time); },
      [&] { editor.drop_own_length(); },
      [&] { below(2) == 0 ? editor.add_animation() : editor.copy_animation(); },
      [&] { editor.delete_animation(); },
      [&] { editor.rename_animation(std::to_string(below(9))); },
      [&] { editor.retime(time); },
      [&] { editor.set_end(time); },
      [&] { editor.fit_to_rows(); },
      [&] { editor.set_wrap(Wrap(below(2))); },
      [&] { editor.auto_key = !editor.auto_key; },
  };
  edits[below(edits.size())]();
  editor.end_gesture();
  for (const KeyRef& key : editor.selected_keys())
    ASSERT_NE(editor.animation().rows.at(key.row).find(key.time), nullptr);
}

TEST(History, EveryEditIsUndoneAndRedoneAndEveryStateCanBeSavedAndRead) {
  for (const unsigned seed : {1U, 2U, 3U}) {
    std::mt19937 random{seed};
    Editor editor;
    const auto text = [&] { return *write_figure(editor.figure(), "/"); };
    std::vector<std::string> states{text()};
    for (int i = 0; i < 250; ++i) {
      const auto revision = editor.document().revision();
      edit_at_random(editor, random);
      if (editor.document().revision() == revision) continue;
      states.push_back(text());
      std::vector<Error> warnings;
      const Result<Figure> read = parse_figure(states.back(), "/", warnings);
      ASSERT_TRUE(read) << read.error().message;
      ASSERT_EQ(*write_figure(*read, "/"), states.back());
    }
    ASSERT_GT(states.size(), 60U);
    for (std::size_t i = states.size() - 1; i-- > 0;) {
      editor.undo();
      ASSERT_EQ(text(), states[i]);
    }
    EXPECT_FALSE(editor.document().unsaved());
    for (std::size_t i = 1; i < states.size(); ++i) editor.redo();
    EXPECT_EQ(text(), states.back());
  }
}

TEST(Pausing, NeverStepsBackOverASoundThatWasHeard) {
  Editor editor{Document{the_man()}};
  editor.toggle_playing();
  EXPECT_EQ(editor.advance(510ms).size(), 2U);
  editor.toggle_playing();
  editor.toggle_playing();
  EXPECT_EQ(editor.advance(200ms).size(), 0U);
}

}  // namespace
}  // namespace twixt::caplets
