// Runs every row of the tables in docs/coming-from.md. A row's check is found by the text of its first cell,
// and expects what the calls in its other cells are documented to do.

#include <gmock/gmock.h>

#include <map>
#include <twixt/text.hpp>
#include <twixt/twixt.hpp>

#include "support/table.hpp"

namespace twixt::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

struct Item {
  float x = 10;
};

struct Stage {
  // From 10 to 20 in a second.
  Handle start(const Play& play = {}) { return anim.to(&x, 20, 1s, play); }
  Callback<void()> note(char letter) {
    return [this, letter] { heard += letter; };
  }
  float after(Time time) {
    anim.update(time);
    return x;
  }
  // What x holds after each of some half seconds.
  std::vector<float> halves(int count) {
    std::vector<float> values(static_cast<std::size_t>(count));
    for (float& value : values) value = after(500ms);
    return values;
  }
  // When the step on x begins, if it is placed after one on y from 1 s to 2 s.
  Time start_at(const At& at) {
    Timeline timeline;
    timeline.wait(1s).label("a").to(&y, 1, 1s).to(&x, 20, 10s, at);
    return timeline.total() - 10s;
  }
  std::vector<float> items_after(const Timeline& timeline, Time time) {
    anim.play(timeline);
    anim.update(time);
    std::vector<float> values(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) values[i] = items[i].x;
    return values;
  }

  float x = 10, y = 0;
  std::vector<Item> items{3};
  std::string heard;
  Animator anim{{.on_error = [](const Error& error) { ADD_FAILURE() << error.message; }}};
};

using Checks = std::map<std::string, void (*)(Stage&)>;

// The body of a check follows it, and has a Stage `s`.
#define ROW(cell) checks[cell] = [](Stage & s)

void add_starts(Checks& checks) {
  ROW("`anim.to(&x, end, 1s)`") {
    s.anim.to(&s.x, 20, 1s);
    EXPECT_THAT(s.halves(3), ElementsAre(15, 20, 20));
  };
  ROW("`anim.from(&x, start, 1s)`") {
    s.anim.from(&s.x, 0, {.duration = 1s, .delay = 500ms});
    EXPECT_EQ(s.x, 0);
    EXPECT_THAT(s.halves(2), ElementsAre(0, 5));
    s.anim.from(&s.x, 0, 1s);
    EXPECT_EQ(s.after(1s), 5);
  };
  ROW("`anim.from_to(&x, start, end, 1s)`") {
    s.anim.from_to(&s.x, 0, 4, 1s);
    EXPECT_EQ(s.x, 0);
    EXPECT_THAT(s.halves(2), ElementsAre(2, 4));
  };
  ROW("`anim.by`") {
    s.anim.by(&s.x, 10, 1s);
    EXPECT_THAT(s.halves(2), ElementsAre(15, 20));
  };
  ROW("An `accessor` in place of `&x`") {
    s.anim.to(accessor(1, 0, [&] { return s.x; }, [&](float value) { s.x = value; }), 20, 1s);
    EXPECT_THAT(s.halves(2), ElementsAre(15, 20));
  };
  ROW("A setter in place of `&x`, in `from_to` or `play`") {
    s.anim.from_to([&](float value) { s.x = value; }, 0, 4, 1s);
    s.anim.play([&](float value) { s.y = value; }, Tween<float>{0, 8, {1s}});
    EXPECT_EQ(s.after(500ms), 2);
    EXPECT_EQ(s.y, 4);
  };
  ROW("`anim.after`") {
    s.anim.after(1s, s.note('a'));
    s.after(999ms);
    EXPECT_EQ(s.heard, "");
    s.after(5s);
    EXPECT_EQ(s.heard, "a");
  };
  ROW("`anim.update(dt)`") {
    s.start();
    EXPECT_EQ(s.x, 10);
    EXPECT_EQ(s.after(250ms), 12.5f);
  };
}

