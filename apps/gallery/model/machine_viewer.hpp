#pragma once

#include <filesystem>
#include <twixt/rig/machine.hpp>

#include "gallery/scene.hpp"

namespace twixt::gallery {

/// A machine for SceneOptions::model, and the file that it is reloaded from.
struct MachineFile {
  std::filesystem::path path;
  rig::Machine machine;
};

/// Shows SceneOptions::model under SceneOptions::machine. Like model_scene, it is in no catalog.
extern const SceneInfo machine_scene;

/// What a slider for a number offers: 0, its first value, and all that the machine does something at.
struct SliderRange {
  float low = 0;
  float high = 0;
};
SliderRange slider_range(const rig::Machine& machine, const rig::Machine::Parameter& parameter);

}  // namespace twixt::gallery
