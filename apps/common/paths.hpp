#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

// The programs keep file names as UTF-8, which MinGW would not take a `std::string` for.
namespace twixt::app {

inline std::filesystem::path to_path(std::string_view utf8) {
  return std::u8string{utf8.begin(), utf8.end()};
}

inline std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

/// Only ASCII letters change, whatever the locale.
inline std::string lowercase(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; });
  return text;
}

/// In lower case, with its dot.
inline std::string extension_of(const std::filesystem::path& path) {
  return lowercase(to_utf8(path.extension()));
}

}  // namespace twixt::app
