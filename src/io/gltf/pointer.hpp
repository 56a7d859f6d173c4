#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>

namespace twixt::io::gltf {

/// A JSON pointer, split at its first index: "/nodes", 3 and "/rotation". It views its text.
struct Pointer {
  std::string_view list;
  std::size_t index = 0;
  std::string_view property;

  /// Nothing for text that is no pointer, or has no index.
  static std::optional<Pointer> split(std::string_view text) {
    if (!text.starts_with('/')) return std::nullopt;
    for (std::size_t slash = 0; slash < text.size();) {
      const std::size_t end = std::min(text.find('/', slash + 1), text.size());
      std::size_t index = 0;
      const auto [stop, error] = std::from_chars(text.data() + slash + 1, text.data() + end, index);
      if (error == std::errc{} && stop == text.data() + end)
        return Pointer{text.substr(0, slash), index, text.substr(end)};
      slash = end;
    }
    return std::nullopt;
  }

  bool into_node() const { return list == "/nodes"; }
};

}  // namespace twixt::io::gltf