void add_motions(Checks& checks) {
  ROW("`Tween<T>::at(time)`") { EXPECT_EQ((Tween<float>{s.x, 20, {1s}}.at(500ms)), 15); };
  ROW("`Track<T>`") {
    s.anim.play(&s.x, *Track<float>::make({{0s, 0}, {1s, 8}, {2s, 4}}));
    EXPECT_THAT(s.halves(4), ElementsAre(4, 8, 6, 4));
  };
  ROW("`Path<T>`") {
    Vec2 place;
    s.anim.play(&place, *Path<Vec2>::polyline({{0, 0}, {1, 0}, {1, 3}}, {1s}));
    s.after(500ms);
    EXPECT_NEAR(place.x, 1, 1e-5);
    EXPECT_NEAR(place.y, 1, 1e-5);
  };
  ROW("`anim.offset(&x, Shake<T>{size})`") {
    s.start();
    s.anim.offset(&s.x, Shake<float>{1});
    EXPECT_THAT(s.after(125ms), testing::AllOf(testing::Ne(11.25f), testing::FloatNear(11.25f, 1)));
    EXPECT_EQ(s.after(1s), 20);
    s.anim.play(&s.x, Shake<float>{1});
    EXPECT_EQ(s.after(1s), 0);
  };
  ROW("`anim.offset(&x, punch(size))`") {
    s.anim.offset(&s.x, punch(1.f));
    EXPECT_GT(s.after(20ms), 10.5f);
    EXPECT_EQ(s.after(1s), 10);
  };
  ROW("`anim.offset(&x, Tween<T>{zero, amount, {1s}})`") {
    s.anim.offset(&s.x, Tween<float>{0, 4, {1s}});
    s.after(500ms);
    s.anim.offset(&s.x, Tween<float>{0, 100, {1s}});
    EXPECT_THAT(s.halves(2), ElementsAre(64, 114));
  };
  ROW("`Fling<T>`") {
    s.anim.play(&s.x, Fling<float>{s.x, 100, {.decay = 1s, .snap = 25}});
    EXPECT_NEAR(s.after(10ms), 11, 0.02);
    EXPECT_EQ(s.after(60s), 100);
  };
  ROW("`Typewriter`") {
    std::size_t shown = 0;
    s.anim.play(&shown, Typewriter{"word", {.speed = 4}});
    s.after(500ms);
    EXPECT_EQ(shown, 2U);
  };
}

void add_timing(Checks& checks) {
  ROW("`.ease = ease::out_cubic`") {
    s.anim.to(&s.x, 18, {.duration = 1s, .ease = ease::out_cubic});
    EXPECT_EQ(s.after(500ms), 17);
  };
  ROW("`.delay`") {
    s.anim.to(&s.x, 20, {.duration = 1s, .delay = 500ms});
    EXPECT_THAT(s.halves(3), ElementsAre(10, 15, 20));
  };
  ROW("`.cycles = 3`, `endless`") {
    EXPECT_EQ(s.anim.total(s.anim.to(&s.y, 1, {.duration = 1s, .cycles = 3})), Time{3s});
    s.anim.to(&s.x, 20, {.duration = 1s, .cycles = endless});
    EXPECT_EQ(s.after(1000500ms), 15);
  };
  ROW("`Repeat::ping_pong`") {
    s.anim.to(&s.x, 18, {.duration = 1s, .ease = ease::out_cubic, .cycles = 2, .repeat = Repeat::ping_pong});
    EXPECT_THAT(s.halves(4), ElementsAre(17, 18, 17, 10));
  };
  ROW("`Repeat::mirror`") {
    s.anim.to(&s.x, 18, {.duration = 1s, .ease = ease::out_cubic, .cycles = 2, .repeat = Repeat::mirror});
    EXPECT_THAT(s.halves(4), ElementsAre(17, 18, 11, 10));
  };
  ROW("`Repeat::accumulate`") {
    s.anim.by(&s.x, 10, {.duration = 1s, .cycles = 2, .repeat = Repeat::accumulate});
    EXPECT_THAT(s.halves(4), ElementsAre(15, 20, 25, 30));
  };
  ROW("`.cycle_delay`") {
    s.anim.to(&s.x, 20, {.duration = 1s, .cycles = 2, .cycle_delay = 1s});
    EXPECT_EQ(s.after(1500ms), 20);
    EXPECT_EQ(s.after(1s), 15);
  };
  ROW("`.speed`") {
    s.anim.to(&s.x, 14, {.speed = 4});
    EXPECT_THAT(s.halves(2), ElementsAre(12, 14));
  };
}

