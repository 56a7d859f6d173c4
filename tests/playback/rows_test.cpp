// Every type and motion that has rows gives the bits that it gives without them.

#include <deque>
#include <memory>

#include "playback/stage.hpp"

namespace twixt::test {

struct BackwardsRotation {
  float w = 1, x = 0, y = 0, z = 0;
};

// Every kind of part, out of order, and with a member that is not listed.
struct Puppet {
  Vec3 place;
  float alpha = 0;
  BackwardsRotation facing;
  Angle heading;
  std::int16_t frame = 0;
  std::uint8_t unlisted = 0;
  std::uint8_t level = 0;
  Color tint;
  float glow = 0;
};

}  // namespace twixt::test

template <>
struct twixt::Traits<twixt::test::BackwardsRotation>
    : twixt::RotationFields<&test::BackwardsRotation::x, &test::BackwardsRotation::y,
                            &test::BackwardsRotation::z, &test::BackwardsRotation::w> {};
template <>
struct twixt::Traits<twixt::test::Puppet>
    : twixt::Fields<&test::Puppet::level, &test::Puppet::place, &test::Puppet::alpha, &test::Puppet::facing,
                    &test::Puppet::heading, &test::Puppet::frame> {};

namespace twixt::test {
namespace {

template <class T>
T any_value(Dice& dice) {
  if constexpr (std::is_integral_v<T>) {
    const int shift = dice.roll(0, 8 * sizeof(T) - 1);
    return static_cast<T>(static_cast<std::uint64_t>(dice.roll(-999, 999)) << shift);
  } else if constexpr (std::is_floating_point_v<T>) {
    return dice.real(-99, 99);
  } else if constexpr (std::is_same_v<T, Angle>) {
    return degrees(dice.one_in(2) ? dice.real(0, 359) : dice.real(-200, 400));
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return {dice.real(-9, 9), -0.f, dice.real(0, 400)};
  } else if constexpr (std::is_same_v<T, Color>) {
    return {dice.real(0, 1), dice.real(0, 1), dice.real(0, 1), dice.real(0, 1)};
  } else {
    const Quat q = turn(dice.real(0, 300));
    return {any_value<Vec3>(dice),
            dice.real(0, 1),
            {q.w, q.z, q.x, q.y},
            any_value<Angle>(dice),
            any_value<std::int16_t>(dice),
            any_value<std::uint8_t>(dice),
            any_value<std::uint8_t>(dice),
            any_value<Color>(dice),
            dice.real(0, 1)};
  }
}

// Seeking to where an animation is writes its value the slow way, which must change no bit.
template <class T>
class Rows : public Stage {
 protected:
  void run_and_compare(const Callback<void(Handle)>& meddle) {
    for (int i = 0; i < 60; ++i) {
      anim.update(chance.one_in(20) ? Time{3s} : chance.up_to(40ms));
      for (std::size_t k = 0; k < handles.size(); ++k) {
        const T swept = values[k];
        if (anim.alive(handles[k])) anim.seek(handles[k], *anim.elapsed(handles[k]));
        ASSERT_TRUE(same_bits(swept, values[k])) << "animation " << k << " in frame " << i;
        if (chance.one_in(25)) meddle(handles[k]);
      }
    }
  }

  Dice chance{1};
  std::deque<T> values;
  std::vector<Handle> handles;
};

using RowTypes =
    testing::Types<float, double, std::int8_t, std::uint16_t, int, std::uint64_t, Angle, Vec3, Color, Puppet>;
TYPED_TEST_SUITE(Rows, RowTypes, );

TYPED_TEST(Rows, OfTweensMatchUnderRatesAndRetargets) {
  using T = TypeParam;
  Dice& dice = this->chance;
  static_assert(sizeof(Puppet) == 64, "it has no padding");
  std::vector<Ease> eases = named_eases();
  eases.insert(eases.end(), {ease::linear, ease::cubic_bezier(0.3f, 0, 0.2f, 1),
                             ease::cubic_bezier(0.7f, -0.5f, 0.3f, 1.5f), ease::steps(3),
                             ease::back(Side::out, 3), *ease::parse("linear(0, 0.9, 1)")});
  for (std::size_t i = 0; i < 3 * eases.size(); ++i) {
    const Timing timing{.duration = 200ms + dice.up_to(1s),
                        .ease = eases[i % eases.size()],
                        .cycles = dice.one_in(2) ? endless : Cycles{1},
                        .repeat = static_cast<Repeat>(dice.roll(0, 2)),
                        .cycle_delay = dice.one_in(3) ? 100ms : 0ms};
    T* const target = &this->values.emplace_back(any_value<T>(dice));
    this->handles.push_back(dice.one_in(4) ? this->anim.by(target, any_value<T>(dice), timing)
                                           : this->anim.to(target, any_value<T>(dice), timing));
  }
  this->run_and_compare([&](Handle h) {
    dice.one_in(3) ? this->anim.set_rate(h, dice.real(-1, 2)) : this->anim.retarget(h, any_value<T>(dice));
  });
}

TYPED_TEST(Rows, OfTracksMatchAloneAndInTimelines) {
  using T = TypeParam;
  Dice& dice = this->chance;
  for (int i = 0; i < 36; ++i) {
    std::vector<Key<T>> keys;
    for (int count = dice.roll(1, 40); count > 0; --count)
      keys.push_back(
          {10ms * dice.roll(0, 90), any_value<T>(dice), dice.one_in(5) ? ease::in_quad : ease::linear});
    const Track<T> track = *Track<T>::make(keys, {static_cast<Interpolation>(i % 2), static_cast<Wrap>(i % 3),
                                                  dice.one_in(2) ? 10ms * dice.roll(50, 120) : 0ms});
    T* const target = &this->values.emplace_back();
    this->handles.push_back(i < 18 ? this->anim.play(target, track)
                                   : this->anim.play(Timeline{}.wait(30ms).play(target, track)));
  }
  this->run_and_compare([&](Handle h) { this->anim.set_rate(h, dice.real(-1, 3)); });
}

}  // namespace
}  // namespace twixt::test
