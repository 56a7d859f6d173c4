// What callbacks and setters may do, and how Scopes and Animators end.

#include <memory>
#include <optional>
#include <stdexcept>

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

using Callbacks = Stage;

TEST_F(Callbacks, FindTheirAnimationDeadAtItsEndUnlessKept) {
  std::vector<bool> alive;
  Handle h;
  const auto look = [&] { alive.push_back(anim.alive(h)); };
  for (const bool keep : {false, true}) {
    h = anim.to(&x, 1, {1s},
                {.keep = keep, .on_start = look, .on_complete = look, .on_end = [&](End) { look(); }});
    anim.update(1s);
    anim.cancel(h);
  }
  EXPECT_THAT(alive, ElementsAre(true, false, false, true, true, false));
}

TEST_F(Callbacks, OfACommandRunOnceTheNewStateIsInPlace) {
  anim.to(&x, 1, {1s},
          {.on_end = [&](End) { note(std::to_string(anim.size()) + (x == 7 ? " shown" : " not shown")); }});
  anim.from_to(&x, 7, 8, {1s});
  EXPECT_THAT(events(), ElementsAre("1 shown"));
}

TEST_F(Callbacks, MayCancelAnAnimationWhoseEventIsDueInTheSameUpdate) {
  Handle victim;
  anim.to(&x, 1, {1s}, {.on_complete = [&] { anim.cancel(victim); }});
  victim = anim.to(&y, 1, {1s}, logged("victim"));
  anim.update(2s);
  EXPECT_THAT(events(), ElementsAre("victim start", "victim end: cancelled"));
}

TEST_F(Callbacks, MayStartThousandsWhileTheirOwnCapturesStayValid) {
  std::vector<float> values(5000);
  const auto flood = [&, text = std::string(100, 'a')] {
    for (float& value : values) anim.to(&value, 100, {1s}, {.on_complete = [] {}});
    note(text.substr(97));
  };
  anim.to(&x, 1, {.duration = 1s, .cycles = 2}, {.on_cycle = flood});
  anim.update(1500ms);
  EXPECT_THAT(events(), ElementsAre("aaa"));
  EXPECT_THAT(values, testing::Each(50));
}

TEST_F(Callbacks, OutliveTheirAnimationWhileTheyRunAndNoLonger) {
  auto token = std::make_shared<int>(7);
  const std::weak_ptr<int> watch = token;
  Handle h;
  h = anim.every(1s, [&, token = std::move(token)] {
    anim.cancel(h);
    anim.every(1s, [] {});
    note(std::to_string(*token));
  });
  anim.update(1s);
  EXPECT_THAT(events(), ElementsAre("7"));
  EXPECT_TRUE(watch.expired());
}

TEST_F(Callbacks, KeepTheirOwnStateFromOneCallToTheNext) {
  anim.every(1s, [this, count = 0]() mutable { note(std::to_string(++count)); });
  run_frames(2, 1500ms);
  EXPECT_THAT(events(), ElementsAre("1", "2", "3"));
}

TEST_F(Callbacks, OfDifferentSizesOnOneAnimationAreEachCalledAndEachDropped) {
  const auto owned = std::make_shared<std::string>("end");
  const std::array<char, 13> text{"start"};
  static int cycles = 0;
  anim.to(&x, 1, {.duration = 1s, .cycles = 3},
          {.on_start = [this, text] { note(text.data()); },
           .on_cycle = [] { ++cycles; },
           .on_complete = [this] { note("complete"); },
           .on_end = [this, owned](End) { note(*owned); }});
  cycles = 0;
  EXPECT_EQ(owned.use_count(), 2);
  anim.update(3s);
  EXPECT_THAT(events(), ElementsAre("start", "complete", "end"));
  EXPECT_EQ(cycles, 2);
  EXPECT_EQ(owned.use_count(), 1);
}

TEST_F(Callbacks, MayOwnSomethingWhoseDestructorUsesTheAnimator) {
  const Handle other = anim.to(&y, 1, {5s}, ending("other"));
  std::shared_ptr<void> guard(nullptr, [&](void*) {
    anim.cancel(other);
    anim.to(&z, 1, {1s});
  });
  anim.to(&x, 1, {1s}, {.on_complete = [guard = std::move(guard)] {}});
  run_frames(2, 1s);
  EXPECT_THAT(events(), ElementsAre("other cancelled"));
  EXPECT_EQ(z, 1);
}