void add_options(Checks& checks) {
  ROW("`.group`") {
    s.start({.group = Group{7}});
    s.anim.to(&s.y, 1, 1s);
    s.anim.cancel(Group{7});
    EXPECT_EQ(s.after(1s), 10);
    EXPECT_EQ(s.y, 1);
  };
  ROW("`.scope`") {
    {
      Scope scope{s.anim};
      s.start({.scope = &scope});
      s.after(500ms);
    }
    EXPECT_EQ(s.after(1s), 15);
  };
  ROW("`.clock = Subclock{1}`") {
    s.anim.set_rate(Subclock{1}, 0.5);
    s.start({.clock = Subclock{1}});
    EXPECT_EQ(s.after(1s), 15);
    s.anim.pause(Subclock{1});
    EXPECT_EQ(s.after(1s), 15);
  };
  ROW("`.queue = true`") {
    s.start();
    s.anim.to(&s.x, 0, 1s, {.queue = true});
    EXPECT_THAT(s.halves(4), ElementsAre(15, 20, 10, 0));
  };
  ROW("`.keep = true`") {
    const Handle h = s.start({.keep = true});
    s.after(2s);
    s.anim.reverse(h);
    EXPECT_EQ(s.after(500ms), 15);
  };
  ROW("`.on_start`, `.on_complete`") {
    s.anim.to(&s.x, 20, {.duration = 1s, .delay = 1s}, {.on_start = s.note('s'), .on_complete = s.note('c')});
    for (const char* heard : {"", "s", "sc"}) {
      s.after(750ms);
      EXPECT_EQ(s.heard, heard);
    }
  };
  ROW("`.on_cycle`") {
    s.anim.to(&s.x, 20, {.duration = 1s, .cycles = 3}, {.on_cycle = s.note('r')});
    s.halves(8);
    EXPECT_EQ(s.heard, "rr");
  };
  ROW("`.on_end`") {
    std::vector<End> ends;
    const Play play{.on_end = [&](End end) { ends.push_back(end); }};
    s.anim.cancel(s.start(play));
    s.start(play);
    s.after(1s);
    EXPECT_THAT(ends, ElementsAre(End::cancelled, End::completed));
  };
}

void add_commands(Checks& checks) {
  ROW("`anim.cancel(h)`") {
    const Handle h = s.start({.on_complete = s.note('c')});
    s.after(500ms);
    s.anim.cancel(h);
    EXPECT_EQ(s.after(1s), 15);
    EXPECT_EQ(s.heard, "");
  };
  ROW("`anim.cancel_target(&x)`") {
    s.start();
    s.anim.to(&s.x, 0, {.duration = 1s, .delay = 2s});
    s.anim.cancel_target(&s.x);
    EXPECT_EQ(s.after(5s), 10);
  };
  ROW("`anim.finish(h)`") {
    s.anim.finish(s.start({.on_complete = s.note('c')}));
    EXPECT_EQ(s.x, 20);
    EXPECT_EQ(s.heard, "c");
  };
  ROW("`anim.skip_all()`") {
    s.start({.on_complete = [&] { s.anim.to(&s.y, 1, 1s); }});
    s.anim.skip_all();
    EXPECT_EQ(s.x, 20);
    EXPECT_EQ(s.y, 1);
  };
  ROW("`anim.revert(h)`") {
    const Handle h = s.start();
    s.after(500ms);
    s.anim.revert(h);
    EXPECT_EQ(s.x, 10);
    EXPECT_EQ(s.after(1s), 10);
  };
  ROW("`anim.pause(h)`, `resume`") {
    const Handle h = s.start();
    s.anim.pause(h);
    EXPECT_EQ(s.after(1s), 10);
    s.anim.resume(h);
    EXPECT_EQ(s.after(500ms), 15);
  };
  ROW("`anim.set_rate(h, r)`") {
    s.anim.set_rate(s.start(), 2);
    EXPECT_EQ(s.after(250ms), 15);
  };
  ROW("`anim.set_rate(h, -1)`") {
    const Handle h = s.start();
    s.after(750ms);
    for (const float expected : {15.f, 12.5f}) {
      s.anim.set_rate(h, -1);
      EXPECT_EQ(s.after(250ms), expected);
    }
  };
  ROW("`anim.reverse(h)`") {
    const Handle h = s.start();
    s.after(750ms);
    for (const float expected : {15.f, 17.5f}) {
      s.anim.reverse(h);
      EXPECT_EQ(s.after(250ms), expected);
    }
  };
  ROW("`anim.seek(h, time)`") {
    s.anim.seek(s.start(), 500ms);
    EXPECT_EQ(s.x, 15);
  };
  ROW("`anim.progress(h)`") {
    const Handle h = s.anim.to(&s.x, 20, {.duration = 1s, .cycles = 2});
    s.after(1500ms);
    EXPECT_EQ(s.anim.progress(h), 0.75f);
  };
  ROW("`anim.total(h)`") {
    EXPECT_EQ(s.anim.total(s.anim.to(&s.x, 20, {.duration = 1s, .delay = 3s, .cycles = 2})), Time{5s});
  };
  ROW("`anim.paused(h)`, `rate`") {
    const Handle h = s.start();
    EXPECT_FALSE(s.anim.paused(h));
    s.anim.pause(h);
    s.anim.set_rate(h, 2);
    EXPECT_TRUE(s.anim.paused(h));
    EXPECT_EQ(s.anim.rate(h), 2);
  };
  ROW("`anim.animating(&x)`") {
    s.anim.to(&s.x, 20, {.duration = 1s, .delay = 1s});
    EXPECT_TRUE(s.anim.animating(&s.x));
    s.after(2s);
    EXPECT_FALSE(s.anim.animating(&s.x));
  };
  ROW("`anim.retarget(h, end)`") {
    const Handle h = s.start();
    s.after(500ms);
    s.anim.retarget(h, 0);
    EXPECT_EQ(s.after(500ms), 0);
  };
  ROW("`co_await h`") {
    s.anim.spawn([&]() -> Task {
      const Handle h = s.start();
      co_await h;
      s.y = s.x;
    });
    s.after(1s);
    EXPECT_EQ(s.y, 20);
  };
}

