#pragma once

// A value as the numbers that a saved game holds of it.

#include <twixt/detail/access.hpp>
#include <twixt/detail/delta.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <vector>

namespace twixt::detail {

struct Access::Saving {
  static void solve(auto& spring) { spring.solve(); }
  static auto& value(auto& animated) { return animated.value_; }
  static auto& from(auto& animated) { return animated.from_; }
  static auto& target(auto& animated) { return animated.target_; }
  static auto& drift(auto& animated) { return animated.drift_; }
  static auto& course(auto& animated) { return animated.course_; }
  static auto& meter(auto& animated) { return animated.meter_; }
  static auto& axes(auto& animated) { return animated.axes_; }
  static auto& mode(auto& course) { return course.mode_; }
  static auto& elapsed(auto& course) { return course.elapsed_; }
  static auto& ease(auto& course) { return course.ease_; }
  static auto& span(auto& course) { return course.span_; }
  static auto& filled(auto& meter) { return meter.filled_; }
  static auto& has_window(auto& meter) { return meter.has_window_; }
  static void add_tween(auto& timeline, const auto&... arguments) { timeline.add_tween(arguments...); }
  static void add_motion(auto& timeline, const auto&... arguments) { timeline.add_motion(arguments...); }
};

namespace saving {

// The built-in types and those that are made of them.
template <class T>
concept Savable = HasCoordinates<T> && std::default_initializable<T>;

// The members of a type, in the order of its Fields. A vector is so many of Layout::float1.
using Parts = std::vector<Layout>;
// The bits of each number: four for a colour or a rotation, and one for any other part.
using Value = std::vector<std::uint64_t>;
// A Delta.
using Rates = std::vector<double>;

// A built-in kind that is one part.
template <class T, class ItsKind = Kind<T>>
struct Numbers {
  static void list(Parts& parts) { parts.push_back(ItsKind::layout()); }

  static void encode(const T& value, Value& out) {
    if constexpr (std::is_same_v<T, Color>) {
      for (const float& channel : {value.r, value.g, value.b, value.a}) Numbers<float>::encode(channel, out);
    } else if constexpr (std::is_same_v<T, Angle>) {
      Numbers<double>::encode(Access::degrees(value), out);
    } else if constexpr (std::is_integral_v<T>) {
      out.push_back(static_cast<std::uint64_t>(value));  // NOLINT(bugprone-signed-char-misuse)
    } else {
      out.push_back(std::bit_cast<Bits>(value));
    }
  }

  static void decode(T& value, const std::uint64_t*& next) {
    if constexpr (std::is_same_v<T, Color>) {
      for (float* channel : {&value.r, &value.g, &value.b, &value.a}) Numbers<float>::decode(*channel, next);
    } else if constexpr (std::is_same_v<T, Angle>) {
      Numbers<double>::decode(Access::degrees(value), next);
    } else if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(*next++);
    } else {
      value = std::bit_cast<T>(static_cast<Bits>(*next++));
    }
  }

 private:
  using Bits = std::conditional_t<sizeof(T) == sizeof(float), std::uint32_t, std::uint64_t>;
};

template <class T, class... Field>
struct Numbers<T, FieldsKind<T, Field...>> {
  static void list(Parts& parts) { (Numbers<FieldType<T, Field>>::list(parts), ...); }
  static void encode(const T& value, Value& out) {
    (Numbers<FieldType<T, Field>>::encode(Field::of(value), out), ...);
  }
  static void decode(T& value, const std::uint64_t*& next) {
    (Numbers<FieldType<T, Field>>::decode(Field::of(value), next), ...);
  }
};

template <class T, class X, class Y, class Z, class W>
struct Numbers<T, RotationKind<T, X, Y, Z, W>> {
  static void list(Parts& parts) { parts.push_back(Layout::quat); }
  static void encode(const T& value, Value& out) {
    const Quat turn = Kind<T>::quat(value);
    for (const float& part : {turn.x, turn.y, turn.z, turn.w}) Numbers<float>::encode(part, out);
  }
  static void decode(T& value, const std::uint64_t*& next) {
    Quat turn;
    for (float* part : {&turn.x, &turn.y, &turn.z, &turn.w}) Numbers<float>::decode(*part, next);
    value = Kind<T>::with(value, turn);
  }
};

template <class T>
Parts parts_of() {
  Parts parts;
  Numbers<T>::list(parts);
  return parts;
}

template <class T>
Value encoded(const T& value) {
  Value numbers;
  Numbers<T>::encode(value, numbers);
  return numbers;
}

// The numbers must be those of a T. `like` gives the members that its Fields leave out.
template <class T>
T decoded(const Value& numbers, T like) {
  const std::uint64_t* next = numbers.data();
  Numbers<T>::decode(like, next);
  return like;
}

template <int size>
Rates rates_of(const Coordinates<size>& delta) {
  return {std::begin(delta.values), std::end(delta.values)};
}

// There must be as many as a T has, or none for zero.
template <class T>
Delta<T> delta_of(const Rates& rates) {
  Delta<T> delta;
  std::copy(rates.begin(), rates.end(), delta.values);
  return delta;
}

}  // namespace saving
}  // namespace twixt::detail