TEST_F(Callbacks, ASetterMayCancelItselfAndItsNeighbours) {
  std::array<int, 20> calls{};
  bool armed = false;
  for (int& count : calls) {
    const auto set = [&](float) {
      if (!armed) return;
      ++count;
      anim.cancel_all();
    };
    anim.from_to(set, 0, 1, {1s});
  }
  armed = true;
  run_frames(2);
  EXPECT_EQ(std::count(calls.begin(), calls.end(), 0), 19);
  EXPECT_EQ(anim.size(), 0u);
}

TEST_F(Callbacks, ASetterMayStartAnimationsWhileItsNeighboursWaitTheirTurn) {
  std::vector<float> started(3000), seen(20);
  for (float& slot : seen) {
    const auto set = [&](float value) {
      slot = value;
      if (value != 50 || anim.size() > seen.size()) return;
      for (float& target : started) anim.from_to([&target](float v) { target = v; }, 0, 100, {1s});
    };
    anim.from_to(set, 0, 100, {1s});
  }
  anim.update(500ms);
  EXPECT_THAT(seen, testing::Each(50));
  anim.update(250ms);
  EXPECT_THAT(started, testing::Each(25));
}

TEST_F(Callbacks, WhatASetterRetimesStillGetsThatUpdatesValue) {
  const Handle h = anim.spring(&x, 100);
  anim.set_rate(h, 2);
  anim.from_to([&](float value) { value > 0 ? void(anim.set_rate(h, 1)) : void(); }, 0, 1, {1s});
  anim.update(50ms);
  EXPECT_EQ(x, (Spring<float>{0, 100}.at(100ms)));
}

TEST_F(Callbacks, ASetterMayCancelEverythingWhenItIsShownItsStart) {
  const Handle h = anim.from_to([&](float) { anim.cancel_all(); }, 0, 1, {1s});
  anim.update(frame);
  EXPECT_FALSE(anim.alive(h));
}

TEST_F(Callbacks, MayNotUpdateSaveOrRestore) {
  Snapshot saved;
  ASSERT_TRUE(anim.save(saved));
  const auto misuse = [&] {
    EXPECT_FALSE(anim.update(1s));
    EXPECT_TRUE(reported("update"));
    EXPECT_THAT(anim.save(saved), FailsWith("callback"));
    EXPECT_THAT(anim.restore(saved), FailsWith("callback"));
    errors.clear();
    note("tried");
  };
  anim.to(&x, 100, {1s});
  anim.after(100ms, misuse);
  anim.finish(anim.after(1s, misuse));
  anim.from_to([&](float value) { value > 0 ? misuse() : void(); }, 0, 1, {1s});
  anim.update(500ms);
  EXPECT_EQ(events().size(), 3u);
  EXPECT_EQ(x, 50);
}

TEST_F(Callbacks, MayUpdateAnotherAnimator) {
  Animator inner;
  inner.to(&x, 100, {1s});
  anim.every(1s, [&] { inner.update(250ms); });
  anim.update(2s);
  EXPECT_EQ(x, 50);
}

class Throwing : public Stage {
 protected:
  static void fail() { throw std::runtime_error("from a callback"); }
};

TEST_F(Throwing, InAnUpdateLosesNoEventAndNoTime) {
  anim.to(&x, 100, {4s});
  anim.after(250ms, noting("before"));
  anim.to(&y, 1, {500ms}, ending("thrower", {.on_complete = fail}));
  anim.after(750ms, noting("after"));
  EXPECT_THROW(anim.update(1s), std::runtime_error);
  EXPECT_TRUE(anim.update(1s));
  EXPECT_THAT(events(), ElementsAre("before", "thrower completed", "after"));
  EXPECT_EQ(x, 50);
  EXPECT_EQ(anim.size(), 1u);
}

TEST_F(Throwing, InOnCycleDoesNotRepeatThatCycle) {
  int cycles = 0;
  anim.every(1s, [&] { ++cycles == 2 ? fail() : void(); });
  EXPECT_THROW(anim.update(3s), std::runtime_error);
  anim.update(1s);
  EXPECT_EQ(cycles, 4);
}

