#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace twixt::test {

inline std::string contents(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

inline std::filesystem::path path_of(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

/// An empty folder that is removed with all that a test put in it.
class Scratch {
 public:
  Scratch() {
    // Every test's files have a path outside ASCII.
    std::random_device random;
    do {
      folder_ = std::filesystem::temp_directory_path() / path_of("twixt-тест-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(folder_));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path operator/(std::string_view name) const { return folder_ / path_of(name); }

  std::filesystem::path write(std::string_view name, std::string_view bytes) const {
    std::filesystem::path path = folder_ / path_of(name);
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace twixt::test
