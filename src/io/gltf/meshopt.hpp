#pragma once

#include <twixt/result.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

// EXT_meshopt_compression, through libmeshoptimizer if the build found it.
namespace twixt::io::gltf {

inline constexpr std::array<std::string_view, 3> meshopt_modes{"ATTRIBUTES", "TRIANGLES", "INDICES"};
inline constexpr std::array<std::string_view, 4> meshopt_filters{"NONE", "OCTAHEDRAL", "QUATERNION",
                                                                 "EXPONENTIAL"};

struct MeshoptStream {
  /// In the order of the words above.
  enum class Mode { attributes, triangles, indices };
  enum class Filter { none, octahedral, quaternion, exponential };

  std::string_view bytes;
  std::size_t count = 0;
  std::size_t stride = 0;
  Mode mode = Mode::attributes;
  Filter filter = Filter::none;
};

bool has_meshopt();

/// `count * stride` bytes, which the caller has found to be within its limit.
Result<std::string> decompress(const MeshoptStream& stream);

}  // namespace twixt::io::gltf
