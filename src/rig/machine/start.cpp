// Starts a controller: afresh, or from where another version of its machine was.

#include <utility>

#include "rig/machine/machine_data.hpp"
#include "rig/mixer/cues.hpp"
#include "rig/mixer/root_motion.hpp"

namespace twixt::rig::detail {

namespace {

ControllerState with_first_values(const Machine& machine) {
  ControllerState controller{machine, Mixer(machine.skeleton())};
  for (const Machine::Parameter& parameter : machine.definition().parameters) {
    const bool is_true = parameter.type == Machine::Type::flag && parameter.start != 0;
    controller.values.push_back(parameter.type == Machine::Type::number ? parameter.start
                                : is_true                               ? 1.f
                                                                        : 0.f);
  }
  return controller;
}

void start_layers(ControllerState& controller) {
  const MachineData& machine = RigAccess::data(controller.machine);
  std::vector<Layer>& layers = RigAccess::state(controller.mixer).layers;
  layers.resize(machine.layers.size());
  controller.active.resize(machine.layers.size());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const LayerData& data = machine.layers[i];
    layers[i].settings = {data.weight_at(controller.values.data()), machine.definition.layers[i].mask,
                          data.additive};
    enter_state(controller, data.start, {.layer = static_cast<int>(i)});
  }
  if (machine.definition.root)
    controller.mixer.set_root(machine.definition.root, machine.definition.root_settings);
}

void keep_parameters(const ControllerState& old, ControllerState& controller) {
  const MachineData& before = RigAccess::data(old.machine);
  const std::vector<Machine::Parameter>& parameters = controller.machine.definition().parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const std::size_t found = before.parameter_names.find(parameters[i].name);
    if (found != NameIndex::none && before.definition.parameters[found].type == parameters[i].type)
      controller.values[i] = old.values[found];
  }
  controller.triggered = old.triggered;
}

// The layer with the same name. Failing that, the one in the same place, unless its name has moved elsewhere.
std::size_t former_layer(const Machine::Definition& before, const Machine::Definition& now,
                         std::size_t layer) {
  const auto find = [](const Machine::Definition& within, const std::string& name) {
    return name.empty() ? NameIndex::none : NameIndex::of<Machine::Layer>(within.layers).find(name);
  };
  if (const std::size_t named = find(before, now.layers[layer].name); named != NameIndex::none) return named;
  const bool is_free =
      layer < before.layers.size() && find(now, before.layers[layer].name) == NameIndex::none;
  return is_free ? layer : NameIndex::none;
}

// What `fresh` plays, from the time that `old` has reached. If they play alike, not a bit changes.
Playback continued(const Playback& old, Playback fresh) {
  if (!same_source(old.source(), fresh.source())) {
    fresh.seek(old.time());
  } else if (old.rate() == fresh.rate() && old.position() == fresh.position()) {
    fresh.resume(old.course());
  } else {
    fresh.resume({old.progress(), 0, old.fresh()});
  }
  return fresh;
}

void keep_layer(const ControllerState& old, std::size_t former, ControllerState& controller,
                std::size_t index) {
  const std::string& name = old.machine.definition().layers[former].states[old.active[former].index].name;
  const std::size_t state = RigAccess::data(controller.machine).layers[index].state_names.find(name);
  if (state == NameIndex::none) return;
  enter_state(controller, state, {.layer = static_cast<int>(index)});
  controller.active[index].locked_ticks = old.active[former].locked_ticks;

  const Layer& before = RigAccess::state(old.mixer).layers[former];
  Layer& layer = RigAccess::state(controller.mixer).layers[index];
  if (before.playing() && layer.playing()) *layer.playing() = continued(*before.playing(), *layer.playing());
  const bool can_fade_on = old.machine.skeleton() == controller.machine.skeleton() &&
                           before.settings.additive == layer.settings.additive &&
                           !before.playing() == !layer.playing();
  if (!can_fade_on) return;
  Layer kept = before;
  kept.settings = layer.settings;
  kept.position = layer.position;
  if (kept.playing()) *kept.playing() = *layer.playing();
  layer = std::move(kept);
}

// What the game itself did to the mixer.
void keep_additions(const ControllerState& old, ControllerState& controller) {
  const MixerState& before = RigAccess::state(old.mixer);
  MixerState& mixer = RigAccess::state(controller.mixer);
  if (before.root && !old.machine.definition().root && !mixer.root) {
    const RootFrame& root = *before.root->operator->();
    const std::string& name = skeleton_of(before.pose).joint(root.joint).name;
    const Skeleton& skeleton = controller.machine.skeleton();
    controller.mixer.set_root(skeleton == old.machine.skeleton() ? root.joint : skeleton.find(name),
                              {root.turns});
  }
  if (old.machine.skeleton() != controller.machine.skeleton()) return;
  for (std::size_t i = old.active.size(); i < before.layers.size() && mixer.layers.size() < Mixer::max_layers;
       ++i)
    mixer.layers.push_back(before.layers[i]);
}

}  // namespace

ControllerState start_machine(const Machine& machine) {
  ControllerState controller = with_first_values(machine);
  start_layers(controller);
  return controller;
}

ControllerState carry_over(const ControllerState& old, const Machine& machine) {
  if (!has_its_mixer(old)) return start_machine(machine);
  ControllerState controller = with_first_values(machine);
  controller.elapsed = old.elapsed;
  keep_parameters(old, controller);
  start_layers(controller);
  for (std::size_t i = 0; i < controller.active.size(); ++i) {
    const std::size_t former = former_layer(old.machine.definition(), machine.definition(), i);
    if (former != NameIndex::none) keep_layer(old, former, controller, i);
  }
  keep_additions(old, controller);

  const MixerState& before = RigAccess::state(old.mixer);
  MixerState& mixer = RigAccess::state(controller.mixer);
  // Root motion looks back over steady time, which needs every playback to have run for that long.
  mixer.steady_ticks = before.steady_ticks;
  for (const Layer& layer : mixer.layers) {
    if (layer.playing()) mixer.steady_ticks = std::min(mixer.steady_ticks, layer.playing()->course().elapsed);
  }
  mixer.log = before.log;
  mixer.root_motion = before.root_motion;
  return controller;
}

}  // namespace twixt::rig::detail
