#pragma once

// How each kind of animation is started. All give a dead Handle after refusing the call.

#include <twixt/detail/erased.hpp>
#include <twixt/detail/site.hpp>
#include <twixt/settings.hpp>
#include <twixt/task.hpp>

namespace twixt::detail {

class Engine;
struct AnimationKind;

Handle start_tween(Engine& engine, const Sink& sink, Ends ends, const void* from, const void* to,
                   const Timing& timing, const Play& play, Site site);
// The same with its ends by value, which keeps them in registers.
Handle start_float_tween(Engine& engine, float* target, Ends ends, float from, float to, const Timing& timing,
                         const Play& play, Site site);
// With a getter, `end` is any value.
Handle start_follower(Engine& engine, const Sink& sink, const void* end, const Getter* getter,
                      const Timing& timing, const Play& play, Site site);
// With Ends::to it is a Spring from where the target is.
Handle start_motion(Engine& engine, const Sink& sink, const MotionRef& motion, Ends ends, const Play& play,
                    Site site);
// The same for an address that holds one to four floats. `ops` are those of a Spring of its type.
Handle start_float_spring(Engine& engine, const Sink& sink, const MotionOps& ops, const void* goal,
                          const SpringSettings& settings, const Play& play, Site site);
Handle start_timer(Engine& engine, Time time, bool repeats, const Callback<void()>& action, const Play& play,
                   Site site);
Handle start_task(Engine& engine, Task task, const Play& play, Site site);

// For a saved game, which fills in records itself.
const AnimationKind& kind_of_tweens(Layout layout);
const AnimationKind& kind_of_timers();

}  // namespace twixt::detail
