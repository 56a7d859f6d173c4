#include "gallery/scenes/clip_file.hpp"

#include <random>
#include <string>
#include <twixt/io/clip.hpp>
#include <twixt/io/file.hpp>

namespace twixt::gallery {

const std::string_view sample_clip = R"({
  "twixt": 1, "length": 2, "wrap": "loop",
  "tracks": {
    "position": {"type": "vec2", "keys": [
      {"time": 0, "value": [0, 1], "ease": "out_bounce"},
      {"time": 1.2, "value": [1, 0], "ease": "in_out_cubic"}
    ]},
    "radius": {"type": "float", "keys": [
      {"time": 0, "value": 18, "ease": "in_out_sine"},
      {"time": 1.2, "value": 32, "ease": "in_out_sine"}
    ]}
  }
})";

ClipFile::ClipFile() {
  std::error_code error;
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path(error) / ("twixt-" + std::to_string(std::random_device{}()));
  if (error || !std::filesystem::create_directory(folder, error)) return;
  folder_ = folder;
  path_ = folder / "ball.json";
}

ClipFile::~ClipFile() {
  std::error_code ignored;
  if (is_temporary()) std::filesystem::remove_all(folder_, ignored);
}

Result<void> ClipFile::create() const {
  if (path_.empty()) return Error{"there is no folder for temporary files; name a file with --clip"};
  std::error_code error;
  if (std::filesystem::exists(path_, error) || error) return {};
  return Clip::parse(sample_clip)->save(path_);
}

}  // namespace twixt::gallery
