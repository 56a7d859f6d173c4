#include "io/gltf/keys.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace twixt::io::gltf {
namespace {

/// glTF keeps times as floats, in which 0.1 s is 0.10000000149. This gives back the millisecond or
/// frame that was meant, where that changes no sample by more than rounding does.
Time key_time(std::span<const float> times, std::size_t index, bool stepped) {
  constexpr double largest_shift = 1e-6;  // of the gap to a neighbour
  const double time = times[index];
  double gap = std::abs(time);
  if (index > 0) gap = time - times[index - 1];
  if (index + 1 < times.size()) gap = std::min(gap, times[index + 1] - time);
  for (const double rate : {1000.0, 240.0}) {
    const double meant = std::round(time * rate) / rate;
    // A step must have been taken by the time that the file gives.
    const bool harmless = stepped ? meant <= time : std::abs(meant - time) <= largest_shift * gap;
    if (harmless && static_cast<float>(meant) == times[index]) return seconds(meant);
  }
  return seconds(time);
}

Result<void> set_times(TrackData& track, std::span<const float> times) {
  track.keys.resize(times.size());
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (const auto fault = key_time_fault(seconds(times[i]), Wrap::clamp)) return Error{*fault};
    if (i > 0 && times[i] < times[i - 1]) return Error{"its times go backwards at key " + std::to_string(i)};
    track.keys[i].time = key_time(times, i, track.options.interpolation == Interpolation::step);
  }
  return {};
}

/// A track gives a key as it is, so one that was rounded to 8 bits would scale a mesh for that instant.
/// A key that is as near to unit length as floats allow keeps its bits.
void normalize(std::span<float> rotation) {
  constexpr double float_rounding = 1e-6;
  double squared = 0;
  for (const double component : rotation) squared += component * component;
  const double length = std::sqrt(squared);
  if (std::abs(length - 1) <= float_rounding) return;
  for (float& component : rotation) component = static_cast<float>(component / length);
}

}  // namespace

Result<void> set_keys(TrackData& track, std::span<const float> times, std::vector<float> outputs,
                      bool quantized) {
  if (Result<void> set = set_times(track, times); !set) return set;
  if (track.hermite()) {
    const std::array parts{&track.in, &track.values, &track.out};
    for (std::size_t i = 0; i < outputs.size(); ++i)
      parts[i / track.components % parts.size()]->push_back(outputs[i]);
  } else {
    track.values = std::move(outputs);
  }
  // The length of a key shapes a spline, so there it is changed only if it comes from rounding.
  const bool normalizes = track.type == TrackType::quat && (quantized || !track.hermite());
  for (std::size_t i = 0; i < track.keys.size(); ++i) {
    const std::span<float> value = std::span(track.values).subspan(i * track.components, track.components);
    if (const auto fault = value_fault(track.type, value))
      return Error{"key " + std::to_string(i) + ": " + *fault};
    if (normalizes) normalize(value);
  }
  return {};
}

}  // namespace twixt::io::gltf
