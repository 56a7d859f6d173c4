#include <chrono>
#include <random>
#include <type_traits>

#include "support/values.hpp"

namespace twixt::test {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t ticks_in_a_second = 705'600'000;

static_assert(!std::is_constructible_v<Time, int> && !std::is_constructible_v<Time, double>);
static_assert(std::is_trivially_copyable_v<Time> && sizeof(Time) == 8);
static_assert(seconds(0.3) == 300ms && frames(3, 144) * 48 == 1s && Time{1s} * 0.5 == 500ms);

TEST(Time, ConvertsFromAnyDuration) {
  EXPECT_EQ(Time{300ms}.ticks(), 211'680'000);
  EXPECT_EQ(Time{24h}.ticks(), 86'400 * ticks_in_a_second);
  EXPECT_EQ(Time{1.5s}.ticks(), 1'058'400'000);
  EXPECT_EQ(Time{std::chrono::duration<float>{-0.25f}}.ticks(), -176'400'000);
  EXPECT_EQ((Time{std::chrono::duration<unsigned, std::ratio<1, 60>>{1}}.ticks()), 11'760'000);
}

TEST(Time, RoundsToTheNearestTick) {
  EXPECT_EQ(Time{1us}.ticks(), 706);  // 705.6
  EXPECT_EQ(Time{-1us}.ticks(), -706);
  EXPECT_EQ(Time{2ns}.ticks(), 1);  // 1.4112
  EXPECT_EQ(seconds(1e-6).ticks(), 706);
  EXPECT_EQ(frames(1, 11).ticks(), 64'145'455);  // 64,145,454.55
  EXPECT_EQ(Time{std::chrono::nanoseconds{24h * 365 * 200}}, 24h * 365 * 200);
}

TEST(Time, FramesAtCommonRatesAddUpToAnExactSecond) {
  for (const int rate : {24, 25, 30, 50, 60, 90, 120, 144, 240, 1000}) {
    EXPECT_EQ((frames(1, rate) * rate).ticks(), ticks_in_a_second) << rate;
    EXPECT_EQ(seconds(1.0 / rate), frames(1, rate)) << rate;
  }
}

TEST(Time, AddsSubtractsScalesAndCompares) {
  const Time a = 300ms;
  EXPECT_EQ(a + 200ms, 500ms);
  EXPECT_EQ(a - 1s, -700ms);
  EXPECT_EQ(a * 3, 900ms);
  EXPECT_EQ(0.5 * a, 150ms);
  EXPECT_EQ(a / 4, 75ms);
  EXPECT_LT(a, 301ms);
  EXPECT_EQ(a.seconds(), 0.3);
}

TEST(Time, SaturatesAtEndless) {
  const Time vast = Time::from_ticks(INT64_MAX - 5);
  EXPECT_EQ(vast + 1s, Time::endless());
  EXPECT_EQ(-vast - 1s, -Time::endless());
  EXPECT_EQ(vast * 2, Time::endless());
  EXPECT_EQ(vast * -2.0, -Time::endless());
  EXPECT_EQ(Time{1s} * UINT64_MAX, Time::endless());
  EXPECT_EQ(Time{std::chrono::hours::max()}, Time::endless());
  EXPECT_EQ(Time{std::chrono::hours::min()}, -Time::endless());
  EXPECT_EQ(seconds(1e300), Time::endless());
  EXPECT_EQ(seconds(infinity), Time::endless());
}

TEST(Time, LongTimesScaleToTheNearestTick) {
  constexpr std::int64_t ticks = 9'000'000'000'000'000'003;
  constexpr Time vast = Time::from_ticks(ticks);
  static_assert(vast * 1.0 == vast && (vast * 0.5).ticks() == ticks / 2 + 1);
  EXPECT_EQ(vast * 1.0, vast);
  EXPECT_EQ(vast / 1, vast);
  EXPECT_EQ(vast / -1.f, -vast);
  EXPECT_EQ((vast * 0.5).ticks(), 4'500'000'000'000'000'002);  // a tie, to even
  EXPECT_EQ((vast * -0.75).ticks(), -6'750'000'000'000'000'002);
  EXPECT_EQ((vast / 3).ticks(), 3'000'000'000'000'000'001);
  EXPECT_EQ((vast / 7.0).ticks(), 1'285'714'285'714'285'715);
  EXPECT_EQ((vast * 0.1).ticks(), 900'000'000'000'000'050);  // the double is 0.1000000000000000055511
  EXPECT_EQ(vast * 1.03, Time::endless());
  EXPECT_EQ((Time::from_ticks(INT64_MAX - 1) * 1.0).ticks(), INT64_MAX - 1);
  EXPECT_EQ(seconds(10'000'000'001.0), Time{10'000'000'001s});
  EXPECT_EQ(frames(600'000'000'001, 60), Time{10'000'000'000s} + frames(1, 60));
}

#ifdef __SIZEOF_INT128__
TEST(Time, AnyLongTimeByAFractionIsWithinHalfATick) {
  __extension__ using Wide = __int128;
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const auto ticks = static_cast<std::int64_t>(random() >> (2 + random() % 10));
    const auto parts = static_cast<std::int64_t>(random() >> 11 | 1ULL << 52);
    const Wide one = Wide{1} << 53;
    const double fraction = std::ldexp(static_cast<double>(parts), -53);
    if (ticks < std::int64_t{1} << 52) continue;
    const Wide product = (Time::from_ticks(ticks) * fraction).ticks() * one - Wide{ticks} * parts;
    const Wide quotient = Wide{(Time::from_ticks(ticks) / fraction).ticks()} * parts - ticks * one;
    ASSERT_TRUE(2 * std::max(product, -product) <= one) << ticks << " * " << parts;
    ASSERT_TRUE(2 * std::max(quotient, -quotient) <= parts) << ticks << " / " << parts;
  }
}
#endif

TEST(Time, EndlessStaysEndless) {
  EXPECT_EQ(Time::endless() - 1h, Time::endless());
  EXPECT_EQ(Time::endless() * 0.5, Time::endless());
  EXPECT_EQ(Time::endless().seconds(), infinity);
}

TEST(Time, NotANumberIsNotValidAndSpreads) {
  const Time bad = seconds(not_a_number);
  for (const Time time : {bad, bad + 1s, 1s - bad, bad * 0, -bad, bad / 2, Time{1s} * not_a_number,
                          frames(1, 0), frames(1, -60), Time::endless() - seconds(1e300)}) {
    EXPECT_FALSE(time.valid());
  }
  EXPECT_TRUE(std::isnan(bad.seconds()));
  EXPECT_TRUE(Time::endless().valid());
}

}  // namespace
}  // namespace twixt::test
