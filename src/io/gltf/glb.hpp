#pragma once

#include <twixt/result.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace twixt::io::gltf {

/// The parts of a .glb file. A text file is all `json`.
struct Chunks {
  std::string_view json;
  std::optional<std::string_view> binary;
};

Result<Chunks> split_glb(std::string_view bytes);

/// An unsigned number of up to four bytes.
inline std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8U | static_cast<unsigned char>(bytes[i]);
  return value;
}

}  // namespace twixt::io::gltf