TEST_F(Throwing, InACommandStillEndsEveryMemberOnce) {
  anim.to(&x, 1, {1s}, {.on_end = [](End) { fail(); }});
  anim.to(&y, 1, {1s}, ending("y"));
  EXPECT_THROW(anim.cancel_all(), std::runtime_error);
  EXPECT_TRUE(anim.update(2s));
  EXPECT_EQ(events().size(), 1u);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(anim.size(), 0u);
}

TEST_F(Throwing, InAReplacedOnEndLeavesTheNewAnimationRunning) {
  anim.to(&x, 1, {1s}, {.on_end = [](End) { fail(); }});
  EXPECT_THROW(anim.to(&x, 100, {1s}), std::runtime_error);
  anim.update(500ms);
  EXPECT_EQ(x, 50);
}

TEST_F(Throwing, InASetterAGetterOrAnEaseLeavesTheAnimatorWhole) {
  bool armed = false;
  const auto sometimes = [&](float value) {
    if (std::exchange(armed, false)) fail();
    return value;
  };
  const std::array<Callback<void()>, 3> starts{
      [&] { anim.from_to([&](float value) { x = sometimes(value); }, 0, 100, {1s}); },
      [&] { anim.follow(&x, [&] { return sometimes(100); }, {1s}); },
      [&] { anim.to(&x, 100, {1s, ease::custom(sometimes)}); }};
  for (const auto& start : starts) {
    x = y = 0;
    start();
    anim.to(&y, 100, {1s});
    armed = true;
    EXPECT_THROW(anim.update(250ms), std::runtime_error);
    EXPECT_TRUE(anim.update(250ms));
    EXPECT_EQ(x, 50);
    EXPECT_EQ(y, 50);
    EXPECT_EQ(anim.cancel_all(), 2u);
  }
}

TEST_F(Throwing, InAnEaseAsItsStepEndsLeavesTheTimelinePlayingAndHoldsUpNoOther) {
  bool armed = false;
  const Ease sometimes = ease::custom([&](float t) {
    if (t == 1 && std::exchange(armed, false)) fail();
    return t;
  });
  std::array<float, 40> values{};
  Timeline steps;
  for (std::size_t i = 0; i < values.size(); ++i)
    steps.to(&values[i], 8, {i % 2 == 0 ? 1s : 4s, i == 30 ? sometimes : ease::linear}, At::time(0s));
  const Handle handle = anim.play(steps.to(&x, 8, 2s, At::time(1s)));
  anim.to(&y, 8, 4s);
  anim.update(500ms);
  armed = true;
  EXPECT_THROW(anim.update(1s), std::runtime_error);
  EXPECT_EQ(y, 3);
  anim.update(500ms);
  EXPECT_EQ(x, 4);
  for (std::size_t i = 0; i < values.size(); ++i) EXPECT_EQ(values[i], i % 2 == 0 ? 8 : 4) << i;
  anim.seek(handle, 500ms);
  for (std::size_t i = 0; i < values.size(); ++i) EXPECT_EQ(values[i], i % 2 == 0 ? 4 : 1) << i;
}

TEST_F(Throwing, InASetterAtItsEndDoesNotStallTheAnimator) {
  anim.from_to([](float value) { value == 1 ? fail() : void(); }, 0, 1, {1s}, ending("a"));
  anim.to(&y, 100, {4s});
  EXPECT_THROW(anim.update(1s), std::runtime_error);
  EXPECT_NO_THROW(anim.update(1s));
  EXPECT_EQ(y, 50);
  EXPECT_THAT(events(), ElementsAre("a completed"));
}

TEST_F(Throwing, InATimelinesCallDoesNotLoseTheNextCall) {
  anim.play(Timeline{}.wait(500ms).call(fail).call(noting("next")).to(&x, 100, {1s}));
  EXPECT_THROW(anim.update(750ms), std::runtime_error);
  anim.update(250ms);
  EXPECT_THAT(events(), ElementsAre("next"));
  EXPECT_EQ(x, 50);
}

TEST_F(Throwing, InOnErrorChangesNothing) {
  Animator strict{{.on_error = [](const Error&) { fail(); }}};
  strict.to(&x, 100, {1s});
  EXPECT_THROW(strict.to(&x, not_a_number, {1s}), std::runtime_error);
  EXPECT_TRUE(strict.update(500ms));
  EXPECT_EQ(x, 50);
}

