#pragma once

#include <functional>
#include <string>
#include <vector>

#include "caplets/render/camera.hpp"
#include "common/image.hpp"

namespace twixt::caplets {

struct SpriteSheet {
  std::string png;   ///< The frames, row by row, on a transparent background.
  std::string json;  ///< Where each frame is and how long it shows, in the array layout of Aseprite.
};

struct SheetSettings {
  app::Size frame_size{};
  double fps = 0;
  Camera camera{};
  std::string image_name{};  ///< For the JSON.
};

/// `progress` hears how much is done, from 0 to 1, and gives false to cancel.
Result<SpriteSheet> make_sprite_sheet(const Figure& figure, const std::vector<const Animation*>& animations,
                                      const SheetSettings& settings,
                                      const std::function<bool(double)>& progress);

}  // namespace twixt::caplets
