#pragma once

// The types that the targets have, behind one kind of value, so that the model is written once.

#include <twixt/twixt.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace twixt::model {

enum class Type { real, vector, whole };

inline constexpr std::array target_types{Type::real, Type::real, Type::vector, Type::vector, Type::whole};
/// The second float and the second vector are reached through accessors.
constexpr bool has_accessor(std::size_t target) { return target % 2 == 1; }

/// A `float`, a Vec2 or an `int`, or the velocity of one, exactly.
struct Value {
  double x = 0, y = 0;

  bool operator==(const Value&) const = default;
};

/// Calls `visit(T{})` for the C++ type.
template <class Visit>
auto with_type(Type type, Visit visit) {
  return type == Type::real ? visit(float{}) : type == Type::vector ? visit(Vec2{}) : visit(int{});
}

template <class T>
T as(Value value) {
  if constexpr (std::is_same_v<T, Vec2>) {
    return {static_cast<float>(value.x), static_cast<float>(value.y)};
  } else {
    return static_cast<T>(value.x);
  }
}

inline Value value_of(double number) { return {number}; }
inline Value value_of(Vec2 vector) { return {vector.x, vector.y}; }

/// The value of that type for which an order's number stands.
Value value_for(Type type, float number);
Value sum(Type type, Value a, Value b);
/// `a`, moved that many times as far as from one to the other.
Value moved(Type type, Value a, Value from, Value to, int count);
Value mixed(Type type, Value a, Value b, float weight);

struct Sample {
  Value value{};
  Value velocity{};

  Sample scaled(double rate) const { return {value, {velocity.x * rate, velocity.y * rate}}; }
};

/// The keys of a track, in an order's numbers.
struct Keys {
  std::vector<Key<float>> keys{};
  TrackSettings settings{};
};

template <class T>
Track<T> track_of(Type type, const Keys& numbers) {
  std::vector<Key<T>> keys;
  keys.reserve(numbers.keys.size());
  for (const Key<float>& key : numbers.keys)
    keys.push_back({key.time, as<T>(value_for(type, key.value)), key.ease});
  return *Track<T>::make(keys, numbers.settings);
}

/// Thrown from one of an order's numbers, at a speed that the other gives. It is not for an `int`.
template <class T>
Fling<T> fling_of(Type type, float from, float speed, const SpringSettings& spring) {
  const auto value = [&](float number) { return as<T>(value_for(type, number)); };
  FlingSettings<T> settings{.decay = std::chrono::milliseconds{50}, .high = value(25), .spring = spring};
  if (speed < 0) settings.snap = value(8);
  return {value(from), value(speed) * 20.f, settings};
}

/// A motion of any of the types.
struct Curve {
  Value from{}, to{};
  Time total{};
  std::function<Sample(Time)> at{};
};

Curve tween_curve(Type type, Value from, Value to, const Timing& timing);
Curve spring_curve(Type type, Value from, Value to, const SpringSettings& settings, Value velocity);
Curve track_curve(Type type, const Keys& keys);
Curve fling_curve(Type type, float from, float speed, const SpringSettings& spring);

}  // namespace twixt::model
