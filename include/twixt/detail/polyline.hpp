#pragma once

// What playback reads of a Track of floats, apart from its keys: small points that cover a whole cycle.

#include <twixt/detail/key_times.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace twixt::detail {

struct Polyline {
  // How the value gets to the next point's.
  enum class Way : unsigned char { straight, held, eased };

  struct Point {
    std::int64_t time;
    std::uint64_t lasts;  // until the next point, or the end of the loop; 0 for one that is never in force
    double duration;      // until the next point, unless it is held
    float value[4];
    std::uint32_t key;
    Way way;
  };

  // The keys, whose type is a template's.
  struct Keys {
    const void* first_value;
    const Ease* first_ease;
    std::size_t stride;
    std::size_t count;
    unsigned floats;
  };

  // With no points, which is what a track of another type or with splines has.
  Polyline() = default;
  Polyline(const KeyTimes& times, const Keys& its_keys);

  // The point that is in force at a time within the cycle.
  const Point* find(std::int64_t time) const;
  const Ease& ease_of(const Point& point) const;

  std::vector<Point> points;  // the last only closes the one before it
  Keys keys{};
  std::int64_t length = 0;
  Wrap wrap = Wrap::clamp;
};

}  // namespace twixt::detail
