#pragma once

#include <twixt/rig/animation.hpp>
#include <twixt/rig/mask.hpp>
#include <twixt/rig/pose.hpp>
#include <twixt/rig/skeleton.hpp>
#include <twixt/rig/skin.hpp>
#include <twixt/rig/transform.hpp>

/// Characters: skeletons, their animations, blending and skins.
///
/// The conventions are those of glTF: right-handed, y up, and matrices stored by columns.
namespace twixt::rig {}
