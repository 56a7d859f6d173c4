#include "io/gltf/glb.hpp"

#include <string>

namespace twixt::io::gltf {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t word_bytes = 4;
constexpr std::size_t header_bytes = 3 * word_bytes;
constexpr std::size_t chunk_header_bytes = 2 * word_bytes;

std::size_t word_at(std::string_view bytes, std::size_t index) {
  return little_endian(bytes.substr(index * word_bytes, word_bytes));
}

}  // namespace

Result<Chunks> split_glb(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return Chunks{bytes, std::nullopt};
  const Error cut_short{"the .glb file is cut short"};
  if (bytes.size() < header_bytes) return cut_short;
  if (const std::size_t version = word_at(bytes, 1); version != 2) {
    return Error{"the .glb file has version " + std::to_string(version) + ", and only version 2 is read"};
  }
  const std::size_t length = word_at(bytes, 2);
  if (length > bytes.size() || length < header_bytes) return cut_short;

  std::optional<std::string_view> json;
  std::optional<std::string_view> binary;
  for (std::string_view rest = bytes.substr(header_bytes, length - header_bytes); !rest.empty();) {
    if (rest.size() < chunk_header_bytes || word_at(rest, 0) > rest.size() - chunk_header_bytes)
      return cut_short;
    const std::string_view type = rest.substr(word_bytes, word_bytes);
    const std::string_view chunk = rest.substr(chunk_header_bytes, word_at(rest, 0));
    if (type == "JSON" && !json) json = chunk;
    if (type == "BIN\0"sv && !binary) binary = chunk;
    rest.remove_prefix(chunk_header_bytes + chunk.size());
  }
  if (!json) return Error{"the .glb file has no JSON chunk"};
  return Chunks{*json, binary};
}

}  // namespace twixt::io::gltf
