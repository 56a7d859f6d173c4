// The Controller's public calls.

#include <twixt/rig/controller.hpp>

#include <array>
#include <utility>

#include "rig/machine/machine_data.hpp"
#include "support/prefetch.hpp"

namespace twixt::rig {

namespace detail {

namespace {

void refuse_parameter(const ControllerState& controller, std::string_view name, Machine::Type type) {
  constexpr std::array<const char*, 3> type_names{"a number", "a flag", "a trigger"};
  const MachineData& machine = RigAccess::data(controller.machine);
  const std::size_t index = machine.parameter_names.find(name);
  std::string cause = "the controller was moved from";
  if (index == NameIndex::none) {
    cause = machine.parameter_names.unknown("parameter", name, 0);
  } else if (const Machine::Type own = machine.definition.parameters[index].type; own != type) {
    cause = quoted_name(name) + " is " + type_names[static_cast<std::size_t>(own)] + ", not " +
            type_names[static_cast<std::size_t>(type)];
  } else if (index < controller.values.size()) {
    cause = "the value for " + quoted_name(name) + not_usable;
  }
  print_refusal(refusal(type == Machine::Type::trigger ? "trigger" : "set", cause));
}

bool set_parameter(ControllerState& controller, std::string_view name, Machine::Type type, float value) {
  // In a crowd these are not in the cache, and the update that follows would wait for each in turn.
  twixt::detail::prefetch(controller.values.data());
  twixt::detail::prefetch(controller.active.data());
  if (const std::vector<Layer>& layers = RigAccess::state(controller.mixer).layers; !layers.empty())
    twixt::detail::prefetch_bytes(layers.front().inputs.data(), sizeof(Layer::Input));
  const MachineData& machine = RigAccess::data(controller.machine);
  const std::size_t index = machine.parameter_names.find(name);
  // A controller that was moved from has no values.
  if (index >= controller.values.size() || machine.definition.parameters[index].type != type ||
      !usable(value)) {
    refuse_parameter(controller, name, type);
    return false;
  }
  if (std::exchange(controller.values[index], value) != value) controller.changed |= set_of(index);
  return true;
}

}  // namespace

}  // namespace detail

Controller::Controller(const Machine& machine) : state_(detail::start_machine(machine)) {}

bool Controller::set(std::string_view name, float number) {
  return detail::set_parameter(state_, name, Machine::Type::number, number);
}

bool Controller::set(std::string_view name, bool flag) {
  return detail::set_parameter(state_, name, Machine::Type::flag, flag ? 1 : 0);
}

bool Controller::trigger(std::string_view name) {
  if (!detail::set_parameter(state_, name, Machine::Type::trigger, 1)) return false;
  state_.triggered = true;
  return true;
}

std::optional<float> Controller::value(std::string_view name) const {
  const std::size_t index = detail::RigAccess::data(state_.machine).parameter_names.find(name);
  return index < state_.values.size() ? std::optional(state_.values[index]) : std::nullopt;
}

Result<void> Controller::update(Time dt) { return detail::update_controller(state_, dt); }

std::string_view Controller::state(int layer) const {
  const auto index = static_cast<std::size_t>(layer);
  if (index < state_.active.size())
    return state_.machine.definition().layers[index].states[state_.active[index].index].name;
  detail::print_refusal(detail::wrong_index("state", "layer", layer, state_.active.size()));
  return {};
}

std::span<const StateChange> Controller::changes() const {
  return recent_changes().subspan(std::min(state_.older_changes, state_.log.size()));
}

bool Controller::entered(std::string_view state, int layer) const {
  const std::span<const StateChange> all = changes();
  return std::any_of(all.begin(), all.end(),
                     [&](const StateChange& change) { return change.layer == layer && change.to == state; });
}

bool Controller::left(std::string_view state, int layer) const {
  const std::span<const StateChange> all = changes();
  return std::any_of(all.begin(), all.end(), [&](const StateChange& change) {
    return change.layer == layer && change.from == state;
  });
}

void Controller::set_machine(const Machine& machine) { state_ = detail::carry_over(state_, machine); }

}  // namespace twixt::rig
