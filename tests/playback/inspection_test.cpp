#include <twixt/detail/inspection.hpp>

#include <optional>

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string on_line(int line) { return "inspection_test.cpp:" + std::to_string(line); }

struct Describing : Stage {
  Animator kept{reporting({.history = 4})};
};

TEST_F(Describing, ALineHasTheKindTheNameAndTheCall) {
  const Handle h = anim.to(&x, 90, 1s, {.name = std::string("do") + "or"});
  const int line = __LINE__ - 1;
  anim.update(250ms);
  EXPECT_THAT(anim.describe(h), AllOf(testing::StartsWith("tween (to) \"door\" from "),
                                      testing::EndsWith(on_line(line) + ": at 0.25 s of 1 s")));
  EXPECT_EQ(anim.describe(&x), anim.describe(h));
}

TEST_F(Describing, EveryStartKnowsItsLine) {
  const auto value = accessor(0, 0, [&] { return z; }, [&](float v) { z = v; });
  const int first = __LINE__ + 1;
  anim.from(&x, 1, 1s);
  anim.spring(&y, 1);
  anim.by(value, 1, 1s);
  anim.offset(&x, Shake<float>{1});
  anim.from_to([](float) {}, 0, 1, 1s);
  anim.after(1s, [] {});
  anim.play(Timeline{}.wait(1s));
  anim.spawn([]() -> Task { co_await 1s; });
  Lines seen;
  anim.inspect([&](const AnimationInfo& info) {
    seen.push_back(std::string(info.kind) + ' ' + std::string(info.call) + ' ' +
                   std::to_string(info.line - first));
  });
  EXPECT_THAT(seen, ElementsAre("tween from 0", "spring spring 1", "tween by 2", "motion offset 3",
                                "tween from_to 4", "timer after 5", "timeline play 6", "task spawn 7"));
  EXPECT_EQ(std::ranges::count(anim.describe(&x), '\n'), 1);
  EXPECT_THAT(anim.describe(value), HasSubstr(on_line(first + 2)));
}

TEST_F(Describing, ItSaysWhyOneStandsStill) {
  const Handle rests = anim.to(&z, 1, 0s, {.keep = true});
  anim.update(frame);
  const Handle delayed = anim.to(&x, 1, {.duration = 1s, .delay = 1s});
  const Handle queued = anim.to(&x, 1, 1s, {.queue = true});
  const Handle held = anim.to(&y, 1, 1s, {.clock = Subclock{7}});
  anim.pause(held);
  anim.set_rate(held, 0);
  anim.pause(Subclock{7});
  EXPECT_THAT(anim.describe(rests), HasSubstr("kept at its end"));
  EXPECT_THAT(anim.describe(delayed), HasSubstr("delayed"));
  EXPECT_THAT(anim.describe(queued), HasSubstr("queued"));
  EXPECT_THAT(anim.describe(held), HasSubstr("paused, rate 0, subclock 7 (paused)"));
}

TEST_F(Describing, ATargetOfATimelineNamesItsStep) {
  Timeline steps;
  steps.to(&x, 1, 1s);
  steps.label("turn").to(&x, 2, 1s).call([] {});
  const int line = __LINE__ - 1;
  const Handle h = anim.play(steps);
  anim.update(1500ms);
  EXPECT_THAT(anim.describe(&x), testing::EndsWith(on_line(line)));
  Lines seen;
  anim.inspect_steps(h, [&](const AnimationInfo::Step& step) {
    seen.push_back(std::string(step.kind) + std::string(step.name) + ' ' +
                   std::to_string(step.start.ticks() / Time::ticks_per_second));
  });
  EXPECT_THAT(seen, ElementsAre("tween 0", "tween 1", "call 2", "labelturn 1"));
  std::array<double, 4> numbers{};
  EXPECT_EQ(detail::inspect_value(anim, h, 500ms, numbers), 1U);
  EXPECT_EQ(numbers[0], 0.5);
}

