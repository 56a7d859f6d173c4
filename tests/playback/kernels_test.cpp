// Every kernel gives the bits of the motion's own `at`.

#include <deque>
#include <memory>

#include "playback/stage.hpp"

namespace twixt::test {
namespace {

std::vector<Ease> kernel_eases() {
  std::vector<Ease> eases = named_eases();
  eases.insert(eases.end(), {ease::linear, ease::cubic_bezier(0.25f, 0.1f, 0.25f, 1),
                             ease::cubic_bezier(0.7f, -0.5f, 0.3f, 1.5f), ease::cubic_bezier(1, 0, 0, 1),
                             ease::cubic_bezier(0, 1, 1, 0), ease::steps(3, Jump::start)});
  return eases;
}

void randomize(Dice& dice, float& value) { value = dice.one_in(8) ? 0 : dice.real(-1000, 1000); }
void randomize(Dice& dice, Vec2& v) { v = {dice.real(-9, 9), dice.real(0, 4000)}; }
void randomize(Dice& dice, Vec3& v) { v = {dice.real(-9, 9), 1, dice.real(0, 4000)}; }
void randomize(Dice& dice, Vec4& v) { v = {dice.real(-9, 9), dice.real(0, 1), -0.f, dice.real(0, 4000)}; }
void randomize(Dice& dice, Color& c) {
  c = {dice.real(0, dice.one_in(5) ? 4 : 1), dice.real(0, 1), dice.one_in(4) ? 0 : dice.real(0, 1),
       dice.one_in(2) ? static_cast<float>(dice.roll(0, 1)) : dice.real(0, 1)};
}
// Some lie on the edges of the ranges that a mix keeps to.
void randomize(Dice& dice, Angle& angle) {
  constexpr std::array edges{0.f, 0.01f, 180.f, -180.f, 179.99f, 359.995f};
  angle = degrees(dice.one_in(3) ? dice.pick(edges)
                                 : dice.real(dice.one_in(2) ? 0 : -180, dice.one_in(4) ? 900 : 180));
}
void randomize(Dice& dice, Quat& q) {
  q = {dice.real(-1, 1), dice.real(-1, 1), dice.real(-1, 1), dice.real(1, 2) * (dice.one_in(2) ? -1.f : 1.f)};
  if (dice.one_in(3)) q = turn(dice.real(0, 1));
  const auto length = static_cast<float>(length_of(q));
  q = {q.x / length, q.y / length, q.z / length, q.w / length};
}

void randomize(Dice& dice, double& value) { value = dice.one_in(8) ? 0 : dice.real(-1000, 1000) * (1e6 / 7); }
// Many lie near zero, near an end of their range, or where a float stops holding every integer.
template <std::integral T>
void randomize(Dice& dice, T& value) {
  using Limits = std::numeric_limits<T>;
  constexpr std::array edges{T{0}, Limits::min(), Limits::max(), static_cast<T>(Limits::max() / 2),
                             static_cast<T>(Limits::max() / 128)};
  const auto near = static_cast<std::uint64_t>(dice.pick(edges));
  value = static_cast<T>(
      near + static_cast<std::uint64_t>(dice.one_in(2) ? dice.roll(-5, 5) : dice.roll(0, 1 << 25)));
}

// Half of the times are round, so that updates land right on the ends of delays and cycles.
Time random_time(Dice& dice, Time most) {
  const Time time = dice.up_to(most);
  return dice.one_in(2) ? time : frame * (time.ticks() / frame.ticks());
}

Timing random_timing(Dice& dice, const Ease& ease) {
  Timing timing{frame + random_time(dice, 900ms), ease};
  if (dice.one_in(3)) timing.delay = random_time(dice, 400ms) - frame * 6;
  if (dice.one_in(2)) timing.cycles = dice.one_in(2) ? endless : Cycles{dice.roll(2, 5)};
  timing.repeat = static_cast<Repeat>(dice.roll(0, 2));
  if (dice.one_in(4)) timing.cycle_delay = random_time(dice, 200ms);
  if (dice.one_in(4)) timing.color_space = static_cast<ColorSpace>(dice.roll(0, 2));
  return timing;
}

// One animation, with a clock of the test's own.
struct Subject {
  Handle handle;
  Time total;
  Callback<bool(Time)> holds_value_at;
  double rate = 1;
  Time base{};   // elapsed when the rate was set
  Time since{};  // the time since then
  bool ended = false;