void add_timelines(Checks& checks) {
  ROW("A step with no place") { EXPECT_EQ(s.start_at({}), Time{2s}); };
  ROW("`At::previous()`") { EXPECT_EQ(s.start_at(At::previous()), Time{1s}); };
  ROW("`At::end(-100ms)`") { EXPECT_EQ(s.start_at(At::end(-100ms)), Time{1900ms}); };
  ROW("`At::time(2s)`") {
    s.anim.play(Timeline{}.wait(9s).to(&s.x, 20, 1s, At::time(2s)));
    EXPECT_EQ(s.after(2500ms), 15);
  };
  ROW("`label`, `At::label(\"a\", 250ms)`") { EXPECT_EQ(s.start_at(At::label("a", 250ms)), Time{1250ms}); };
  ROW("`wait(1s)`") {
    s.anim.play(Timeline{}.wait(1s).to(&s.x, 20, 1s));
    EXPECT_THAT(s.halves(4), ElementsAre(10, 10, 15, 20));
  };
  ROW("`call`") {
    s.anim.play(Timeline{}.wait(1s).call(s.note('a')).wait(1s).call(s.note('b')));
    s.after(1500ms);
    EXPECT_EQ(s.heard, "a");
  };
  ROW("`add`") {
    s.anim.play(Timeline{}.to(&s.x, 20, 1s).add(Timeline{}.to(&s.x, 0, 1s)));
    EXPECT_THAT(s.halves(4), ElementsAre(15, 20, 10, 0));
  };
  ROW("`from`") {
    s.anim.play(Timeline{}.wait(1s).from(&s.x, 0, 1s));
    EXPECT_EQ(s.x, 0);
    EXPECT_THAT(s.halves(4), ElementsAre(0, 0, 5, 10));
  };
  ROW("`from_to`") {
    s.anim.play(Timeline{}.wait(1s).from_to(&s.x, 0, 4, 1s));
    EXPECT_THAT(s.halves(4), ElementsAre(10, 0, 2, 4));
  };
  ROW("`stagger`") {
    EXPECT_THAT(s.items_after(Timeline{}.stagger(s.items, &Item::x, 20, 1s, {.each = 500ms}), 1s),
                ElementsAre(20, 15, 10));
  };
  ROW("`stagger_from`") {
    EXPECT_THAT(s.items_after(Timeline{}.stagger_from(s.items, &Item::x, 0, 1s, {.each = 500ms}), 500ms),
                ElementsAre(5, 0, 0));
  };
  ROW("`{.from = Origin::center, .columns = 3}`") {
    s.items.resize(9);
    const Stagger grid{.each = 500ms, .from = Origin::center, .columns = 3};
    const auto corner = testing::FloatNear(12.929f, 1e-3f);  // It waits for the root of 2 half seconds.
    EXPECT_THAT(s.items_after(Timeline{}.stagger(s.items, &Item::x, 20, 1s, grid), 1s),
                ElementsAre(corner, 15, corner, 15, 20, 15, corner, 15, corner));
  };
  ROW("`{.total = 1s}`") {
    EXPECT_THAT(s.items_after(Timeline{}.stagger(s.items, &Item::x, 20, 1s, {.total = 1s}), 1s),
                ElementsAre(20, 15, 10));
  };
}

std::vector<std::string> first_cells() {
  std::vector<std::string> cells;
  for (const std::string& line : read_lines(TWIXT_TEST_DIR "/../docs/coming-from.md")) {
    if (line.starts_with("| ---")) {
      cells.pop_back();  // the heading
    } else if (line.starts_with("| ")) {
      cells.push_back(line.substr(2, line.find(" |", 1) - 2));
    }
  }
  return cells;
}

TEST(ComingFrom, EveryRowDoesWhatItsMatchesDo) {
  Checks checks;
  for (const auto add : {add_starts, add_motions, add_timing, add_options, add_commands, add_timelines})
    add(checks);
  for (const std::string& cell : first_cells()) {
    SCOPED_TRACE(cell);
    const auto check = checks.extract(cell);
    ASSERT_TRUE(check) << "This row has no check.";
    Stage stage;
    check.mapped()(stage);
  }
  for (const auto& [cell, check] : checks) ADD_FAILURE() << "The page has no row " << cell;
}

}  // namespace
}  // namespace twixt::test
