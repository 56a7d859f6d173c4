#pragma once

#include <twixt/rig.hpp>
#include <vector>

namespace twixt::gallery {

/// The figure of the scene `hero`. It is about 1.75 m tall, faces +z, and has the joints "pelvis" and
/// "chest".
struct HeroFigure {
  /// "idle", "walk", "run", "jump", "turn" (on the spot, to the left) and "attack". A cue named "step" or
  /// "hit" has the name of its joint as data.
  std::vector<rig::Animation> animations;
  /// By joint, of the ball there, in metres.
  std::vector<float> radii;
};

HeroFigure make_hero_figure();

/// The machine that the scene runs.
rig::Machine make_hero_machine(const HeroFigure& figure);

}  // namespace twixt::gallery
