#pragma once

// A lane type that is two vectors side by side. A long chain of arithmetic that ends in a branch, as a
// solver's does, then keeps the CPU busy with the second vector while the first one waits.

#include "lanes/scalar.hpp"

namespace twixt::detail {

namespace {

template <class V>
struct Twice {
  V first;
  V second;

  Twice() = default;
  TWIXT_INLINE Twice(V a, V b) : first(a), second(b) {}
  TWIXT_INLINE Twice(float all)
    requires std::is_convertible_v<float, V>
      : first(all), second(all) {}

  // As friends, these take a plain number for either operand.
#define TWIXT_TWICE_OPERATOR(op)                                                                  \
  TWIXT_INLINE friend auto operator op(const Twice& a, const Twice& b) {                          \
    return detail::Twice<decltype(a.first op b.first)>(a.first op b.first, a.second op b.second); \
  }
  TWIXT_TWICE_OPERATOR(+)
  TWIXT_TWICE_OPERATOR(-)
  TWIXT_TWICE_OPERATOR(*)
  TWIXT_TWICE_OPERATOR(/)
  TWIXT_TWICE_OPERATOR(<)
  TWIXT_TWICE_OPERATOR(<=)
  TWIXT_TWICE_OPERATOR(>)
  TWIXT_TWICE_OPERATOR(>=)
  TWIXT_TWICE_OPERATOR(==)
  TWIXT_TWICE_OPERATOR(&)
  TWIXT_TWICE_OPERATOR(|)
#undef TWIXT_TWICE_OPERATOR
};

template <class V, class Mask>
TWIXT_INLINE Twice<V> select(const Twice<Mask>& mask, const Twice<V>& a, const Twice<V>& b) {
  return {select(mask.first, a.first, b.first), select(mask.second, a.second, b.second)};
}
template <class Mask>
TWIXT_INLINE bool all_set(const Twice<Mask>& mask) {
  return all_set(mask.first & mask.second);
}
template <class V>
TWIXT_INLINE Twice<V> at_least(const Twice<V>& x, float limit) {
  return {at_least(x.first, limit), at_least(x.second, limit)};
}
template <class V>
TWIXT_INLINE Twice<V> at_most(const Twice<V>& x, float limit) {
  return {at_most(x.first, limit), at_most(x.second, limit)};
}
template <class V>
TWIXT_INLINE Twice<V> absolute(const Twice<V>& x) {
  return {absolute(x.first), absolute(x.second)};
}

}  // namespace

}  // namespace twixt::detail
