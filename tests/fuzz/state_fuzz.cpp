// Saved Animators and Animateds. Whatever loads can be played, saved and loaded again, and what does not has
// changed nothing.

#include <cstdint>

#include "clip_checks.hpp"
#include "saves/scene.hpp"

namespace twixt::fuzz {
namespace {

using test::SavedScene;

AnimatorSettings quiet_settings() {
  constexpr int few_callbacks = 50;
  return {.on_error = [](const Error&) {}, .max_callbacks = few_callbacks, .identity = 1};
}

void check_animator(std::string_view text, bool skips) {
  SavedScene scene(quiet_settings());
  const std::string before = *io::save_state(scene.anim, scene.names);
  if (!io::load_state(scene.anim, text, scene.names, {.leave_out_missing = skips})) {
    require(*io::save_state(scene.anim, scene.names) == before,
            "a load that failed has changed the Animator");
    require(scene.play_frame(0) == SavedScene(quiet_settings()).play_frame(0), "it has changed a target");
    return;
  }
  require(static_cast<bool>(io::describe_state(text)), "it loads, but cannot be described");
  for (const int frame : {0, 3, 8, 20, 22, 33, 90, 150}) scene.play_frame(frame);
  scene.anim.update(seconds(1));
  if (const Result<std::string> saved = io::save_state(scene.anim, scene.names)) {
    SavedScene next(quiet_settings());
    static_cast<void>(io::load_state(next.anim, *saved, next.names));
    next.anim.skip_all();
  }
}

void check_animated(std::string_view text) {
  Animated<Vec2> value;
  if (!io::load_state(value, text)) return;
  const std::string saved = *io::save_state(value);
  Animated<Vec2> again;
  require(static_cast<bool>(io::load_state(again, saved)), "this does not load:\n" + saved);
  value.update(frames(1, 60));
  value.spring_to({1, 2});
  value.update(frames(1, 60));
}

}  // namespace
}  // namespace twixt::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  twixt::fuzz::check_animator(text, size % 2 == 0);
  twixt::fuzz::check_animated(text);
  // This loads a saved Mixer or Controller too.
  static_cast<void>(twixt::io::describe_state(text));
  return 0;
}
