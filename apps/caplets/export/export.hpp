#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "caplets/render/camera.hpp"
#include "common/image.hpp"

namespace twixt::caplets {

enum class Format { png, gif, wav, glb, sheet };

/// From the extension. A sprite sheet is a .png too, and must be asked for.
std::optional<Format> format_of(const std::filesystem::path& path);

inline constexpr app::Size default_sprite_size{128, 128};

struct ExportSettings {
  app::Size size{640, 480};  ///< Of a picture, or of each frame.
  double fps = 25;
  Time at{};  ///< For a PNG.
  Camera camera{};
  bool fit_figure = true;  ///< Whether the camera keeps only its angles, and frames all that is shown.
  /// Unset, a .glb or a sheet has them all, and the others have the first.
  std::optional<std::size_t> animation{};
  bool at_rest = false;  ///< For a PNG, in place of an animation.
};

/// Hears how much is done, from 0 to 1, and gives false to cancel.
using Progress = std::function<bool(double)>;

/// After an error or a cancel, `path` is as it was.
Result<void> export_figure(const Figure& figure, const std::filesystem::path& path, Format format,
                           const ExportSettings& settings, const Progress& progress = {});

/// Where a sprite sheet's JSON goes: hero.sheet.json for hero.png, since hero.json is likely the figure.
std::filesystem::path sheet_json_path(std::filesystem::path image);

/// A sentence for each way in which the export will differ from the figure.
std::vector<std::string> export_notes(const Figure& figure, Format format, const ExportSettings& settings);

}  // namespace twixt::caplets
