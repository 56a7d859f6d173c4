// Machine files, and saved mixers and controllers. Whatever loads can be played, saved and loaded again.

#include <twixt/io/model.hpp>
#include <twixt/io/rig_state.hpp>

#include <cstdint>

#include "clip_checks.hpp"

namespace twixt::fuzz {
namespace {

template <class T>
void require_success(const Result<T>& result) {
  require(static_cast<bool>(result), result.error().message);
}

template <class Player>
void check_round_trip(Player& player, std::span<const rig::Animation> animations) {
  const Result<std::string> saved = io::save_state(player, animations);
  require_success(saved);
  Player loaded = player;
  require_success(io::load_state(loaded, *saved, animations));
  player.update(frames(1, 3));
  loaded.update(frames(1, 3));
  require(*io::save_state(player, animations) == *io::save_state(loaded, animations),
          "they go different ways after\n" + *saved);
}

void play(rig::Controller controller, std::span<const rig::Animation> animations) {
  for (int round = 0; round < 4; ++round) {
    int number = round;
    for (const rig::Machine::Parameter& parameter : controller.machine().definition().parameters) {
      ++number;
      using Type = rig::Machine::Type;
      if (parameter.type == Type::number) controller.set(parameter.name, number % 6 - 1);
      if (parameter.type == Type::flag) controller.set(parameter.name, number % 2 == 0);
      if (parameter.type == Type::trigger && number % 3 != 0) controller.trigger(parameter.name);
    }
    check_round_trip(controller, animations);
    controller.set_machine(controller.machine());
  }
}

}  // namespace
}  // namespace twixt::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace twixt;
  static const io::Model model = *io::load_model(TWIXT_SAMPLES "/gltf/robot.glb");
  static const rig::Machine sample =
      *io::load_machine(TWIXT_SAMPLES "/machines/machine-1.json", model.animations);
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);

  rig::Controller controller{sample};
  if (const Result<rig::Machine> machine = io::parse_machine(bytes, model.animations)) {
    controller.set_machine(*machine);
    fuzz::play(controller, model.animations);
  } else if (io::load_state(controller, bytes, model.animations)) {
    fuzz::play(controller, model.animations);
  } else if (rig::Mixer mixer{model.skeleton}; io::load_state(mixer, bytes, model.animations)) {
    for (int round = 0; round < 4; ++round) fuzz::check_round_trip(mixer, model.animations);
  }
  return 0;
}
