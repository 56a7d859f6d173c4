#pragma once

// What a motion becomes when it is played as an offset.

#include <twixt/detail/binding.hpp>
#include <twixt/shake.hpp>

namespace twixt::detail {

template <class T>
using OffsetValue = std::conditional_t<std::is_integral_v<T>, double, T>;

template <class T>
bool is_zero_amount(const T& amount) {
  return Kind<T>::equal(amount, Kind<T>::zero(amount));
}

template <class T, class Amount = OffsetValue<T>>
inline constexpr OffsetOps offset_ops{
    [](void* erased, const void* offset) {
      T& value = Erased<T>::out(erased);
      const Amount& amount = Erased<Amount>::in(offset);
      if constexpr (std::is_integral_v<T>) {
        value = Kind<T>::offset(value, &amount);
      } else if (!is_zero_amount(amount)) {
        value = Kind<T>::add(value, amount);
      }
    },
    [](void* offset) { Erased<Amount>::out(offset) = Kind<Amount>::zero(Erased<Amount>::in(offset)); },
    [](const void* offset) { return is_zero_amount(Erased<Amount>::in(offset)); },
    [](void* base, const void* now, const void* last) {
      Erased<T>::out(base) = Kind<T>::adopt(Erased<T>::in(base), Erased<T>::in(now), Erased<T>::in(last));
    },
    Kind<Amount>::linear || !HasCoordinates<T>};

template <class Target>
Binding offset_binding(const Target& target) {
  using T = ValueOf<Target>;
  static_assert(
      HasCoordinates<T> || std::is_trivially_copyable_v<T> || requires(const T& a) { a == a; },
      "twixt: an offset needs == on this type, to tell when you have written the target");
  Binding binding = binding_of(target);
  binding.offset = &offset_ops<T>;
  return binding;
}

// A Shake rests on T{}, which need not add nothing: a Color's alpha is 1.
template <class T>
struct ShakeOffset {
  Shake<T> shake;

  T at(Time time) const {
    const T value = shake.at(time);
    if constexpr (Kind<T>::linear) {
      return Kind<T>::equal(value, T{}) ? Kind<T>::zero(value) : value;
    } else {
      return Kind<T>::repeat(Kind<T>::zero(value), T{}, value, 1);
    }
  }
  Time total() const { return shake.total(); }
  Result<void> validate() const { return shake.validate(); }
};

// The library's own motions of an integer are played unrounded.
template <class T, class M>
decltype(auto) as_offset(const M& motion) {
  using Amount = OffsetValue<T>;
  if constexpr (std::is_same_v<M, Shake<T>>) {
    ShakeOffset<Amount> offset{Shake<Amount>(static_cast<Amount>(motion.amplitude()), motion.settings())};
    Access::swing(offset.shake) = Access::swing(motion);
    return offset;
  } else if constexpr (std::is_integral_v<T> && std::is_same_v<M, Tween<T>>) {
    return Tween<double>(static_cast<double>(motion.from()), static_cast<double>(motion.to()),
                         motion.timing());
  } else if constexpr (std::is_integral_v<T> && std::is_same_v<M, Spring<T>>) {
    return Spring<double>(static_cast<double>(motion.from()), static_cast<double>(motion.to()),
                          motion.settings(), Access::velocity(motion).values[0]);
  } else {
    return motion;
  }
}

}  // namespace twixt::detail
