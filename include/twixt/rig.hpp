#pragma once

#include <twixt/rig/animation.hpp>
#include <twixt/rig/blend_space.hpp>
#include <twixt/rig/controller.hpp>
#include <twixt/rig/ik.hpp>
#include <twixt/rig/machine.hpp>
#include <twixt/rig/mask.hpp>
#include <twixt/rig/mixer.hpp>
#include <twixt/rig/pose.hpp>
#include <twixt/rig/skeleton.hpp>
#include <twixt/rig/skin.hpp>
#include <twixt/rig/transform.hpp>

/// Characters: skeletons, their animations, blending, state machines and skins.
///
/// The conventions are those of glTF: right-handed, y up, and matrices stored by columns.
namespace twixt::rig {}
