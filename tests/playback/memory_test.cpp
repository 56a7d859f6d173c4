// What the Animator allocates, and how it bears an allocator that fails.

#include <deque>
#include <map>
#include <memory>

#include "playback/stage.hpp"
#include "support/allocations.hpp"

namespace twixt::test {
namespace {

// An allocator that keeps books, and fails when told to.
class Ledger {
 public:
  Allocator allocator() { return {allocate, deallocate, this}; }

  int requests = 0;
  int first_failure = -1;
  int last_failure = -1;
  std::map<void*, std::pair<std::size_t, std::size_t>> blocks;

 private:
  static void* allocate(void* user, std::size_t size, std::size_t alignment) {
    Ledger& self = *static_cast<Ledger*>(user);
    const int index = self.requests++;
    if (index >= self.first_failure && index <= self.last_failure) return nullptr;
    void* block = ::operator new(size, std::align_val_t{alignment});
    std::memset(block, 0xcd, size);
    self.blocks[block] = {size, alignment};
    return block;
  }
  static void deallocate(void* user, void* block, std::size_t size, std::size_t alignment) {
    auto entry = static_cast<Ledger*>(user)->blocks.extract(block);
    ASSERT_TRUE(entry);
    EXPECT_EQ(entry.mapped(), std::pair(size, alignment));
    ::operator delete(block, std::align_val_t{alignment});
  }
};

// Targets of every built-in type, and a round in which tweens start, run and end on them all.
struct BuiltIns {
  std::array<float, 40> floats{};
  double wide = 0;
  std::int64_t whole = 0;
  std::uint8_t byte = 0;
  Vec2 vec2;
  Vec3 vec3;
  Vec4 vec4;
  Color color;
  Angle angle;
  Quat quat;
  int calls = 0;

