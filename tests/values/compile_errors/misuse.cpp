// Each case is a call that a newcomer might write, and must give one message, with the words after its name.

#include <twixt/twixt.hpp>

using namespace twixt;
using namespace std::chrono_literals;

Task cutscene();
void set_volume(float volume);

void use(Animator& anim) {
  const auto setter = [](float volume) { set_volume(volume); };
#if CASE_setter  // accessor
  anim.to(setter, 1, {1s});
#elif CASE_function            // accessor
  anim.to(set_volume, 1, 1s, {.keep = true});
#elif CASE_function_pointer    // accessor
  anim.to(&set_volume, 1, {1s});
#elif CASE_timeline_setter     // accessor
  Timeline{}.to(setter, 1, {1s});
#elif CASE_task_never_spawned  // warning: Animator::spawn
  cutscene();
#else
  anim.from_to(setter, 0, 1, {1s});
  anim.spawn(cutscene());
#endif
}
