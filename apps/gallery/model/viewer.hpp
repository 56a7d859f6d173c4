#pragma once

#include <filesystem>
#include <memory>

#include "gallery/model/surface.hpp"
#include "gallery/scene.hpp"

namespace twixt::gallery {

/// Shows SceneOptions::model. It is in no catalog, so a gallery that opens on it has no tabs.
extern const SceneInfo model_scene;

/// Reads a glTF model with its meshes.
Result<std::shared_ptr<const ModelFile>> open_model(const std::filesystem::path& path);

/// What the list calls an animation: its name, or its index if it has none.
std::string animation_label(const io::Model& model, std::size_t index);

}  // namespace twixt::gallery