  void play_round(Animator& anim) {
    Scope scope{anim};
    const auto count = [this, a = &anim, b = &scope] { calls += a && b; };
    static_assert(sizeof(count) == 3 * sizeof(void*));
    const Play play{Group{7}, &scope, false, false, count, count, count, [this](End) { ++calls; }};
    const Timing timing{100ms, ease::out_back, 20ms, 2, Repeat::ping_pong};
    for (float& value : floats) anim.to(&value, 1, {100ms, ease::in_sine});
    anim.to(&floats[0], 2, {50ms, ease::cubic_bezier(0.2f, 0, 0.4f, 1)}, play);
    anim.from_to([this](float value) { floats[1] = value; }, 0, 1, timing, play);
    anim.to(&wide, 1, timing, play);
    anim.by(&whole, 5, timing, play);
    anim.from(&byte, 9, {100ms, ease::steps(3)}, play);
    anim.to(&vec2, {1, 2}, timing, play);
    anim.to(&vec3, {1, 2, 3}, timing, play);
    anim.to(&vec4, {1, 2, 3, 4}, timing, play);
    anim.to(&color, {1, 0, 0}, timing, play);
    anim.to(&angle, degrees(90), timing, play);
    const Handle h = anim.to(&quat, {1, 0, 0, 0}, timing, play);
    anim.every(30ms, count, play);
    anim.update(50ms);
    anim.set_rate(h, 2);
    anim.pause(Group{7});
    anim.resume(Group{7});
    anim.cancel_target(&floats[2]);
    for (int i = 0; i < 15; ++i) anim.update(frame);
  }
};

using Memory = Stage;

TEST_F(Memory, AnUnusedAnimatorAndItsScopesAllocateNothing) {
  EXPECT_EQ(allocations_in([] {
              Animator idle;
              const Scope scope{idle};
              idle.update(1s);
              idle.cancel_all();
            }),
            0u);
}

TEST_F(Memory, OnceWarmTweensOfBuiltInTypesAllocateNothing) {
  BuiltIns targets;
  EXPECT_GT(allocations_in([&] { targets.play_round(anim); }), 0u);
  targets.calls = 0;
  EXPECT_EQ(allocations_in([&] {
              for (int round = 0; round < 200; ++round) targets.play_round(anim);
            }),
            0u);
  EXPECT_GT(targets.calls, 200 * 40);
}

TEST_F(Memory, ReservedRoomServesFloatTweensFromTheFirst) {
  std::vector<float> values(1000);
  Animator roomy{{.capacity = values.size()}};
  ASSERT_TRUE(anim.reserve(values.size()));
  const std::vector<Ease> eases = named_eases();
  for (Animator* animator : {&roomy, &anim}) {
    EXPECT_EQ(allocations_in([&] {
                for (std::size_t i = 0; i < values.size(); ++i) {
                  animator->from_to(&values[i], 0, 1, {1s, eases[i % eases.size()]});
                }
                for (int i = 0; i < 70; ++i) animator->update(frame);
              }),
              0u);
    EXPECT_THAT(values, testing::Each(1));
  }
}

TEST_F(Memory, ReservedRoomServesAnyBuiltInTweenFromTheFirst) {
  struct Targets {
    Vec3 place;
    Color color;
    Quat rotation;
    int count = 0;
  };
  const std::vector<Ease> eases = named_eases();
  for (const std::size_t count : {3U, 100U, 3000U}) {
    std::vector<Targets> all(count);
    Animator roomy{{.capacity = 4 * count}};
    Scope scope{roomy};
    int calls = 0;
    const auto hear = [&calls] { ++calls; };
    const auto play_all = [&] {
      for (std::size_t i = 0; i < count; ++i) {
        const Ease& curve = i % 7 == 0 ? ease::cubic_bezier(0.2f, 0, 0.4f, 1) : eases[i % eases.size()];
        const Timing timing{50ms, curve, 10ms, 2, Repeat::ping_pong, 20ms};
        const Play play{Group{i}, &scope, false, false, hear, hear, hear, [&calls](End) { ++calls; }};
        roomy.to(&all[i].place, {1, 2, 3}, timing, play);
        roomy.to(&all[i].color, {1, 0, 0}, timing, play);
        roomy.by(&all[i].rotation, {1, 0, 0, 0}, timing, play);
        roomy.by(&all[i].count, 9, timing, play);
      }
      for (int i = 0; i < 10; ++i) roomy.update(frame);
    };
    EXPECT_EQ(allocations_in(play_all), 0u) << count;
    EXPECT_EQ(calls, static_cast<int>(16 * count));
  }
}

// With so many targets the Animator notes the order in which they get new goals.
TEST_F(Memory, NewGoalsForManyTargetsNeedNoRoomButWhatWasReserved) {
  std::vector<float> values(3000);
  const auto send_all = [&](Animator& animator, std::size_t count, float goal) {
    for (std::size_t i = 0; i < count; ++i) animator.retarget(animator.to(&values[i], 0, 1s), goal);
    animator.update(frame);
  };
  Animator roomy{{.capacity = values.size() + 1}};
  EXPECT_EQ(allocations_in([&] {
              for (int round = 0; round < 3; ++round) send_all(roomy, values.size(), 1);
            }),
            0u);

  // Nor does that order outlast a snapshot from a time with fewer targets.
  send_all(anim, 1100, 2);
  Snapshot fewer;
  ASSERT_TRUE(anim.save(fewer));
  for (int round = 0; round < 3; ++round) send_all(anim, values.size(), 3);
  ASSERT_TRUE(anim.restore(fewer));
  for (int round = 0; round < 3; ++round) send_all(anim, 1100, 4);
  anim.update(1s);
  EXPECT_EQ(std::ranges::count(values, 4), 1100);
}

TEST_F(Memory, OnceWarmAShortTimelineAllocatesNothingToBuildOrPlay) {
  Vec3 place;
  const auto play = [&] {
    Timeline steps;
    steps.to(&place, {1, 2, 3}, {100ms})
        .label("fade")
        .from_to(&x, 1, 0, {100ms, ease::cubic_bezier(0, 0, 0.5f, 1)});
    steps.wait(50ms).call([this] { ++z; }).by(&y, 1, {100ms}, At::label("fade"));
    anim.play(steps, {.on_complete = [this] { ++z; }});
    run_frames(20);
  };
  play();
  EXPECT_EQ(allocations_in(play), 0u);
  EXPECT_THAT((std::array{y, z}), ElementsAre(2, 4));
}

TEST_F(Memory, TenTweensOfTenEasesTakeUnder24Kilobytes) {
  Ledger ledger;
  std::array<Vec3, 10> places{};
  Animator small{{.allocator = ledger.allocator()}};
  for (std::size_t i = 0; i < places.size(); ++i) small.to(&places[i], {1, 1, 1}, {1s, named_eases()[i]});
  small.update(frame);
  std::size_t bytes = sizeof small;
  for (const auto& [block, request] : ledger.blocks) bytes += request.first;
  EXPECT_LT(bytes, 24'000u);
}

TEST_F(Memory, OnceWarmSaveAndRestoreAllocateNothing) {
  std::vector<Vec2> values(1000);
  for (Vec2& value : values) anim.to(&value, {1, 1}, {10s}, {.on_complete = [&] { x = 1; }});
  Snapshot saved;
  const auto roll_back = [&] {
    EXPECT_TRUE(anim.save(saved));
    run_frames(7);
    EXPECT_TRUE(anim.restore(saved));
    anim.update(frame);
  };
  roll_back();
  EXPECT_EQ(allocations_in([&] {
              for (int i = 0; i < 20; ++i) roll_back();
            }),
            0u);
}

TEST_F(Memory, AWarmRingOfSnapshotsAllocatesNothingWhenAllTurnAtOnce) {
  std::vector<Vec2> values(3000);
  for (Vec2& value : values) anim.to(&value, {1, 1}, {.duration = 100ms, .cycles = endless});
  std::array<Snapshot, 3> ring;
  for (Snapshot& saved : ring) ASSERT_TRUE(anim.save(saved));
  EXPECT_EQ(allocations_in([&] {
              for (std::size_t i = 0; i < 12; ++i) {
                anim.update(150ms);
                EXPECT_TRUE(anim.save(ring[i % 3]) && anim.restore(ring[(i + 1) % 3]));
              }
            }),
            0u);
}

TEST_F(Memory, ALargeCallbackWorksAndAllocates) {
  anim.finish(anim.after(1s, [] {}));
  const std::array<float, 20> large{3};
  EXPECT_GT(allocations_in([&] { anim.after(1s, [this, large] { x = large[0]; }); }), 0u);
  anim.update(1s);
  EXPECT_EQ(x, 3);
}

TEST_F(Memory, ComesOnlyFromTheAllocatorThatWasGiven) {
  static std::array<std::byte, 1 << 22> arena;
  std::size_t used = 0;
  const Allocator bump{[](void* user, std::size_t size, std::size_t alignment) {
                         std::size_t& offset = *static_cast<std::size_t*>(user);
                         void* block = arena.data() + offset;
                         std::size_t room = arena.size() - offset;
                         block = std::align(alignment, size, block, room);
                         if (block) offset = arena.size() - room + size;
                         return block;
                       },
                       [](void*, void*, std::size_t, std::size_t) {}, &used};
  Timeline line;
  line.to(&x, 1, {1s}).call([] {});
  EXPECT_EQ(allocations_in([&] {
              Animator own{{.allocator = bump}};
              BuiltIns{}.play_round(own);
              own.play(line);
              own.spring(&y, 1);
              Snapshot saved;
              EXPECT_TRUE(own.save(saved) && own.restore(saved));
              own.update(5s);
            }),
            0u);
  EXPECT_GT(used, 0u);
  EXPECT_EQ(x, 1);
}

// Makes every kind of call. Each is either refused with an error, or does all that it should.
class Ordeal {
 public:
  explicit Ordeal(Ledger& ledger)
      : anim_({.on_error = [this](const Error& error) { hear(error); },
               .allocator = ledger.allocator(),
               .history = 4}) {}

  void run() {
    for (int round = 0; round < 2; ++round) {
      start_all();
      anim_.update(250ms);
      roll_back();
    }
    anim_.spawn([this]() -> Task {
      const Handle first = anim_.after(100ms, [] {});
      const Handle second = anim_.after(200ms, [] {});
      co_await all(first, second);
      co_await 100ms;
    });
    anim_.set_rate(Group{1}, 2);
    for (int i = 0; i < 8; ++i) anim_.update(500ms);

    for (const Attempt& attempt : attempts_) {
      EXPECT_EQ(attempt.value.x, attempt.accepted ? 100 : 0) << attempt.kind;
      EXPECT_EQ(attempt.ends, attempt.accepted ? 1 : 0) << attempt.kind;
    }
    EXPECT_EQ(anim_.size(), 0u);
  }

 private:
  struct Attempt {
    int kind = 0;
    Vec2 value;
    bool accepted = false;
    int ends = 0;
  };
  static constexpr int kinds = 15;
  static constexpr int attempts_a_round = 7 * kinds;

  void hear(const Error& error) {
    EXPECT_THAT(error.message, testing::AnyOf(testing::HasSubstr("memory"), testing::HasSubstr("empty")));
    ++errors_;
  }

  Handle start(Attempt& attempt, const Play& play) {
    float* const target = &attempt.value.x;
    const auto set = [target](float value) { *target = value; };
    const auto reached =
        accessor(reinterpret_cast<std::uintptr_t>(target), 0, [target] { return *target; }, set);
    const Tween<float> half{0, 50, {1s}};
    switch (attempt.kind) {
      case 0: return anim_.to(target, 100, {1s}, play);
      case 1: return anim_.to(target, 100, {1s, ease::out_quad, 600ms, 3, Repeat::ping_pong}, play);
      case 2: return anim_.to(&attempt.value, {100, 100}, {1s, ease::cubic_bezier(0.2f, 0, 0.4f, 1)}, play);
      case 3: return anim_.from_to(set, 0, 100, {1s}, play);
      case 4: return anim_.spring(target, 100, {}, play);
      case 5: return anim_.follow(target, &hundred_, {1s}, play);
      case 6: return anim_.follow(target, [] { return 100.f; }, {1s}, play);
      case 7: return anim_.play(target, *Track<float>::make({{0s, 0}, {1s, 100}}), play);
      case 8: return anim_.after(1s, [set] { set(100); }, play);
      case 9: return anim_.play(Timeline{}.to(target, 50, {1s}).add(Timeline{}.by(target, 50, {1s})), play);
      case 10: return anim_.offset(target, Tween<float>{0, 100, {1s}}, play);
      case 11: return anim_.spring(reached, 100, {}, play);
      case 12: return anim_.play(Timeline{}.to(reached, 50, 1s).offset(reached, half), play);
      case 13: return anim_.play(Timeline{}.offset(target, half).cycles(2, Repeat::accumulate), play);
      default: return start_or_replace(target, play);
    }
  }

  // Whether or not the second call is refused, the first must not be lost for nothing.
  Handle start_or_replace(float* target, const Play& play) {
    const Handle first = anim_.to(target, -1, {1s});
    const bool had_first = anim_.alive(first);
    const Handle second = anim_.to(target, 100, {1s, ease::in_circ}, play);
    EXPECT_EQ(anim_.cancel(first), had_first && !anim_.alive(second));
    return second;
  }

  void start_all() {
    for (int i = 0; i < attempts_a_round; ++i) {
      Attempt& attempt = attempts_.emplace_back(Attempt{.kind = i % kinds, .value = {}});
      Scope* const scope = i % 3 == 0 ? &scope_ : nullptr;
      const int errors_before = errors_;
      const Play play{.group = Group{i % 20},
                      .scope = scope,
                      .on_end = [&attempt](End) { ++attempt.ends; },
                      .clock = i % 2 == 0 ? Subclock{i} : Subclock{},
                      .name = i % 4 == 0 ? "name" : ""};
      attempt.accepted = anim_.alive(start(attempt, play));
      EXPECT_TRUE(attempt.accepted || errors_ > errors_before) << attempt.kind;
    }
  }

  void roll_back() {
    Snapshot saved;
    const Result<void> made = anim_.save(saved);
    const Snapshot copy = saved;
    const Result<void> restored = anim_.restore(made ? copy : saved);
    if (!made) {
      EXPECT_FALSE(restored);
    }
  }

  const float hundred_ = 100;
  int errors_ = 0;
  std::deque<Attempt> attempts_;
  Animator anim_;
  Scope scope_{anim_};
};

TEST_F(Memory, AnAllocatorThatFailsAtEachRequestInTurnOnlyGetsCallsRefused) {
  Ledger plenty;
  Ordeal{plenty}.run();
  ASSERT_GT(plenty.requests, 10);
  for (const bool for_good : {false, true}) {
    for (int index = 0; index < plenty.requests && !HasFailure(); ++index) {
      SCOPED_TRACE(testing::Message() << "request " << index << (for_good ? " and all after it" : ""));
      Ledger ledger;
      ledger.first_failure = index;
      ledger.last_failure = for_good ? INT32_MAX : index;
      Ordeal{ledger}.run();
      EXPECT_GT(ledger.requests, index);
      EXPECT_THAT(ledger.blocks, IsEmpty());
    }
  }
}

}  // namespace
}  // namespace twixt::test