using Scopes = Stage;

static_assert(!std::is_copy_constructible_v<Scope> && !std::is_move_constructible_v<Scope>);
static_assert(!std::is_copy_constructible_v<Animator> && !std::is_move_constructible_v<Animator>);

TEST_F(Scopes, DropTheirOwnAnimationsInSilence) {
  Scope other{anim};
  anim.to(&z, 100, {1s}, {.scope = &other});
  {
    Scope scope{anim};
    const Play play = logged("a", {.scope = &scope});
    anim.to(&x, 100, {1s}, play);
    anim.to(&x, 0, {.duration = 1s, .delay = 1s}, play);
    anim.play(Timeline{}.to(&y, 100, {1s}).call(noting("call")), play);
    anim.every(1s, noting("tick"), play);
    anim.update(250ms);
    events();
  }
  EXPECT_EQ(anim.size(), 1u);
  anim.update(5s);
  EXPECT_THAT(events(), IsEmpty());
  EXPECT_THAT((std::array{x, y, z}), ElementsAre(25, 25, 100));
}

TEST_F(Scopes, ThatEndInOnCompleteSilenceItsOnEnd) {
  std::optional<Scope> scope(std::in_place, anim);
  anim.to(&x, 1, {1s}, ending("a", {.scope = &*scope, .on_complete = [&] { scope.reset(); }}));
  anim.to(&y, 1, {1s}, ending("b", {.scope = &*scope}));
  anim.update(1s);
  EXPECT_THAT(events(), IsEmpty());
}

TEST_F(Scopes, ThatEndDuringACommandSilenceTheCallbacksStillToCome) {
  std::optional<Scope> scope(std::in_place, anim);
  anim.to(&x, 1, {1s}, {.on_end = [&](End) { scope.reset(); }});
  anim.to(&y, 1, {1s}, ending("owned", {.scope = &*scope}));
  anim.cancel_all();
  EXPECT_THAT(events(), IsEmpty());
}

TEST_F(Scopes, MayEndInTheirOwnSetter) {
  std::optional<Scope> scope(std::in_place, anim);
  const auto set = [&](float value) {
    if (value > 0) scope.reset();
    if (value > 0) note("set");
  };
  anim.from_to(set, 0, 1, {1s}, ending("a", {.scope = &*scope}));
  anim.from_to(set, 0, 1, {1s}, ending("b", {.scope = &*scope}));
  anim.update(1s);
  EXPECT_THAT(events(), ElementsAre("set"));
}

TEST_F(Scopes, MayBeOwnedByACallbackOfTheirOwnAnimation) {
  auto scope = std::make_shared<Scope>(anim);
  Scope* const address = scope.get();
  anim.to(&y, 100, {4s}, {.scope = address});
  anim.to(&x, 1, {1s}, {.scope = address, .on_complete = [owner = std::move(scope)] {}});
  anim.update(1s);
  EXPECT_EQ(anim.size(), 0u);
}

TEST_F(Scopes, AtAReusedAddressStartAfresh) {
  std::optional<Scope> scope(std::in_place, anim);
  anim.to(&x, 100, {1s}, {.scope = &*scope});
  scope.emplace(anim);
  anim.to(&y, 100, {1s}, {.scope = &*scope});
  anim.update(500ms);
  EXPECT_THAT((std::array{x, y}), ElementsAre(0, 50));
}

TEST_F(Scopes, MayOutliveTheirAnimatorWhichEndsInSilence) {
  auto brief = std::make_unique<Animator>();
  const auto token = std::make_shared<int>();
  Scope used{*brief};
  const Scope unused{*brief};
  brief->to(&x, 1, {1s}, logged("scoped", {.scope = &used}));
  brief->every(1s, [token] {}, logged("free"));
  brief.reset();
  EXPECT_THAT(events(), IsEmpty());
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_FALSE(anim.alive(anim.to(&x, 1, {1s}, {.scope = &used})));
  EXPECT_TRUE(reported("cope"));
}

TEST_F(Scopes, OfAnotherAnimatorAreRefused) {
  Animator other;
  Scope scope{other};
  EXPECT_FALSE(anim.alive(anim.to(&x, 1, {1s}, {.scope = &scope})));
  EXPECT_TRUE(reported("another"));
}

}  // namespace
}  // namespace twixt::test