TEST_F(Describing, ATimeScaleIsAReasonToStandStill) {
  const Handle h = anim.to(&x, 1, 1s);
  anim.set_time_scale(0);
  EXPECT_THAT(anim.describe(h), testing::EndsWith("at 0 s of 1 s, time scale 0"));
}

TEST_F(Describing, ANameCannotBreakItsLine) {
  anim.to(&x, 1, 1s, {.name = "a\nb\r\x1b[2J\xe2\x80\xa8\xc2\x85ü"});
  EXPECT_THAT(anim.dump(), HasSubstr(R"("a\nb\x0d\x1b[2J\xe2\x80\xa8\xc2\x85ü")"));
  EXPECT_EQ(std::ranges::count(anim.dump(), '\n'), 1);
}

TEST_F(Describing, TheHistorySaysHowOneEnded) {
  std::optional<Scope> scope{std::in_place, kept};
  const Handle replaced = kept.to(&x, 1, 1s, {.name = "first"});
  const Handle completed = kept.to(&x, 2, 1s);
  const int line = __LINE__ - 1;
  const Handle dropped = kept.play(Timeline{}.to(&y, 1, 1min), {.scope = &*scope});
  kept.update(3s);
  scope.reset();
  const Handle refused = kept.to(&z, 1, -1s);
  EXPECT_TRUE(reported("negative"));
  EXPECT_THAT(kept.describe(replaced),
              AllOf(HasSubstr("\"first\""), HasSubstr("replaced by the call at"), HasSubstr(on_line(line))));
  EXPECT_THAT(kept.describe(completed), HasSubstr("completed 2 s ago"));
  EXPECT_THAT(kept.describe(dropped), HasSubstr("dropped with its Scope"));
  EXPECT_THAT(kept.describe(refused), HasSubstr("refused 0 s ago: the duration is negative"));
  EXPECT_EQ(kept.describe(&x), kept.describe(completed));
  EXPECT_EQ(kept.describe(&y), kept.describe(dropped));
  EXPECT_EQ(kept.describe(&z), kept.describe(refused));
  kept.cancel(kept.after(1s, [] {}));
  EXPECT_THAT(kept.describe(replaced), HasSubstr("the history does not have it"));
  EXPECT_THAT(anim.describe(&x), HasSubstr("AnimatorSettings::history"));
}

TEST_F(Describing, ARefusalCarriesItsLine) {
  Error heard;
  Animator own{{.on_error = [&](const Error& error) { heard = error; }}};
  own.to(&x, 1, -1s);
  EXPECT_EQ(heard.line, __LINE__ - 1);
  EXPECT_EQ(heard.file, __FILE__);
  EXPECT_EQ(heard.message, "to: the duration is negative");
  Timeline steps;
  steps.to(&x, 1, -1s);
  own.play(Timeline{}.add(steps));
  EXPECT_EQ(heard.line, __LINE__ - 2);
}

TEST_F(Describing, AHandleOfAnotherAnimatorIsDead) {
  Handle earlier;
  for (int i = 0; i < 100; ++i) {
    Animator other;
    const Handle own = other.to(&x, 1, 1s);
    EXPECT_FALSE(other.cancel(std::exchange(earlier, own)));
    EXPECT_FALSE(other.cancel(anim.to(&y, 1, 1s)));
  }
  Animator here{{.identity = 5}};
  Animator there{{.identity = 5}};
  EXPECT_EQ(here.to(&x, 1, 1s), there.to(&y, 1, 1s));
}

TEST_F(Describing, TheTimeScaleChangesNoAnimation) {
  const Handle h = anim.to(&x, 8, 1s);
  anim.set_time_scale(0.25);
  anim.update(1s);
  EXPECT_EQ(x, 2);
  EXPECT_EQ(anim.rate(h), 1);
  EXPECT_FALSE(anim.set_time_scale(-1));
  EXPECT_TRUE(reported("negative"));
}

}  // namespace
}  // namespace twixt::test
