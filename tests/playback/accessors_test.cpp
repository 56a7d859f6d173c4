#include <cmath>
#include <stdexcept>

#include "playback/stage.hpp"
#include "support/allocations.hpp"

namespace twixt::test {
namespace {

class Label {
 public:
  float opacity() const { return opacity_; }
  void set_opacity(float opacity) { opacity_ = opacity; }
  const float& left() const noexcept { return left_; }
  Label& set_left(float left) {
    left_ = std::round(left);
    return *this;
  }

 private:
  float opacity_ = 0;
  float left_ = 0;
};

struct Gem {
  std::uint64_t id;
  Vec2 position{};
  float size = 1;
};

// A type that bytes cannot copy.
struct Word {
  std::string text;
};

}  // namespace
}  // namespace twixt::test

template <>
struct twixt::Traits<twixt::test::Word> {
  static test::Word mix(const test::Word&, const test::Word& b, float t) {
    return {b.text.substr(0, static_cast<std::size_t>(t * static_cast<float>(b.text.size())))};
  }
};

namespace twixt::test {
namespace {

struct Accessors : Stage {
  Label label;
  std::vector<Gem> gems{{1}, {2}, {3}};

  auto opacity() { return accessor(&label, &Label::opacity, &Label::set_opacity); }
  template <class T>
  auto of_gem(std::uint64_t id, T Gem::* member) {
    return accessor(id, member, [this, id]() -> Gem* {
      const auto found = std::ranges::find(gems, id, &Gem::id);
      return found == gems.end() ? nullptr : &*found;
    });
  }
};

TEST_F(Accessors, HoverAndUnhoverEndsUnhovered) {
  anim.to(opacity(), 1, 1s, ending("hover"));
  anim.update(500ms);
  anim.to(opacity(), 0, 200ms);
  anim.update(100ms);
  EXPECT_EQ(label.opacity(), 0.25f);
  anim.update(1s);
  EXPECT_EQ(label.opacity(), 0);
  EXPECT_THAT(events(), ElementsAre("hover replaced"));
}

TEST_F(Accessors, TheIdAndTheChannelOrMemberTellTargetsApart) {
  const auto channel = [&](std::uint64_t id, int number, float& value) {
    return accessor(id, number, [&value] { return value; }, [&value](float v) { value = v; });
  };
  anim.to(channel(1, 0, x), 1, 1s);
  anim.to(channel(1, 1, y), 1, 1s);
  anim.to(channel(2, 0, z), 1, 1s);
  anim.to(of_gem(1, &Gem::size), 2, 1s);
  anim.to(of_gem(1, &Gem::position), {2, 2}, 1s);
  anim.to(accessor(&label, &Label::left, &Label::set_left), 9, 1s);
  anim.to(opacity(), 1, 1s);
  EXPECT_EQ(anim.size(), 7U);
  anim.to(channel(1, 1, y), 4, 1s);
  EXPECT_EQ(anim.cancel_target(of_gem(1, &Gem::size)), 1U);
  anim.update(500ms);
  EXPECT_EQ(anim.size(), 6U);
  EXPECT_EQ(y, 2);
  EXPECT_EQ(gems[0].size, 1);
}

TEST_F(Accessors, AnObjectMayMoveOrGo) {
  anim.to(of_gem(3, &Gem::position), {10, 0}, 1s);
  anim.spring(of_gem(1, &Gem::position), {10, 0}, {}, ending("spring"));
  anim.offset(of_gem(1, &Gem::position), Shake<Vec2>{{1, 1}}, ending("shake"));
  anim.to(of_gem(1, &Gem::size), 0, {.duration = 1s, .delay = 300ms}, ending("late"));
  anim.play(Timeline{}.to(of_gem(2, &Gem::size), 0, 1s).to(&x, 10, 1s, At::previous()), ending("timeline"));
  anim.update(100ms);
  gems.erase(gems.begin(), gems.begin() + 2);
  anim.update(400ms);
  EXPECT_THAT(events(), testing::UnorderedElementsAre("spring gone", "shake gone", "late gone"));
  EXPECT_EQ(gems[0].position, (Vec2{5, 0}));
  EXPECT_EQ(gems[0].size, 1);
  EXPECT_EQ(x, 5);
  EXPECT_EQ(anim.to(of_gem(1, &Gem::size), 0, 1s), Handle{});
  EXPECT_TRUE(reported("to: the target is null"));
  EXPECT_EQ(anim.spring(of_gem(1, &Gem::size), 0), Handle{});
  EXPECT_TRUE(reported("spring: the target is null"));
}

TEST_F(Accessors, ASetterThatRoundsDoesNotMakeAShakeDrift) {
  const auto left = accessor(&label, &Label::left, &Label::set_left);
  label.set_left(40);
  anim.offset(left, Shake<float>{5.5f});
  run_frames(10);
  EXPECT_EQ(anim.base(left), 40);
  run_frames(40);
  EXPECT_EQ(label.left(), 40);
}

TEST_F(Accessors, ASpringTakesOverTheVelocity) {
  anim.to(opacity(), 10, 1s);
  anim.to(&x, 10, 1s);
  anim.update(500ms);
  EXPECT_FLOAT_EQ(anim.velocity(opacity()), 10);
  anim.spring(opacity(), 0);
  anim.spring(&x, 0);
  anim.update(50ms);
  EXPECT_EQ(label.opacity(), x);
}

TEST_F(Accessors, TheyFollowAndStagger) {
  y = 8;
  anim.follow(opacity(), &y, 1s);
  anim.play(Timeline{}.stagger(gems, [&](const Gem& gem) { return of_gem(gem.id, &Gem::size); }, 3, 1s,
                               {.each = 250ms}));
  anim.update(500ms);
  EXPECT_EQ(label.opacity(), 4);
  EXPECT_EQ(gems[0].size, 2);
  EXPECT_EQ(gems[1].size, 1.5f);
}

TEST_F(Accessors, AValueThatOwnsMemorySurvivesASnapshot) {
  Word word;
  const auto text =
      accessor(0, 0, [&] { return word; }, [&, owned = std::make_shared<int>()](const Word& w) { word = w; });
  anim.to(text, {"a sentence that is too long for a short string"}, 1s);
  Snapshot snapshot;
  ASSERT_TRUE(anim.save(snapshot));
  anim.update(1s);
  ASSERT_TRUE(anim.restore(snapshot));
  anim.update(220ms);
  EXPECT_EQ(word.text, "a sentence");
}

TEST_F(Accessors, ASetterMayEndItsAnimationsAndFreeItsObject) {
  auto owned = std::make_unique<float>();
  const auto value = accessor(
      0, 0, [&] { return *owned; },
      [&](float) {
        anim.cancel_all();
        owned.reset();
      });
  anim.to(value, 1, 1s);
  anim.offset(value, Shake<float>{1});
  run_frames(3);
  EXPECT_EQ(owned, nullptr);
}

TEST_F(Accessors, ASetterMayEndItselfAndItsNeighboursAndStartOthersInTheirPlaces) {
  std::array<float, 200> values{};
  Callback<void()> on_first;
  const auto item = [&](std::size_t i) {
    return accessor(
        i, 0, [&values, i] { return values[i]; },
        [&values, &on_first, i](float value) {
          if (i == 0 && on_first) std::exchange(on_first, {})();
          values[i] = value;
        });
  };
  for (std::size_t i = 0; i < 100; ++i) anim.to(item(i), 8, 1s);
  anim.update(250ms);
  on_first = [&] {
    for (std::size_t i = 0; i < 100; i += 2) anim.cancel_target(item(i));
    for (std::size_t i = 100; i < 200; ++i) anim.to(item(i), 4, 1s);
  };
  anim.update(250ms);
  anim.update(250ms);
  EXPECT_EQ(values[0], 4);
  for (std::size_t i = 1; i < values.size(); ++i)
    EXPECT_EQ(values[i], i >= 100 ? 1 : i % 2 == 0 ? 2 : 6) << i;
}

TEST_F(Accessors, FunctionsOfAnySizeGiveWayToNewerOnes) {
  const auto with = [&](const auto& extra, float& copy) {
    return accessor(
        0, 0, [this] { return x; }, [this, extra, &copy](float value) { copy = x = value + extra.back(); });
  };
  const auto small = accessor(0, 0, [this] { return x; }, [this](float value) { x = value; });
  anim.from_to(small, 0, 8, 1s);
  anim.update(250ms);
  EXPECT_EQ(x, 2);
  anim.from_to(with(std::array<float, 20>{}, y), 0, 16, 1s);
  anim.update(250ms);
  EXPECT_EQ(y, 4);
  anim.from_to(with(std::vector{0.5f}, z), 0, 32, 1s);
  anim.update(250ms);
  EXPECT_EQ(z, 8.5f);
  anim.from_to(small, 0, 64, 1s);
  anim.update(250ms);
  EXPECT_THAT((std::array{x, y, z}), ElementsAre(16, 4, 8.5f));
}

TEST_F(Accessors, AGetterMayOnlyAskQuestions) {
  const Handle other = anim.to(&y, 1, 1s);
  bool is_alive = false;
  anim.to(accessor(
              0, 0,
              [&] {
                is_alive = anim.alive(other) && !anim.cancel(other);
                return x;
              },
              [&](float v) { x = v; }),
          1, 1s);
  EXPECT_TRUE(is_alive);
  EXPECT_TRUE(reported("may only ask"));
}

TEST_F(Accessors, OneThatThrowsHoldsUpNoOther) {
  const auto broken = accessor(0, 0, [] { return 0.f; }, [](float) { throw std::runtime_error("setter"); });
  const Handle h = anim.to(broken, 1, 1s);
  anim.to(opacity(), 1, 1s);
  EXPECT_THROW(anim.update(500ms), std::runtime_error);
  EXPECT_EQ(label.opacity(), 0.5f);
  anim.cancel(h);

  bool throws = false;
  const auto unreadable =
      accessor(0, 1, [&] { return throws ? throw std::runtime_error("getter") : 0.f; }, [](float) {});
  anim.to(unreadable, 1, {.duration = 1s, .delay = 100ms}, ending("late"));
  throws = true;
  EXPECT_THROW(anim.update(200ms), std::runtime_error);
  anim.update(300ms);
  EXPECT_EQ(label.opacity(), 1);
  EXPECT_THAT(events(), ElementsAre("late cancelled"));
}

TEST_F(Accessors, NothingAllocatesOnceWarm) {
  const auto play = [&] {
    anim.to(opacity(), 1, 100ms, {.clock = Subclock{1}, .name = "fade"});
    anim.to(opacity(), 0, 100ms, {.queue = true});
    anim.offset(of_gem(1, &Gem::position), Shake<Vec2>{{1, 1}});
    anim.play(Timeline{}.to(of_gem(2, &Gem::size), 2, 100ms).offset(&x, Tween<float>{0, 1, {100ms}}));
    run_frames(60);
  };
  play();
  EXPECT_EQ(allocations_in(play), 0U);
}

}  // namespace
}  // namespace twixt::test
