#pragma once

#include <filesystem>

#include "common/paths.hpp"

namespace twixt::caplets {

using app::extension_of;
using app::lowercase;
using app::to_path;
using app::to_utf8;

/// `path` as it is, if the working directory is gone.
inline std::filesystem::path made_absolute(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(path, error);
  return error ? path : absolute;
}

inline bool is_present(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

}  // namespace twixt::caplets
