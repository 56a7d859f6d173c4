// AddressSanitizer must see into the Animator's own pools. Without it there is nothing to test.

#include "playback/memory/poison.hpp"

#if defined(TWIXT_POISON)

#include "playback/engine/engine.hpp"
#include "playback/stage.hpp"

namespace twixt::test {
namespace {

class PoisonDeathTest : public Stage {
 protected:
  const detail::Engine& engine() const { return detail::Access::engine(anim); }
  const detail::Record& record_of(Handle handle) const { return *engine().records.find(handle); }
  static bool is_poisoned(const void* address) { return __asan_address_is_poisoned(address) != 0; }
};

TEST_F(PoisonDeathTest, AUseOfAFreedRecordIsCaught) {
  const Handle handle = anim.to(&x, 1, 1s);
  const volatile detail::Ticks& duration = record_of(handle).duration;
  anim.cancel(handle);
  EXPECT_FALSE(anim.alive(handle));
  EXPECT_DEATH(y = static_cast<float>(duration), "use-after-poison");
}

TEST_F(PoisonDeathTest, AllThatAnAnimationHeldIsPoisonedOnceItIsFree) {
  const Handle handle = anim.offset(&x, Tween<float>{0, 1, {1s}}, {.name = "a name"});
  const detail::Record& record = record_of(handle);
  const std::array<const void*, 9> held{&record.target,
                                        &record.row,
                                        &record.first_callback,
                                        &engine().records.before_of(record.index),
                                        record.options,
                                        record.offset(),
                                        record.offset()->proxy,
                                        anim.inspect(handle)->name.data(),
                                        engine().tables.row_of(record).cell(0, 0)};
  const auto poisoned = [&] { return std::ranges::count_if(held, is_poisoned); };
  Snapshot playing;
  ASSERT_TRUE(anim.save(playing));
  EXPECT_EQ(poisoned(), 0);

  anim.update(2s);
  EXPECT_EQ(poisoned(), 9);
  Snapshot ended;
  ASSERT_TRUE(anim.save(ended));
  EXPECT_EQ(poisoned(), 9);

  ASSERT_TRUE(anim.restore(playing));
  EXPECT_EQ(poisoned(), 0);
  ASSERT_TRUE(anim.restore(ended));
  EXPECT_EQ(poisoned(), 9);
}

TEST_F(PoisonDeathTest, SoIsWhatOnlyALaterStateHadUsed) {
  Snapshot empty;
  ASSERT_TRUE(anim.save(empty));
  const detail::Record& record = record_of(anim.to(&x, 1, 1s, {.keep = true}));
  const void* const options = record.options;
  EXPECT_TRUE(is_poisoned(&record + 1));
  ASSERT_TRUE(anim.restore(empty));
  EXPECT_TRUE(is_poisoned(&record.flags));
  EXPECT_TRUE(is_poisoned(options));
}

}  // namespace
}  // namespace twixt::test

#endif
