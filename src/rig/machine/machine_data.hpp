#pragma once

// A Machine with its names turned into indices, and its conditions parsed.

#include <twixt/rig/controller.hpp>

#include "rig/machine/condition.hpp"
#include "rig/mixer/layer.hpp"

namespace twixt::rig::detail {

// A constant, or a multiple of a parameter.
struct Amount {
  double times = 1;
  int parameter = -1;

  bool varies() const { return parameter >= 0; }
  double value(const float* values) const { return varies() ? times * values[parameter] : times; }
};

struct TransitionData {
  std::size_t to;
  std::size_t not_from;  // the state in which one from `any` is not tried, or NameIndex::none
  std::optional<double> at_phase;
  Condition when;
  bool interruptible;
  PlaySettings settings;
};

// Transitions with one `from`, in their order.
struct TransitionList {
  std::vector<TransitionData> all;
  ParameterSet reads = 0;
  ParameterSet timed_reads = 0;  // of those with a phase
};

struct StateData {
  std::optional<Source> source;  // with the state's wrap, and additive if the layer is
  Amount x, y, rate;
  TransitionList transitions{};

  Vec2 position_at(const float* values) const {
    return {x.varies() ? values[x.parameter] : 0, y.varies() ? values[y.parameter] : 0};
  }
  double rate_at(const float* values) const {
    return std::clamp(rate.value(values), -fastest_rate, fastest_rate);
  }
};

struct LayerData {
  std::vector<StateData> states;
  NameIndex state_names;
  std::size_t start = 0;
  TransitionList from_any;
  Amount weight;
  bool additive = false;
  bool cross_fades = false;
  bool has_inertia = false;

  float weight_at(const float* values) const {
    const double most = additive ? most_additive_weight : 1;
    return static_cast<float>(std::clamp(weight.value(values), additive ? -most : 0, most));
  }
};

// The indexes view names in `definition`, whose lists stay where they are when this is moved.
struct MachineData {
  Machine::Definition definition;
  std::optional<Skeleton> skeleton{};
  NameIndex parameter_names{};
  std::vector<std::size_t> triggers{};
  std::vector<LayerData> layers{};
};

// Where in a Definition something is wrong, in terms that the reader of a file can turn into a line.
struct MachinePlace {
  enum class Item { machine, parameter, layer, state, transition };

  Item item = Item::machine;
  std::size_t layer = 0;
  std::size_t index = 0;   // of the parameter, the state or the transition
  std::string_view key{};  // the member; empty for the item itself
  std::size_t offset = 0;  // in a condition

  MachinePlace at(std::string_view member, std::size_t within = 0) const {
    return {item, layer, index, member, within};
  }
};

struct MachineFault {
  MachinePlace place;
  std::string message;
};

struct MachineFaults {
  std::vector<MachineFault> errors;
  std::vector<MachineFault> warnings;
};

inline constexpr const char* no_animation_fault =
    "no state plays an animation, so the machine has no skeleton";

// machine.cpp. Fills in all that follows from the definition. That is of use only if there are no errors.
MachineFaults compile_machine(MachineData& machine);

// update.cpp

// Makes a state the present one of the layer that the settings name.
void enter_state(ControllerState& controller, std::size_t state, PlaySettings settings);
// False if it was moved from, or the user has put a mixer in its place that the machine cannot drive.
bool has_its_mixer(const ControllerState& controller);
Result<void> update_controller(ControllerState& controller, Time dt);

// start.cpp

ControllerState start_machine(const Machine& machine);
// The same, but with all that it can keep of a controller that ran another version.
ControllerState carry_over(const ControllerState& old, const Machine& machine);

}  // namespace twixt::rig::detail