  // Past 147 days a double no longer holds every tick, so the plain rate does not go through one.
  Time elapsed() const { return std::clamp(base + (rate == 1 ? since : since * rate), Time{}, total); }
};

class Kernels : public testing::TestWithParam<Kernel> {
 protected:
  void SetUp() override { ASSERT_EQ(anim_.kernel(), GetParam()); }

  template <class T, class M>
  void add(const M& motion, bool through_setter) {
    const auto target = std::make_shared<T>();
    const Handle handle = through_setter ? anim_.play([target](T value) { *target = value; }, motion)
                                         : anim_.play(target.get(), motion);
    subjects_.push_back({handle, motion.total(),
                         [target, motion](Time time) { return same_bits(*target, motion.at(time)); }});
  }

  template <class T>
  void add_motions() {
    const auto ends = [&] {
      std::pair<T, T> pair;
      randomize(dice_, pair.first);
      randomize(dice_, pair.second);
      if (dice_.one_in(20)) pair.second = pair.first;
      return pair;
    };
    for (const Ease& ease : kernel_eases()) {
      // Enough to fill a vector and leave a remainder.
      for (int i = 0; i < 13; ++i) {
        const auto [from, to] = ends();
        add<T>(Tween<T>{from, to, random_timing(dice_, ease)}, i >= 10);
      }
    }
    for (int i = 0; i < 50; ++i) {
      const auto [from, to] = ends();
      // Below, at and above critical damping.
      const SpringSettings settings{100, i % 5 == 0 ? 20 : dice_.real(0, 60), 1, i % 7 == 0 ? 0 : 0.001f};
      const Velocity<T> velocity = Spring<T>{to, from}.velocity_at(i % 2 * 50ms);
      add<T>(Spring<T>{from, to, settings, velocity}, i >= 40);
    }
  }

  void change_a_rate() {
    constexpr std::array rates{0.5, 2.0, 0.37, 1.0 / 3, 1.0, 7.77, -1.0, -0.6};
    Subject& subject = dice_.pick(subjects_);
    const double rate = dice_.pick(rates);
    if (subject.ended || rate == subject.rate) return;
    subject.base = subject.elapsed();
    subject.since = {};
    subject.rate = rate;
    anim_.set_rate(subject.handle, subject.rate);
  }

  void update_and_compare(Time dt) {
    anim_.update(dt);
    for (Subject& subject : subjects_) {
      if (!subject.ended) subject.since += dt;
      const Time elapsed = subject.elapsed();
      subject.ended = elapsed == (subject.rate > 0 ? subject.total : Time{});
      if (subject.holds_value_at(elapsed) && anim_.alive(subject.handle) != subject.ended) continue;
      FAIL() << "animation " << &subject - subjects_.data() << " at " << elapsed.ticks() << " of "
             << subject.total.ticks() << " ticks, rate " << subject.rate;
    }
  }

  template <class T>
  void check() {
    constexpr std::array<Time, 3> leaps{7s, 1h, 24h * 400};
    for (const Time leap : leaps) {
      add_motions<T>();
      for (int i = 0; i < 40; ++i) {
        for (int changes = 0; changes < 5; ++changes) change_a_rate();
        ASSERT_NO_FATAL_FAILURE(update_and_compare(random_time(dice_, 50ms)));
      }
      ASSERT_NO_FATAL_FAILURE(update_and_compare(leap));
      std::erase_if(subjects_, [](const Subject& subject) { return subject.ended; });
    }
  }

