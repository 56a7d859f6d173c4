#pragma once

#include <span>
#include <vector>

#include "io/clip/clip_data.hpp"

namespace twixt::io::gltf {

/// The count of outputs that a sampler has for each value of a key: with tangents, three.
inline std::size_t outputs_per_value(const TrackData& track) { return track.hermite() ? 3 : 1; }

/// Gives keys to a track whose type, components and interpolation are set, from a sampler's numbers.
/// `quantized` says that the outputs were stored as integers.
Result<void> set_keys(TrackData& track, std::span<const float> times, std::vector<float> outputs,
                      bool quantized);

}  // namespace twixt::io::gltf
