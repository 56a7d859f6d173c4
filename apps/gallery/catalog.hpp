#pragma once

#include <array>
#include <string_view>

#include "gallery/scene.hpp"

namespace twixt::gallery {

extern const SceneInfo overview_scene, particles_scene, eases_scene, ease_scene, hover_scene, chess_scene,
    colors_scene, springs_scene, tracks_scene, clip_scene, crowd_scene, hero_scene, paths_scene, menu_scene,
    widgets_scene, match3_scene, timeline_scene;

/// In the order of the tabs.
inline constexpr std::array catalog{
    &overview_scene, &particles_scene, &eases_scene,   &ease_scene,   &hover_scene,   &chess_scene,
    &colors_scene,   &springs_scene,   &tracks_scene,  &clip_scene,   &crowd_scene,   &hero_scene,
    &paths_scene,    &menu_scene,      &widgets_scene, &match3_scene, &timeline_scene};

/// Null if there is no such scene.
inline const SceneInfo* find_scene(std::string_view name) {
  for (const SceneInfo* info : catalog) {
    if (info->name == name) return info;
  }
  return nullptr;
}

}  // namespace twixt::gallery