 private:
  Dice dice_{1};
  std::vector<Subject> subjects_;
  Animator anim_{
      {.on_error = [](const Error& error) { ADD_FAILURE() << error.message; }, .kernel = GetParam()}};
};

TEST_P(Kernels, GiveTheBitsOfAtForFloat) { check<float>(); }
TEST_P(Kernels, GiveTheBitsOfAtForVec2) { check<Vec2>(); }
TEST_P(Kernels, GiveTheBitsOfAtForVec3) { check<Vec3>(); }
TEST_P(Kernels, GiveTheBitsOfAtForVec4) { check<Vec4>(); }
TEST_P(Kernels, GiveTheBitsOfAtForColor) { check<Color>(); }
TEST_P(Kernels, GiveTheBitsOfAtForAngle) { check<Angle>(); }
TEST_P(Kernels, GiveTheBitsOfAtForQuat) { check<Quat>(); }
TEST_P(Kernels, GiveTheBitsOfAtForDouble) { check<double>(); }
TEST_P(Kernels, GiveTheBitsOfAtForInt32) { check<std::int32_t>(); }

// Some of the weights are exact halves and eighths, and some overshoot.
template <class T>
void check_extreme_ends(Kernel kernel, std::initializer_list<T> extremes) {
  Animator anim{{.kernel = kernel}};
  std::deque<std::pair<Tween<T>, T>> tweens;
  for (const T from : extremes) {
    for (const T to : extremes) {
      for (const Ease& ease : {ease::linear, ease::out_expo, ease::in_out_back}) {
        auto& [tween, value] = tweens.emplace_back(Tween<T>{from, to, {1s, ease}}, 0);
        anim.play(&value, tween);
      }
    }
  }
  Time now;
  for (const Time next :
       std::initializer_list<Time>{0s, tick, 100ms, 125ms, 500ms, 750ms, 900ms, 1s - tick, 1s}) {
    anim.update(next - now);
    now = next;
    for (const auto& [tween, value] : tweens) {
      ASSERT_TRUE(same_bits(value, tween.at(now)))
          << +value << " from " << +tween.from() << " to " << +tween.to() << " at " << now.seconds();
    }
  }
}

template <class... Integers>
void check_extreme_integers(Kernel kernel) {
  const auto check = [kernel]<class T>(T) {
    constexpr T top = std::numeric_limits<T>::max();
    constexpr T bottom = std::numeric_limits<T>::min();
    const auto cut = [](std::int64_t number) { return static_cast<T>(number); };
    check_extreme_ends<T>(kernel, {bottom, cut(bottom + 1), cut(-5), cut(-1), 0, 1, 4, 101, cut(0xffffff),
                                   cut(0x1000001), top / 2, top - 1, top});
  };
  (check(Integers{}), ...);
}

TEST_P(Kernels, AgreeWithAtOnExtremeEnds) {
  check_extreme_ends<float>(GetParam(), {0.f, -0.f, 1e-45f, 1e-38f, 0.1f, 16'777'216.f, 3e38f, -3e38f});
  check_extreme_ends<double>(GetParam(), {0., -0., 5e-324, 1e-308, 0.1, 1e17, 1.7e308, -1.7e308});
  check_extreme_integers<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
                         std::int64_t>(GetParam());
}

// A few new rows wait to be converted together. Meanwhile their table grows, loses rows and is saved.
TEST_P(Kernels, ConvertNewColoursWhateverHappensBeforeTheirFirstSweep) {
  for (std::size_t count = 1; count < 40; ++count) {
    Animator anim{{.kernel = GetParam()}};
    Dice dice{count};
    std::vector<Color> colors(count);
    std::vector<Tween<Color>> tweens;
    for (Color& color : colors) {
      Color end;
      randomize(dice, color);
      randomize(dice, end);
      anim.play(&color, tweens.emplace_back(color, end, Timing{1s}));
    }
    const std::size_t cancelled = count * 2 / 3;
    for (std::size_t i = 0; i < cancelled; ++i) anim.cancel_target(&colors[i]);
    Snapshot snapshot;
    ASSERT_TRUE(anim.save(snapshot));
    for (const Time time : {300ms, 600ms}) {
      ASSERT_TRUE(anim.restore(snapshot));
      anim.update(time);
      for (std::size_t i = cancelled; i < count; ++i)
        ASSERT_TRUE(same_bits(colors[i], tweens[i].at(time))) << i << " of " << count;
    }
  }
}

TEST_P(Kernels, LeaveTheTargetsOfAFewCancelledTweensAlone) {
  Animator anim{{.kernel = GetParam()}};
  std::array<float, 100> floats{};
  std::array<Vec3, 100> places{};
  for (std::size_t i = 0; i < floats.size(); ++i) {
    anim.to(&floats[i], 8, {1s, ease::linear});
    anim.to(&places[i], {8, 8, 8}, {1s, ease::linear});
  }
  anim.update(250ms);
  for (const std::size_t i : {0U, 41U, 99U}) {
    anim.cancel_target(&floats[i]);
    anim.cancel_target(&places[i]);
  }
  anim.update(250ms);
  for (std::size_t i = 0; i < floats.size(); ++i) {
    const float expected = i == 0 || i == 41 || i == 99 ? 2 : 4;
    EXPECT_EQ(floats[i], expected) << i;
    EXPECT_EQ(places[i].z, expected) << i;
  }
}

TEST_P(Kernels, WriteNothingBesideTheirTargets) {
  Animator anim{{.kernel = GetParam()}};
  struct Guarded {
    Vec3 three;
    float after_three = 7;
    Vec2 two;
    float after_two = 7;
  };
  std::vector<Guarded> items(21);
  for (Guarded& item : items) {
    anim.to(&item.three, {2, 4, 6}, {1s});
    anim.to(&item.two, {2, 4}, {1s});
  }
  anim.update(500ms);
  for (const Guarded& item : items) EXPECT_TRUE(same_bits(item, Guarded{{1, 2, 3}, 7, {1, 2}, 7}));
}

TEST_P(Kernels, KeepToTheirOwnFloatsOfAnArrayThatIsStartedInOrder) {
  Animator animator{{.kernel = GetParam()}};
  std::vector<float> values(403, -1);
  std::vector<Handle> handles;
  // The first and the last are left out.
  for (std::size_t i = 1; i + 1 < values.size(); ++i) {
    handles.push_back(animator.from_to(&values[i], 0, static_cast<float>(4 * i), {4s}));
  }
  float vast[] = {-3e38f, -3e38f, -3e38f, -3e38f, -3e38f, -3e38f, -3e38f, -3e38f};
  Handle last;
  for (float& value : vast) last = animator.to(&value, 0, {4s, ease::in_quad});
  animator.retarget(last, 3e38f);

  animator.update(1s);
  animator.cancel(handles[130]);
  animator.pause(handles[260]);
  animator.cancel(handles[399]);
  animator.update(1s);
  for (std::size_t i = 1; i + 1 < values.size(); ++i) {
    const bool stopped = i == 131 || i == 261 || i == 400;
    EXPECT_EQ(values[i], static_cast<float>(stopped ? i : 2 * i)) << i;
  }
  EXPECT_EQ(values.front(), -1);
  EXPECT_EQ(values.back(), -1);
  EXPECT_FLOAT_EQ(vast[7], -1.5e38f);
}

TEST_P(Kernels, CallSettersOfMixedTypesInOrderButNotOneJustCancelled) {
  Animator animator{{.kernel = GetParam()}};
  struct Record {
    Animator* animator;
    std::vector<int> called{};
    Handle victim{};
  } record{&animator};
  const auto start = [&](int id) {
    const auto note = [&record, id](float) { record.called.push_back(id); };
    const auto cancel = [&record, id](float value) {
      if (value > 0) record.animator->cancel(record.victim);
      record.called.push_back(-id);
    };
    return id % 5 == 1 || id % 5 == 2 ? animator.from_to(cancel, 0, 1, {1s})
                                      : animator.from_to(note, 0, 1, {1s});
  };
  for (int id = 0; id < 11; ++id) {
    const Handle handle = start(id);
    if (id == 2) record.victim = handle;
  }
  record.called.clear();
  animator.update(100ms);
  EXPECT_EQ(record.called, (std::vector{0, -1, 3, 4, 5, -6, -7, 8, 9, 10}));
}

std::vector<Kernel> supported_kernels() {
  std::vector<Kernel> kernels{Kernel::scalar, Kernel::sse2, Kernel::avx2, Kernel::neon};
  std::erase_if(kernels, [](Kernel kernel) { return !kernel_supported(kernel); });
  return kernels;
}

std::string kernel_name(const testing::TestParamInfo<Kernel>& kernel) {
  constexpr std::array names{"automatic", "scalar", "sse2", "avx2", "neon"};
  return names.at(static_cast<std::size_t>(kernel.param));
}

INSTANTIATE_TEST_SUITE_P(Supported, Kernels, testing::ValuesIn(supported_kernels()), kernel_name);

TEST(DefaultKernel, IsTheWidestThatIsSupported) {
  EXPECT_EQ(Animator{}.kernel(), supported_kernels().back());
}

}  // namespace
}  // namespace twixt::test
