#pragma once

#include <array>
#include <bit>
#include <span>
#include <type_traits>
#include <vector>

#include "io/clip/clip_data.hpp"

// Between values or tangents and the numbers that a file has for them.
namespace twixt::io {

template <class T>
constexpr TrackType track_type = std::is_same_v<T, float>   ? TrackType::scalar
                                 : std::is_same_v<T, Vec2>  ? TrackType::vec2
                                 : std::is_same_v<T, Vec3>  ? TrackType::vec3
                                 : std::is_same_v<T, Vec4>  ? TrackType::vec4
                                 : std::is_same_v<T, Color> ? TrackType::color
                                 : std::is_same_v<T, Angle> ? TrackType::angle
                                 : std::is_same_v<T, Quat>  ? TrackType::quat
                                                            : TrackType::floats;

/// Calls `use.template operator()<T>()` with the T of a track's type: a float for `floats`.
template <class Use>
auto with_value_type(TrackType type, Use use) {
  switch (type) {
    case TrackType::vec2: return use.template operator()<Vec2>();
    case TrackType::vec3: return use.template operator()<Vec3>();
    case TrackType::vec4: return use.template operator()<Vec4>();
    case TrackType::color: return use.template operator()<Color>();
    case TrackType::angle: return use.template operator()<Angle>();
    case TrackType::quat: return use.template operator()<Quat>();
    default: return use.template operator()<float>();
  }
}

/// Of these a file has four coordinates. A colour's fifth is its HDR ceiling, which is left at rest.
template <class T>
constexpr bool is_rate = std::is_same_v<T, Velocity<Quat>> || std::is_same_v<T, Velocity<Color>>;

template <class T>
using Packed = std::array<float, sizeof(T) / sizeof(float)>;

template <class T>
void pack(const T& value, std::vector<float>& numbers) {
  if constexpr (std::is_same_v<T, Angle>) {
    numbers.push_back(value.degrees());
  } else if constexpr (is_rate<T>) {
    for (const double coordinate : std::span(value.values).first(4))
      numbers.push_back(static_cast<float>(coordinate));
  } else if constexpr (std::is_same_v<T, std::vector<float>>) {
    numbers.insert(numbers.end(), value.begin(), value.end());
  } else {
    for (const float component : std::bit_cast<Packed<T>>(value)) numbers.push_back(component);
  }
}

template <class T>
T unpack(std::span<const float> numbers) {
  if constexpr (std::is_same_v<T, Angle>) {
    return degrees(numbers[0]);
  } else if constexpr (is_rate<T>) {
    return {{numbers[0], numbers[1], numbers[2], numbers[3]}};
  } else {
    Packed<T> packed{};
    for (std::size_t i = 0; i < packed.size(); ++i) packed[i] = numbers[i];
    return std::bit_cast<T>(packed);
  }
}

/// A track's keys. `first` is the component at which a T starts, which is 0 but for `floats`.
template <class T>
std::vector<Key<T>> unpack_keys(const TrackData& track, std::size_t first) {
  std::vector<Key<T>> keys(track.keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = {track.keys[i].time, unpack<T>(track.part(track.values, i).subspan(first)),
               track.eases[track.keys[i].ease].ease};
  }
  return keys;
}

/// The same for a Hermite track.
template <class T>
std::vector<HermiteKey<T>> unpack_hermite_keys(const TrackData& track, std::size_t first) {
  std::vector<HermiteKey<T>> keys(track.keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto part = [&](const std::vector<float>& numbers) {
      return track.part(numbers, i).subspan(first);
    };
    keys[i] = {track.keys[i].time, unpack<T>(part(track.values)), unpack<Velocity<T>>(part(track.in)),
               unpack<Velocity<T>>(part(track.out))};
  }
  return keys;
}

}  // namespace twixt::io
