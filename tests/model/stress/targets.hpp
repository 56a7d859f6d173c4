#pragma once

// What the stress test animates.

#include <twixt/twixt.hpp>

#include <string>
#include <type_traits>
#include <vector>

namespace twixt::stress {

/// It owns memory, so that a sanitizer sees a copy that is lost or used too late.
struct Sprite {
  Vec2 place{};
  std::string label = "a text that is too long to be stored in place";
};

struct Thing {
  float x = 0;
  Vec2 place;
  int count = 0;
  Quat turn;
  // These are reached through accessors. The finder of the last two gives null while it is hidden.
  float volume = 0;
  Vec2 gem;
  Sprite sprite;
  bool is_hidden = false;
};

/// A target's number is its Part, plus part_count for each Thing before its own.
enum class Part { x, place, count, turn, volume, gem, sprite, place_x };
inline constexpr int part_count = 8;
inline constexpr int thing_count = 2;
inline constexpr int target_count = thing_count * part_count;

constexpr Part part_of(int target) { return static_cast<Part>(target % part_count); }
constexpr std::size_t thing_of(int target) { return static_cast<std::size_t>(target / part_count); }

using Numbers = std::vector<double>;

inline Numbers numbers_of(double number) { return {number}; }
inline Numbers numbers_of(Vec2 v) { return {v.x, v.y}; }
/// The velocity of a Quat.
template <int size>
Numbers numbers_of(const Coordinates<size>& parts) {
  return {std::begin(parts.values), std::end(parts.values)};
}
inline Numbers numbers_of(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline Numbers numbers_of(const Sprite& sprite) { return numbers_of(sprite.place); }

/// One of a few values, so that ends are often equal.
template <class T>
T value_for(int number) {
  const float real = static_cast<float>(number) * 10.1f;
  if constexpr (std::is_same_v<T, Quat>) {
    return number == 0 ? Quat{} : number > 0 ? Quat{0, 0.6f, 0, 0.8f} : Quat{0.8f, 0, 0, 0.6f};
  } else if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(real);
  } else {
    return T{Vec2{real, real * real / 8}};
  }
}

}  // namespace twixt::stress

template <>
struct twixt::Traits<twixt::stress::Sprite> : twixt::Fields<&twixt::stress::Sprite::place> {};
