#pragma once

/// @file
/// Values, motions and playback. Characters are in <twixt/rig.hpp>, and typed text is in <twixt/text.hpp>.

#include <twixt/accessor.hpp>
#include <twixt/animated.hpp>
#include <twixt/animation_info.hpp>
#include <twixt/animator.hpp>
#include <twixt/callback.hpp>
#include <twixt/ease.hpp>
#include <twixt/fling.hpp>
#include <twixt/handle.hpp>
#include <twixt/key.hpp>
#include <twixt/mix.hpp>
#include <twixt/motion.hpp>
#include <twixt/path.hpp>
#include <twixt/result.hpp>
#include <twixt/scope.hpp>
#include <twixt/settings.hpp>
#include <twixt/shake.hpp>
#include <twixt/snapshot.hpp>
#include <twixt/spring.hpp>
#include <twixt/task.hpp>
#include <twixt/time.hpp>
#include <twixt/timeline.hpp>
#include <twixt/timing.hpp>
#include <twixt/track.hpp>
#include <twixt/traits.hpp>
#include <twixt/tween.hpp>
#include <twixt/types.hpp>
